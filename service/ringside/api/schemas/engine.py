from typing import Any

from marshmallow import Schema, fields, validate

from ringside.engine import Verdict

from .common import LARGEST_VERSION, Number, Paging, about, no_repeat_field, one_of, whole
from .gyges import Question, RoutedMove, side_field


def _moves_to_win(description: str) -> fields.Integer:
    return fields.Integer(required=True, allow_none=True, metadata=about(description))


class AnalysisQuestion(Question):
    seconds = Number(load_default=1, validate=validate.Range(0, 30, min_inclusive=False))


class Lined(Schema):
    line = fields.List(fields.String(), required=True)
    routes = fields.List(
        fields.List(fields.String()), required=True, metadata=about("One for each move of `line`.")
    )


class Analysis(Lined):
    best = fields.String(required=True, allow_none=True)
    score = fields.Float(required=True, metadata=about("From -1 to 1, for the side to move."))
    depth = fields.Integer(required=True, metadata=about("In plies."))
    nodes = fields.Integer(required=True)
    win_in = _moves_to_win("The fewest own moves that force a win, if one is proven.")
    loss_in = _moves_to_win("The opponent's `win_in` after the best defence.")
    threats = fields.List(
        fields.Nested(RoutedMove), required=True, metadata=about("The opponent's wins at once.")
    )


class ReviewedMove(Lined):
    """`line` is the win that was missed, from before the move, or else the opponent's win after it."""

    version = fields.Integer(required=True)
    by = side_field("The side that moved.", required=True)
    move = fields.String(required=True)
    score = fields.Float(
        required=True, metadata=about("After the move, from -1 to 1 for the side that made it.")
    )
    win_in = _moves_to_win("Before the move. Exact up to 3.")
    allows_win_in = _moves_to_win("The opponent's, after the move. Exact up to 3.")
    verdict = one_of(Verdict, required=True)
    better = fields.String(required=True, allow_none=True, metadata=about("For `lost`, the longest defence."))
    better_route = fields.List(fields.String(), required=True, allow_none=True)


class Review(Schema):
    moves = fields.List(fields.Nested(ReviewedMove), required=True)


_RESULTS: list[dict[str, Any]] = [{"$ref": f"#/components/schemas/{name}"} for name in ("Analysis", "Review")]


class Job(Schema):
    id = fields.String(required=True)
    status = one_of(["queued", "running", "done", "failed"], required=True)
    progress = fields.Float(required=True, metadata=about("From 0 to 1."))
    result = fields.Raw(required=True, metadata={"anyOf": [*_RESULTS, {"type": "null"}]})


class Patience(Schema):
    wait = fields.Float(
        load_default=0, validate=validate.Range(0, 60), metadata=about("Seconds to wait for the job to end.")
    )


class DrillQuery(Paging):
    win_in = whole(1, 3, strict=False)
    cursor = whole(
        0, LARGEST_VERSION, strict=False, load_default=0, metadata=about("The `next` of the page before.")
    )


class Drill(Schema):
    position = fields.String(required=True)
    no_repeat = no_repeat_field(required=True, attribute="position.no_repeat")
    win_in = fields.Integer(required=True)


class DrillList(Schema):
    items = fields.List(fields.Nested(Drill), required=True)
    next = fields.String(required=True, allow_none=True)
