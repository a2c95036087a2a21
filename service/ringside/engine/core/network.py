"""The evaluation: a network with one layer of squared rectifiers, over what each side can reach.

Its inputs are one-hot, so the hidden layer is a sum of rows of weights, one for each of:

- every piece, by its square, its size, which sides reach it, and whose goals it leads to;
- for each side and row, the pattern of empty squares that the side reaches;
- for each side, the row and pattern of the pieces that it may move;
- for each side and size, the number of empty squares where such a piece would complete a route.
"""

import sys
from array import array
from functools import cache
from importlib.resources import files

import cython

if not cython.compiled:
    from .bits import BOARD, GOAL, ROW, around, count, flip, lowest
    from .reach import movable
    from .shape import (
        ACTIVE_INPUTS,
        HIDDEN,
        INPUTS,
        MOST,
        MOST_LINKS,
        OUTPUT_SCALE,
        PATTERN_INPUTS,
        PIECE_INPUTS,
        SIDE_INPUTS,
        UNIT,
    )


class Network:
    def __init__(self, data: bytes) -> None:
        """Read little-endian 16-bit weights: a row for each input, then the output's row."""
        if len(data) != 2 * (INPUTS + 1) * HIDDEN:
            raise ValueError("These weights are not those of a network of this shape.")
        weights = array("h", data)
        if sys.byteorder == "big":
            weights.byteswap()
        self.weights = weights

    def evaluate(self, low: int, high: int) -> int:
        """The score for the side to move, which has no win in one."""
        if not cython.compiled:
            inputs, hidden = [0] * (ACTIVE_INPUTS + 1), [0] * HIDDEN
        inputs[_find_inputs(low, high, inputs)] = -1
        for unit in range(HIDDEN):
            hidden[unit] = 0
        # With a counted loop here, GCC would merge the two loops and lose the vector instructions.
        index = 0
        while inputs[index] >= 0:
            row = inputs[index] * HIDDEN
            index += 1
            for unit in range(HIDDEN):
                hidden[unit] += self.weights[row + unit]
        total, row = 0, INPUTS * HIDDEN
        for unit in range(HIDDEN):
            # The square in fixed point, scaled so that it is the top half of a 16-bit multiplication.
            output = min(max(hidden[unit], 0), 2047) << 4
            output = output * output >> 16
            total += output * self.weights[row + unit]
        return max(-MOST, min(MOST, total // (UNIT * OUTPUT_SCALE)))


@cache
def shipped_network() -> Network:
    return Network(files("ringside.engine").joinpath("network.bin").read_bytes())


def active_inputs(low: int, high: int) -> list[int]:
    if not cython.compiled:
        inputs = [0] * ACTIVE_INPUTS
    active = _find_inputs(low, high, inputs)
    return [inputs[index] for index in range(active)]


def _find_inputs(low: int, high: int, inputs: list[int]) -> int:
    occupied = low | high
    empty = BOARD & ~occupied
    ones, twos, threes = low & ~high, high & ~low, low & high
    our_starts, their_starts = movable(low, high), flip(movable(flip(low), flip(high)))
    our_last_row, their_last_row = ROW << GOAL - 8, ROW
    ours, theirs = our_starts, their_starts
    our_1, their_1 = our_last_row, their_last_row
    # Four floods share a loop, so that the processor overlaps them and mispredicts only one exit.
    while True:
        our_2, their_2 = around(our_1 & empty), around(their_1 & empty)
        our_3, their_3 = around(our_2 & empty), around(their_2 & empty)
        to_our_goal = our_1 & ones | our_2 & twos | our_3 & threes
        to_their_goal = their_1 & ones | their_2 & twos | their_3 & threes
        our_next = ours | _spread(ours, ones, twos, threes, empty)
        their_next = theirs | _spread(theirs, ones, twos, threes, empty)
        our_near, their_near = our_1 | around(to_our_goal), their_1 | around(to_their_goal)
        grown = (our_next ^ ours | their_next ^ theirs) & occupied | our_near ^ our_1 | their_near ^ their_1
        ours, theirs, our_1, their_1 = our_next, their_next, our_near, their_near
        if not grown:
            break

    _describe_side(inputs, 0, our_starts, ours & empty, our_1, our_2, our_3)
    _describe_side(inputs, 1, their_starts, theirs & empty, their_1, their_2, their_3)
    active = 20
    while occupied:
        square = lowest(occupied)
        occupied &= occupied - 1
        inputs[active] = (
            square << 6
            | (high >> square & 1) << 5
            | (low >> square & 1) << 4
            | (ours >> square & 1) << 3
            | (theirs >> square & 1) << 2
            | (to_our_goal >> square & 1) << 1
            | to_their_goal >> square & 1
        )
        active += 1
    return active


def _spread(reached: int, ones: int, twos: int, threes: int, empty: int) -> int:
    return around(around(around(reached & threes) & empty | reached & twos) & empty | reached & ones)


def _describe_side(
    inputs: list[int], side: int, starts: int, free: int, one_away: int, two_away: int, three_away: int
) -> None:
    at, first = 10 * side, PIECE_INPUTS + side * SIDE_INPUTS
    for row in range(6):
        inputs[at + row] = first + 64 * row + (free >> 8 * row & ROW)
    first += PATTERN_INPUTS
    row = lowest(starts) >> 3
    inputs[at + 6] = first + 64 * row + (starts >> 8 * row)
    first += PATTERN_INPUTS
    inputs[at + 7] = first + min(count(free & one_away), MOST_LINKS)
    inputs[at + 8] = first + MOST_LINKS + 1 + min(count(free & two_away), MOST_LINKS)
    inputs[at + 9] = first + 2 * (MOST_LINKS + 1) + min(count(free & three_away), MOST_LINKS)
