"""Choices that look random but follow from a seed, the same on every version of Python."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import TypeVar

_T = TypeVar("_T")
# With this much to spare, no choice is noticeably likelier than another.
_SPARE = 2**32


class Choices:
    def __init__(self, seed: int) -> None:
        self._digest = sha256(f"{seed:x}".encode()).digest()
        self._pool, self._pool_size = 0, 1

    def below(self, bound: int) -> int:
        while self._pool_size < bound * _SPARE:
            self._digest = sha256(self._digest).digest()
            self._pool = self._pool << 256 | int.from_bytes(self._digest, "big")
            self._pool_size <<= 256
        self._pool, choice = divmod(self._pool, bound)
        self._pool_size //= bound
        return choice

    def one_of(self, options: Sequence[_T]) -> _T:
        return options[self.below(len(options))]

    def shuffled(self, options: Iterable[_T]) -> list[_T]:
        return self.some_of(left := list(options), len(left))

    def some_of(self, options: Iterable[_T], count: int) -> list[_T]:
        left = list(options)
        return [left.pop(self.below(len(left))) for _ in range(count)]
