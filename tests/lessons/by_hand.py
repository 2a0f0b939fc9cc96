"""The four decks counted from their rules, with nothing from cardkit."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import numpy

GABO = Counter({0: 2, **dict.fromkeys(range(1, 13), 4), 13: 2})
"""Copies of each number of points."""
ANIMALIA = Counter({**dict.fromkeys("abcde", 7), "owl": 1})
PERLIN = Counter({**dict.fromkeys(range(1, 11), 4), "king": 8, "other": 19})


def hands(deck, size):
    """Each different hand, and its chance."""
    for hand in combinations_with_replacement(deck, size):
        if ways := prod(comb(deck[card], n) for card, n in Counter(hand).items()):
            yield hand, Fraction(ways, comb(deck.total(), size))


def law(deck, size, result):
    found = Counter()
    for hand, chance in hands(deck, size):
        found[result(hand)] += chance
    return found


def medals(hand, owl_as):
    counts = Counter(owl_as if kind == "owl" else kind for kind in hand)
    return sum(n for n in counts.values() if n > 1)


def best_medals(hand):
    return max(medals(hand, species) for species in "abcde")


def has_pair(hand):
    return any(isinstance(card, int) and hand.count(card) > 1 for card in hand)


def has_addition(hand):
    numbers = sorted(card for card in hand if isinstance(card, int))
    return any(sum(c[:-1]) == c[-1] for n in (3, 4, 5) for c in combinations(numbers, n))


def no_hit(cards, hits, draws):
    return Fraction(comb(cards - hits, draws), comb(cards, draws))


@cache
def duel():
    """The chances that Zoe wins, loses and ties."""
    found = Counter()
    for hers, chance in hands(ANIMALIA, 5):
        for his, other in hands(ANIMALIA - Counter(hers), 5):
            lead = best_medals(hers) - medals(his, max("abcde", key=his.count))
            found[numpy.sign(lead)] += chance * other
    return found[1], found[-1], found[0]


@cache
def miaou():
    """Holding 3, 5 and two unseen cards, with a 9 discarded: beating one rival, and two."""
    deck, one, two = GABO - Counter([3, 5, 9]), 0, 0
    for hidden, chance in hands(deck, 2):
        rest, mine = deck - Counter(hidden), 8 + sum(hidden)
        # Ways for two rivals to hold so many cards each, for so many points, up to my total.
        ways = numpy.zeros((5, mine + 1, 5, mine + 1), dtype=numpy.int64)
        ways[0, 0, 0, 0] = 1
        for points, copies in rest.items():
            new = numpy.zeros_like(ways)
            for a in range(copies + 1):
                for b in range(copies + 1 - a):
                    if max(a, b) * points <= mine:
                        fits = ways[: 5 - a, : mine + 1 - a * points, : 5 - b]
                        new[a:, a * points :, b:, b * points :] += (
                            comb(copies, a)
                            * comb(copies - a, b)
                            * fits[..., : mine + 1 - b * points]
                        )
            ways = new
        lose = Fraction(int(ways[4, :, 0, 0].sum()), comb(47, 4))
        lose_twice = Fraction(int(ways[4, :, 4, :].sum()), comb(47, 4) * comb(43, 4))
        one, two = one + chance * (1 - lose), two + chance * (1 - 2 * lose + lose_twice)
    return one, two
