"""Exact counting for spins. Many repeats are counted, never listed.

A spin adds a vector to the axes, so it is a polynomial whose coefficients are the weights. A cell
of n spins is its nth power, and independent cells multiply.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from math import comb, lcm, prod
from operator import add
from typing import Any

from cardkit.odds.nodes import Constant, Operation, Outcomes
from cardkit.odds.plan import Plan, Spun
from cardkit.odds.spinners import Spinner

Sums = dict[tuple[int, ...], int]
"""The weight of each vector of sums."""
Spend = Callable[..., None]


def spin(plan: Plan, spun: Spun, outcomes: Outcomes, spend: Spend) -> Outcomes:
    """The outcomes once this experiment is added to them."""
    experiment, axes = spun.experiment, len(plan.axes)
    nodes = [*plan.axes, *(wait for wait in plan.waits if wait in outcomes.columns)]
    causes = outcomes[spun.cause] if spun.cause else [None] * len(outcomes.weights)
    branches: dict[Any, Sums] = defaultdict(dict)
    rows = zip(*map(outcomes.columns.__getitem__, nodes), strict=True)
    for cause, row, weight in zip(causes, rows, outcomes.weights, strict=True):
        branches[cause][row] = weight
    # Every branch must share out the same total weight.
    common = lcm(*(experiment.spinners[cause].total for cause in branches))
    after: Sums = {}
    for cause, sums in branches.items():
        spinner = experiment.spinners[cause]
        for index, cell in enumerate(spun.cells):
            once: Sums = defaultdict(int)
            for group, weight in zip(spun.groups, spun.weights(spinner), strict=True):
                if weight:
                    vector = group.adds[index] + (0,) * (len(nodes) - axes)
                    once[vector] += weight * (common // spinner.total)
            sums = _product(sums, _power(once, len(cell.slots), spend), spend)
        for row, weight in sums.items():
            after[row] = after.get(row, 0) + weight
    columns = zip(nodes, map(list, zip(*after, strict=True)), strict=True)
    return Outcomes(dict(columns), list(after.values()))


def _product(first: Sums, second: Sums, spend: Spend) -> Sums:
    words = (max(first.values()).bit_length() + 64) * (max(second.values()).bit_length() + 64)
    spend(len(first) * len(second) * (0.4 + words / 500_000))
    product: Sums = defaultdict(int)
    for row, weight in first.items():
        for other, times in second.items():
            product[tuple(map(add, row, other))] += weight * times
        spend(0, too_many=len(product) > 500_000)
    return product


def _power(once: Sums, n: int, spend: Spend) -> Sums:
    if n == 1:
        return once
    lows = list(map(min, zip(*once, strict=True)))
    highs = map(max, zip(*once, strict=True))
    spans = [n * (high - low) + 1 for low, high in zip(lows, highs, strict=True)]
    # One number stands for a vector: its digits, in these bases, are the sums above the lowest.
    strides = [prod(spans[:axis]) for axis in range(len(spans))]
    packed = {
        sum([(x - low) * stride for x, low, stride in zip(row, lows, strides, strict=True)]): weight
        for row, weight in once.items()
    }
    bags, places = comb(n + len(once) - 1, n), n * (max(packed) - min(packed)) + 1
    size, outcomes = n * sum(once.values()).bit_length() // 8, min(bags, places)
    spend(0, too_many=outcomes > 500_000 or outcomes * size > 50_000_000)
    if places <= 4 * bags:
        spend(places * len(once) * (0.2 + size / 2000))
        ways = _by_recurrence(packed, n)
    else:
        spend(bags * (3 + size / 100))
        ways = _by_multinomials(packed, n)
    columns = [
        [code // stride % span + n * low for code in ways]
        for low, stride, span in zip(lows, strides, spans, strict=True)
    ]
    return dict(zip(zip(*columns, strict=True), ways.values(), strict=True))


def _by_recurrence(terms: dict[int, int], n: int) -> dict[int, int]:
    """J. C. P. Miller's recurrence for the power of a polynomial. It suits one with few gaps."""
    (low, first), *rest = sorted(terms.items())
    steps = [(degree - low, weight) for degree, weight in rest]
    ways = [first**n]
    for k in range(1, n * (max(terms) - low) + 1):
        earlier = [(j * (n + 1) - k) * weight * ways[k - j] for j, weight in steps if j <= k]
        ways.append(sum(earlier) // (k * first))
    return {n * low + k: weight for k, weight in enumerate(ways) if weight}


def _by_multinomials(terms: dict[int, int], n: int) -> dict[int, int]:
    """Share the spins out among the terms, in every way."""
    items, ways = list(terms.items()), defaultdict[int, int](int)
    stack = [(0, n, 0, 1)]
    while stack:
        start, left, code, number = stack.pop()
        for index, (degree, weight) in enumerate(items[start:], start + 1):
            ways[code + left * degree] += number * weight**left
            for k in range(1, left if index < len(items) else 0):
                stack.append(
                    (index, left - k, code + k * degree, number * comb(left, k) * weight**k)
                )
    return ways


def most_alike(plan: Plan, spend: Spend) -> Outcomes | None:
    """The ways for each largest number of spins alike, if that is all that the question reads.

    Where it is only compared with a number, all the values above that number are kept as one.
    """
    alike = plan.only_alike()
    if not alike or plan.runs or plan.spins[1:] or plan.spins[0].cause:
        return None
    (read, leaf), spun = alike, plan.spins[0]
    if len(leaf.unseen) < len(leaf.cards):
        return None
    size, spinner = len(leaf.cards), spun.experiment.spinners[None]
    sectors = _sectors(spun, spinner, leaf.values)
    root, last = plan.roots[0], size
    if not plan.roots[1:] and isinstance(root, Operation) and root.kind == "event":
        bounds = [arg.value for arg in root.args if isinstance(arg, Constant)]
        if read in root.args and [type(bound) for bound in bounds] == [int]:
            last = min(size, bounds[0] - (root.symbol in (">=", "<") and root.args[0] is read))
    values, weights, so_far, total = [], [], 0, spinner.total**size
    for most in range(last + 1):
        if so_far < total:
            spend(size * (len(sectors) * most + (len(sectors) - 1) * size) * (0.4 + size / 300))
            if ways := _at_most(most, sectors, size) - so_far:
                values.append(most)
                weights.append(ways)
                so_far += ways
    if so_far < total:
        values.append(max(0, last + 1))
        weights.append(total - so_far)
    return Outcomes({read: values}, weights)


def _sectors(spun: Spun, spinner: Spinner, values: Any) -> Counter[tuple[int, bool]]:
    """How many sectors have each weight, and whether they have a value that can be shared."""
    counted = (values[group.cards[0]] is not None for group in spun.groups)
    return Counter(zip(spun.weights(spinner), counted, strict=True))


def _at_most(most: int, sectors: Counter[tuple[int, bool]], size: int) -> int:
    """The sequences with no sector more than `most` times, by exponential generating functions."""
    ways: list[int] = []
    for (weight, is_counted), copies in sectors.items():
        limit, power = most if is_counted else size, [1]
        for k in range(1, size + 1):
            terms = (
                (copies * comb(k - 1, j - 1) - comb(k - 1, j)) * weight**j * power[k - j]
                for j in range(1, min(k, limit) + 1)
            )
            power.append(sum(terms))
        if ways:
            power = [
                sum(comb(k, j) * ways[j] * power[k - j] for j in range(k + 1))
                for k in range(size + 1)
            ]
        ways = power
    return ways[size]
