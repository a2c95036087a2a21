"""Questions that the pure rules answer."""

from collections.abc import Mapping

from ringside.geo import Point, Reading, parse_formula, parse_point
from ringside.gyges import SETUPS, Position, Status
from ringside.race import Race, Solution, solve

from . import history
from .kinds import check_kind, gyges
from .kinds.base import Request
from .kinds.gyges import GYGES
from .kinds.race import RACE
from .refusal import RefusalError, invalid, refusing_rules
from .services import Services, compute

MoveList = list[dict[str, object]]


def moves_in(position: Position) -> MoveList:
    moves = compute(position.legal_moves)
    return [{"move": str(move), "route": list(map(str, route))} for move, route in moves.items()]


def legal_moves(services: Services, game_id: str) -> MoveList:
    game = history.current(services, game_id)
    check_kind(game, GYGES)
    rules = gyges.game_of(game.state)
    if rules.status is Status.SETUP:
        return [{"move": setup, "route": []} for setup in SETUPS]
    return moves_in(rules.position) if rules.status is Status.PLAYING else []


def solve_race(race: Request) -> Solution:
    return compute(lambda: solve(Race(**race)))


def posted_point(request: Request) -> Point | None:
    """A fault here is told apart from one in the formula, whose text an error's place refers to."""
    try:
        return read_point(request["posted"]).point if (request.get("posted") or "").strip() else None
    except RefusalError as refusal:
        detail = f"The posted coordinates: {refusal.detail}"
        raise RefusalError(refusal.code, detail, errors={"posted": [refusal.detail]}) from refusal


def evaluate(request: Request, posted: Point | None) -> Reading:
    variables = request.get("variables", {})
    values = solve_race(request["race"]).values if "race" in request else {}
    if twice := [name for name in values if name in variables]:
        raise invalid("variables", f"{twice[0]} has a value from the race, so it can't be given another.")
    return evaluate_formula(request["formula"], values | variables, posted)


def evaluate_formula(
    formula: str, variables: Mapping[str, int | str], posted: Point | None = None
) -> Reading:
    with refusing_rules():
        return compute(lambda: parse_formula(formula, variables).evaluate(posted=posted))


def read_point(text: str, posted: Point | None = None) -> Reading:
    with refusing_rules():
        return parse_point(text, posted=posted)


def race_coordinates(services: Services, game_id: str) -> Reading:
    game = history.current(services, game_id)
    check_kind(game, RACE)
    race = RACE.view(game.state)
    if not game.is_finished:
        raise RefusalError("not_finished", "The race is not over yet.")
    if not race["formula"]:
        raise RefusalError("no_formula", "This race was saved without a formula.")
    return evaluate_formula(race["formula"], race["values"])
