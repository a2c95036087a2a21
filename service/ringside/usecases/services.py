"""What the use cases work with."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from threading import BoundedSemaphore
from typing import TypeVar

import gevent
from gevent.monkey import is_module_patched

from ringside.settings import Settings
from ringside.store.database import Database
from ringside.store.database import UnavailableError as UnavailableError
from ringside.store.redis.link import RedisLink
from ringside.store.redis.locks import TurnLocks
from ringside.store.redis.wakeups import Wakeups

from .arrivals import Arrivals
from .refusal import RefusalError

T = TypeVar("T")

_long_turns = BoundedSemaphore(2)


class Services:
    def __init__(self, settings: Settings, clock: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self.settings = settings
        self.clock = clock
        self.database = Database(settings.database_url)
        self.redis = RedisLink(settings.redis_url)
        self.wakeups = Wakeups(self.redis)
        self.locks = TurnLocks(self.redis)
        self.arrivals = Arrivals()

    def close(self) -> None:
        self.database.close()
        self.redis.close()


def compute(work: Callable[[], T]) -> T:
    """Do pure work that may take long. In a web process it gets a thread, so that other requests go on."""
    if not is_module_patched("socket"):
        return work()

    def carry() -> tuple[T] | Exception:
        # gevent would print an exception that leaves the thread, and a refusal is no fault.
        try:
            return (work(),)
        except Exception as error:
            return error

    outcome: tuple[T] | Exception = gevent.get_hub().threadpool.apply(carry)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome[0]


@contextmanager
def long_work() -> Iterator[None]:
    """A turn at work that may take seconds. More at once would use up the threads that moves need too."""
    if not _long_turns.acquire(timeout=10):
        raise RefusalError(
            "busy", "Other searches and imports are under way: try again shortly.", retry_after=5
        )
    try:
        yield
    finally:
        _long_turns.release()


def timestamp(time: datetime) -> str:
    """RFC 3339, as events and responses write it."""
    return time.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
