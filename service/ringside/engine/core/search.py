"""Alpha-beta search of one depth at a time.

It prunes freely, but never while every move so far loses, so a winning score is a real forced win,
though not always the shortest.
"""

from array import array
from collections.abc import Sequence

import cython

from .network import Network
from .tree import Stop, Tree

if not cython.compiled:
    from .bits import MAX_MOVES, MAX_PLY, NO_MOVE, after, flip, highest, mix
    from .reach import winning_route
    from .shape import DECIDED, WIN

AT_LEAST = 1
AT_MOST = 2

EVASION_PLIES = 1
"""How far past its depth the search follows a side that must answer a threat."""
EVASION_MARGIN = 300
"""A threatened side that stands this far above beta is trusted to have an answer."""
STANDING_MARGIN = 200
"""A side that stands this far above beta for each ply of depth isn't searched."""
HOPELESS_MARGIN = 300
"""Nor is one that stands this far below alpha with one ply left."""
WIDTH = 3
"""Below the root, this many moves are searched for each square of the depth."""


class Search(Tree):
    """Its table has two words for a position: the hash, then the move, depth, bounds and score."""

    def __init__(self, edges: bool, network: Network, stop: Stop | None = None, table_bits: int = 16) -> None:
        super().__init__(edges, stop)
        self.network = network
        self.table = array("Q", [0]) * (2 << table_bits)
        self.mask = (1 << table_bits) - 1
        self.ranks = array("i", [0]) * (MAX_PLY * MAX_MOVES)
        self.seed = 0
        self.noise = 0
        self.best = NO_MOVE
        self.score = 0
        self.follow([])

    def follow(self, earlier: Sequence[tuple[int, int]]) -> None:
        """Take these as the game's positions before the root. To come back to one counts as a draw."""
        self.path = array("Q", [mix(low, high) for low, high in earlier] + [0] * MAX_PLY)
        self.root = len(earlier)

    def run(self, low: int, high: int, depth: int) -> bool:
        """Search a position with no win in one, and say whether that was finished.

        `best` and `score` change with each move that is searched in full and leads so far.
        """
        with cython.nogil:
            self._search(low, high, depth, -WIN, WIN, 0)
        return not self.halted()

    def evaluate(self, low: int, high: int) -> int:
        return self._evaluate(low, high)

    def known_move(self, low: int, high: int) -> int:
        """The best move that the table has for a position, or NO_MOVE."""
        move = self._probe(mix(low, high)) >> 32
        return move if self.is_legal(low, high, move) else NO_MOVE

    def _evaluate(self, low: int, high: int) -> int:
        score = self.network.evaluate(low, high)
        if self.noise:
            chance = mix(low ^ self.seed, high) & 255
            score += (chance - 128) * self.noise >> 7
        return score

    def _probe(self, key: int) -> int:
        slot = 2 * (key & self.mask)
        return self.table[slot + 1] if self.table[slot] == key else 0

    def _store(self, key: int, move: int, depth: int, bounds: int, score: int, ply: int) -> None:
        # A win is stored by its distance from this position, which may come up at another ply.
        score += ply if score > DECIDED else -ply if score < -DECIDED else 0
        entry = move
        slot = 2 * (key & self.mask)
        self.table[slot] = key
        self.table[slot + 1] = entry << 32 | max(depth, 0) << 18 | bounds << 16 | score + WIN

    def _repeats(self, key: int, ply: int) -> bool:
        self.path[self.root + ply] = key
        index = self.root + ply - 2
        while index >= 0 and self.path[index] != key:
            index -= 2
        return index >= 0

    def _search(self, low: int, high: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        key = mix(low, high)
        if self._repeats(key, ply) and ply:
            return 0
        standing = self._evaluate(low, high)
        if ply == MAX_PLY - 1 or (
            depth <= 0 and (depth <= -EVASION_PLIES or standing - EVASION_MARGIN >= beta)
        ):
            return standing
        threatened = winning_route(flip(low), flip(high), self.edges) != 0
        if depth <= 0 and not threatened:
            return standing
        if alpha >= WIN - ply - 2:
            return alpha

        entry = self._probe(key)
        if beta - alpha == 1:
            score = _stored_score(entry, ply)
            bounds = entry >> 16 & 3
            stored_depth = entry >> 18 & 255
            if (
                stored_depth >= depth or (not -DECIDED < score < DECIDED and (score > 0) == (score >= beta))
            ) and bounds & (AT_LEAST if score >= beta else AT_MOST):
                return score
            if not threatened and -DECIDED < beta < DECIDED:
                if standing - STANDING_MARGIN * depth >= beta:
                    return standing
                if depth == 1 and standing + HOPELESS_MARGIN <= alpha:
                    return standing
        return self._expand(low, high, depth, alpha, beta, ply, entry >> 32)

    def _expand(self, low: int, high: int, depth: int, alpha: int, beta: int, ply: int, known: int) -> int:
        best, best_move, bounds = ply + 1 - WIN, NO_MOVE, AT_MOST
        first = ply * MAX_MOVES
        refutations = self._list_refutations(low, high, ply, known, depth)
        index, last, tried = first, refutations, 0
        listed = False
        while best < beta:
            if index == last:
                if listed:
                    break
                listed = True
                last = self._list_others(low, high, first, refutations, depth > 1)
                continue
            late = listed and depth > 1
            if late:
                self._bring_forward(index, last)
                if ply and best > -DECIDED and tried >= WIDTH * depth * depth:
                    break
            move = self.moves[index]
            index += 1
            if not late and not self.is_safe(low, high, move):
                continue
            reduction = min(highest(tried + 1) >> 1, depth - 2) if late else 0
            score = self._try(
                after(low, move), after(high, move), depth - 1, reduction, alpha, beta, ply + 1, tried
            )
            if self.halted():
                return 0
            tried += 1
            if score > best:
                best = score
                if score > alpha:
                    alpha, best_move, bounds = score, move, AT_LEAST if score >= beta else AT_LEAST | AT_MOST
                    if ply == 0:
                        self.best, self.score = move, score
        if best >= beta:
            self.remember(ply, best_move)
        self._store(mix(low, high), best_move or known, depth, bounds, best, ply)
        return best

    def _try(
        self, low: int, high: int, depth: int, reduction: int, alpha: int, beta: int, ply: int, tried: int
    ) -> int:
        """Score a move by the position after it, as cheaply as shows that it is no better than `alpha`."""
        if tried and depth > 0:
            score = -self._search(low, high, depth - reduction, -alpha - 1, -alpha, ply)
            if score > alpha and reduction:
                score = -self._search(low, high, depth, -alpha - 1, -alpha, ply)
            if score <= alpha or score >= beta:
                return score
        return -self._search(low, high, depth, -beta, -alpha, ply)

    def _list_refutations(self, low: int, high: int, ply: int, known: int, depth: int) -> int:
        """The moves to try before any are generated: the table's, and those that refuted others."""
        at = ply * MAX_MOVES
        if self.is_legal(low, high, known):
            self.moves[at] = known
            at += 1
        for index in range(2 * ply, 2 * ply + 2):
            move = self.killers[index]
            if move != known and self.is_legal(low, high, move):
                self.moves[at] = move
                at += 1
        return at

    def _list_others(self, low: int, high: int, first: int, at: int, ranked: bool) -> int:
        """Add the moves that aren't listed yet. If ranked, keep only the safe ones, with their scores."""
        last = self.generate(low, high, at, True)
        if not ranked:
            return last
        kept = at
        for index in range(at, last):
            move = self.moves[index]
            listed = first
            while listed < at and self.moves[listed] != move:
                listed += 1
            if listed == at and self.is_safe(low, high, move):
                self.moves[kept] = move
                self.ranks[kept] = -self._evaluate(after(low, move), after(high, move))
                kept += 1
        return kept

    def _bring_forward(self, at: int, last: int) -> None:
        best, top = at, self.ranks[at]
        for index in range(at + 1, last):
            if self.ranks[index] > top:
                best, top = index, self.ranks[index]
        self.moves[at], self.moves[best] = self.moves[best], self.moves[at]
        self.ranks[at], self.ranks[best] = top, self.ranks[at]


def _stored_score(entry: int, ply: int) -> int:
    score = entry & 0xFFFF
    score -= WIN
    return score - ply if score > DECIDED else score + ply if score < -DECIDED else score
