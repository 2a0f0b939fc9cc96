"""The named bots, and a fifth game's."""

import pickle
from random import Random

import pytest

import cardkit as ck
from cardkit.bots import Threshold, rules_of, sensible_for, thresholds_of
from cardkit.bots.quick_view import QuickView, size, top_of
from cardkit.events import move
from cardkit.games import GAMES
from cardkit.table import Facing

SENSIBLE = ck.bot("sensible")
OPTIONS = {
    "gabo": [{"limit": 40}, {"limit": 40, "last_turn": True}],
    "animalia": [{"bonus_per_species": True}],
    "ane": [
        {"target": 200},
        {"target": 200, "specials": {}},
        {"target": 200, "sister_trades": True, "stubborn_draws": 4},
    ],
    "perlin": [{}, {"wands": False}],
}


def finishes(game, bots, rng):
    for _move in range(5000):
        if game.over:
            return True
        chosen = bots[game.turn](game.view(game.turn), rng)
        assert chosen in game.moves()
        game.play(chosen)
    return False


@pytest.mark.parametrize("name", GAMES)
def test_sensible_plays_legally_to_the_end_whatever_the_table(name):
    ends = [{t.name: getattr(t, end) for t in thresholds_of(name)} for end in ("low", "high")]
    for players in GAMES[name].seats:
        for seed, options in enumerate(OPTIONS[name]):
            tables = [[ck.bot("sensible", **given)] * players for given in [{}, *ends]]
            for bots in [*tables, [ck.bot("random"), *[SENSIBLE] * (players - 1)]]:
                assert finishes(ck.new_game(name, players, seed, **options), bots, Random(seed))


@pytest.mark.parametrize("name", GAMES)
def test_a_glance_shows_what_the_view_shows(name):
    game, rng = ck.new_game(name, 3, seed=4), Random(4)
    glance = QuickView(game)
    for _move in range(60):
        if not game.over:
            view = game.view(game.turn)
            assert dict(glance.zones) == view.zones
            for zone, cards in view.zones.items():
                assert size(glance, zone) == len(cards)
                assert top_of(glance, zone) == top_of(view, zone) == (*cards, None)[0]
            assert (glance.state, glance.round) == (view.state, view.round)
            assert SENSIBLE(glance) == SENSIBLE(view)
            game.play(rng.choice(game.moves()))


@pytest.mark.parametrize(
    ("name", "setup", "played", "expected"),
    [
        ("gabo", {"hand 0": "? ? 9S 2S", "discard": "3D"}, [], "take 2"),
        ("gabo", {"hand 0": "? ? 9S 2S", "discard": "5D"}, [], "draw"),
        ("gabo", {"hand 0": "? ? 9S 2S", "pile": "2H"}, ["draw"], "match 3"),
        ("gabo", {"hand 0": "? ? KH 2S", "pile": "KS"}, ["draw"], "discard"),
        ("gabo", {"hand 0": "? ? 3S 2S", "pile": "8H"}, ["draw"], "peek 0"),
        ("ane", {"hand 0": "cap-sky sky-day sky-day lime-day prout sister"}, [], "lay lime-day"),
        ("ane", {"hand 0": "cap-sky sky-day sky-day sister sister sister"}, [], "lay sister 0"),
        ("ane", {"hand 0": "cap-sky sky-day sister sister sister sister"}, [], "lay sister"),
        ("perlin", {"hand 0": "jester king 2 3 5"}, [], "king 0"),
        ("perlin", {"hand 0": "dragon 9 2 3 5"}, [], "discard 2 3 5"),
        ("animalia", {"lot": "cat-deluxe"}, [], "take"),
        ("animalia", {"lot": "cat-scruffy"}, [], "pass"),
    ],
)
def test_sensible_does_what_its_rules_say(name, setup, played, expected):
    game = ck.new_game(name, seed=1, setup=setup)
    for step in played:
        game.play(step)
    assert SENSIBLE(game.view(0)) == expected


def test_a_threshold_changes_the_move_and_the_rules_and_survives_a_pickle():
    view = ck.new_game("gabo", seed=1, setup={"hand 0": "? ? AS 2S", "discard": "9D"}).view(0)
    bold = pickle.loads(pickle.dumps(ck.bot("sensible", miaou=16)))
    assert (bold(view), ck.bot("sensible", miaou=15)(view)) == ("miaou", "draw")
    assert str(bold) == "sensible(miaou=16)"
    assert "total of 16 or less" in rules_of("gabo", miaou=16)[1]
    with ck.language("fr"):
        assert "total de 10 ou moins" in rules_of("gabo")[1]
        assert thresholds_of("gabo")[0].words == "Total maximal pour dire Miaou"


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda view: ck.bot("clever"), "Choose from: random, sensible, search"),
        (lambda view: ck.bot(3), "There is no bot"),
        (lambda view: ck.bot("random", miaou=3), "no setting “miaou”"),
        (lambda view: ck.bot("search", budget=0), "from 100 to"),
        (lambda view: ck.bot("sensible", miau=3), "Choose from: .*miaou"),
        (lambda view: ck.bot("sensible", miaou=99)(view), "from 0 to 30"),
    ],
)
def test_bad_input_names_the_remedy(mistake, words):
    with pytest.raises(ck.BadInput, match=words):
        mistake(ck.new_game("gabo", seed=1).view(0))


@pytest.mark.parametrize("name", ["random", "sensible", "search"])
def test_a_bot_needs_the_view_of_the_seat_to_move(name):
    game = ck.new_game("gabo", seed=1)
    with pytest.raises(ck.BadInput, match="no move to make"):
        ck.bot(name)(game.view(1), Random(1))
    with pytest.raises(TypeError, match=r"game\.view"):
        ck.bot(name)(game, Random(1))


def duel():
    class Duel(ck.Game):
        """Each seat gets a card from 1 to 6, and may swap it once. The higher card wins."""

        name, seats = "duel", range(2, 3)
        deck = ck.Deck(ck.Card(str(n), points=n) for n in range(1, 7))
        layout = {"pile": Facing.DOWN, "discard": Facing.DOWN, "hand P": Facing.OWNER}

        def start_round(self):
            self.shuffle()
            self.table.deal("hand 0")
            self.table.deal("hand 1")

        def legal_moves(self):
            return move("keep"), move("swap")

        def play_swap(self):
            self.table.replace("pile", 0, f"hand {self.seat}", 0)
            self.play_keep()

        def play_keep(self):
            self.turn += 1
            if self.turn == 2:
                self.end_game([int(self.table.card("hand 1") > self.table.card("hand 0"))])

    return Duel


def test_a_fifth_game_is_read_and_advised_once_it_has_a_sensible_bot():
    rules = duel()
    game = ck.new_game(rules, seed=1, setup={"hand 0": "5", "hand 1": "4"})
    game.play("keep")
    with pytest.raises(ck.BadInput, match=r"sensible_for\(Duel\)"):
        ck.advice(game.view(1))

    @sensible_for(rules, ["I keep {good} or more."], [Threshold("good", "Lowest kept", 4, 1, 6)])
    def choose(view, good):
        return "keep" if view.zones[f"hand {view.seat}"][0].points >= good else "swap"

    assert rules_of(rules) == ["I keep 4 or more."]
    read = ck.reading(game.view(1), "sensible")
    assert ck.P(read["hand 0"].total() > 4) > 0.98
    # She holds the 5 or the 6. A swap wins if she has the 5 and the 6 comes: 1/2 x 1/4.
    advice = ck.advice(read)
    assert (advice.best, advice.sensible, advice.unit) == ("swap", "keep", "chance of winning")
    assert advice.rows[0].interval[0] < 1 / 8 < advice.rows[0].interval[1]
    assert not advice.ties
    assert ck.bot("search")(game.view(1), Random(1)) == "swap"
