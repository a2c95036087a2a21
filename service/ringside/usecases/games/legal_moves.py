"""Listing legal moves."""

from ringside.gyges import SETUPS, Position, Status

from ..services import Services, compute
from . import history
from .kinds import check_kind, gyges
from .kinds.gyges import GYGES

MoveList = list[dict[str, object]]


def moves_in(position: Position) -> MoveList:
    moves = compute(position.legal_moves)
    return [{"move": str(move), "route": list(map(str, route))} for move, route in moves.items()]


def moves_of(services: Services, game_id: str) -> MoveList:
    game = history.current(services, game_id)
    check_kind(game, GYGES)
    rules = gyges.game_of(game.state)
    if rules.status is Status.SETUP:
        return [{"move": setup, "route": []} for setup in SETUPS]
    return moves_in(rules.position) if rules.status is Status.PLAYING else []
