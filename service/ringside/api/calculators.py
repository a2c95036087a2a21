"""Questions about rules and coordinates. Nothing is stored."""

from flask import Response

from ringside.geo import Point, Reading, Waypoint, format_gpx
from ringside.gyges import parse_position
from ringside.race import Solution
from ringside.usecases import calculators
from ringside.usecases.kinds.base import Request

from .blueprint import TEXT, Blueprint
from .context import services
from .games import Shown
from .problems import COORDINATE_CODES, FORMULA_CODES
from .schemas import geo, gyges, race

blueprint = Blueprint("calculators", description="Questions about rules and coordinates. They store nothing.")

GPX = "application/gpx+xml"


def gpx_file(point: Point, code: str | None = None) -> Response:
    text = format_gpx([Waypoint(point, code=code and code.upper())])
    return Response(text, mimetype=GPX, headers={"Content-Disposition": 'attachment; filename="final.gpx"'})


def _answer(
    reading: Reading, query: Request, posted: Point | None = None, code: str | None = None
) -> Response | Shown:
    if query["format"] == "gpx":
        return gpx_file(reading.point, code)
    return geo.describe(reading.point, posted) | {"warnings": reading.warnings, "working": reading.working}


@blueprint.post("/gyges/moves")
@blueprint.arguments(gyges.Question)
@blueprint.response(200, gyges.MoveList)
def moves(question: Request) -> Shown:
    """List a position's legal moves, each with a shortest route."""
    return {"moves": calculators.moves_in(parse_position(question["position"], question["no_repeat"]))}


@blueprint.post("/race/solve")
@blueprint.arguments(race.Race, required=False)
@blueprint.response(200, race.Solution)
def solve(board: Request) -> Solution:
    """Solve a race of any size. `{}` is the classic one."""
    return calculators.solve_race(board)


@blueprint.post("/coordinates")
@blueprint.refuses(*FORMULA_CODES)
@blueprint.arguments(
    geo.FormulaQuestion,
    example={"formula": "N 50° 12.ABC E 008° 34.CBA", "variables": {"A": 3, "B": 4, "C": "A+B"}},
)
@blueprint.arguments(geo.PointQuery, location="query")
@blueprint.response(200, geo.WorkedPoint)
@blueprint.alt_response(200, schema=TEXT, content_type=GPX)
def evaluate(question: Request, query: Request) -> Response | Shown:
    """Evaluate a formula, and show the working."""
    posted = calculators.posted_point(question)
    return _answer(calculators.evaluate(question, posted), query, posted, question.get("code"))


@blueprint.post("/coordinates/parse")
@blueprint.refuses(*COORDINATE_CODES)
@blueprint.arguments(geo.PointQuestion, example={"text": geo.EXAMPLE})
@blueprint.arguments(geo.PointQuery, location="query")
@blueprint.response(200, geo.ReadPoint)
@blueprint.alt_response(200, schema=TEXT, content_type=GPX)
def parse(question: Request, query: Request) -> Response | Shown:
    """Read a coordinate in any form, and give it in all of them."""
    posted = calculators.posted_point(question)
    return _answer(calculators.read_point(question["text"], posted), query, posted, question.get("code"))


@blueprint.get("/games/<game_id>/coordinates")
@blueprint.refuses("wrong_kind", "not_finished", "no_formula", *FORMULA_CODES)
@blueprint.arguments(geo.PointQuery, location="query")
@blueprint.response(200, geo.WorkedPoint)
@blueprint.alt_response(200, schema=TEXT, content_type=GPX)
def race_coordinates(query: Request, game_id: str) -> Response | Shown:
    """Evaluate a finished race's formula."""
    return _answer(calculators.race_coordinates(services(), game_id), query)
