"""What a kind of game supplies."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Protocol

from ringside.gyges import Side
from ringside.store.games import Event, State
from ringside.usecases.refusal import invalid

Request = Mapping[str, Any]
"""A request's validated fields."""


class Kind(Protocol):
    """The rules decide on events. A state is what events add up to, with no rule asked again."""

    name: str
    rules_version: int

    def start(self, request: Request) -> list[Event]:
        """The first events of a new game."""

    def describe_move(self, request: Request) -> str:
        """A move request in a form that is equal for a retry. Refuses the other kind's fields."""

    def play(
        self, state: State, request: Request, sides: Sequence[Side], now: datetime | None
    ) -> list[Event]:
        """The events of a move by whoever holds `sides`. With no `now`, no clock runs."""

    def redo(self, state: State, event: Event) -> list[Event]:
        """What the rules make of the action that an imported event tells of."""

    def apply(self, state: State, event: Event) -> State:
        """The state after an event. The first is applied to `{}`."""

    def view(self, state: State) -> dict[str, Any]:
        """The fields that a game of this kind shows."""


def refuse_fields(request: Request, fields: Sequence[str], kind: str) -> None:
    for field in fields:
        if request.get(field) is not None:
            raise invalid(field, f"{kind} takes no {field}.")
