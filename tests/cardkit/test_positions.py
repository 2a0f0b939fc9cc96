"""A setup can be any position of a game in progress."""

from fractions import Fraction
from random import Random

import pytest

import cardkit as ck
from cardkit import records
from cardkit_widgets.table import address

POSITIONS = {
    "gabo": {
        "hand 0": "KH 2S .",
        "hand 1": "? " * 6,
        "discard": "9D 4C",
        "drawn": "7S",
        "scores": "40 95",
    },
    "animalia": {
        "open 0": "owl ? ? ?",
        "open 1": "cat-plain",
        "closed 1": "dog-thief ?",
        "lot": "? ?",
        "discard": "?",
        "scores": [3, 9],
    },
    "ane": {
        "hand 0": "cap-blue ? ? .",
        "hand 1": "prout .",
        "discard": "sky-day ? ?",
        "scores": "-100 800",
    },
    "perlin": {
        "court 0": "queen-cat ? ?",
        "court 1": "queen-heart",
        "hand 1": "dragon ? .",
        "discard": "king king",
    },
}


@pytest.mark.parametrize("name", POSITIONS)
def test_a_position_is_dealt_saved_linked_advised_on_and_played_out(name):
    setup = POSITIONS[name]
    for seed in range(40):
        game, rng = ck.new_game(name, seed=seed, setup=setup), Random(seed)
        for zone, cards in setup.items():
            if zone != "scores":
                wanted = cards.removesuffix(".").split()
                assert all(w in ("?", c) for w, c in zip(wanted, game.zones[zone], strict=True))
        decks = game.table.decks.values()
        assert sorted(sum(game.zones.values(), ())) == sorted(sum(decks, ()))
        assert game.is_possible() and not game.scored
        linked = address.read(type(game), address.write(game))[0]
        assert (linked.zones, linked.scores) == (game.zones, game.scores)
        view = game.view(game.turn)
        assert view.imagine(rng).view(game.turn) == view
        while not game.scored:
            game.play(ck.bot("sensible")(game.view(game.turn), rng))
        assert records.loads(records.dumps(game)).view(0) == game.view(0)
    assert ck.advice(view, budget=500).best in view.moves()
    results = ck.simulate(name, ["sensible"] * 2, games=4, seed=1, setup=setup)
    assert results["finished"].all()


def test_each_seat_sees_what_it_would_and_counts_from_that():
    game = ck.new_game("gabo", setup=POSITIONS["gabo"])
    mine, hers = game.view(0), game.view(1)
    assert (mine.zones["hand 0"], mine.zones["drawn"], mine.scores) == (
        ("KH", "2S"),
        ("7S",),
        (40, 95),
    )
    assert [*map(bool, hers.zones["hand 1"] + hers.zones["drawn"])] == [0, 0, 0, 0, 1, 1, 0]
    assert ck.P(mine["pile"][0].rank == "K").exact == Fraction(3, 47)
    assert ck.new_game("perlin", setup={"court 1": "queen-heart queen-rose"}).scores == (0, 25)
    assert ck.new_game("animalia", setup=POSITIONS["animalia"]).turn == 1  # seat 0 has no room


def test_a_card_that_a_smaller_hand_leaves_out_was_never_seen():
    view = ck.new_game("ane", setup={"hand 0": "prout ."}).view(0)
    assert not any(view.zones["pile"])
    assert {step.card for step in view.events[0].steps} == {None, "prout"}


def test_simulate_starts_every_game_from_the_position():
    won = {"court 0": "queen-heart queen-cat queen-moon", "hand 0": "king", "queens": "queen-cake"}
    results = ck.simulate("perlin", ["sensible"] * 2, games=10, setup=won, rotate=False)
    assert results.query("seat == 0")["won"].mean() >= 0.5 and results["moves"].min() == 1


@pytest.mark.parametrize(
    ("name", "setup", "rule"),
    [
        ("gabo", {"discard": "."}, "always has a card"),
        ("gabo", {"drawn": "? ?"}, "one card at a time"),
        ("gabo", {"scores": "0 101"}, "ended the game"),
        ("gabo", {"scores": "1 2 3"}, "Give 2 scores"),
        ("gabo", {"scores": "1 x"}, "whole number"),
        ("gabo", {"pile": "AS ."}, "all the cards that are left"),
        ("gabo", {"hand 0": "? " * 48}, "at least one card"),
        ("animalia", {"open 0": "? " * 6}, "at most five open"),
        ("animalia", {"open 0": "? " * 4, "open 1": "? " * 4, "lot": "? ?"}, "room for the lot"),
        ("animalia", {"discard": "? " * 30}, "fill every place"),
        ("ane", {"hand 1": "cap-sky sky-day sky-night ."}, "is a bonnet"),
        ("perlin", {"court 0": "queen-cat queen-dog"}, "both the Cat and the Dog"),
        ("perlin", {"court 0": "queen-heart queen-cat queen-pancake"}, "already won"),
        ("perlin", {"court 0": "king"}, "cannot go in"),
        ("perlin", {"hand 0": "? " * 6}, "one to five"),
        ("perlin", {"scores": "5 0"}, "points of its court"),
    ],
)
def test_a_position_that_the_rules_cannot_hold_is_refused_with_the_rule(name, setup, rule):
    with pytest.raises(ck.BadInput, match=rule):
        ck.new_game(name, setup=setup)
