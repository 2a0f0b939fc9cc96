"""Imagined deals that are spread evenly over what may happen: Latin hypercube sampling.

Forty deals at random may put a king on top of the pile twice or ten times. These put one there
about as often as it deserves, so that an average over them is much less noisy.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

ENDS = 12
"""How many cards of a shuffle are spread evenly. The others seldom matter."""


class Stratified(Random):
    """A generator for `imagine`. Any one deal is just as random as with an ordinary generator."""

    def __init__(self, seed: int = 0) -> None:  # Unpickling a Random gives it no seed.
        super().__init__(seed)
        self._columns: dict[int, list[float]] = defaultdict(lambda: [self.random()])
        """For each pick that a deal makes, the number from 0 to 1 that it gets in each deal."""
        self._deal, self._pick = -1, 0
        self._any_order = partial(next, iter(self.random, None))  # Sorting by this is a shuffle.

    def next_deal(self) -> Stratified:
        self._deal, self._pick = self._deal + 1, 0
        return self

    def choice(self, seq: Any) -> Any:
        return seq[self._index(len(seq))]

    def sample(self, population: Sequence[Any], k: int) -> list[Any]:  # type: ignore[override]
        """The top of the pile is at one end of a deal and the hands at the other: ends go first."""
        left = [*population]
        ends = [left.pop(self._index(len(left))) for _card in range(min(k, ENDS))]
        left.sort(key=self._any_order)
        return ends[::2] + left[: k - len(ends)] + ends[1::2][::-1]

    def _index(self, size: int) -> int:
        return min(size - 1, int(self.fraction() * size))

    def fraction(self) -> float:
        """The number from 0 to 1 for this deal's next pick."""
        column = self._columns[self._pick]
        self._pick += 1
        while len(column) <= self._deal:
            # Each number is alone in its interval. Halve them all, and fill the empty halves.
            halves = 2 * len(column)
            new = [((int(old * halves) ^ 1) + self.random()) / halves for old in column]
            column += sorted(new, key=self._any_order)
        return column[self._deal]
