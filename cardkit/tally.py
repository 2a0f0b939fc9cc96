"""Win rates and averages from many games, with 95 % intervals.

Games on one deal are not independent, so the unit is the deal: its games are averaged first.
"""

from __future__ import annotations

from math import inf, nan, sqrt
from typing import TYPE_CHECKING

from cardkit.errors import BadInput
from cardkit.i18n import Messages
from cardkit.odds.intervals import MIN_DEALS, Z

if TYPE_CHECKING:
    import pandas

_ = Messages(__file__)


class Mean:
    """The running mean of one number from each deal. `ends` are its least and greatest, if any."""

    def __init__(self, ends: tuple[float, float] | None = None) -> None:
        self.ends, self.count, self._sum, self._squares = ends, 0, 0.0, 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self._sum += value
        self._squares += value * value

    @property
    def value(self) -> float:
        return self._sum / self.count if self.count else nan

    @property
    def interval(self) -> tuple[float, float]:
        count, total, squares = self.count, self._sum, self._squares
        low, high = self.ends or (-inf, inf)
        if self.ends:
            # Two made-up deals at each end, as Agresti and Coull add for a proportion: ten wins
            # in ten do not prove that a bot never loses.
            count, total = count + 4, total + 2 * (low + high)
            squares += 2 * (low * low + high * high)
        elif count < MIN_DEALS:
            return low, high
        centre = total / count
        student = Z + 2.4 / (count - 1)
        half = student * sqrt(max(0, squares / count - centre**2) / (count - 1))
        return max(low, centre - half), min(high, centre + half)


def win_rates(results: pandas.DataFrame, by: str = "bot") -> pandas.DataFrame:
    """How often each bot, or each seat, wins in the `results` of `simulate`, with an interval.

    Seats that tie share the win, and an unfinished game is nobody's. A bot that holds several
    seats gets the rate of one seat.
    """
    import pandas

    if not isinstance(results, pandas.DataFrame) or not {"game", "seed", "won"} <= {*results}:
        raise BadInput(_("Give the table that ck.simulate returned."))
    if by not in ("bot", "seat"):
        raise BadInput(_("Win rates go by bot or by seat."))
    games = results.groupby(["seed", "game"])
    seats = games["seat"].transform("size")
    if (seats < 2).any() or (seats != games["seat"].transform("max") + 1).any():
        raise BadInput(_("Give every row of each game, once, from one run of ck.simulate."))
    shares = results.assign(share=results["won"] / games["won"].transform("sum").clip(lower=1))
    rows = {}
    for name, own in shares.groupby(by, sort=False):
        mean = Mean((0, 1))
        for share in own.groupby("seed")["share"].mean():
            mean.add(share)
        unfinished = own.loc[~own["finished"], "game"].nunique()
        rows[name] = mean.value, *mean.interval, own["game"].nunique(), unfinished
    columns = ["win_rate", "low", "high", "games", "unfinished"]
    return pandas.DataFrame([*rows.values()], pandas.Index([*rows], name=by), columns)
