# The C twin of bits.py, which says what each name means.

ctypedef unsigned long long Bits

cdef extern from *:
    """
    #define BOARD 0x3F3F3F3F3F3FULL
    #define ROW 0x3FULL
    #define GOAL_ROW (ROW << 48)
    """
    const Bits BOARD, ROW, GOAL_ROW
    int lowest "__builtin_ctzll"(Bits squares) noexcept nogil
    int leading_zeros "__builtin_clzll"(Bits squares) noexcept nogil
    Bits swap_bytes "__builtin_bswap64"(Bits squares) noexcept nogil

cdef enum:
    GOAL = 48
    NO_DROP = 63
    NO_MOVE = 0
    MAX_MOVES = 2048
    MAX_PLY = 64

cdef inline Bits bit(int square) noexcept nogil:
    return (<Bits>1) << square

cdef inline Bits lowest_bit(Bits squares) noexcept nogil:
    return squares & (~squares + 1)

cdef inline int highest(Bits squares) noexcept nogil:
    return 63 - leading_zeros(squares)

# The first x86-64 processors have no instruction for this, and the builtin would call a library.
cdef inline int count(Bits squares) noexcept nogil:
    squares -= squares >> 1 & 0x5555555555555555ULL
    squares = (squares & 0x3333333333333333ULL) + (squares >> 2 & 0x3333333333333333ULL)
    return ((squares + (squares >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56

cdef inline Bits flip(Bits squares) noexcept nogil:
    return swap_bytes(squares) >> 16

cdef inline Bits around(Bits squares) noexcept nogil:
    return squares << 1 | squares >> 1 | squares << 8 | squares >> 8

cdef inline Bits mix(Bits low, Bits high) noexcept nogil:
    cdef Bits key = low * 0x9E3779B97F4A7C15ULL
    key = (key ^ key >> 32 ^ high) * 0xD6E8FEB86659FD93ULL
    return key ^ key >> 32

cdef inline int pack(int start, int end, int drop) noexcept nogil:
    return start | end << 6 | drop << 12

cdef inline Bits after(Bits plane, int move) noexcept nogil:
    cdef int start = move & 63, end = move >> 6 & 63, drop = move >> 12
    cdef Bits lifted = plane & ~bit(start)
    return flip(lifted & ~bit(end) | (plane >> start & 1) << end | (lifted >> end & 1) << drop)
