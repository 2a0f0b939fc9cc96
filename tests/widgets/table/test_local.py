"""One screen: memory, robots, the curtain, other eyes, undo and the timeline."""

import pytest

import cardkit as ck
import cardkit_widgets as cw
from tests.widgets.table.helpers import buttons, faces, press, table, tap, text, wait, zones

SETUP = {"hand 0": "KD KS 3S 5H", "hand 1": "AC 2C 4C 6C", "discard": "9D", "pile": "7C QH"}


def gabo(**arguments):
    return table("gabo", seed=1, setup=SETUP, **arguments)


def test_a_seen_card_turns_back_over_unless_the_aid_is_on():
    page = gabo()
    assert faces(page, "hand 0") == [None, None, "3S", "5H"]
    press(page, "Got it")
    tap(page, "hand 0", 2)
    assert faces(page, "hand 0") == [None] * 4
    assert "3 of spades" not in text(page)
    page.act("use_aid", True)
    assert faces(page, "hand 0") == [None, None, "3S", "5H"]
    assert "This card is known: 3 of spades" in text(page)


def test_robots_wait_while_a_card_is_memorised_then_move_one_at_a_time():
    page = gabo()
    page.game.play("draw"), page.game.play("peek 1")
    assert faces(page, "hand 0") == [None, "KS", None, None]
    page.refresh(), wait(page)
    assert page.game.move_number == 2
    press(page, "Got it")
    page.act("choose_tab", "log")
    assert "king of spades" not in text(page)
    page.tick(), page.settle()
    assert page.game.move_number == 3


def test_the_curtain_hides_every_secret_between_people():
    page = table("perlin", seats=["human", "human"], seed=1, setup={"hand 0": "7", "hand 1": "9"})
    assert faces(page, "hand 0") == faces(page, "hand 1") == [None] * 5
    press(page, "I am Kiwi")
    tap(page, "hand 0"), press(page, "Discard it")
    assert list(buttons(page)) == ["I am Bao"]
    assert page.view().seat is None
    page.act("press", "discard 9")
    assert page.game.moves_played == ["discard 7"]
    press(page, "I am Bao")
    assert (faces(page, "hand 0"), faces(page, "hand 1")[0]) == ([None] * 5, "9")


def test_no_curtain_falls_where_there_is_no_secret():
    page = table("animalia", seats=["human", "human"], seed=1)
    press(page, "Pass"), press(page, "Pass")
    assert page.game.moves_played == ["pass", "pass"]


def test_other_eyes_and_the_xray():
    page = gabo()
    page.act("watch", "1")
    assert (faces(page, "hand 0"), faces(page, "hand 1")) == ([None] * 4, [None, None, "4C", "6C"])
    page.act("watch", "spectator")
    assert faces(page, "hand 1") == [None] * 4
    page.act("use_xray", True)
    assert faces(page, "hand 0") == ["KD", "KS", "3S", "5H"]
    assert [card["knowers"] for card in zones(page.scene())["hand 1"]["cards"]] == [
        [],
        [],
        [1],
        [1],
    ]
    assert page.assisted == {1}


def test_what_is_not_allowed_is_refused_even_if_asked_for():
    page = gabo()
    page.allowed = ()
    page.game.play("draw")
    for do, value in [("use_xray", True), ("watch", "1"), ("undo", None), ("save", None)]:
        page.act(do, value)
        assert "turned off" in page.message[0]
    assert (faces(page, "hand 1"), page.game.moves_played) == ([None] * 4, ["draw"])
    assert "by counting" not in text(page)


def test_undo_goes_back_to_a_persons_last_decision():
    page = gabo()
    press(page, "Got it"), press(page, "Draw a card"), press(page, "Discard it"), wait(page)
    assert page.game.move_number > 2
    page.act("undo")
    assert page.game.moves_played == ["draw"]


def test_the_timeline_looks_back_then_plays_on():
    page = table("animalia", seed=1)
    for move in ["pass", "pass", "pass", "take"]:
        page.game.play(move)
    page.refresh(), page.act("go_to", "2"), wait(page)
    assert (len(faces(page, "lot")), page.game.move_number) == (2, 4)
    press(page, "Play on from here")
    assert page.game.moves_played == ["pass", "pass"]


def test_the_score_is_explained_line_by_line():
    page = gabo()
    press(page, "Got it"), press(page, "Miaou!")
    assert "Kiwi Penalty for a failed Miaou: 21 is not below 13. +35" in text(page)
    wait(page)
    assert page.game.round == 1  # a robot deals next, but only once the person has looked
    press(page, "Next round")
    assert page.game.round == 2


def test_a_broken_robot_does_not_kill_the_table(logged_errors):
    page = table("animalia", seats=[lambda view, rng: 1 / 0, "human"], seed=1)
    page.tick(), page.settle()
    assert page.game.move_number == 1
    assert "ZeroDivisionError" in str(logged_errors())


def test_the_game_is_live():
    game = ck.new_game("gabo", seed=1, setup=SETUP)
    page = table(game)
    game.play("draw")
    assert page.game is game and faces(page, "drawn") == ["7C"]
    page.game = ck.new_game("ane", players=3)
    assert len(faces(page, "hand 2")) == 6


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"seats": ["human", "clever"]}, "clever.*sensible"),
        ({"seats": ["human"] * 2, "players": 3}, "3 players"),
        ({"names": ["Al", "Al"]}, "Two players"),
        ({"names": ["x" * 21, "Al"]}, "at most 20"),
        ({"lang": "de"}, "de.*en, fr"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        cw.play("gabo", **arguments)
