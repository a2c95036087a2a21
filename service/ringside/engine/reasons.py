"""Why a move loses: facts about the opponent's winning line, found with the readable rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate

from ringside.gyges import IllegalMoveError, Move, Position, Route, Square, check_move
from ringside.gyges.routes import Journey

_MOST_THREATS = 6


class Cause(StrEnum):
    IGNORED_THREAT = "ignored_threat"
    BUILT_ROUTE = "built_route"
    CLEARED_ROUTE = "cleared_route"
    FREED_PIECE = "freed_piece"
    DOUBLE_THREAT = "double_threat"
    NO_SAFE_MOVE = "no_safe_move"


@dataclass(frozen=True, slots=True)
class LossReason:
    code: Cause
    squares: tuple[Square, ...]
    """Those of the move that the route uses, or else that of the winning piece."""
    route: Route
    """The opponent's, to the goal."""
    ply: int
    """How many moves of the winning line are played before the route stands on the board."""


def reasons_for(before: Position, move: Move, line: Sequence[Move]) -> tuple[LossReason, ...]:
    """The most telling first. `line` is the opponent's win after `move`, and must reach the goal."""
    stages = list(accumulate(line[:-1], Position.play, initial=before.play(move)))
    route, ply = check_move(stages[-1], line[-1]), len(line) - 1
    if ply == 0 and _stands(_turned(before), route):
        return (LossReason(Cause.IGNORED_THREAT, route[:1], route, 0),)

    changed = {at for at in (move.start, move.end, move.drop) if at is not None}
    changed = {at for at in changed if before.rings[at] != stages[0].rings[at]}
    changed -= {at for later in line[:-1] for at in (later.start, later.end, later.drop)}
    if ply == 0:
        was_movable = route[0].rank in (at.rank for at in _turned(before).movable())
        freed = [] if was_movable and route[0] not in changed else [Cause.FREED_PIECE]
        return (
            *_uses(changed, stages[0], route, 0),
            *(LossReason(code, route[:1], route, 0) for code in freed),
        )
    threats = [LossReason(Cause.DOUBLE_THREAT, one[:1], one, ply - 1) for one in _threats(stages[-2])]
    last = LossReason(Cause.NO_SAFE_MOVE, route[:1], route, ply)
    uses = (_uses(changed, stages[0], one.route, one.ply) for one in (last, *threats))
    return (*(threats or [last]), *next(filter(None, uses), ()))


def _uses(changed: set[Square], after: Position, route: Route, ply: int) -> list[LossReason]:
    """What a route owes to the squares that the move changed."""
    used = [at for at in dict.fromkeys(route[1:-1]) if at in changed and at is not route[0]]
    facts = {
        Cause.BUILT_ROUTE: tuple(at for at in used if after.rings[at]),
        Cause.CLEARED_ROUTE: tuple(at for at in used if not after.rings[at]),
    }
    return [LossReason(code, squares, route, ply) for code, squares in facts.items() if squares]


def _threats(cornered: Position) -> list[Route]:
    """Each winning piece's shortest route, and those that it takes when a move has stopped them all."""
    turned = _turned(cornered)
    threats = list(_winning_routes(turned))
    for move in cornered.legal_moves() if threats else ():
        after = cornered.play(move)
        if len(threats) < _MOST_THREATS and not any(_stands(after, route) for route in threats):
            threats += [route for route in _winning_routes(after) if _stands(turned, route)][:1]
    return threats


def _winning_routes(position: Position) -> Iterator[Route]:
    for start in position.movable():
        journey = Journey(position.rings, start, position.to_move, position.no_repeat)
        yield from journey.shortest_routes(1 << Square.GOAL)


def _stands(position: Position, route: Route) -> bool:
    try:
        check_move(position, Move(route[0], Square.GOAL), route)
    except IllegalMoveError:
        return False
    return True


def _turned(position: Position) -> Position:
    return replace(position, to_move=position.to_move.opponent)
