"""Intervals cover the truth, and win rates agree with a count by hand."""

from math import inf
from random import Random

import pandas
import pytest
from scipy import stats

import cardkit as ck
from cardkit.simulation import Mean


def mean_of(values, ends=None):
    mean = Mean(ends)
    for value in values:
        mean.add(value)
    return mean


@pytest.mark.parametrize("deals", [5, 30, 150])
@pytest.mark.parametrize("chance", [0.01, 0.1, 0.5, 0.83, 0.99])
def test_a_rate_s_interval_covers_the_truth(deals, chance):
    coverage = 0
    for wins in range(deals + 1):
        low, high = mean_of([1] * wins + [0] * (deals - wins), (0, 1)).interval
        coverage += stats.binom.pmf(wins, deals, chance) * (low <= chance <= high)
    assert coverage >= 0.94


def test_an_average_gets_student_s_interval_or_none():
    rng = Random(1)
    values = [rng.gauss(80, 30) for _ in range(40)]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean_of(values).interval == pytest.approx(expected, abs=0.02)
    assert mean_of(values[:19]).interval == (-inf, inf)


def table(*games):
    """Each game is its seed, and the bots who won it."""
    return pandas.DataFrame(
        {"game": n, "seed": seed, "seat": seat, "bot": bot, "won": bot in won, "finished": won > ""}
        for n, (seed, won) in enumerate(games)
        for seat, bot in enumerate("ba" if n % 2 else "ab")
    )


def test_ties_share_a_win_and_an_unfinished_game_is_nobody_s():
    results = table((7, "a"), (7, "ab"), (8, "a"), (8, ""))
    rates = ck.win_rates(results)
    assert rates.win_rate.to_dict() == {"a": 2.5 / 4, "b": 0.5 / 4}
    assert (list(rates.games), list(rates.unfinished)) == ([4, 4], [1, 1])
    assert ck.win_rates(results, by="seat").win_rate.to_dict() == {0: 2.5 / 4, 1: 0.5 / 4}


def test_a_deal_played_twice_with_one_result_counts_once():
    once = [(seed, "ab"[seed % 3 == 0]) for seed in range(60)]
    twice = [game for game in once for _ in range(2)]
    columns = ["win_rate", "low", "high"]
    assert ck.win_rates(table(*twice))[columns].equals(ck.win_rates(table(*once))[columns])


def test_a_table_that_would_mislead_is_refused():
    results = table((7, "a"), (7, "ab"))
    for wrong in (results[results.bot == "a"], pandas.concat([results] * 2), [1, 2]):
        with pytest.raises(ck.BadInput):
            ck.win_rates(wrong)
