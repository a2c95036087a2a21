"""The kinds of game, each adapted to being saved.

Both share one table, one history, one lock and one write path.
"""

from typing import Any

from .base import Kind
from .gyges import GYGES
from .race import RACE

AnyKind = Kind[Any, Any]
"""For code that only passes a game's state and events back to the game's own kind."""

KINDS: dict[str, AnyKind] = {GYGES.name: GYGES, RACE.name: RACE}
