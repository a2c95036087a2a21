"""Letting a job into the study lane, which has a limit in all and one for each client."""

from ringside.store import jobs
from ringside.store.database import Connection

from .clients import pseudonym
from .lanes import STUDY
from .refusal import RefusalError

LONGEST_BACKLOG = 200
CLIENTS_SHARE = 10
"""Of that backlog. A game between bots always has one job in it."""


def admit(connection: Connection, address: str | None) -> str | None:
    """Check that the lane has room, and give the client's pseudonym, if it has an address."""
    secret = jobs.lock_queue(connection, STUDY)
    if jobs.backlog(connection, STUDY) >= LONGEST_BACKLOG:
        raise RefusalError("busy", "The engine's queue is full: try again shortly.", retry_after=10)
    client = pseudonym(secret, address) if address else None
    if client and jobs.backlog(connection, STUDY, client) >= CLIENTS_SHARE:
        detail = f"You have {CLIENTS_SHARE} analyses, reviews and games between bots under way: wait for one."
        raise RefusalError("rate_limited", detail, retry_after=5)
    return client
