"""The guided round, guessing the odds, the review, and the set-up form."""

from fractions import Fraction
from itertools import pairwise
from random import Random
from urllib.parse import urlencode

import pytest

import cardkit as ck
from cardkit.events import move as move_of
from cardkit.games import GAMES
from cardkit_widgets.live.guesses import Guess, habits, read_guesses, score
from tests.widgets.table.helpers import buttons, follow_the_guide, press, table, tap, text, wait

# By hand. Gabo: Q, J, 6 and 5. Animalia: three cats and two horses, against two dogs.
ENDINGS = {"gabo": (0, 34), "animalia": (5, 2), "ane": (200, 0), "perlin": (50, 0)}


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("name", GAMES)
def test_a_newcomer_is_led_through_a_round_and_gets_her_own_game_back(visit, name, lang):
    page = visit(f"game={name}&seed=5&players=3&lang={lang}")
    own, address = page.game, dict(page.address)
    assert 'data-do="start_guide"' in page.html
    page.act("start_guide")
    guided, cues = page.game, list(follow_the_guide(page))
    assert cues == list(page.presenter.guide.cues) and guided.scores == ENDINGS[name]
    assert page.game is own and page.address == address
    assert not any("setup" in key for key in page.stored)
    again = visit(f"game={name}", page.stored)
    assert 'data-do="start_guide"' not in again.html
    again.act("show", "rules")
    assert 'data-do="start_guide"' in again.html


@pytest.mark.parametrize("name", GAMES)
def test_a_guided_round_survives_a_reload_at_every_cue(visit, name):
    page = visit(f"game={name}&seed=5&players=3")
    page.game.play(page.game.moves()[0]), wait(page), page.refresh()
    own = page.game.moves_played
    page.act("start_guide")
    for cue in follow_the_guide(page):
        back = visit(urlencode({"game": name, **page.address}), page.stored)
        assert back.live.coach.cue == cue and back.game.zones == page.game.zones
        assert not back.dialog and back.address == {"game": name, **page.address}
        assert not any("setup" in key for key in back.stored)
    back.act("skip_guide")
    assert back.game.moves_played == own and "guide" not in back.address


def test_a_link_opens_the_guided_round_which_is_never_kept_as_her_game(visit):
    page = visit("game=animalia&guide=0")
    assert page.live.coach.cue is page.presenter.guide.cues[0]
    assert page.address == {"game": "animalia", "guide": "0"} and "New here" not in text(page)
    assert not any(key.startswith("game ") for key in page.stored)


@pytest.mark.parametrize("place", ["99", "-1", "two"])
def test_a_wrong_place_in_the_guide_leaves_the_game_as_it_is(visit, place):
    page = visit(f"game=gabo&guide={place}")
    assert not page.live.coach.is_guiding and "no step of a guided round" in text(page)


def test_animalia_s_guide_plays_a_closed_card_and_only_sensible_moves():
    page = table("animalia")
    page.act("start_guide")
    game = page.game
    for cue in follow_the_guide(page):
        assert not cue.move or cue.move == ck.bot("sensible")(page.view)
        assert "3/5" not in cue.text or "3/5" in str(page.scene())
    assert "cover 0 4" in game.moves_played


def test_the_guide_offers_one_move_follows_an_undo_and_can_be_skipped():
    page = table("ane", seed=1)
    own = page.game
    page.act("start_guide")
    page.act("read_on"), page.act("read_on")
    page.act("press", "draw")
    assert page.game.move_number == 0
    tap(page, "hand 0", 2), tap(page, "discard"), wait(page)
    assert page.live.coach.cue.move == "draw"
    page.act("undo")
    assert page.live.coach.cue.move == "lay green-day"
    page.act("skip_guide")
    assert page.game is own


@pytest.mark.parametrize("name", GAMES)
def test_every_card_can_say_what_it_does(name):
    page = table(name, seed=1)
    assert all(map(page.presenter.about, page.view.knowledge.deck))
    assert "ck-goal-picture" in page.html


def test_only_a_card_that_shows_says_what_it_does():
    page = table("gabo", setup={"hand 0": "? ? 7S 5H", "discard": "9D"})
    page.act("memorised")
    assert "Total: 12 + ?" in str(page.scene())
    tap(page, "hand 0", 2)
    assert "It counts" not in text(page)
    page.act("unpick"), tap(page, "discard")
    assert "It counts 9. Just drawn, it lets you look at a rival" in text(page)


@pytest.mark.parametrize("beliefs", [[10], [20, 60], [0, 0, 90], [35, 99, 1], [0, 100]])
@pytest.mark.parametrize("earlier", [[], [Guess(100, 0)] * 3, [Guess(30, 30)] * 11])
def test_only_the_honest_guess_earns_most_whatever_came_before(beliefs, earlier):
    earned = {n: sum(score([*earlier, Guess(n, p)]) for p in beliefs) for n in range(101)}
    honest = earned.pop(sum(beliefs) // len(beliefs))
    assert honest > max(earned.values())


def test_each_guess_scores_from_0_to_100_so_a_wild_one_spoils_little():
    assert [Guess(said, 30).points for said in (30, 35, 40, 80)] == [100, 99.75, 99, 75]
    assert Guess(100, 0).points == Guess(0, 100).points == 0
    assert score([Guess(40, 30)] * 11 + [Guess(90, 30)]) == pytest.approx((11 * 99 + 64) / 12)


@pytest.mark.parametrize(
    ("stored", "words", "grades"),
    [  # By hand: the squares of the gaps, then those of always saying 50.
        ([[95, 5.0], [20, 30.0]], "59 out of 100. Always saying 50% would have done better", "101"),
        ([[15, 10.0], [45, 30.0]], "98.8 out of 100. That beats always saying 50%", "110"),
        ([[50, 10.0]], "84 out of 100. That is the same as always saying 50%.", "001"),
    ],
)
def test_stored_guesses_are_rescored_and_set_beside_always_saying_50(visit, stored, words, grades):
    page = visit("game=gabo", {"guessing": True, "guesses": stored})
    assert f"a score of {words}" in text(page)
    assert "Close (within 10) {} Not quite (within 25) {} Far off {}".format(*grades) in text(page)


@pytest.mark.parametrize(
    ("off", "remark", "grade"),
    [
        (0, "Spot on!", "close"),
        (10, "Close! 10 too high.", "close"),
        (-11, "Not quite. 11 too low.", "off"),
        (26, "Far off. 26 too high.", "far"),
    ],
)
def test_the_words_and_the_colour_follow_how_far_off_she_was(off, remark, grade):
    page = table("perlin", seed=1, setup={"hand 0": "king 1 2 4 8"})
    page.act("use_guess", True)
    assert page.live.coach.holds_back(page.presenter, page.view.moves()[0])
    chance = round(100 * float(page.live.coach.wager.answer))
    page.act("guess_odds", {"said": str(chance + off)})
    assert f"The true chance was {chance}%" in text(page)
    assert f'data-grade="{grade}">{remark}<' in page.html


def test_undo_brings_back_an_unanswered_question_and_never_an_answered_one():
    page = table("gabo", seed=1)
    coach, game = page.live.coach, page.game
    page.act("memorised"), page.act("use_guess", True)
    game.play("take 0"), wait(page), page.act("memorised")
    press(page, "Draw a card")
    question = coach.wager.ask.title
    page.act("undo")
    game.play("take 0"), wait(page), page.act("memorised")
    press(page, "Draw a card")
    assert coach.is_waiting and coach.wager.ask.title == question
    page.act("guess_odds", {"said": "40"}), page.act("undo"), page.act("memorised")
    press(page, "Draw a card")  # She has seen this card, and been told its chance.
    assert coach.wager is None and game.moves_played[-1] == "draw" and len(coach.guesses) == 1
    for _turn in range(2):
        game.play("discard"), wait(page), page.act("memorised")
        press(page, "Draw a card")
    assert coach.is_waiting


def test_a_card_seen_before_an_undo_is_not_asked_about_even_after_a_reload(visit):
    page = visit("game=gabo&seed=1")
    page.act("memorised"), press(page, "Draw a card"), page.act("undo")
    page.act("use_guess", True)
    for each in page, visit("game=gabo&seed=1", page.stored):
        each.act("memorised"), press(each, "Draw a card")
        assert each.live.guess and each.game.moves_played == ["draw"]


@pytest.mark.parametrize(
    ("move", "species", "cards"), [("take", "cat, dog, horse", 18), ("pass", "cat, horse", 12)]
)
def test_her_species_are_named_and_include_closed_cards_and_the_lot_taken(move, species, cards):
    """A species has seven cards. She has seen four of the 36."""
    setup = {"open 0": "cat-plain owl", "closed 0": "horse-plain", "lot": "dog-plain"}
    page = table("animalia", seed=1, setup=setup)
    [ask] = [ask for ask in page.presenter.wagers(move_of(move)) if "species" in ask.title]
    assert ask.title.endswith(f"({species})") and ask.solve(page.view) == Fraction(cards, 32)


def test_a_guess_comes_before_the_card_and_luck_earns_nothing(visit):
    earned = []
    for card in "KS", "AS":
        page = visit(f"game=gabo&seed=1&setup=hand 0:? ? 3S 5H;discard:9D;pile:{card}")
        page.act("memorised"), page.act("use_guess", True)
        assert "ck-meter" not in page.html
        press(page, "Draw a card")
        wager = page.live.coach.wager
        assert page.game.move_number == 0 and "How likely is it" in text(page)
        assert f"{float(wager.answer):.0%}" not in text(page)
        faces = wager.key.split(",")
        assert wager.answer == Fraction(len({*faces} - {"3S", "5H", "9D"}), 49)
        page.act("guess_odds", {"said": "40"})
        assert page.game.moves_played == ["draw"]
        assert ("It happened" if card in faces else "It did not happen") in text(page)
        earned.append(page.live.coach.guesses[0].points)
        page.act("guess_odds", {"said": "0"})
        press(page, "Go on")
        back = visit("game=ane", page.stored)
        assert back.live.guess and back.live.coach.guesses == page.live.coach.guesses
        assert len(back.live.coach.guesses) == 1
    assert earned[0] == earned[1]


@pytest.mark.parametrize("name", GAMES)
def test_questions_go_on_through_a_round_and_each_outcome_is_the_card_s(name):
    asked = 0
    for seed in range(4):
        page, outcomes = table(name, seed=seed, seats=["human", "sensible"]), []
        page.act("use_guess", True)
        coach, game = page.live.coach, page.game
        while not game.scored:
            page.act("close_wager")
            move = ck.bot("sensible")(game.view(game.turn))
            if game.turn == 0 and coach.holds_back(page.presenter, move):
                [(zone, index)] = coach.wager.answer.question.nodes[0].unseen
                outcomes.append(
                    (coach.wager, game.zones[zone][index] in coach.wager.key.split(","))
                )
                page.act("guess_odds", {"said": "50"})
            else:
                game.play(move)
        is_arranged = any(move.verb == "arrange" for move in game.moves_played)
        for wager, truth in outcomes:
            assert is_arranged or wager.outcome(game.view(0)) in (truth, None)
        own = [step for step, moment in enumerate(game.moments[1:]) if moment.seat == 0]
        asked_at = [own.index(wager.step) for wager, _truth in outcomes]
        assert all(later - earlier >= 3 for earlier, later in pairwise(asked_at))
        assert name != "perlin" or len(outcomes) >= len(own) // 5
        asked += len(outcomes)
    assert asked >= (16 if name == "perlin" else 4)


def test_a_habit_is_named_only_once_the_guesses_show_it():
    rng = Random(1)
    bold = [Guess(p + rng.randint(5, 25), p) for p in range(5, 25)]
    assert [habit for habit, _gap in habits(bold)] == ["You overrate long shots."]
    assert not list(habits(bold[:7]))
    honest = [[Guess(p + rng.randint(-20, 20), p) for p in range(21, 80, 2)] for _one in range(200)]
    assert sum(bool(list(habits(guesses))) for guesses in honest) <= 10
    assert read_guesses([[1, 2], "x", [1], [500, 2], [True, None]]) == [Guess(1, 2)]


def test_a_review_draws_as_it_goes_and_opens_the_position_to_try_again():
    page = table("gabo", seed=1, setup={"hand 0": "KC QC KS QS", "discard": "AD"})
    page.act("memorised")
    assert "Review" not in text(page)
    press(page, "Miaou!")
    page.act("show", "review")
    assert "Playing the round again" in text(page)
    page.settle()
    assert "Costliest decision" in text(page) and "Better: Take the discard" in text(page)
    page.act("open_step", "0")
    assert page.view.zones["hand 0"] == (None, None, "KS", "QS") and "Better:" in text(page)
    page.act("use_xray", "on")
    assert page.live.truth()["hand 0"][0] == "KC"
    press(page, "Back")
    assert (page.dialog, page.live.xray, page.live.step) == ("review", False, 1)
    page.act("open_step", "0")
    press(page, "Try again from here")
    assert page.game.move_number == 0 and "Review" not in buttons(page)


def test_a_good_decision_can_turn_out_badly():
    page = table(
        "gabo", seed=1, setup={"hand 0": "KH KD AS AH", "hand 1": "AD . ", "pile": "7C KS 7D KC"}
    )
    for move in "draw", "peek 0", "draw", "discard", "draw", "peek 1", "draw", "discard", "miaou":
        page.game.play(move)
    page.act("show", "review"), page.settle()
    assert page.game.scores == (35, 0)
    assert "Your own choice was a good one" in text(page)


def test_on_a_shared_screen_a_review_shows_no_card_that_is_still_secret():
    for seed in range(6):
        page = table("animalia", seed=seed, seats=["human"] * 3)
        game = page.game
        page.act("show", "review")
        assert "not over" in text(page)
        while not game.scored:
            game.play(
                "done" if "done" in game.moves() else ck.bot("sensible")(game.view(game.turn))
            )
        free = [seat for seat in range(3) if not game.zones[f"closed {seat}"]]
        for seat in range(3):
            page.act("review_seat", str(seat))
            assert page.review._review().seat == (seat if seat in free else free[0])


def test_a_review_that_cannot_open_is_not_offered():
    page = table("animalia", seed=1, seats=["human"] * 2)
    game = page.game
    while not game.scored:
        game.play("done" if "done" in game.moves() else ck.bot("sensible")(game.view(game.turn)))
    assert game.zones["closed 0"] and game.zones["closed 1"] and "Review" not in buttons(page)
    page.act("show", "review"), page.act("open_step", "0")
    assert "stays closed" in text(page) and not page.live.is_looking_back


@pytest.mark.parametrize("name", GAMES)
def test_a_review_always_has_a_moment_to_open(name):
    page = table(name, seed=2, seats=["human", "sensible"])
    while not page.game.scored:
        page.game.play(ck.bot("sensible")(page.game.view(page.game.turn)))
    page.act("show", "review"), page.settle()
    assert "Luck is all the rest" in text(page) and "Costliest" not in text(page)
    assert "…" not in text(page).partition("Luck is all the rest")[2]
    page.act("open_step", "0")
    assert page.live.is_looking_back


def test_the_form_fills_any_zone_and_marks_what_the_learner_will_see():
    page = table("gabo", seed=1)
    page.act("ask", "position")
    page.act("resize_zone", "+hand 0"), page.act("put_card", "KH")
    page.act("resize_zone", "-discard")
    assert "always has a card" in text(page)
    page.act("resize_zone", "+discard")
    assert "5: king of hearts, seen" in page.html and '3: left to chance"' in page.html
    page.act("start_position", {"score 0": "12", "score 1": "30"})
    assert page.game.scores == (12, 30) and page.view.zones["hand 0"][4] == "KH"
    assert len(page.game.zones["hand 0"]) == 5
