"""Redis as an aid that play never depends on."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from redis import BlockingConnectionPool, Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

T = TypeVar("T")

CONNECTIONS = 50
TIMEOUT_SECONDS = 0.5
REST_SECONDS = 5
"""How long Redis is left alone after a failure, so that not every request pays for a time-out."""

Command = tuple[str | int, ...]

_batch: ContextVar[list[Command] | None] = ContextVar("batch", default=None)

log = logging.getLogger(__name__)


def connection_pool(url: str, *, decode_responses: bool = False) -> BlockingConnectionPool:
    """A burst waits its turn. The usual pool would refuse it, with the error of an outage."""
    return BlockingConnectionPool.from_url(
        url,
        max_connections=CONNECTIONS,
        timeout=REST_SECONDS,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
        retry=Retry(NoBackoff(), 0),
        decode_responses=decode_responses,
    )


class RedisLink:
    def __init__(self, url: str | None) -> None:
        self._resting_until = 0.0
        self._client = None
        self.is_configured = bool(url)
        if url:
            self._client = Redis.from_pool(connection_pool(url, decode_responses=True))

    def attempt(self, work: Callable[[Redis], T]) -> T | None:
        """The result of `work`, or None if there is no Redis or it fails."""
        if self._client is None or time.monotonic() < self._resting_until:
            return None
        try:
            return work(self._client)
        except RedisError as error:
            log.warning("Redis failed, so play goes on without it: %s", error)
            self._resting_until = time.monotonic() + REST_SECONDS
            return None

    def send(self, *command: str | int) -> None:
        """A command whose answer nobody needs. Inside `batched`, it waits for the block's end."""
        if (waiting := _batch.get()) is None:
            self.attempt(lambda redis: _send_all(redis, [command]))
        else:
            waiting.append(command)

    @contextmanager
    def batched(self) -> Iterator[None]:
        """Make one round trip for all that this thread sends in the block."""
        commands: list[Command] = []
        outer = _batch.set(commands)
        try:
            yield
        finally:
            _batch.reset(outer)
            self.attempt(lambda redis: _send_all(redis, commands))

    def health(self) -> str:
        if self._client is None:
            return "not_configured"
        return "ok" if self.attempt(lambda redis: redis.ping()) else "unavailable"

    def close(self) -> None:
        if self._client:
            self._client.close()


def _send_all(redis: Redis, commands: list[Command]) -> None:
    pipeline = redis.pipeline(transaction=False)
    for command in commands:
        pipeline.execute_command(*command)  # type: ignore[no-untyped-call]
    pipeline.execute()
