import copy
import pickle

import pytest

import cardkit as ck

RED, BLUE = ck.Card("red", points=2), ck.Card("Blue", "ball")
URN = ck.Deck([RED, RED, BLUE])


def test_a_card_is_its_code_and_carries_its_attributes():
    assert (RED, repr(RED), RED.kind, RED.points, BLUE.kind) == ("red", "red", "red", 2, "ball")
    with pytest.raises(AttributeError, match="cannot be changed"):
        RED.points = 3


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda deck: pickle.loads(pickle.dumps(deck))])
def test_a_copied_deck_keeps_its_attributes(clone):
    assert clone(URN) == URN
    assert [card.attributes for card in clone(URN)] == [card.attributes for card in URN]


def test_a_row_is_read_from_text_or_a_list():
    assert URN.parse("RED, ? blue") == URN.parse(["red", None, "Blue"]) == [RED, None, BLUE]
    with pytest.raises(ck.BadInput, match="no card “green”. Choose from: red, Blue"):
        URN.parse("green")


def test_cards_are_taken_out_one_copy_at_a_time():
    assert URN.without([RED, None]) == [RED, BLUE]
    with pytest.raises(ck.BadInput, match="Too many of “red”: the deck has 2"):
        URN.without([RED] * 3)
