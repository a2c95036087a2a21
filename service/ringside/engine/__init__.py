"""The Gygès engine: bots, analysis, reviews and drills.

It has no clock or randomness of its own. Long work releases the GIL, and calls share no state, so any
number of threads may make them.
"""

from .analysis import Analysis, Choice, analyse
from .bots import LEVELS, accepts_draw, choose_move
from .core.prover import Stopped
from .core.tree import Stop, is_compiled
from .puzzles import Drill, drills
from .reasons import Cause, LossReason
from .verdicts import REVIEW_ENGINE, ReviewedMove, Verdict, review, turning_point

__all__ = [
    "LEVELS",
    "REVIEW_ENGINE",
    "Analysis",
    "Cause",
    "Choice",
    "Drill",
    "LossReason",
    "ReviewedMove",
    "Stop",
    "Stopped",
    "Verdict",
    "accepts_draw",
    "analyse",
    "choose_move",
    "drills",
    "is_compiled",
    "review",
    "turning_point",
]
