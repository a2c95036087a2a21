"""Hiding the ten digits of the minutes in sums of the pieces' values.

A reader who skips the race still knows that each bracket is a digit, and from the posted coordinates
roughly what the whole minutes are. So the whole minutes use only the winner, whose value is the easiest
to guess anyway, and tell nothing about the rest. Each bracket of the thousandths brings in a new piece
while there is one, and so can be any digit whatever the earlier ones are.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from operator import add, sub

from .choices import Choices

# Places among the ten digits. The thousandths come in order of how far they move the point.
_WHOLE_MINUTES = (0, 1, 5, 6)
_THOUSANDTHS = (2, 7, 3, 8, 4, 9)
_GUESSES = 40
_PAIRS_TRIED = 4

# A sign for each piece in a bracket.
_Terms = dict[str, int]


@dataclass(frozen=True)
class _Bracket:
    terms: _Terms
    constant: int

    def __str__(self) -> str:
        added = [piece for piece, sign in self.terms.items() if sign > 0]
        taken = [piece for piece, sign in self.terms.items() if sign < 0]
        if self.constant < 0:
            taken.append(str(-self.constant))
        elif self.constant > 0 or not added:
            added.append(str(self.constant))
        return f"({'-'.join(['+'.join(added), *taken])})"


def hide_digits(
    digits: Sequence[int], values: Mapping[str, int], winner: str, size: int, choices: Choices
) -> list[str]:
    removed = choices.shuffled(piece for piece in values if piece != winner)
    reader = _Reader(values, winner, size, choices)
    brackets = {
        place: reader.bracket({winner: choices.one_of((1, -1))}, digits[place]) for place in _WHOLE_MINUTES
    }
    for index, place in enumerate(_THOUSANDTHS):
        new = removed[index :: len(_THOUSANDTHS)]
        brackets[place] = reader.bring_in(new, digits[place]) if new else reader.combine(digits[place])
    return [str(brackets[place]) for place in range(len(digits))]


class _Reader:
    """Wrong guesses at the values that the brackets so far allow. The best next bracket rules out fewest."""

    def __init__(self, values: Mapping[str, int], winner: str, size: int, choices: Choices) -> None:
        self._values, self._size, self._choices = values, size, choices
        self._guesses = {winner: [values[winner]] * _GUESSES}
        self._allowed = set(range(_GUESSES))

    def bracket(self, terms: _Terms, digit: int) -> _Bracket:
        return _Bracket(terms, digit - sum(sign * self._values[piece] for piece, sign in terms.items()))

    def bring_in(self, pieces: Sequence[str], digit: int) -> _Bracket:
        """A bracket with these new pieces and an earlier one. The first takes each value that fits."""
        new, *spare = pieces
        partners = self._choices.some_of(self._guesses, min(2, len(self._guesses)))
        self._guesses |= {piece: [self._values[piece]] * _GUESSES for piece in spare}
        self._guesses[new] = [0] * _GUESSES
        rest = {piece: self._choices.one_of((1, -1)) for piece in spare}
        wanted = self._choices.shuffled(guess % 10 for guess in range(_GUESSES))
        options = []
        for partner, (sign, other) in product(partners, self._signs()):
            bracket = self.bracket({new: sign, partner: other, **rest}, digit)
            squares = [sign * gap for gap in map(sub, wanted, self._results(bracket))]
            options.append((self._within(squares, self._size), bracket, squares))
        self._allowed, bracket, self._guesses[new] = max(options, key=lambda option: len(option[0]))
        return bracket

    def combine(self, digit: int) -> _Bracket:
        """A bracket of two pieces that are already in use."""
        pairs = [self._choices.some_of(self._guesses, 2) for _ in range(_PAIRS_TRIED)]
        brackets = [
            self.bracket(dict(zip(pair, signs, strict=True)), digit)
            for pair, signs in product(pairs, self._signs())
        ]
        options = [(self._within(self._results(bracket), 10), bracket) for bracket in brackets]
        self._allowed, bracket = max(options, key=lambda option: len(option[0]))
        return bracket

    def _signs(self) -> list[tuple[int, ...]]:
        return self._choices.shuffled(product((1, -1), repeat=2))

    def _results(self, bracket: _Bracket) -> list[int]:
        results = [bracket.constant] * _GUESSES
        for piece, sign in bracket.terms.items():
            results = list(map(add if sign > 0 else sub, results, self._guesses[piece]))
        return results

    def _within(self, numbers: Sequence[int], bound: int) -> set[int]:
        return {guess for guess in self._allowed if 0 <= numbers[guess] < bound}
