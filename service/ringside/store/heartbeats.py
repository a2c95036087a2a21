"""The signs of life that workers and servers leave in the database."""

from datetime import datetime

from sqlalchemy import select

from .database import Connection
from .tables import workers


def note_worker(connection: Connection, worker_id: str, now: datetime, forget_before: datetime) -> None:
    if not connection.execute(workers.update().where(workers.c.id == worker_id), {"heard_at": now}).rowcount:
        connection.execute(workers.delete().where(workers.c.heard_at < forget_before))
        connection.execute(workers.insert(), {"id": worker_id, "heard_at": now})


def forget_worker(connection: Connection, worker_id: str) -> None:
    connection.execute(workers.delete().where(workers.c.id == worker_id))


def has_worker(connection: Connection, since: datetime) -> bool:
    return connection.scalar(select(workers.c.id).where(workers.c.heard_at >= since).limit(1)) is not None
