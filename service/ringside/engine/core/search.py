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
    from .bits import MAX_MOVES, MAX_PLY, NO_MOVE, ROW, after, flip, highest, mix
    from .reach import winning_route
    from .shape import DECIDED, WIN

AT_LEAST = 1
AT_MOST = 2
"""What a score in the table says of the true one. An exact score has both bits."""

EVASION_PLIES = 1
"""How far past its depth the search follows a side that must answer a threat."""
STANDING_MARGIN = 200
"""A side that stands this far above beta for each ply of depth isn't searched."""
HOPELESS_MARGIN = 300
"""Nor is one that stands this far below alpha with one ply left."""
WIDTH = 3
"""Below the root, this many moves are searched for each square of the depth."""
SORTED_AT_HORIZON = 12
"""With one ply left, so many moves are taken in order of their guessed scores, and the rest as they come."""
GAIN_MARGIN = 150
"""There, a move whose guess is this far below alpha is skipped."""
GAIN_SLOTS = 1 << 15
MOST_GAIN = 1500
"""So that one decided score doesn't swamp a move's average."""


class Search(Tree):
    """Its table has two words for a position: the hash, then the move, depth, bounds and score.

    With `takes_any_win` the table keeps every win and loss, and they are not searched again for a quicker
    one. That suits work on related positions, which carries what it learns from one to the next.
    """

    def __init__(self, edges: bool, network: Network, stop: Stop | None = None, table_bits: int = 16) -> None:
        super().__init__(edges, stop)
        self.network = network
        self.table = array("Q", [0]) * (2 << table_bits)
        self.mask = (1 << table_bits) - 1
        self.gains = array("h", [0]) * GAIN_SLOTS
        self.seed = 0
        self.noise = 0
        self.best = NO_MOVE
        self.unfinished = NO_MOVE
        self.score = 0
        self.takes_any_win = False
        self.follow([], 0)
        self.skip([], NO_MOVE)

    def follow(self, earlier: Sequence[tuple[int, int]], contempt: int) -> None:
        """Take these as the game's positions before the root. To come back to one counts as a draw,
        which is worth `contempt` less than nothing to the side at the root. Putting off its
        first step from home costs it as much.
        """
        self.path = array("Q", [mix(low, high) for low, high in earlier] + [0] * MAX_PLY)
        self.root, self.contempt = len(earlier), contempt

    def skip(self, positions: Sequence[tuple[int, int]], first: int) -> None:
        """At the root, leave out the moves to these positions, and try the move `first` early."""
        self.skipped = array("Q", [mix(low, high) for low, high in positions] + [0])
        if first != NO_MOVE:
            self.remember(0, first)

    def note(self, low: int, high: int, move: int, score: int) -> None:
        """Learn a decided score that was proven elsewhere."""
        self._store(mix(low, high), move, 0, AT_LEAST | AT_MOST, score, 0)

    def known_score(self, low: int, high: int) -> int:
        """The score of a position that the table has as won or lost, or else 0."""
        entry = self._probe(mix(low, high))
        return _stored_score(entry, 0) if _is_proof(entry) else 0

    def run(self, low: int, high: int, depth: int) -> bool:
        """Search a position with no win in one, and say whether that was finished.

        `best` and `score` change with each move that is searched in full and leads so far. If the
        search is halted, `unfinished` is the move that it had got to.
        """
        self.unfinished = NO_MOVE
        with cython.nogil:
            self._search(low, high, depth, -WIN, WIN, 0)
        return self.unfinished == NO_MOVE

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
        entry = entry << 32 | max(depth, 0) << 18 | bounds << 16 | score + WIN
        if not self.takes_any_win or _is_proof(entry) or not _is_proof(self.table[slot + 1]):
            self.table[slot], self.table[slot + 1] = key, entry

    def _repeats(self, key: int, ply: int) -> bool:
        self.path[self.root + ply] = key
        index = self.root + ply - 2
        while index >= 0 and self.path[index] != key:
            index -= 2
        return index >= 0

    def _search(self, low: int, high: int, depth: int, alpha: int, beta: int, ply: int) -> int:
        key = mix(low, high)
        if self._repeats(key, ply) and ply:
            return self.contempt if ply & 1 else -self.contempt
        # The horizon is not worth a look in the table, unless it is that of the root's own moves.
        entry = self._probe(key) if self.takes_any_win and (ply == 1 or (ply > 1 and depth > 0)) else 0
        if _is_proof(entry):
            return _stored_score(entry, ply)
        standing = self._evaluate(low, high)
        may_rest = depth <= -EVASION_PLIES or (depth <= 0 and standing >= beta)
        if may_rest or ply == MAX_PLY - 1:
            return standing
        threatened = winning_route(flip(low), flip(high), self.edges) != 0
        if depth <= 0 and not threatened:
            return standing
        if alpha >= WIN - ply - 2:
            return alpha
        entry = self._probe(key)
        if beta - alpha == 1:
            if _settles(entry, depth, beta, ply):
                return _stored_score(entry, ply)
            if not threatened and _is_clear(standing, depth, beta):
                return standing
        return self._expand(low, high, depth, alpha, beta, ply, entry >> 32, standing)

    def _expand(
        self, low: int, high: int, depth: int, alpha: int, beta: int, ply: int, known: int, standing: int
    ) -> int:
        best, best_move, bounds, tried = ply + 1 - WIN, known, AT_MOST, 0
        index = ply * MAX_MOVES
        refutations, last = self._list_refutations(low, high, ply, known), -1
        while best < beta:
            late = index >= refutations
            if index == refutations:
                last = self._list_others(low, high, depth, ply, index, standing)
            if late:
                floor = alpha - GAIN_MARGIN if ply and best > -DECIDED else -WIN
                index = self._pick(index, last, depth, floor, tried)
            if index == last:
                break
            move = self.moves[index]
            index += 1
            ranked = late and depth > 1
            if (not ranked and not self.is_safe(low, high, move)) or (
                ply == 0 and self._skips(low, high, move)
            ):
                continue
            reduction = min(highest(tried + 1) >> 1, depth - 2) if ranked else 0
            next_low, next_high = after(low, move), after(high, move)
            toll = self.contempt if ply == 0 and _is_waiting(low | high, next_low | next_high) else 0
            score = self._try(next_low, next_high, depth - 1, reduction, alpha + toll, beta, ply + 1, tried)
            score -= toll
            if self.halted():
                self.unfinished = move
                return 0
            tried += 1
            best = max(best, score)
            if depth <= 1:
                self._learn(ply, move, score - standing)
            if score > alpha:
                alpha, best_move, bounds = score, move, AT_LEAST | AT_MOST
                if ply == 0:
                    self.best, self.score = move, score
        if best >= beta:
            bounds = AT_LEAST
            self.remember(ply, best_move)
        if ply or not self.skipped[0]:
            self._store(mix(low, high), best_move, depth, bounds, best, ply)
        return best

    def _skips(self, low: int, high: int, move: int) -> bool:
        key, index = mix(after(low, move), after(high, move)), 0
        while self.skipped[index] and self.skipped[index] != key:
            index += 1
        return self.skipped[index] != 0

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

    def _list_refutations(self, low: int, high: int, ply: int, known: int) -> int:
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

    def _list_others(self, low: int, high: int, depth: int, ply: int, at: int, standing: int) -> int:
        """Add the other moves and rank them: at the horizon by a guess, else the safe ones by evaluation."""
        last = self.generate(low, high, at, True)
        if depth <= 1:
            for index in range(at, last):
                self.ranks[index] = standing + self.gains[_gain_slot(ply, self.moves[index])]
            return last
        kept = at
        for index in range(at, last):
            move = self.moves[index]
            listed = ply * MAX_MOVES
            while listed < at and self.moves[listed] != move:
                listed += 1
            if listed == at and self.is_safe(low, high, move):
                self.moves[kept] = move
                self.ranks[kept] = -self._evaluate(after(low, move), after(high, move))
                self._learn(ply, move, self.ranks[kept] - standing)
                kept += 1
        return kept

    def _learn(self, ply: int, move: int, gain: int) -> None:
        """Keep a running average of what a move gains, which is the guess for it in other positions."""
        slot = _gain_slot(ply, move)
        self.gains[slot] += (max(-MOST_GAIN, min(MOST_GAIN, gain)) - self.gains[slot]) >> 1

    def _pick(self, at: int, last: int, depth: int, floor: int, tried: int) -> int:
        """The index of the next move worth a search, or `last`. A floor of -WIN forbids pruning."""
        if at == last or (depth > 1 and floor > -WIN and tried >= WIDTH * depth * depth):
            return last
        if depth > 1 or tried < SORTED_AT_HORIZON:
            self.bring_forward(at, last)
            return at if depth > 1 or self.ranks[at] > floor else last
        while at < last and self.ranks[at] <= floor:
            at += 1
        return at


def _stored_score(entry: int, ply: int) -> int:
    score = entry & 0xFFFF
    score -= WIN
    return score - ply if score > DECIDED else score + ply if score < -DECIDED else score


def _is_proof(entry: int) -> bool:
    score = _stored_score(entry, 0)
    return (score > DECIDED and entry >> 16 & AT_LEAST != 0) or (
        score < -DECIDED and entry >> 16 & AT_MOST != 0
    )


def _settles(entry: int, depth: int, beta: int, ply: int) -> bool:
    """Whether an entry tells which side of `beta` the score is on. A decided one does at any depth."""
    score, stored_depth = _stored_score(entry, ply), entry >> 18 & 255
    if score >= beta:
        return entry >> 16 & AT_LEAST != 0 and (stored_depth >= depth or score > DECIDED)
    return entry >> 16 & AT_MOST != 0 and (stored_depth >= depth or score < -DECIDED)


def _is_clear(standing: int, depth: int, beta: int) -> bool:
    """Whether the evaluation is so far from `beta` that a search would hardly cross it."""
    if not -DECIDED < beta < DECIDED:
        return False
    return standing - STANDING_MARGIN * depth >= beta or (depth == 1 and standing + HOPELESS_MARGIN < beta)


def _gain_slot(ply: int, move: int) -> int:
    return mix(2 * move + (ply & 1), 0) & GAIN_SLOTS - 1


def _is_waiting(occupied: int, next_occupied: int) -> bool:
    """Whether a side with a full home row only swaps pieces, which it could go on doing for ever."""
    return occupied & ROW == ROW and flip(next_occupied) == occupied
