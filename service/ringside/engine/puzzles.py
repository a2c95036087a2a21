"""The drills that ship with the product, which `ringside mine` found and proved."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from ringside.gyges import Position, parse_position


@dataclass(frozen=True, slots=True)
class Drill:
    position: Position
    win_in: int
    difficulty: int = field(default=0, compare=False)
    """A guess: the steps that a solver must see."""

    def __str__(self) -> str:
        return f"{self.win_in} {self.position.no_repeat} {self.position}"


def parse_drill(line: str) -> Drill:
    win_in, no_repeat, *position, difficulty = line.split()
    return Drill(parse_position(" ".join(position), no_repeat), int(win_in), int(difficulty))


def drills(win_in: int) -> Sequence[Drill]:
    """Positions where the side to move wins in exactly so many moves: 1, 2 or 3."""
    return [drill for drill in _shipped() if drill.win_in == win_in]


@cache
def _shipped() -> list[Drill]:
    lines = files(__package__).joinpath("drills.txt").read_text(encoding="ascii").splitlines()
    return [parse_drill(line) for line in lines]
