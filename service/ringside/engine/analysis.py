"""Everything that the engine can say about one position."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ringside.gyges import Move, Position

from .core.bits import NO_MOVE, flip
from .core.prover import DEEPEST
from .core.tree import UNLIMITED, Stop
from .deepening import (
    deepen,
    expectation,
    expected_line,
    is_decided,
    moves_to_win,
    score_of_loss,
    score_of_win,
    vary,
)
from .investigation import Investigator
from .planes import Planes, to_planes, unpack_line, unpack_move, uses_edges
from .proofs import SETTLED, Proof, shortest_win

_PROVERS_SHARE = 4
"""Until a result is found, the prover has a node for every so many of the search's."""
_LEAST_DEPTH_OF_OTHERS = 4
"""A short win ends the search at once, and the other moves would hardly be looked at."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Choice:
    """One of the best moves, and what follows from it for the side that makes it."""

    line: tuple[Move, ...]
    score: float
    win_within: int | None = None
    loss_within: int | None = None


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
    """The length of the shortest win, in the winner's moves, once that is proven."""
    loss_in: int | None = None
    win_within: int | None = None
    """The length of any win that is proven."""
    loss_within: int | None = None
    settled: int = 0
    """Neither side has a win within so many moves, other than one that is reported."""
    threats: tuple[Move, ...]
    """The opponent's winning moves, if it were their turn."""
    lines: tuple[Choice, ...] = ()
    """The best first. Each leads to a different position."""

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
    lines: int = 1,
    settle: int | None = None,
) -> Analysis:
    """Think until stopped or limited, or until the shortest win or the longest defence is proven.

    Search and proof take turns. Wins within three moves are settled whatever the limits, unless `stop`
    comes first. With `settle`, it ends once wins of that length are. A seed varies the choice among
    moves that are about as good.
    """
    analyst = _Analyst(position, stop, UNLIMITED if nodes is None else min(nodes, UNLIMITED), lines)
    if seed is not None:
        vary(analyst.search, seed)
    told = None
    for analysis in analyst.findings(DEEPEST if depth is None else depth, settle or DEEPEST):
        if on_iteration and analysis != told:
            on_iteration(told := analysis)
    return analysis


class _Candidate(NamedTuple):
    line: list[int]
    score: int


class _Analyst(Investigator):
    def __init__(self, position: Position, stop: Stop | None, budget: int, wanted: int) -> None:
        super().__init__(uses_edges(position), budget, stop)
        self._side, self._budget, self._wanted = position.to_move, budget, wanted
        self._planes: Planes = to_planes(position)
        self._legal = self.prover.legal_moves(*self._planes)
        self._wins = self.prover.winning_moves(*self._planes)
        threats = self.prover.winning_moves(*map(flip, self._planes))
        self._threats = tuple(unpack_move(move, self._side.opponent) for move in threats)
        self._candidates: list[_Candidate] = []
        self._decided: dict[tuple[int, int, bool], _Candidate] = {}
        self._holds_for: dict[int, int] = {}
        """By move, a length of win that it is known not to allow."""
        self._depth = self._settled = 0
        self._defence = self._legal[0] if self._legal else NO_MOVE
        """A move that allows no win as short as `_settled`."""
        self._is_exact = False

    def findings(self, deepest: int, enough: int) -> Iterator[Analysis]:
        """At least one, and each replaces the one before."""
        if not self._legal:
            yield self._analysis()
            return
        search = self.search
        for depth in deepen(search, self._planes, self._budget - self._budget // 5, deepest):
            self._depth = depth
            self._choose(search.best, search.score, depth)
            if depth == deepest:
                self._settle(min(SETTLED, enough), UNLIMITED)
            elif not is_decided(self._score):
                share = search.nodes // _PROVERS_SHARE - self.prover.nodes
                self._settle(enough, min(share, self._budget - self.nodes))
            yield self._analysis()
            if is_decided(self._score) or self._settled >= enough:
                break
        else:
            # The search may have changed its mind in a depth that it did not finish.
            self._choose(search.best, search.score, 0)
        self._settle(min(SETTLED, enough), UNLIMITED)
        self._choose(self._candidates[0].line[0], self._score, 0)
        yield self._analysis()
        if is_decided(self._score) or (self._budget < UNLIMITED and self._depth < deepest):
            while self._settled < enough and self._settle(self._settled + 1, self._budget - self.nodes):
                yield self._analysis()
            yield self._analysis()

    @property
    def _score(self) -> int:
        return self._candidates[0].score if self._candidates else 0

    def _settle(self, within: int, nodes: int) -> bool:
        """Prove which wins there are, up to a length. Says whether it got there and found none."""
        with self.proving(nodes):
            while self._settled < within and not self._is_exact:
                self._settle_next(self._settled + 1)
        return self._settled >= within and not self._is_exact

    def _settle_next(self, moves: int) -> None:
        is_won, is_lost = (is_decided(self._score) and sign * self._score > 0 for sign in (1, -1))
        is_found = (is_won or is_lost) and moves_to_win(self._score) <= moves
        win, defence = NO_MOVE, self._defence
        if not is_lost:
            win = self._candidates[0].line[0] if is_found else self.prover.winning_move(*self._planes, moves)
        if not is_won and not win:
            defence = NO_MOVE if is_found else self._find_defence(moves)
        self._settled, self._is_exact = moves, bool(win) or not defence
        if self._is_exact:
            score = score_of_win(moves) if win else score_of_loss(moves)
            self._depth = max(self._depth, _LEAST_DEPTH_OF_OTHERS)
            self._choose(win or self._defence, score, self._depth)
        self._defence = defence

    def _find_defence(self, moves: int) -> int:
        best, score = self._candidates[0].line[0], self._score
        if not (refuted := self._refutation(best, moves)):
            return best
        if defence := self.prover.defence(*self._planes, moves):
            self._candidates[0] = self._candidate(best, refuted)
            self._choose(defence, self._score_instead(defence, score), 0)
        return defence

    def _refutation(self, move: int, within: int) -> int | None:
        """The score of a move that allows so short a win. The search prunes, and may overlook one."""
        if within <= self._holds_for.get(move, 0):
            return None
        after = self.prover.play(*self._planes, move)
        if win := shortest_win(self.prover, after, within):
            self.note_win(after, win)
            return score_of_loss(win.moves)
        self._holds_for[move] = within
        return None

    def _checked(self, move: int, score: int) -> int:
        """The score, unless the move loses within what has been settled cheaply."""
        with self.proving(UNLIMITED):
            if not is_decided(score):
                return (
                    self._refutation(move, SETTLED if self._is_exact else min(self._settled, SETTLED))
                    or score
                )
        return score

    def _score_instead(self, defence: int, score: int) -> int:
        """For a move that replaces a refuted best one. A position that is lost stays lost."""
        return (
            score if is_decided(score) else -self.search.evaluate(*self.search.play(*self._planes, defence))
        )

    def _choose(self, best: int, score: int, depth: int) -> None:
        """Make this the best move, and search the others to a depth. At 0 they stay as they were."""
        if self._checked(best, score) != score:
            best, score = self._defence, self._score_instead(self._defence, score)
        is_lost = is_decided(score) and score < 0
        chosen = [self._candidate(best, score)]
        self._add(chosen, (_Candidate([move], score) for move in self._wins))
        while depth and len(chosen) < self._wanted and (other := self._next_best(chosen, depth)):
            # Where the best move loses, so does every other, and no later.
            chosen.append(self._candidate(other[0], min(other[1], score) if is_lost else other[1]))
        # What a shallower search thought of a move must not put it above the best.
        top = max(candidate.score for candidate in chosen)
        self._add(
            chosen,
            (
                self._candidate(line[0], min(self._checked(line[0], old), top))
                for line, old in self._candidates
            ),
        )
        chosen.sort(key=lambda candidate: -candidate.score)
        self._candidates = chosen
        self.search.best, self.search.score = chosen[0].line[0], chosen[0].score

    def _next_best(self, chosen: list[_Candidate], depth: int) -> tuple[int, int] | None:
        search, taken = self.search, [self._outcome(line[0]) for line, _ in chosen]
        left = [line[0] for line, _ in self._candidates if self._outcome(line[0]) not in taken]
        search.skip(
            [outcome for outcome in taken if isinstance(outcome, tuple)], left[0] if left else NO_MOVE
        )
        search.best, search.node_limit = NO_MOVE, UNLIMITED if depth == 1 else self._budget
        is_finished = search.run(*self._planes, depth)
        search.skip([], NO_MOVE)
        if not is_finished:
            return None
        if search.best != NO_MOVE:
            return search.best, self._checked(search.best, search.score)
        # The search leaves out the moves that lose at once.
        unsafe = (move for move in self._legal if self._outcome(move) not in taken)
        return next(((move, score_of_loss(1)) for move in unsafe), None)

    def _add(self, chosen: list[_Candidate], more: Iterable[_Candidate]) -> None:
        for candidate in more if len(chosen) < self._wanted else ():
            taken = {self._outcome(line[0]) for line, _ in chosen}
            if len(chosen) < self._wanted and self._outcome(candidate.line[0]) not in taken:
                chosen.append(candidate)

    def _outcome(self, move: int) -> Planes | int:
        """What tells one move from another."""
        return move if move in self._wins else self.search.play(*self._planes, move)

    def _candidate(self, move: int, score: int) -> _Candidate:
        if not is_decided(score):
            return _Candidate(expected_line(self.search, self._planes, move, self._depth), score)
        moves = moves_to_win(score)
        # An exact result's line is as long as its number says, which an earlier one need not be.
        is_exact = self._is_exact and moves == self._settled
        if (move, score, is_exact) not in self._decided:
            if score > 0:
                line = self.line_of(self._planes, Proof(moves, move, is_exact))
            else:
                after = self.search.play(*self._planes, move)
                win = self.recall_win(after, moves)
                line = [move, *self.line_of(after, win and win._replace(is_exact=win.is_exact or is_exact))]
            self._decided[move, score, is_exact] = _Candidate(line, score)
        return self._decided[move, score, is_exact]

    def _analysis(self) -> Analysis:
        choices = tuple(self._choice(candidate) for candidate in self._candidates)
        best = choices[0] if choices else Choice(line=(), score=0)
        return Analysis(
            line=best.line,
            score=best.score,
            depth=2 * self._settled - (self._score > 0) if self._is_exact else self._depth,
            nodes=self.nodes,
            win_in=best.win_within if self._is_exact else None,
            loss_in=best.loss_within if self._is_exact else None,
            win_within=best.win_within,
            loss_within=best.loss_within,
            settled=self._settled,
            threats=self._threats,
            lines=choices,
        )

    def _choice(self, candidate: _Candidate) -> Choice:
        line, score = unpack_line(candidate.line, self._side), candidate.score
        if not is_decided(score):
            return Choice(line=line, score=expectation(score))
        if score > 0:
            return Choice(line=line, score=1.0, win_within=moves_to_win(score))
        return Choice(line=line, score=-1.0, loss_within=moves_to_win(score))
