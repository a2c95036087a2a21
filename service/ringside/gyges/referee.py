"""Judging one move, and saying which rule an illegal one breaks."""

from itertools import pairwise

from .board import Move, NoRepeat, Route, Square
from .errors import IllegalMoveError
from .position import Position
from .routes import Journey, mark, neighbours, start_mark


def check_move(position: Position, move: Move, route: Route | None = None) -> Route:
    """The route to keep for a legal move: the given one, else a shortest. Raises `IllegalMoveError`."""
    _check_start(position, move.start)
    if route is None:
        route = _find_route(position, move)
    else:
        _check_route(position, move, route)
    _check_landing(position, move)
    return route


def _check_start(position: Position, start: Square) -> None:
    if not position.rings[start]:
        raise IllegalMoveError("no_piece", f"There is no piece on {start}.")
    movable = position.movable()
    if start in movable:
        return
    nearest = position.nearest_rank(position.to_move)
    ranks = position.to_move.ranks
    if not movable or ranks.index(start.rank) <= ranks.index(movable[0].rank):
        raise IllegalMoveError("blocked", f"The piece on {start} is blocked, and has no move.")
    which = "nearest row" if movable[0].rank == nearest else "nearest row that has a move"
    raise IllegalMoveError("nearest_row", f"{start} is not on your {which}, rank {movable[0].rank}.")


def _find_route(position: Position, move: Move) -> Route:
    journey = Journey(position.rings, move.start, position.to_move, position.no_repeat)
    if route := next(journey.shortest_routes(1 << move.end), None):
        return route
    target = "the goal" if move.is_win else move.end
    if journey.reaches_by_repeating(move.end):
        what = "a square" if position.no_repeat is NoRepeat.SQUARES else "a link between two squares"
        raise IllegalMoveError(
            "no_repeat", f"The piece on {move.start} could reach {target} only by using {what} twice."
        )
    raise IllegalMoveError(
        "unreachable",
        f"The piece on {move.start} can't reach {target}: it travels exactly "
        f"{_steps(position.rings[move.start])} over empty squares, and no bounce leads there.",
    )


def _check_route(position: Position, move: Move, route: Route) -> None:
    if len(route) < 2 or (route[0], route[-1]) != (move.start, move.end):
        raise IllegalMoveError("route", f"The route must run from {move.start} to {move.end}.")
    used, left = start_mark(move.start, position.no_repeat), position.rings[move.start]
    for origin, target in pairwise(route):
        if not left and _is_taken(position, move, origin):
            left = position.rings[origin]
        if not left:
            raise IllegalMoveError("route", f"The route goes on from {origin}, where the move ends.")
        if target not in neighbours(origin, position.to_move):
            raise IllegalMoveError(
                "route", f"The route goes from {origin} to {target}, which is not one step."
            )
        step = mark(origin, target, position.no_repeat)
        if used & step:
            what = target if position.no_repeat is NoRepeat.SQUARES else f"the link {origin}-{target}"
            raise IllegalMoveError("no_repeat", f"The route uses {what} twice.")
        used, left = used | step, left - 1
        if left and _is_taken(position, move, target):
            raise IllegalMoveError("route", f"The route passes over the piece on {target}.")
    if left:
        raise IllegalMoveError("route", f"The route stops at {move.end} with {_steps(left)} still to go.")


def _check_landing(position: Position, move: Move) -> None:
    if move.drop is None:
        if _is_taken(position, move, move.end):
            raise IllegalMoveError(
                "needs_drop",
                f"{move.end} holds a piece: bounce on, or replace it and name the drop, "
                f"as in {Move(move.start, move.end, move.start)}.",
            )
    elif not _is_taken(position, move, move.end):
        raise IllegalMoveError("nothing_to_replace", f"There is no piece to replace on {move.end}.")
    elif _is_taken(position, move, move.drop):
        raise IllegalMoveError("drop_occupied", f"{move.drop} is not empty, so nothing can be dropped there.")
    elif move.drop not in position.drops(move.start):
        rank = position.nearest_rank(position.to_move.opponent)
        raise IllegalMoveError(
            "drop_behind", f"{move.drop} is behind your opponent's nearest row, rank {rank}."
        )


def _is_taken(position: Position, move: Move, square: Square) -> bool:
    return square not in (move.start, Square.GOAL) and bool(position.rings[square])


def _steps(count: int) -> str:
    return "1 step" if count == 1 else f"{count} steps"
