"""Finding drills in self-play."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ringside.engine import Drill
from ringside.engine.core.prover import Prover
from ringside.engine.deepening import new_search
from ringside.engine.planes import Planes, to_planes, to_position, uses_edges
from ringside.engine.proofs import longest_defence, shortest_win
from ringside.gyges import NoRepeat, Position, Side

from .selfplay import play_game

_NODES = 1_000
"""Few enough that the players make mistakes."""
_MOST_ANSWERS = 2
"""More moves than this that win as fast would make a drill a matter of luck."""
_DROP_STEPS = 6
_QUIET_STEPS = 20
"""What a drop, and an answer that threatens nothing, add to a drill's difficulty. Both are guesses."""


def difficulty(drill: Drill) -> int:
    """How many steps a solver must see: those of the easiest answer, and of the threat that it makes."""
    position = drill.position
    if drill.win_in == 1:
        return _steps_to_goal(position)
    prover = Prover(uses_edges(position))
    return min(
        len(route)
        - 1
        + (0 if move.drop is None else _DROP_STEPS)
        + _steps_to_goal(replace(position.play(move), to_move=position.to_move))
        for move, route in position.legal_moves().items()
        if longest_defence(prover, to_planes(position.play(move)), drill.win_in - 1)
    )


def _steps_to_goal(position: Position) -> int:
    routes = (route for move, route in position.legal_moves().items() if move.is_win)
    return min((len(route) - 1 for route in routes), default=_QUIET_STEPS)


def mine(win_in: int, count: int, seed: int) -> Iterator[Drill]:
    """Distinct, proven drills, each from a game of its own. Rules alternate, and South is to move."""
    chance = Random(f"{seed} {win_in}")
    seen: set[Planes] = set()
    while len(seen) < count:
        edges = len(seen) % 2 == 1
        prover, search = Prover(edges), new_search(edges, _NODES)
        for planes, _ in play_game(search, _NODES, chance)[::-1][: 2 * win_in + 2]:
            if win_in == 1:
                # Self-play allows a win in one only when it must, so play a careless move.
                moves = prover.legal_moves(*planes)
                planes = prover.play(*planes, chance.choice(moves))
            if planes not in seen and _is_drill(prover, planes, win_in):
                seen.add(planes)
                yield Drill(
                    to_position(planes, Side.SOUTH, NoRepeat.EDGES if edges else NoRepeat.SQUARES), win_in
                )
                break


def _is_drill(prover: Prover, planes: Planes, win_in: int) -> bool:
    win = shortest_win(prover, planes, win_in)
    if win is None or win.moves < win_in:
        return False
    if win_in == 1:
        return len(prover.winning_moves(*planes)) == 1
    replies = {prover.play(*planes, move) for move in prover.safe_moves(*planes)}
    return sum(longest_defence(prover, reply, win_in - 1) is not None for reply in replies) <= _MOST_ANSWERS
