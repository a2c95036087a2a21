"""Wrong answers given to a checker."""

from datetime import datetime

from sqlalchemy import select

from .database import Connection
from .tables import caches, tries


def lock_cache(connection: Connection, cache_id: str) -> str:
    """Take the cache's row until the transaction ends, so that tries count one by one. Returns its secret."""
    return str(connection.scalar(select(caches.c.secret).where(caches.c.id == cache_id).with_for_update()))


def since(connection: Connection, cache_id: str, client: str, start: datetime) -> list[datetime]:
    """The times of a client's tries, oldest first."""
    query = select(tries.c.at).where(
        tries.c.cache_id == cache_id, tries.c.client == client, tries.c.at > start
    )
    return list(connection.scalars(query.order_by(tries.c.at)))


def add(connection: Connection, cache_id: str, client: str, at: datetime) -> None:
    connection.execute(tries.insert(), {"cache_id": cache_id, "client": client, "at": at})


def forget(connection: Connection, cache_id: str, until: datetime) -> None:
    connection.execute(tries.delete().where(tries.c.cache_id == cache_id, tries.c.at <= until))
