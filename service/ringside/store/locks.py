"""Turn locks. They spare wasted work and order contenders; it is the database that decides."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock, Semaphore
from weakref import WeakValueDictionary

from redis import Redis

from .redis_link import RedisLink

WAIT_SECONDS = 1.0
LIFE_SECONDS = 5.0
POLL_SECONDS = 0.005


class TurnLocks:
    def __init__(self, redis: RedisLink) -> None:
        self._redis = redis
        self._local: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
        self._guard = Lock()

    @contextmanager
    def hold(self, game_id: str) -> Iterator[None]:
        """Wait briefly for the game's lock, then go on with it or without."""
        with self._guard:
            local = self._local.setdefault(game_id, Semaphore())
        with ExitStack() as held:
            # Only the first in this process's queue polls Redis.
            if local.acquire(timeout=WAIT_SECONDS):
                held.callback(local.release)
                self._redis.attempt(lambda redis: self._hold_shared(redis, game_id, held))
            yield

    def _hold_shared(self, redis: Redis, game_id: str, held: ExitStack) -> None:
        lock = redis.lock(
            f"ringside:turn:{game_id}",
            timeout=LIFE_SECONDS,
            sleep=POLL_SECONDS,
            blocking_timeout=WAIT_SECONDS,
        )
        if lock.acquire():
            held.callback(self._redis.attempt, lambda _: lock.release())
