"""Shortest wins and longest defences, with the lines that show them."""

from collections.abc import Iterator
from typing import NamedTuple

from .core.bits import GOAL, NO_MOVE, flip
from .core.prover import Prover
from .core.reach import winning_route
from .planes import Planes

SETTLED = 3
"""Analysis and reviews are always exact about wins of up to this many moves."""


class Proof(NamedTuple):
    moves: int
    """How many moves the winner needs, the one into the goal included."""
    first: int
    """The move to play: one that wins that fast, or one that holds out that long."""
    is_exact: bool = True
    """Otherwise the winner may have a quicker way."""


def shortest_win(prover: Prover, planes: Planes, within: int) -> Proof | None:
    for moves in range(1, within + 1):
        if move := prover.winning_move(*planes, moves):
            return Proof(moves, move)
    return None


def longest_defence(prover: Prover, planes: Planes, within: int) -> Proof | None:
    """None unless the side to move loses, whatever it does, within so many of the opponent's moves."""
    legal = prover.legal_moves(*planes)
    if not legal:
        return None
    longest = legal[0]
    for moves in range(1, within + 1):
        defence = prover.defence(*planes, moves)
        if defence == NO_MOVE:
            return Proof(moves, longest)
        longest = defence
    return None


def winning_line(prover: Prover, planes: Planes, win: Proof) -> Iterator[int]:
    """The win played out against the longest defence."""
    yield win.first
    if win.moves > 1:
        planes = prover.play(*planes, win.first)
        if loss := longest_defence(prover, planes, win.moves - 1):
            yield from losing_line(prover, planes, loss)


def losing_line(prover: Prover, planes: Planes, loss: Proof) -> Iterator[int]:
    yield loss.first
    planes = prover.play(*planes, loss.first)
    if win := shortest_win(prover, planes, loss.moves):
        yield from winning_line(prover, planes, win)


def with_plain_finish(prover: Prover, planes: Planes, line: list[int]) -> list[int]:
    """The same win, with the finish that is easiest to see.

    That is threats whose pieces still win whatever the reply, or failing that any threats. A proof is as
    content with a quiet move after which every reply opens a route.
    """
    if len(line) < 3 or line[-1] >> 6 & 63 != GOAL:
        return line
    kept = line[: max(0, len(line) - 4)]
    replies = [line[-4], *prover.safe_moves(*_after(prover, planes, kept))] if kept else []
    second_best = None
    for start in [[*kept, reply] for reply in replies] or [[]]:
        finishes = sorted(_finishes(prover, _after(prover, planes, start)), reverse=True)
        if finishes and finishes[0].is_unstoppable:
            return [*start, *finishes[0].moves]
        if finishes:
            second_best = second_best or [*start, *finishes[0].moves]
    return second_best or line


class _Finish(NamedTuple):
    is_unstoppable: bool
    threats: int
    moves: list[int]
    """The threat, the best try at stopping it, and the win."""


def _finishes(prover: Prover, planes: Planes) -> Iterator[_Finish]:
    for attack in prover.safe_moves(*planes):
        low, high = prover.play(*planes, attack)
        if not winning_route(flip(low), flip(high), prover.edges) or prover.safe_move(low, high) != NO_MOVE:
            continue
        threats = prover.winning_moves(flip(low), flip(high))
        wins = {
            move: prover.winning_moves(*prover.play(low, high, move))
            for move in prover.legal_moves(low, high)
        }
        left = {move: [win for win in found if win in threats] for move, found in wins.items()}
        attempt = min(wins, key=lambda move: (len(left[move]), len(wins[move])))
        yield _Finish(
            bool(left[attempt]), len(threats), [attack, attempt, (left[attempt] or wins[attempt])[0]]
        )


def _after(prover: Prover, planes: Planes, moves: list[int]) -> Planes:
    for move in moves:
        planes = prover.play(*planes, move)
    return planes
