"""Intervals cover the truth as often as they claim, and an estimate never passes for a count."""

import math
from random import Random
from types import SimpleNamespace

import pytest

import cardkit as ck
from cardkit.odds import Deals, select

SPOT = ck.position("gabo", me="3S 5H ? ?", rival="? ? ? ?", discard="9D")
ME, RIVAL = SPOT["me"].total(), SPOT["rival"].total()
URN = ck.position({"red": 3, "blue": 7}, drawn="?").knowledge


@pytest.mark.parametrize(
    ("ask", "value", "given"),
    [
        (ck.P, ME < RIVAL, None),
        (ck.P, ME <= 9, None),
        (ck.P, ME < RIVAL, SPOT["rival"].count("K") > 0),
        (ck.E, ME, None),
        (ck.E, 35 * (ME >= RIVAL), None),
        (ck.variance, RIVAL, None),
    ],
    ids=["even", "rare", "given", "mean", "penalty", "variance"],
)
def test_sampled_intervals_cover_95_times_in_100(ask, value, given):
    truth = ask(value, given).exact
    answers = [ask(value, given, method="sample", samples=1000, seed=seed) for seed in range(400)]
    covered = sum(answer.interval[0] <= truth <= answer.interval[1] for answer in answers)
    assert 367 <= covered <= 393  # 380, give or take three standard deviations


def reading(deals, weights, groups):
    return SimpleNamespace(knowledge=URN, deals=lambda: Deals(deals, weights, groups))


def chains(rng, count, length):
    """Sticky chains, weighted so that a red card has the chance 3 × 2 / (3 × 2 + 7)."""
    deals, groups = [], []
    for chain in range(count):
        deal = None
        for _ in range(length):
            deal = deal if deal and rng.random() < 0.8 else {"drawn": [rng.choice(URN.deck)]}
            deals.append(deal)
            groups.append(chain)
    return reading(deals, [1 + (deal["drawn"][0] == "red") for deal in deals], groups)


@pytest.mark.parametrize(("count", "length"), [(8, 120), (60, 10)])
def test_intervals_of_a_reading_allow_for_weights_and_chains(count, length):
    rng = Random(count)
    answers = [ck.P(select(chains(rng, count, length), "drawn")[0] == "red") for _ in range(300)]
    assert 272 <= sum(a.interval[0] <= 6 / 13 <= a.interval[1] for a in answers) <= 297
    assert sum(answer.effective for answer in answers) / 300 < count * length / 3


def test_a_collapsed_reading_cannot_tell():
    deals = [{"drawn": [card]} for card in URN.deck] * 50
    for source in [
        reading(deals, [1e9] + [1] * 499, range(500)),
        reading(deals, [1] * 500, [0] * 250 + [1] * 250),
        reading(deals, [0] * 500, range(500)),
        reading([], [], []),
    ]:
        card = select(source, "drawn")[0]
        answer = ck.P(card == "red")
        assert answer.cannot_tell and math.isnan(answer) and answer.interval == (0, 1)
        assert str(answer) == "cannot tell" and "cannot tell" in str(answer.explain())
        assert card.distribution().cannot_tell and "too small" in str(card.distribution())
        assert ck.variance(select(source, "drawn").count("red")).cannot_tell
        assert ck.P((card == "red") | (card == "blue")).exact == 1


def test_a_reading_says_what_it_assumes_and_does_not_mix_with_its_view():
    card = select(chains(Random(0), 60, 10), "drawn")[0]
    answer = ck.P(card == "red")
    assert "rivals play as supposed" in str(answer.explain()) and "estimate" in str(answer)
    assert "1,000 trials" in str(answer.trials())
    with pytest.raises(TypeError, match="two views"):
        ck.P(card == select(SimpleNamespace(knowledge=URN), "drawn")[0])


def test_an_event_that_no_sample_shows_is_not_called_impossible():
    hand = ck.position("gabo", me="? ? ? ?")["me"]
    never = ck.P(hand.count("K") == 4, method="sample", samples=200, seed=1)
    assert float(never) == 0 < never.interval[1]
    assert str(never) == "<\u00a01.9% (estimate)"
    assert ck.P(
        hand[0] == "KS", given=hand.count("K") == 4, method="sample", samples=200
    ).cannot_tell
    with pytest.raises(ck.BadInput, match="cannot happen"):
        ck.P(hand[0] == "KS", given=hand.count("K") == 5, method="sample")


def test_every_display_of_an_estimate_says_so():
    shares = ME.distribution(method="sample")
    table = ck.two_way(ME < 15, RIVAL < 15, method="sample")
    for shown in (shares, shares.mean(), shares.chance(20), table):
        assert shown.estimated
        for text in (str(shown), shown._repr_html_(), str(shown.explain())):
            assert "estimate" in text
    assert "estimate" in shares.plot() and "estimate" in shares.to_pandas().name
