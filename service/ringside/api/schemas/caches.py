from marshmallow import Schema, fields

from .common import Text, about
from .geo import Point
from .race import Race


class Cache(Schema):
    id = fields.String(required=True)
    title = fields.String(required=True)
    race = fields.Nested(Race, required=True)
    formula = fields.String(required=True)
    tolerance_m = fields.Float(required=True, metadata=about("0 is the exact thousandth of a minute."))


class Attempt(Schema):
    answer = Text(required=True, metadata=about("A coordinate in any form.", "N 61° 28.000 E 024° 00.000"))


class Verdict(Schema):
    correct = fields.Boolean(required=True)
    message = fields.String(allow_none=True, metadata=about("If correct."))
    point = fields.Nested(Point, metadata=about("If correct."))
