cimport cython

from .bits cimport (
    BOARD, GOAL, MAX_MOVES, MAX_PLY, NO_DROP, NO_MOVE, Bits, after, lowest, lowest_bit, mix, pack,
)
from .reach cimport first_leg, movable, winning_route
from .tree cimport Tree

@cython.final
cdef class Prover(Tree):
    cdef Bits[::1] table
    cdef Bits mask

    @cython.locals(move=int)
    cpdef winning_move(self, Bits low, Bits high, int within)
    @cython.locals(move=int)
    cpdef defence(self, Bits low, Bits high, int within)
    @cython.locals(enough=Bits, too_few=Bits, wins=bint)
    cdef bint _wins(self, Bits low, Bits high, unsigned within, int ply) noexcept nogil
    cdef int _attack(self, Bits low, Bits high, int within, int ply) noexcept nogil
    cdef bint _forces(self, Bits low, Bits high, int move, int within, int ply) noexcept nogil
    cdef bint _has_easy_defence(self, Bits low, Bits high) noexcept nogil
    cdef int _defend(self, Bits low, Bits high, int within, int ply) noexcept nogil
    cdef bint _holds(self, Bits low, Bits high, int move, int within, int ply) noexcept nogil
