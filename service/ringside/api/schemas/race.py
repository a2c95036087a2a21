from typing import Any

from marshmallow import Schema, ValidationError, fields, validates_schema

from ringside import race
from ringside.race.board import MAX_PIECES, MAX_SIZE, MAX_STEP

from .common import Items, about, one_of, whole


class RaceWishes(Schema):
    size = whole(2, MAX_SIZE, metadata=about("The number of squares.", 40))
    steps = Items(whole(1, MAX_STEP), MAX_PIECES, 2, metadata=about("One for each piece.", [3, 5, 7, 11]))
    starts = Items(
        whole(0, MAX_SIZE - 1), MAX_PIECES, 2, metadata=about("Square 0 by default.", [0, 0, 0, 0])
    )


class Race(RaceWishes):
    """What is left out is as in the classic race."""

    @validates_schema
    def check_together(self, data: dict[str, Any], **_: Any) -> None:
        try:
            race.Race(**data)
        except race.RaceError as error:
            raise ValidationError(str(error), error.field) from error


class Capture(Schema):
    turn = fields.Integer(required=True)
    by = fields.String(required=True)
    piece = fields.String(required=True)
    square = fields.Integer(required=True)


def by_piece(description: str, **kwargs: Any) -> fields.Dict:
    return fields.Dict(fields.String(), fields.Integer(), metadata=about(description, {"x1": 15}), **kwargs)


class Solution(Schema):
    outcome = one_of(["finished", "never_ends"], required=True)
    turns = fields.Integer(required=True, metadata=about("The turn of the last capture, or 0."))
    values = by_piece("The value of each piece that has one.", required=True)
    survivors = fields.List(fields.String(), required=True)
    captures = fields.List(fields.Nested(Capture), required=True)
