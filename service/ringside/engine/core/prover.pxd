cimport cython

from .bits cimport (
    BOARD, GOAL, MAX_MOVES, MAX_PLY, NO_DROP, NO_MOVE, Bits, after, flip, lowest, lowest_bit, mix, pack,
)
from .network cimport Network
from .reach cimport first_leg, movable, winning_route
from .tree cimport Tree

cdef int NARROW, SORTED, THREAT_BONUS

@cython.final
cdef class Prover(Tree):
    cdef Bits[::1] table
    cdef Bits mask
    cdef Network network

    @cython.locals(move=int)
    cpdef winning_move(self, Bits low, Bits high, int within)
    @cython.locals(move=int)
    cpdef defence(self, Bits low, Bits high, int within)
    @cython.locals(enough=Bits, too_few=Bits, tried=Bits, failures=Bits, wins=bint)
    cdef bint _wins(self, Bits low, Bits high, unsigned within, int ply, bint narrow) noexcept nogil
    cdef int _attack(self, Bits low, Bits high, int within, int ply, bint narrow) noexcept nogil
    cdef bint _forces(self, Bits low, Bits high, int move, int within, int ply, bint narrow) noexcept nogil
    cdef bint _has_easy_defence(self, Bits low, Bits high) noexcept nogil
    @cython.locals(move=int)
    cdef int _defend(self, Bits low, Bits high, int within, int ply, bint narrow) noexcept nogil
    cdef bint _holds(self, Bits low, Bits high, int move, int within, int ply, bint narrow) noexcept nogil
    cdef int _rank(self, Bits low, Bits high, int first, int last) noexcept nogil
    cdef bint _threatens(self, Bits low, Bits high, int move) noexcept nogil
    cdef int _defend_unranked(self, Bits low, Bits high, int within, int ply, bint by_threat) noexcept nogil
    cdef bint _serves(self, Bits low, Bits high, int move, int within, int ply, bint by_threat) noexcept nogil
