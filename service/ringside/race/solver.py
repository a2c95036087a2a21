"""The race in closed form.

A piece's path doesn't depend on the others, so the round in which one piece first lands on another is
one linear congruence. Taken in order, each such landing is a capture if both are still on the board.
"""

from dataclasses import dataclass
from itertools import permutations
from math import gcd

from .board import Capture, Race, piece_name, values_after


@dataclass(frozen=True, slots=True)
class Solution:
    captures: tuple[Capture, ...]
    values: dict[str, int]
    survivors: tuple[str, ...]

    @property
    def outcome(self) -> str:
        """`finished` or `never_ends`."""
        return "finished" if len(self.survivors) == 1 else "never_ends"

    @property
    def turns(self) -> int:
        """The turn of the last capture, or 0."""
        return self.captures[-1].turn if self.captures else 0


def solve(race: Race) -> Solution:
    landings = sorted(
        (round_, mover, victim)
        for mover, victim in permutations(range(len(race.steps)), 2)
        if (round_ := _first_landing(race, mover, victim))
    )
    on_board = list(range(len(race.steps)))
    turns_of_removed = 0
    captures = []
    for round_, mover, victim in landings:
        if mover in on_board and victim in on_board:
            turn = turns_of_removed + sum(_turns_taken(piece, round_, mover) for piece in on_board)
            square = (race.starts[mover] + round_ * race.steps[mover]) % race.size
            captures.append(Capture(turn, piece_name(mover), piece_name(victim), square))
            turns_of_removed += _turns_taken(victim, round_, mover)
            on_board.remove(victim)
    return Solution(tuple(captures), values_after(race, captures), tuple(map(piece_name, on_board)))


def _turns_taken(piece: int, round_: int, mover: int) -> int:
    """How often a piece has moved once `mover` has made its move of this round."""
    return round_ if piece <= mover else round_ - 1


def _first_landing(race: Race, mover: int, victim: int) -> int | None:
    """The least round, from 1, in which `mover` ends its move on `victim`."""
    gain = race.steps[mover] - race.steps[victim]
    victim_then = race.starts[victim] + _turns_taken(victim, 1, mover) * race.steps[victim]
    gap = victim_then - race.starts[mover] - race.steps[mover]
    # After the first round the gap closes by `gain` a round: solve gain * rounds = gap (mod size).
    shared = gcd(gain, race.size)
    if gap % shared:
        return None
    period = race.size // shared
    return 1 + gap // shared * pow(gain // shared, -1, period) % period
