"""What the engine is asked, once it has been validated."""

from typing import NotRequired, TypedDict


class AnalysisQuestion(TypedDict):
    """A job keeps it as it is."""

    position: str
    no_repeat: str
    seconds: float
    lines: NotRequired[int]
    settle: NotRequired[int]
