"""A trial that watches two events. Its outcomes are the four cells of a two-way table."""

from fractions import Fraction

from cardkit.odds import Expression, two_way

ALL = ("both", "first", "second", "neither")
FIRST, SECOND = ("both", "first"), ("both", "second")
"""The outcomes in which that event happens."""


def outcome(first: object, second: object) -> str:
    return ALL[2 * (not first) + (not second)]


def chances(first: Expression, second: Expression) -> dict[str, Fraction]:
    table = two_way(first, second, method="exact")
    return {outcome(a, b): table[a, b] for a in (True, False) for b in (True, False)}


def labels(both: str, first: str, second: str, neither: str) -> dict[str, str]:
    return dict(zip(ALL, (both, first, second, neither), strict=True))
