"""Exact proofs of forced wins, counted in the winner's moves. They take no account of repetition."""

from array import array

import cython

from .network import shipped_network
from .tree import Stop, Tree

if not cython.compiled:
    from .bits import (
        BOARD,
        GOAL,
        MAX_MOVES,
        MAX_PLY,
        NO_DROP,
        NO_MOVE,
        after,
        flip,
        lowest,
        lowest_bit,
        mix,
        pack,
    )
    from .reach import first_leg, movable, winning_route

DEEPEST = MAX_PLY // 2

NARROW = 8
"""A narrow attack tries only so many of the attacker's moves, and every defence. A win that it finds is
proven, at a small part of the cost, but its failure shows nothing."""
SORTED = 20
"""With three moves left, so many attacks are taken in order of rank, and the rest as they come."""
THREAT_BONUS = 300
"""A threat leaves few replies, and so a small tree, whichever side makes it."""


class Stopped(Exception):  # noqa: N818
    """The work was stopped, or used up its nodes, before it had an answer."""


class Prover(Tree):
    """Its table has two words for a position: `low` and `high` themselves, so that no collision can spoil
    a proof, and above them numbers of moves: one that is known to win, one that is known not to, and one
    that a narrow attack has failed with. The network only orders moves.
    """

    def __init__(self, edges: bool, stop: Stop | None = None, table_bits: int = 16) -> None:
        super().__init__(edges, stop)
        self.network = shipped_network()
        self.table = array("Q", [0]) * (2 << table_bits)
        self.mask = (1 << table_bits) - 1

    def winning_move(self, low: int, high: int, within: int) -> int:
        """A move that wins within so many, or NO_MOVE."""
        _check_depth(within)
        if winning_route(low, high, self.edges):
            return self.winning_moves(low, high)[0]
        move = NO_MOVE
        with cython.nogil:
            if within > 2:
                move = self._attack(low, high, within, 0, True)
            if within > 1 and move == NO_MOVE:
                move = self._attack(low, high, within, 0, False)
        return self._answer(move)

    def defence(self, low: int, high: int, within: int) -> int:
        """A move that leaves the opponent no win within so many, or NO_MOVE."""
        _check_depth(within)
        if winning_route(low, high, self.edges):
            return self.winning_move(low, high, 1)
        with cython.nogil:
            move = self._defend(low, high, within, 1, False)
        return self._answer(move)

    def _answer(self, move: int) -> int:
        if self.halted():
            raise Stopped
        return move

    def _wins(self, low: int, high: int, within: int, ply: int, narrow: bool) -> bool:
        slot = 2 * (mix(low, high) & self.mask)
        enough, too_few, tried = 0, 0, 0
        if self.table[slot] & BOARD == low and self.table[slot + 1] & BOARD == high:
            enough, failures = self.table[slot] >> GOAL, self.table[slot + 1] >> GOAL
            too_few, tried = failures & 255, failures >> 8
            if 0 < enough <= within:
                return True
            if within <= too_few or (narrow and within <= tried):
                return False
        wins = self._attack(low, high, within, ply, narrow) != NO_MOVE
        if not self.halted():
            if wins:
                enough = within
            elif narrow:
                tried = within
            else:
                too_few = within
            self.table[slot], self.table[slot + 1] = (
                low | enough << GOAL,
                high | (tried << 8 | too_few) << GOAL,
            )
        return wins

    def _attack(self, low: int, high: int, within: int, ply: int, narrow: bool) -> int:
        """The side to move, here and in `_defend`, has no win in one."""
        for index in range(2 * ply, 2 * ply + 2):
            move = self.killers[index]
            if self.is_legal(low, high, move) and self._forces(low, high, move, within, ply, narrow):
                return move
        first = ply * MAX_MOVES
        last = self.generate(low, high, first, True)
        if within > 2:
            last = self._rank(low, high, first, last)
        for index in range(first, min(last, first + NARROW) if narrow else last):
            if self.halted():
                break
            if within > 3 or (within == 3 and index < first + SORTED):
                self.bring_forward(index, last)
            move = self.moves[index]
            if self._forces(low, high, move, within, ply, narrow):
                self.remember(ply, move)
                return move
        return NO_MOVE

    def _rank(self, low: int, high: int, first: int, last: int) -> int:
        """Keep the safe moves, each with its rank, and return the index after them."""
        kept = first
        for index in range(first, last):
            move = self.moves[index]
            if self.is_safe(low, high, move):
                self.moves[kept] = move
                self.ranks[kept] = -self.network.evaluate(after(low, move), after(high, move))
                if self._threatens(low, high, move):
                    self.ranks[kept] += THREAT_BONUS
                kept += 1
        return kept

    def _forces(self, low: int, high: int, move: int, within: int, ply: int, narrow: bool) -> bool:
        next_low, next_high = after(low, move), after(high, move)
        if within == 2 and self._has_easy_defence(next_low, next_high):
            return False
        return self.is_safe(low, high, move) and not self._defend(
            next_low, next_high, within - 1, ply + 1, narrow
        )

    def _has_easy_defence(self, low: int, high: int) -> bool:
        """Most moves threaten nothing, and then the first reply that comes to hand is safe."""
        start = lowest_bit(movable(low, high))
        free = first_leg(low, high, start) & BOARD & ~(low | high)
        return free != 0 and self.is_safe(low, high, pack(lowest(start), lowest(free), NO_DROP))

    def _threatens(self, low: int, high: int, move: int) -> bool:
        return winning_route(flip(after(low, move)), flip(after(high, move)), self.edges) != 0

    def _defend(self, low: int, high: int, within: int, ply: int, narrow: bool) -> int:
        if within <= 2:
            # Ranking would cost more than the proofs that it saves.
            move = self._defend_unranked(low, high, within, ply, True) if within == 2 else NO_MOVE
            return move if move != NO_MOVE else self._defend_unranked(low, high, within, ply, False)
        first = ply * MAX_MOVES
        last = self._rank(low, high, first, self.generate(low, high, first, True))
        for index in range(first, last):
            self.bring_forward(index, last)
            if self._holds(low, high, self.moves[index], within, ply, narrow):
                return self.moves[index]
        return NO_MOVE

    def _defend_unranked(self, low: int, high: int, within: int, ply: int, by_threat: bool) -> int:
        for index in range(2 * ply, 2 * ply + 2):
            move = self.killers[index]
            if self.is_legal(low, high, move) and self._serves(low, high, move, within, ply, by_threat):
                return move
        for index in range(ply * MAX_MOVES, self.generate(low, high, ply * MAX_MOVES, True)):
            move = self.moves[index]
            if self._serves(low, high, move, within, ply, by_threat):
                return move
        return NO_MOVE

    def _serves(self, low: int, high: int, move: int, within: int, ply: int, by_threat: bool) -> bool:
        if by_threat and not self._threatens(low, high, move):
            return False
        if not self._holds(low, high, move, within, ply, False):
            return False
        self.remember(ply, move)
        return True

    def _holds(self, low: int, high: int, move: int, within: int, ply: int, narrow: bool) -> bool:
        if not self.is_safe(low, high, move):
            return False
        next_low, next_high = after(low, move), after(high, move)
        for moves in range(2, within + 1):
            if self._wins(next_low, next_high, moves, ply + 1, moves > 2):
                return False
        return narrow or within < 3 or not self._wins(next_low, next_high, within, ply + 1, False)


def _check_depth(within: int) -> None:
    if not 0 < within <= DEEPEST:
        raise ValueError(f"Proofs are from 1 to {DEEPEST} moves deep.")
