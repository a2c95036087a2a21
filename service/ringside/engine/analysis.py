"""Everything that the engine can say about one position."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from ringside.gyges import Move, Position

from .core.bits import flip
from .core.prover import DEEPEST, Prover, Stopped
from .core.tree import UNLIMITED, Stop
from .deepening import deepen, expectation, expected_line, is_decided, moves_to_win, new_search, vary
from .planes import Planes, to_planes, unpack_line, unpack_move, uses_edges
from .proofs import SETTLED, longest_defence, losing_line, shortest_win, winning_line

_PROOF_TABLE_BITS = 18


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis:
    line: tuple[Move, ...]
    """The play that is expected, which is empty only if there is no legal move."""
    score: float
    """From -1 to 1, for the side to move."""
    depth: int
    """In plies."""
    nodes: int
    win_in: int | None = None
    loss_in: int | None = None
    threats: tuple[Move, ...]
    """The opponent's winning moves, if it were their turn."""

    @property
    def best(self) -> Move | None:
        return self.line[0] if self.line else None


def analyse(
    position: Position,
    stop: Stop | None,
    *,
    nodes: int | None = None,
    depth: int | None = None,
    seed: int | None = None,
    on_iteration: Callable[[Analysis], None] | None = None,
) -> Analysis:
    """Think until stopped or limited, or until the shortest win or the longest defence is proven.

    Wins and losses within three moves are settled first, and only `stop` cuts that short. A seed
    varies the choice among moves that are about as good.
    """
    analyst = _Analyst(position, stop, UNLIMITED if nodes is None else min(nodes, UNLIMITED), seed)
    for analysis in analyst.findings(DEEPEST if depth is None else depth):
        if on_iteration:
            on_iteration(analysis)
    return analysis


class _Analyst:
    def __init__(self, position: Position, stop: Stop | None, budget: int, seed: int | None) -> None:
        self._side, self._budget = position.to_move, budget
        self._planes: Planes = to_planes(position)
        self._prover = Prover(uses_edges(position), stop, _PROOF_TABLE_BITS)
        self._search = new_search(uses_edges(position), budget, stop)
        if seed is not None:
            vary(self._search, seed)
        threats = self._prover.winning_moves(*map(flip, self._planes))
        self._threats = tuple(unpack_move(move, self._side.opponent) for move in threats)

    def findings(self, deepest: int) -> Iterator[Analysis]:
        """At least one, and each replaces the one before."""
        if proven := self._prove(SETTLED):
            yield proven
            return
        depth, searched = 0, None
        for depth in deepen(self._search, self._planes, self._budget - self._prover.nodes, deepest):
            yield (searched := self._searched(depth))
            if is_decided(self._search.score):
                self._prover.node_limit = self._budget - self._search.nodes
                # The search's win is real, so only a limit keeps the prover from finding the shortest.
                if proven := self._prove(moves_to_win(self._search.score)):
                    yield proven
                    return
        last = self._searched(depth)
        if last != searched:
            yield last

    def _prove(self, within: int) -> Analysis | None:
        # Once a result is proven, being stopped only shortens its line.
        with suppress(Stopped):
            for moves in range(1, min(within, DEEPEST) + 1):
                if win := shortest_win(self._prover, self._planes, moves):
                    line = _until_stopped(winning_line(self._prover, self._planes, win))
                    return replace(self._analysis(line, 1.0, 2 * win.moves - 1), win_in=win.moves)
                if loss := longest_defence(self._prover, self._planes, moves):
                    line = _until_stopped(losing_line(self._prover, self._planes, loss))
                    return replace(self._analysis(line, -1.0, 2 * loss.moves), loss_in=loss.moves)
        return None

    def _searched(self, depth: int) -> Analysis:
        line = expected_line(self._search, self._planes, depth)
        return self._analysis(line, expectation(self._search.score), depth)

    def _analysis(self, line: list[int], score: float, depth: int) -> Analysis:
        nodes = self._prover.nodes + self._search.nodes
        moves = unpack_line(line, self._side)
        return Analysis(line=moves, score=score, depth=depth, nodes=nodes, threats=self._threats)


def _until_stopped(moves: Iterator[int]) -> list[int]:
    line: list[int] = []
    with suppress(Stopped):
        line.extend(moves)
    return line
