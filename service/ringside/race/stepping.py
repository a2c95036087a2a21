"""The race turn by turn, as it is played on paper."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle

from .board import Race


@dataclass(frozen=True, slots=True)
class Turn:
    number: int
    by: str
    start: int
    end: int
    captured: tuple[str, ...]


def turns(race: Race) -> Iterator[Turn]:
    """Every turn until one piece is left, which in some races is never."""
    squares = dict(zip(race.pieces, race.starts, strict=True))
    number = 0
    for piece, step in cycle(zip(race.pieces, race.steps, strict=True)):
        if len(squares) == 1:
            return
        if piece in squares:
            number += 1
            start, end = squares[piece], (squares[piece] + step) % race.size
            captured = tuple(other for other, square in squares.items() if square == end and other != piece)
            squares[piece] = end
            for other in captured:
                del squares[other]
            yield Turn(number, piece, start, end, captured)
