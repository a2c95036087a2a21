from .bits cimport BOARD, GOAL_ROW, ROW, Bits, around, bit, highest, lowest, lowest_bit

cpdef Bits movable(Bits low, Bits high) noexcept nogil
cdef Bits first_leg(Bits low, Bits high, Bits start) noexcept nogil
cdef Bits ends(Bits low, Bits high, bint edges, Bits start, Bits wanted) noexcept nogil
cpdef Bits winning_route(Bits low, Bits high, bint edges) noexcept nogil

cdef Bits _leading_to_goal(Bits low, Bits high, Bits passable) noexcept nogil
cdef Bits _step(Bits at, Bits across, Bits along) noexcept nogil
cdef Bits _leg_ends(Bits low, Bits high, Bits empty, Bits origin, Bits across, Bits along) noexcept nogil
cdef Bits _firsts(Bits low, Bits high, Bits empty, Bits origin, Bits across, Bits along) noexcept nogil
cdef Bits _seconds(
    Bits high, Bits empty, Bits origin, Bits first, Bits end, Bits across, Bits along
) noexcept nogil
cdef Bits _closed(bint edges, Bits head, Bits tail, int stride) noexcept nogil
cdef Bits _travel(
    Bits low, Bits high, bint edges, Bits empty, Bits unvisited, Bits origin, Bits across, Bits along,
    Bits wanted,
) noexcept nogil
cdef Bits _route(
    Bits low, Bits high, bint edges, Bits empty, Bits unvisited, Bits origin, Bits across, Bits along
) noexcept nogil
