"""What every game promises, at every seat count and with every option."""

import copy
import gc
import itertools
import pickle
import random
from collections import Counter
from types import FunctionType, ModuleType
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardkit as ck
from cardkit import records
from cardkit.games import GAMES
from cardkit.options import Counts, Flag
from cardkit.rules import Rules
from tests.cardkit.helpers import next_deal, seats, wander

CLASSES = [*GAMES.values()]
"""Add a game's class here, and every test below runs on it."""


def house_rules(rules):
    """The defaults, then each option at another value, then all of those together."""
    others = {}
    for name, option in rules.house_rules.items():
        if isinstance(option, Flag):
            others[name] = not option.default
        elif isinstance(option, Counts):
            others[name] = dict.fromkeys(list(option.default)[::2], 9)
        else:
            others[name] = max(option.low, option.default // 5)
    singles = [{name: value} for name, value in others.items()]
    return [{}, *singles, *([others] if len(others) > 1 else [])]


def any_options(rules):
    def values(option):
        if isinstance(option, Flag):
            return st.booleans()
        if isinstance(option, Counts):
            codes = st.sampled_from(list(option.default))
            return st.dictionaries(codes, st.integers(0, option.high))
        return st.integers(option.low, min(option.high, 3 * option.default))

    options = {name: values(option) for name, option in rules.house_rules.items()}
    return st.fixed_dictionaries({}, optional=options)


@st.composite
def games(draw, rules, longest=150):
    """A game some way into random play."""
    players, seed = draw(st.sampled_from(rules.seats)), draw(st.integers(0, 2**64 - 1))
    game = ck.new_game(rules, players, seed, **draw(any_options(rules)))
    list(wander(game, seed, random.Random(seed).randrange(longest)))
    return game


every_game = pytest.mark.parametrize("rules", CLASSES, ids=lambda rules: rules.name)
briefly = settings(max_examples=15, deadline=None, derandomize=True, database=None)


def snapshot(game):
    return game.zones, dict(vars(game)), game.moves(), [game.view(seat) for seat in seats(game)]


def all_cards(holder):
    return Counter(itertools.chain(*holder.zones.values()))


def is_plain(value):
    """Immutable, and not a card."""
    if isinstance(value, tuple | frozenset):
        return all(map(is_plain, value))
    return value is None or type(value) in (bool, int, str)


@pytest.mark.parametrize(
    ("rules", "players", "options"),
    [
        pytest.param(rules, players, options, id=f"{rules.name}-{players}-{'+'.join(options)}")
        for rules in CLASSES
        for players in rules.seats
        for options in house_rules(rules)
    ],
)
def test_every_position_is_sound_and_the_game_can_be_saved(rules, players, options):
    game = ck.new_game(rules, players, seed=players, **options)
    deck = Counter(itertools.chain(*rules.decks(**options).values()))
    rng = random.Random(0)
    for _ in wander(game, len(options), 150):
        zones, moves = game.zones, game.moves()
        assert Counter(itertools.chain(*zones.values())) == deck
        assert game.over == (not moves) == (game.turn is None) == bool(game.winners)
        assert len(set(moves)) == len(moves)
        assert all(is_plain(value) for key, value in vars(game).items() if key != "_chances")
        view = game.view(rng.choice(seats(game)))
        assert view.moves() == (moves if view.seat == game.turn else ())
        assert (view.turn, view.round, view.scores) == (game.turn, game.round, game.scores)
        assert None not in view.zones.get("discard", ())
        for zone, cards in zones.items():
            assert all(seen in (None, c) for seen, c in zip(view.zones[zone], cards, strict=True))
    loaded = records.loads(records.dumps(game), rules)
    assert (loaded.zones, vars(loaded), loaded.view(0)) == (game.zones, vars(game), game.view(0))


@every_game
@briefly
@given(st.data())
def test_undo_retraces_every_step_and_chance_falls_the_same_again(rules, data):
    game = data.draw(games(rules))
    before = snapshot(game)
    moves = list(wander(game, 1, 30))
    after = snapshot(game)
    for _ in moves:
        game.undo()
    assert snapshot(game) == before
    for move in moves:
        game.play(str(move))
    assert snapshot(game) == after


@every_game
@briefly
@given(st.data())
def test_copies_are_the_same_game_and_go_their_own_way(rules, data):
    game = data.draw(games(rules, longest=80))
    clone = data.draw(
        st.sampled_from(
            [rules.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
        )
    )(game)
    before = snapshot(game)
    assert snapshot(clone) == before
    moves = list(wander(clone, 1, 30))
    assert snapshot(game) == before
    for move in moves:
        game.play(move)
    assert snapshot(game) == snapshot(clone)


@every_game
@briefly
@given(st.data())
def test_a_view_is_a_snapshot(rules, data):
    game = data.draw(games(rules, longest=60))
    seat = data.draw(st.sampled_from(seats(game)))
    early, late = game.view(seat), game.view(seat)
    read = early.zones, early.events, early.knowledge, pickle.dumps(early)
    if len(early.events) > 1 and data.draw(st.booleans()):
        game.undo()
    for _ in wander(game, 2, 10):
        game.view(seat)
    assert (late.zones, late.events, late.knowledge, pickle.dumps(late)) == read
    assert pickle.loads(read[-1]) == early and hash(early) == hash(late)


def wrong_moves(game):
    """Every verb of the game with likely and unlikely arguments, less the legal moves."""
    verbs = [name.removeprefix("play_") for name in dir(game) if name.startswith("play_")]
    codes = [*dict.fromkeys(all_cards(game))]
    tails = ["", "0", "1", "9", "-1", "x", "0 0", "1 0", "0 1 0", *sorted(codes)[::9]]
    tried = [f"{verb} {tail}".strip() for verb in [*verbs, "fly"] for tail in tails]
    return [move for move in tried if move not in game.moves()]


def refusal(game, move):
    try:
        game.play(move)
    except ck.IllegalMove as error:
        return str(error)
    raise AssertionError(f"{move} was played")


@every_game
@briefly
@given(st.data())
def test_an_illegal_move_is_named_and_changes_nothing(rules, data):
    game = data.draw(games(rules))
    before = snapshot(game)
    for move in wrong_moves(game):
        message = refusal(game, ck.Move(move))
        assert move in message and ("over" if game.over else "Choose from: ") in message
    assert snapshot(game) == before


@every_game
@briefly
@given(st.data())
def test_every_legal_move_can_be_played_and_the_sheet_adds_up(rules, data):
    game = data.draw(games(rules))
    for move in game.moves()[:: 1 + len(game.moves()) // 30]:
        game.copy().play(move.upper())
    sheet = game.score_sheet()
    assert tuple(sheet.points[sheet.seat == s].sum() for s in range(game.players)) == game.scores
    with ck.language("fr"):
        assert not set(game.score_sheet().reason) & set(sheet.reason) or rules not in GAMES.values()


@every_game
@briefly
@given(st.data())
def test_the_true_deal_is_one_of_those_that_a_seat_thinks_possible(rules, data):
    game = data.draw(games(rules, longest=500))
    for seat in seats(game):
        knowledge = game.view(seat).knowledge
        truth, known = (itertools.chain(*holder.zones.values()) for holder in (game, knowledge))
        cards = list(zip(truth, known, strict=True))
        for index, pool in enumerate(knowledge.pools):
            assert Counter(face for face, at in cards if at == index) <= Counter(pool.candidates)


@every_game
@briefly
@given(st.data())
def test_an_imagined_game_fits_the_view_and_plays_on(rules, data):
    game = data.draw(games(rules))
    view = game.view(data.draw(st.sampled_from(seats(game))))
    imagined = view.imagine(random.Random(1))
    assert imagined.view(view.seat) == view
    assert all_cards(imagined) == all_cards(game)
    assert imagined.seed not in (game.seed, view.imagine(random.Random(2)).seed)
    assert imagined.zones == view.imagine(random.Random(1)).zones
    list(wander(imagined, 1, 60))
    for seat in seats(game):
        assert all_cards(imagined.view(seat).imagine(random.Random(3))) == all_cards(game)
    sheet = imagined.score_sheet()
    assert sheet.points.sum() == sum(imagined.scores)


# Twins: two games with the same moves, another seed, and other faces where a seat never looked.


def replayed(game, seed, mix):
    """The game after each of its moves, with its own coins and copies but shuffles by `mix`."""
    chance = Rules._chance

    def same_chance(self, purpose):
        return chance(self, purpose).replace(str(seed), str(game.seed), 1)

    with patch.object(Rules, "_chance", same_chance), patch.object(Rules, "_mix", mix):
        twin = type(game)(game.players, seed, **game.options)
        positions = [twin.copy()]
        for move in game.moves_played:
            if move not in twin.moves():
                break
            twin.play(move)
            positions.append(twin.copy())
    return positions


def twins(game, seat):
    """Pairs of positions whose cards differ only where the seat has never looked."""
    real_mix, shuffles, rng = Rules._mix, {}, random.Random(0)

    def marked(self, event, cards):
        """Make each copy of a card its own object, to tell which the seat comes to see."""
        shuffles[event] = [copy.copy(card) for card in real_mix(self, event, cards)]
        return shuffles[event]

    def ids(holders):
        return {id(card) for holder in holders for row in holder.zones.values() for card in row}

    positions = replayed(game, game.seed, marked)
    steps = [step for event in positions[-1].view(None).events for step in event.steps]
    discarded = {id(step.card) for step in steps if step.target == "discard"}
    # A card kept for the next round is missing from its pile, so another would change that deal.
    rounds = [ids(group) for _, group in itertools.groupby(positions, lambda game: game.round)]
    kept = set().union(*(one & other for one, other in itertools.pairwise(rounds)))
    unseen = ids(positions) - ids(game.view(seat) for game in positions) - discarded - kept
    swaps = {}
    for event, cards in shuffles.items():
        blind = [index for index, card in enumerate(cards) if id(card) in unseen]
        swaps[event] = dict(zip(blind, rng.sample(blind, len(blind)), strict=True))

    def swapped(self, event, cards):
        mixed = real_mix(self, event, cards)
        return [mixed[swaps.get(event, {}).get(index, index)] for index in range(len(mixed))]

    ones, others = replayed(game, game.seed, real_mix), replayed(game, game.seed ^ 1, swapped)
    pairs, moves = list(zip(ones, others, strict=False)), game.moves_played
    for index, (before, after) in enumerate(itertools.pairwise(pairs)):
        if may_part(*before, *after, moves[index]):
            return pairs[: index + 1]
    assert len(others) == len(ones) or moves[len(others) - 1] == "pass"
    return pairs


def may_part(one_before, other_before, one, other, move):
    """The two ways in which the rules let unseen faces show: a bonnet, and a choice of copies."""
    if vars(one).get("bonnet") != vars(other).get("bonnet"):
        return True
    hands = [game.zones.get(f"hand {game.turn}", ()) for game in (one_before, other_before)]
    copies = any(hand.count(word) > 1 for hand in hands for word in move.split())
    return copies and one.table.zones != other.table.zones


def reachable(root):
    """Every object that can be reached from this one, other than through code."""
    found, waiting = {}, [root]
    while waiting:
        item = waiting.pop()
        if id(item) not in found and not isinstance(item, type | ModuleType | FunctionType):
            found[id(item)] = item
            waiting += gc.get_referents(item)
    return list(found.values())


def rows_of_cards(root):
    rows = [item for item in reachable(root) if isinstance(item, tuple | list)]
    return {repr(row) for row in rows if any(isinstance(card, ck.Card) for card in row)}


@every_game
@pytest.mark.parametrize("length", [0, 3, 12, 40, 160])
def test_unseen_faces_and_the_seed_change_nothing_that_a_seat_can_get(rules, length):
    differed = False
    for players in rules.seats:
        rng = random.Random(f"{players} {length}")
        options = rng.choice(house_rules(rules))
        game = ck.new_game(rules, players, rng.getrandbits(60), **options)
        list(wander(game, players, length))
        seat = rng.choice(seats(game))
        pairs = twins(game, seat)
        for one, other in pairs[::7]:
            assert one.view(seat).zones == other.view(seat).zones
            assert one.view(seat).moves() == other.view(seat).moves()
        one, other = pairs[-1]
        differed |= any(one.zones != other.zones for one, other in pairs)
        mine, twin = one.view(seat), other.view(seat)
        assert pickle.dumps(mine) == pickle.dumps(twin)
        assert rows_of_cards(mine) == rows_of_cards(twin)
        for item in reachable(mine):
            assert not isinstance(item, ck.Game | random.Random)
            assert not isinstance(item, int | str) or str(game.seed) not in str(item)
        assert (mine, mine.events, hash(mine)) == (twin, twin.events, hash(twin))
        assert (repr(mine), mine._repr_html_()) == (repr(twin), twin._repr_html_())
        assert (repr(one), one._repr_html_()) == (repr(other), other._repr_html_())
        assert mine.history().equals(twin.history())
        assert mine.imagine(random.Random(1)).zones == twin.imagine(random.Random(1)).zones
        own_turns = [pair for pair in pairs if pair[0].turn == seat]
        for one, other in own_turns[-1:]:
            assert all(refusal(one, move) == refusal(other, move) for move in wrong_moves(one))
    assert differed


@every_game
def test_one_seed_deals_the_next_round_the_same_however_this_one_was_played(rules):
    first, deals, kept = ck.new_game(rules, 3, seed=11), [], set()
    for style in range(6):
        game = first.copy()
        for _ in wander(game, style, 60 * style):
            if game.scored:
                break
        zones = next_deal(game)
        kept.update(*(zones.pop(zone) for zone in list(zones) if zone.startswith("closed")))
        deals.append([*zones.pop("lot", ()), *itertools.chain(*zones.values())])
    assert len({tuple(card for card in deal if card not in kept) for deal in deals}) == 1
    assert next_deal(first) != first.zones
