"""Hearing at once that a stream's client has gone. Otherwise only the second write after that would tell."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from socket import socket

import gevent

_READABLE = 1


class _HungUpError(Exception):
    pass


class Hangup:
    """Entered around a wait, which a hang-up may cut short. It interrupts nothing else, such as a query."""

    def __init__(self, connection: socket | None) -> None:
        self._connection = connection
        self._is_heard = False
        self._waiter: gevent.Greenlet | None = None

    @contextmanager
    def heeded(self) -> Iterator[None]:
        """A block that ends quietly at a hang-up. Only gunicorn gives a connection to listen to."""
        if self._connection is None:
            yield
            return
        # A stream's client has nothing more to send, so whatever there is to read is its farewell.
        watcher = gevent.get_hub().loop.io(self._connection.fileno(), _READABLE)

        def hear() -> None:
            watcher.stop()
            self._is_heard = True
            if self._waiter is not None:
                self._waiter.throw(_HungUpError)

        watcher.start(hear)
        with closing(watcher), suppress(_HungUpError):
            yield

    def __enter__(self) -> None:
        if self._is_heard:
            raise _HungUpError
        self._waiter = gevent.getcurrent()

    def __exit__(self, *_: object) -> None:
        self._waiter = None
