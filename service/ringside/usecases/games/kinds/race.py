"""The ring race as a saved game."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from itertools import islice
from typing import Any

from ringside.geo import parse_formula
from ringside.gyges import Side
from ringside.race import CLASSIC_FORMULA, Capture, Race, Solution, solve, turns
from ringside.race.board import values_after
from ringside.store.games import Event, State
from ringside.usecases.refusal import RefusalError
from ringside.usecases.services import compute

from .base import Request, refuse_fields

MAX_TURNS = 2000


class RingRace:
    name = "race"
    rules_version = 1

    def start(self, request: Request) -> list[Event]:
        refuse_fields(request, ("seats", "options", "position", "name"), "A race")
        formula = request.get("formula", None if "race" in request else CLASSIC_FORMULA)
        return compute(lambda: _created(Race(**request.get("race", {})), formula or None))

    def describe_move(self, request: Request) -> str:
        refuse_fields(request, ("move", "route"), "A move in a race")
        return f"turns {request.get('turns', 1)}"

    def play(
        self, state: State, request: Request, sides: Sequence[Side], now: datetime | None
    ) -> list[Event]:
        return compute(lambda: _played(state, request.get("turns", 1)))

    def redo(self, state: State, event: Event) -> list[Event]:
        # There are no choices in a race, so all the rest of it follows at once.
        return _played(state, MAX_TURNS) if state else _created(Race(**event["race"]), event["formula"])

    def apply(self, state: State, event: Event) -> State:
        after = state | {"status": event["status"], "result": event["result"]}
        if event["type"] == "created":
            race = Race(**event["race"])
            after |= {"race": event["race"], "formula": event["formula"], "turn": 0, "captures": []}
            after["squares"] = dict(zip(race.pieces, race.starts, strict=True))
        elif event["type"] == "move":
            squares = state["squares"] | {event["by"]: event["to"]}
            captures = [
                Capture(event["turn"], event["by"], piece, squares.pop(piece)) for piece in event["captured"]
            ]
            after |= {"turn": event["turn"], "squares": squares}
            after["captures"] = state["captures"] + [asdict(capture) for capture in captures]
        return after

    def view(self, state: State) -> dict[str, Any]:
        captures = [Capture(**capture) for capture in state["captures"]]
        return state | {"values": values_after(Race(**state["race"]), captures)}


RACE = RingRace()


def _created(race: Race, formula: str | None) -> list[Event]:
    solution = solve(race)
    if solution.turns > MAX_TURNS:
        raise RefusalError(
            "too_large",
            f"This race takes {solution.turns:,} turns, and a saved one at most {MAX_TURNS:,}: "
            "use /api/v1/race/solve.",
        )
    if formula:
        parse_formula(formula, dict.fromkeys(race.pieces, 0))
    board = {"size": race.size, "steps": list(race.steps), "starts": list(race.starts)}
    return _closed([{"type": "created", "race": board, "formula": formula, **_standing(solution, 0)}])


def _played(state: State, count: int) -> list[Event]:
    if state["result"]:
        raise RefusalError("game_over", "The race is over.")
    race = Race(**state["race"])
    solution = solve(race)
    return _closed(
        [
            {
                "type": "move",
                "turn": turn.number,
                "by": turn.by,
                "from": turn.start,
                "to": turn.end,
                "captured": list(turn.captured),
                **_standing(solution, turn.number),
            }
            for turn in islice(turns(race), state["turn"], min(state["turn"] + count, solution.turns))
        ]
    )


def _standing(solution: Solution, turn: int) -> dict[str, Any]:
    if turn < solution.turns:
        return {"status": "playing", "result": None}
    if solution.outcome == "never_ends":
        return {"status": "finished", "result": {"winner": None, "reason": "never_ends"}}
    return {"status": "finished", "result": {"winner": solution.survivors[0], "reason": "last_piece"}}


def _closed(events: list[Event]) -> list[Event]:
    result = events[-1]["result"]
    return [*events, {"type": "finished", "status": "finished", "result": result}] if result else events
