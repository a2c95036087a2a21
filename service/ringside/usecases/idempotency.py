"""Making a thing only once, however often a request with the same key is sent."""

from datetime import timedelta
from typing import NamedTuple

from ringside.store import idempotency_keys
from ringside.store.database import Connection
from ringside.store.idempotency_keys import Use

from .refusal import RefusalError
from .services import Services

LIFETIME = timedelta(days=1)


class Key(NamedTuple):
    digest: str
    """Of the key with its token, so that clients can't meet each other's keys."""
    request: str
    """A hash of all that was asked."""


class RepeatedError(Exception):
    """This very request has already made its thing."""

    def __init__(self, made_id: str) -> None:
        self.made_id = made_id


def check(services: Services, key: Key) -> None:
    """Spare a retry the work, and the refusals that a new request might meet."""
    with services.database.reading() as connection:
        _stop_if_used(key, idempotency_keys.load(connection, key.digest, services.clock()))


def claim(services: Services, connection: Connection, key: Key | None, made_id: str) -> None:
    """Call this in the transaction that stores a new thing. Of simultaneous tries, one gets past it."""
    if key is None:
        return
    now = services.clock()
    if not idempotency_keys.add(connection, key.digest, Use(key.request, made_id, now + LIFETIME), now):
        _stop_if_used(key, idempotency_keys.load(connection, key.digest, now))
    idempotency_keys.forget_expired(connection, now)


def _stop_if_used(key: Key, use: Use | None) -> None:
    if use and use.request == key.request:
        raise RepeatedError(use.made_id)
    if use:
        raise RefusalError(
            "key_reused", "This Idempotency-Key was sent with another request: make a new one."
        )
