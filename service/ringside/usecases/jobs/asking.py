"""Asking for the engine's work, and hearing how it went."""

import time
from collections.abc import Mapping
from dataclasses import replace
from threading import BoundedSemaphore

from ringside.store import games, jobs
from ringside.store.database import Connection
from ringside.store.jobs import Job as Job

from ..games import history
from ..games.kinds.gyges import GYGES
from ..lanes import STUDY
from ..queueing import admit
from ..refusal import RefusalError
from ..services import Services
from ..tokens import new_id
from .requests import AnalysisQuestion

QUICKEST_POLL_SECONDS, SLOWEST_POLL_SECONDS = 0.04, 0.5

_quick_waiters = BoundedSemaphore(10)
"""Any more are polled slowly, so that waiting can't crowd moves out of the database."""


def analyse(services: Services, question: AnalysisQuestion, address: str | None) -> Job:
    with services.database.writing() as connection:
        return _queue(
            connection,
            Job(id=new_id(), kind="analysis", lane=STUDY, priority=0, question=dict(question)),
            address,
        )


def find_review(services: Services, game_id: str) -> Job | None:
    game = history.current(services, game_id)
    GYGES.state_of(game)
    with services.database.reading() as connection:
        return jobs.of_game(connection, game.id, "review")


def review(services: Services, game_id: str, address: str | None) -> Job:
    """A game has one review, unless that failed."""
    game = history.current(services, game_id)
    if not GYGES.state_of(game)["result"]:
        raise RefusalError("not_finished", "A game can be reviewed once it is over.")
    with services.database.writing() as connection:
        if not games.lock(connection, game.id):
            raise RefusalError("not_found", "The game has just been deleted.")
        wanted = Job(id=new_id(), kind="review", lane=STUDY, priority=1, game_id=game.id)
        return jobs.of_game(connection, game.id, "review") or _queue(connection, wanted, address)


def stored_review(services: Services, game_id: str) -> Mapping[str, object]:
    job = find_review(services, game_id)
    if job is None or job.result is None:
        raise RefusalError("no_review", "This game has no finished review: ask for one with POST.")
    return job.result


def wait(services: Services, job_id: str, seconds: float) -> Job:
    """The job, once it has ended or the seconds have passed."""
    give_up = time.monotonic() + seconds
    while True:
        with services.database.reading() as connection:
            job = jobs.load(connection, job_id)
        if job is None:
            raise RefusalError("not_found", "There is no such job.")
        if job.status in ("done", "failed") or time.monotonic() >= give_up:
            return job
        if _quick_waiters.acquire(blocking=False):
            try:
                time.sleep(QUICKEST_POLL_SECONDS)
            finally:
                _quick_waiters.release()
        else:
            time.sleep(SLOWEST_POLL_SECONDS)


def _queue(connection: Connection, job: Job, address: str | None) -> Job:
    jobs.add(connection, replace(job, client=admit(connection, address)))
    return job
