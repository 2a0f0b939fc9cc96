"""Dice, coins and spinners as the engine sees them, and what a question mixes them with."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from random import Random
from typing import Any, Literal
from uuid import uuid4

from cardkit.cards import Card, Deck
from cardkit.knowledge import Knowledge, Pool
from cardkit.odds.deals import Source
from cardkit.odds.nodes import Node, turn_over

_PROCESS, _serials = uuid4().hex, count()


@dataclass(frozen=True)
class Spinner:
    """A whole weight for each face that can come up."""

    weights: Mapping[Card, int]
    is_decimal: bool = False
    """Whether they were typed as decimals, which the working then shows."""

    @cached_property
    def total(self) -> int:
        return sum(self.weights.values())


@dataclass(eq=False)
class Experiment:
    """A row of independent spins. In a later stage, the value of `cause` picks their spinner."""

    sort: Literal["dice", "coins", "spins"]
    size: int
    faces: Deck
    spinners: Mapping[Any, Spinner]
    """For each value of `cause`. With no cause there is one, under None."""
    cause: Node | None = None
    earlier: tuple[Source, ...] = ()
    """What `cause` is read from."""
    zone: str = field(default_factory=lambda: f"{_PROCESS} {next(_serials)}")

    @cached_property
    def knowledge(self) -> Knowledge:
        possible = {face for spinner in self.spinners.values() for face in spinner.weights}
        pool = Pool(tuple(face for face in self.faces if face in possible))
        return Knowledge(self.faces, {self.zone: (0,) * self.size}, (pool,))

    @property
    def is_fair(self) -> bool:
        """Whether each face counts for one of the equally likely ways."""
        return self.cause is None and self.spinners[None].total == len(self.spinners[None].weights)

    def spinner(self, dealt: Mapping[str, Any]) -> Spinner:
        """The one that is spun, once the earlier zones show these faces."""
        return self.spinners[self.cause and value_in(self.cause, dealt)]


class Joint:
    """Some experiments, causes first, and the cards of at most one view or position."""

    _parts: dict[int, Source]

    def __init__(self, sources: Sequence[Source]) -> None:
        parts: dict[int, Source] = {}
        for source in sources:
            if isinstance(source, Joint):
                parts |= source._parts
                continue
            if isinstance(source, Experiment) and source.earlier:
                parts |= Joint(source.earlier)._parts
            parts[id(source)] = source
        self._parts = parts
        self.experiments = {p.zone: p for p in parts.values() if isinstance(p, Experiment)}
        self.cards = [part for part in parts.values() if not isinstance(part, Experiment)]
        """Several stand for the same cards."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Joint, (list(self._parts.values()),)

    @cached_property
    def knowledge(self) -> Knowledge:
        first, *others = [part.knowledge for part in (*self.cards[:1], *self.experiments.values())]
        if not others:
            return first
        deck, zones, pools = list(first.deck), dict(first.zones), list(first.pools)
        for other in others:
            zones |= {zone: (len(pools),) * len(row) for zone, row in other.zones.items()}
            deck += other.deck
            pools += other.pools
        return Knowledge(Deck(deck), zones, tuple(pools))

    @property
    def is_doubled(self) -> bool:
        """Whether two positions, made separately, are being taken for one."""
        return sum(getattr(part, "is_laid_out", False) for part in self.cards) > 1

    def deal(self, rng: Random) -> dict[str, tuple[Card, ...]]:
        """Turn every card over, and spin every spinner."""
        dealt = self.cards[0].knowledge.deal(rng) if self.cards else {}
        for zone, experiment in self.experiments.items():
            weights = experiment.spinner(dealt).weights
            dealt[zone] = tuple(rng.choices([*weights], [*weights.values()], k=experiment.size))
        return dealt


def value_in(node: Node, dealt: Mapping[str, Any]) -> Any:
    """A node's value, where ``dealt[zone][index]`` is the face of each unseen card."""
    faces = {(zone, index): [dealt[zone][index]] for zone, index in node.unseen}
    return turn_over([node], faces, 1)[node][0]
