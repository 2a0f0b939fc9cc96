"""What a game's presenter declares for coaching, and for the pages beyond its table."""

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


class Goal(NamedTuple):
    """What a round is about, as a picture that stays on the felt: some cards, and a few words."""

    cards: str
    words: str
    token: str = ""


class Cue(NamedTuple):
    """One sentence of a guided round. It may name ``{name}``, the rival, and the scores
    ``{mine}`` and ``{theirs}``."""

    text: str
    move: str = ""
    """The only one that can be played now. With none, the learner reads, and taps to go on."""
    at: str = ""
    """The zone that it speaks of."""


class Guide(NamedTuple):
    """A round against the sensible bot, at seat 0. The last cue comes once the round is scored."""

    setup: Mapping[str, str]
    cues: Sequence[Cue]
