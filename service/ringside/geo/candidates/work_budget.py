"""The work that one search for candidates may do. It is counted, so a refusal repeats exactly."""

from enum import IntEnum

from ringside.geo.errors import CoordinateError
from ringside.geo.size_limits import MAX_WORK


class Cost(IntEnum):
    """What each kind of step takes, in additions of two small integers in a column."""

    ADDITION = 1
    LOOK_UP = 2
    TEXT = 3
    ROW = 10
    COLUMN = 40
    SHORTCUT = 25
    EXACT = 200
    ROOT = 1500
    GEODESIC = 2500


class Budget:
    def __init__(self) -> None:
        self._left = MAX_WORK

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise CoordinateError(
                "too_large",
                "The formula is too much work to try with so many combinations; "
                "give an unknown a value or a shorter range.",
            )
