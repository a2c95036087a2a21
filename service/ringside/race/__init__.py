"""The ring race."""

from .board import Capture, Race, RaceError
from .classic import CLASSIC_FORMULA
from .designer import Design, design
from .solver import Solution, solve
from .stepping import Turn, turns

__all__ = [
    "CLASSIC_FORMULA",
    "Capture",
    "Design",
    "Race",
    "RaceError",
    "Solution",
    "Turn",
    "design",
    "solve",
    "turns",
]
