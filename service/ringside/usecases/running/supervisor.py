"""A worker's processes: a supervisor, and children that each take one lane's jobs.

The children are forked, so they share the supervisor's memory. It alone polls, and they sleep until it rings.
"""

import gc
import logging
import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from threading import Thread

from ringside.settings import Settings
from ringside.store import jobs

from ..jobs.runner import work_once
from ..lanes import PEOPLE, STUDY
from ..services import Services, UnavailableError
from ..tokens import new_id
from . import health

POLL_SECONDS = 0.03
ROUND_SECONDS = 1
"""How often the children are looked after."""

log = logging.getLogger(__name__)


class Bell:
    """Wakes one of the processes that wait for it, or else the next that does."""

    def __init__(self) -> None:
        self._heard, self._rung = os.pipe()
        os.set_blocking(self._rung, False)

    def ring(self) -> None:
        with suppress(BlockingIOError):
            os.write(self._rung, b"!")

    def wait(self) -> None:
        os.read(self._heard, 1 << 16)


class Supervisor:
    def __init__(self, settings: Settings) -> None:
        self._id, self._services = new_id(), Services(settings)
        self._lanes = [PEOPLE] * settings.bot_workers + [STUDY] * settings.analysis_workers
        self._bells = {lane: Bell() for lane in self._lanes}
        self._children: list[BaseProcess] = []
        self._report_at = 0.0

    def run(self, while_true: Callable[[], bool]) -> None:
        try:
            self._children += map(self._fork, self._lanes)
            while while_true():
                self._replace_dead()
                try:
                    self._report()
                    self._poll(until=time.monotonic() + ROUND_SECONDS)
                except UnavailableError as error:
                    log.warning("The database is unavailable: %s", error)
                    time.sleep(ROUND_SECONDS)
        finally:
            for child in self._children:
                child.kill()
            with suppress(UnavailableError):
                health.report_worker_gone(self._services, self._id)

    def _report(self) -> None:
        if self._lanes and time.monotonic() >= self._report_at:
            health.report_worker(self._services, self._id)
            self._report_at = time.monotonic() + health.REPORT_SECONDS

    def _poll(self, until: float) -> None:
        # Taking a connection from the pool costs more than the query does.
        with self._services.database.reading() as connection:
            ready_lanes = jobs.lookout(connection)
            while time.monotonic() < until:
                for lane in self._bells.keys() & ready_lanes():
                    self._bells[lane].ring()
                time.sleep(POLL_SECONDS)

    def _replace_dead(self) -> None:
        for index, child in enumerate(self._children):
            if child.exitcode is not None:
                log.warning("An engine process ended with status %d, and is started again.", child.exitcode)
                self._children[index] = self._fork(self._lanes[index])

    def _fork(self, lane: str) -> BaseProcess:
        # No connection may cross a fork. And the collector would write to, and so copy, the shared pages.
        self._services.close()
        gc.freeze()
        arguments = (self._services, lane, self._bells[lane])
        child = multiprocessing.get_context("fork").Process(target=_serve_lane, args=arguments)
        child.start()
        return child


def _serve_lane(services: Services, lane: str, bell: Bell) -> None:
    for stopping in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(stopping) is not signal.SIG_IGN:
            # The compiled engine would not hear a handler.
            signal.signal(stopping, signal.SIG_DFL)
    Thread(target=_end_with_supervisor, daemon=True).start()
    while True:
        bell.wait()
        try:
            while work_once(services, lane):
                pass
        except UnavailableError as error:
            log.warning("The database is unavailable: %s", error)
            time.sleep(ROUND_SECONDS)


def _end_with_supervisor() -> None:
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGKILL)
