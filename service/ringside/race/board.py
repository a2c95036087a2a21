"""A race's set-up, and what can happen in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

MAX_SIZE = MAX_STEP = 10**12
MAX_PIECES = 64


class RaceError(ValueError):
    """A race that can't be run or designed. `field` names the argument at fault, such as `size`."""

    def __init__(self, field: str, detail: str) -> None:
        super().__init__(detail)
        self.field = field


@dataclass(frozen=True, slots=True, init=False)
class Race:
    """A ring of `size` squares, with a step and a start square for each piece. `Race()` is the classic."""

    size: int
    steps: tuple[int, ...]
    starts: tuple[int, ...]

    def __init__(
        self, size: int = 40, steps: Sequence[int] = (3, 5, 7, 11), starts: Sequence[int] | None = None
    ) -> None:
        starts = (0,) * len(steps) if starts is None else starts
        if not 2 <= size <= MAX_SIZE:
            raise RaceError("size", "A board has 2 to 10^12 squares.")
        if not 2 <= len(steps) <= MAX_PIECES:
            raise RaceError("steps", f"A race has 2 to {MAX_PIECES} pieces, not {len(steps)}.")
        if len(starts) != len(steps):
            raise RaceError("starts", f"{len(steps)} pieces need {len(steps)} starts, not {len(starts)}.")
        for index, (step, start) in enumerate(zip(steps, starts, strict=True)):
            if not 1 <= step <= MAX_STEP:
                raise RaceError("steps", f"The step of {piece_name(index)} must be 1 to 10^12.")
            if not 0 <= start < size:
                raise RaceError("starts", f"{piece_name(index)} must start on a square from 0 to {size - 1}.")
        object.__setattr__(self, "size", size)
        object.__setattr__(self, "steps", tuple(steps))
        object.__setattr__(self, "starts", tuple(starts))

    @property
    def pieces(self) -> tuple[str, ...]:
        return tuple(map(piece_name, range(len(self.steps))))


@dataclass(frozen=True, slots=True)
class Capture:
    turn: int
    by: str
    piece: str
    square: int


def piece_name(index: int) -> str:
    return f"x{index + 1}"


def values_after(race: Race, captures: Iterable[Capture]) -> dict[str, int]:
    """The values known after these captures: a removed piece's square, and the last piece's number."""
    squares = {capture.piece: capture.square for capture in captures}
    is_over = len(squares) == len(race.steps) - 1
    return {
        piece: squares.get(piece, number)
        for number, piece in enumerate(race.pieces, start=1)
        if is_over or piece in squares
    }
