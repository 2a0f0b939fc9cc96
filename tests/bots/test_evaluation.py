"""The learned evaluation. tests/benchmarks/advice.py measures how near it comes."""

import json
from dataclasses import replace
from operator import mul
from random import Random

import pytest

import cardkit as ck
from cardkit.bots import network, training
from cardkit.bots.evaluation import Evaluation, evaluation_for
from cardkit.bots.playouts import NO_MOVE, Playouts
from cardkit.bots.quick_play import sensible_move
from cardkit.games import GAMES, ane
from cardkit.games.ane.features import prizes

EVALUATIONS = {name: rules.sensible_bot.evaluation for name, rules in GAMES.items()}


def positions(name, players, seed):
    """Those of a sensible round that have features."""
    game = ck.new_game(name, players, seed)
    while not game.scored:
        if EVALUATIONS[name].features(game):
            yield game.copy()
        game.play(sensible_move(game))


@pytest.mark.parametrize("name", GAMES)
def test_the_weights_were_learned_from_these_rules_and_features(name):
    evaluation = EVALUATIONS[name]
    assert evaluation.network.weights["fingerprint"] == training.fingerprint(evaluation), (
        f"The rules, bot or features have changed. Run: python -m cardkit.bots.training {name}"
    )


def test_the_fingerprint_notices_a_rule_or_a_feature(monkeypatch):
    evaluation = EVALUATIONS["perlin"]
    known = evaluation.network.weights["fingerprint"]

    def backwards(game):
        return [row[::-1] for row in evaluation.features(game) or ()] or None

    assert training.fingerprint(replace(evaluation, features=backwards)) != known
    monkeypatch.setattr(GAMES["perlin"], "may_hold", lambda game, seat, queen: True)
    assert training.fingerprint(evaluation) != known


@pytest.mark.parametrize("name", GAMES)
def test_the_packed_network_gives_what_plain_sums_give(name):
    learned, rng = EVALUATIONS[name].network, Random(1)
    weights = learned.weights
    for _row in range(20):
        row = tuple(map(rng.randint, weights["lowest"], weights["highest"]))
        units = row
        for layer in weights["hidden"]:
            units = [max(0, sum(map(mul, (*units, 1), w))) for w in zip(*layer, strict=True)]
        expected = [sum(map(mul, (*units, 1), output)) for output in weights["outputs"]]
        assert learned.outputs(row) == pytest.approx(expected)
    assert learned.outputs((weights["highest"][0] + 1, *row[1:])) is None


@pytest.mark.parametrize("name", GAMES)
def test_features_never_read_the_order_of_the_pile(name):
    for players in GAMES[name].seats:
        for game in positions(name, players, seed=players):
            rows = EVALUATIONS[name].features(game)
            game.table = table = game.table.copy()
            for zone in table.decks:
                table.zones[zone] = table.zones[zone][::-1]
            assert EVALUATIONS[name].features(game) == rows


@pytest.mark.parametrize("name", GAMES)
def test_a_face_that_the_seat_has_not_seen_changes_no_advice(name):
    view = ck.new_game(name, 3, seed=1).view(0)
    one, other = view.imagine(Random(1)), view.imagine(Random(2))
    assert one.zones != other.zones
    assert ck.advice(one.view(0), 500).rows == ck.advice(other.view(0), 500).rows


def test_the_prizes_are_those_of_the_rules():
    rng = Random(1)
    for _table in range(30):
        game, winner = ck.new_game("ane", 4, seed=1), rng.randrange(4)
        game.bets = tuple(rng.choice([None, 0, 1, 2, 3]) for _seat in range(4))
        game.score(winner)
        assert game.scores == tuple(row[winner] for row in prizes(game))


class Stingy(ane.Ane):
    name = "stingy"


@pytest.mark.parametrize(
    ("game", "options", "is_covered"),
    [
        ("ane", {}, True),
        ("ane", {"target": 300}, True),
        ("ane", {"stubborn_draws": 3}, False),
        ("perlin", {"wands": False}, False),
        ("gabo", {"penalty": 10}, False),
        (Stingy, {}, False),
    ],
)
def test_what_the_weights_do_not_cover_is_played_out_in_full(game, options, is_covered):
    view = ck.new_game(game, seed=1, **options).view(0)
    playouts = Playouts(view, 10_000, Random(1))
    playouts.play([NO_MOVE], 5)
    assert bool(evaluation_for(view)) == is_covered
    assert any(end.is_learned for end in playouts.ends[NO_MOVE]) == is_covered


@pytest.mark.parametrize("name", GAMES)
def test_enough_budget_leaves_the_network_out(name):
    view = ck.new_game(name, seed=1).view(0)
    for budget, is_learned in (1000, True), (10**9, False):
        playouts = Playouts(view, budget, Random(1))
        playouts.play([NO_MOVE], 5)
        assert any(end.is_learned for end in playouts.ends[NO_MOVE]) == is_learned


def test_a_hand_unlike_any_of_the_training_is_played_on():
    hand = " ".join(["?"] * 30)
    game = ck.new_game("gabo", seed=1, setup={"hand 0": hand, "discard": "9D"})
    evaluation = EVALUATIONS["gabo"]
    assert evaluation.features(game)
    assert evaluation.forecast(game, game.sensible_bot.aim(game.view(0))) is None


def one_weight_changed(data):
    fields = json.loads(data)
    fields["weights"]["hidden"][0][3][5] += 1
    return json.dumps(fields).encode()


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (None, "missing"),
        (lambda data: b"", "damaged"),
        (lambda data: data[:5000], "cut short"),
        (one_weight_changed, "checksum"),
        (lambda data: data.replace(b'"version":2', b'"version":1'), "version"),
        (lambda data: EVALUATIONS["gabo"].path.read_bytes(), "other features"),
    ],
)
def test_bad_weights_are_refused_with_the_remedy(damage, words, tmp_path, monkeypatch):
    class Moved(Evaluation):
        path = tmp_path / "weights.json"

    if damage:
        Moved.path.write_bytes(damage(EVALUATIONS["perlin"].path.read_bytes()))
    fields = {k: v for k, v in vars(EVALUATIONS["perlin"]).items() if k != "network"}
    monkeypatch.setattr(GAMES["perlin"].sensible_bot, "evaluation", Moved(**fields))
    game = ck.new_game("perlin", seed=1)
    view = game.view(0)
    while not game.over:
        game.play(sensible_move(game))
    for ask in lambda: ck.advice(view), lambda: ck.bot("search")(view), lambda: ck.review(game):
        with pytest.raises(ck.BadInput, match=f"{words}.*cardkit.bots.training"):
            ask()


@pytest.mark.slow
def test_a_short_training_learns_that_a_king_is_worth_having(tmp_path):
    evaluation = EVALUATIONS["perlin"]
    network.write(tmp_path / "weights.json", training.train(evaluation, 10_000, seed=1))
    learned = network.read(tmp_path / "weights.json")

    def lead(hand):
        game = ck.new_game("perlin", seed=1, setup={"hand 0": hand, "hand 1": "1 3 5 7 9"})
        mine, hers = (learned.outputs(row)[0] for row in evaluation.features(game))
        return mine - hers

    assert lead("king king 3 5 7") > lead("1 9 3 5 7") + 0.2
