from collections import Counter

import pytest

import cardkit as ck
from tests.cardkit.helpers import legal, play, position, refused, row, verbs, wander

# Five cards each, with no power and no family, and their stars.
FIVE_0 = "cat-plain dog-plain horse-plain parrot-plain rabbit-plain"
FIVE_10 = "cat-fancy dog-fancy horse-fancy parrot-fancy rabbit-fancy"
FIVE_MINUS = "cat-scruffy dog-scruffy horse-scruffy parrot-scruffy rabbit-scruffy"
FOUR_0 = "cat-plain dog-plain horse-plain parrot-plain"


def offering(zones, players=2, **more):
    """The dealer turns the top of the pile into the lot."""
    return position("animalia", zones, players, then="add_to_lot", **more)


def offers_over(zones, players=2, **more):
    return position("animalia", zones, players, then="next_dealer", **more)


def scored(mine, theirs=FIVE_0, owl=None, **more):
    game = offers_over({"open 0": mine, "open 1": theirs}, rest="discard", **more)
    return play(game, f"owl {owl}" if owl else "")


def test_the_cards():
    deck = ck.new_game("animalia").deck
    assert len(deck) == len(set(deck)) == 36
    kinds = Counter(card.kind for card in deck)
    assert kinds == {"cat": 7, "dog": 7, "horse": 7, "parrot": 7, "rabbit": 7, "owl": 1}
    stars = {"deluxe": 3, "fancy": 2, "plain": 0, "scruffy": -1, "thief": 0, "angel": 0}
    assert {(c.role, c.points) for c in deck} == {*stars.items(), ("observer", 0), (None, 0)}
    assert all(card == f"{card.species}-{card.role}" for card in deck if card != "owl")
    assert deck.card("owl").species is None


def test_the_lot_goes_round_and_grows_to_three():
    game = offering({"pile": "cat-plain dog-plain owl cat-fancy"}, 3)
    for lot in ["cat-plain", "cat-plain dog-plain", "cat-plain dog-plain owl"]:
        for seat in range(3):
            assert (game.turn, set(game.moves())) == (seat, {"take", "pass"})
            assert row(game.view(None), "lot") == lot
            game.play("pass")
    assert (game.turn, game.moves()) == (0, ("take",))
    refused(game, "pass", "dealer must take")
    game.play("take")
    assert row(game.view(None), "open 0") == "cat-plain dog-plain owl"
    assert (game.turn, row(game, "lot")) == (1, "cat-fancy")


def test_a_seat_without_room_is_not_asked():
    game = play(offering({"open 1": FOUR_0}, 3), "pass")
    assert game.turn == 1
    play(game, "pass, pass, pass")
    assert (len(game.zones["lot"]), game.turn) == (2, 2)


@pytest.mark.parametrize(("held", "passes"), [(FOUR_0, 2), ("cat-plain dog-plain owl", 4)])
def test_the_lot_stops_when_it_brings_the_dealer_to_five(held, passes):
    game = play(offering({"open 0": held}), "pass," * passes)
    assert (game.turn, game.moves()) == (0, ("take",))
    assert len(play(game, "take").zones["open 0"]) == 5


def test_the_deal_goes_left_from_the_dealer_not_the_taker_and_skips_full_seats():
    game = play(offering({"open 1": FIVE_0}, 4), "pass, pass, take")
    assert (len(game.zones["open 3"]), game.turn) == (1, 2)


@pytest.mark.parametrize(("role", "verb"), [("thief", "steal"), ("angel", "give")])
@pytest.mark.parametrize(("held", "power"), [(0, False), (1, True), (2, False), (3, True)])
def test_the_second_and_fourth_of_a_role_give_its_power(role, verb, held, power):
    mine = " ".join(f"{species}-{role}" for species in ["cat", "dog", "horse"][:held])
    game = play(offering({"open 0": mine, "open 1": "owl", "pile": f"rabbit-{role}"}), "take")
    assert (game.turn, verbs(game)) == ((0, {verb, "skip"}) if power else (1, {"take", "pass"}))


def test_a_pair_of_another_role_gives_nothing():
    assert play(offering({"open 0": "cat-fancy", "pile": "dog-fancy"}), "take").turn == 1


def test_steal_and_a_stolen_card_gives_no_power():
    zones = {"open 0": "cat-thief cat-angel", "open 1": "dog-angel owl", "pile": "dog-thief"}
    game = play(offering(zones, 3), "take")
    assert set(game.moves()) == {"steal 1 0", "steal 1 1", "skip"}
    assert row(play(game.copy(), "skip"), "open 1") == "dog-angel owl"
    game.play("steal 1 0")
    assert row(game, "open 0") == "cat-thief cat-angel dog-thief dog-angel"
    assert (row(game, "open 1"), game.turn, verbs(game)) == ("owl", 1, {"take", "pass"})


def test_give_to_any_rival_with_room_and_a_given_card_gives_no_power():
    zones = {"open 0": "cat-angel", "open 1": FIVE_0, "open 3": "horse-angel", "pile": "dog-angel"}
    game = play(offering(zones, 4), "take")
    assert legal(game, "give") == {"give 0 2", "give 1 2", "give 0 3", "give 1 3"}
    refused(game, "give 0 1", "fewer than five")
    game.play("give 0 3")
    assert (row(game, "open 0"), row(game, "open 3")) == ("dog-angel", "horse-angel cat-angel")
    assert (game.turn, verbs(game)) == (2, {"take", "pass"})


@pytest.mark.parametrize(
    ("mine", "theirs", "taken", "dealer"),
    [
        ("cat-thief cat-fancy dog-fancy owl", "cat-plain", "dog-thief", 1),
        ("cat-thief", "", "dog-thief", 1),
        ("cat-angel", FIVE_0, "dog-angel", 0),
    ],
    ids=["no room to steal", "nothing to steal", "nobody to give to"],
)
def test_a_power_with_no_use_lapses(mine, theirs, taken, dealer):
    game = play(offering({"open 0": mine, "open 1": theirs, "pile": taken}), "take")
    assert (game.turn, verbs(game)) == (dealer, {"take", "pass"})


@pytest.mark.parametrize(
    ("lot", "steals"), [("dog-angel dog-thief", True), ("dog-thief dog-angel", False)]
)
def test_powers_are_used_in_order_once_the_whole_lot_has_arrived(lot, steals):
    zones = {"open 0": "cat-thief cat-angel owl", "open 1": "cat-plain", "pile": lot}
    game = play(offering(zones), "pass, pass, take")
    assert (len(game.zones["open 0"]), verbs(game)) == (5, {"give", "skip"})
    game.play("give 2 1")
    assert ("steal 1 1" in game.moves()) == steals


def test_a_seat_that_is_robbed_deals_again():
    zones = {"open 0": "cat-thief", "open 1": FIVE_0, "pile": "dog-thief"}
    assert play(offering(zones), "take, steal 1 0").turn == 1


def test_observers_see_five_cards_and_put_them_back_by_their_old_indexes():
    zones = {"open 0": "cat-observer", "pile": f"dog-observer {FIVE_0} owl"}
    game = play(offering(zones), "take")
    assert row(game.view(0), "pile", 6) == f"{FIVE_0} ?"
    assert (len(game.moves()), verbs(game)) == (120, {"arrange"})
    refused(game, "arrange 0 0 1 2 3", "each card")
    game.play("arrange 2 0 1 4 3")
    assert row(game, "lot") == "horse-plain"
    assert row(game.view(0), "pile", 5) == "cat-plain dog-plain rabbit-plain parrot-plain ?"
    assert set(game.view(1).zones["pile"]) == {None}


def test_only_the_observer_learns_the_order():
    zones = {"open 0": "cat-observer", "pile": f"dog-observer {FIVE_0}"}
    one = play(offering(zones), "take")
    other = play(one.copy(), "arrange 2 4 3 1 0")
    one.play("arrange 2 0 1 4 3")
    assert one.view(0).events[-1].move == one.history().move.iloc[-1] == "arrange 2 0 1 4 3"
    for seat in (1, None):
        assert one.view(seat) == other.view(seat)
        last = one.view(seat).history().iloc[-1]
        assert (last.move, last.cards) == ("arrange", "horse-plain ? ? ? ?")


@pytest.mark.parametrize(
    ("pile", "moves"), [("owl cat-plain", {"arrange 0 1", "arrange 1 0"}), ("owl", {"arrange 0"})]
)
def test_observers_see_fewer_cards_of_a_short_pile(pile, moves):
    game = offering({"open 0": "cat-observer", "pile": f"dog-observer {pile}"}, rest="discard")
    assert set(play(game, "take").moves()) == moves


def test_observers_lapse_on_an_empty_pile():
    mine = "cat-observer cat-fancy dog-fancy owl"
    game = offering({"open 0": mine, "open 1": FIVE_0, "pile": "dog-observer"}, rest="discard")
    assert verbs(play(game, "take")) == {"owl"}


def test_most_stars_draw_two_closed_cards_and_the_second_one():
    zones = {"open 0": FIVE_0, "open 1": FIVE_MINUS, "open 2": FIVE_10}
    game = offers_over({**zones, "pile": "owl cat-thief dog-thief"}, 3)
    assert [row(game, f"closed {seat}") for seat in range(3)] == ["dog-thief", "", "owl cat-thief"]
    assert [row(game.view(s), "closed 2") for s in (2, 0, None)] == ["owl cat-thief", "? ?", "? ?"]


@pytest.mark.parametrize(("round", "drawn"), [(1, [2, 1, 0]), (2, [0, 2, 1]), (3, [1, 0, 2])])
def test_a_tie_on_stars_goes_round_from_the_first_seat(round, drawn):
    zones = {
        f"open {seat}": FIVE_0.replace("plain", role)
        for seat, role in enumerate(["plain", "thief", "angel"])
    }
    game = offers_over(zones, 3, state={"round": round})
    assert [len(game.zones[f"closed {seat}"]) for seat in range(3)] == drawn
    assert game.turn == round - 1


def test_closed_cards_are_drawn_as_far_as_the_pile_lasts():
    game = offers_over({"open 0": FIVE_0, "open 1": FIVE_10, "pile": "owl"}, rest="discard")
    assert (row(game, "closed 0"), row(game, "closed 1"), game.turn) == ("", "owl", 1)


def test_covering_goes_on_until_no_closed_card_is_left_and_gives_no_power():
    zones = {"open 0": FIVE_10, "open 1": FIVE_0, "closed 0": "cat-thief"}
    game = offers_over({**zones, "pile": "dog-thief cat-angel dog-angel"})
    assert set(game.moves()) == {f"cover {c} {i}" for c in range(3) for i in range(5)} | {"done"}
    play(game, "cover 1 4, cover 0 0")
    assert (game.turn, verbs(game)) == (0, {"cover", "done"})
    game.play("cover 0 0")
    assert row(game.view(1), "open 0") == "cat-angel dog-fancy horse-fancy parrot-fancy dog-thief"
    assert (row(game, "discard"), game.turn) == ("cat-thief cat-fancy rabbit-fancy", 1)


def test_unused_closed_cards_are_kept_and_all_others_shuffled():
    game = offers_over({"open 0": FIVE_10, "open 1": FIVE_0, "pile": "owl cat-thief dog-thief"})
    play(game, "cover 1 0, done, done")
    assert game.moves() == ("deal",), "a closed owl is not named"
    game.play("deal")
    assert (row(game.view(0), "closed 0"), row(game.view(0), "closed 1")) == ("owl", "?")
    sizes = {zone: len(cards) for zone, cards in game.zones.items() if cards}
    assert (sizes, game.turn) == ({"pile": 33, "lot": 1, "closed 0": 1, "closed 1": 1}, 1)


def test_the_owl_is_named_after_covering_by_whoever_has_it_open():
    game = offers_over({"open 0": FIVE_10, "open 1": FIVE_0, "pile": "cat-thief dog-thief owl"})
    play(game, "done, cover 0 0")
    species = ["cat", "dog", "horse", "parrot", "rabbit"]
    assert (game.turn, set(game.moves())) == (1, {f"owl {name}" for name in species})
    assert play(game, "owl dog").scores == (0, 2)


@pytest.mark.parametrize(
    ("mine", "owl", "medals"),
    [
        (FIVE_10, None, (0, 0, 0, 0, 0)),
        ("cat-fancy cat-thief dog-thief dog-angel dog-fancy", None, (2, 3, 0, 0, 0)),
        ("cat-fancy cat-thief cat-angel cat-deluxe dog-fancy", None, (4, 0, 0, 0, 0)),
        ("cat-fancy cat-thief cat-angel cat-deluxe owl", "cat", (5, 0, 0, 0, 0)),
        ("dog-fancy dog-thief parrot-fancy horse-fancy owl", "horse", (0, 2, 2, 0, 0)),
        ("dog-fancy dog-thief parrot-fancy horse-fancy owl", "dog", (0, 3, 0, 0, 0)),
        ("dog-fancy dog-thief parrot-fancy horse-fancy owl", "cat", (0, 2, 0, 0, 0)),
    ],
)
def test_medals(mine, owl, medals):
    game = scored(mine, owl=owl)
    assert (game.view(None).state.medals[0], game.scores) == (medals, (sum(medals), 0))
    assert not game.over, "and no bonus before the end"


@pytest.mark.parametrize(
    ("earlier", "per_species", "bonus"),
    [((2, 1), False, 0), ((3, 1), False, 5), ((3, 9), False, 5), ((3, 9), True, 10)],
)
def test_the_bonus_comes_with_five_medals_of_one_species(earlier, per_species, bonus):
    medals = ((*earlier, 0, 0, 0), (0,) * 5)
    state = {"round": 3, "medals": medals, "scores": (sum(earlier), 0)}
    mine = "cat-fancy cat-thief dog-thief dog-angel dog-fancy"
    game = scored(mine, state=state, bonus_per_species=per_species)
    assert (game.scores, game.winners, game.over) == ((sum(earlier) + 5 + bonus, 0), (0,), True)


def test_a_tie_shares_the_win():
    assert scored(FIVE_10, state={"round": 3}).winners == (0, 1)


@pytest.mark.parametrize("players", range(2, 7))
def test_three_rounds_each_end_with_five_open_cards_each(players):
    for seed in range(5):
        game = ck.new_game("animalia", players, seed)
        for _ in wander(game, seed, 1000):
            sizes = {len(game.zones[f"open {seat}"]) for seat in range(players)}
            assert sizes == {5} if game.scored else max(sizes) <= 5
        assert (game.over, game.round) == (True, 3)


def test_six_seats_that_never_cover_just_have_enough_cards():
    game = ck.new_game("animalia", 6, seed=1)
    while not game.over:
        game.play(game.moves()[-1])
    assert game.zones["pile"] == ()
    assert sum(len(game.zones[f"closed {seat}"]) for seat in range(6)) == 6
