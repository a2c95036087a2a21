"""Who has lately given a checker a wrong answer."""

from datetime import datetime

from sqlalchemy import select

from .database import Connection
from .tables import tries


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
