"""What later releases must honour. If one of these fails, mend the code and not the fixture."""

import json
import random
from pathlib import Path

import pytest

import cardkit as ck
from cardkit import records
from tests.cardkit.helpers import next_deal, row, seats

FIXTURES = Path(__file__).parent.parent / "fixtures"
ENDINGS = json.loads((FIXTURES / "endings.json").read_text())
DEALS = json.loads((FIXTURES / "deals.json").read_text())


def as_text(zones):
    return {zone: " ".join(cards) for zone, cards in zones.items() if cards}


def ending(game):
    return {
        "round": game.round,
        "scores": list(game.scores),
        "winners": list(game.winners),
        "zones": as_text(game.zones),
    }


def deal(name, players, seed):
    game = ck.new_game(name, players, seed)
    return [as_text(game.zones), as_text(next_deal(game))][: 1 if name == "perlin" else 2]


def transcript(saved, seat, length=24):
    """The first moves as one seat saw them, each with the zones that it changed."""
    game = ck.new_game(saved.name, saved.players, saved.seed, saved.setup, **saved.options)
    lines, before = [f"# As {'a spectator' if seat is None else f'seat {seat}'} sees it"], {}
    for move in [None, *saved.history().move[:length]]:
        if move:
            game.play(move)
        view = game.view(seat)
        event = view.events[-1]
        lines.append(f"seat {event.seat}: {event.move}" if move else "the deal")
        now = {
            zone: row(view, zone, 6 if zone in ("pile", "discard") else None) for zone in view.zones
        }
        lines += [f"  {z}: {now[z] or '-'}" for z in now if now[z] != before.get(z, "")]
        before = now
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("name", ENDINGS)
def test_a_saved_game_ends_as_it_always_did(name):
    game = ck.load(FIXTURES / "games" / f"{name}.json")
    assert game.over
    assert ending(game) == ENDINGS[name]


@pytest.mark.parametrize("name", ENDINGS)
def test_a_saved_game_is_written_as_it_always_was(name):
    text = (FIXTURES / "games" / f"{name}.json").read_text()
    assert records.dumps(records.loads(text)) == text


@pytest.mark.parametrize("key", DEALS)
def test_a_seed_deals_as_it_always_did(key):
    name, players, seed = key.split()
    assert deal(name, int(players), int(seed)) == DEALS[key]


@pytest.mark.parametrize("name", ["gabo", "animalia", "ane", "perlin"])
def test_each_seat_sees_what_it_always_did(name):
    saved = ck.load(FIXTURES / "games" / f"{name}.json")
    expected = (FIXTURES / "transcripts" / f"{name}.txt").read_text()
    assert "\n".join(transcript(saved, seat) for seat in seats(saved)) == expected


def test_the_deal_follows_the_documented_recipe():
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    chance = random.Random("7/1/shuffle pile/0")
    keyed = [(chance.random(), rank + suit) for suit in "SHDC" for rank in ranks]
    zones = ck.new_game("gabo", seed=7).zones
    dealt = zones["hand 0"] + zones["hand 1"] + zones["discard"] + zones["pile"]
    assert list(dealt) == [code for _, code in sorted(keyed)]
