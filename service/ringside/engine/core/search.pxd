cimport cython

from .bits cimport MAX_MOVES, MAX_PLY, NO_MOVE, ROW, Bits, after, flip, highest, mix
from .network cimport Network
from .reach cimport winning_route
from .shape cimport DECIDED, WIN
from .tree cimport Tree

cdef int AT_LEAST, AT_MOST, EVASION_PLIES, STANDING_MARGIN, HOPELESS_MARGIN, WIDTH
cdef int SORTED_AT_HORIZON, GAIN_MARGIN, GAIN_SLOTS, MOST_GAIN

@cython.final
cdef class Search(Tree):
    cdef Network network
    cdef Bits[::1] table, path, skipped
    cdef Bits mask
    cdef short[::1] gains
    cdef int root, contempt
    cdef public Bits seed
    cdef public bint takes_any_win
    cdef public int noise, best, unfinished, score

    cpdef bint run(self, Bits low, Bits high, int depth)
    @cython.locals(chance=int)
    cdef int _evaluate(self, Bits low, Bits high) noexcept nogil
    cdef Bits _probe(self, Bits key) noexcept nogil
    @cython.locals(entry=Bits)
    cdef void _store(self, Bits key, int move, int depth, int bounds, int score, int ply) noexcept nogil
    cdef bint _repeats(self, Bits key, int ply) noexcept nogil
    @cython.locals(may_rest=bint, threatened=bint, entry=Bits)
    cdef int _search(self, Bits low, Bits high, int depth, int alpha, int beta, int ply) noexcept nogil
    @cython.locals(late=bint, ranked=bint, best=int, bounds=int, reduction=int, floor=int)
    cdef int _expand(
        self, Bits low, Bits high, int depth, int alpha, int beta, int ply, int known, int standing
    ) noexcept nogil
    cdef int _try(
        self, Bits low, Bits high, int depth, int reduction, int alpha, int beta, int ply, int tried
    ) noexcept nogil
    cdef int _list_refutations(self, Bits low, Bits high, int ply, int known) noexcept nogil
    cdef int _list_others(self, Bits low, Bits high, int depth, int ply, int at, int standing) noexcept nogil
    cdef void _learn(self, int ply, int move, int gain) noexcept nogil
    cdef int _pick(self, int at, int last, int depth, int floor, int tried) noexcept nogil
    cdef bint _skips(self, Bits low, Bits high, int move) noexcept nogil

@cython.locals(score=int)
cdef int _stored_score(Bits entry, int ply) noexcept nogil
cdef bint _is_proof(Bits entry) noexcept nogil
@cython.locals(stored_depth=int)
cdef bint _settles(Bits entry, int depth, int beta, int ply) noexcept nogil
cdef bint _is_clear(int standing, int depth, int beta) noexcept nogil
cdef bint _is_waiting(Bits occupied, Bits next_occupied) noexcept nogil
cdef int _gain_slot(int ply, int move) noexcept nogil
