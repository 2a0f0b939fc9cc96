"""Learners at one table, each on a desk of her own."""

import json
import threading
from contextlib import closing, suppress
from random import Random

import pytest

import cardkit as ck
from cardkit_widgets.classroom.storage import deal_facts, game_tables
from cardkit_widgets.classroom.storage.store import Store
from tests.classroom.desks import exported, page, seat_together, trials
from tests.widgets.table.helpers import press, wait, zones

SENSIBLE = ck.bot("sensible")


def play(table, move):
    with table.lock:
        table.submit(move)
        table.refresh()


def check_shows_its_own_view(table, game):
    seen, sent = game.view(table.seat).zones, json.dumps(table.frame, default=str)
    assert str(game.seed) not in sent
    for zone, drawn in zones(table.scene()).items():
        assert all(card["face"] in (None, seen[zone][card["index"] - 1]) for card in drawn["cards"])


@pytest.mark.parametrize("name", ["gabo", "animalia", "ane", "perlin"])
def test_two_learners_and_a_robot_each_see_their_own_seat(teacher, join, store, name):
    desks = join("Ana"), join("Bilal")
    pages, truth, rng = (
        seat_together(teacher, desks, name, 3),
        game_tables.StoredGame(store, 1),
        Random(1),
    )
    for _move in range(40):
        game = truth.game
        if game.over:
            break
        for desk in desks:
            check_shows_its_own_view(page(desk), game)
        if game.scored:
            for table in pages:
                play(table, "deal")
        elif game.turn == 2:
            for table in pages:  # both planned this move
                table.cancel(table.live.slow_work), table.tick()
            pages[0].settle(), pages[1].settle()
        else:
            play(pages[game.turn], SENSIBLE(game.view(game.turn), rng))
        truth.pull()
        assert len(truth.game.moves_played) > len(game.moves_played)
    assert {event.seat for event in truth.game.view(None).events} >= {0, 1, 2}


def test_nobody_moves_out_of_turn_or_looks_at_a_shared_table(teacher, join):
    teacher.act("switch", "xray=1")
    teacher.act("switch", "undo=1")
    ana, bilal = seat_together(teacher, [join("Ana"), join("Bilal")])
    play(bilal, "draw")
    for name, value in (("use_xray", True), ("watch", "0"), ("save", None), ("undo", None)):
        bilal.act(name, value)
    assert bilal.stored_game.version == 0
    check_shows_its_own_view(bilal, ana.stored_game.game)


def test_two_moves_at_once_play_exactly_one(teacher, join, store):
    seat_together(teacher, [join("Ana"), join("Bilal")], "perlin")
    ready, played = threading.Barrier(2), []

    def race(which):
        with closing(Store(store.path.parent)) as own:
            copy = game_tables.StoredGame(own, 1)
            for _turn in range(20):
                ready.wait()
                copy.pull()
                move = [m for m in copy.game.moves() if m.verb == "discard"][which]
                ready.wait()
                game = copy.game.copy()
                game.play(move)
                with suppress(game_tables.Overtaken):
                    copy.push(game)
                    played.append(move)

    threads = [threading.Thread(target=race, args=(which,)) for which in (0, -1)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(played) == 20 and list(game_tables.StoredGame(store, 1).game.moves_played) == played


def test_a_move_made_in_two_tabs_at_once_is_played_once(teacher, join, store):
    desk = join("Ana")
    first, _bilal = seat_together(teacher, [desk, join("Bilal")], "perlin")
    second = page(join(token=desk.token))
    moves = [move for move in first.game.moves() if move.verb == "discard"]
    play(first, moves[0])
    play(second, moves[-1])
    assert list(game_tables.StoredGame(store, 1).game.moves_played) == [moves[0]]
    assert list(second.game.moves_played) == [moves[0]]


def test_the_xray_in_one_tab_marks_a_round_that_another_tab_deals(teacher, join, store):
    teacher.act("choose", "gabo")
    teacher.act("switch", "xray=1")
    desk = join("Ana")
    page(desk).act("play_alone")
    other = join(token=desk.token)
    page(other).act("use_xray", True)
    play(page(desk), "miaou")
    play(page(desk), "deal")
    assert page(other).live.xray and other.page.game.round == 2
    assert game_tables.StoredGame(store, 1).assisted == {1, 2}


def test_a_robot_stands_in_until_she_is_back(teacher, join, store):
    desks = join("Ana"), join("Bilal")
    _ana, bilal = seat_together(teacher, desks)
    bilal.act("stand_in")
    assert not bilal.tick() or bilal.stored_game.version == 0  # she is still there
    store.update("learners", desks[0].me["id"], seen=0)
    press(page(desks[1]), "Let a robot stand in")
    wait(bilal)
    assert bilal.stored_game.version > 0
    press(page(desks[0]), "I am back")
    assert game_tables.seats(store, 1)[0].state == game_tables.PLAYING


@pytest.mark.parametrize("help_", [None, "xray", "undo"])
def test_a_round_with_help_is_marked_and_kept_out(teacher, join, store, help_):
    teacher.act("choose", "gabo")
    ana = join("Ana")
    page(ana).act("play_alone")
    table = page(ana)
    table.act("memorised")
    table.act("use_xray", True)
    assert not table.live.xray  # not allowed yet
    if help_:
        teacher.act("switch", f"{help_}=1")
    if help_ == "xray":
        page(ana).act("use_xray", True)
    if help_ == "undo":
        play(table, "draw")
        page(ana).act("undo")
    hand = table.game.zones["hand 0"]
    assert trials(teacher) == 0  # a round in play would tell the projector about hidden cards
    press(page(ana), "Miaou!")
    (row,) = (row for row in exported(store) if row["record"] == "round")
    assert row["result"] == ("Yes" if any(card.rank == "K" for card in hand) else "No")
    assert (row["x-ray or undo"], row["in the pool"]) == (("1", "0") if help_ else ("0", "1"))
    assert trials(teacher) == (not help_)


@pytest.mark.parametrize("name", ["gabo", "animalia", "ane", "perlin"])
def test_the_pooled_fact_has_the_chance_that_is_shown(name):
    games = [ck.new_game(name, 2, seed) for seed in range(1500)]
    hits = sum(deal_facts.observe(game, game.moments[0], 0)[1] for game in games)
    assert hits / 1500 == pytest.approx(
        float(deal_facts.exact(name)), abs=0.04
    )  # 3 standard errors
