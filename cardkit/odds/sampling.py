"""Estimates: deal many times over with numpy, and tally what comes up."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from cardkit.errors import BadInput
from cardkit.odds.nodes import Columns, Constant, Node, Operation, Outcomes
from cardkit.odds.plan import Plan, Run

BATCH = 8192
"""Deals shuffled side by side: few enough to stay in the processor's cache."""

Array = Any


def sample(plan: Plan, deals: int, seed: int) -> Outcomes:
    rng = np.random.default_rng(seed)
    dealer = _Dealer(plan)
    batches = [dealer.deal(min(BATCH, deals - done), rng) for done in range(0, deals, BATCH)]
    drawn = {node: np.concatenate([batch[node] for batch in batches]) for node in batches[0]}

    # Work out, once for each distinct value, all that depends on a single axis. What is left to
    # tell apart is usually a few truths, so that the deals collapse into a few rows.
    tops = [top for root in plan.roots for top in _tops(root)]
    rows, size, parts = np.zeros(deals, np.int64), 1, []
    for node, column in drawn.items():
        values, index = _distinct(column)
        nodes = [top for top, inputs in tops if node in inputs]
        alone = Outcomes({node: values}, [1] * len(values))
        try:
            results = list(zip(*(alone[top] for top in nodes), strict=True))
        except (BadInput, TypeError):  # the condition may rule out the value at fault
            nodes, results = [node], [(value,) for value in values]
        if nodes:
            ranks = {result: rank for rank, result in enumerate(dict.fromkeys(results))}
            codes = np.array([ranks[result] for result in results]).take(index)
            parts.append((nodes, list(ranks), codes))
            rows, size = rows * len(ranks) + codes, size * len(ranks)
            if size > 2**31:
                rows, size = _distinct(rows)[1], deals
    rows = _distinct(rows)[1]
    weights = np.bincount(rows)
    examples = np.empty(len(weights), np.intp)
    examples[rows] = np.arange(deals)
    columns: Columns = {}
    for nodes, results, codes in parts:
        chosen = [results[code] for code in codes.take(examples).tolist()]
        columns.update(zip(nodes, map(list, zip(*chosen, strict=True)), strict=True))
    return Outcomes(columns, weights.tolist())


class _Dealer:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.types = [
            np.int16 if reach < 2**14 else np.int64 if reach < 2**62 else object
            for axis in plan.axes
            for reach in [sum(max(map(abs, row)) for row in axis.weights.values())]
        ]

    def deal(self, size: int, rng: np.random.Generator) -> dict[Node, Array]:
        plan = self.plan
        sums = [np.zeros(size, dtype) for dtype in self.types]
        waits = [np.full(size, wait.first_seen()) for wait in plan.waits]
        places = [{slot: n for n, slot in enumerate(wait.cards, 1)} for wait in plan.waits]
        for run in plan.runs:
            draws = _draws(run, size, rng)
            for index, cell in enumerate(run.cells):
                nothing = (0,) * len(sums)
                adds = zip(*(group.adds.get(index, nothing) for group in run.groups), strict=True)
                tables = [
                    (total, np.array(row, total.dtype))
                    for total, row in zip(sums, adds, strict=True)
                    if any(row)
                ]
                marks = np.array([plan.marks[group.cards[0]] for group in run.groups]).T
                for slot in cell.slots:
                    groups = next(draws)
                    for total, table in tables:
                        total += table.take(groups)
                    for wait, place, hits in zip(waits, places, marks, strict=True):
                        if slot in place:
                            np.minimum(wait, place[slot], out=wait, where=hits.take(groups))
        return dict(zip([*plan.axes, *plan.waits], sums + waits, strict=True))


def _draws(run: Run, size: int, rng: np.random.Generator) -> Iterator[Array]:
    """The group of each card in turn, from `size` Fisher-Yates shuffles at once."""
    cards = [index for index, group in enumerate(run.groups) for _ in group.cards]
    decks = np.repeat(np.array(cards, np.min_scalar_type(len(run.groups))), size)
    lanes, dealt = np.arange(size, dtype=np.uint32), 0
    for index, cell in enumerate(run.cells):
        # A narrower pool's faces come first, and swaps among them keep it so.
        end = sum(len(group.cards) for group in run.groups if index in group.adds)
        for _ in cell.slots:
            picks = rng.integers(dealt, end, size, np.uint32)
            picks *= size
            picks += lanes
            places = picks.astype(np.intp)
            yield decks.take(places).astype(np.intp)
            decks[places] = decks[dealt * size : (dealt + 1) * size].copy()
            dealt += 1


def _tops(node: Node) -> Iterator[tuple[Node, set[Node]]]:
    """The largest parts of a tree that depend on one axis or wait alone."""
    inputs = {part for part in node.walk() if not isinstance(part, Operation | Constant)}
    if len(inputs) == 1:
        yield node, inputs
    elif isinstance(node, Operation):
        for arg in node.args:
            yield from _tops(arg)


def _distinct(column: Array) -> tuple[list[Any], Array]:
    """The distinct values, and the index of each entry among them."""
    low = column.min()
    if column.dtype == object or column.max() - low > 10**6:
        values, index = np.unique(column, return_inverse=True)
        return values.tolist(), index
    column = (column - low).astype(np.intp, copy=False)
    present = np.bincount(column) > 0
    return (np.flatnonzero(present) + low).tolist(), (np.cumsum(present) - 1).take(column)
