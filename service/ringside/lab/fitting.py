"""Fitting the network's weights to self-play. Only this module needs NumPy and SciPy."""

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ringside.engine.core.network import active_inputs
from ringside.engine.core.shape import (
    ACTIVE_INPUTS,
    HIDDEN,
    INPUTS,
    OUTPUT_SCALE,
    PATTERN_INPUTS,
    PIECE_INPUTS,
    SIDE_INPUTS,
    UNIT,
)

from .selfplay import Sample

Floats = NDArray[np.float32]
Records = NDArray[np.void]
RECORD = np.dtype([("low", "<u8"), ("high", "<u8"), ("worth", "<f4")])

_BATCH = 2048
_RATE = 0.0025
_DECAY = 0.05
_SURE = 0.995
"""Even a proven result is fitted as this, so that scores stay finite."""
_LARGEST_WEIGHT = np.iinfo(np.int16).max // ACTIVE_INPUTS
"""So that no sum overflows in the engine."""


def gather(samples: Iterable[Sample], store: Path | None) -> Records:
    """The samples as records. With a store, add them to it and give all that it holds."""
    records = np.fromiter(((*planes, worth) for planes, worth in samples), RECORD)
    if store is None:
        return records
    with store.open("ab") as file:
        file.write(records.tobytes())
    return np.fromfile(store, RECORD)


def fit(records: Records, epochs: int, seed: int, report: Callable[[str], None]) -> bytes:
    """Weights for `Network`, by Adam on the cross-entropy of the positions and their mirror images."""
    chance = np.random.default_rng(seed)
    inputs = np.concatenate([_inputs(records["low"], records["high"]), _inputs(*_mirrored(records))])
    wins = np.tile((1 + _SURE * records["worth"]) / 2, 2)
    traits = _traits()
    first = _Adam(chance.normal(0, 0.03, (traits.shape[1], HIDDEN)))
    last = _Adam(chance.normal(0, 0.1, HIDDEN))
    batches = max(1, len(inputs) // _BATCH)
    for epoch in range(epochs):
        error = 0.0
        for number, batch in enumerate(np.array_split(chance.permutation(len(inputs)), batches)):
            active = _one_hot(inputs[batch])
            hidden = np.maximum(active @ (traits @ first.values), 0)
            squared = hidden * hidden
            misses = (1 + np.tanh(squared @ last.values / 2)) / 2 - wins[batch]
            blame = hidden * (2 * last.values) * misses[:, None]
            rate = _RATE * (1 - (epoch + number / batches) / epochs)
            first.step(traits.T @ (active.T @ blame), rate)
            last.step(misses @ squared, rate)
            error += float(misses @ misses)
        report(f"epoch {epoch + 1}: mean squared error {error / len(inputs):.5f}")
    weights = np.rint(UNIT * np.vstack([traits @ first.values, OUTPUT_SCALE * last.values]))
    return bytes(weights.clip(-_LARGEST_WEIGHT, _LARGEST_WEIGHT).astype("<i2").tobytes())


class _Adam:
    """With the usual constants, and decoupled weight decay."""

    def __init__(self, values: NDArray[np.float64]) -> None:
        self.values = values.astype(np.float32)
        self._mean, self._square = np.zeros_like(self.values), np.zeros_like(self.values)
        self._steps = 0

    def step(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.001 * (gradient * gradient - self._square)
        spread = np.sqrt(self._square / (1 - 0.999**self._steps)) + 1e-3
        self.values -= rate * (self._mean / spread + _DECAY * self.values)


def _traits() -> csr_array:
    """What each input has in common with others. Weights are fitted to these, so rare inputs learn too."""
    columns: dict[object, int] = {}
    cells = [
        (index, columns.setdefault(trait, len(columns)))
        for index in range(INPUTS)
        for trait in _traits_of(index)
    ]
    return csr_array((np.ones(len(cells), np.float32), tuple(zip(*cells, strict=True))))


def _traits_of(index: int) -> list[object]:
    if index < PIECE_INPUTS:
        square, rings, flags = index >> 6, index >> 4 & 3, index & 15
        if square % 8 >= 6 or not rings:
            return []
        return [
            ("flags", flags),
            ("row", square // 8, rings, flags),
            ("piece", square, rings),
            *(("flag", square, rings, flag) for flag in (1, 2, 4, 8) if flags & flag),
        ]
    side, within = divmod(index - PIECE_INPUTS, SIDE_INPUTS)
    if within >= 2 * PATTERN_INPUTS:
        return [("links", index)]
    row, pattern = divmod(within, 64)
    squares = [("square", side, row, file) for file in range(6) if pattern >> file & 1]
    return [("count", side, row, len(squares)), *squares]


def _inputs(lows: NDArray[np.uint64], highs: NDArray[np.uint64]) -> NDArray[np.int16]:
    active = chain.from_iterable(map(active_inputs, map(int, lows), map(int, highs)))
    return np.fromiter(active, np.int16).reshape(-1, ACTIVE_INPUTS)


def _mirrored(records: Records) -> list[NDArray[np.uint64]]:
    rows = np.array([int(f"{row:06b}"[::-1], 2) for row in range(64)], np.uint8)
    return [rows[records[plane].copy().view(np.uint8)].view("<u8") for plane in ("low", "high")]


def _one_hot(inputs: NDArray[np.int16]) -> csr_array:
    starts = np.arange(0, inputs.size + 1, ACTIVE_INPUTS, dtype=np.int32)
    return csr_array((np.ones(inputs.size, np.float32), inputs.ravel(), starts), (len(inputs), INPUTS))
