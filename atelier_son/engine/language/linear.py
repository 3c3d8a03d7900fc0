"""A linear model, read from a text file that `engine.training` writes. Using one needs no numerical library."""

import math
import struct
from bisect import bisect
from collections.abc import Iterable, Set
from functools import cached_property, lru_cache
from pathlib import Path

from atelier_son.engine.language.intents import Intent

FOLDER = Path(__file__).parents[1] / "model"
SCALE = 100
"""Weights are stored in hundredths."""
BIAS = "<any>"
"""The feature that everything has."""

_ZERO = 2**31
"""Scores start here, so that none goes below zero."""


class LinearModel:
    """The file has a fingerprint, the intents, then a sorted line for each feature: `index:weight` pairs."""

    def __init__(self, name: str) -> None:
        self.path = FOLDER / f"{name}.tsv"
        self._weights = lru_cache(maxsize=20_000)(self._read_weights)

    def odds(self, features: Set[str]) -> dict[Intent, float]:
        """The probability of each intent."""
        intents, _ = self._table
        total = self._zeros + sum(map(self._weights, features))
        scores = struct.unpack(f"<{len(intents)}I", total.to_bytes(4 * len(intents), "little"))
        top = max(scores)
        odds = [math.exp((score - top) / SCALE) for score in scores]
        mass = sum(odds)
        return {intent: odd / mass for intent, odd in zip(intents, odds, strict=True)}

    @cached_property
    def _table(self) -> tuple[list[Intent], list[str]]:
        """A feature's line stays text until a message has that feature, which keeps start-up short."""
        _, intents, *lines, _ = self.path.read_text(encoding="utf-8").split("\n")
        return list(map(Intent, intents.split())), lines

    @cached_property
    def _zeros(self) -> int:
        return _packed(enumerate([_ZERO] * len(self._table[0])))

    def _read_weights(self, feature: str) -> int:
        _, lines = self._table
        name, _, weights = lines[bisect(lines, feature, hi=len(lines) - 1)].partition("\t")
        if name != feature:
            return 0
        figures = map(int, weights.replace(":", " ").split())
        return _packed(zip(figures, figures, strict=True))


def _packed(weights: Iterable[tuple[int, int]]) -> int:
    """All the intents' weights in one integer, 32 bits each: one addition then adds them all."""
    return sum(weight << (32 * index) for index, weight in weights)
