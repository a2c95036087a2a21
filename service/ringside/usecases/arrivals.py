"""The requests to change a game that this process has received, and not yet answered."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime


class Arrivals:
    def __init__(self) -> None:
        self._under_way: dict[object, tuple[str, datetime]] = {}

    @contextmanager
    def noting(self, game_id: str, arrived: datetime) -> Iterator[None]:
        request = object()
        self._under_way[request] = game_id, arrived
        try:
            yield
        finally:
            del self._under_way[request]

    def at(self, game_id: str) -> list[datetime]:
        return [arrived for game, arrived in self._under_way.copy().values() if game == game_id]
