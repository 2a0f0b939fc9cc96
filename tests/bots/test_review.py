"""Luck and skill. tests/benchmarks/review.py checks the same over 300 rounds of each game."""

from random import Random
from statistics import mean, stdev

import pytest

import cardkit as ck
from cardkit.analysis import review
from cardkit.bots import reasons_for, sensible_for
from cardkit.games import GAMES
from tests.benchmarks.review import one_round


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_sensible_player_has_no_luck_on_average_and_more_skill_than_a_random_one(name):
    sensible = [ck.review(one_round(name, "sensible", n), budget=1000) for n in range(20)]
    careless = [ck.review(one_round(name, "random", n), budget=1000) for n in range(8)]
    for found in sensible + careless:
        assert sum(swing.luck for swing in found.swings) == pytest.approx(found.luck)
        assert all(d.is_mistake == (d.cost < 0) >= (d.interval[1] < 0) for d in found.decisions)
    luck = [found.luck for found in sensible]
    assert abs(mean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5
    assert {found.skill for found in sensible} == {0} and mean(f.skill for f in careless) < 0


def miaou(mine, theirs):
    game = ck.new_game("gabo", seed=1, setup={"hand 0": mine, "hand 1": theirs, "discard": "9D"})
    game.play("miaou")
    return game


def test_a_decision_is_judged_by_what_was_seen_and_not_by_how_it_turned_out():
    lucky = ck.review(miaou("KH KD KS QS", "KC QC QD QH"))  # 25 against 49
    unlucky = ck.review(miaou("KC QC KS QS", "AS AH 2S 2H"))
    assert (lucky.result, unlucky.result) == (49, -35)
    assert lucky.decisions == unlucky.decisions and lucky.start == unlucky.start
    [call] = lucky.decisions
    assert call.is_mistake and call.sensible == call.better == "draw"
    assert call.interval == pytest.approx(lucky.skill_interval)
    # By counting, this call wins so often. When it does, it gains the rival's total.
    view = miaou("? ? KS QS", "?").at(0).view(0)
    wins, theirs = view["hand 0"].total() < view["hand 1"].total(), view["hand 1"].total()
    worth = ck.E(theirs * wins) - 35 * ck.P(~wins)
    assert call.worth + call.skill == pytest.approx(float(worth), abs=2.5)
    assert list(lucky.to_pandas()["move"]) == ["miaou"] and "<polyline" in lucky.plot()


@pytest.mark.parametrize("name", GAMES)
def test_the_figures_add_up_as_printed(name):
    texts = ck.review(one_round(name, "random", 3), budget=2000).figures().values()
    start, luck, skill, result = (
        float(t.replace("−", "-").replace(",", "").rstrip("%")) for t in texts
    )
    assert start + luck + skill == pytest.approx(result)


def test_gabo_s_figures_have_the_score_sheet_s_sign():
    game = miaou("KC QC KS QS", "AS AH 2S 2H")
    found = ck.review(game, budget=2000)
    assert game.scores == (35, 0) and found.result == -35
    assert found.figures()["Result"] == "+35" and found.figures()["Skill"].startswith("+")
    assert "lower is better" in found.notes()
    assert found.reason(found.decisions[0]) == (
        "Your cards added up to about 38. A Miaou that fails costs 35 points."
    )


def test_a_king_thrown_away_is_a_mistake_with_its_reason():
    game = ck.new_game("perlin", seed=3, setup={"hand 0": "king 1 3 5 7"})
    game.play("discard king")
    while not game.over:
        game.play(ck.bot("sensible")(game.view(game.turn)))
    found = ck.review(game, budget=10_000)
    thrown = found.decisions[0]
    assert thrown.is_mistake and thrown.sensible == "king 0" and found.is_skill_clear
    assert found.reason(thrown).startswith("A king would have woken a queen.")
    assert "Better choices would have helped you." in found.headline()
    jester = GAMES["perlin"].sensible_bot.reason(found.view, thrown.move, ck.Move("jester"))
    assert jester.startswith("A king would have woken a queen.")
    with ck.language("fr"):
        assert found.reason(thrown).startswith("Un roi aurait réveillé une reine.")


def test_a_poor_sensible_move_does_not_excuse_a_king_thrown_away():
    class Wasteful(GAMES["perlin"]):
        pass

    sensible_for(Wasteful)(lambda view: view.moves()[-1 if view.seat == 0 else 0])
    strategy = GAMES["perlin"].sensible_bot
    reasons_for(Wasteful, strategy.instead)(strategy.reason)
    # One more queen wins, for either seat. This bot would discard the 7 and let the rival have it.
    courts = (
        "queen-cake queen-moon queen-rainbow queen-peacock",
        "queen-heart queen-pancake queen-ladybug",
    )
    setup = {"hand 0": "king 1 3 5 7", "court 0": courts[0], "court 1": courts[1]}
    game = ck.new_game(Wasteful, seed=3, setup=setup | {"hand 1": "king"})
    game.play("discard king")
    game.play("king 0")
    view = game.view(0).at(0).with_moves()
    thrown = review._compare(view, None, 100, 1, view, ck.Move("discard king"))
    assert thrown.sensible == "discard 7" and thrown.better == "king 0" and thrown.cost < -0.2


def test_the_largest_swing_is_narrowed_down():
    game = one_round("ane", "sensible", 2)
    found = review.Review(game.view(0), budget=1000)
    planned = len(found.todo)
    while found.todo:
        found.add(found.todo[0]())
    assert planned < found.done <= planned + review.SPLITS
    assert all(swing.since <= swing.until for swing in found.swings)
    assert sum(swing.luck for swing in found.swings) == pytest.approx(found.luck)


@pytest.mark.parametrize("name", GAMES)
def test_any_mistake_has_a_reason(name):
    reason, said = GAMES[name].sensible_bot.reason, set()
    for seed in range(6):
        game = one_round(name, "random", seed)
        for step in range(min(60, game.move_number)):
            view = game.at(step).view(game.at(step).turn)
            better = ck.bot("sensible")(view)
            said |= {reason(view, move, better) for move in view.moves() if move != better}
    assert len(said) >= 6 and all(text.endswith(".") and "{" not in text for text in said)


def test_an_earlier_round_is_reviewed_as_it_was_when_it_ended():
    game = miaou("? ? AS 2S", "?")
    first = ck.review(game, budget=2000)
    game.play("deal")
    game.play("miaou")
    assert ck.review(game, round=1, budget=2000).decisions == first.decisions
    assert ck.review(game, seat=1, budget=2000).round == 2


def test_a_long_round_says_what_it_skipped():
    game = ck.new_game("gabo", seed=1)
    for _turn in range(2 * (review.MAX_DEPARTURES + 5)):
        game.play("take 3")
    game.play("miaou")
    found = ck.review(game, budget=2000)
    assert 0 < found.skipped <= 6 and f"counted as luck: {found.skipped}." in repr(found)


def test_a_long_round_judges_the_thrown_figures_first(monkeypatch):
    monkeypatch.setattr(review, "MAX_DEPARTURES", 1)
    game, rng = ck.new_game("perlin", seed=3, setup={"hand 0": "king 1 3 5 7"}), Random(1)
    game.play("discard king")
    while not game.over:
        numbers = [m for m in game.moves() if m.verb == "discard" and isinstance(m.args[0], int)]
        is_idle = game.turn == 0 and numbers
        game.play(rng.choice(numbers) if is_idle else ck.bot("sensible")(game.view(game.turn)))
    found = ck.review(game, budget=10_000)
    assert found.skipped and [d.move for d in found.decisions if d.is_mistake] == ["discard king"]


def test_bad_input_says_why():
    class Mine(ck.Game):
        name, deck, layout = "mine", GAMES["gabo"].deck, GAMES["gabo"].layout
        start_round = GAMES["gabo"].start_round

        def legal_moves(self):
            return [ck.Move("wait")]

    for ask, words in [
        (lambda: ck.review(ck.new_game("gabo")), "not over"),
        (lambda: ck.review(miaou("?", "?"), round=2), "not over"),
        (lambda: ck.review(miaou("?", "?"), round=5), "from 1 to 1"),
        (lambda: ck.review(miaou("?", "?"), seat=2), "from 0 to 1"),
        (lambda: ck.review(miaou("?", "?"), seat=None), "spectator"),
        (lambda: ck.review(miaou("?", "?"), rivals="clever"), "no bot"),
        (lambda: ck.review(Mine()), "no sensible bot"),
    ]:
        with pytest.raises(ck.BadInput, match=words):
            ask()
