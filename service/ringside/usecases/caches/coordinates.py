"""Coordinates from text, from formulas and from races."""

from collections.abc import Mapping
from typing import Any

from ringside.geo import (
    Candidates,
    CoordinateError,
    Notice,
    Point,
    Projection,
    Reading,
    find_candidates,
    format_dm,
    parse_formula,
    parse_point,
    variable_names,
)
from ringside.race import Race, Solution, solve

from ..games import history
from ..games.kinds import check_kind
from ..games.kinds.base import Request
from ..games.kinds.race import RACE
from ..refusal import RefusalError, invalid, refusing_rules
from ..services import Services, compute, long_work


def solve_race(race: Request) -> Solution:
    return compute(lambda: solve(Race(**race)))


def point_in(request: Request, field: str, posted: Point | None = None) -> Reading | None:
    """A coordinate beside a request's main text. An error names the field, and no place in that text."""
    try:
        return read_point(request[field], posted) if (request.get(field) or "").strip() else None
    except RefusalError as refusal:
        raise RefusalError(
            refusal.code, f"{field}: {refusal.detail}", errors={field: [refusal.detail]}
        ) from refusal


def posted_in(request: Request) -> Point | None:
    reading = point_in(request, "posted")
    return reading.point if reading else None


def evaluate(request: Request, posted: Point | None) -> Reading:
    return evaluate_formula(request["formula"], _variables(request), posted, _projection(request))


def evaluate_formula(
    formula: str,
    variables: Mapping[str, int | str],
    posted: Point | None = None,
    projection: Projection | None = None,
) -> Reading:
    with refusing_rules():
        return compute(lambda: parse_formula(formula, variables, projection).evaluate(posted=posted))


def names_in(request: Request) -> dict[str, Any]:
    """The variables that a text needs, and the coordinate that it is if it is no formula."""
    text, plain, fault = request["formula"], None, None
    warnings: tuple[Notice, ...] = ()
    try:
        reading = parse_point(text)
        text = plain = format_dm(reading.point)
        warnings = reading.warnings
    except CoordinateError as error:
        fault = error
    variables, projection = _variables(request), _projection(request)
    with refusing_rules():
        # Numbers alone, with two readings or out of range, are a plain coordinate's fault.
        if fault and fault.code != "syntax":
            raise fault
        names = compute(lambda: variable_names(text, variables, projection))
    return {"names": names, "plain": plain, "warnings": warnings}


def candidates(request: Request, posted: Point | None) -> Candidates:
    variables, unknowns = _variables(request), request["unknowns"]
    if twice := [name for name in unknowns if name in variables]:
        raise invalid("unknowns", f"{twice[0]} has a value, so it can't be an unknown too.")
    if posted is None and request.get("within_m") is not None:
        raise invalid("within_m", "A distance to search within needs the posted coordinates.")
    filters: dict[str, Any] = {name: request.get(name) for name in ("within_m", "checksum")}
    with long_work(), refusing_rules():
        return compute(
            lambda: find_candidates(
                request["formula"],
                variables,
                unknowns,
                projection=_projection(request),
                posted=posted,
                **filters,
            )
        )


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


def _variables(request: Request) -> dict[str, int | str]:
    given: dict[str, int | str] = request.get("variables", {})
    values = solve_race(request["race"]).values if "race" in request else {}
    if twice := [name for name in values if name in given]:
        raise invalid("variables", f"{twice[0]} has a value from the race, so it can't be given another.")
    return values | given


def _projection(request: Request) -> Projection | None:
    return Projection(**request["projection"]) if request.get("projection") else None
