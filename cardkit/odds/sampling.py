"""Estimates: deal many times over with numpy, and tally what comes up."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from cardkit.errors import BadInput
from cardkit.odds.nodes import Columns, Constant, Node, Operation, Outcomes
from cardkit.odds.plan import Plan, Run, Spun

BATCH = 8192
"""Deals shuffled side by side: few enough to stay in the processor's cache."""
MAX_TABLE = 10**6

Array = Any


def sample(plan: Plan, deals: int, seed: int) -> Outcomes:
    rng = np.random.SFC64(seed)
    dealer = _Dealer(plan)
    batches = [dealer.deal(min(BATCH, deals - done), rng) for done in range(0, deals, BATCH)]
    drawn = {node: np.concatenate([batch[node] for batch in batches]) for node in batches[0]}
    if len(drawn) == 1:
        ((node, column),) = drawn.items()
        kept, counts = np.unique(column, return_counts=True)
        return Outcomes({node: kept.tolist()}, counts.tolist())

    # Work out, once for each distinct value, all that depends on a single axis. What is left to
    # tell apart is usually a few truths, so that the deals collapse into a few rows.
    tops = [top for root in plan.roots for top in _tops(root)]
    rows, size, parts = np.zeros(deals, np.intp), 1, []
    for node, column in drawn.items():
        values, relabel = _distinct(column)
        nodes = [top for top, inputs in tops if node in inputs]
        alone = Outcomes({node: values}, [1] * len(values))
        try:
            results = list(zip(*(alone[top] for top in nodes), strict=True))
        except (BadInput, TypeError):  # the condition may rule out the value at fault
            nodes, results = [node], [(value,) for value in values]
        if nodes:
            ranks = {result: rank for rank, result in enumerate(dict.fromkeys(results))}
            codes = relabel([ranks[result] for result in results])
            parts.append((nodes, list(ranks), codes))
            rows *= len(ranks)
            rows += codes
            size *= len(ranks)
            if size > MAX_TABLE:
                values, relabel = _distinct(rows)
                rows, size = relabel(range(len(values))).astype(np.intp), len(values)
    weights = np.bincount(rows)
    examples = np.empty(len(weights), np.intp)
    examples[rows] = np.arange(deals)
    examples, weights = examples[weights > 0], weights[weights > 0]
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

    def deal(self, size: int, rng: np.random.SFC64) -> dict[Node, Array]:
        plan = self.plan
        sums = [np.zeros(size, dtype) for dtype in self.types]
        waits = [np.full(size, wait.first_seen()) for wait in plan.waits]
        places = [{slot: n for n, slot in enumerate(wait.cards, 1)} for wait in plan.waits]
        drawn: dict[Node, Array] = dict(zip([*plan.axes, *plan.waits], sums + waits, strict=True))
        for run in [*plan.runs, *plan.spins]:
            draws = (
                _spins(run, drawn, size, rng) if isinstance(run, Spun) else _draws(run, size, rng)
            )
            for index, cell in enumerate(run.cells):
                nothing = (0,) * len(sums)
                adds = zip(*(group.adds.get(index, nothing) for group in run.groups), strict=True)
                tables = [
                    (total, np.array(row, total.dtype))
                    for total, row in zip(sums, adds, strict=True)
                    if any(row)
                ]
                marks = [
                    np.array([w.values.get(g.cards[0], False) for g in run.groups])
                    for w in plan.waits
                ]
                for slot in cell.slots:
                    groups = next(draws)
                    for total, table in tables:
                        total += table.take(groups)
                    for wait, place, hits in zip(waits, places, marks, strict=True):
                        if slot in place:
                            np.minimum(wait, place[slot], out=wait, where=hits.take(groups))
        return drawn


def _draws(run: Run, size: int, rng: np.random.SFC64) -> Iterator[Array]:
    """The group of each card in turn, from `size` Fisher-Yates shuffles at once."""
    cards = [index for index, group in enumerate(run.groups) for _ in group.cards]
    decks = np.repeat(np.array(cards, np.min_scalar_type(len(run.groups))), size)
    lanes, places, dealt = np.arange(size), np.empty(size, np.int64), 0
    for index, cell in enumerate(run.cells):
        # A narrower pool's faces come first, and swaps among them keep it so.
        end = sum(len(group.cards) for group in run.groups if index in group.adds)
        for _ in cell.slots:
            # Scaling 32 random bits favours no card by more than one part in a million.
            places[:] = rng.random_raw(size // 2 + 1).view(np.uint32)[:size]
            places *= end - dealt
            places >>= 32
            places *= size
            places += lanes
            yield decks.take(places).astype(np.intp)
            decks[places] = decks[:size].copy()
            decks = decks[size:]
            dealt += 1


def _spins(
    spun: Spun, drawn: dict[Node, Array], size: int, rng: np.random.SFC64
) -> Iterator[Array]:
    """The group of each spin in turn, each deal on the spinner that its earlier stages pick."""
    spinners, branches = spun.experiment.spinners, np.zeros(size, np.intp)
    if spun.cause:
        so_far = Outcomes({node: column.tolist() for node, column in drawn.items()}, [1] * size)
        places = {cause: place for place, cause in enumerate(spinners)}
        branches[:] = [places[cause] for cause in so_far[spun.cause]]
    # The spinners lie end to end on a line, each over a length of 1.
    ends = np.array(
        [
            place + end / spinner.total
            for place, spinner in enumerate(spinners.values())
            for end in accumulate(spun.weights(spinner))
        ]
    )
    while True:
        pointers = branches + (rng.random_raw(size) >> np.uint64(24)) / 2.0**40
        yield np.searchsorted(ends, pointers, "right") - branches * len(spun.groups)


def _tops(node: Node) -> Iterator[tuple[Node, set[Node]]]:
    """The largest parts of a tree that depend on one axis or wait alone."""
    inputs = {part for part in node.walk() if not isinstance(part, Operation | Constant)}
    if len(inputs) == 1:
        yield node, inputs
    elif isinstance(node, Operation):
        for arg in node.args:
            yield from _tops(arg)


def _distinct(column: Array) -> tuple[list[Any], Callable[[Sequence[int]], Array]]:
    """The distinct values, and a function that swaps each entry for its value's label."""
    low = column.min()
    if column.dtype == object or column.max() - low > MAX_TABLE:
        values, index = np.unique(column, return_inverse=True)
        return values.tolist(), lambda labels: np.array(labels).take(index)
    index = np.subtract(column, low, dtype=np.intp)
    present = np.flatnonzero(np.bincount(index))

    def relabel(labels: Sequence[int]) -> Array:
        table = np.zeros(present[-1] + 1, np.min_scalar_type(len(labels)))
        table[present] = labels
        return table.take(index)

    return (present + low).tolist(), relabel
