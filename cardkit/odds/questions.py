"""Choose how to answer a question: by counting, by sampling, or on a reading's own deals."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from math import inf
from typing import Any

from cardkit.errors import BadInput, choose_from, quoted
from cardkit.i18n import Messages
from cardkit.odds.counting import TooLarge, count
from cardkit.odds.deals import Deals
from cardkit.odds.expressions import COMPARISONS, Expression, common_source, is_number
from cardkit.odds.nodes import Constant, Node, Operation, Outcomes, tidy, truth, turn_over
from cardkit.odds.plan import Plan
from cardkit.odds.spinners import Joint

_ = Messages(__file__)

BUDGETS = {"auto": 1_500_000, "exact": 15_000_000, "quick": 12_000, "sample": 0}
SAMPLES, MAX_SAMPLES, MAX_DRAWS = 100_000, 2_000_000, 200_000_000
PUT_BACK = "There is no replace=. To put each card back, write ck.spins(5, deck): a row of 5 draws."


class Question:
    """An expression and its condition, with the outcomes that they were worked out on."""

    def __init__(
        self,
        expression: Expression,
        given: Expression | None = None,
        *,
        method: str = "auto",
        samples: int | None = None,
        seed: int | None = None,
        replace: object = None,
    ) -> None:
        if replace is not None:
            raise BadInput(PUT_BACK)
        parts = [expression] if given is None else [expression, require(given, "event", "given=")]
        _check_options(method, samples, seed)
        self.expression, self.given = expression, given
        self.joint = Joint([common_source(*(part.source for part in parts))])
        self.source = self.joint if self.joint.experiments else self.joint.cards[0]
        self.nodes = [part.node for part in parts]
        self.plan = Plan(self.joint, self.nodes)
        self.roots, self.how = self.plan.roots, "count"
        if hasattr(self.source, "deals"):
            self.outcomes = self._read(method)
        else:
            self.outcomes = self._count(method) or self._sample(samples, seed)
        self.kept = self._condition()
        self.values = self.kept[self.roots[0]]

    def narrowed(self, value: Any, symbol: str = "==") -> Question:
        """The event that the expression compares so with this value, on the same outcomes."""
        narrow, compare = copy(self), COMPARISONS[symbol]
        narrow.expression = compare(self.expression, value)
        root = Operation("event", symbol, compare, (self.roots[0], Constant("any", value)))
        narrow.nodes = [narrow.expression.node, *self.nodes[1:]]
        narrow.roots = [root, *self.roots[1:]]
        narrow.values = [compare(result, value) for result in self.values]
        return narrow

    def in_order(self, values: Iterable[Any]) -> list[Any]:
        """Numbers rise, True comes before False, and names follow the deck."""
        places: dict[Any, int] = {}

        def key(value: Any) -> tuple[Any, ...]:
            if is_number(value):
                return 0, -value if isinstance(value, bool) else value
            if isinstance(value, tuple):
                return 1, *map(key, value)
            if not places:
                for card in self.plan.knowledge.deck.faces.values():
                    for name in card.attributes.values():
                        places.setdefault(tidy(name), len(places))
            return 2, value is None, places.get(value, len(places)), str(value)

        return sorted(values, key=key)

    def _count(self, method: str) -> Outcomes | None:
        try:
            return count(self.plan, BUDGETS[method])
        except TooLarge:
            if method in ("exact", "quick"):
                raise
            return None

    def _sample(self, samples: int | None, seed: int | None) -> Outcomes:
        from cardkit.odds.sampling import sample

        self.how = "sample"
        if seed is None:
            # An experiment's zone has another name in each process, so it goes by its rank.
            ranks = {zone: str(rank) for rank, zone in enumerate(self.joint.experiments)}
            zones = {ranks.get(zone, zone): row for zone, row in self.plan.knowledge.zones.items()}
            labels = (_label(node, ranks) for root in self.nodes for node in root.walk())
            seed = zlib.crc32(ascii([zones, *labels]).encode())
        # A bag is unpacked in Python, card by card, so that a long one gets fewer deals.
        cards = sum(len(leaf.cards) for leaf in self.plan.bags.values())
        spins = sum(len(cell.slots) for spun in self.plan.spins for cell in spun.cells)
        # Its axis is a long number, with a digit for each value.
        work = spins * (1 + sum(len(leaf.ranks) for leaf in self.plan.bags.values()) // 4)
        samples = samples or max(1000, min(SAMPLES * 10 // max(10, cards), 10**7 // max(1, work)))
        if samples * work > MAX_DRAWS:
            raise BadInput(
                _("That is too many spins to count or to try. Ask about fewer, or fewer samples.")
            )
        return sample(self.plan, samples, seed)

    def _read(self, method: str) -> Outcomes:
        with suppress(BadInput, TypeError):
            # What is the same in every deal is so however the deals are weighed.
            outcomes = count(self.plan, BUDGETS["quick"])
            kept = outcomes if self.given is None else outcomes.where(self.roots[1])
            if len(set(kept[self.roots[0]])) <= 1:
                return outcomes
        if method in ("exact", "quick"):
            raise TooLarge("A reading weighs a sample of deals. Leave out method= for an estimate.")
        deals: Deals = self.source.deals()  # type: ignore[attr-defined]
        rows = [row for row, weight in enumerate(deals.weights) if 0 < weight < inf]
        faces = {
            (zone, index): [deals.zones[row][zone][index] for row in rows]
            for node in self.nodes
            for zone, index in node.unseen
        }
        self.roots, self.how = self.nodes, "reading"
        return Outcomes(
            turn_over(self.nodes, faces, len(rows)).columns,
            [deals.weights[row] for row in rows],
            [deals.groups[row] for row in rows],
        )

    def _condition(self) -> Outcomes:
        if self.given is None:
            return self.outcomes
        with suppress(BadInput, TypeError):  # the condition may rule out the case at fault
            self.outcomes[self.roots[0]]
        kept = self.outcomes.where(self.roots[1])
        if not kept.weights and (self.how == "count" or self._impossible(self.nodes[1])):
            raise BadInput(
                _("That condition cannot happen. Change it, or leave it out.")
                if self.joint.experiments
                else _("That condition cannot happen with these cards. Change it, or leave it out.")
            )
        return kept

    def _impossible(self, node: Node) -> bool:
        """A condition that no sampled deal met may only be rare: counting it alone can tell."""
        plan = Plan(self.joint, [node])
        try:
            return not any(map(truth, count(plan, BUDGETS["auto"])[plan.roots[0]]))
        except TooLarge:
            return False


def require(value: Any, kind: str, user: str) -> Expression:
    """`value`, if it is an expression that can be of this kind."""
    example = "hand.total() < 10" if kind == "event" else "hand.total()"
    if isinstance(value, Expression):
        if kind == "any" or value.node.kind in (kind, "event", "any"):
            return value
    elif isinstance(value, bool):
        example += ", with hand = view['hand 0'] and not view.zones['hand 0']"
    wanted = {"event": "an event", "number": "a number", "any": "a value"}[kind]
    raise TypeError(f"{user} needs {wanted} read from cards, such as {example}.")


def _check_options(method: Any, samples: Any, seed: Any) -> None:
    if not isinstance(method, str) or method not in BUDGETS:
        raise BadInput(f"There is no method {quoted(method)}. {choose_from(BUDGETS)}")
    if samples is not None and not (isinstance(samples, int) and 100 <= samples <= MAX_SAMPLES):
        raise BadInput(f"samples must be a whole number from 100 to {MAX_SAMPLES}.")
    if seed is not None and (not isinstance(seed, int) or seed < 0):
        raise BadInput("seed must be a whole number, 0 or more.")


def _label(node: Node, ranks: dict[str, str]) -> object:
    """What a node does, in a form that is the same in every process."""
    if isinstance(node, Constant):
        return node.value if isinstance(node.value, int | str) else ""
    if isinstance(node, Operation):
        return node.symbol
    return sorted((ranks.get(zone, zone), index) for zone, index in node.unseen)
