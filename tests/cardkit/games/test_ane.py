from collections import Counter

import pytest

import cardkit as ck
from cardkit.games.ane import UNDER_EIGHTS
from tests.cardkit.helpers import legal, play, position, refused, row, verbs

BONNET = "cap-blue blue-day blue-night"


def ane(mine, theirs="lime-day lime-night", players=2, pile="", discard="", third="", **more):
    zones = {"hand 0": mine, "hand 1": theirs, "pile": pile, "discard": discard}
    return position("ane", zones | ({"hand 2": third} if third else {}), players, **more)


def test_the_cards():
    deck = ck.new_game("ane").deck
    colours = ["blue", "sky", "green", "lime", "orange", "violet"]
    assert Counter(deck) == {
        **{f"{colour}-{time}": 5 for colour in colours for time in ("day", "night")},
        **{f"cap-{colour}": 1 for colour in [*colours, "blue-green-orange", "sky-lime-violet"]},
        **{"stubborn": 6, "prout": 6, "sister": 8, "swap": 4, "heehaw": 4},
    }
    cards = deck.parse("sky-night cap-sky-lime-violet prout")
    assert [(card.kind, card.colours, card.time) for card in cards] == [
        ("donkey", {"sky"}, "night"),
        ("cap", {"sky", "lime", "violet"}, None),
        ("prout", set(), None),
    ]


@pytest.mark.parametrize(
    ("specials", "mix"),
    [({}, {}), ({"swap": 9}, {"swap": 9}), (UNDER_EIGHTS, {"stubborn": 6, "heehaw": 4})],
)
def test_a_missing_special_means_none(specials, mix):
    cards = sum(ck.new_game("ane", specials=specials).zones.values(), ())
    assert Counter(card for card in cards if not card.colours) == mix
    assert len(cards) == 68 + sum(mix.values())


@pytest.mark.parametrize("players", range(2, 7))
def test_the_deal(players):
    game = ck.new_game("ane", players, seed=1)
    assert (len(game.zones["pile"]), game.zones["discard"]) == (96 - 6 * players, ())
    assert game.view(1).zones["hand 1"] == game.zones["hand 1"]
    assert row(game.view(1), "hand 0") == "? ? ? ? ? ?"


@pytest.mark.parametrize(
    ("top", "donkeys"),
    [
        ("blue-day", "blue-day blue-night green-day"),
        ("violet-night", "blue-night sky-night"),
        ("cap-sky", "sky-night"),
        ("cap-violet", ""),
        ("cap-blue-green-orange", "blue-day blue-night green-day"),
        ("prout", "blue-day blue-night green-day sky-night"),
        ("", "blue-day blue-night green-day sky-night"),
    ],
)
def test_what_goes_on_what(top, donkeys):
    game = ane("blue-day blue-night green-day sky-night cap-lime heehaw", discard=top)
    codes = [*donkeys.split(), "cap-lime", "heehaw"]
    assert set(game.moves()) == {"draw", *(f"lay {code}" for code in codes)}


def test_laying_draws_nothing():
    game = ane("blue-day sky-night green-day", discard="lime-day")
    refused(game, "lay sky-night", "share its colour or its time")
    refused(game, "lay lime-day", "no such card")
    game.play("lay blue-day")
    assert (row(game, "hand 0"), row(game, "discard")) == (
        "sky-night green-day",
        "blue-day lime-day",
    )
    assert game.turn == 1


def test_after_drawing_keep_or_lay_that_card_alone():
    game = play(ane("blue-day sky-day", pile="sky-day"), "draw")
    assert [row(game.view(seat), "drawn") for seat in (0, 1)] == ["sky-day", "?"]
    assert set(game.moves()) == {"keep", "lay sky-day"}
    refused(game, "lay blue-day", "keep that card or lay it")
    assert row(play(game.copy(), "keep"), "hand 0") == "blue-day sky-day sky-day"
    game.play("lay sky-day")
    assert (row(game, "hand 0"), row(game, "drawn"), game.turn) == ("blue-day sky-day", "", 1)


def test_keep_is_a_move_even_when_it_is_the_only_one():
    assert play(ane("", pile="sky-day", discard="cap-blue"), "draw").moves() == ("keep",)


@pytest.mark.parametrize(
    ("options", "left", "right"),
    [
        ({}, "sky-day sky-night", "green-day green-night"),
        ({"stubborn_draws": 1}, "sky-day", "sky-night"),
    ],
)
def test_stubborn_makes_each_rival_draw_from_the_left(options, left, right):
    pile = "sky-day sky-night green-day green-night"
    game = play(ane("", "stubborn", 3, pile, state={"turn": 1}, **options), "lay stubborn")
    assert [row(game, f"hand {seat}") for seat in range(3)] == [right, "", left]


def turns(game, count):
    """Who plays the next turns, each of them drawing and keeping."""
    seats = []
    for _ in range(count):
        seats.append(game.turn)
        play(game, "draw, keep")
    return seats


def test_prout_costs_a_rival_two_turns():
    game = ane("prout", players=3, pile="sister " * 8)
    assert legal(game, "lay") == {"lay prout 1", "lay prout 2"}
    assert turns(play(game, "lay prout 1"), 6) == [2, 0, 2, 0, 1, 2]


def test_missed_turns_add_up():
    game = play(ane("prout prout", pile="sister " * 8), "lay prout 1, lay prout 1")
    assert turns(game, 5) == [0, 0, 0, 1, 0]


def test_missed_turns_and_bets_end_with_the_round():
    game = play(ane(f"prout {BONNET}", state={"bets": (None, 0)}), "lay prout 1, deal")
    assert turns(game, 3) == [1, 0, 1]
    assert game.view(None).state.bets == (None, None)


def test_a_bet_is_open_and_a_new_one_replaces_it():
    game = ane("sister sister sister", pile="prout prout")
    assert legal(game, "lay") == {"lay sister", "lay sister 0", "lay sister 1"}
    assert play(game, "lay sister 1, draw, keep").view(1).state.bets == (1, None)
    assert play(game, "lay sister 0, draw, keep").view(1).state.bets == (0, None)
    assert play(game, "lay sister").view(1).state.bets == (0, None)


def test_swap_exchanges_whole_hands_and_both_remember():
    game = ane("sky-day swap blue-day green-day", players=3)
    assert {"lay swap 1", "lay swap 2"} < legal(game, "lay") and "lay swap 0" not in game.moves()
    game.play("lay swap 1")
    for seat in (0, 1):
        assert row(game.view(seat), "hand 0") == "lime-day lime-night"
        assert row(game.view(seat), "hand 1") == "sky-day blue-day green-day"
    assert (row(game.view(2), "hand 0"), row(game.view(2), "hand 1")) == ("? ?", "? ? ?")


def test_heehaw_draws_two_half_the_time():
    hands = Counter(
        row(play(ck.new_game("ane", 2, seed, {"hand 0": "heehaw"}), "lay heehaw").view(1), "hand 0")
        for seed in range(400)
    )
    assert set(hands) == {"? ? ? ? ?", "? ? ? ? ? ? ?"}
    assert 170 < hands["? ? ? ? ?"] < 230  # Three standard deviations.


def test_sister_trades_a_card_counted_after_she_has_left():
    assert "lay sister 1 0 0" not in ane("sister sky-day blue-day").moves()
    game = ane("sister sky-day blue-day", sister_trades=True)
    trades = {move for move in game.moves() if len(move.args) == 4}
    assert trades == {f"lay sister 1 {s} {t}" for s in (0, 1) for t in (0, 1)}
    assert "lay sister 1" in game.moves()
    game.play("lay sister 1 1 0")
    assert (row(game.view(0), "hand 0"), row(game.view(0), "hand 1")) == (
        "sky-day lime-day",
        "blue-day ?",
    )
    assert game.view(0).state.bets == (None, None)


def test_a_drawn_sister_trades_any_card_of_the_hand():
    game = ane("sky-day blue-day", pile="sister", sister_trades=True)
    assert row(play(game, "draw, lay sister 1 1 1"), "hand 0") == "sky-day lime-night"


def test_an_empty_pile_is_refilled_when_a_turn_begins():
    game = ane("", pile="sky-day", discard="prout sister swap", rest="hand 1")
    play(game, "draw, keep")
    assert (sorted(game.zones["pile"]), row(game, "discard")) == (["sister", "swap"], "prout")


def test_the_pile_is_refilled_in_the_middle_of_a_draw():
    game = ane("stubborn", "", pile="sky-day", discard="prout", rest="hand 0")
    game.play("lay stubborn")
    assert (row(game, "hand 1"), row(game, "discard")) == ("sky-day prout", "stubborn")


def test_a_card_that_cannot_be_had_is_not_drawn_and_a_stuck_seat_passes():
    game = play(ane("stubborn", "", rest="hand 0"), "lay stubborn")
    assert (row(game, "hand 1"), game.moves()) == ("", ("pass",))
    game.play("pass")
    assert (game.turn, verbs(game)) == (0, {"lay"})


@pytest.mark.parametrize(
    ("hand", "wins"),
    [
        (BONNET, True),
        ("blue-day cap-blue blue-day", True),
        ("green-day green-night cap-blue-green-orange", True),
        ("green-day blue-day cap-blue-green-orange", False),
        ("sky-day sky-day cap-blue", False),
        ("blue-day blue-day blue-day", False),
        ("cap-blue cap-blue-green-orange blue-day", False),
        ("cap-blue prout prout", False),
        ("cap-blue blue-day", False),
        (f"{BONNET} blue-day", False),
    ],
)
def test_the_bonnet(hand, wins):
    game = play(ane(f"{hand} cap-violet"), "lay cap-violet")
    assert (game.scores, game.moves() == ("deal",)) == ((200 * wins, 0), wins)
    assert (row(game.view(1), "hand 0") == hand) == wins
    assert row(game.view(0), "hand 1") == "? ?"


def test_a_bonnet_can_come_on_a_rivals_turn():
    game = play(ane("stubborn", "cap-blue", pile="blue-day blue-day"), "lay stubborn")
    assert game.scores == (0, 200)


def test_a_bonnet_is_called_only_once_the_turn_is_over():
    game = play(ane("cap-blue blue-day", pile="blue-day"), "draw")
    assert game.scores == (0, 0)
    assert play(game, "keep").scores == (200, 0)


def test_of_two_bonnets_the_first_from_the_seat_that_played_wins():
    pile = "sky-day sky-day blue-day blue-day"
    game = ane("cap-blue", "stubborn", 3, pile, third="cap-sky", state={"turn": 1})
    assert play(game, "lay stubborn").scores == (0, 0, 200)


@pytest.mark.parametrize(
    ("bets", "scores"),
    [
        ((None, None, None), (200, 0, 0)),
        ((0, None, None), (300, 0, 0)),
        ((None, 0, None), (300, 100, 0)),
        ((0, 0, 0), (500, 100, 100)),
        ((1, 1, 0), (200, -100, 100)),
    ],
)
def test_crottins(bets, scores):
    game = play(ane(f"sister {BONNET}", players=3, state={"bets": bets}), "lay sister")
    assert game.scores == scores


def test_the_last_card_laid_may_bet_on_its_own_bonnet():
    assert play(ane(f"sister {BONNET}"), "lay sister 0").scores == (300, 0)


@pytest.mark.parametrize(
    ("before", "options", "winners"),
    [
        ((700, 0), {}, ()),
        ((800, 0), {}, (0,)),
        ((0, 0), {"target": 200}, (0,)),
        ((0, 900), {"state": {"bets": (None, 0)}}, (1,)),
        ((700, 900), {"state": {"bets": (None, 0)}}, (0, 1)),
    ],
)
def test_the_game_ends_when_a_score_reaches_the_target(before, options, winners):
    options = {**options, "state": {"scores": before, **options.get("state", {})}}
    game = play(ane(f"sister {BONNET}", **options), "lay sister")
    assert (game.winners, game.over) == (winners, bool(winners))


@pytest.mark.parametrize(("target", "over"), [(200, False), (100, True)])
def test_a_winner_who_bet_on_a_rival_is_left_with_100(target, over):
    game = play(ane(f"sister {BONNET}", target=target), "lay sister 1")
    assert (game.scores, game.over) == ((100, 0), over)
