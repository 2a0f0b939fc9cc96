"""What the Advice tab says. Its figures are given here, so that each mark has a known cause."""

import re

import htpy as h

import cardkit as ck
from cardkit.analysis.advice import Ranked
from cardkit.events import move
from cardkit_widgets.parts.opinions import ranking
from tests.widgets.table.helpers import table

KING, TWO, NINE = move("king", 0), move("discard", "2"), move("discard", "9")


def drawn(*rows):
    """The tab's words and marks, when the first row is the best and the king is sensible."""
    page = table("perlin", seed=1, setup={"hand 0": "king 2 9 4 8"})
    advice = ck.advice(page.view, budget=100)
    advice.rows = tuple(Ranked(m, value, (0.1, 0.3), tied, 50) for m, value, tied in rows)
    advice.best, advice.sensible = rows[0][0], KING
    html = str(h.div[ranking(advice, page.presenter)])
    return " ".join(re.sub("<[^>]+>", " ", html).split()), re.findall('ck-rank">([^<]*)', html)


def test_no_star_while_another_move_may_be_as_good_and_a_higher_figure_is_explained():
    words, marks = drawn((KING, 0.21, True), (TWO, 0.24, True), (NINE, 0.1, False))
    assert marks == ["≈", "≈", ""] and "No other move is clearly better" in words
    assert re.match("Suggested: [^.]*queen", words) and "A higher figure" in words
    assert "the sensible robot’s choice 21%" in words
    assert "A higher figure" not in drawn((KING, 0.24, True), (TWO, 0.21, True))[0]


def test_a_star_for_a_move_that_beat_the_others_and_none_for_the_only_one_tried():
    words, marks = drawn((TWO, 0.24, True), (KING, 0.12, False))
    assert marks == ["★", ""] and "Suggested: Discard a 2. It is clearly the best" in words
    words, marks = drawn((KING, 0.24, True))
    assert marks == [""] and "clearly" not in words


def test_a_tie_below_a_move_that_is_not_tied_is_explained():
    words, marks = drawn((KING, 0.24, True), (TWO, 0.2, False), (NINE, 0.18, True))
    assert marks == ["≈", "", "≈"] and "A lower move" in words
    assert "A lower move" not in drawn((KING, 0.24, True), (TWO, 0.2, True), (NINE, 0.1, False))[0]


def test_a_bet_s_own_worth_is_set_apart_from_the_ranking():
    page = table("ane", seed=4, setup={"hand 0": "sister"})
    html = str(h.div[ranking(ck.advice(page.view, budget=100), page.presenter)])
    assert "What each is worth</h2><p>This is only what you get." in html
