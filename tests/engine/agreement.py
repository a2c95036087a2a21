"""Compares the engine with the readable rules: `python -m tests.engine.agreement 100000`."""

import sys
from random import Random

from ringside.engine.core.reach import winning_route
from ringside.engine.core.tree import Tree
from ringside.engine.planes import to_planes, unpack_move, uses_edges
from ringside.gyges import NoRepeat, Position, Side


def random_positions(count, no_repeat, seed=1):
    """On any band of two rows or more, so that crowds and blocked rows are common."""
    chance = Random(seed)
    for _ in range(count):
        rows = chance.choice([2, 3, 4, 4, 5, 5, 6, 6, 6, 6])
        first = chance.randint(0, 6 - rows)
        pieces = dict(
            zip(chance.sample(range(6 * first, 6 * (first + rows)), 12), [1, 2, 3] * 4, strict=True)
        )
        yield Position(tuple(pieces.get(at, 0) for at in range(36)), chance.choice(list(Side)), no_repeat)


def check(position, tree):
    planes, expected = to_planes(position), position.legal_moves()
    moves = tree.legal_moves(*planes)
    assert {unpack_move(move, position.to_move) for move in moves} == expected.keys(), position
    assert len(moves) == len(expected) == tree.count_sequences(*planes, 1), position
    wins = any(move.is_win for move in expected)
    assert bool(winning_route(*planes, uses_edges(position))) == wins, position
    if not wins:
        children = {tree.play(*planes, move) for move in moves}
        safe = {child for child in children if not winning_route(*child, tree.edges)}
        assert {tree.play(*planes, move) for move in tree.safe_moves(*planes)} == safe, position
        assert bool(tree.safe_move(*planes)) == bool(safe), position


def check_many(count, no_repeat):
    tree = Tree(no_repeat is NoRepeat.EDGES)
    for position in random_positions(count, no_repeat):
        check(position, tree)


if __name__ == "__main__":
    for option in NoRepeat:
        check_many(int(sys.argv[1]), option)
        print(f"{sys.argv[1]} positions agree under {option}", flush=True)
