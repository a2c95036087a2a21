"""Whether the service can do its work."""

from ringside.store import jobs, schema
from ringside.store.database import UnavailableError

from ..lanes import PEOPLE, STUDY
from ..services import Services


def readiness(services: Services) -> dict[str, str]:
    try:
        database = "ok" if schema.is_current(services.database) else "not_migrated"
    except UnavailableError:
        database = "unavailable"
    return {"database": database, "redis": services.redis.health()}


def queues(services: Services) -> dict[str, tuple[int, float]]:
    """Each lane's unfinished jobs and its longest wait. Nothing while the database is away."""
    try:
        with services.database.reading() as connection:
            return {
                lane: (jobs.backlog(connection, lane), jobs.longest_wait(connection, lane))
                for lane in (PEOPLE, STUDY)
            }
    except UnavailableError:
        return {}
