"""The lab's running figures, against `ck.simulate` and pandas."""

import pytest

import cardkit as ck
import cardkit_widgets as cw
from cardkit_widgets.strategy_lab.plan import MAX_GAMES
from tests.browser.driver import until
from tests.widgets.table.helpers import text


@pytest.fixture
def lab():
    page = cw.lab("gabo", "en")
    page.hello()
    yield page
    page.close()


def finish(lab):
    while lab.running:
        lab.settle()
    return lab.run


def test_the_figures_are_those_of_simulate(lab):
    lab.act("start", {"games": "60", "seed": "3", "0 miaou": "18", "A limit": "30"})
    run, bots = finish(lab), [ck.bot("sensible", miaou=18), "sensible"]
    table = ck.simulate("gabo", bots, 60, seed=3, options={"limit": 30})
    table["share"] = table.won / table.groupby("game").won.transform("sum")
    bold, means = table[table.bot == str(bots[0])], run.figures[0].means
    assert [row.score for _set, row in run.rows] == list(table.score)
    assert means["wins", 0].value == pytest.approx(bold.share.mean())
    assert means["score", 0].value == pytest.approx(bold.score.mean())
    assert means["seat", 0].value == pytest.approx(table[table.seat == 0].share.mean())
    assert means["moves",].value == pytest.approx(table.moves.mean())
    assert "60 of 60 games" in text(lab)


def test_two_sets_of_rules_meet_the_same_deals(lab):
    lab.act("compare", True)
    lab.act("start", {"games": "60", "A limit": "0", "B limit": "40"})
    run = finish(lab)
    seeds = [[row.seed for which, row in run.rows if which == n] for n in (0, 1)]
    rounds = [figures.means["rounds",].value for figures in run.figures]
    assert seeds[0] == seeds[1] and rounds[0] < rounds[1]
    assert run.changes["rounds",].value == pytest.approx(rounds[1] - rounds[0])


def test_stopping_keeps_the_results_and_going_on_skips_no_game(lab):
    lab.act("start", {"games": "6000", "A limit": "0"})
    until(lambda: lab.run.deals)
    lab.act("stop")
    kept = list(lab.run.rows)
    assert 0 < lab.run.games < 6000 and "Go on" in text(lab)
    lab.run.target = lab.run.games + 20
    lab.act("go_on")
    run = finish(lab)
    assert run.rows[: len(kept)] == kept
    assert [row.game for _set, row in run.rows[::2]] == list(range(run.target))


@pytest.mark.parametrize(
    ("field", "value"),
    [("games", str(MAX_GAMES + 1)), ("seed", "1+1"), ("0 miaou", "31"), ("A limit", "-1")],
)
def test_a_bad_field_is_named_and_starts_nothing(lab, field, value):
    lab.act("start", {field: value})
    assert not lab.runs and value in str(lab.message)
