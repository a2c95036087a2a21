"""Whether the service can do its work."""

from ringside.store import schema
from ringside.store.database import UnavailableError

from .services import Services


def readiness(services: Services) -> dict[str, str]:
    try:
        database = "ok" if schema.is_current(services.database) else "not_migrated"
    except UnavailableError:
        database = "unavailable"
    return {"database": database, "redis": services.redis.health()}
