"""Shortest wins and longest defences, with the lines that show them."""

from collections.abc import Iterator
from typing import NamedTuple

from .core.bits import NO_MOVE
from .core.prover import Prover
from .planes import Planes

SETTLED = 3
"""Analysis and reviews are exact about wins of up to this many moves."""


class Proof(NamedTuple):
    moves: int
    """How many moves the winner needs, the one into the goal included."""
    first: int
    """The move to play: one that wins that fast, or one that holds out that long."""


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
