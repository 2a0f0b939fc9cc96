"""Addresses, coming back after a reload, files and forms."""

import csv
import io
import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

import cardkit as ck
from cardkit import records
from cardkit_widgets.screen import File
from tests.widgets.table.helpers import buttons, faces, press, table, text, wait

FIXTURES = Path(__file__).parents[2] / "fixtures"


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
        assert (again.game.zones, again.game.moves_played, again.aid) == (
            page.game.zones,
            ["draw"],
            True,
        )


def test_another_link_does_not_wipe_the_game_in_progress(visit):
    first = visit("game=gabo&seed=1")
    press(first, "Got it"), press(first, "Draw a card")
    second = visit("game=gabo&seed=2", first.stored)
    assert second.game.moves_played == []
    assert visit("game=gabo&seed=1", second.stored).game.moves_played == ["draw"]


@pytest.mark.parametrize("junk", [{"at": 1, "record": "{"}, {"at": 1}, [], {"at": "x"}])
def test_damaged_storage_leaves_a_playable_table(visit, junk):
    page = visit("game=gabo", {"game gabo x": junk, "table": junk})
    press(page, "Got it"), press(page, "Draw a card")
    assert page.game.moves_played == ["draw"]


def test_save_then_open_at_another_table():
    page = table("perlin", players=3, seed=5)
    page.game.play(page.game.moves()[-1])
    page.act("save")
    other = table("gabo")
    other.act("load", [page.last_download])
    assert other.game.zones == page.game.zones


def test_a_saved_game_keeps_its_seats_and_names():
    seats, names = ["random", "human", "human"], ["Robby", "Zoé", "<b>"]
    page = table("perlin", seats=seats, names=names, seed=5)
    wait(page), page.act("save")
    other = table("gabo")
    other.act("load", [page.last_download]), wait(other)
    assert (other.seats, other.names, other.dialog) == (seats, names, "")
    assert other.game.moves_played == page.game.moves_played
    assert list(buttons(other)) == list(buttons(page)) == ["I am Zoé"]


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("games/*.json")), ids=lambda path: path.name)
def test_a_first_release_file_asks_who_sits_where_then_opens_whole(path):
    page, saved = table("gabo", seed=5), json.loads(path.read_bytes())
    game, seats = page.game, range(saved["players"])
    page.act("load", [File(path.name, path.read_bytes())]), wait(page)
    assert "Who sits where?" in text(page) and page.game is game
    assert len(re.findall('<select[^>]*name="seat ', page.html)) == saved["players"]
    page.act("take_seats", {"name 0": "Al", "name 1": "Al"})
    assert "Two players" in page.message[0] and "Who sits where?" in text(page)
    page.act("take_seats", {"name 1": "Zoé", **{f"seat {n}": "human" for n in seats}})
    assert (page.seats, page.names[:2]) == (["human"] * len(seats), ["Kiwi", "Zoé"])
    assert page.game.moves_played == saved["moves"] and "Who sits where?" not in text(page)


@pytest.mark.parametrize(
    "people",
    [
        {"seats": ["human", "clever"], "names": ["Al", "Bo"]},
        {"seats": ["human", ["human"]], "names": ["Al", "Bo"]},
        {"seats": ["human", "human"], "names": ["Al", "x" * 21]},
        {"seats": ["human", "human"], "names": ["Al", 3]},
        {"seats": ["human", "human"]},
        {"seats": 2, "names": "AB"},
    ],
    ids=str,
)
def test_seats_that_make_no_sense_are_asked_again_and_closing_keeps_the_game(people):
    page, saved = table("gabo", seed=5), json.loads(records.dumps(ck.new_game("ane", seed=1)))
    page.act("load", [File("x.json", json.dumps(saved | people).encode())])
    assert "Who sits where?" in text(page)
    page.act("show", None), page.act("take_seats", {})
    assert page.game.name == "gabo"


def test_a_bot_of_your_own_keeps_its_seat_at_its_table_and_is_asked_about_elsewhere():
    seats = [lambda view, rng: view.moves()[0], "human"]
    page, other = table("ane", seats=seats, names=["Bot", "Al"]), table("ane")
    page.act("save"), page.act("load", [page.last_download])
    assert (page.seats, page.dialog) == (seats, "")
    other.act("load", [page.last_download])
    assert "Who sits where?" in text(other) and 'value="Bot"' in other.html
    other.act("take_seats", {})
    assert other.seats == ["sensible", "human"]


def test_a_link_that_was_played_offers_to_resume_or_to_start_again(visit):
    link = "game=gabo&seed=1&seats=human,human,random&setup=hand 0:KD KS 3S 5H"
    first = visit(link)
    assert "Resume" not in text(visit(link, first.stored))
    for label in ("I am Kiwi", "Got it", "Draw a card"):
        press(first, label)
    resumed, restarted = visit(link, first.stored), visit(link, first.stored)
    assert re.search("Kiwi, Bao and Lulu played 1 move .*Resume Start this deal", text(resumed))
    resumed.act("show", None), resumed.act("start_afresh")
    assert resumed.game.moves_played == ["draw"] and "Resume" not in text(resumed)
    restarted.act("start_afresh"), press(restarted, "I am Kiwi")
    assert (restarted.game.moves_played, restarted.seats) == ([], ["human", "human", "random"])
    assert faces(restarted, "hand 0") == [None, None, "3S", "5H"]
    assert visit(link, restarted.stored).game.moves_played == []


def test_robots_wait_for_the_offer_and_a_plain_address_offers_a_new_game(visit):
    first = visit("game=gabo&seed=1000001")
    for label in ("Got it", "Draw a card", "Discard it"):
        press(first, label)
    page = visit("game=gabo", first.stored)
    wait(page)
    assert page.game.moves_played == ["draw", "discard"] and "Start a new game" in text(page)
    page.act("start_afresh")
    assert page.game.moves_played == [] and page.game.seed != 1000001
    assert visit("game=gabo&seed=1000001", page.stored).game.moves_played == ["draw", "discard"]


@pytest.mark.parametrize(
    ("game", "field", "label"),
    [
        ("gabo", "seed", "Graine"),
        ("gabo", "limit", "La partie finit au-delà de"),
        ("gabo", "penalty", "Un Miaou raté coûte"),
        ("ane", "target", "Crottins à atteindre"),
        ("ane", "stubborn_draws", "Cartes piochées pour Têtu comme un âne"),
        ("ane", "specials stubborn", "Têtu comme un âne"),
    ],
)
@pytest.mark.parametrize("typed", ["1,5", "-1", "9" * 20])
def test_a_refused_field_is_called_by_its_label(game, field, label, typed):
    page = table(game, lang="fr")
    page.act("ask", "new"), page.act("start", {field: typed})
    message = " ".join(page.message[0].split())
    assert message.startswith(f"Le champ « {label} » ne peut pas valoir « {typed} ».")
    assert label in text(page) and not any(word in message for word in field.split())


@pytest.mark.parametrize(
    "typed", ["seed=-1", "limit=x", "players=9", "seats=human", "seats=a,b", "pace=x", "setup=KD"]
)
def test_a_refused_address_quotes_only_the_argument_that_was_typed(visit, typed):
    name = typed.partition("=")[0]
    said = text(visit(f"game=gabo&lang=fr&{typed}"))
    assert f"Dans l’adresse, « {name} » " in said
    assert re.findall("seed|limit|players|seats|pace|setup", said) == [name]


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
    page = table("gabo", seed=3, seats=["random", "human"])
    page.act("ask", "position"), page.act("choose_place", "0")
    for code in ("KD", "?", "3S"):
        page.act("put_card", code)
    page.act("put_card", "KD")
    assert "already placed" in page.message[0]
    link = urlsplit(unescape(re.search(r'data-copy="([^"]+)"', page.html)[1]))
    page.act("start_position")
    assert page.game.setup == {"hand 0": "KD ? 3S"}
    assert link.path == "/play/gabo"
    pupil = visit(f"game=gabo&{link.query}")
    assert (pupil.game.zones, pupil.seats) == (page.game.zones, ["random", "human"])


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
