"""A position, and the moves that it allows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import permutations

from .board import SQUARES, Move, NoRepeat, Route, Side, Square, row
from .routes import Journey

SETUPS = tuple(sorted({"".join(order) for order in permutations("112233")}))
"""The 90 ways to arrange a home row."""


@dataclass(frozen=True, slots=True)
class Position:
    """The ring count on each square (0 for none), the side to move, and the rule that moves follow."""

    rings: tuple[int, ...] = (0,) * 36
    to_move: Side = Side.SOUTH
    no_repeat: NoRepeat = NoRepeat.SQUARES

    def __str__(self) -> str:
        digits = "".join(map(str, self.rings))
        return "/".join(digits[at : at + 6] for at in range(0, 36, 6)) + f" {self.to_move[0]}"

    def legal_moves(self) -> dict[Move, Route]:
        """Every legal move, with a shortest route for each."""
        return dict(self._moves())

    def can_win(self) -> bool:
        """Whether the side to move can reach the goal at once."""
        return any(any(self._journey(start).shortest_routes(1 << Square.GOAL)) for start in self.movable())

    def has_safe_move(self) -> bool:
        """Whether some move wins, or leaves the opponent unable to reach the goal at once."""
        return self.can_win() or any(not self.play(move).can_win() for move, _ in self._moves())

    def movable(self) -> list[Square]:
        """The pieces that have a move, on the nearest row where any has."""
        for rank in self.to_move.ranks:
            free = [
                start for start in row(rank) if self.rings[start] and not self._journey(start).is_blocked()
            ]
            if free:
                return free
        return []

    def play(self, move: Move) -> "Position":
        """The position after a move that is known to be legal. A piece in the goal is left out."""
        rings = list(self.rings)
        piece, rings[move.start] = rings[move.start], 0
        if move.drop is not None:
            rings[move.drop] = rings[move.end]
        if not move.is_win:
            rings[move.end] = piece
        return Position(tuple(rings), self.to_move.opponent, self.no_repeat)

    def set_up(self, setup: str) -> "Position":
        """The position after the side to move has arranged its home row."""
        rings = list(self.rings)
        for square, digit in zip(row(self.to_move.ranks[0]), setup, strict=True):
            rings[square] = int(digit)
        return replace(self, rings=tuple(rings), to_move=self.to_move.opponent)

    def nearest_rank(self, side: Side) -> int:
        """The occupied row nearest to a side."""
        return next(rank for rank in side.ranks if any(self.rings[square] for square in row(rank)))

    def drops(self, start: Square) -> list[Square]:
        """Where the piece from `start` may drop one that it replaces."""
        low, high = sorted((self.to_move.ranks[0], self.nearest_rank(self.to_move.opponent)))
        return [at for at in SQUARES[(low - 1) * 6 : high * 6] if at is start or not self.rings[at]]

    def _journey(self, start: Square) -> Journey:
        return Journey(self.rings, start, self.to_move, self.no_repeat)

    def _moves(self) -> Iterator[tuple[Move, Route]]:
        for start in self.movable():
            drops = self.drops(start)
            for route in self._journey(start).shortest_routes():
                end = route[-1]
                if end in (start, Square.GOAL) or not self.rings[end]:
                    yield Move(start, end), route
                else:
                    yield from ((Move(start, end, drop), route) for drop in drops)
