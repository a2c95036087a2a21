"""The engine's processes: a supervisor, and children that each take one lane's jobs.

`python -m ringside.worker PARENT [LANE]` is one of them that lives only as long as the process PARENT.
"""

import logging.config
import os
import signal
import subprocess
import sys
import time
from threading import Thread

from . import logs
from .settings import Settings, read_settings
from .usecases.lanes import PEOPLE, STUDY

NICENESS = 5
"""So that on a busy machine requests are answered before the engine thinks."""

log = logging.getLogger(__name__)


def spawn(*lane: str) -> subprocess.Popen[bytes]:
    """A child for a lane, or with none a supervisor."""
    return subprocess.Popen([sys.executable, "-P", "-m", __spec__.name, str(os.getpid()), *lane])


def supervise(settings: Settings) -> None:
    """Keep each lane's children running, until this process is told to stop."""
    for stopping in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stopping, lambda *_: sys.exit())
    lanes = [PEOPLE] * settings.bot_workers + [STUDY] * settings.analysis_workers
    children = [spawn(lane) for lane in lanes]
    try:
        while True:
            time.sleep(1)
            for index, child in enumerate(children):
                if child.poll() is not None:
                    log.warning(
                        "An engine process ended with status %d, and is started again.", child.returncode
                    )
                    children[index] = spawn(lanes[index])
    finally:
        for child in children:
            child.terminate()


def _serve_lane(settings: Settings, lane: str) -> None:
    # Imported here, so that the supervisor stays small.
    from .usecases.jobs.runner import work_for_ever
    from .usecases.services import Services

    os.nice(NICENESS)
    work_for_ever(Services(settings), lane)


def _follow(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    logging.config.dictConfig(logs.CONFIG)
    Thread(target=_follow, args=[int(sys.argv[1])], daemon=True).start()
    if sys.argv[2:]:
        _serve_lane(read_settings(), sys.argv[2])
    else:
        supervise(read_settings())
