"""Full decks: known values, and agreement with Icepool and scipy.stats."""

import operator
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import reduce
from itertools import combinations
from math import comb
from random import Random

import icepool
import pytest
from scipy import stats

import cardkit as ck
from cardkit.games.animalia import most_medals
from cardkit.odds import TooLarge, combine

FIVE, FOUR = "? ? ? ? ?", "? ? ? ?"


def has_pair(points):
    return any(points.count(n) > 1 for n in points if n)


def has_addition(points):
    numbers = sorted(filter(None, points))
    return any(sum(s[:-1]) == s[-1] for size in (3, 4, 5) for s in combinations(numbers, size))


def miaou(me, rivals):
    spot = ck.position("gabo", me=me, discard="9D", **{f"r{n}": FOUR for n in range(rivals)})
    return reduce(
        operator.and_, (spot["me"].total() < spot[f"r{n}"].total() for n in range(rivals))
    )


def as_fractions(die):
    return {value: Fraction(n, die.denominator()) for value, n in die.items() if n}


def test_perlin_first_hand():
    hand = ck.position("perlin", me=FIVE)["me"]
    pair, addition = hand.map(has_pair, by="points"), hand.map(has_addition, by="points")
    assert ck.P(hand.count("king") >= 1).exact == Fraction(30203, 62712)
    assert ck.P(pair).exact == Fraction(131315, 536536)
    assert ck.P(hand.most_alike(lambda card: card.points or None) >= 2) == ck.P(pair)
    assert ck.P(addition).exact == Fraction(78803, 344916)
    assert ck.P(pair | addition).exact == Fraction(659545, 1609608)


def test_animalia_medals():
    hand = ck.position("animalia", me=FIVE)["me"]
    medals, owl = hand.map(most_medals, by="kind"), hand.count("owl") == 1
    assert ck.E(medals).exact == Fraction(26225, 8976)
    assert ck.P(owl, given=medals == 5).exact == Fraction(271, 694)
    assert ck.P(medals == 5, given=owl).exact == Fraction(271, 1496)
    assert ck.two_way(owl, medals)[True, 5] == Fraction(271, 1496) * Fraction(5, 36)
    assert medals.distribution()[1] == 0 and 1 not in medals.distribution()


def test_gabo_from_a_seat():
    view = ck.new_game("gabo", setup={"hand 0": "? ? 3S 5H", "discard": "9D"}).view(0)
    me, rival = view["hand 0"].total(), view["hand 1"].total()
    assert ck.E(me).exact == Fraction(1034, 49)
    assert ck.P(me < rival, method="quick").exact == Fraction(143132551, 209757240)
    assert ck.E(35 * ~(me < rival)).exact == 35 * (1 - Fraction(143132551, 209757240))


def test_miaou_is_exact_against_two_rivals():
    # Icepool gives the first value: tests/benchmarks/odds.py compares them, too slowly for here.
    assert ck.P(miaou("3S 5H ? ?", 2)).exact == Fraction(99774005563, 196107128700)
    blind = ck.P(miaou(FOUR, 2)).exact
    low, high = ck.P(miaou(FOUR, 2), method="sample", samples=400_000).interval
    assert low - 0.002 < blind < high + 0.002 and blind < Fraction(1, 3)


@pytest.mark.parametrize("rivals", [3, 5])
def test_miaou_at_a_full_table_is_an_estimate_that_repeats(rivals):
    answer = ck.P(miaou("3S 5H ? ?", rivals))
    assert answer.exact is None and answer.interval[0] < float(answer) < answer.interval[1]
    assert float(answer) == float(ck.P(miaou("3S 5H ? ?", rivals)))
    for method in ("quick", "exact"):
        with pytest.raises(TooLarge, match="estimate"):
            ck.P(miaou("3S 5H ? ?", rivals), method=method)


def test_donkeys():
    spot = ck.position("ane", me="blue-day " * 5 + "prout")
    assert ck.E(spot["pile"].wait("cap")).exact == Fraction(91, 9)
    top = ck.position("ane", discard="blue-night")["pile"][0]
    fits = top.colours.has("blue") | (top.time == "night")
    assert ck.P(fits, given=top.kind == "donkey").exact == Fraction(34, 59)
    assert ck.P(top.matches("cap", colours="blue")).exact == Fraction(2, 95)


def test_overlapping_selections_are_the_same_cards():
    pile = ck.position("gabo")["pile"]
    assert ck.P(pile[0].kind == "K", given=pile[:3].count("K") == 1).exact == Fraction(1, 3)
    assert ck.P(pile[0] == pile[:3][0]).exact == 1
    assert len(pile[:2] + pile[:3] + pile[5]) == 4
    assert ck.P(pile.wait("K") < pile.wait("Q")).exact == Fraction(1, 2)
    assert ck.P((pile.wait("K") <= 5) ^ (pile[:5].count("K") > 0)).exact == 0


def test_rows_with_no_unseen_card():
    spot = ck.position("gabo", me="", rival="KH 2S")
    assert dict(spot["me"].total().distribution()) == {0: 1}
    assert ck.P(spot["me"].total() < spot["rival"].total()).exact == 1
    assert ck.E(spot["me"].map(len) + spot["rival"].wait("2")).exact == 2


def test_pools_of_perlin_are_apart():
    spot = ck.position("perlin", me="? ?", **{"court 0": "queen-heart ?"})
    assert ck.E(spot["queens"][0].points).exact == Fraction(4 * 5 + 4 * 10 + 3 * 15, 11)
    both = (spot["court 0"][1].points == 15) & (spot["me"][0] == "king")
    assert ck.P(both).exact == Fraction(3, 11) * Fraction(8, 67)
    assert len(ck.position("perlin", options={"wands": False})["pile"]) == 64


def test_decimals_and_quotients_stay_exact():
    first, second = ck.position({1: 1, 2: 1, 3: 1}, drawn="? ?")["drawn"]
    assert ck.P(first.points * 0.1 == 0.3).exact == Fraction(1, 3)
    assert ck.P(first.points / 3 == 1 / 3).exact == Fraction(1, 3)
    assert ck.E(combine(max, first.points, second.points)).exact == Fraction(8, 3)
    assert ck.E(1 / (first.points - 1), given=first.points > 1).exact == Fraction(3, 4)
    assert ck.E(abs(-first.points) ** 2 % 4).exact == Fraction(2, 3)
    assert ck.P(first.is_in("1", "3")).exact == Fraction(2, 3)


@pytest.mark.parametrize(("game", "size"), [("gabo", 4), ("gabo", 30), ("animalia", 5)])
def test_totals_agree_with_icepool(game, size):
    spot = ck.position(game, me="? " * size)
    deck = icepool.Deck([card.points for card in spot.knowledge.deck])
    assert dict(spot["me"].total().distribution()) == as_fractions(deck.deal(size).sum())


def test_two_hands_agree_with_icepool():
    spot = ck.position("gabo", me="? ?", rival="? ? ?")
    deck = icepool.Deck([card.points for card in spot.knowledge.deck])
    totals = icepool.multiset_function(lambda hands: (hands[0].sum(), hands[1].sum()))
    expected = {tuple(k): p for k, p in as_fractions(totals(deck.deal((2, 3)))).items()}
    assert dict(ck.two_way(spot["me"].total(), spot["rival"].total())) == expected


def test_a_function_of_a_hand_agrees_with_icepool():
    hand = ck.position("gabo", me=FIVE)["me"]
    largest = hand.map(lambda ranks: max(Counter(ranks).values()), by="rank")
    expected = icepool.Deck(range(13), times=4).deal(5).largest_count()
    assert dict(largest.distribution()) == as_fractions(expected)
    for size in (5, 20):
        alike = ck.position("gabo")["pile"][:size].most_alike("rank").distribution(method="quick")
        assert dict(alike) == as_fractions(
            icepool.Deck(range(13), times=4).deal(size).largest_count()
        )


@pytest.mark.parametrize(("red", "blue", "draws"), [(8, 59, 5), (30, 10, 25), (400, 600, 100)])
def test_counts_and_waits_agree_with_scipy(red, blue, draws):
    pile = ck.position({"red": red, "blue": blue})["pile"]
    for value, law in [
        (pile[:draws].count("red"), stats.hypergeom(red + blue, red, draws)),
        (pile.wait("red"), stats.nhypergeom(red + blue, blue, 1, loc=1)),
    ]:
        shares = value.distribution()
        assert sum(shares.values()) == 1
        assert list(map(float, shares.values())) == pytest.approx(law.pmf(list(shares)), rel=1e-8)
        assert float(ck.E(value)) == pytest.approx(law.mean())
        assert float(ck.variance(value)) == pytest.approx(law.var())


def test_a_bridge_hand_agrees_with_scipy():
    hand = ck.position("gabo", me="? " * 13)["me"]
    shape = [hand.count(suit=suit) == n for suit, n in zip("SHDC", (5, 4, 3, 1), strict=True)]
    expected = stats.multivariate_hypergeom.pmf([5, 4, 3, 1], [13] * 4, 13)
    assert float(ck.P(reduce(operator.and_, shape))) == pytest.approx(expected)


def test_a_hand_too_varied_to_count_is_sampled():
    hand = ck.position("gabo", me="? " * 7)["me"]
    low, high = ck.P(hand.map(lambda cards: "AS" in cards), samples=5000).interval
    assert low - 0.01 < 1 - comb(51, 7) / comb(52, 7) < high + 0.01


@pytest.mark.parametrize("game", ["gabo", "animalia", "ane", "perlin"])
def test_the_true_card_is_always_possible_in_play(game):
    rng, table = Random(1), ck.new_game(game, players=3, seed=1)
    for _ in range(150):
        if table.over:
            break
        table.play(rng.choice([m for m in table.moves() if m.verb != "miaou"]))
        view = table.view(0)
        zone = rng.choice([zone for zone, cards in view.zones.items() if cards])
        index = rng.randrange(len(view.zones[zone]))
        shares = view[zone][index].distribution(method="quick")
        assert shares[table.zones[zone][index]] > 0 and sum(shares.values()) == 1


def test_threads_may_share_an_expression():
    event = miaou("3S 5H ? ?", 1)
    with ThreadPoolExecutor(4) as pool:
        answers = set(pool.map(lambda _: ck.P(event).exact, range(16)))
    assert answers == {Fraction(143132551, 209757240)}


def test_counting_and_its_working_import_no_numpy():
    code = """
import sys, cardkit as ck
spot = ck.position("gabo", me="3S 5H ? ?", a="? ? ? ?", b="? ? ? ?")
me = spot["me"].total()
answer = ck.P((me < spot["a"].total()) & (me < spot["b"].total()))
answer.explain("fr"), answer.trials(), me.distribution().plot()
print([name for name in ("numpy", "pandas", "matplotlib") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
