"""Turn locks. They spare wasted work and order contenders; it is the database that decides."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore
from weakref import WeakValueDictionary

from redis import Redis

from ringside.metrics import LOCK_FALLBACKS, LOCK_WAITS

from .link import RedisLink
from .wakeups import CHANNEL, Wakeups

WAIT_SECONDS = 1.0
LIFE_SECONDS = 5.0
POLL_SECONDS = 0.005

# One round trip for both is a twentieth of a move's cost.
_RELEASE_AND_PUBLISH = """
if redis.call('get', KEYS[1]) == ARGV[1] then redis.call('del', KEYS[1]) end
return redis.call('publish', ARGV[2], ARGV[3])"""


class TurnLocks:
    def __init__(self, redis: RedisLink, wakeups: Wakeups) -> None:
        self._redis, self._wakeups = redis, wakeups
        self._local: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
        self._guard = Lock()

    @contextmanager
    def hold(self, game_id: str) -> Iterator[None]:
        """Wait briefly for the game's lock, then go on with it or without. Afterwards wake its watchers."""
        key, token = f"ringside:turn:{game_id}", secrets.token_hex(16)

        def acquire(redis: Redis) -> bool:
            lock = redis.lock(key, LIFE_SECONDS, POLL_SECONDS, thread_local=False)
            return bool(lock.acquire(blocking_timeout=WAIT_SECONDS, token=token))

        with self._guard:
            local = self._local.setdefault(game_id, Semaphore())
        is_first = False
        try:
            with LOCK_WAITS.time():
                # Only the first in this process's queue polls Redis.
                is_first = local.acquire(timeout=WAIT_SECONDS)
                if not is_first or (self._redis.is_configured and not self._redis.attempt(acquire)):
                    LOCK_FALLBACKS.inc()
            yield
        finally:
            self._wakeups.deliver(game_id)
            self._redis.attempt(
                lambda redis: redis.eval(_RELEASE_AND_PUBLISH, 1, key, token, CHANNEL, game_id)
            )
            if is_first:
                local.release()
