import pytest

import cardkit as ck
from tests.cardkit.helpers import legal, play, position, refused, row, verbs, with_deck


def gabo(pile="", mine="2S 3S 4S 5S", theirs="2H 3H 4H 6H", **options):
    setup = {"hand 0": mine, "hand 1": theirs, "discard": "9D", "pile": pile}
    return ck.new_game("gabo", seed=1, setup=setup, **options)


def test_the_cards():
    deck = gabo().deck
    assert len(deck) == len(set(deck)) == 52
    codes = ["AS", "2H", "10D", "JC", "QS", "KS", "KC", "KH", "KD"]
    assert [deck.card(code).points for code in codes] == [1, 2, 10, 11, 12, 13, 13, 0, 0]
    assert sum(card.points for card in deck) == 4 * 78 + 2 * 13
    ten = deck.card("10D")
    assert (ten.rank, ten.suit, ten.kind) == ("10", "D", "10")


@pytest.mark.parametrize("players", range(2, 7))
def test_the_deal_shows_each_seat_its_bottom_row(players):
    game = ck.new_game("gabo", players, seed=3)
    hands = [f"hand {seat}" for seat in range(players)]
    sizes = {"pile": 51 - 4 * players, "discard": 1, "drawn": 0, **dict.fromkeys(hands, 4)}
    assert {zone: len(cards) for zone, cards in game.zones.items()} == sizes
    for seat in [*range(players), None]:
        for owner, hand in enumerate(hands):
            bottom = game.zones[hand][2:] if owner == seat else (None, None)
            assert game.view(seat).zones[hand] == (None, None, *bottom)
        assert game.view(seat).zones["discard"] == game.zones["discard"]
        assert set(game.view(seat).zones["pile"]) == {None}


def test_a_turn_is_take_draw_or_miaou():
    game = gabo()
    assert set(game.moves()) == {"take 0", "take 1", "take 2", "take 3", "draw", "miaou"}
    refused(game, "discard", "Draw a card first")


def test_take_replaces_a_card_and_everyone_knows_it():
    game = play(gabo(), "take 1")
    assert (row(game, "hand 0"), row(game, "discard"), game.turn) == ("2S 9D 4S 5S", "3S", 1)
    assert row(game.view(1), "hand 0") == row(game.view(None), "hand 0") == "? 9D ? ?"


def test_the_drawn_card_is_seen_by_its_drawer_alone():
    game = play(gabo("6C"), "draw")
    assert [row(game.view(seat), "drawn") for seat in (0, 1, None)] == ["6C", "?", "?"]
    assert game.turn == 0
    refused(game, "miaou", "First play the card")


def test_swap():
    game = play(gabo("6C"), "draw, swap 0")
    assert (row(game.view(0), "hand 0"), row(game, "discard")) == ("6C ? 4S 5S", "2S 9D")
    assert (row(game.view(1), "hand 0"), row(game, "drawn"), game.turn) == ("? ? ? ?", "", 1)


@pytest.mark.parametrize(
    ("rank", "power"),
    [(rank, None) for rank in "A23456K"]
    + [("7", "peek"), ("8", "peek"), ("9", "spy"), ("10", "spy"), ("J", "trade"), ("Q", "trade")],
)
def test_powers_go_by_rank_and_are_optional(rank, power):
    game = play(gabo(f"{rank}C"), "draw")
    assert verbs(game) == {"swap", "discard", "match", power} - {None}
    for other in {"peek", "spy", "trade"} - {power}:
        refused(game, f"{other} 0", "Only these cards")
    game.play("discard")
    assert (row(game, "discard"), row(game, "hand 0")) == (f"{rank}C 9D", "2S 3S 4S 5S")


def test_peek():
    game = play(gabo("7C"), "draw, peek 1")
    assert (row(game.view(0), "hand 0"), row(game.view(1), "hand 0")) == ("? 3S 4S 5S", "? ? ? ?")
    assert (row(game, "discard"), game.turn) == ("7C 9D", 1)


def test_spy_shows_a_rivals_card_to_the_spy_alone():
    game = play(gabo("10C", players=3), "draw")
    assert legal(game, "spy") == {f"spy {p} {t}" for p in (1, 2) for t in range(4)}
    game.play("spy 1 0")
    seen = [row(game.view(seat), "hand 1") for seat in (0, 1, 2)]
    assert seen == ["2H ? ? ?", "? ? 4H 6H", "? ? ? ?"]
    assert row(game, "discard") == "10C 9D"


@pytest.mark.parametrize("card", ["JC", "QC"])
def test_trade_shows_nothing_and_everyone_follows_the_cards(card):
    game = play(gabo(card), "draw")
    assert legal(game, "trade") == {f"trade {s} 1 {t}" for s in range(4) for t in range(4)}
    game.play("trade 2 1 3")
    assert (row(game, "hand 0"), row(game, "hand 1")) == ("2S 3S 6H 5S", "2H 3H 4H 4S")
    assert (row(game.view(0), "hand 0"), row(game.view(0), "hand 1")) == ("? ? ? 5S", "? ? ? 4S")
    assert (row(game.view(1), "hand 0"), row(game.view(1), "hand 1")) == ("? ? 6H ?", "? ? 4H ?")
    assert row(game, "discard") == f"{card} 9D"


def test_any_one_or_two_cards_may_be_claimed():
    game = play(gabo("6C"), "draw")
    claims = ["0", "1", "2", "3", "0 1", "0 2", "0 3", "1 2", "1 3", "2 3"]
    assert legal(game, "match") == {f"match {claim}" for claim in claims}
    refused(game, "match 1 0")


def test_a_match_discards_the_cards_in_order_then_the_drawn_one():
    game = play(gabo("5C", mine="5D 3S 4S 5S"), "draw, match 0 3")
    assert (row(game, "hand 0"), row(game, "discard"), game.turn) == ("3S 4S", "5C 5S 5D 9D", 1)


def test_a_red_king_matches_a_black_one():
    game = play(gabo("KS", mine="2S KH 4S 5S"), "draw, match 1")
    assert (row(game, "hand 0"), row(game, "discard")) == ("2S 4S 5S", "KS KH 9D")


def test_a_match_that_is_half_right_fails_and_shows_its_cards():
    game = play(gabo("2C"), "draw, match 0 1")
    assert (row(game, "hand 0"), row(game, "discard"), game.turn) == ("2S 3S 4S 5S 2C", "9D", 1)
    assert row(game.view(1), "hand 0") == row(game.view(None), "hand 0") == "2S 3S ? ? 2C"


def test_a_seat_with_no_cards_plays_on_with_a_total_of_0():
    game = gabo("2C AC 3C AD 7C", mine="2S 2D 3S 3D")
    play(game, "draw, match 0 1, draw, discard, draw, match 0 1, draw, discard")
    assert (row(game, "hand 0"), set(game.moves())) == ("", {"draw", "miaou"})
    assert play(game.copy(), "draw").moves() == ("discard",)
    assert play(game, "miaou").scores == (0, 15)


def test_an_empty_pile_is_refilled_when_the_next_turn_begins():
    zones = {"hand 0": "2S", "hand 1": "3S", "pile": "4S"}
    game = play(position("gabo", zones, rest="discard"), "draw")
    old = game.zones["discard"]
    assert game.zones["pile"] == ()
    game.play("discard")
    assert row(game, "discard") == "4S"
    assert sorted(game.zones["pile"]) == sorted(old)
    assert game.zones["pile"] not in (old, old[::-1])
    assert set(game.view(0).zones["pile"]) == {None}


def test_draw_is_not_offered_when_no_pile_can_be_made():
    rules = with_deck("gabo", "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S")
    game = play(ck.new_game(rules, seed=1), "draw, match 0")
    assert verbs(game) == {"take", "miaou"}


@pytest.mark.parametrize(
    ("mine", "theirs", "third", "scores"),
    [
        ("KH KD AS 2S", "AH AD AC 2H", "KS QS JS 10S", (0, 5, 46)),
        ("KH KD AS 4S", "AH AD AC 2H", "KS QS JS 10S", (35, 0, 0)),
        ("KH KD AS 5S", "KS QS JS 10S", "AH AD AC 2H", (35, 0, 0)),
    ],
    ids=["lowest", "tied", "beaten"],
)
def test_miaou(mine, theirs, third, scores):
    game = ck.new_game("gabo", 3, setup={"hand 0": mine, "hand 1": theirs, "hand 2": third})
    game.play("miaou")
    assert game.scores == scores
    assert [row(game.view(None), f"hand {seat}") for seat in range(3)] == [mine, theirs, third]
    assert set(game.view(0).zones["pile"]) == {None}


def test_a_round_stays_until_its_next_first_seat_deals():
    game = ck.new_game("gabo", 3, seed=1, limit=1000)
    for number, first in [(2, 1), (3, 2), (4, 0)]:
        play(game, "take 0, miaou")
        assert (game.round, game.turn, game.moves()) == (number - 1, first, ("deal",))
        refused(game, "draw", "round is over")
        game.play("deal")
        assert (game.round, game.turn) == (number, first)
        assert row(game.view(None), "hand 0") == "? ? ? ?"


@pytest.mark.parametrize(("limit", "winners"), [(15, ()), (14, (0,))])
def test_the_game_ends_past_the_limit_not_at_it(limit, winners):
    game = play(gabo(limit=limit), "miaou")
    assert (game.scores, game.winners, game.over) == ((0, 15), winners, bool(winners))


def test_the_penalty_is_an_option_and_a_tie_shares_the_win():
    game = play(gabo(mine="KS KC QS QC", players=3, penalty=101), "miaou")
    assert (game.scores, game.winners, game.turn, game.moves()) == ((101, 0, 0), (1, 2), None, ())
    refused(game, "deal", "game is over")


def test_last_turn_gives_each_rival_one_turn_without_miaou():
    game = play(gabo("KH 7C", players=3, last_turn=True), "miaou")
    assert (game.turn, game.scores, verbs(game)) == (1, (0, 0, 0), {"take", "draw"})
    assert row(game.view(None), "hand 0") == "? ? ? ?"
    refused(game, "miaou", "already been called")
    play(game, "draw, swap 3")
    assert (game.turn, verbs(game)) == (2, {"take", "draw"})
    play(game, "draw, discard")
    assert (game.scores, game.moves()) == ((35, 0, 0), ("deal",))


def test_a_last_turn_with_nothing_to_do_is_skipped():
    game = position("gabo", {"hand 1": "", "discard": "AS"}, rest="hand 0", last_turn=True)
    assert play(game, "miaou").scores == (35, 0)


def test_the_score_sheet_gives_reasons():
    assert play(gabo(), "miaou").score_sheet().values.tolist() == [
        [1, 0, "Called Miaou with the lowest total: 14 is below 15.", 0, 0],
        [1, 1, "The Miaou won, so these cards count.", 15, 15],
    ]
