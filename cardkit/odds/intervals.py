"""How far a sample's mean may be from the truth, at 95 %."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import fsum, inf, nan, sqrt
from statistics import NormalDist

MIN_DEALS, MIN_GROUPS = 20, 5
"""With a smaller effective sample, or fewer independent groups, the answer is "cannot tell"."""


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: tuple[float, float]
    effective: float
    """The number of independent deals that would be as informative."""


def estimate(
    values: Sequence[float],
    weights: Sequence[float],
    groups: Sequence[Hashable] | None,
    chance: bool,
) -> Estimate:
    """Without `groups`, each weight is a number of independent deals."""
    total = fsum(weights)
    unknown = (0.0, 1.0) if chance else (-inf, inf)
    if not total:
        return Estimate(nan, unknown, 0)
    shares = [weight / total for weight in weights]
    seen = sorted(set(values))
    mean = fsum(map(float.__mul__, shares, values)) if seen[1:] else seen[0]
    spread = fsum(share * (x - mean) ** 2 for share, x in zip(shares, values, strict=True))
    size, freedom = total, total
    if groups is not None:
        masses, errors = defaultdict[Hashable, float](float), defaultdict[Hashable, float](float)
        for group, share, value in zip(groups, shares, values, strict=True):
            masses[group] += share
            errors[group] += share * (value - mean)
        size = freedom = 1 / fsum(mass**2 for mass in masses.values())
        if spread and freedom > 1.5:
            error = fsum(e**2 for e in errors.values()) * freedom / (freedom - 1)
            size = min(1 / fsum(share**2 for share in shares), spread / error if error else inf)
    if size < MIN_DEALS - 1e-6 or freedom < MIN_GROUPS - 1e-6:
        return Estimate(nan, unknown, size)
    z = student_t(freedom - 1)
    if chance or len(seen) == 2:
        low, high = (0.0, 1.0) if chance else seen
        ends = [low + (high - low) * end for end in _wilson((mean - low) / (high - low), size, z)]
    else:
        # A sample that shows a single value may still have missed about 3 deals in `size`.
        half = z * sqrt(spread / size) or 3 * max(1, abs(mean)) / size
        ends = [mean - half, mean + half]
    return Estimate(mean, (min(ends[0], mean), max(ends[1], mean)), size)


def student_t(freedom: float, level: float = 0.95) -> float:
    """The standard errors in half an interval, by the Cornish-Fisher expansion of Student's t.

    At 95 % it is within 0.01 from four degrees of freedom.
    """
    z = NormalDist().inv_cdf((1 + level) / 2)
    first = (z**3 + z) / 4
    second = (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + first / freedom + second / freedom**2 + third / freedom**3


def _wilson(share: float, size: float, z: float) -> tuple[float, float]:
    """Unlike the textbook interval, this one keeps some width at a share of 0 or 1."""
    pull = z * z / size
    centre = share + pull / 2
    half = sqrt(max(0, pull * share * (1 - share)) + pull**2 / 4)
    return max(0.0, (centre - half) / (1 + pull)), min(1.0, (centre + half) / (1 + pull))
