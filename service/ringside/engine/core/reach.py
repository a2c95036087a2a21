"""Where pieces can travel, and whether one can reach the goal.

A journey keeps the links that are still open as two bitboards: `across` joins a square to the next in
its row, and `along` to the next in its file. A leg closes the links that it used, or under `squares`
every link of the squares that it left, and that is the only difference between the two options.
"""

import cython

if not cython.compiled:
    from .bits import BOARD, GOAL_ROW, ROW, around, bit, highest, lowest, lowest_bit


def movable(low: int, high: int) -> int:
    """The pieces that have a move, on the nearest row where any has."""
    empty = BOARD & ~(low | high)
    by_empty = around(empty)
    free = low & ~high | high & ~low & by_empty | low & high & around(empty & by_empty)
    return free & ROW << (lowest(free) & ~7) if free else 0


def first_leg(low: int, high: int, start: int) -> int:
    """The squares that the piece on the bit `start` reaches without a bounce."""
    return _leg_ends(low, high, BOARD & ~(low | high), start, BOARD & BOARD >> 1, BOARD)


def ends(low: int, high: int, edges: bool, start: int, wanted: int) -> int:
    """The squares where the piece on the bit `start` can end a move: all that are wanted, and maybe more."""
    others = (low | high) & ~start
    return _travel(low, high, edges, BOARD & ~others, others, start, BOARD & BOARD >> 1, BOARD, wanted)


def winning_route(low: int, high: int, edges: bool) -> int:
    """Zero if the side to move can't win at once. Else a piece added outside these squares won't stop it."""
    starts = movable(low, high)
    empty = BOARD & ~(low | high)
    # Under `edges` a route may cross the square that it started from.
    leading = _leading_to_goal(low, high, empty | starts if edges else empty)
    starts &= leading
    while starts:
        start = lowest_bit(starts)
        starts ^= start
        route = _route(low, high, edges, empty | start, leading ^ start, start, BOARD & BOARD >> 1, BOARD)
        if route:
            # A piece on a nearer row would have to move instead.
            return route | bit(lowest(start) & ~7) - 1
    return 0


def _leading_to_goal(low: int, high: int, passable: int) -> int:
    """A flood back from the goal, which finds too many pieces because it lets legs cross."""
    ones, twos, threes = low & ~high, high & ~low, low & high
    leading, fresh = GOAL_ROW, GOAL_ROW
    while fresh:
        one_away = around(fresh)
        two_away = around(one_away & passable)
        fresh = (one_away & ones | two_away & twos | around(two_away & passable) & threes) & ~leading
        leading |= fresh
    return leading


def _step(at: int, across: int, along: int) -> int:
    return (at & across) << 1 | at >> 1 & across | (at & along) << 8 | at >> 8 & along


def _leg_ends(low: int, high: int, empty: int, origin: int, across: int, along: int) -> int:
    if not high & origin:
        return _step(origin, across, along)
    empty &= ~origin
    if not low & origin:
        return _step(_step(origin, across, along) & empty, across, along) & ~origin
    # Taken apart by the first step's axis, a third step that turns back can be told from a U-turn.
    beside, in_line = _step(origin, across, 0) & empty, _step(origin, 0, along) & empty
    return (
        _step(_step(beside, across, along) & empty, across, along) & ~beside
        | _step(_step(in_line, across, along) & empty, across, along) & ~in_line
    )


def _firsts(low: int, high: int, empty: int, origin: int, across: int, along: int) -> int:
    """Every leg is taken as origin, first, second and end. A short one stays on its origin to begin with."""
    return _step(origin, across, along) & empty if low & high & origin else origin


def _seconds(high: int, empty: int, origin: int, first: int, end: int, across: int, along: int) -> int:
    if not high & origin:
        return origin
    return _step(first, across, along) & _step(end, across, along) & empty & ~origin


def _closed(edges: bool, head: int, tail: int, stride: int) -> int:
    """The links of one axis that a leg closes, given its first three squares and its last three."""
    return head & head >> stride | tail & tail >> stride if edges else head | head >> stride


def _travel(
    low: int, high: int, edges: bool, empty: int, unvisited: int, origin: int, across: int, along: int,
    wanted: int,
) -> int:  # fmt: skip
    # Bouncing on a piece again finds nothing new, since the loop between could be left out.
    found = _leg_ends(low, high, empty, origin, across, along)
    bounces = found & unvisited
    while bounces and wanted & ~found:
        end = lowest_bit(bounces)
        bounces ^= end
        firsts = _firsts(low, high, empty, origin, across, along)
        while firsts:
            first = lowest_bit(firsts)
            firsts ^= first
            seconds = _seconds(high, empty, origin, first, end, across, along)
            while seconds:
                second = lowest_bit(seconds)
                seconds ^= second
                head, tail = origin | first | second, first | second | end
                rows, files = across & ~_closed(edges, head, tail, 1), along & ~_closed(edges, head, tail, 8)
                found |= _travel(low, high, edges, empty, unvisited ^ end, end, rows, files, wanted & ~found)
    return found


def _route(
    low: int, high: int, edges: bool, empty: int, unvisited: int, origin: int, across: int, along: int
) -> int:
    """The squares of some route from `origin` to the goal, or zero."""
    onward = _leg_ends(low, high, empty, origin, across, along) & unvisited
    while onward:
        end = bit(highest(onward))
        onward ^= end
        firsts = _firsts(low, high, empty, origin, across, along)
        while firsts:
            first = lowest_bit(firsts)
            firsts ^= first
            seconds = _seconds(high, empty, origin, first, end, across, along)
            while seconds:
                second = lowest_bit(seconds)
                seconds ^= second
                head, tail = origin | first | second, first | second | end
                if end & GOAL_ROW:
                    return head
                rows, files = across & ~_closed(edges, head, tail, 1), along & ~_closed(edges, head, tail, 8)
                rest = _route(low, high, edges, empty, unvisited ^ end, end, rows, files)
                if rest:
                    return head | rest
    return 0
