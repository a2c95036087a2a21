"""Logs as one JSON object a line."""

import json
import logging
import traceback
from collections.abc import Iterator
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

_ABOUT_CODE = (AttributeError, ImportError, NameError, TypeError)


class JsonFormatter(logging.Formatter):
    """Give a record more fields with `extra={"facts": {...}}`."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "request_id": request_id.get(),
            "exception": record.exc_info and "".join(_trace(record.exc_info[1], set())),
        } | getattr(record, "facts", {})
        return json.dumps({name: value for name, value in line.items() if value is not None})


def _trace(error: BaseException | None, told: set[int]) -> Iterator[str]:
    """A traceback without the errors' own words, wherever those may quote what a client sent."""
    if error is None or id(error) in told:
        return
    told.add(id(error))
    yield from _trace(error.__cause__ or error.__context__, told)
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    words = error if isinstance(error, _ABOUT_CODE) else getattr(error, "strerror", None)
    yield f"{type(error).__name__}: {words}\n" if words else f"{type(error).__name__}\n"


CONFIG: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": JsonFormatter}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"level": "WARNING", "handlers": ["stderr"]},
    "loggers": {
        "ringside": {"level": "INFO"},
        # The loss of Redis is told once, by the store, and not with a trace for each request that meets it.
        "flask-limiter": {"level": "CRITICAL"},
        "gunicorn.error": {"level": "WARNING", "handlers": [], "propagate": True},
    },
}
