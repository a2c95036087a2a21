"""Export and import."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any

from ringside.geo import CoordinateError
from ringside.gyges import GygesError, NoRepeat, Record, Side, Status
from ringside.store import games
from ringside.store.games import Event, SavedGame, State

from .. import tokens
from ..refusal import RefusalError, invalid
from ..services import Services, compute, timestamp
from . import history
from .kinds import KINDS, check_kind, gyges
from .kinds.base import Kind, Request
from .kinds.gyges import GYGES

FORMAT = "ringside-game"
FORMAT_VERSION = 1

UNCHECKED = ("at", "deadline")
"""What an imported event may say freely, since the rules can't tell."""


def export_json(services: Services, game_id: str) -> dict[str, Any]:
    game = history.current(services, game_id)
    kept = ("id", "kind", "rules_version", "title", "visibility", "imported", "created_at", "updated_at")
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        **{name: getattr(game, name) for name in kept},
        "events": history.events(services, game),
    }


def export_text(services: Services, game_id: str) -> str:
    game = history.current(services, game_id)
    check_kind(game, GYGES)
    (start,) = history.events(services, game, limit=1)
    rules = gyges.game_of(game.state)
    tags = {side.title(): player_name(seat) for side, seat in game.state["seats"].items()} | {
        "Title": game.title,
        "Date": start["at"][:10],
        "NoRepeat": rules.options.no_repeat,
        "Position": None if start["status"] == Status.SETUP else start["position"],
        "Result": rules.result,
    }
    return str(Record({name: str(value) for name, value in tags.items() if value}, rules.moves))


def import_json(services: Services, token: str, export: Request, no_repeat: NoRepeat | None) -> SavedGame:
    played_under = export["events"][0].get("options", {}).get("no_repeat", no_repeat)
    if no_repeat and no_repeat != played_under:
        raise invalid(
            "no_repeat", f"This game was played under {played_under}, and an export keeps its rule."
        )
    kind = KINDS[export["kind"]]
    if export.get("rules_version", 1) > kind.rules_version:
        raise invalid("rules_version", "This game was played under newer rules than this Ringside knows.")
    return _store(
        services, token, kind, compute(lambda: _verified(kind, export["events"])), export.get("title")
    )


def import_text(services: Services, token: str, record: Record, no_repeat: NoRepeat | None) -> SavedGame:
    try:
        steps = compute(lambda: record.replay(no_repeat))
    except GygesError as error:
        ply = getattr(error, "ply", None)
        raise _bad_record("record", error, str(error), ply, ply and record.moves[ply - 1]) from error
    events = gyges.created(steps[0], {side: gyges.human(record.tags.get(side.title())) for side in Side})
    for before, after in pairwise(steps):
        events += gyges.ended(after) if after.moves == before.moves else gyges.moved({}, after, None)
    with suppress(ValueError):
        day = datetime.strptime(record.tags.get("Date", "").replace(".", "-"), "%Y-%m-%d").replace(tzinfo=UTC)
        events = [event | {"at": timestamp(day)} for event in events]
    return _store(services, token, GYGES, events, record.tags.get("Title") or None)


def player_name(seat: Request) -> str | None:
    return f"Bot, level {seat.get('level')}" if seat["type"] == "bot" else seat.get("name")


def _store(services: Services, token: str, kind: Kind, told: Sequence[Event], title: str | None) -> SavedGame:
    holder, now = tokens.digest(token), services.clock()
    game, events = compute(
        lambda: history.begin(
            kind, told, now, title=title, visibility="unlisted", imported=True, creator=holder
        )
    )
    if "seats" in game.state:
        game = replace(game, south=holder, north=holder)
    with services.database.writing() as connection:
        games.insert(connection, game, events)
    return game


def _verified(kind: Kind, given: Sequence[Event]) -> Sequence[Event]:
    """The events, if each is just what the rules give for the action that it tells of."""
    state: State = {}
    due: deque[Event] = deque()
    for version, event in enumerate(given, start=1):
        try:
            due = due or deque(kind.redo(state, event))
            _compare(event, {"version": version} | (due.popleft() if due else {"type": None}))
        except KeyError as error:
            raise invalid("events", f"{_place(state, event, version)} lacks its {error.args[0]}.") from error
        except (GygesError, CoordinateError, RefusalError, ValueError) as error:
            detail = f"{_place(state, event, version)}: {error}"
            raise _bad_record("events", error, detail, _next_ply(state), event.get("move")) from error
        state = kind.apply(state, event)
    if state["result"] and given[-1]["type"] != "finished":
        raise invalid("events", "The game is over, but its history lacks the finished event.")
    return given


def _compare(given: Event, expected: Event) -> None:
    for name in dict.fromkeys([*expected, *given]):
        if name not in expected and name != "at":
            raise ValueError(f"An event of this type has no {name}.")
        if given[name] != expected.get(name) and name not in UNCHECKED:
            raise ValueError(f"Its {name} does not follow from the events before it.")


def _next_ply(state: State) -> int:
    return len(state.get("moves", ())) + 1


def _place(state: State, event: Event, version: int) -> str:
    if "move" not in event:
        return f"Event {version}"
    return f'Event {version} (ply {_next_ply(state)}, "{event["move"]}")'


def _bad_record(field: str, error: Exception, detail: str, ply: int | None, move: str | None) -> RefusalError:
    """An illegal move is told as one, even in a record."""
    if rule := getattr(error, "rule", None):
        return RefusalError("illegal_move", detail, rule=rule, ply=ply, move=(move or "")[:50])
    return invalid(field, detail)
