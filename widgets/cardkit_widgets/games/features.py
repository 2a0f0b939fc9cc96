"""What a game's presenter declares for the pages beyond its table."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple


class Fact(NamedTuple):
    """Whether a zone, as dealt, holds a card whose `attribute` is one of `values`."""

    title: str
    zone: str
    attribute: str
    values: tuple[str, ...]
    every_round: bool = True


class Experiment(NamedTuple):
    """A question that the strategy lab answers at one tap."""

    words: str
    robots: Sequence[Mapping[str, int] | None]
    """For each seat, the sensible bot's changed thresholds, or None for the random bot."""
    sets: Sequence[Mapping[str, Any]] = ({},)
    """The house rules, or two sets to compare."""


class Sort(NamedTuple):
    """Cards that the explorer can count: those whose attribute has this value, or one of these."""

    words: str
    attribute: str
    value: Any


class Hand(NamedTuple):
    """A pattern of `size` cards that the explorer offers: the event ``test(cards, *more)``."""

    words: str
    size: int
    test: Callable[..., Any]
    more: tuple[Any, ...] = ()
