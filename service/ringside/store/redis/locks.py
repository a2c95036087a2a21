"""Turn locks. They spare wasted work and order contenders; it is the database that decides."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore
from weakref import WeakValueDictionary

from redis import Redis

from ringside.metrics import LOCK_FALLBACKS, LOCK_WAITS

from .link import RedisLink

WAIT_SECONDS = 1.0
LIFE_SECONDS = 5.0
POLL_SECONDS = 0.005

_RELEASE = "if redis.call('get', KEYS[1]) == ARGV[1] then redis.call('del', KEYS[1]) end"


class TurnLocks:
    def __init__(self, redis: RedisLink) -> None:
        self._redis = redis
        self._local: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
        self._guard = Lock()

    @contextmanager
    def hold(self, game_id: str) -> Iterator[None]:
        """Wait briefly for the game's lock, then go on with it or without."""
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
            # A round trip is a twentieth of a move's cost, so the release shares one with what else is sent.
            with self._redis.batched():
                try:
                    yield
                finally:
                    self._redis.send("EVAL", _RELEASE, 1, key, token)
        finally:
            if is_first:
                local.release()
