"""What players do in a saved game."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from ringside.gyges import Game, Side
from ringside.store import games
from ringside.store.games import Event, SavedGame

from .. import tokens
from ..refusal import RefusalError, refusing_rules
from ..services import Services
from . import bots, history
from .history import Change, Outcome
from .kinds import KINDS, check_kind, gyges
from .kinds.base import Request
from .kinds.gyges import GYGES
from .saved import open_side, with_invitation

PLIES = ("move", "takeback")
"""The events that make a version stale."""


def join(services: Services, game_id: str, token: str, request: Request) -> SavedGame:
    def decide(game: SavedGame, _now: datetime) -> Change:
        check_kind(game, GYGES)
        if tokens.digest(request["invite"]) != game.invite:
            raise RefusalError("bad_invite", "This is not the game's invitation.")
        if tokens.sides(game, token):
            return Change()
        side = open_side(game) or Side.SOUTH
        return Change(
            gyges.joined(game.state, side, request.get("name")), seated={side: tokens.digest(token)}
        )

    return history.change(services, game_id, decide).game


def play(services: Services, game_id: str, token: str | None, request: Request) -> Outcome:
    def decide(game: SavedGame, now: datetime) -> Change:
        player, kind = tokens.check_player(game, token), KINDS[game.kind]
        signed = _signed(player, kind.describe_move(request))
        if _is_retry(services, game, request["version"], signed):
            return Change()
        with refusing_rules():
            return Change(
                kind.play(game.state, request, tokens.sides(game, player), _clock(game, now)), signed
            )

    return history.change(services, game_id, decide)


def take_back(services: Services, game_id: str, token: str | None, request: Request) -> Outcome:
    def decide(game: SavedGame, now: datetime) -> Change:
        player = tokens.check_player(game, token)
        check_kind(game, GYGES)
        signed = _signed(player, "takeback")
        if _is_retry(services, game, request["version"], signed):
            return Change()
        rules = gyges.game_of(game.state)
        side = gyges.acting_side(rules, tokens.sides(game, player))
        with refusing_rules():
            return Change(gyges.taken_back(game.state, rules.take_back(by=side), _clock(game, now)), signed)

    return history.change(services, game_id, decide)


def resign(services: Services, game_id: str, token: str | None, request: Request) -> Outcome:
    return _declare(
        services, game_id, token, request, "resign", lambda _, rules, side: gyges.ended(rules.resign(side))
    )


def draw(services: Services, game_id: str, token: str | None, request: Request) -> Outcome:
    def act(game: SavedGame, rules: Game, side: Side) -> list[Event]:
        if request["action"] == "accept":
            return gyges.ended(rules.accept_draw(side))
        return gyges.draw_offered(game.state, rules.offer_draw(side))

    return _declare(services, game_id, token, request, request["action"], act)


def rematch(services: Services, game_id: str, token: str | None, address: str | None) -> Outcome:
    """Make, or find, a finished game's one rematch: the same players and options, with the sides swapped."""

    def attempt() -> Outcome:
        game = history.stored(services, game_id)
        player = tokens.check_player(game, token)
        check_kind(game, GYGES)
        if not game.is_finished:
            raise RefusalError("not_finished", "A rematch can be made once the game is over.")
        if game.rematch:
            return Outcome(history.stored(services, game.rematch), True)
        (start,) = history.events(services, game, limit=1)
        seats = {side: game.state["seats"][side.opponent] for side in Side}
        if game.imported:
            seats = {side: gyges.human(seat.get("name")) for side, seat in seats.items()}
        new, events = history.begin(
            GYGES,
            GYGES.redo({}, start | {"seats": seats}),
            services.clock(),
            title=game.title,
            visibility=game.visibility,
            creator=tokens.digest(player),
        )
        new = with_invitation(replace(new, south=game.north, north=game.south), player)
        with services.database.writing() as connection:
            bots.insert_game(connection, new, events, address)
            games.link_rematch(connection, game.id, new.id)
        return Outcome(new, False)

    history.current(services, game_id)
    return history.exclusively(services, game_id, attempt)


def _declare(
    services: Services,
    game_id: str,
    token: str | None,
    request: Request,
    action: str,
    act: Callable[[SavedGame, Game, Side], list[Event]],
) -> Outcome:
    """Do what a side may do in or out of turn."""

    def decide(game: SavedGame, _now: datetime) -> Change:
        player = tokens.check_player(game, token)
        check_kind(game, GYGES)
        rules, sides = gyges.game_of(game.state), tokens.sides(game, player)
        named = request.get("side") and Side(request["side"])
        if named and named not in sides:
            raise RefusalError("forbidden", f"This token does not hold {named.title()}'s seat.")
        offered_to = rules.draw_offer.opponent if rules.draw_offer and action == "accept" else None
        side = gyges.acting_side(rules, sides, named or offered_to)
        if game.is_finished:
            with services.database.reading() as connection:
                last = games.requests_after(connection, game.id, game.version - 1, ["finished"])
            if any(last == [_signed(player, f"{action} {held}")] for held in ([named] if named else sides)):
                return Change()
        if "version" in request:
            _is_retry(services, game, request["version"], signed="")
        with refusing_rules():
            return Change(act(game, rules, side), _signed(player, f"{action} {side}"))

    return history.change(services, game_id, decide)


def _is_retry(services: Services, game: SavedGame, version: int, signed: str) -> bool:
    """Whether the first ply after `version` was this very request. Refuses a version that is stale."""
    if version == game.version:
        return False
    if version > game.version:
        raise RefusalError("stale_version", f"The game has no version {version} yet.", version=game.version)
    with services.database.reading() as connection:
        first = games.requests_after(connection, game.id, version, PLIES)
    if first and first != [signed]:
        raise RefusalError(
            "stale_version", f"The game has moved on since version {version}.", version=game.version
        )
    return bool(first)


def _signed(token: str, action: str) -> str:
    return f"{tokens.digest(token)[:16]} {action}"


def _clock(game: SavedGame, now: datetime) -> datetime | None:
    return None if game.imported else now
