"""Listing legal moves."""

from ringside.gyges import SETUPS, Position, Status

from ..calculations import list_moves
from ..services import Services
from ..sharing.pools import PLAY
from . import history
from .kinds.gyges import GYGES, game_of

MoveList = list[dict[str, object]]


def moves_in(position: Position) -> MoveList:
    return PLAY.compute(list_moves, position)


def moves_of(services: Services, game_id: str) -> MoveList:
    game = game_of(GYGES.state_of(history.current(services, game_id)))
    if game.status is Status.SETUP:
        return [{"move": setup, "route": []} for setup in SETUPS]
    return moves_in(game.position) if game.status is Status.PLAYING else []
