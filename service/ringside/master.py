"""The first process of `ringside serve`: gunicorn's master, which also keeps an engine worker running.

`python -m ringside.master ADDRESS WORKERS [--no-engine]` is it. It must import nothing that gevent patches.
"""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from typing import Any

from gunicorn.app.base import Application
from gunicorn.arbiter import Arbiter
from gunicorn.util import import_app

RESTART_SECONDS = 2
"""The least time between two starts of the engine's worker."""


class _Site(Application):  # type: ignore[misc]
    def __init__(self, address: str, workers: int) -> None:
        self._given = {"bind": address, "workers": workers}
        super().__init__()

    def load_config(self) -> None:
        self.load_config_from_module_name_or_filename("python:ringside.serving")
        for name, value in self._given.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return import_app(self.cfg.wsgi_app)


class Master(Arbiter):  # type: ignore[misc]
    def __init__(self, site: _Site, *, wants_engine: bool) -> None:
        super().__init__(site)
        self._wants_engine = wants_engine
        self._engine: subprocess.Popen[bytes] | None = None
        self._start_at = 0.0
        # Taken before the web processes' metrics are set up, which the engine has no part in.
        self._environment = os.environ.copy()
        self._is_under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN

    def handle_hup(self) -> None:
        """The terminal has closed. gunicorn would reload, though nothing can have changed."""
        if not self._is_under_nohup:
            self.handle_term()

    def reap_workers(self) -> None:
        # gunicorn reaps every child, and would throw this one's status away.
        if self._engine:
            self._engine.poll()
        super().reap_workers()

    def manage_workers(self) -> None:
        """gunicorn calls this every second."""
        super().manage_workers()
        if self._engine and (status := self._engine.poll()) is not None:
            self.log.warning("The engine's worker ended with status %d, and is started again.", status)
            self._engine = None
        if self._wants_engine and not self._engine and time.monotonic() >= self._start_at:
            self._start_at = time.monotonic() + RESTART_SECONDS
            command = [sys.executable, "-P", "-m", "ringside.worker", str(os.getpid())]
            try:
                self._engine = subprocess.Popen(command, env=self._environment)
            except OSError as error:
                self.log.error("The engine's worker can't be started: %s", error.strerror)

    def stop(self, graceful: bool = True) -> None:
        engine, self._engine = self._engine, None
        if engine:
            engine.terminate()
        super().stop(graceful)
        if engine:
            with suppress(subprocess.TimeoutExpired):
                engine.wait(1)
            engine.kill()


if __name__ == "__main__":
    Master(_Site(sys.argv[1], int(sys.argv[2])), wants_engine="--no-engine" not in sys.argv).run()
