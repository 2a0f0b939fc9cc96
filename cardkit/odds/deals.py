"""What the odds can be asked of."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from cardkit.cards import Card
from cardkit.knowledge import Knowledge


class Source(Protocol):
    """A view, a position or a reading.

    Every deal that fits `knowledge` is equally likely, unless the source also has a method
    ``deals() -> Deals``. That method is called for each question, from any thread, so it should
    work once and keep its result.
    """

    @property
    def knowledge(self) -> Knowledge: ...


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
