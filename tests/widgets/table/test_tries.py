"""Playing on from an earlier move never loses the game that was left."""

import json
from urllib.parse import urlencode

import pytest

import cardkit as ck
from cardkit import records
from cardkit.games import GAMES
from cardkit_widgets.live.game import LiveGame, Replay
from cardkit_widgets.page import File
from cardkit_widgets.parts import alone
from tests.widgets.table.helpers import buttons, press, table, text

MIAOU = "game=gabo&seed=1&setup=hand 0:KC QC KS QS;discard:AD"


def finish(game, bot="sensible"):
    while not game.scored:
        game.play(ck.bot(bot)(game.view(game.turn)))


def reloaded(visit, page):
    back = visit(urlencode({"game": page.game.name, **page.address}), page.stored)
    back.act("show", "")
    return back


def tried_again(visit):
    page = visit(MIAOU)
    page.act("memorised"), press(page, "Miaou!")
    page.act("show", "review"), page.settle()
    page.act("open_step", "0"), press(page, "Try again from here")
    return page


@pytest.mark.parametrize("reload", [False, True])
def test_the_finished_game_and_its_review_outlive_trying_again(visit, reload):
    page = tried_again(visit)
    page.act("memorised"), press(page, "Draw a card")
    page = reloaded(visit, page) if reload else page
    assert page.game.moves_played == ["draw"] and "First try" in text(page)
    page.act("open_try", "0")
    assert page.game.moves_played == ["miaou"]
    page.act("show", "review")
    assert reload or "Playing the round again" not in text(page)
    page.settle()
    assert "Costliest decision" in text(page)
    page = reloaded(visit, page) if reload else page
    page.act("open_try", "1")
    assert page.game.moves_played == ["draw"]


@pytest.mark.parametrize("name", GAMES)
def test_a_try_comes_back_card_for_card_and_shows_a_shared_screen_no_secret(name):
    page = table(name, seed=7, seats=["human", "human"])
    game = page.game
    finish(game)
    first = game.zones, game.scores, game.moves_played
    page.live.open_replay(Replay(1, 2, game.move_number, lambda: "Look."))
    press(page, "Try again from here")
    game.play(next(move for move in game.moves() if move != first[2][2]))
    second = game.zones, game.scores, game.moves_played
    page.act("lift_curtain"), page.act("open_try", "0")
    assert (game.zones, game.scores, game.moves_played) == first
    page.act("open_try", "1")
    assert (game.zones, game.scores, game.moves_played) == second
    assert page.view.zones == game.view(None).zones


def test_the_first_try_and_the_latest_are_kept_but_not_an_empty_one():
    page = table("gabo", seed=1, seats=["human", "human"])
    moves = "miaou", "take 0", "take 1", "take 2", "take 3", "draw"
    for move in moves:
        page.game.play(move)
        page.act("go_to", "0"), press(page, "Play on from here")
    assert page.live.tries.json() == [["miaou"], ["take 2"], ["take 3"], ["draw"], None]
    page.act("open_try", "1")
    assert page.live.tries.json() == [["miaou"], None, ["take 3"], ["draw"]]
    page.act("undo"), page.act("open_try", "3")
    assert page.live.tries.json() == [["miaou"], ["take 3"], None]
    assert page.game.moves_played == ["draw"]


def test_tries_outlive_the_guide_and_end_with_their_deal(visit):
    page = tried_again(visit)
    page.act("start_guide")
    assert "First try" not in text(page)
    page.act("skip_guide")
    page = reloaded(visit, page)
    assert "First try" in text(page)
    page.act("again")
    assert "First try" not in text(page)


@pytest.mark.parametrize("tries", [[["draw", "fly"], None], [3, None], [["miaou"]], "x"])
def test_a_damaged_try_leaves_the_game_as_it_is(visit, tries):
    page = tried_again(visit)
    page.act("memorised"), press(page, "Miaou!")
    next(saved for key, saved in page.stored.items() if key.startswith("game "))["tries"] = tries
    page = reloaded(visit, page)
    page.act("open_try", "0")
    assert page.game.moves_played == ["miaou"] and "Next round" in buttons(page)


def saved_with_two_tries(seats=("human", "human")):
    page, files = table("gabo", seed=1, seats=seats), []
    page.game.play("miaou"), page.live.try_again(0), page.game.play("draw")
    page.download = lambda name, data, kind: files.append(data)
    page.act("save")
    return files[0]


@pytest.mark.parametrize("way", ["opened", "seated by hand", "given to LiveGame"])
def test_a_saved_game_holds_its_tries(tmp_path, way):
    saved, page = json.loads(saved_with_two_tries()), table("ane")
    assert saved["tries"] == [["miaou"], None] and saved["version"] == 1
    if way == "seated by hand":
        del saved["names"]
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(saved))
    if way == "given to LiveGame":
        page = table(path)
    else:
        page.act("load", [File(path.name, path.read_bytes())])
    if way == "seated by hand":
        page.act("take_seats", {"name 0": "A", "name 1": "B", "seat 0": "human", "seat 1": "human"})
    assert page.game.moves_played == ck.load(path).moves_played == ["draw"]
    assert "First try" in text(page)
    page.act("open_try", "0")
    assert page.game.moves_played == ["miaou"]


@pytest.mark.parametrize("tries", [7, {}, [None, None], [[["x"]], None], [[]] * 50 + [None]])
def test_a_saved_game_with_damaged_tries_still_opens(tries):
    page, saved = table("gabo"), json.loads(saved_with_two_tries()) | {"tries": tries}
    page.act("load", [File("mine.json", json.dumps(saved).encode())])
    assert page.game.moves_played == ["draw"] and "First try" not in text(page)


def test_tries_too_long_to_open_again_are_not_saved():
    with pytest.raises(ck.BadInput, match="at most"):
        records.dumps(ck.new_game("gabo"), tries=[["discard"] * 100_000] * 4 + [None])


def test_a_notebook_s_own_table_has_the_way_back_to_the_first_try():
    live = LiveGame("gabo", seed=1, seats=["human", "human"])
    live.game.play("miaou"), live.try_again(0)
    page = alone.Table(live)
    page.hello()
    assert "First try" in text(page)
    page.act("open_try", "0")
    assert live.game.moves_played == ["miaou"] and "Try 2" not in text(page)


def test_a_try_that_a_watcher_stops_halfway_is_still_kept():
    page = table("gabo", seed=1, seats=["human", "human"])
    for move in "take 0", "take 1", "miaou":
        page.game.play(move)
    page.live.try_again(0)
    unwatch = page.game.watch(lambda game: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        page.live.open_try(0)
    unwatch()
    page.live.open_try(0)
    assert page.game.moves_played == ["take 0", "take 1", "miaou"]
