"""What every walk of the game tree needs: lists of moves, a count of nodes, and a way to stop."""

from array import array

import cython

if not cython.compiled:
    from .bits import (
        BOARD,
        GOAL,
        GOAL_ROW,
        MAX_MOVES,
        MAX_PLY,
        NO_DROP,
        NO_MOVE,
        after,
        bit,
        count,
        flip,
        highest,
        lowest,
        lowest_bit,
        pack,
    )
    from .reach import ends, movable, winning_route

UNLIMITED = 2**62


def is_compiled() -> bool:
    return bool(cython.compiled)


class Stop:
    """Ends the engine's work promptly. Any thread may set it."""

    def __init__(self) -> None:
        self.requested = False

    def set(self) -> None:
        self.requested = True

    def is_set(self) -> bool:
        return self.requested


class Tree:
    """For one thread at a time. A ply's stretch of `moves` and `ranks` starts at `ply * MAX_MOVES`."""

    def __init__(self, edges: bool, stop: Stop | None = None) -> None:
        self.edges = edges
        self.stop = stop or Stop()
        self.nodes = 0
        self.node_limit = UNLIMITED
        self.moves = array("i", [0]) * (MAX_PLY * MAX_MOVES)
        self.ranks = array("i", [0]) * (MAX_PLY * MAX_MOVES)
        self.killers = array("i", [0]) * (MAX_PLY * 2)

    def halted(self) -> bool:
        return self.nodes >= self.node_limit or self.stop.requested

    def legal_moves(self, low: int, high: int) -> list[int]:
        return list(self.moves[: self.generate(low, high, 0, False)])

    def winning_moves(self, low: int, high: int) -> list[int]:
        return [move for move in self.legal_moves(low, high) if move >> 6 & 63 == GOAL]

    def safe_moves(self, low: int, high: int) -> list[int]:
        """A move to each position where the opponent can't win at once. Winning moves are left out."""
        return [m for m in self.moves[: self.generate(low, high, 0, True)] if self.is_safe(low, high, m)]

    def safe_move(self, low: int, high: int) -> int:
        """The first of `safe_moves`, or NO_MOVE."""
        for index in range(self.generate(low, high, 0, True)):
            if self.is_safe(low, high, self.moves[index]):
                return self.moves[index]
        return NO_MOVE

    def play(self, low: int, high: int, move: int) -> tuple[int, int]:
        return after(low, move), after(high, move)

    def count_sequences(self, low: int, high: int, plies: int) -> int:
        """The number of ways to play so many plies. A winning move counts only as the last."""
        if not 0 < plies <= MAX_PLY:
            raise ValueError(f"Sequences have from 1 to {MAX_PLY} plies.")
        with cython.nogil:
            return self._count_sequences(low, high, plies)

    def count_wins(self, low: int, high: int, times: int) -> int:
        """Make the win check many times, so that it can be timed without the cost of a Python call."""
        wins = 0
        for _ in range(times):
            wins += winning_route(low, high, self.edges) != 0
        return wins

    def is_safe(self, low: int, high: int, move: int) -> bool:
        self.nodes += 1
        return not winning_route(after(low, move), after(high, move), self.edges)

    def is_legal(self, low: int, high: int, move: int) -> bool:
        """Whether a move that was remembered from another position can be played in this one."""
        start, end, drop = bit(move & 63), bit(move >> 6 & 63), move >> 12
        others = (low | high) & ~start
        if move == NO_MOVE or not start & movable(low, high) or (drop == NO_DROP) != (end & others == 0):
            return False
        if drop != NO_DROP and not bit(drop) & _drops(low | high, start):
            return False
        return ends(low, high, self.edges, start, end) & end != 0

    def remember(self, ply: int, move: int) -> None:
        """Keep the last two moves that refuted something at this ply."""
        if self.killers[2 * ply] != move:
            self.killers[2 * ply + 1] = self.killers[2 * ply]
            self.killers[2 * ply] = move

    def bring_forward(self, at: int, last: int) -> None:
        """Swap the move with the highest rank into the place `at`."""
        best, top = at, self.ranks[at]
        for index in range(at + 1, last):
            if self.ranks[index] > top:
                best, top = index, self.ranks[index]
        self.moves[at], self.moves[best] = self.moves[best], self.moves[at]
        self.ranks[at], self.ranks[best] = top, self.ranks[at]

    def generate(self, low: int, high: int, at: int, sift: bool) -> int:
        """Write the legal moves from index `at` on, and return the index after them.

        Sifting leaves out wins, most moves that lose at once, and most that only transpose.
        """
        starts = movable(low, high)
        while starts:
            start = lowest_bit(starts)
            starts ^= start
            reached = ends(low, high, self.edges, start, BOARD | GOAL_ROW)
            if reached & GOAL_ROW and not sift:
                self.moves[at] = pack(lowest(start), GOAL, NO_DROP)
                at += 1
            others = (low | high) & ~start
            drops, free, taken = _drops(low | high, start), reached & BOARD & ~others, reached & others
            twins = taken & (low if low & start else ~low) & (high if high & start else ~high)
            if sift and twins:
                # Replacing a piece of the same size comes to moving straight to the drop.
                taken ^= twins ^ lowest_bit(twins)
                free &= ~drops
            if sift and free:
                free &= self._defences(flip(low & ~start), flip(high & ~start))
            at = self._write(at, pack(lowest(start), 0, NO_DROP), free, 6)
            while taken:
                move = pack(lowest(start), lowest(taken), 0)
                taken &= taken - 1
                useful = self._defences(_holding(low, move), _holding(high, move)) if sift else BOARD
                at = self._write(at, move, drops & useful, 12)
        return at

    def _write(self, at: int, move: int, squares: int, shift: int) -> int:
        while squares:
            self.moves[at] = move | lowest(squares) << shift
            squares &= squares - 1
            at += 1
        return at

    def _defences(self, low: int, high: int) -> int:
        """Where the piece in our hand might be put down safely, given the opponent's view of the rest."""
        route = winning_route(low, high, self.edges)
        return flip(route) if route else BOARD

    def _count_sequences(self, low: int, high: int, plies: int) -> int:
        if plies == 1:
            return _count_moves(low, high, self.edges)
        total = 0
        first = (plies - 1) * MAX_MOVES
        for index in range(first, self.generate(low, high, first, False)):
            move = self.moves[index]
            if move >> 6 & 63 != GOAL:
                total += self._count_sequences(after(low, move), after(high, move), plies - 1)
        return total


def _drops(occupied: int, start: int) -> int:
    return BOARD & bit(highest(occupied) | 7) - 1 & (~occupied | start)


def _holding(plane: int, move: int) -> int:
    """The opponent's view of a replacement before its drop."""
    start, end = move & 63, move >> 6 & 63
    return flip(plane & ~bit(start) & ~bit(end) | (plane >> start & 1) << end)


def _count_moves(low: int, high: int, edges: bool) -> int:
    total = 0
    starts = movable(low, high)
    while starts:
        start = lowest_bit(starts)
        starts ^= start
        reached = ends(low, high, edges, start, BOARD | GOAL_ROW)
        taken = reached & (low | high) & ~start
        total += count(reached & BOARD & ~taken) + count(taken) * count(_drops(low | high, start))
        total += reached & GOAL_ROW != 0
    return total
