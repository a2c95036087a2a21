"""The rules of Gygès."""

from .board import Move, NoRepeat, Route, Side, Square
from .errors import GygesError, IllegalActionError, IllegalMoveError, NotationError
from .game import Game, Options, Reason, Result, Status
from .notation import parse_move, parse_position
from .position import SETUPS, Position
from .record import Record, parse_record
from .referee import check_move

__all__ = [
    "SETUPS",
    "Game",
    "GygesError",
    "IllegalActionError",
    "IllegalMoveError",
    "Move",
    "NoRepeat",
    "NotationError",
    "Options",
    "Position",
    "Reason",
    "Record",
    "Result",
    "Route",
    "Side",
    "Square",
    "Status",
    "check_move",
    "parse_move",
    "parse_position",
    "parse_record",
]
