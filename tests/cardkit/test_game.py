"""Starting a game, `setup`, and bad input to each call."""

import pickle
from random import Random

import numpy
import pytest

import cardkit as ck
from cardkit.games import GAMES
from cardkit.games.gabo import Gabo
from tests.cardkit.helpers import play, refused, row

WRONG = [1.5, 2.0, float("nan"), -1, 10**30, "two", b"2", [2], (2,), {2}, object, numpy.arange(3)]


def message(call, *args, **keywords):
    with pytest.raises(ck.BadInput) as error:
        call(*args, **keywords)
    return str(error.value)


@pytest.mark.parametrize("value", WRONG, ids=repr)
def test_a_wrong_value_is_named_with_the_valid_choices(value):
    game = ck.new_game("gabo")
    for choices, text in [
        ("gabo, animalia, ane, perlin", message(ck.new_game, value)),
        ("2 to 6", message(ck.new_game, "gabo", players=value)),
        ("0 to 18446744073709551615", message(ck.new_game, "gabo", seed=value)),
        ("0 to 1000000", message(ck.new_game, "gabo", limit=value)),
        ("True, False", message(ck.new_game, "gabo", last_turn=value)),
        ("stubborn, prout, sister, swap, heehaw", message(ck.new_game, "ane", specials=value)),
        ("0 to 30", message(ck.new_game, "ane", specials={"swap": value})),
        ("pile: 7C 2H", message(ck.new_game, "gabo", setup=value)),
        ("0 to 1", message(game.view, value)),
        ("take 3, draw, miaou", message(game.play, value)),
        ("random.Random", message(game.view(0).imagine, value)),
    ]:
        assert f"“{value}”" in text and choices in text
    assert "card" in message(ck.new_game, "gabo", setup={"pile": value})


@pytest.mark.parametrize(
    ("game", "keywords", "words"),
    [
        (None, {}, "no game “None”"),
        (ck.Game, {}, "no game"),
        ("gabo", {"players": 1}, "2 to 6"),
        ("gabo", {"players": 7}, "2 to 6"),
        ("perlin", {"players": 6}, "2 to 5"),
        ("gabo", {"players": "3"}, "“'3'”"),
        ("gabo", {"seed": True}, "whole number"),
        ("gabo", {"seed": 10**5000}, "whole number"),
        ("gabo", {"last_turn": "True"}, "“'True'”"),
        ("gabo", {"last_turn": 1}, "True, False"),
        ("gabo", {"target": 5}, "no option “target”. Choose from: limit, penalty, last_turn."),
        ("gabo", {"self": 5}, "no option “self”"),
        ("ane", {"target": 0}, "1 to 1000000"),
        ("ane", {"specials": {"joker": 1}}, "“joker”. Choose from: stubborn"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_game_that_cannot_be_dealt(game, keywords, words):
    assert words in message(ck.new_game, game, **keywords)


def test_values_from_a_data_frame_are_accepted():
    game = ck.new_game("Gabo", numpy.int64(3), numpy.uint64(7), last_turn=numpy.True_)
    assert game.zones == ck.new_game("gabo", 3, 7).zones
    assert game.options["last_turn"] is True
    assert game.view(numpy.int64(1)) == game.view(1)


def test_without_a_seed_one_is_picked_and_can_be_read():
    games = [ck.new_game("gabo") for _ in range(5)]
    assert len({game.seed for game in games}) > 1
    assert ck.new_game("gabo", seed=games[0].seed).zones == games[0].zones


def test_options_are_copied_from_the_caller():
    specials = {"swap": 1}
    game = ck.new_game("ane", specials=specials)
    specials["swap"] = 2
    assert game.options["specials"]["swap"] == 1


# Moves


def test_a_move_is_its_notation():
    move = ck.Move(" lay  sister 1 ")
    assert (move, repr(move), move.verb, move.args) == ("lay sister 1",) * 2 + (
        "lay",
        ("sister", 1),
    )


def test_letter_case_and_spaces_do_not_matter():
    assert play(ck.new_game("gabo"), " TAKE \t 1\n").history().move.tolist() == ["take 1"]


@pytest.mark.parametrize(
    "move",
    [
        "",
        None,
        "take",
        "take 4",
        "take -1",
        "take 0 0",
        "take ²",
        "draw" + " " * 300 + "x",
        10**5000,
    ],
    ids=range(9),
)
def test_what_is_nearly_a_move_is_refused(move):
    refused(ck.new_game("gabo"), move, "cannot be played")


def test_a_refusal_stays_short():
    game = play(ck.new_game("gabo", 6, setup={"pile": "JS"}), "draw")
    text = message(game.play, "x" * 10**6)
    assert len(text) < 400 and all(verb in text for verb in ["swap", "discard", "trade", "match"])


def test_there_is_nothing_to_undo_at_the_deal():
    assert "no move to take back" in message(ck.new_game("gabo").undo)


def test_undo_brings_a_finished_game_back_and_hides_the_cards_again():
    game = play(ck.new_game("gabo", seed=1, limit=0), "miaou")
    assert game.over and None not in game.view(0).zones["hand 1"]
    game.undo()
    assert game.view(0) == ck.new_game("gabo", seed=1, limit=0).view(0)


def test_an_interrupted_move_leaves_nothing_behind():
    class Interrupted(GAMES["gabo"]):
        def end_turn(self):
            self.turn = 1
            raise KeyboardInterrupt

    game = ck.new_game(Interrupted)
    before = game.zones, game.view(0)
    with pytest.raises(KeyboardInterrupt):
        game.play("take 0")
    assert (game.zones, game.view(0)) == before and game.turn == 0


def past(game):
    return [(m.event, m.state, m.table.zones, m.table.faces, m.table.knowers) for m in game.moments]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_has_the_same_past_whenever_it_is_first_looked_at(name):
    watched, rng = ck.new_game(name, 3, seed=2), Random(2)
    while not watched.over and watched.move_number < 80:
        watched.play(rng.choice(watched.view(watched.turn).moves()))
    for first_look in 0, 1, 2, 25, watched.move_number:
        game = ck.new_game(name, 3, seed=2)
        for number, move in enumerate(watched.moves_played):
            if number == first_look:
                early = game.copy()
            game.play(move)
        assert (game.move_number, game.moves_played) == (number + 1, watched.moves_played)
        assert game.table.steps == watched.table.steps
        assert past(pickle.loads(pickle.dumps(game))) == past(game) == past(watched)
        assert past(early) == past(watched)[: early.move_number + 1]


def test_an_interrupt_leaves_nothing_behind_in_a_game_that_nobody_has_looked_at(monkeypatch):
    game, twin, end_turn = ck.new_game("gabo", seed=1), ck.new_game("gabo", seed=1), Gabo.end_turn

    def interrupted(self):
        monkeypatch.setattr(Gabo, "end_turn", end_turn)
        raise KeyboardInterrupt

    for move in "take 0", "draw":
        game.play(move)
        twin.play(move)
    monkeypatch.setattr(Gabo, "end_turn", interrupted)
    with pytest.raises(KeyboardInterrupt):
        game.play("swap 1")
    assert (game.zones, game.moves(), past(game)) == (twin.zones, twin.moves(), past(twin))


# Setup


def test_setup_fixes_the_leading_cards_and_shows_nobody_more():
    setup = {"hand 0": "kd, KS 3S 5H", "hand 1": [None, "AS"], "discard": "9D", "pile": "? 7C"}
    games = [ck.new_game("gabo", seed=seed, setup=setup) for seed in range(6)]
    for game in games:
        assert (row(game, "hand 0"), row(game, "discard")) == ("KD KS 3S 5H", "9D")
        assert (game.zones["hand 1"][1], game.zones["pile"][1]) == ("AS", "7C")
        assert sorted(sum(game.zones.values(), ())) == sorted(game.deck)
        assert row(game.view(0), "hand 0") == "? ? 3S 5H"
        assert game.view(0) == games[0].view(0)
    assert len({game.zones["pile"][0] for game in games}) > 1


def test_setup_leaves_later_rounds_to_the_seed():
    plain, set_up = ck.new_game("gabo", seed=1), ck.new_game("gabo", seed=1, setup={"pile": "KD"})
    assert play(plain, "miaou, deal").zones == play(set_up, "miaou, deal").zones


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_deal_can_be_set_up(name):
    zones = ck.new_game(name, 3, seed=1).zones
    assert ck.new_game(name, 3, seed=2, setup=zones).zones == zones


@pytest.mark.parametrize(
    ("name", "setup", "words"),
    [
        (
            "gabo",
            {"hand 2": "KD"},
            "no zone “hand 2”. Choose from: pile, discard, drawn, hand 0, hand 1, scores.",
        ),
        ("gabo", {0: "KD"}, "no zone “0”"),
        ("gabo", {"pile": "1S"}, "no card “1S”. Choose from: AS, 2S"),
        ("gabo", {"pile": "KD", "hand 0": "KD"}, "Too many of “KD”: the deck has 1"),
        ("gabo", {"pile": "? " * 44}, "“pile”: the deal puts 43 there"),
        ("ane", {"pile": "swap " * 5}, "the deck has 4"),
        ("perlin", {"pile": "queen-cat"}, "queen-cat cannot go in “pile”"),
        ("perlin", {"queens": "king"}, "king cannot go in “queens”. Choose from: queen-rose"),
    ],
)
def test_a_setup_that_cannot_be_dealt(name, setup, words):
    assert words in message(ck.new_game, name, setup=setup)


def test_a_setup_cannot_use_a_card_that_an_option_took_out():
    assert "no card “wand”" in message(ck.new_game, "perlin", setup={"pile": "wand"}, wands=False)


# Histories


def test_the_games_history_has_the_faces_and_a_views_keeps_the_secret():
    setup = {"hand 0": "KD", "hand 1": "2C", "pile": "9C"}
    game = play(ck.new_game("gabo", setup=setup), "draw, spy 1 0")
    assert game.history().values.tolist() == [[1, 0, "draw", "9C"], [1, 0, "spy 1 0", "2C 9C"]]
    assert game.view(1).history().cards.tolist() == ["?", "? 9C"]


def test_an_imagined_game_keeps_the_past_that_its_seat_saw():
    game = play(ck.new_game("gabo", seed=1), "draw, discard, miaou, deal")
    imagined = play(game.view(1).imagine(), "miaou")
    assert imagined.history()[:4].equals(game.view(1).history())
    totals = imagined.score_sheet().groupby("seat").total.last()
    assert tuple(totals) == imagined.scores


def test_empty_frames_have_their_columns():
    game = ck.new_game("gabo")
    assert list(game.history()) == ["round", "seat", "move", "cards"]
    assert list(game.score_sheet()) == ["round", "seat", "reason", "points", "total"]
