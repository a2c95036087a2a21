"""The review of a game: a verdict on each move, with proof of where it was lost."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ringside.gyges import SETUPS, Game, Move, Side, parse_move, parse_position

from .core.prover import Prover, Stopped
from .core.tree import Stop, is_compiled
from .deepening import expectation, new_search, think
from .planes import Planes, pack_move, to_planes, unpack_line, unpack_move, uses_edges
from .proofs import SETTLED, Proof, longest_defence, shortest_win, winning_line

_NODES = 300_000 if is_compiled() else 1_000
"""For each position."""
_SHARP_FALL = 0.5
"""A fall in score of this much gives away one game in four."""


class Verdict(StrEnum):
    BLUNDER = "blunder"
    MISSED_WIN = "missed_win"
    LOST = "lost"
    MISTAKE = "mistake"
    GOOD = "good"


@dataclass(frozen=True, slots=True, kw_only=True)
class ReviewedMove:
    ply: int
    """The move's index in `Game.moves`."""
    move: Move
    score: float
    """After the move, from -1 to 1 for the side that made it."""
    win_in: int | None
    allows_win_in: int | None
    verdict: Verdict
    better: Move | None
    """None for a good move. For a lost one, the longest defence, which may be the move itself."""
    line: tuple[Move, ...]
    """The opponent's win after a blunder or a lost move, or the win that was missed."""


class _Study(NamedTuple):
    """What is known of one position."""

    planes: Planes
    side: Side
    win: Proof | None
    loss: Proof | None
    best: int
    score: float


def review(
    game: Game, stop: Stop | None = None, on_progress: Callable[[float], None] | None = None
) -> list[ReviewedMove]:
    """Judge each main-line move after set-up. Raises `Stopped` if it is stopped."""
    reviewer = _Reviewer(game, stop or Stop())
    plies = [ply for ply, move in enumerate(game.moves) if move not in SETUPS]
    reviewed = []
    for ply in plies:
        reviewed.append(reviewer.judge(ply))
        if on_progress:
            on_progress(len(reviewed) / len(plies))
    return reviewed


class _Reviewer:
    def __init__(self, game: Game, stop: Stop) -> None:
        edges = uses_edges(game.position)
        self._game, self._stop = game, stop
        self._positions = [*game.earlier, str(game.position)]
        self._prover, self._search = Prover(edges, stop), new_search(edges, _NODES, stop)
        self._studies: dict[str, _Study] = {}

    def judge(self, ply: int) -> ReviewedMove:
        move, before = parse_move(self._game.moves[ply]), self._study(ply)
        after = None if move.is_win else self._study(ply + 1)
        verdict, better = (Verdict.GOOD, None) if after is None else self._verdict(move, before, after)
        winner = before if verdict is Verdict.MISSED_WIN else after
        return ReviewedMove(
            ply=ply,
            move=move,
            score=-after.score if after else 1.0,
            win_in=before.win.moves if before.win else None,
            allows_win_in=after.win.moves if after and after.win else None,
            verdict=verdict,
            better=None if better is None else unpack_move(better, before.side),
            line=self._winning_line(winner) if winner else (),
        )

    def _verdict(self, move: Move, before: _Study, after: _Study) -> tuple[Verdict, int | None]:
        played = pack_move(move, before.side)
        if after.win and before.loss:
            return Verdict.LOST, played if after.win.moves == before.loss.moves else before.loss.first
        if after.win:
            return Verdict.BLUNDER, before.best
        if before.win and after.score > -1:
            return Verdict.MISSED_WIN, before.best
        if (
            before.score + after.score > _SHARP_FALL
            and self._search.play(*before.planes, before.best) != after.planes
        ):
            return Verdict.MISTAKE, before.best
        return Verdict.GOOD, None

    def _winning_line(self, study: _Study) -> tuple[Move, ...]:
        if study.win is None:
            return ()
        return unpack_line(list(winning_line(self._prover, study.planes, study.win)), study.side)

    def _study(self, ply: int) -> _Study:
        text = self._positions[ply]
        if text not in self._studies:
            position = parse_position(text, self._game.options.no_repeat)
            self._studies[text] = self._examine(to_planes(position), position.to_move)
        if self._stop.is_set():
            raise Stopped
        return self._studies[text]

    def _examine(self, planes: Planes, side: Side) -> _Study:
        if win := shortest_win(self._prover, planes, SETTLED):
            return _Study(planes, side, win, None, win.first, 1.0)
        if loss := longest_defence(self._prover, planes, SETTLED):
            return _Study(planes, side, None, loss, loss.first, -1.0)
        best, score = think(self._search, planes, _NODES)
        # The search prunes, and a move that is shown as better must be proven not to be a blunder too.
        if shortest_win(self._prover, self._prover.play(*planes, best), SETTLED):
            best = self._prover.defence(*planes, SETTLED)
        return _Study(planes, side, None, None, best, expectation(score))
