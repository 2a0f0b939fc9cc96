"""Advice, against results that can be worked out by hand."""

import math
import pickle
from random import Random

import pytest

import cardkit as ck
from cardkit.analysis.advice import Advice
from cardkit.bots import sensible_for
from cardkit.bots.equivalent_moves import first_equivalent
from cardkit.bots.race import Race
from cardkit.bots.stratified import Stratified
from cardkit.events import move
from cardkit.games.animalia import medals
from cardkit.table import Facing
from tests.benchmarks.advice import position

SENSIBLE = ck.bot("sensible")


def first(name, players, wanted, **options):
    """The first position of sensible play that is as wanted."""
    for seed in range(1000):
        game = ck.new_game(name, players, seed, **options)
        while not game.over:
            view = game.view(game.turn)
            if wanted(view):
                return view
            game.play(SENSIBLE(view))
    raise AssertionError(f"No such position in 1,000 games of {name}.")


def test_the_worth_of_miaou_is_the_counted_one():
    view = ck.new_game("gabo", seed=1, setup={"hand 0": "? ? KH KD", "discard": "9D"}).view(0)
    mine, hers = view["hand 0"].total(), view["hand 1"].total()
    expected = float(ck.E((mine < hers) * (hers + 35) - 35))
    advice = ck.advice(view)
    miaou = next(row for row in advice.rows if row.move == "miaou")
    assert miaou.interval[0] < expected < miaou.interval[1]
    assert sorted(row.move for row in advice.rows) == sorted(view.moves())
    values = [row.value for row in advice.rows if row.move != advice.best]
    assert values == sorted(values, reverse=True)
    assert advice.rows[0].move == advice.best not in ("take 2", "take 3")


def test_a_bet_on_a_sure_win_is_worth_its_stake():
    view = first("ane", 3, lambda v: "lay sister" in v.moves() and _about_to_win(v))
    advice = ck.advice(view, budget=2000)
    worths = {worth.move: worth.value for worth in advice.worths}
    assert worths == {f"lay sister {seat}": 100 if seat == view.seat else -100 for seat in range(3)}
    assert advice.best == f"lay sister {view.seat}"
    assert "lay sister" not in advice.ties
    assert f"A bet on player {view.seat + 1}: 100 crottins" in repr(advice)


def _about_to_win(view):
    game = view.imagine(Random(0))
    game.play("lay sister")
    return game.scored and not any(bet is not None for bet in view.state.bets)


def test_the_last_owl_is_worth_its_medals_and_the_bonus():
    view = first("animalia", 2, lambda view: view.round == 3 and view.state.phase == "owl")
    kinds = [card.kind for card in view.zones[f"open {view.seat}"]]
    worths = ck.advice(view, budget=1000).worths
    assert len(worths) == 5
    for worth in worths:
        earned = medals(kinds, worth.move.args[0])
        species = zip(
            ["cat", "dog", "horse", "parrot", "rabbit"], view.state.medals[view.seat], strict=True
        )
        totals = [held + earned.get(name, 0) for name, held in species]
        assert worth.value == sum(totals) + 5 * (max(totals) >= 5)


def test_queens_that_nobody_has_seen_count_as_one():
    game = ck.new_game("perlin", seed=1, setup={"hand 0": "king 1 3 5 7"})
    advice = ck.advice(game.view(0), budget=6000)
    kings = [row for row in advice.rows if row.move.verb == "king"]
    assert [row.same_as for row in kings] == [None, *["king 0"] * 11]
    assert len({(row.value, row.interval, row.tied) for row in kings}) == 1
    assert "king 1" not in repr(advice) and "count as one" in advice.verdict
    assert all(0 <= row.interval[0] <= row.value <= row.interval[1] <= 1 for row in advice.rows)
    assert advice.best == "king 0" and "clearly the best" in repr(advice)
    with ck.language("fr"):
        assert "chances de gagner" in advice._repr_html_()
        assert advice.figure(0.416) == "42\u00a0%"
        assert advice.figure(0.998) == "99,8\u00a0%"
        assert advice.figure(1.0) == ">\u00a099\u00a0%"


def test_a_card_that_anyone_has_seen_is_like_no_other():
    game = ck.new_game("gabo", seed=1, setup={"pile": "JS"})
    game.play("draw")
    likes = first_equivalent(game.view(0).imagine(Random(1)), game.moves())
    # Cards 0 and 1 of each hand are unseen. Each seat has seen its own 2 and 3.
    assert {one: like for one, like in likes.items() if one != like} == {
        "swap 1": "swap 0",
        "match 1": "match 0",
        "match 1 2": "match 0 2",
        "match 1 3": "match 0 3",
        **{f"trade {mine} 1 1": f"trade {mine} 1 0" for mine in (0, 2, 3)},
        **{f"trade 1 1 {hers}": f"trade 0 1 {hers}" for hers in (0, 2, 3)},
        "trade 1 1 1": "trade 0 1 0",
    }


def test_unseen_cards_are_not_alike_if_their_place_matters():
    class Toll(ck.Game):
        name, deck = "toll", ck.Deck(ck.Card(str(n)) for n in range(4))
        layout = {"pile": Facing.DOWN}

        def start_round(self):
            self.shuffle()

        def legal_moves(self):
            return [move("turn", index) for index in range(4)]

        def play_turn(self, index):
            self.table.show("pile", index)
            self.award(0, index // 2, "The toll.")

    game = Toll(seed=1)
    assert [*first_equivalent(game, game.moves()).values()] == [*["turn 0"] * 2, *["turn 2"] * 2]


def test_moves_of_equal_worth_are_seldom_told_apart():
    """Every guess wins one time in six, so each verdict of "worse" is a mistake."""

    class Guess(ck.Game):
        name, deck = "guess", ck.Deck(ck.Card(str(n)) for n in range(6))
        layout = {"pile": Facing.DOWN}

        def start_round(self):
            self.shuffle()

        def legal_moves(self):
            return [move("guess", n) for n in range(6)]

        def play_guess(self, n):
            self.end_game([int(self.table.show("pile", 0) != str(n))])

    sensible_for(Guess)(lambda view: move("guess", 0))
    rows = []
    for dice in range(40):
        race = Race(Guess(seed=1).view(0), 1000, Random(dice))
        race.run(sure=3, enough=48)
        rows += Advice(race).rows
    assert not any(row.same_as for row in rows)
    assert sum(not row.tied for row in rows) <= 0.05 * len(rows)
    assert sum(row.interval[0] <= 1 / 6 <= row.interval[1] for row in rows) >= 0.9 * len(rows)


@pytest.mark.parametrize(
    ("name", "players", "moves", "options"),
    [("animalia", 2, 120, {}), ("ane", 6, 300, {"sister_trades": True})],
)
def test_hundreds_of_moves_stay_within_the_budget(name, players, moves, options):
    view = first(name, players, lambda view: len(view.moves()) >= moves, **options)
    race = Race(view, 8000, Random(1))
    race.run(sure=2)
    assert race.spent < 8000 * 1.2
    advice = ck.advice(view, budget=8000)
    untried = [row for row in advice.rows if not row.deals]
    assert len(advice.rows) == len(view.moves())
    assert all(math.isnan(row.value) and not row.tied for row in untried)
    assert ("untried" in repr(advice)) == bool(untried) == (name == "ane")


def test_search_calls_a_miaou_that_the_sensible_bot_is_too_shy_for():
    """Two red kings and two unseen cards make 13 on average, against 27."""
    view = ck.new_game("gabo", seed=1, setup={"hand 0": "? ? KH KD", "discard": "9D"}).view(0)
    assert SENSIBLE(view) == "draw"
    assert ck.bot("search", budget=20_000)(view, Random(1)) == "miaou"


def test_search_does_not_call_miaou_on_a_rival_who_has_shown_low_cards():
    """She knows all her cards and turned down a 5, so 13 is unlikely to be the lowest total."""
    setup = {"hand 0": "? ? KH KD", "hand 1": "9S 9H 4S 4H", "discard": "KS"}
    game = ck.new_game("gabo", seed=1, setup={**setup, "pile": "KC 3S QS 2S QH 5S"})
    for reply in "swap 0", "swap 1", "discard":
        for step in "draw", "discard", "draw", reply:
            game.play(step)
    calls = [ck.bot("search")(game.view(0), Random(n)) == "miaou" for n in range(10)]
    assert sum(calls) <= 2


def test_the_sensible_move_comes_first_unless_another_is_clearly_better():
    """At five seats, a king and a discard are too near to tell apart."""
    advice = ck.advice(ck.new_game("perlin", 5, seed=1, setup={"hand 0": "king 2 9 4 8"}).view(0))
    assert advice.rows[0].move == advice.best == advice.sensible == "king 0" and advice.ties
    assert "cannot be told apart" in repr(advice)
    # Two red kings and two unseen cards make 13 on average, against 27.
    view = ck.new_game("gabo", seed=1, setup={"hand 0": "? ? KH KD", "discard": "9D"}).view(0)
    advice = ck.advice(view, budget=20_000)
    assert (advice.rows[0].move, advice.best, advice.sensible) == ("miaou", "miaou", "draw")


@pytest.mark.parametrize(
    ("name", "move"),
    [("gabo", "draw"), ("perlin", "jester"), ("ane", "lay sister"), ("animalia", "owl cat")],
)
def test_advice_can_be_pickled(name, move):
    advice = ck.advice(first(name, 2, lambda view: move in view.moves()), budget=100)
    assert repr(pickle.loads(pickle.dumps(advice))) == repr(advice)


def test_one_move_or_none():
    game = ck.new_game("gabo", seed=1)
    with pytest.raises(ck.BadInput, match="no move to make"):
        ck.advice(game.view(1))
    game.play("miaou")
    advice = ck.advice(game.view(1), budget=500)
    assert (advice.best, advice.verdict) == ("deal", "There is only one move.")


def test_a_reading_knows_when_its_guesses_descend_from_a_few():
    read = ck.reading(position("perlin", 5, 106), "sensible", budget=2000)
    rng, hands = Random(1), set()
    for _deal in range(300):
        zones = read.imagine(rng).zones
        hands.add((zones["hand 0"][:4], zones["hand 2"][:4]))
    assert read.sample_size <= len(hands)


def test_stratified_deals_put_each_card_on_top_equally_often():
    dealer = Stratified(1)
    deals = [dealer.next_deal().sample(range(32), 32) for _deal in range(3200)]
    assert all(sorted(deal) == [*range(32)] for deal in deals)
    assert sorted(deal[0] for deal in deals[:32]) == [*range(32)]
    for place in range(32):  # 100 are expected, with a standard deviation of 10 at most.
        assert 55 < sum(deal[place] == 7 for deal in deals) < 145
    assert 1450 < sum(deal[0] < deal[-1] for deal in deals) < 1750


@pytest.mark.slow
def test_hands_that_compete_for_a_few_cards_do_not_ruin_the_advice():
    """The pile has been reshuffled, so the rivals' older cards are a known few.

    The chances are those of 1,600 play-outs to the end, each to within 2 points.
    """
    rows = {row.move: row for row in ck.advice(position("perlin", 5, 104)).rows}
    for played, chance in {"jester": 0.21, "discard 3 7 10": 0.19, "discard 3": 0.15}.items():
        low, high = rows[played].interval
        assert 0 < low < chance + 0.02 and chance - 0.02 < high < 0.35


@pytest.mark.slow
@pytest.mark.parametrize(
    ("where", "worths"),
    [
        (("ane", 2, 116), {"lay sister 0": -274, "keep": -280}),
        (("ane", 6, 108), {"lay blue-night": -6, "lay sister 3": -108}),
        (("animalia", 6, 328), {"pass": -2.16, "take": -3.69}),
    ],
)
def test_late_positions_that_the_network_misjudges_get_their_true_worth(where, worths):
    """The worths are those of the benchmark's long play-outs."""
    rows = {row.move: row for row in ck.advice(position(*where), rivals="sensible").rows}
    for played, worth in worths.items():
        low, high = rows[played].interval
        assert low < worth < high
