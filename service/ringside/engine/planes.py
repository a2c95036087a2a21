"""Between the rules' positions and moves, and the core's bitboards and packed moves."""

from ringside.gyges import Move, NoRepeat, Position, Side, Square

from .core.bits import GOAL, NO_DROP, pack

Planes = tuple[int, int]
"""The core's `low` and `high`."""

_PIECES = 12


def _bit_index(square: int, side: Side) -> int:
    rank, file = divmod(square, 6)
    return 8 * (rank if side is Side.SOUTH else 5 - rank) + file


_INDEXES = {side: [*(_bit_index(square, side) for square in range(36)), GOAL] for side in Side}
_SQUARES = {side: dict(zip(_INDEXES[side], Square, strict=True)) for side in Side}


def uses_edges(position: Position) -> bool:
    return position.no_repeat is NoRepeat.EDGES


def to_planes(position: Position) -> Planes:
    # The core checks no bounds, and its lists have room for no more pieces than a game has.
    if not 0 < 36 - position.rings.count(0) <= _PIECES:
        raise ValueError(f"The engine needs a position with 1 to {_PIECES} pieces.")
    low = high = 0
    for index, rings in zip(_INDEXES[position.to_move], position.rings, strict=False):
        low |= (rings & 1) << index
        high |= (rings >> 1) << index
    return low, high


def to_position(planes: Planes, side: Side, no_repeat: NoRepeat) -> Position:
    low, high = planes
    rings = tuple((low >> index & 1) + 2 * (high >> index & 1) for index in _INDEXES[side][:36])
    return Position(rings, side, no_repeat)


def pack_move(move: Move, side: Side) -> int:
    indexes = _INDEXES[side]
    return pack(indexes[move.start], indexes[move.end], NO_DROP if move.drop is None else indexes[move.drop])


def unpack_move(move: int, side: Side) -> Move:
    squares = _SQUARES[side]
    return Move(squares[move & 63], squares[move >> 6 & 63], squares.get(move >> 12))


def unpack_line(moves: list[int], side: Side) -> tuple[Move, ...]:
    return tuple(unpack_move(move, side.opponent if ply % 2 else side) for ply, move in enumerate(moves))
