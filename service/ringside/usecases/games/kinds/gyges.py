"""Gygès as a saved game."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from ringside.gyges import Game, NoRepeat, Options, Reason, Result, Side, Status
from ringside.gyges.notation import parse_partial_position, tidy
from ringside.store.games import Event, State
from ringside.usecases.refusal import RefusalError
from ringside.usecases.services import compute, timestamp

from .base import Request, refuse_fields

STANDING = ("status", "position", "to_move", "deadline", "draw_offer", "result")
"""What every event says of the game after it."""

DAY = 24 * 60 * 60


class Gyges:
    name = "gyges"
    rules_version = 1

    def start(self, request: Request) -> list[Event]:
        refuse_fields(request, ("race", "formula"), "A game of Gygès")
        wishes = {side: request.get("seats", {}).get(side, "me") for side in Side}
        seats = {side: _seat(wish, request.get("name")) for side, wish in wishes.items()}
        options = dict(request.get("options", {}))
        if options.get("second_chance_seconds") is None:
            unclocked = DAY if "invite" in wishes.values() else 0
            options["second_chance_seconds"] = max(60, options.get("seconds_per_move") or unclocked)
        return created(Game.start(_options(options), request.get("position")), seats)

    def describe_move(self, request: Request) -> str:
        refuse_fields(request, ("turns",), "A move in Gygès")
        if "move" not in request:
            raise RefusalError(
                "invalid", "A move in Gygès needs its move.", errors={"move": ["This is required."]}
            )
        return f"move {tidy(request['move'])}"

    def play(
        self, state: State, request: Request, sides: Sequence[Side], now: datetime | None
    ) -> list[Event]:
        game = game_of(state)
        by = acting_side(game, sides)
        play = partial(game.play, request["move"], request.get("route") or None, by=by)
        # Judging a goal tries every move that the loser had.
        return moved(state, compute(play) if "goal" in tidy(request["move"]) else play(), now)

    def redo(self, state: State, event: Event) -> list[Event]:
        if not state:
            position = None if event["status"] == Status.SETUP else event["position"]
            return created(Game.start(_options(event["options"]), position), event["seats"])
        game = game_of(state)
        if event["type"] == "finished" and event["result"]:
            return ended(game.conclude(_result(event["result"])))
        side = Side(event["by"])
        if event["type"] == "joined":
            return joined(state, side, event["name"])
        if event["type"] == "takeback":
            return taken_back(state, game.take_back(by=side), None)
        if event["type"] == "draw_offered":
            return draw_offered(state, game.offer_draw(side))
        return moved(state, game.play(event["move"], event["route"] or None, by=side), None)

    def apply(self, state: State, event: Event) -> State:
        after = state | {name: event[name] for name in STANDING}
        match event["type"]:
            case "created":
                lines: State = {name: [] for name in ("moves", "versions", "earlier", "takebacks")}
                after |= lines | {"seats": event["seats"], "options": event["options"]}
            case "joined":
                after["seats"] = state["seats"] | {event["by"]: human(event["name"])}
            case "move":
                after["moves"] = [*state["moves"], event["move"]]
                after["versions"] = [*state["versions"], event["version"]]
                after["earlier"] = [*state["earlier"], state["position"]]
            case "takeback":
                kept = len(state["moves"]) - len(event["withdraws"])
                after |= {name: state[name][:kept] for name in ("moves", "versions", "earlier")}
                after["takebacks"] = [*state["takebacks"], kept]
        return after

    def view(self, state: State) -> dict[str, Any]:
        return {name: state[name] for name in (*STANDING, "moves", "seats", "options")}


GYGES = Gyges()


def game_of(state: State) -> Game:
    options = _options(state["options"])
    return Game(
        options=options,
        position=parse_partial_position(state["position"], options.no_repeat),
        status=Status(state["status"]),
        moves=tuple(state["moves"]),
        earlier=tuple(state["earlier"]),
        takebacks=tuple(state["takebacks"]),
        draw_offer=state["draw_offer"] and Side(state["draw_offer"]),
        result=state["result"] and _result(state["result"]),
    )


def acting_side(game: Game, sides: Sequence[Side], preferred: Side | None = None) -> Side:
    """The side that a token acts for. With both seats that is `preferred`, or else the side to move."""
    if not sides:
        raise RefusalError("forbidden", "This token holds no seat in this game.")
    return sides[0] if len(sides) == 1 else preferred or game.position.to_move


def human(name: str | None) -> dict[str, Any]:
    return {"type": "human", "name": name or None}


def created(game: Game, seats: dict[Any, Any]) -> list[Event]:
    return _events(game, None, type="created", seats=seats, options=asdict(game.options))


def joined(state: State, side: Side, name: str | None) -> list[Event]:
    if state["seats"][side]["type"] != "open":
        raise RefusalError("seat_taken", "Someone else has already taken this seat.")
    if state["result"]:
        raise RefusalError("game_over", "The game is over.")
    return _events(game_of(state), state["deadline"], type="joined", by=side, name=name or None)


def bot_levels(state: State) -> dict[str, int]:
    """By side."""
    return {side: seat.get("level") for side, seat in state.get("seats", {}).items() if seat["type"] == "bot"}


def moved(state: State, game: Game, now: datetime | None) -> list[Event]:
    if game.to_move in bot_levels(state):
        # A bot has neither a clock nor a second chance.
        game, now = game.time_out() if game.status is Status.SECOND_CHANCE else game, None
    route = [str(square) for square in game.last_route]
    by = game.position.to_move.opponent
    return _events(game, _fresh_deadline(game, now), type="move", by=by, move=game.moves[-1], route=route)


def taken_back(state: State, game: Game, now: datetime | None) -> list[Event]:
    withdraws = state["versions"][len(game.moves) :]
    return _events(game, _fresh_deadline(game, now), type="takeback", by=game.to_move, withdraws=withdraws)


def draw_offered(state: State, game: Game) -> list[Event]:
    if game.result:
        return ended(game)
    if game.draw_offer == state["draw_offer"]:
        return []
    return _events(game, state["deadline"], type="draw_offered", by=game.draw_offer)


def ended(game: Game) -> list[Event]:
    return [{"type": "finished", **_standing(game, None)}]


def _seat(wish: str, name: str | None) -> dict[str, Any]:
    if wish.startswith("bot:"):
        return {"type": "bot", "level": int(wish.removeprefix("bot:"))}
    return human(name) if wish == "me" else {"type": "open"}


def _events(game: Game, deadline: str | None, **told: Any) -> list[Event]:
    return [told | _standing(game, deadline), *(ended(game) if game.result else [])]


def _standing(game: Game, deadline: str | None) -> dict[str, Any]:
    result = game.result and asdict(game.result)
    values = (game.status, str(game.position), game.to_move, deadline, game.draw_offer, result)
    return dict(zip(STANDING, values, strict=True))


def _fresh_deadline(game: Game, now: datetime | None) -> str | None:
    seconds = game.seconds_to_act
    return timestamp(now + timedelta(seconds=seconds)) if now and seconds else None


def _options(fields: dict[str, Any]) -> Options:
    options = Options(**fields)
    return replace(options, no_repeat=NoRepeat(options.no_repeat))


def _result(fields: dict[str, Any]) -> Result:
    return Result(fields["winner"] and Side(fields["winner"]), Reason(fields["reason"]))
