"""A reading against Bayes' rule, worked by replaying every possible deal."""

import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import permutations
from math import prod
from random import Random
from statistics import fmean

import pytest

import cardkit as ck
from cardkit.bots import thresholds_of
from cardkit.games import GAMES
from cardkit.games.ane import is_bonnet
from cardkit.inference.habits import MANNERS, ROBOT, Habit, anyone
from cardkit.inference.swaps import vary

SENSIBLE = ck.bot("sensible")
AS_ROBOT = [Habit(SENSIBLE, 1, ROBOT)]
SMALL = {
    "gabo": "AS AH 2S 3S 3H 5S 6S 7S 8S 9S 10S JS QS KH KS 4S 2H",
    "ane": "blue-day " * 5 + "blue-night " * 4 + "sky-night " * 5 + "green-day " * 4
    + "cap-blue cap-sky sister sister",
    "perlin": "1 1 1 1 2 2 2 2 7 7 7 7 dragon dragon dragon knight knight knight king king king",
}  # fmt: skip


def small(name):
    """The game on a small deck. Given a script, it discards the copies that the script names."""
    rules = GAMES[name]
    decks = rules.decks()
    if name in SMALL:
        decks["pile"] = ck.Deck(decks["pile"].parse(SMALL[name]))

    class Small(rules):
        script, chances = None, None

        @classmethod
        def decks(cls, **options):
            return decks

        def discard_code(self, zone, code):
            if Small.script is None:
                return super().discard_code(zone, code)
            table, row = self.table, self.table.zones[zone]
            copies = [s for s in row if table.faces[s] == str(code)]
            public = [s for s in copies if table.knowers[s] == 255]
            sleeve = next(s for s in Small.script if s in copies)
            Small.chances.append(1 / len(public[:1] or copies))
            return table.move(zone, row.index(sleeve), "discard")

    return Small


def play(rules, players, seed, moves, bot=SENSIBLE):
    game = ck.new_game(rules, players, seed)
    while len(game.view(0).events) <= moves and not game.scored:
        game.play(bot(game.view(game.turn)))
    return game


def likelihood(decisions, habits):
    """The chance of one rival's moves, added up over every habit and manner that she may have."""
    total = 0
    for bot, chance, beliefs, casual in habits:
        wanted = [[bot(v)] if bot else casual(v) if casual else v.moves() for v, _move in decisions]
        for belief, (exact, loose, careless) in zip(beliefs, MANNERS, strict=True):
            weight = chance * belief
            for (view, move), own in zip(decisions, wanted, strict=True):
                alike = [other for other in view.moves() if other.verb == move.verb]
                weight *= fmean(
                    exact * (move == idea)
                    + loose * (idea in alike) / len(alike)
                    + careless / len(view.moves())
                    for idea in own
                )
            total += weight
    return total


def bayes(game, habits=AS_ROBOT):
    """For each card that only rivals have seen, the chance of each face."""
    view, rules = game.view(0), type(game)
    assert not any(step.kind == "shuffle" for event in view.events[1:] for step in event.steps)
    table, dealt = game.table, game.moments[0].table.zones
    unseen = [s for row in table.zones.values() for s in row if not table.knowers[s] & 1]
    unseen = [s for s in unseen if table.faces[s].kind != "queen"]
    secret = [s for s in unseen if table.knowers[s]]
    stock = ck.Deck(table.faces[s] for s in unseen)
    chances = {sleeve: Counter() for sleeve in secret}
    for guess, ways in Counter(permutations(stock, len(secret))).items():
        order = secret + [s for s in unseen if s not in secret]
        faces = dict(enumerate(table.faces)) | dict(
            zip(order, [*guess, *stock.without(guess)], strict=True)
        )
        setup = {zone: [faces[s] for s in row] for zone, row in dealt.items() if row}
        twin, weight, rules.chances = rules(game.players, 0, setup), ways, []
        decisions = {seat: [] for seat in range(1, game.players)}
        for event in view.events[1:]:
            if event.move not in twin.moves():
                break
            if event.seat != 0:
                decisions[event.seat].append((twin.view(event.seat), event.move))
            rules.script = [step.sleeve for step in event.steps]
            twin.play(event.move)
        rules.script = None
        if twin.view(0).zones == view.zones and twin.turn == game.turn:
            weight *= prod(rules.chances)
            weight *= prod(likelihood(own, habits) for own in decisions.values())
            for sleeve, face in zip(secret, guess, strict=True):
                chances[sleeve][face] += weight
    places = {s: (zone, i) for zone, row in table.zones.items() for i, s in enumerate(row)}
    return {
        places[sleeve]: {face: weight / weights.total() for face, weight in weights.items()}
        for sleeve, weights in chances.items()
    }


@pytest.mark.parametrize(
    ("name", "players", "seed", "moves"),
    [
        ("gabo", 2, 1, 7),
        ("gabo", 3, 4, 5),
        ("ane", 2, 1, 9),
        ("ane", 2, 6, 9),
        ("perlin", 2, 0, 6),
        ("perlin", 2, 1, 6),
        ("animalia", 2, 0, 99),
    ],
)
def test_agrees_with_bayes_where_counting_does_not(name, players, seed, moves):
    game = play(small(name), players, seed, moves)
    read = ck.reading(game.view(0), "sensible", budget=100_000)
    assert largest_gap_from_counting(read, bayes(game)) > 0.09


@pytest.mark.parametrize(
    ("name", "seed", "moves", "own"),
    [("gabo", 7, 7, {"miaou": 3, "take": 8}), ("animalia", 8, 99, {"take": 4, "cover": 3})],
)
def test_learns_an_unknown_rival_as_bayes_does(name, seed, moves, own):
    game = play(small(name), 2, seed, moves, ck.bot("sensible", **own))
    habits = anyone(thresholds_of(name), GAMES[name].sensible_bot.casual)
    read, truth = ck.reading(game.view(0), budget=100_000), bayes(game, habits)
    blind = bayes(game, [Habit(None, 1, ROBOT)])
    truth = {
        place: {face: 0.9 * truth[place].get(face, 0) + 0.1 * p for face, p in blind[place].items()}
        for place in truth
    }
    largest_gap_from_counting(read, truth)
    as_robot = bayes(game)
    gaps = [abs(p - as_robot[place][face]) for place in truth for face, p in truth[place].items()]
    assert max(gaps) > (0.06 if name == "gabo" else 0.02)


def largest_gap_from_counting(read, truth):
    """It first checks that the reading agrees with the true chances."""
    deals, gap = read.deals().zones, 0
    for (zone, index), chances in truth.items():
        seen = Counter(deal[zone][index] for deal in deals)
        for face, chance in chances.items():
            assert seen[face] / len(deals) == pytest.approx(chance, abs=0.03)
            gap = max(gap, abs(ck.P(read.view[zone][index] == face) - chance))
    return gap


def test_intervals_hold_the_true_chance(monkeypatch):
    game = play(small("perlin"), 2, 0, 6)
    hand = [chances for (zone, _), chances in bayes(game).items() if zone == "hand 1"]
    dragons, hits = sum(chances["dragon"] for chances in hand), 0
    for dice in range(40):
        monkeypatch.setattr(
            "cardkit.inference.reading.Random", lambda seed, d=dice: Random(seed + d)
        )
        read = ck.reading(game.view(0), "sensible", budget=2000)
        low, high = ck.E(read["hand 1"].count("dragon")).interval
        hits += low <= dragons <= high
        assert high - low < 0.6
    assert hits >= 34


def perlin(rival, moves, pile="9 9 9 10 10 10"):
    hands = {"hand 0": "king knight 1 2 4", "hand 1": rival}
    game = ck.new_game(
        "perlin", seed=1, setup={**hands, "pile": pile, "queens": "queen-cake " + "queen-moon"}
    )
    for move in moves:
        game.play(move)
    return game


def test_reading_a_random_rival_still_counts_her_choices():
    """She had to allow it without a dragon, and allows it half the time with one."""
    game = perlin("king 3 5 7 8", ["discard 1", "king 0", "knight 1 0", "allow"])
    counted = float(ck.P(game.view(0)["hand 1"].count("dragon") >= 1))
    read = ck.reading(game.view(0), "random", budget=60_000)
    expected = counted / 2 / (1 - counted / 2)
    assert float(ck.P(read["hand 1"].count("dragon") >= 1)) == pytest.approx(expected, abs=0.035)


def test_a_rival_who_gave_up_a_queen_had_no_dragon():
    game = perlin("king 3 5 7 8", ["discard 1", "king 0", "knight 1 0", "allow"])
    read = ck.reading(game.view(0), "sensible")
    dragon = read["hand 1"].count("dragon") >= 1
    assert ck.P(game.view(0)["hand 1"].count("dragon") >= 1) > 0.2
    assert ck.P(dragon) < 0.02
    shift = read.shifts(dragon)[0]
    assert (shift.event, shift.seat, shift.move) == (4, 1, "allow")
    assert read.events[shift.event].move == "allow"
    assert shift.before == pytest.approx(0.24, abs=0.05)
    assert shift.after == pytest.approx(float(ck.P(dragon)))
    assert read.shifts(read["hand 0"].total()) == []
    with pytest.raises(TypeError, match="this reading"):
        read.shifts(game.view(1)["hand 0"].total())
    rng = Random(1)
    assert sum("dragon" in read.imagine(rng).zones["hand 1"] for _ in range(200)) < 6


def test_a_move_that_the_bot_would_never_make_leaves_more_doubt():
    def dragon_after(king):
        moves = ["discard 1", king, "knight 1 0", "allow"]
        read = ck.reading(perlin("king 3 5 7 8", moves).view(0), "sensible")
        return ck.P(read["hand 1"].count("dragon") >= 1)

    usual, odd = dragon_after("king 0"), dragon_after("king 1")
    assert usual < 0.01
    assert float(odd) == pytest.approx(0.034, abs=0.02)  # By going through every hand.
    assert odd.interval[0] > float(usual)


def test_a_rival_with_other_habits_may_keep_a_card_that_the_bot_would_play():
    game = play("animalia", 2, 3, 99, ck.bot("sensible", take=4, cover=2))
    view = game.view(0)
    assert game.zones["closed 1"][0].kind == "rabbit"  # It would have been her third.
    as_robot, as_anyone = ck.reading(view, "sensible"), ck.reading(view)
    assert ck.P(as_robot["closed 1"][0].kind == "rabbit") < 0.03
    assert ck.P(as_anyone["closed 1"][0].kind == "rabbit") > 0.05


@pytest.mark.parametrize("name", ["gabo", "ane"])
def test_a_casual_player_is_tempted_by_legal_moves_only(name):
    for seed in range(5):
        game = play(name, 2 + seed, seed, 80, partial(ck.bot("random"), rng=Random(seed)))
        for step in range(game.move_number):
            view = game.at(step).view(game.at(step).turn)
            tempting = GAMES[name].sensible_bot.casual(view)
            assert tempting and set(tempting) <= set(view.moves())


@pytest.mark.parametrize("name", GAMES)
def test_random_rivals_break_nothing_from_any_seat(name):
    rng, game = Random(3), ck.new_game(name, 3, seed=3)
    for step in range(1, 241):
        if game.over:
            break
        moves = [move for move in game.moves() if move != "miaou"]
        game.play(rng.choice(moves))
        if step % 60 == 0 or game.over:
            view = game.view([0, None][step % 120 // 60])
            read = ck.reading(view, budget=500)
            imagined = read.imagine(rng)
            assert imagined.view(view.seat).zones == view.zones == read.zones
            assert sorted(sum(imagined.zones.values(), ())) == sorted(sum(game.zones.values(), ()))


def test_cards_kept_from_earlier_rounds_are_dealt_as_counting_deals_them():
    def hoarder(view, rng=None):
        assert view.zones[f"closed {view.seat}"] is not None  # It looks, so there are clues.
        return "done" if "done" in view.moves() else view.moves()[0]

    game = ck.new_game("animalia", 3, seed=2)
    while game.round < 3 or game.view(0).state.phase != "cover":
        game.play(hoarder(game.view(game.turn)))
    view, read = game.view(None), ck.reading(game.view(None), hoarder, budget=60_000)
    assert sum(pool.nested for pool in view.knowledge.pools) == 2
    deals = read.deals().zones
    for zone in ("pile", "closed 0", "closed 1", "closed 2"):
        for index in range(min(3, len(view.zones[zone]))):
            seen = Counter(deal[zone][index].kind for deal in deals)
            for kind, chance in view[zone][index].kind.distribution().items():
                assert seen[kind] / len(deals) == pytest.approx(chance, abs=0.04)


def test_nobody_is_dealt_a_bonnet():
    game = play(small("ane"), 2, 1, 9)
    assert len(game.zones["hand 1"]) == 3
    assert not any(is_bonnet(deal["hand 1"]) for deal in ck.reading(game.view(0)).deals().zones)


def test_four_seats_after_many_turns():
    game = play("ane", 4, 0, 60)
    assert not game.scored
    read = ck.reading(game.view(0))
    for seat in (1, 2, 3):
        low, high = ck.P(read[f"hand {seat}"].count("cap") >= 1).interval
        assert high - low < 0.3


@pytest.mark.parametrize("name", GAMES)
def test_twins_with_other_unseen_faces_get_the_same_answers(name):
    game = play(name, 2, 5, 16 if name == "animalia" else 8)
    seat = game.turn
    view = game.view(seat)
    first, second = view.imagine(Random(1)), view.imagine(Random(2))
    assert first.zones != second.zones

    def answers(twin):
        seen = twin.view(seat)
        read = ck.reading(seen, budget=1000)
        return (
            [read.imagine(Random(n)).zones for n in range(5)],
            repr(ck.advice(read, budget=500)),
            SENSIBLE(seen),
            ck.bot("search", budget=500)(seen, Random(1)),
        )

    assert answers(game) == answers(first) == answers(second)


def test_threads_pickles_and_the_order_of_questions_change_nothing():
    view = play("gabo", 3, 2, 14).view(0)
    one, other = ck.reading(view, budget=2000), ck.reading(view, budget=2000)
    other.imagine(Random(0))
    with ThreadPoolExecutor(3) as pool:
        readings = [one, one, other, pickle.loads(pickle.dumps(one))]
        answers = set(pool.map(lambda read: ck.E(read["hand 1"].total()).interval, readings))
    assert len(answers) == 1
    assert one == other != view


def test_with_nothing_to_read_it_counts_exactly():
    view = ck.new_game("gabo", seed=1).view(0)
    read = ck.reading(view)
    assert ck.E(read["hand 1"].total()).exact == ck.E(view["hand 1"].total()).exact
    assert read.moves() == view.moves()
    assert read.shifts(read["hand 1"].total()) == []


def test_too_thin_a_sample_cannot_tell_until_it_gets_more_work():
    view = play("ane", 4, 2, 60).view(0)  # Few hands explain all that seat 3 has done.
    thin, usual = ck.reading(view, "sensible", 500), ck.reading(view, "sensible")
    assert min(case.effective for case in thin._clusters()) < 20
    assert ck.P(thin["hand 3"].count("donkey") >= 2).cannot_tell
    assert not ck.P(usual["hand 3"].count("donkey") >= 2).cannot_tell


def test_bad_input_names_the_remedy():
    game = ck.new_game("gabo", seed=1)
    with pytest.raises(TypeError, match=r"game\.view"):
        ck.reading(game)
    for arguments, words in [
        (["clever"], "Choose from: random, sensible"),
        (["search"], "sensible"),
        ([ck.bot("sensible", bet=1)], "Choose from: miaou"),
        (["sensible", 10**9], "500 to 1000000"),
    ]:
        with pytest.raises(ck.BadInput, match=words):
            ck.reading(game.view(0), *arguments)


def test_swaps_bring_guesses_that_are_all_alike_to_the_true_chances():
    """A rival who discards has no king, jester or knight, or only if she was careless."""
    game = ck.new_game("perlin", seed=1, setup={"hand 1": "9 dragon wand wand dragon"})
    game.play(next(move for move in game.moves() if move.verb == "discard"))
    game.play("discard 9")
    read, rng = ck.reading(game.view(0), "sensible", budget=40_000), Random(1)
    unseen, guesses = read._unseen_cards(), read._guesses()
    varied, _walks, added = vary(read._clusters(), guesses[:1] * 2000, 40_000, rng)

    def mean(some, kinds):
        return fmean(sum(unseen.faces[c].kind in kinds for c in g.values()) for _group, g in some)

    assert added > 100
    for kinds in ["king", "jester"], ["number"], ["dragon", "wand"]:
        assert mean(varied, kinds) == pytest.approx(mean(guesses, kinds), abs=0.2)


def test_hands_that_never_fit_together_are_made_to_and_then_agree_with_bayes(monkeypatch):
    monkeypatch.setattr("cardkit.inference.swaps.join", lambda *arguments: [])
    game = play(small("gabo"), 3, 4, 5)
    read = ck.reading(game.view(0), "sensible", budget=60_000)
    assert len(read._clusters()) == 2
    assert largest_gap_from_counting(read, bayes(game)) > 0.09
    assert all(
        sorted(sum(deal.values(), ())) == sorted(game.table.faces) for deal in read.deals().zones
    )
