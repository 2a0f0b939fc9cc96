"""What one person knows of the cards: all that the odds are counted from."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from cardkit.cards import Card, Deck


@dataclass(frozen=True)
class Pool:
    """Face-down cards that came out of one shuffle."""

    candidates: tuple[Card, ...]
    """The faces that can still be in it, copies included, in the deck's order."""

    nested: bool = False
    """Whether the candidates include all those of the pool before it. The two then compete: a
    face dealt there cannot be dealt here. Otherwise the pools are independent."""


@dataclass(frozen=True)
class Knowledge:
    """Every assignment of candidates to the unseen cards is equally likely.

    All the cards are listed, so the last pool of a nested run, and any pool on its own, has just
    enough candidates to go round.
    """

    deck: Deck
    zones: Mapping[str, tuple[Card | int, ...]]
    """Each card is its face if seen, and otherwise the index of its pool."""

    pools: tuple[Pool, ...]

    @cached_property
    def _sizes(self) -> list[int]:
        cards = [card for zone in self.zones.values() for card in zone if isinstance(card, int)]
        return [*map(cards.count, range(len(self.pools)))]

    def deal_pools(self, rng: Random) -> list[list[Card]]:
        """Faces for each pool's cards, from the last in `zones` to the first."""
        hands = []
        dealt: list[Card] = []
        for pool, size in zip(self.pools, self._sizes, strict=True):
            if not pool.nested:
                dealt = []
            hand = rng.sample(Deck(pool.candidates).without(dealt), size)
            dealt += hand
            hands.append(hand)
        return hands

    def deal(self, rng: Random) -> dict[str, tuple[Card, ...]]:
        """Turn every card over in one of the ways that fit."""
        hands = self.deal_pools(rng)
        return {
            name: tuple([hands[card].pop() if isinstance(card, int) else card for card in zone])
            for name, zone in self.zones.items()
        }


@dataclass(frozen=True)
class Deals:
    """A weighted sample of whole deals. The three sequences run in step."""

    zones: Sequence[Mapping[str, Sequence[Card]]]
    """Each deal: every zone's name and its cards, all face up."""

    weights: Sequence[float]
    """On any scale. A deal of weight zero is ignored."""

    groups: Sequence[Hashable]
    """Deals from one chain, or with one ancestor, share a label. Different labels must be
    independent, since the interval comes from how far the groups disagree. Fewer than five groups
    of fair weight can tell nothing; thirty or more also bound an event that no deal shows."""

    def deal(self, rng: Random) -> Mapping[str, Sequence[Card]]:
        return rng.choices(self.zones, self.weights)[0]
