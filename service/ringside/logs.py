"""Logs as one JSON object a line."""

import json
import logging
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class JsonFormatter(logging.Formatter):
    """Give a record more fields with `extra={"facts": {...}}`."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            "request_id": request_id.get(),
            "exception": record.exc_info and self.formatException(record.exc_info),
        } | getattr(record, "facts", {})
        return json.dumps({name: value for name, value in line.items() if value is not None})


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
