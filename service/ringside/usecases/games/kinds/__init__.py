"""The kinds of game. Both share one table, one history, one lock and one write path."""

from ringside.store.games import SavedGame
from ringside.usecases.refusal import RefusalError

from .base import Kind
from .gyges import GYGES
from .race import RACE

KINDS: dict[str, Kind] = {kind.name: kind for kind in (GYGES, RACE)}


def check_kind(game: SavedGame, kind: Kind) -> None:
    if game.kind != kind.name:
        raise RefusalError(
            "wrong_kind", f"This is for a game of kind {kind.name}, and that one is a {game.kind} game."
        )
