"""`LiveGame`: its traits follow the game, and its robots play while a page follows it."""

import pytest
import traitlets

import cardkit as ck
from cardkit_widgets.live import LiveGame
from cardkit_widgets.table.page import TablePage
from tests.hostless import no_kernel  # noqa: F401
from tests.widgets.table.helpers import wait


def test_a_move_by_anyone_changes_the_view_once():
    live, seen = LiveGame("gabo", players=3, seed=7), []
    assert (live.seat, live.xray, live.step) == (0, False, 0)
    live.observe(lambda change: seen.append((live.step, change.new)), "view")
    live.game.play("draw")
    assert seen == [(1, live.game.view(0))]
    live.game.undo()
    assert seen[1:] == [(0, ck.new_game("gabo", 3, 7).view(0))]


def test_the_view_is_that_seat_s_at_that_step_and_cannot_be_set():
    live = LiveGame("gabo", seed=7)
    for move in ("draw", "swap 2", "draw"):
        live.game.play(move)
    live.seat, live.step = 1, 2
    assert live.view == live.game.at(2).view(1)
    live.seat = None
    live.game.play("discard")
    assert (live.step, live.view) == (4, live.game.view(None))
    with pytest.raises(traitlets.TraitError, match="read-only"):
        live.view = live.game.view(0)


@pytest.mark.parametrize(
    ("trait", "value", "words"),
    [("seat", 2, "0 to 1"), ("step", 1, "0 to 0"), ("step", "x", "0 to 0"), ("pace", 1, "slow")],
)
def test_a_wrong_value_names_the_right_ones(trait, value, words):
    live = LiveGame(seed=7)
    with pytest.raises(ck.BadInput, match=words):
        setattr(live, trait, value)
    assert live.view == live.game.view(0)


def test_two_pages_share_one_robot_loop_which_outlives_the_first():
    live = LiveGame("animalia", seats=["random", "human"], seed=1)
    first, second = TablePage(live), TablePage(live)
    first.hello(), second.hello()
    assert [live.robots in page.host.timers for page in (first, second)] == [True, False]
    first.close()
    wait(second)
    assert live.game.turn == 1 and live.step > 0
    assert second.frame["scene"]["moment"] == live.step
    live.close()
    assert live.pages == [] and not second.host.timers


def test_an_observer_that_raises_does_not_leave_the_page_behind():
    live = LiveGame(seed=7)
    page = TablePage(live)
    page.hello()
    live.observe(lambda change: 1 / 0, "view")
    with pytest.raises(ZeroDivisionError):
        live.game.play("draw")
    page.tick()
    assert page.frame["scene"]["moment"] == 1
