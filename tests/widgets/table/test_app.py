"""Addresses, coming back after a reload, files and forms."""

import csv
import io
import json
import re
from html import unescape
from urllib.parse import urlencode, urlsplit

import pytest

import cardkit as ck
import cardkit_widgets as cw
from cardkit import records
from cardkit_widgets.screen import File
from tests.widgets.table.helpers import press, table, text


@pytest.fixture
def visit(monkeypatch):
    def go(query, stored=None):
        monkeypatch.setenv("QUERY_STRING", query)
        page = cw.app()
        page.hello(stored=json.loads(json.dumps(stored or {})))
        return page

    return go


def test_an_address_deals_its_game(visit):
    page = visit("game=ane&players=3&seed=7&sister_trades=true&specials=swap:2&setup=hand 1:swap")
    options = {"sister_trades": True, "specials": {"swap": 2}, "setup": {"hand 1": "swap"}}
    assert page.game.zones == ck.new_game("ane", 3, 7, **options).zones
    assert visit(urlencode(page.address)).game.options == page.game.options


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("game=poker", "poker.*gabo, animalia, ane, perlin"),
        ("game=perlin&players=6", "6.*2, 3, 4, 5"),
        ("game=gabo&limt=3", "limt.*limit"),
        ("game=gabo&limit=lots", "lots.*whole number"),
        ("game=gabo&last_turn=maybe", "maybe.*True, False"),
        ("game=gabo&seed=-1", "-1.*from 0"),
        ("game=gabo&setup=hand 0:ZZ", "ZZ.*AS, 2S"),
        ("game=gabo&setup=KD", "KD.*hand 0:KD"),
        ("game=gabo&seats=human,<b>", "<b>.*sensible"),
        ("game=gabo&pace=warp", "warp.*slow"),
    ],
)
def test_a_wrong_address_names_the_fault_and_the_choices(visit, query, words):
    page = visit(query)
    assert re.search(words, text(page))
    assert "<b>”" not in page.html


def test_a_reload_brings_back_the_position(visit):
    page = visit("game=gabo")
    press(page, "Got it"), press(page, "Draw a card"), page.act("use_aid", True)
    for query in (urlencode(page.address), "game=gabo"):
        again = visit(query, page.stored)
        assert (again.game.zones, again.game._played, again.aid) == (
            page.game.zones,
            ["draw"],
            True,
        )


def test_another_link_does_not_wipe_the_game_in_progress(visit):
    first = visit("game=gabo&seed=1")
    press(first, "Got it"), press(first, "Draw a card")
    second = visit("game=gabo&seed=2", first.stored)
    assert second.game._played == []
    assert visit("game=gabo&seed=1", second.stored).game._played == ["draw"]


@pytest.mark.parametrize("junk", [{"at": 1, "record": "{"}, {"at": 1}, [], {"at": "x"}])
def test_damaged_storage_leaves_a_playable_table(visit, junk):
    page = visit("game=gabo", {"game gabo x": junk, "table": junk})
    press(page, "Got it"), press(page, "Draw a card")
    assert page.game._played == ["draw"]


def test_save_then_open_at_another_table():
    page = table("perlin", players=3, seed=5)
    page.game.play(page.game.moves()[-1])
    page.act("save")
    other = table("gabo")
    other.act("load", [page.last_download])
    assert other.game.zones == page.game.zones


def test_a_bad_file_leaves_the_game_on_the_table():
    page = table("gabo", seed=5)
    game, saved = page.game, records.dumps(ck.new_game("ane", seed=1)).encode()
    for data, words in [(saved[:90], "cut short"), (b"hello", "not a saved game")]:
        page.act("load", [File("x.json", data)])
        assert words in page.message[0] and page.game is game


def test_the_new_game_form():
    page = table("ane")
    page.act("ask", "new"), page.act("set_players", "3")
    page.act("preset", "One round"), page.act("preset", "Under eights")
    pairs = re.findall(r'<input[^>]*value="([^"]*)"[^>]*name="([^"]+)"', page.html)
    form = {name: value for value, name in pairs} | {"seed": "12", "seat 1": "human"}
    page.act("start", form | {"seed": "twelve"})
    assert "twelve" in page.message[0] and page.dialog == "new"
    page.act("start", form)
    assert (page.seats, page.game.seed) == (["human", "human", "sensible"], 12)
    assert len(page.game.zones["pile"]) == 68 + 6 + 4 - 18
    assert page.game.options["target"] == 100


def test_a_position_is_set_up_by_taps_and_shared_as_a_link(visit):
    page = table("gabo", seed=3)
    page.act("ask", "position"), page.act("choose_place", "0")
    for code in ("KD", "?", "3S"):
        page.act("put_card", code)
    page.act("put_card", "KD")
    assert "already placed" in page.message[0]
    link = urlsplit(unescape(re.search(r'data-copy="([^"]+)"', page.html)[1]))
    page.act("start_position")
    assert page.game.setup == {"hand 0": "KD ? 3S"}
    assert link.path == "/play/gabo"
    assert visit(f"game=gabo&{link.query}").game.zones == page.game.zones


@pytest.mark.parametrize(("lang", "separator"), [("en", ","), ("fr", ";")])
def test_downloads_open_in_a_spreadsheet_and_keep_secrets(lang, separator):
    setup = {"hand 0": "KD KS 3S 5H", "hand 1": "AC 2C 4C 6C", "pile": "7C 8H"}
    page = table("gabo", names=["=1+1;é,", "<b>"], setup=setup, seed=1, lang=lang)
    for move in ["draw", "discard", "draw"]:
        page.game.play(move)

    def rows(what):
        page.act("export", what)
        data = page.last_download.data
        assert data.startswith(b"\xef\xbb\xbf")
        return list(csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=separator))

    history = rows("history")
    assert [row[1:4] for row in history[1:]] == [
        ["'=1+1;é,", "draw", "7C"],
        ["'=1+1;é,", "discard", "7C"],
        ["<b>", "draw", "?"],
    ]
    assert history[1][4].startswith("'=1+1")
    assert "&lt;b&gt;" in page.html
    page.game.play("discard"), page.game.play("miaou")
    assert [row[3:] for row in rows("score")[1:]] == [["35", "35"], ["0", "0"]]
