"""Learners at one table, each on a desk of her own."""

import json
import re
from random import Random

import pytest

import cardkit as ck
from cardkit_widgets.classroom.storage import deal_facts, game_tables, guesses
from cardkit_widgets.classroom.storage.store import NotSaved
from tests.classroom.desks import exported, page, pool, seat_together, trials, walk_out
from tests.widgets.table.helpers import press, tap, text, wait, zones

SENSIBLE = ck.bot("sensible")


def play(table, move):
    table._step(table.submit, move)


def stored(store):
    return game_tables.StoredGame(store, 1)


def check_shows_its_own_view(table, game):
    seen, sent = game.view(table.seat).zones, json.dumps(table.frame, default=str)
    assert str(game.seed) not in sent
    for zone, drawn in zones(table.scene()).items():
        assert all(card["face"] in (None, seen[zone][card["index"] - 1]) for card in drawn["cards"])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["gabo", "animalia", "ane", "perlin"])
def test_two_learners_and_a_robot_each_see_their_own_seat(teacher, join, store, name):
    desks = join("Ana"), join("Bilal")
    pages, rng = seat_together(teacher, desks, name, 3), Random(1)
    for _move in range(40):
        game = stored(store).game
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
        else:
            play(pages[game.turn], SENSIBLE(game.view(game.turn), rng))
        assert stored(store).game.move_number > game.move_number
    assert {event.seat for event in stored(store).game.view(None).events} >= {0, 1, 2}


def test_nobody_moves_out_of_turn_or_looks_at_a_shared_table(teacher, join):
    teacher.act("switch", "xray=1")
    teacher.act("switch", "undo=1")
    ana, bilal = seat_together(teacher, [join("Ana"), join("Bilal")])
    play(bilal, "draw")
    for name, value in (("use_xray", True), ("watch", "0"), ("save", None), ("undo", None)):
        bilal.act(name, value)
    assert bilal.game.move_number == 0
    check_shows_its_own_view(bilal, ana.stored_game.game)


def test_a_move_made_in_two_tabs_at_once_is_played_once(teacher, join, store):
    desk = join("Ana")
    first, _bilal = seat_together(teacher, [desk, join("Bilal")], "perlin")
    second = page(join(token=desk.token))
    moves = [move for move in first.game.moves() if move.verb == "discard"]
    stamp = str(second.stamp())
    play(first, moves[0])
    second.act("press", moves[-1], stamp)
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
    assert not bilal.tick() or bilal.game.move_number == 0  # she is still there
    walk_out(desks[0])
    press(page(desks[1]), "Let a robot stand in")
    wait(bilal)
    assert bilal.game.move_number > 0
    press(page(join(token=desks[0].token)), "I am back")
    assert game_tables.seats(store, 1)[0].state == game_tables.PLAYING


@pytest.mark.parametrize("help_", [None, "xray", "undo"])
def test_a_round_with_help_is_marked_and_still_counts(teacher, join, store, help_):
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
    assert (row["x-ray or undo"], row["in the pool"]) == ("1" if help_ else "0", "1")
    assert trials(teacher) == 1


def alone_with_undo(teacher, desk):
    teacher.act("choose", "gabo"), teacher.act("switch", "undo=1")
    page(desk).act("play_alone")
    page(desk).act("memorised")
    return page(desk)


def back_later(join, store, desk):
    """Her page, made afresh from the file, as after a restart."""
    walk_out(desk)
    store.games.clear()
    return page(join(token=desk.token))


def test_a_finished_game_outlives_trying_again_in_every_tab_and_a_restart(teacher, join, store):
    desk = join("Ana")
    table, other = alone_with_undo(teacher, desk), join(token=desk.token)
    play(table, "miaou")
    points = str(table.game.scores[0])
    table.act("go_to", "0"), press(table, "Play on from here"), play(table, "draw")
    page(other).refresh()
    assert "First try" in text(page(other))
    walk_out(other)
    table = back_later(join, store, desk)
    table.act("open_try", "0")
    assert stored(store).game.moves_played == ["miaou"]
    assert stored(store).tries.json() == [None, ["draw"]]
    (row,) = (row for row in exported(store) if row["record"] == "round")
    assert (row["points"], row["x-ray or undo"]) == (points, "1")


@pytest.mark.parametrize("writes", range(5))
def test_no_try_is_lost_if_the_disk_fills_during_a_switch(teacher, join, store, writes):
    table = alone_with_undo(teacher, join("Ana"))
    first, second = ["take 0", "miaou"], ["draw"]
    play(table, first[0]), play(table, first[1])
    table.act("go_to", "0"), press(table, "Play on from here"), play(table, "draw")
    update, left = store.update, iter(range(writes))

    def failing(*arguments, **fields):
        if next(left, None) is None:
            raise NotSaved("The disk is full.")
        update(*arguments, **fields)

    store.update = failing
    table.act("open_try", "0")
    assert "The disk is full." in text(table)
    kept = stored(store)
    lines = [kept.game.moves_played, *kept.tries.json()]
    assert first in lines and second in lines
    assert (kept.game.moves_played, kept.tries.lines) == (
        table.game.moves_played,
        table.live.tries.lines,
    )


def test_a_question_is_not_asked_again_after_an_undo_and_a_reload(teacher, join, store):
    desk = join("Ana")
    table = alone_with_undo(teacher, desk)
    teacher.act("switch", "guess=1")
    press(page(desk), "Draw a card"), table.act("guess_odds", {"said": "40"}), table.act("undo")
    assert len(table.live.coach.guesses) == 1 and table.game.move_number == 0
    table = back_later(join, store, desk)
    table.act("memorised"), press(table, "Draw a card")
    assert table.game.moves_played == ["draw"]


def test_no_way_of_treating_bad_deals_sways_the_pool(teacher, join):
    teacher.act("choose", "gabo")
    teacher.act("switch", "xray=1")
    ana, kings = join("Ana"), []
    for _game in range(30):
        page(ana).act("play_alone")
        table = page(ana)
        kings.append(any(card.rank == "K" for card in table.game.zones["hand 0"]))
        play(table, "miaou") if kings[-1] else table.act("use_xray", True)
        table.act("leave")
    assert pool(teacher) == [{"yes": sum(kings), "no": 30 - sum(kings)}]


def test_a_deal_in_play_is_said_to_count_and_shows_once_it_is_left(teacher, join):
    teacher.act("choose", "gabo")
    ana = join("Ana")
    page(ana).act("play_alone")
    assert trials(teacher) == 0 and "1 more deal will show here" in text(teacher)
    teacher.act("choose", "2")
    teacher.act("look_at", "gabo")
    assert trials(teacher) == 1
    teacher.act("choose", "gabo")
    walk_out(ana)
    assert trials(teacher) == 1


@pytest.mark.parametrize("how", ["leaves", "is stood in for"])
def test_the_robot_s_rounds_are_not_hers(teacher, join, store, how):
    desks = join("Ana"), join("Bilal")
    ana, bilal = seat_together(teacher, desks)
    if how == "leaves":
        ana.act("leave")
    else:
        walk_out(desks[0])
        press(page(desks[1]), "Let a robot stand in")
    game, rng = bilal.game, Random(1)
    while not (game.scored and (game.round == 2 or game.over)):
        game.play("deal" if game.scored else SENSIBLE(game.view(game.turn), rng))
    rows = [row for row in exported(store) if row["record"] == "round"]
    assert [(r["number"], r["points"]) for r in rows if r["nickname"] == "Ana"] == [("1", "")]
    assert sum(int(r["points"]) for r in rows if r["nickname"] == "Bilal") == game.scores[1]
    assert trials(teacher) == 1 + game.round


def test_a_table_whose_learner_has_gone_is_not_offered(teacher, join):
    teacher.act("choose", "gabo")
    ana, bilal, chloe = map(join, ["Ana", "Bilal", "Chloé"])
    page(ana).act("set_players", "3")
    page(ana).act("open_table")
    page(bilal).act("sit", "1")
    walk_out(ana)
    assert "Bilal’s table" in page(chloe).html and "Ana" not in chloe.page.html
    walk_out(bilal)
    assert "Sit here" not in page(chloe).html
    bilal = join(token=bilal.token)
    page(bilal).act("start")
    assert "Ana" not in page(bilal).html


def test_guesses_are_the_learner_s_and_reach_the_projector(teacher, join, store):
    teacher.act("choose", "gabo")
    teacher.act("switch", "guess=1")
    ana = join("Ana")
    page(ana).act("play_alone")
    table = page(ana)
    table.act("memorised")
    assert 'data-do="use_guess" checked disabled' in table.html
    table.act("use_guess", False)
    tap(table, "pile")
    table.act("tap", "zone drawn")
    table.act("guess_odds", {"said": "40"})
    (guess,) = table.live.coach.guesses
    assert guesses.of_class(store, 1) == {ana.me["id"]: [guess]} and guess.said == 40
    assert page(join(token=ana.token)).live.coach.guesses == [guess]
    teacher.act("show", "projector")
    assert f"A score of {100 - (40 - guess.chance) ** 2 / 100:.3g} out of 100" in text(teacher)
    assert "always saying 50%" in text(teacher).lower()
    assert not re.search(r'ck-answer">A score', teacher.html)  # It would be green, however poor.
    assert [row["result"] for row in exported(store) if row["record"] == "guess"] == ["40"]


@pytest.mark.parametrize("name", ["gabo", "animalia", "ane", "perlin"])
def test_the_pooled_fact_has_the_chance_that_is_shown(name):
    games = [ck.new_game(name, 2, seed) for seed in range(1500)]
    hits = sum(deal_facts.observe(game, game.moments[0], 0)[1] for game in games)
    assert hits / 1500 == pytest.approx(
        float(deal_facts.exact(name)), abs=0.04
    )  # 3 standard errors


def test_with_one_deal_for_all_no_learner_s_result_gives_away_another_s_cards(teacher, join):
    teacher.act("choose", "gabo")
    teacher.act("switch", "same_deal=1")
    ana, bilal = join("Ana"), join("Bilal")
    page(ana).act("play_alone")
    play(page(ana), "miaou")
    assert trials(teacher) == 0  # Bilal has yet to get these cards
    teacher.act("switch", "released=1")
    assert trials(teacher) == 1
    page(bilal).act("play_alone")
    assert trials(teacher) == 0
    play(page(bilal), "miaou")
    assert trials(teacher) == 1
