"""The ring race."""

from .board import Capture, Race, RaceError
from .classic import CLASSIC_FORMULA
from .solver import Solution, solve
from .stepping import Turn, turns

__all__ = ["CLASSIC_FORMULA", "Capture", "Race", "RaceError", "Solution", "Turn", "solve", "turns"]
