"""Whose a job is, and letting it into the study lane, which has a limit in all and one for each client."""

from ringside.store import jobs
from ringside.store.database import Connection

from .clients import pseudonym, request_address
from .lanes import STUDY
from .refusal import RefusalError

LONGEST_BACKLOG = 1000
CLIENTS_SHARE = 60
"""Of that backlog: two for each of a class of thirty. A game between bots always has one job in it."""


def admit(connection: Connection, address: str | None) -> str:
    """Check that the lane has room, and give the client's pseudonym. With no `address`, it has no limit."""
    secret = jobs.lock_queue(connection, STUDY)
    if jobs.backlog(connection, STUDY) >= LONGEST_BACKLOG:
        raise RefusalError("busy", "The engine's queue is full: try again shortly.", retry_after=10)
    client = pseudonym(secret, address or request_address.get())
    if address and jobs.backlog(connection, STUDY, client) >= CLIENTS_SHARE:
        detail = f"You have {CLIENTS_SHARE} analyses, reviews and games between bots under way: wait for one."
        raise RefusalError("rate_limited", detail, retry_after=5)
    return client


def asker(connection: Connection) -> str:
    """The client's pseudonym, for the lane that takes turns but has no limits."""
    return pseudonym(jobs.secret_of(connection, STUDY), request_address.get())
