"""Reading positions, set-ups, moves and routes. `str()` writes them."""

import re
from collections.abc import Iterable

from .board import Move, NoRepeat, Route, Side, Square
from .errors import NotationError
from .position import SETUPS, Position

_SQUARE = "[a-f][1-6]"
_MOVE = re.compile(rf"({_SQUARE})(?:-({_SQUARE}|goal)|x({_SQUARE})=({_SQUARE}))")
_POSITION = re.compile(r"((?:[0-3]{6}/){5}[0-3]{6})\s+([sn])")
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | {"×": "x"}
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)


def tidy(text: str) -> str:
    """Text as the notation spells it, whatever a keyboard or a word processor made of it."""
    return text.translate(_LOOK_ALIKES).strip().lower()


def quote(text: str) -> str:
    """A user's text for an error message."""
    text = text.strip()
    return f'"{text}"' if len(text) <= 50 else f'"{text[:50]}…"'


def parse_position(text: str, no_repeat: NoRepeat | str = NoRepeat.SQUARES) -> Position:
    """Read a position that has all twelve pieces."""
    position = parse_partial_position(text, no_repeat)
    counts = [position.rings.count(size) for size in (1, 2, 3)]
    if counts != [4, 4, 4]:
        raise NotationError(
            "A position needs four pieces of each size, but this has {} with one ring, {} with two "
            "and {} with three.".format(*counts)
        )
    return position


def parse_partial_position(text: str, no_repeat: NoRepeat | str = NoRepeat.SQUARES) -> Position:
    """Read a position with any number of pieces, as during set-up or after a goal."""
    match = _POSITION.fullmatch(tidy(text))
    if not match:
        raise NotationError(
            f"{quote(text)} is not a position: write ranks 1 to 6 and the side to move, "
            "as in 321123/000000/000000/000000/000000/213312 s."
        )
    rings = tuple(map(int, match[1].replace("/", "")))
    return Position(rings, Side.SOUTH if match[2] == "s" else Side.NORTH, NoRepeat(no_repeat))


def parse_setup(text: str) -> str:
    if tidy(text) not in SETUPS:
        raise NotationError(
            f"{quote(text)} is not a set-up: write two pieces of each size from file a to f, as in 321123."
        )
    return tidy(text)


def parse_move(text: str) -> Move:
    match = _MOVE.fullmatch(tidy(text))
    if not match:
        raise NotationError(f"{quote(text)} is not a move: write it like d1-e3, e6xc6=c4 or b6-goal.")
    return Move(*parse_route(name for name in match.groups() if name))


def parse_route(names: Iterable[str]) -> Route:
    route = []
    for name in names:
        square = Square.__members__.get(tidy(name).upper())
        if square is None:
            raise NotationError(f"{quote(name)} is not a square: they run from a1 to f6, and then goal.")
        route.append(square)
    return tuple(route)
