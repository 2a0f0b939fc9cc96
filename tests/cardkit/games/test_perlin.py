from collections import Counter

import pytest

import cardkit as ck
from tests.cardkit.helpers import legal, play, position, refused, row, verbs

POINTS = {
    **dict.fromkeys(["rose", "cake", "rainbow", "starfish"], 5),
    **dict.fromkeys(["ladybug", "moon", "peacock", "sunflower"], 10),
    **dict.fromkeys(["cat", "dog", "pancake"], 15),
    "heart": 20,
}


def queens(names):
    return " ".join(f"queen-{name}" for name in names.split())


def perlin(mine, theirs="", pile="", asleep="", courts=(), players=2, discard="", **more):
    """Hands are made up to five with 6s, 7s, 8s and 9s, as long as these last."""
    spare = list("6789" * 4)
    zones = {"pile": pile, "queens": queens(asleep), "discard": discard}
    for seat, hand in enumerate([mine.split(), theirs.split(), [], [], []][:players]):
        while len(hand) < 5 and spare:
            hand.append(spare.pop(0))
        zones[f"hand {seat}"] = " ".join(hand)
    courts = [*courts, *[""] * players][:players]
    zones |= {f"court {seat}": queens(court) for seat, court in enumerate(courts)}
    scores = tuple(sum(POINTS[name] for name in court.split()) for court in courts)
    return position("perlin", zones, players, state={"scores": scores}, **more)


def test_the_cards():
    game = ck.new_game("perlin")
    assert {card: card.points for card in game.zones["queens"]} == {
        f"queen-{name}": points for name, points in POINTS.items()
    }
    assert {card.kind for card in game.zones["queens"]} == {"queen"}
    cards = game.zones["pile"] + game.zones["hand 0"] + game.zones["hand 1"]
    figures = {"king": 8, "jester": 5, "knight": 4, "potion": 4, "dragon": 3, "wand": 3}
    assert Counter((card, card.kind, card.points) for card in cards) == {
        **{(code, code, 0): count for code, count in figures.items()},
        **{(str(n), "number", n): 4 for n in range(1, 11)},
    }


@pytest.mark.parametrize("players", range(2, 6))
def test_the_deal(players):
    view = ck.new_game("perlin", players, seed=1).view(1)
    assert (view.zones["queens"], len(view.zones["pile"])) == ((None,) * 12, 67 - 5 * players)
    assert (row(view, "hand 0"), None in view.zones["hand 1"]) == ("? ? ? ? ?", False)


def test_a_king_wakes_a_queen():
    game = perlin("king", pile="1", asleep="cake heart moon")
    assert legal(game, "king") == {f"king {q}" for q in range(12)}
    game.play("king 1")
    assert (row(game.view(None), "court 0"), game.scores) == ("queen-heart", (20, 0))
    assert row(game, "queens", 2) == queens("cake moon")
    assert (row(game, "discard"), row(game, "hand 0"), game.turn) == ("king", "6 7 8 9 1", 1)


def test_a_card_that_has_no_use_can_only_be_discarded():
    game = perlin("knight potion dragon wand 1")
    assert verbs(game) == {"discard"} and len(game.moves()) == 5
    refused(game, "king 0", "no such card")


def test_a_knight_takes_a_queen_and_the_rival_is_always_asked():
    game = perlin("knight", "wand", courts=["", "cake moon"])
    assert legal(game, "knight") == {"knight 1 0", "knight 1 1"}
    game.play("knight 1 1")
    assert (game.turn, game.moves()) == (1, ("allow",))
    refused(game, "discard wand", "answer the attack")
    game.play("allow")
    assert (row(game, "court 0"), row(game, "court 1")) == ("queen-moon", "queen-cake")
    assert (game.scores, game.turn) == ((10, 5), 1)


@pytest.mark.parametrize(("attack", "defence"), [("knight", "dragon"), ("potion", "wand")])
def test_a_defence_costs_no_turn_and_the_attacker_draws_first(attack, defence):
    game = perlin(attack, "dragon wand", pile="1 2", courts=["", "cake"])
    game.play(f"{attack} 1 0")
    assert set(game.moves()) == {defence, "allow"}
    game.play(defence)
    assert (row(game, "court 1"), row(game, "discard")) == ("queen-cake", f"{defence} {attack}")
    assert (game.zones["hand 0"][4], game.zones["hand 1"][4]) == ("1", "2")
    assert (game.scores, game.turn) == ((0, 5), 1)


def test_after_an_attack_play_goes_on_from_the_attacker():
    game = perlin("knight", courts=["", "", "cake"], players=4)
    assert play(game, "knight 2 0").turn == 2
    assert play(game, "allow").turn == 1


def test_a_potion_sends_a_queen_to_the_end_and_everyone_remembers_her():
    game = play(perlin("potion", courts=["", "heart cake"]), "potion 1 0, allow")
    assert row(game.view(None), "queens") == "? " * 10 + "queen-heart"
    assert (row(game, "court 1"), game.scores) == ("queen-cake", (0, 5))


def test_without_wands_a_potion_is_not_answered_but_a_knight_is():
    game = perlin("potion knight", courts=["", "heart"], wands=False)
    cards = sum(game.zones.values(), ())
    assert (len(cards), "wand" in cards) == (64 + 12, False)
    assert play(game.copy(), "knight 1 0").moves() == ("allow",)
    game.play("potion 1 0")
    assert (game.scores, game.turn, "allow" in game.moves()) == ((0, 0), 1, False)


def test_a_jester_that_shows_no_number_adds_it_to_the_hand_and_plays_again():
    game = play(perlin("jester", pile="dragon"), "jester")
    assert (game.turn, row(game.view(1), "hand 0")) == (0, "? ? ? ? dragon")
    assert row(game, "discard") == "jester"


@pytest.mark.parametrize(
    ("players", "number", "waker"),
    [(2, 1, 0), (2, 10, 1), (3, 2, 1), (3, 3, 2), (3, 4, 0), (5, 10, 4)],
)
def test_a_jester_counts_leftwards_from_its_player_as_1(players, number, waker):
    game = play(perlin("jester", pile=f"{number} 5", asleep="moon", players=players), "jester")
    assert (game.turn, row(game, "discard")) == (waker, f"{number} jester")
    assert set(game.moves()) == {f"wake {q}" for q in range(12)}
    refused(game, "discard 6", "wake a queen")
    game.play("wake 0")
    assert (row(game, f"court {waker}"), game.turn) == ("queen-moon", 1)
    assert row(game, "hand 0") == "6 7 8 9 5"


@pytest.mark.parametrize(
    ("hand", "sets"),
    [
        ("1 1 2 4 8", ["1 1", "1 1 2", "1 1 2 4", "1 1 2 4 8"]),
        ("5 3 2 10 king", ["2 3 5", "2 3 5 10"]),
        ("4 4 4 king king", ["4 4"]),
        ("5 5 10 10 1", ["5 5", "10 10", "5 5 10"]),
        ("1 3 5 10 jester", []),
    ],
)
def test_one_card_a_pair_or_an_addition_may_be_discarded(hand, sets):
    assert legal(perlin(hand), "discard") == {f"discard {x}" for x in [*hand.split(), *sets]}


def test_cards_are_discarded_in_the_order_written_and_replaced():
    game = perlin("5 3 2 10 king", pile="1 4 wand")
    refused(game, "discard 3 2 5", "rising order")
    game.play("discard 2 3 5")
    assert (row(game, "discard"), row(game, "hand 0"), game.turn) == (
        "5 3 2",
        "10 king 1 4 wand",
        1,
    )


def test_the_whole_discard_is_shuffled_when_a_card_must_be_drawn():
    game = play(perlin("2 3 5", pile="1", rest="discard"), "discard 2 3 5")
    assert (len(game.zones["pile"]), game.zones["discard"]) == (57, ())
    assert game.zones["hand 0"][:3] == ("6", "7", "1")


def test_the_whole_discard_is_shuffled_when_a_turn_begins():
    game = play(perlin("2", pile="1", rest="discard"), "discard 2")
    assert (len(game.zones["pile"]), game.zones["discard"]) == (57, ())


def test_a_jester_on_an_empty_pile_shuffles_first():
    game = play(perlin("jester jester", pile="king", rest="discard"), "jester, jester")
    assert len(game.zones["pile"]) == 57


def test_the_rose_woken_by_a_king_wakes_one_more():
    game = play(perlin("king", asleep="rose moon"), "king 0")
    assert (game.turn, len(legal(game, "wake")), verbs(game)) == (0, 11, {"wake"})
    assert (play(game, "wake 0").scores, game.turn) == ((15, 0), 1)


def test_the_rose_woken_by_a_jester_gives_one_more_to_her_waker():
    game = play(perlin("jester", pile="3", asleep="rose moon", players=3), "jester, wake 0")
    assert game.turn == 2
    assert (play(game, "wake 0").scores, game.turn) == ((0, 0, 15), 1)


def test_a_stolen_rose_gives_nothing():
    game = play(perlin("knight", courts=["", "rose"]), "knight 1 0, allow")
    assert game.turn == 1 and "wake" not in verbs(game)


@pytest.mark.parametrize(("held", "other"), [("cat", "dog"), ("dog", "cat")])
def test_nobody_holds_both_the_cat_and_the_dog(held, other):
    game = play(perlin("king", asleep=f"moon {other}", courts=[held]), "king 1")
    assert row(game.view(None), "queens", 3) == f"? queen-{other} ?"
    assert (game.scores, game.turn, row(game, "discard")) == ((15, 0), 1, "king")
    game = perlin("knight potion", courts=[held, f"{other} cake"])
    assert legal(game, "knight") == {"knight 1 1"}
    assert legal(game, "potion") == {"potion 1 0", "potion 1 1"}
    refused(game, "knight 1 0", "Cat and the Dog")


@pytest.mark.parametrize(
    ("court", "woken", "wins_from"),
    [
        ("cake rainbow starfish moon", "ladybug", 2),
        ("heart cat", "pancake", 2),
        ("cake rainbow starfish", "moon", 4),
        ("heart moon", "ladybug", 4),
        ("heart cat", "moon", 4),
        ("heart cake", "moon", 6),
    ],
)
@pytest.mark.parametrize("players", range(2, 6))
def test_enough_queens_or_points_win_at_once(court, woken, wins_from, players):
    game = play(perlin("king", asleep=woken, courts=[court], players=players), "king 0")
    assert game.winners == ((0,) if players >= wins_from else ())


def test_five_queens_beat_a_higher_score_even_by_a_knight():
    game = perlin("knight", courts=["cake rainbow starfish moon", "rose heart cat"])
    play(game, "knight 1 0, allow")
    assert (game.scores, game.winners) == ((30, 35), (0,))


def test_a_winning_rose_wakes_no_more():
    game = play(perlin("king", asleep="rose", courts=["heart cat moon"]), "king 0")
    assert (game.over, game.scores) == (True, (50, 0))


def test_with_no_queen_asleep_the_highest_scores_share_the_win():
    courts = "cake rainbow, heart cat, dog pancake starfish, moon ladybug, peacock sunflower"
    game = play(perlin("king", asleep="rose", courts=courts.split(","), players=5), "king 0")
    assert (game.scores, game.winners, game.round) == ((15, 35, 35, 20, 20), (1, 2), 1)
