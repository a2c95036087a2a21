cimport cython

from .bits cimport BOARD, GOAL, ROW, Bits, around, count, flip, lowest
from .reach cimport movable
from .shape cimport (
    ACTIVE_INPUTS, HIDDEN, INPUTS, MOST, MOST_LINKS, OUTPUT_SCALE, PATTERN_INPUTS, PIECE_INPUTS,
    SIDE_INPUTS, UNIT,
)

ctypedef long Inputs[ACTIVE_INPUTS + 1]
ctypedef short Hidden[HIDDEN]

@cython.final
cdef class Network:
    cdef short[::1] weights

    @cython.locals(inputs=Inputs, hidden=Hidden, output=short, total=int, row=long, unit=long)
    cdef int evaluate(self, Bits low, Bits high) noexcept nogil

@cython.locals(inputs=Inputs)
cpdef list active_inputs(Bits low, Bits high)
cdef int _find_inputs(Bits low, Bits high, long* inputs) noexcept nogil
cdef Bits _spread(Bits reached, Bits ones, Bits twos, Bits threes, Bits empty) noexcept nogil
cdef void _describe_side(
    long* inputs, int side, Bits starts, Bits free, Bits one_away, Bits two_away, Bits three_away
) noexcept nogil
