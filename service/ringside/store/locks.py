"""Turn locks. They spare wasted work and order contenders; it is the database that decides."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock, Semaphore
from weakref import WeakValueDictionary

from redis import Redis

from ringside.metrics import LOCK_FALLBACKS, LOCK_WAITS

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
            with LOCK_WAITS.time():
                # Only the first in this process's queue polls Redis.
                if is_held := local.acquire(timeout=WAIT_SECONDS):
                    held.callback(local.release)
                if is_held and self._redis.is_configured:
                    is_held = bool(self._redis.attempt(lambda redis: self._hold_shared(redis, game_id, held)))
            if not is_held:
                LOCK_FALLBACKS.inc()
            yield

    def _hold_shared(self, redis: Redis, game_id: str, held: ExitStack) -> bool:
        lock = redis.lock(
            f"ringside:turn:{game_id}",
            timeout=LIFE_SECONDS,
            sleep=POLL_SECONDS,
            blocking_timeout=WAIT_SECONDS,
        )
        if not lock.acquire():
            return False
        held.callback(self._redis.attempt, lambda _: lock.release())
        return True
