"""Play-outs take short cuts. They must come to the same moves as a game that takes none."""

from itertools import islice
from random import Random

import pytest

import cardkit as ck
from cardkit.bots.quick_play import play_sensibly
from cardkit.events import move
from cardkit.games import GAMES
from cardkit.rules import Rules

SENSIBLE = ck.bot("sensible")
HOUSE_RULES = {
    "gabo": {"last_turn": True},
    "animalia": {"bonus_per_species": True},
    "ane": {"stubborn_draws": 20, "sister_trades": True},  # The pile runs out.
    "perlin": {"wands": False},
}


def position(game):
    return game.zones, game.table.knowers, vars(game)


@pytest.mark.parametrize("name", GAMES)
def test_a_play_out_goes_as_a_game_that_lists_and_checks_every_move(name):
    careful = type("Careful", (GAMES[name],), {})  # A subclass gets no short cut.
    for players in GAMES[name].seats:
        for seed, options in enumerate([{}, HOUSE_RULES[name]]):
            game, twin = (ck.new_game(g, players, seed, **options) for g in (name, careful))
            rng = Random(seed)
            for _move in range(8):
                game.play(chosen := rng.choice(game.moves()))
                twin.play(chosen)
            before, copy, first = position(twin.copy()), game.copy(), rng.choice(game.moves())
            for played in islice(play_sensibly(copy, first), 100):
                assert played == (first or SENSIBLE(twin.view(twin.turn)))
                twin.play(played)
                assert position(copy) == position(twin)
                first = None
            assert position(game) == before
            assert copy.view(0).events == twin.view(0).events


@pytest.mark.parametrize(
    ("name", "is_banned"),
    [
        ("gabo", lambda legal: legal == "draw"),
        ("ane", lambda legal: legal == "draw"),
        ("perlin", lambda legal: legal.verb == "discard" and len(legal.args) > 1),
    ],
)
def test_the_bot_obeys_a_variant_that_bans_a_move(name, is_banned):
    class Variant(GAMES[name]):
        def legal_moves(self):
            moves = Rules.legal_moves(self)
            return [legal for legal in moves if not is_banned(legal)] or moves

    for seed in range(3):
        game = ck.new_game(Variant, seed=seed)
        assert [*islice(play_sensibly(game), 60)] == game.moves_played


def test_a_bot_of_one_s_own_is_checked_even_in_our_games(monkeypatch):
    monkeypatch.setattr(GAMES["gabo"].sensible_bot, "choose", lambda view, **_: move("swap", 0))
    with pytest.raises(ck.IllegalMove, match="Draw a card first"):
        next(play_sensibly(ck.new_game("gabo", seed=1)))
