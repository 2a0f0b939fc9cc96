"""Who knows what, against brute force on small decks.

The brute force reads nothing but the events that a seat saw. It follows every outcome of every
shuffle, and drops those that some sighting contradicts.
"""

import random
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

import cardkit as ck
from tests.cardkit.helpers import play, position, row, seats, wander, with_deck

GABO = "AS AH 2S 2H 3S 7S 9S JS QS KS KH 8S"
ANE = "blue-day " * 4 + "sky-day " * 3 + "sky-night " * 3 + "swap swap stubborn sister heehaw"
PERLIN = "king king jester jester jester knight potion potion dragon wand 1 1 2 3"
ANIMALIA = " ".join(
    ["owl"]
    + [f"{kind}-observer" for kind in ("cat", "dog", "horse", "parrot")]
    + [f"{kind}-{role}" for kind in ("cat", "dog", "horse") for role in ("fancy", "plain", "thief")]
    + ["cat-angel", "dog-angel", "cat-deluxe"]
)


def shuffles_seen(view):
    """Each shuffle's cards before and after it, the faces seen, and where each card is now.

    A card gets a new name at each shuffle, and keeps it until the next.
    """
    names, shuffles, seen = {}, [], {}
    for event in view.events:
        for step in event.steps:
            if step.kind == "shuffle":
                after = [(len(shuffles), sleeve) for sleeve in step.detail]
                shuffles.append((step.target, [names.get(s) for s in step.detail], after))
                names.update(zip(step.detail, after, strict=True))
            elif step.kind == "arrange":
                cards = [names[sleeve] for sleeve in step.detail]
                if event.seat == view.seat:
                    names.update(zip(step.detail, [cards[i] for i in event.move.args], strict=True))
                else:
                    seen = {name: face for name, face in seen.items() if name not in cards}
            elif step.card is not None:
                assert seen.setdefault(names[step.sleeve], step.card) == step.card
    return shuffles, seen, names


def brute_force(view, home="pile"):
    """The chance of each way that one deck can lie, as the cards of each zone."""
    deck = view.rules.decks(**view.options)[home]
    shuffles, seen, names = shuffles_seen(view)
    worlds = Counter({frozenset(): 1})
    for target, before, after in shuffles:
        if target != home:
            continue
        gathered = Counter()
        for world, weight in worlds.items():
            faces = dict(world)
            mixed = [faces.pop(name) for name in before] if faces else deck
            gathered[frozenset(faces.items()), tuple(sorted(mixed))] += weight
        shown = {name: seen[name] for name in after if name in seen}
        blind = [name for name in after if name not in seen]
        worlds = Counter()
        for (kept, mixed), weight in gathered.items():
            if Counter(shown.values()) <= Counter(mixed):
                known = kept | set(shown.items())
                for order in permutations((Counter(mixed) - Counter(shown.values())).elements()):
                    worlds[known | set(zip(blind, order, strict=True))] += weight
    rows = sleeves_by_zone(view)
    tables = Counter()
    for world, weight in worlds.items():
        faces = dict(world)
        table = [[faces.get(names[sleeve]) for sleeve in sleeves] for sleeves in rows.values()]
        tables[tuple(tuple(filter(None, cards)) for cards in table)] += weight
    return chances(tables)


def sleeves_by_zone(view):
    return view.table.zones


def chances(weights):
    total = weights.total()
    return {outcome: Fraction(weight, total) for outcome, weight in weights.items()}


def by_knowledge(view, home="pile"):
    """The same, read from `view.knowledge` as its documentation says."""
    knowledge, deck = view.knowledge, set(view.rules.decks(**view.options)[home])
    cards = [card for zone in knowledge.zones.values() for card in zone]
    deals = [({}, Counter())]
    for index, pool in enumerate(knowledge.pools):
        if pool.candidates[0] in deck:
            deals = [
                ({**hands, index: hand}, Counter(hand) + (used if pool.nested else Counter()))
                for hands, used in deals
                for left in [Counter(pool.candidates) - (used if pool.nested else Counter())]
                for hand in permutations(left.elements(), cards.count(index))
            ]
    tables = Counter()
    for hands, _ in deals:
        draws = {index: iter(hand) for index, hand in hands.items()}
        table = [[next(draws[c]) if c in draws else c for c in z] for z in knowledge.zones.values()]
        tables[tuple(tuple(card for card in zone if card in deck) for zone in table)] += 1
    return chances(tables)


def unseen(view, home="pile"):
    return sum(
        row.count(None) for z, row in view.zones.items() if (z == "queens") == (home != "pile")
    )


def check(view, home="pile"):
    """Knowledge, and the odds of every pair of neighbouring unseen cards, match brute force."""
    truth = brute_force(view, home)
    assert by_knowledge(view, home) == truth
    places = [
        (number, zone, index)
        for number, (zone, cards) in enumerate(view.zones.items())
        for index, card in enumerate(cards)
        if card is None and (zone == "queens") == (home == "queens")
    ]
    example = min(truth)
    for pair in zip(places, places[1:] + places[:1], strict=True):
        expected = sum(
            p for table, p in truth.items() if all(table[n][i] == example[n][i] for n, _, i in pair)
        )
        one, other = (view[zone][i].code == example[n][i] for n, zone, i in pair)
        assert ck.P(one & other).exact == expected


def pools(view):
    return [(" ".join(pool.candidates), pool.nested) for pool in view.knowledge.pools]


def positions_to_check(game, seed, length, most):
    """The views with few unseen cards, as long as no earlier shuffle hid too many."""
    for _ in wander(game, seed, length):
        views = [game.view(seat) for seat in seats(game)]
        yield from (view for view in views if 0 < unseen(view) <= most)


def affordable(view, most):
    shuffles, seen, _ = shuffles_seen(view)
    hidden = [sum(n not in seen for n in after) for home, _, after in shuffles if home == "pile"]
    return max(hidden) <= most


def sample(rules, most, wanted, length=60, **options):
    """A dozen views of different random games that `wanted` accepts."""
    found = []
    for seed in range(300):
        game = ck.new_game(rules, 2, seed, **options)
        views = positions_to_check(game, seed, length, most)
        found += [view for view in views if wanted(view) and affordable(view, most)][-1:]
        if len(found) == 12:
            return found
    raise AssertionError(f"Only {len(found)} such positions came up.")


@pytest.mark.parametrize(
    ("name", "deck", "options"),
    [("gabo", GABO, {}), ("ane", ANE, {"sister_trades": True}), ("perlin", PERLIN, {})],
    ids=["gabo", "ane", "perlin"],
)
def test_a_reshuffled_discard_in_random_games(name, deck, options):
    for view in sample(
        with_deck(name, deck),
        6,
        lambda v: len(v.knowledge.pools) > 1 + (name == "perlin"),
        **options,
    ):
        check(view)


@pytest.mark.parametrize("nested", [1, 2])
def test_closed_cards_kept_from_earlier_rounds_in_random_games(nested):
    def wanted(view):
        return sum(pool.nested for pool in view.knowledge.pools) == nested

    for view in sample(with_deck("animalia", ANIMALIA), 6, wanted, length=200):
        check(view)


def test_a_rivals_secret_order_in_random_games():
    def wanted(view):
        return any(e.move == "arrange" and e.round == view.round for e in view.events)

    for view in sample(with_deck("animalia", ANIMALIA), 6, wanted, length=200):
        check(view)


def test_a_card_dealt_earlier_is_none_of_the_reshuffled_ones():
    setup = {"hand 0": "AS 2S 3S 4S", "hand 1": "5S 6S 7S 8S", "discard": "9S", "pile": "10S JS"}
    game = ck.new_game(with_deck("gabo", " ".join(setup.values())), seed=1, setup=setup)
    view = play(game, "draw, discard, draw, discard").view(0)
    assert pools(view) == [("AS 2S 5S 6S 7S 8S", False), ("9S 10S", False)]
    assert ck.P(view["pile"][0].rank == "9").exact == Fraction(1, 2)
    assert ck.P(view["hand 1"].count("9") == 0).exact == 1
    view = play(game, "draw, discard, draw, swap 0").view(0)
    assert view.knowledge.zones["hand 1"] == (1, 0, 0, 0), "a card stays in its pool as it moves"
    check(view)


def test_a_kept_closed_card_is_none_of_those_seen_in_its_round():
    first = "cat-fancy dog-fancy horse-fancy cat-plain dog-plain horse-plain"
    second = "cat-thief dog-angel horse-observer owl"
    rules = with_deck("animalia", f"{first} {second} cat-scruffy dog-scruffy horse-scruffy")
    lot, *pile = f"{first} {second}".split()
    game = ck.new_game(rules, seed=1, setup={"lot": lot, "pile": pile})
    play(game, "take," * 10 + "done, done, owl cat, deal")
    view = game.view(None)
    assert pools(view)[0] == ("cat-scruffy dog-scruffy horse-scruffy", False)
    assert ck.P(view["pile"].count(role="scruffy") == 0).exact == 1


def test_what_an_observer_saw_in_an_earlier_round_helps_her_alone():
    taken = "cat-fancy dog-fancy horse-fancy cat-plain dog-plain horse-plain cat-observer owl"
    left = "cat-scruffy dog-scruffy horse-scruffy parrot-scruffy rabbit-scruffy rabbit-plain"
    rules = with_deck("animalia", f"{taken} dog-observer parrot-plain {left}")
    lot, *pile = f"{taken} dog-observer parrot-plain {left}".split()
    game = ck.new_game(rules, seed=1, setup={"lot": lot, "pile": pile})
    play(game, "take," * 9 + "arrange 0 1 2 3 4, take, done, done, owl cat, deal")
    assert row(game.view(0), "closed 1") == "horse-scruffy"
    while len(game.zones["pile"]) > 3:
        game.play(game.moves()[-1])
    assert len(game.view(None).knowledge.pools[0].candidates) > 2
    for seat in seats(game):
        check(game.view(seat))


def observers():
    """Each seat is about to take a second observer."""
    zones = {"open 0": "cat-observer", "open 1": "dog-observer"}
    pile = "horse-observer parrot-observer owl cat-plain dog-plain cat-fancy dog-fancy"
    rules = with_deck("animalia", f"cat-observer dog-observer {pile}")
    return position(rules, {**zones, "pile": pile}, then="add_to_lot")


def test_a_second_observer_wipes_out_what_the_first_knew():
    game = observers()
    play(game, "take, arrange 0 1 2 3 4")
    assert row(game.view(0), "pile") == "owl cat-plain dog-plain cat-fancy ?"
    game.play("take")
    outcomes = [play(game.copy(), move) for move in game.moves()]
    fits = [other for other in outcomes if other.zones["lot"] == ("owl",)]
    view = fits[0].view(0)
    assert row(view, "pile") == "? ? ? ?"
    assert all(other.view(0) == view for other in fits)
    assert by_knowledge(view) == chances(Counter(tuple(g.zones.values()) for g in fits))
    check(view)


def test_swapped_hands_are_known_to_both_and_to_nobody_else():
    zones = {"hand 0": "swap blue-day", "hand 1": "sky-day sky-day", "hand 2": "sky-night"}
    rules = with_deck("ane", " ".join(zones.values()) + " blue-day heehaw")
    game = play(position(rules, zones, players=3), "lay swap 1")
    assert pools(game.view(0)) == pools(game.view(1)) == [("sky-night blue-day heehaw", False)]
    assert ck.P(game.view(2)["hand 1"][0].code == "sky-day").exact == Fraction(2, 5)


def test_a_queen_put_back_to_sleep_is_no_longer_a_candidate():
    setup = {"queens": "queen-heart", "hand 0": "king", "hand 1": "potion"}
    game = play(ck.new_game("perlin", seed=1, setup=setup), "king 0, potion 0 0, allow")
    for seat in seats(game):
        asleep = game.view(seat)["queens"]
        assert ck.P(asleep[11].points == 20).exact == 1
        assert ck.P(asleep[0].points == 20).exact == 0
        assert ck.P(asleep[0].points == 15).exact == Fraction(3, 11)


def test_queens_in_random_games():
    checked = 0
    for seed in range(12):
        game = ck.new_game("perlin", 3, seed)
        for move in wander(game, seed, 400):
            view = game.view(1)
            if move == "allow" and 0 < unseen(view, "queens") < min(6, len(view.zones["queens"])):
                check(view, "queens")
                checked += 1
                break
    assert checked >= 5


def test_a_card_that_the_jester_showed_is_followed_through_the_hand():
    setup = {"hand 0": "jester 1 2 3 king", "hand 1": "1 king jester jester wand", "pile": "dragon"}
    rules = with_deck("perlin", " ".join(setup.values()) + " potion knight")
    game = play(ck.new_game(rules, seed=1, setup=setup), "jester, discard 2")
    view = game.view(1)
    assert row(view, "hand 0") == "? ? ? dragon ?"
    assert ck.P(view["hand 0"].count("dragon") == 1).exact == 1
    check(view)


# Which copy leaves


def test_chance_picks_the_copy_evenly():
    setup = {"hand 0": "sky-day cap-blue sky-day cap-sky sky-day cap-lime"}
    places = Counter(
        play(ck.new_game("ane", 2, seed, setup), "lay sky-day").view(1).events[-1].steps[0].sleeve
        for seed in range(300)
    )
    assert len(places) == 3 and all(75 < n < 125 for n in places.values())


def test_the_place_that_a_card_leaves_says_nothing_of_the_cards_before_it():
    """Every hand of three cards out of five, and each way that chance can pick a blue donkey."""
    deck = ["blue-day", "blue-day", "blue-day", "sky-day", "sky-night"]
    rules, fits = with_deck("ane", " ".join(deck)), Counter()
    for order, weight in Counter(permutations(deck)).items():
        zones = {"hand 0": " ".join(order[:3]), "pile": " ".join(order[3:])}
        for seed in range(20):
            game = position(rules, zones, seed=seed)
            last = game.table.zones["hand 0"][2]
            if play(game, "lay blue-day").table.zones["discard"] == (last,):
                fits[tuple(game.zones.values())] += weight
                view = game.view(1)
                break
    assert by_knowledge(view) == chances(fits)


@pytest.mark.parametrize("seed", range(8))
def test_a_copy_that_every_seat_knows_leaves_first(seed):
    setup = {"hand 0": "dragon dragon jester 1 2", "pile": "dragon 3"}
    game = play(ck.new_game("perlin", 3, seed, setup), "jester, discard dragon")
    assert (row(game, "hand 0"), row(game.view(1), "hand 0")) == (
        "dragon dragon 1 2 3",
        "? ? ? ? ?",
    )


@pytest.mark.parametrize(("players", "hands"), [(2, 1), (3, 2)])
def test_a_copy_that_only_some_seats_know_does_not_leave_first(players, hands):
    zones = {"hand 0": "swap sky-day cap-blue", "pile": "sky-day prout prout prout"}
    found = set()
    for seed in range(12):
        game = play(position("ane", zones, players, seed), "lay swap 1" + ", draw, keep" * players)
        found.add(row(play(game, "lay sky-day"), "hand 1"))
    assert len(found) == hands and "cap-blue sky-day" in found


# Imagining


def assert_even(view, expected, each=40):
    rng = random.Random(1)
    count = each * len(expected)
    found = Counter(tuple(view.imagine(rng).zones.values()) for _ in range(count))
    assert set(found) == set(expected)
    chi_squared = sum((found[t] - count * p) ** 2 / (count * p) for t, p in expected.items())
    assert chi_squared < len(expected) + 4 * (2 * len(expected)) ** 0.5


def test_imagine_is_even_over_nested_pools():
    def wanted(view):
        return any(pool.nested for pool in view.knowledge.pools) and unseen(view) == 4

    for view in sample(with_deck("animalia", ANIMALIA), 6, wanted, length=200)[:3]:
        assert_even(view, brute_force(view))


def test_imagine_is_even_over_the_deals_that_hold_no_bonnet():
    zones = {
        "hand 0": "sister",
        "hand 1": "cap-blue blue-day sky-day",
        "pile": "blue-day sky-night",
    }
    view = play(position(with_deck("ane", " ".join(zones.values())), zones), "lay sister").view(0)
    counted = by_knowledge(view)
    possible = [t for t in counted if sorted(t[-1]) != ["blue-day", "blue-day", "cap-blue"]]
    assert (len(counted), len(possible)) == (60, 54)
    assert_even(view, dict.fromkeys(possible, 1 / 54))
