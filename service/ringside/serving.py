"""gunicorn's configuration. Its master process loads this, so it must import nothing that gevent patches."""

import os
import resource
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from gunicorn.glogging import Logger

from ringside import logs


class _Log(Logger):  # type: ignore[misc]
    def access(self, *_: Any) -> None:
        """The app logs its own requests, and gunicorn's line is costly even to prepare."""


wsgi_app = "ringside.app:create_app()"
worker_class = "gevent"
worker_connections = 12_000
"""Above the feed's limit on streams, so that requests are still answered when that is reached."""
graceful_timeout = 8
"""Under the 10 seconds that Docker waits before it kills."""
control_socket_disable = True
forwarded_allow_ips = ""
"""Forwarded headers are RINGSIDE_TRUSTED_PROXIES's business alone."""
logger_class = _Log
logconfig_dict = logs.CONFIG

_METRICS = "PROMETHEUS_MULTIPROC_DIR"


def on_starting(master: Any) -> None:
    # On one shared socket, the first process to wake takes a whole burst of connections, and keeps them.
    # Only Linux spreads them over a socket each.
    master.cfg.set("reuse_port", sys.platform == "linux" and master.num_workers > 1)
    os.environ[_METRICS] = tempfile.mkdtemp(prefix="ringside-metrics-")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * worker_connections
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if most < 0 else min(wanted, most), most))


def when_ready(master: Any) -> None:
    print(f"Ringside is at http://{master.cfg.bind[0]}", flush=True)


def post_worker_init(worker: Any) -> None:
    import gevent

    # While a thread computes, a request waits this long after each of its system calls.
    sys.setswitchinterval(0.0005)
    background = worker.wsgi.extensions["background"]
    background.start()

    def stop_with_worker() -> None:
        while worker.alive:
            gevent.sleep(0.1)
        background.stop()

    gevent.spawn(stop_with_worker)


def child_exit(_master: Any, worker: Any) -> None:
    # What prometheus_client's `mark_process_dead` does, which can't be imported before the workers fork.
    Path(os.environ[_METRICS], f"gauge_livesum_{worker.pid}.db").unlink(missing_ok=True)


def on_exit(_master: Any) -> None:
    shutil.rmtree(os.environ[_METRICS], ignore_errors=True)
