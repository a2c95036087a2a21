"""Exact proofs of forced wins, counted in the winner's moves. They take no account of repetition."""

from array import array

import cython

from .tree import Stop, Tree

if not cython.compiled:
    from .bits import BOARD, GOAL, MAX_MOVES, MAX_PLY, NO_DROP, NO_MOVE, after, lowest, lowest_bit, mix, pack
    from .reach import first_leg, movable, winning_route

DEEPEST = MAX_PLY // 2


class Stopped(Exception):  # noqa: N818
    """The work was stopped, or used up its nodes, before it had an answer."""


class Prover(Tree):
    """Its table has two words for a position: `low` and `high` themselves, so that no collision can spoil
    a proof, and above them a number of moves that is known to win and one that is known not to.
    """

    def __init__(self, edges: bool, stop: Stop | None = None, table_bits: int = 16) -> None:
        super().__init__(edges, stop)
        self.table = array("Q", [0]) * (2 << table_bits)
        self.mask = (1 << table_bits) - 1

    def winning_move(self, low: int, high: int, within: int) -> int:
        """A move that wins within so many, or NO_MOVE."""
        _check_depth(within)
        if winning_route(low, high, self.edges):
            return self.winning_moves(low, high)[0]
        with cython.nogil:
            move = self._attack(low, high, within, 0) if within > 1 else NO_MOVE
        return self._answer(move)

    def defence(self, low: int, high: int, within: int) -> int:
        """A move that leaves the opponent no win within so many, or NO_MOVE."""
        _check_depth(within)
        if winning_route(low, high, self.edges):
            return self.winning_move(low, high, 1)
        with cython.nogil:
            move = self._defend(low, high, within, 1)
        return self._answer(move)

    def _answer(self, move: int) -> int:
        if self.halted():
            raise Stopped
        return move

    def _wins(self, low: int, high: int, within: int, ply: int) -> bool:
        slot = 2 * (mix(low, high) & self.mask)
        enough, too_few = 0, 0
        if self.table[slot] & BOARD == low and self.table[slot + 1] & BOARD == high:
            enough, too_few = self.table[slot] >> GOAL, self.table[slot + 1] >> GOAL
            if 0 < enough <= within or within <= too_few:
                return within > too_few
        wins = self._attack(low, high, within, ply) != NO_MOVE
        if not self.halted():
            if wins:
                enough = within
            else:
                too_few = within
            self.table[slot], self.table[slot + 1] = low | enough << GOAL, high | too_few << GOAL
        return wins

    def _attack(self, low: int, high: int, within: int, ply: int) -> int:
        """The side to move, here and in `_defend`, has no win in one."""
        for index in range(2 * ply, 2 * ply + 2):
            move = self.killers[index]
            if self.is_legal(low, high, move) and self._forces(low, high, move, within, ply):
                return move
        for index in range(ply * MAX_MOVES, self.generate(low, high, ply * MAX_MOVES, True)):
            if self.halted():
                break
            move = self.moves[index]
            if self._forces(low, high, move, within, ply):
                self.remember(ply, move)
                return move
        return NO_MOVE

    def _forces(self, low: int, high: int, move: int, within: int, ply: int) -> bool:
        next_low, next_high = after(low, move), after(high, move)
        if within == 2 and self._has_easy_defence(next_low, next_high):
            return False
        return self.is_safe(low, high, move) and not self._defend(next_low, next_high, within - 1, ply + 1)

    def _has_easy_defence(self, low: int, high: int) -> bool:
        """Most moves threaten nothing, and then the first reply that comes to hand is safe."""
        start = lowest_bit(movable(low, high))
        free = first_leg(low, high, start) & BOARD & ~(low | high)
        return free != 0 and self.is_safe(low, high, pack(lowest(start), lowest(free), NO_DROP))

    def _defend(self, low: int, high: int, within: int, ply: int) -> int:
        for index in range(2 * ply, 2 * ply + 2):
            move = self.killers[index]
            if self.is_legal(low, high, move) and self._holds(low, high, move, within, ply):
                self.remember(ply, move)
                return move
        for index in range(ply * MAX_MOVES, self.generate(low, high, ply * MAX_MOVES, True)):
            move = self.moves[index]
            if self._holds(low, high, move, within, ply):
                self.remember(ply, move)
                return move
        return NO_MOVE

    def _holds(self, low: int, high: int, move: int, within: int, ply: int) -> bool:
        if not self.is_safe(low, high, move):
            return False
        for moves in range(2, within + 1):
            if self._wins(after(low, move), after(high, move), moves, ply + 1):
                return False
        return True


def _check_depth(within: int) -> None:
    if not 0 < within <= DEEPEST:
        raise ValueError(f"Proofs are from 1 to {DEEPEST} moves deep.")
