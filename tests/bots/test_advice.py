"""Advice, against results that can be worked out by hand."""

import math
from itertools import count
from random import Random

import pytest

import cardkit as ck
from cardkit.bots.race import Race
from cardkit.games.animalia import medals

SENSIBLE = ck.bot("sensible")


def first(name, players, wanted, **options):
    """The first position of sensible play that is as wanted."""
    for seed in count():
        game = ck.new_game(name, players, seed, **options)
        while not game.over:
            view = game.view(game.turn)
            if wanted(view):
                return view
            game.play(SENSIBLE(view))


def test_the_worth_of_miaou_is_the_counted_one():
    view = ck.new_game("gabo", seed=1, setup={"hand 0": "? ? KH KD", "discard": "9D"}).view(0)
    mine, hers = view["hand 0"].total(), view["hand 1"].total()
    expected = float(ck.E((mine < hers) * (hers + 35) - 35))
    advice = ck.advice(view)
    miaou = next(row for row in advice.rows if row.move == "miaou")
    assert miaou.interval[0] < expected < miaou.interval[1]
    assert sorted(row.move for row in advice.rows) == sorted(view.moves())
    assert [row.value for row in advice.rows] == sorted(
        (r.value for r in advice.rows), reverse=True
    )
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
        species = zip(["cat", "dog", "horse", "parrot", "rabbit"], view.state.medals[view.seat])
        totals = [held + earned.get(name, 0) for name, held in species]
        assert worth.value == sum(totals) + 5 * (max(totals) >= 5)


def test_queens_that_nobody_has_seen_cannot_be_told_apart():
    game = ck.new_game("perlin", seed=1, setup={"hand 0": "king 1 3 5 7"})
    advice = ck.advice(game.view(0), budget=6000)
    kings = [row for row in advice.rows if row.move.verb == "king"]
    assert sum(row.tied for row in kings) >= 10
    assert all(0 <= row.interval[0] <= row.value <= row.interval[1] <= 1 for row in advice.rows)
    assert "cannot be told apart" in repr(advice)
    with ck.language("fr"):
        assert "chances de gagner" in advice._repr_html_()
        assert advice.figure(0.416) == "42\u00a0%"


@pytest.mark.parametrize(
    ("name", "players", "moves", "options"),
    [("animalia", 2, 120, {}), ("ane", 6, 300, {"sister_trades": True})],
)
def test_hundreds_of_moves_stay_within_the_budget(name, players, moves, options):
    view = first(name, players, lambda view: len(view.moves()) >= moves, **options)
    race = Race(view, 8000, Random(1))
    race.run()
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


def test_one_move_or_none():
    game = ck.new_game("gabo", seed=1)
    with pytest.raises(ck.BadInput, match="no move to make"):
        ck.advice(game.view(1))
    game.play("miaou")
    advice = ck.advice(game.view(1), budget=500)
    assert (advice.best, advice.verdict) == ("deal", "There is only one move.")
