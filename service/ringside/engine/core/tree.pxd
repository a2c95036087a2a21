cimport cython

from .bits cimport (
    BOARD, GOAL, GOAL_ROW, MAX_MOVES, MAX_PLY, NO_DROP, NO_MOVE, Bits, after, bit, count, flip, highest,
    lowest, lowest_bit, pack,
)
from .reach cimport ends, movable, winning_route

cdef class Stop:
    cdef volatile bint requested

cdef class Tree:
    cdef readonly bint edges
    cdef public long long nodes, node_limit
    cdef Stop stop
    cdef int[::1] moves, ranks, killers

    cpdef tuple play(self, Bits low, Bits high, int move)
    cpdef long long count_sequences(self, Bits low, Bits high, int plies) except -1
    @cython.locals(wins=long)
    cpdef long count_wins(self, Bits low, Bits high, long times)
    cdef bint halted(self) noexcept nogil
    cdef bint is_safe(self, Bits low, Bits high, int move) noexcept nogil
    cdef bint is_legal(self, Bits low, Bits high, int move) noexcept nogil
    cdef void remember(self, int ply, int move) noexcept nogil
    cdef void bring_forward(self, int at, int last) noexcept nogil
    cdef int generate(self, Bits low, Bits high, int at, bint sift) noexcept nogil
    cdef int _write(self, int at, int move, Bits squares, int shift) noexcept nogil
    cdef Bits _defences(self, Bits low, Bits high) noexcept nogil
    cdef long long _count_sequences(self, Bits low, Bits high, int plies) noexcept nogil

cdef Bits _drops(Bits occupied, Bits start) noexcept nogil
cdef Bits _holding(Bits plane, int move) noexcept nogil
@cython.locals(total=int)
cdef int _count_moves(Bits low, Bits high, bint edges) noexcept nogil
