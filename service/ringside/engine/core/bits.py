"""Bitboards, a row to a byte, and moves packed into integers.

Only the interpreted engine runs this file. The compiled one inlines its twin, `bits.pxd`.
"""

BOARD = 0x3F3F3F3F3F3F
ROW = 0x3F
GOAL = 48
"""The goal is a seventh row, and this square stands for it in a move."""
GOAL_ROW = ROW << GOAL
NO_DROP = 63
NO_MOVE = 0
MAX_MOVES = 2048
"""Six pieces, each with 25 free squares and 11 pieces to replace, have 1,800."""
MAX_PLY = 64


def bit(square: int) -> int:
    return 1 << square


def lowest(squares: int) -> int:
    return (squares & -squares).bit_length() - 1


def lowest_bit(squares: int) -> int:
    return squares & -squares


def highest(squares: int) -> int:
    return squares.bit_length() - 1


def count(squares: int) -> int:
    return squares.bit_count()


def flip(squares: int) -> int:
    """The same squares as the other side sees them."""
    return int.from_bytes(squares.to_bytes(6, "little"), "big")


def around(squares: int) -> int:
    """The neighbours, and some bits that are off the board."""
    return squares << 1 | squares >> 1 | squares << 8 | squares >> 8


def mix(low: int, high: int) -> int:
    """A 64-bit hash, by multiplying with odd constants whose bits are well mixed."""
    key = low * 0x9E3779B97F4A7C15 % 2**64
    key = (key ^ key >> 32 ^ high) * 0xD6E8FEB86659FD93 % 2**64
    return key ^ key >> 32


def pack(start: int, end: int, drop: int) -> int:
    return start | end << 6 | drop << 12


def after(plane: int, move: int) -> int:
    """`low` or `high` after a move that doesn't win, as the next side to move sees it."""
    start, end, drop = move & 63, move >> 6 & 63, move >> 12
    lifted = plane & ~bit(start)
    return flip(lifted & ~bit(end) | (plane >> start & 1) << end | (lifted >> end & 1) << drop)
