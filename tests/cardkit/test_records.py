import json
import os
import re

import pytest

import cardkit as ck
from cardkit import records
from tests.cardkit.helpers import play, with_deck


@pytest.fixture
def game():
    game = ck.new_game("gabo", 3, seed=7, setup={"hand 0": "KD ? 3S"}, limit=50)
    return play(game, "draw, swap 0, take 1")


def edited(saved, /, **fields):
    return json.dumps(json.loads(records.dumps(saved)) | fields)


def refused(data, because):
    with pytest.raises(ck.BadRecord, match=because):
        records.loads(data)


def test_a_loaded_game_has_its_past_and_its_future(game, tmp_path):
    game.save(tmp_path / "partie d’été.json")
    loaded = ck.load(str(tmp_path / "partie d’été.json"))
    assert (loaded.seed, loaded.options, loaded.setup) == (7, game.options, {"hand 0": "KD ? 3S"})
    assert play(loaded, "miaou, deal").zones == play(game, "miaou, deal").zones
    for _ in range(5):
        loaded.undo()
    assert loaded.zones["hand 0"][0] == "KD"


def test_moves_taken_back_are_not_saved(game):
    game.undo()
    assert json.loads(records.dumps(game))["moves"] == ["draw", "swap 0"]


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: json.dumps(json.loads(text), sort_keys=True),
    ],
    ids=["mark in bytes", "mark in text", "Windows line ends", "UTF-16", "laid out again"],
)
def test_the_way_that_a_file_is_written_changes_nothing(game, rewrite):
    text = records.dumps(game)
    assert records.dumps(records.loads(rewrite(text))) == text


def test_a_file_cut_short_anywhere_is_refused(game):
    text = records.dumps(game).rstrip()
    named = text.index("cardkit-game") + len("cardkit-game")
    for length in range(len(text)):
        refused(text[:length].encode(), "cut short" if length >= named else "not a saved game")


def test_a_file_cut_short_is_told_so_in_any_encoding(game):
    for encoding in ("utf-8-sig", "utf-16", "utf-32"):
        refused(records.dumps(game)[:90].encode(encoding), "cut short")


def test_seats_and_names_travel_beside_the_game(game):
    seats, names = ["human", None, "random"], ["Zoé", '"', "李"]
    text, plain = records.dumps(game, seats=seats, names=names), records.dumps(game)
    assert records.seating(text.encode()) == (seats, names)
    assert json.loads(text) == json.loads(plain) | {"seats": seats, "names": names}
    assert records.dumps(records.loads(text)) == plain
    assert records.seating(plain) == records.seating(edited(game, seats=3, names=["A"])) == ([], [])


def test_no_change_of_one_character_opens_another_game(game):
    text = records.dumps(game)
    for index in range(len(text)):
        for character in '1a"':
            try:
                loaded = records.loads(text[:index] + character + text[index + 1 :])
            except ck.BadRecord:
                continue
            assert records.dumps(loaded) == text


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\x89PNG\r\n\x1a\n\xff",
        b"null",
        b"[]",
        b"{}",
        b'{"cells": []}',
        b"[" * 100_000,
        b"9" * 9999,
    ],
    ids=lambda data: repr(data[:12]),
)
def test_other_files_are_not_games(data):
    refused(data, "not a saved game")


@pytest.mark.parametrize(
    ("fields", "because"),
    [
        ({"version": 2, "moves": None}, "newer cardkit"),
        ({"version": 0}, "version is missing or wrong"),
        ({"game": "chess"}, "“chess”.*gabo, animalia, ane, perlin"),
        ({"players": 9}, "“9”.*2 to 6"),
        ({"seed": -1}, "seed cannot be “-1”"),
        ({"options": {"seed": 1}}, "no option “seed”"),
        ({"options": {"limit": "many"}}, "limit cannot be “many”"),
        ({"setup": {"hand 0": "KD KD"}}, "Too many of “KD”"),
        ({"setup": {"hand 0": None}}, "not a row of cards"),
        ({"moves": ["draw", "miaou"]}, "Move 2 .*“miaou”.*First play the card that you drew"),
        ({"moves": ["draw", ["swap", 0]]}, "Move 2 "),
        ({"moves": [None]}, "Move 1 "),
        ({"moves": ["draw", "swap 0"]}, "edited"),
        ({"seed": 8}, "edited"),
        ({"options": {"limit": 51}}, "edited"),
    ],
    ids=str,
)
def test_an_edited_file_is_refused_with_the_reason(game, fields, because):
    refused(edited(game, **fields), because)


@pytest.mark.parametrize(
    "field", ["version", "game", "players", "seed", "options", "setup", "moves", "checksum"]
)
def test_a_field_that_is_missing_or_of_another_type_is_named(game, field):
    record = json.loads(records.dumps(game))
    for value in [None, True, 1.0, float("nan"), 3, "3", [], {}]:
        if type(value) is not type(record[field]):
            refused(edited(game, **{field: value}), f"{field} is missing or wrong")
    del record[field]
    refused(json.dumps(record), f"{field} is missing or wrong")


def test_the_limits_are_checked_before_any_move_is_played(game, tmp_path):
    refused(edited(game, moves=["x"] * 100_001), "too large.*100000 moves")
    path = tmp_path / "film.json"
    path.write_bytes(records.dumps(game).encode().ljust(4_000_000))
    assert ck.load(path).zones == game.zones
    with path.open("ab") as file:
        file.write(b" ")
    with pytest.raises(ck.BadRecord, match="too large.*4 MB"):
        ck.load(path)


def test_a_game_too_long_to_load_is_not_saved(game, monkeypatch):
    monkeypatch.setattr(records, "MAX_MOVES", 2)
    with pytest.raises(ck.BadInput, match="at most 2 moves"):
        records.dumps(game)


def test_a_refusal_comes_in_french(game):
    with ck.language("fr"), pytest.raises(ck.BadRecord) as error:
        records.loads(edited(game, moves=["swap 0"]))
    assert "Choix possibles" in str(error.value) and "Move" not in str(error.value)


def test_a_game_of_your_own_loads_with_its_class():
    class Mine(with_deck("gabo", "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S")):
        name = "mine"

    game = play(ck.new_game(Mine), "take 0")
    refused(records.dumps(game), "no game “mine”")
    assert records.loads(records.dumps(game), Mine).zones == game.zones
    with pytest.raises(ck.BadInput, match="no game “3”"):
        records.loads(records.dumps(game), 3)


def test_an_imagined_game_is_not_saved(game, tmp_path):
    with pytest.raises(ck.BadInput, match="imagined"):
        game.view(0).imagine().copy().save(tmp_path / "game.json")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("failure", [OSError(28, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("call", ["os.fsync", "pathlib.Path.replace"])
def test_a_failed_save_leaves_the_old_file_and_no_other(game, tmp_path, monkeypatch, call, failure):
    def fail(*args):
        raise failure

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(call, fail)
    with pytest.raises(type(failure)):
        game.save(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize("name", ["nowhere/game.json", "file/game.json", "folder"])
def test_a_path_that_cannot_be_written_is_named(game, tmp_path, name):
    (tmp_path / "file").touch()
    (tmp_path / "folder").mkdir()
    with pytest.raises(OSError) as error:
        game.save(tmp_path / name)
    assert error.value.filename == str(tmp_path / name)
    assert sorted(os.listdir(tmp_path)) == ["file", "folder"]


@pytest.mark.parametrize("path", [None, 987, "", ".", "a\0b", ["game.json"]], ids=repr)
def test_what_is_not_a_path_is_refused(game, path):
    shown = str(path).replace("\0", "?")
    for call in (game.save, ck.load):
        with pytest.raises(ck.BadInput, match=re.escape(f"“{shown}”. Give the name of a file")):
            call(path)
