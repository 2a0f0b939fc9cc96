"""Gabo is played with the ordinary 52 cards, so the explorer offers their usual sorts and hands."""

from __future__ import annotations

from collections import Counter
from functools import partial

from cardkit.games.gabo.rules import RANKS
from cardkit.i18n import N_
from cardkit.odds import Expression, Selection
from cardkit_widgets.games.features import Hand, Sort

SORTS = {
    "picture": Sort(N_("picture card"), "rank", ["J", "Q", "K"]),
    "red": Sort(N_("red"), "suit", ["H", "D"]),
    "black": Sort(N_("black"), "suit", ["S", "C"]),
}
_RUNS = {frozenset([*RANKS, "A"][low : low + 5]) for low in range(10)}


def _has_counts(counts: list[int], ranks: tuple[str, ...]) -> bool:
    return sorted(Counter(ranks).values(), reverse=True)[: len(counts)] == counts


def _is_run(ranks: tuple[str, ...]) -> bool:
    return frozenset(ranks) in _RUNS


def pattern(cards: Selection, *counts: int) -> Expression:
    """The commonest ranks have these numbers of cards."""
    return cards.map(partial(_has_counts, list(counts)), by="rank")


def straight(cards: Selection) -> Expression:
    return cards.map(_is_run, by="rank")


def flush(cards: Selection) -> Expression:
    return cards.most_alike("suit") == 5


def straight_flush(cards: Selection) -> Expression:
    return straight(cards) & flush(cards)


def royal_flush(cards: Selection) -> Expression:
    high = ["10", "J", "Q", "K", "A"]
    spades, hearts, diamonds, clubs = (cards.count(rank=high, suit=suit) == 5 for suit in "SHDC")
    return spades | hearts | diamonds | clubs


HANDS = {
    "pair": Hand(N_("exactly one pair"), 5, pattern, (2, 1)),
    "pairs": Hand(N_("two pairs"), 5, pattern, (2, 2)),
    "three": Hand(N_("three of a kind, with no pair"), 5, pattern, (3, 1)),
    "straight": Hand(N_("a straight, of any suits"), 5, straight),
    "flush": Hand(N_("a flush, of any ranks"), 5, flush),
    "house": Hand(N_("a full house"), 5, pattern, (3, 2)),
    "four": Hand(N_("four of a kind"), 5, pattern, (4,)),
    "straight-flush": Hand(N_("a straight flush"), 5, straight_flush),
    "royal": Hand(N_("a royal flush"), 5, royal_flush),
}
