"""The one way in which a saved game is read, begun and added to."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import reduce
from typing import Any, NamedTuple, TypeVar

from ringside.metrics import MOVES
from ringside.store import games
from ringside.store.database import Connection
from ringside.store.games import ConflictError, Event, SavedGame

from ..refusal import RefusalError
from ..services import Services, timestamp
from ..tokens import new_id
from . import bots
from .kinds import KINDS, gyges
from .kinds.base import Kind

T = TypeVar("T")

ATTEMPTS = 10
SWEEP_BATCH = 20


@dataclass(frozen=True, slots=True)
class Change:
    events: Sequence[Event] = ()
    """None at all if the request has been done before."""
    request: str | None = None
    seated: dict[str, Any] = field(default_factory=dict)
    """The holder of a seat that is being taken, by side."""
    also: Callable[[Connection], None] = lambda _: None
    """A bot's other write, which commits with the events or prevents them."""
    client: str | None = None
    """Whose share of the queue a bot's next job takes."""


class Outcome(NamedTuple):
    game: SavedGame
    repeated: bool


def stored(services: Services, game_id: str) -> SavedGame:
    with services.database.reading() as connection:
        game = games.load(connection, game_id)
    if game is None:
        raise RefusalError("not_found", "There is no such game.")
    return game


def current(services: Services, game_id: str) -> SavedGame:
    """The game as it stands, with a deadline that has passed settled."""
    game = stored(services, game_id)
    return settle(services, game_id) if is_overdue(game, services.clock()) else game


def events(services: Services, game: SavedGame, after: int = 0, limit: int | None = None) -> list[Event]:
    """The history that `game` is the result of, or a part of it."""
    wanted = game.version - after if limit is None else min(limit, game.version - after)
    if wanted <= 0:
        return []
    with services.database.reading() as connection:
        found = games.history(connection, game.id, after, wanted)
    if not found:
        raise RefusalError("not_found", "The game has just been deleted.")
    return found


def begin(kind: Kind, first: Sequence[Event], now: datetime, **facts: Any) -> tuple[SavedGame, list[Event]]:
    """A game that is not yet stored, and its numbered history."""
    blank = SavedGame(
        id=new_id(),
        kind=kind.name,
        rules_version=kind.rules_version,
        state={},
        created_at=now,
        updated_at=now,
        **facts,
    )
    return _extended(blank, first, now)


def change(services: Services, game_id: str, decide: Callable[[SavedGame, datetime], Change]) -> Outcome:
    """Store what `decide` makes of the current game. It is asked again if someone else was quicker."""

    def attempt() -> Outcome:
        game, now = stored(services, game_id), services.clock()
        if is_overdue(game, now):
            game = _commit(services, game, Change(gyges.ended(gyges.game_of(game.state).time_out())), now)
        decided = decide(game, now)
        return (
            Outcome(_commit(services, game, decided, now), False) if decided.events else Outcome(game, True)
        )

    return exclusively(services, game_id, attempt)


def exclusively(services: Services, game_id: str, attempt: Callable[[], T]) -> T:
    with services.locks.hold(game_id):
        # The lock may have expired or never been had, so it is the conflict that decides.
        for _ in range(ATTEMPTS):
            with suppress(ConflictError):
                return attempt()
    raise RefusalError("busy", "The game is changing too quickly: try again.", retry_after=1)


def is_overdue(game: SavedGame, now: datetime) -> bool:
    deadline = game.deadline
    return deadline is not None and deadline <= now


def settle(services: Services, game_id: str) -> SavedGame:
    return change(services, game_id, lambda _game, _now: Change()).game


def sweep(services: Services) -> bool:
    """Settle a batch of the deadlines that nobody has asked about. Says whether there may be more."""
    with services.database.reading() as connection:
        overdue = games.overdue(connection, services.clock(), SWEEP_BATCH)
    for game_id in overdue:
        with suppress(RefusalError):
            settle(services, game_id)
    return len(overdue) == SWEEP_BATCH


def _commit(services: Services, game: SavedGame, decided: Change, now: datetime) -> SavedGame:
    after, added = _extended(replace(game, **decided.seated), decided.events, now)
    if len(added) == 1 and not bots.seated(game) and not services.database.is_sqlite:
        # Most moves come this way, which saves three round trips of four.
        with services.database.autocommit() as connection:
            games.append_one(connection, after, added[0], decided.request)
    else:
        with services.database.writing() as connection:
            games.append(connection, after, added, decided.request)
            decided.also(connection)
            bots.summon(connection, after, added, decided.client)
    MOVES.labels(game.kind).inc(sum(event["type"] == "move" for event in added))
    return after


def _extended(game: SavedGame, told: Sequence[Event], now: datetime) -> tuple[SavedGame, list[Event]]:
    added = [
        {"version": version, "type": event["type"], "at": timestamp(now)} | event
        for version, event in enumerate(told, start=game.version + 1)
    ]
    state = reduce(KINDS[game.kind].apply, added, game.state)
    return replace(game, version=game.version + len(added), state=state, updated_at=now), added
