"""The explorer and the lab, with a notebook's own positions, games and bots."""

from fractions import Fraction

import pytest

import cardkit as ck
import cardkit_widgets as cw
from cardkit.games import GAMES
from tests.widgets.table.helpers import text


class Hearts(GAMES["gabo"]):
    deck = ck.Deck(card for card in GAMES["gabo"].deck if card.suit == "H")


def chance(page, question):
    page._change(q=question)
    page.settle()
    return page.result.exact


def test_the_explorer_opens_on_a_position_whatever_its_rows_are_called():
    page = cw.explorer(ck.position("gabo", ana="3S 5H ? ?", tom="? ? ? ?", discard="9D"))
    assert chance(page, "me|total||lt|rival") == Fraction(143132551, 209757240)
    assert "/odds?deck=gabo" in page.html
    bag = cw.explorer(ck.position({"red": 3, "blue": 2}, hand="red ?"))
    assert chance(bag, "me|count|kind:red|eq||2") == Fraction(1, 2)
    dice = cw.explorer(ck.position({1: 2, 6: 2}, hand="? ?"))
    assert chance(dice, "me|total||eq||7") == Fraction(4, 6)


def test_the_explorer_opens_on_a_class_s_own_deck_and_offers_no_link_to_it():
    page = cw.explorer(Hearts)
    assert chance(page, "me|count|rank:K|ge||1") == Fraction(2, 13)
    assert "data-copy" not in page.html and "ck.position(Hearts" in page.question.python()
    page.act("choose_deck", "perlin"), page.act("choose_deck", "given")
    assert len(page.question.layout.cards) == 13


@pytest.mark.parametrize(
    "zones", [{"court": "?"}, {"pile": "king"}, {"a": "1", "b": "2", "c": "3", "d": "4"}]
)
def test_a_position_that_the_explorer_would_change_is_refused(zones):
    with pytest.raises(ck.BadInput, match="three rows"):
        cw.explorer(ck.position("perlin", **zones))


def impatient(view, rng):
    return "miaou" if view.moves() != ("deal",) else "deal"


def test_the_lab_plays_one_s_own_bot_as_simulate_does():
    page = cw.lab("gabo", bots={"<b> one": impatient})
    page.hello()
    page.act("set_robot", "1 <b> one"), page.act("set_robot", "1 sensible")
    page.act("start", {"games": "60", "seed": "3"}), page.settle()
    expected = ck.simulate("gabo", [impatient, "sensible"], games=60, seed=3)
    assert [row.score for _set, row in page.run.rows] == list(expected.score)
    assert "<b> one" in text(page) and "<b> one" not in page.html and page.stored == {}


def test_a_bot_that_fails_in_the_lab_is_named():
    page = cw.lab("ane", bots=[impatient])
    page.act("start", {"games": "60"}), page.settle()
    assert "impatient" in page.message[0] and "miaou" in page.message[0]
    with pytest.raises(ck.BadInput, match="name of its own"):
        cw.lab("gabo", bots={"random": impatient})
