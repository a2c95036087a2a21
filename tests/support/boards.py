"""Gygès positions and games that several tests use."""

from ringside.engine import drills
from ringside.gyges import Game, Options, Position, Side
from ringside.gyges.board import NoRepeat

START = "321123/000000/000000/000000/000000/321123 s"
SETUPS = ["321123", "213312"]
# South overlooks North's threat, so this ends in a second chance.
SHORTEST = [*SETUPS, "d1-e3", "e6xc6=c4", "f1-e4", "b6-goal"]
# From START: each of these leaves the pieces as they were.
IDLE_MOVES = ["c1xd1=c1", "c6xd6=c6"]


def diagram(text, to_move=Side.SOUTH, no_repeat="squares"):
    """A position drawn with rank 6 at the top."""
    rows = [line.split() for line in text.strip().splitlines()]
    rings = tuple(0 if cell == "." else int(cell) for row in reversed(rows) for cell in row)
    return Position(rings, to_move, NoRepeat(no_repeat))


def played(moves, position=None, **options):
    game = Game.start(Options(**options), position)
    for move in moves:
        game = game.play(move)
    return game


def easiest_drills(win_in, rule):
    rising = sorted(drills(win_in), key=lambda drill: drill.difficulty)
    return [drill.position for drill in rising if drill.position.no_repeat == rule]
