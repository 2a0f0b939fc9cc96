"""Shortcuts for a question about the make-up of a single hand, where counting merges nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from math import comb
from typing import Any

from cardkit.cards import Card
from cardkit.odds.nodes import Columns, Leaf, Outcomes
from cardkit.odds.plan import Group, Plan


def list_hands(plan: Plan) -> Outcomes | None:
    """Every hand, if the question has a bag that tells all the groups apart."""
    if not plan.bags or plan.waits or plan.spins or len(plan.cells_asked) > 1:
        return None
    groups, size = plan.runs[0].groups, len(plan.cells_asked[0].slots)
    for read, leaf in plan.bags.items():
        ranks = [leaf.ranks[leaf.values[group.cards[0]]] for group in groups]
        if len(set(ranks)) < len(groups):
            continue
        groups = [groups[index] for index in sorted(range(len(groups)), key=ranks.__getitem__)]
        columns: Columns = {
            axis: _column(groups, size, 0, lambda old, g, k, a=a: _plus(old, g.adds[0][a] * k))
            for a, axis in enumerate(plan.axes)
        }
        if leaf.how == "bag" and len(leaf.cards) == size:
            columns[read] = _column(
                groups, size, (), lambda old, g, k, v=leaf.values: _plus(old, (v[g.cards[0]],) * k)
            )
        return Outcomes(columns, _column(groups, size, 1, _choices))
    return None


def _plus(old: list[Any], more: Any) -> list[Any]:
    return [value + more for value in old]


def _choices(old: list[int], group: Group, k: int) -> list[int]:
    choices = comb(len(group.cards), k)
    return [ways * choices for ways in old]


def _column(groups: Sequence[Group], size: int, empty: Any, grow: Callable[..., Any]) -> list[Any]:
    """A value for each hand, where `grow` adds k cards of a group to some smaller hands."""
    hands: list[list[Any]] = [[empty], *([] for _ in range(size))]
    left = sum(len(group.cards) for group in groups)
    for group in groups:
        left -= len(group.cards)
        for n in range(size, max(0, size - left - 1), -1):
            for k in range(1, min(n, len(group.cards)) + 1):
                if hands[n - k]:
                    hands[n] += grow(hands[n - k], group, k)
    return hands[size]


def most_alike(plan: Plan, spend: Callable[[float], None]) -> Outcomes | None:
    """The ways for each largest number of cards alike, if that is all that the question reads."""
    alike = plan.only_alike()
    if not alike or plan.spins or len(plan.cells_asked) > 1:
        return None
    read, leaf = alike
    seen = Counter(leaf.values[card] for card in leaf.cards.values() if isinstance(card, Card))
    groups, size = plan.runs[0].groups, len(leaf.unseen)
    heap = sum(len(group.cards) for group in groups)
    weights: list[int] = []
    values, most = [], leaf.read([c for c in leaf.cards.values() if isinstance(c, Card)])
    while sum(weights) < comb(heap, size):
        spend(len(groups) * (2 + (size * heap) ** 1.6 / 50_000))
        if ways := _at_most(most, leaf, seen, groups, size, heap + 1) - sum(weights):
            values.append(most)
            weights.append(ways)
        most += 1
    return Outcomes({read: values}, weights)


def _at_most(
    most: int, leaf: Leaf, seen: Counter[Any], groups: Sequence[Group], size: int, bits: int
) -> int:
    """The hands with no more than `most` alike. Digit n of `ways` counts those of n cards."""
    ways, mask = 1, (1 << bits * (size + 1)) - 1
    for group in groups:
        value, copies = leaf.values[group.cards[0]], len(group.cards)
        limit = min(size, copies, size if value is None else most - seen[value])
        ways = ways * sum(comb(copies, k) << bits * k for k in range(limit + 1)) & mask
    return ways >> bits * size
