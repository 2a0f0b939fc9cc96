"""The live questions, against counts by hand."""

import pickle
from fractions import Fraction
from math import comb
from random import Random

import pytest

import cardkit as ck
from cardkit.display.numbers import brief
from cardkit.odds import distribution
from cardkit_widgets.games.lookup import presenter_class
from cardkit_widgets.live.seating import NAMES
from cardkit_widgets.parts.figures import mean
from tests.widgets.table.helpers import press, table, tap, text, wait

GABO = {"hand 0": "? ? 3S 5H", "discard": "9D"}


def answers(game, seat=0):
    view = game.view(seat)
    asks = presenter_class(type(game))(view, NAMES).questions()
    return {ask.key: ask.solve(view) for ask in asks}


def test_gabo():
    found = answers(ck.new_game("gabo", setup=GABO))
    miaou = Fraction(143132551, 209757240)
    assert found["miaou"].exact == miaou
    assert found["cost"].exact == 35 * (1 - miaou)
    assert found["total 0"].mean().exact == Fraction(1034, 49)
    assert found["draw"].exact == Fraction(8 * 4 + 2 - 2, 49)  # ace to 8, red kings, less 3S 5H


def test_animalia():
    game = ck.new_game("animalia", setup={"lot": "cat-thief", "pile": "dog-plain"})
    game.play("take")
    found = answers(game)
    assert found["next"]["cat"] == Fraction(6, 34)
    assert found["pair"].exact == Fraction(4, 34)
    # A cat, a dog and three of 34 earn nothing only with a horse, a parrot and a rabbit.
    assert found["medals"][0] == Fraction(7**3, comb(34, 3))


def test_ane():
    hand = "cap-blue blue-day green-night swap swap swap"
    game = ck.new_game("ane", setup={"hand 0": hand, "hand 1": "orange-night"})
    game.play("lay green-night"), game.play("lay orange-night")
    found = answers(game)
    assert found["helps"].exact == Fraction(9, 89)  # the other blue donkeys
    # Of the 25 day donkeys that are not orange, one is in the hand.
    assert found["lay"].exact == 1 - Fraction(24, 89)
    assert found["cap 1"].exact == 1 - Fraction(comb(82, 5), comb(89, 5))
    assert found["wait"].exact == sum(Fraction(comb(82, n), comb(89, n)) for n in range(85))


def test_perlin():
    found = answers(ck.new_game("perlin", players=3, setup={"hand 0": "2 3 5 5 dragon"}))
    assert found["queen"].mean().exact == Fraction(125, 12)
    assert found["dragon 1"].exact == 1 - Fraction(comb(60, 5), comb(62, 5))
    assert found["wand 2"].exact == 1 - Fraction(comb(59, 5), comb(62, 5))
    jester = {"1. Kiwi": 16, "2. Bao": 12 - 3, "3. Lulu": 12 - 1, "play again": 26}
    assert dict(found["jester"]) == {who: Fraction(n, 62) for who, n in jester.items()}
    for size in (1, 2, 3):
        assert found[f"king {size}"].exact == 1 - Fraction(comb(54, size), comb(62, size))


def test_a_king_may_come_from_the_reshuffled_discard():
    game = ck.new_game("perlin", seed=2, setup={"hand 0": "4 4"})
    while len(game.zones["pile"]) > 1:
        game.play(f"discard {game.zones[f'hand {game.turn}'][-1]}")
    assert game.turn == 0
    discard = game.zones["discard"]
    unseen = game.zones["pile"] + game.zones["hand 1"]
    first, second = (
        Fraction(unseen.count("king"), 6),
        Fraction(discard.count("king"), len(discard) + 2),
    )
    assert second and answers(game)["king 2"].exact == 1 - (1 - first) * (1 - second)


def test_a_tapped_card_gets_its_chart_and_the_panel_can_hide():
    page = table("gabo", seed=1, setup=GABO)
    tap(page, "hand 1", 0)
    assert "What this card may be" in text(page)
    assert "68.2% by counting" in text(page)
    page.act("show_odds", False)
    assert "%" not in text(page)


def test_a_slow_answer_comes_after_the_repaint_as_an_estimate():
    page = table("gabo", players=6, seed=1, setup=GABO)
    assert "A Miaou by Kiwi wins Why? … by counting" in text(page)
    wait(page)
    assert "by counting (estimate:" in text(page)


def test_a_slow_answer_to_an_old_position_is_dropped():
    page = table("gabo", players=3, seed=1, setup=GABO | {"pile": "KH"})
    press(page, "Got it")
    page.tick()
    press(page, "Draw a card")
    wait(page)
    assert f"{brief(answers(page.game)['miaou']).split(' (')[0]} by counting" in text(page)
    assert "… by counting" not in text(page)


def test_a_setting_does_not_work_out_advice_again():
    page = table("gabo", seed=1, setup=GABO)
    page.act("choose_tab", "advice"), wait(page)
    for setting in [
        ("use_aid", True),
        ("use_xray", True),
        ("set_pace", "slow"),
        (":language", "fr"),
    ]:
        page.act(*setting)
        assert "ck-rank" in page.html and not page.host.jobs and not page.host.timers


@pytest.mark.parametrize("name", ["gabo", "animalia", "ane", "perlin"])
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_every_question_has_its_working_and_its_course(name, lang):
    game, rng = ck.new_game(name, seed=4), Random(1)
    while len(game.moves_played) < 4 or game.turn:
        game.play(ck.bot("sensible")(game.view(game.turn), rng))
    page = table(game, lang=lang)
    wait(page)
    assert page.odds.answers.asks
    for key in list(page.odds.answers.asks):
        page.act("explain", key), page.act("try_it"), wait(page)
        dialog = page.html.partition("<dialog")[2]
        assert {"en": "Over the game", "fr": "Au fil de la partie"}[lang] in dialog
        assert "<progress" not in dialog and page.message is None


def test_a_sample_that_shows_one_value_is_not_called_certain():
    view = ck.new_game("gabo", seed=1, setup=GABO).view(0)
    constant = view["pile"][0].points.map(lambda points: min(points, -5))
    sampled = distribution(constant, method="sample", samples=100, seed=1)
    assert len(sampled) == 1 and "on average" in str(mean(sampled))
    assert "for certain" in str(mean(distribution(view["discard"][0].points)))


@pytest.mark.parametrize(
    ("seats", "supposed"),
    [
        (["human", "sensible", "sensible"], ck.bot("sensible")),
        (["human", "sensible", "human"], None),
        (["human", "random", "sensible"], None),
    ],
)
def test_the_reading_supposes_a_bot_only_if_it_plays_every_other_seat(seats, supposed):
    answers = table("perlin", seed=1, seats=seats).live.answers(0)
    assert answers.reading.bot == pickle.loads(pickle.dumps(answers)).reading.bot == supposed


@pytest.mark.parametrize(
    ("name", "rival", "is_read"),
    [
        ("ane", "human", True),
        ("gabo", "sensible", True),
        ("gabo", "human", False),
        ("perlin", "human", True),
    ],
)
def test_a_person_is_read_only_in_the_games_where_that_holds(name, rival, is_read):
    game = ck.new_game(name, seed=1)
    while game.move_number < 3 or game.turn != 0:
        game.play(ck.bot("sensible")(game.view(game.turn)))
    page = table(game, seats=["human", rival])
    page.act("lift_curtain")
    assert "by counting" in text(page) and ("reading their play" in text(page)) == is_read
