import pytest

from cardkit.cards import Card, Deck
from cardkit.table import EVERYONE, Table, bit


def table(codes="a b c d"):
    """A pile in the deck's own order."""
    seers = {"pile": 0, "discard": EVERYONE, "hand": bit(0)}
    table = Table({"pile": Deck(map(Card, codes.split()))}, seers)
    table.shuffle("pile", list)
    return table


def test_a_card_arrives_on_top_of_a_stack_and_at_the_end_of_a_row():
    cards = table()
    cards.deal("discard", 2)
    cards.deal("hand", 9)
    assert [cards.cards(zone) for zone in cards.zones] == [(), ("b", "a"), ("c", "d")]


def test_a_face_is_remembered_wherever_it_goes_until_it_is_shuffled():
    cards = table()
    cards.deal("hand")
    cards.move("hand", 0, "pile", at=2)
    assert cards.seen_by(0).cards("pile") == (None, None, "a", None)
    assert cards.seen_by(1).cards("pile") == (None,) * 4
    cards.shuffle("pile", list)
    assert cards.seen_by(0).cards("pile") == (None,) * 4


def test_cards_cannot_be_kept_out_of_a_shuffle_where_the_odds_would_be_wrong():
    copies, reshuffled = table("a a b"), table()
    reshuffled.deal("hand")
    reshuffled.deal("discard", 3)
    reshuffled.refill_pile(list, leave=0)
    copies.deal("hand")
    for cards in (copies, reshuffled):
        with pytest.raises(NotImplementedError, match="odds would be wrong"):
            cards.shuffle("pile", list, keep=["hand"])
