"""The board's vocabulary: sides, squares and moves."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum


class Side(StrEnum):
    SOUTH = "south"
    NORTH = "north"

    @property
    def opponent(self) -> "Side":
        return Side.NORTH if self is Side.SOUTH else Side.SOUTH

    @property
    def ranks(self) -> range:
        """The ranks from this side's home row to the far row."""
        return range(1, 7) if self is Side.SOUTH else range(6, 0, -1)


class NoRepeat(StrEnum):
    """What one move may not use twice."""

    SQUARES = "squares"
    EDGES = "edges"


class Square(IntEnum):
    A1, B1, C1, D1, E1, F1 = range(6)
    A2, B2, C2, D2, E2, F2 = range(6, 12)
    A3, B3, C3, D3, E3, F3 = range(12, 18)
    A4, B4, C4, D4, E4, F4 = range(18, 24)
    A5, B5, C5, D5, E5, F5 = range(24, 30)
    A6, B6, C6, D6, E6, F6 = range(30, 36)
    GOAL = 36
    """The goal of whichever side is moving."""

    @property
    def rank(self) -> int:
        return self // 6 + 1

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


SQUARES = tuple(Square)[:36]

Route = tuple[Square, ...]
"""Every square of a move, from its start on."""


def row(rank: int) -> tuple[Square, ...]:
    return SQUARES[(rank - 1) * 6 : rank * 6]


@dataclass(frozen=True, slots=True)
class Move:
    """A start, an end and, for a replacement, the drop. Routes with the same three are one move."""

    start: Square
    end: Square
    drop: Square | None = None

    @property
    def is_win(self) -> bool:
        return self.end is Square.GOAL

    def __str__(self) -> str:
        if self.drop is None:
            return f"{self.start}-{self.end}"
        return f"{self.start}x{self.end}={self.drop}"
