import cardkit as ck
from tests.cardkit.helpers import play

SETUP = {"hand 0": "KD KS 3S 5H", "hand 1": "QC QS JC JS", "discard": "9D"}


def test_a_view_shows_what_its_seat_has_seen():
    view = ck.new_game("gabo", setup=SETUP).view(0)
    assert repr(view).splitlines() == [
        "Gabo, round 1, as seat 0 sees it",
        "  pile      ? ? ? ? ? ? ? ? … 43 cards",
        "  discard   9D",
        "  hand 0    ? ? 3S 5H",
        "  hand 1    ? ? ? ?",
        "Scores: 0, 0. Seat 0 to move.",
    ]
    assert "3 of spades" in view._repr_html_() and "king" not in view._repr_html_()


def test_a_game_shows_itself_as_a_spectator_sees_it():
    game = ck.new_game("gabo", setup=SETUP, limit=10)
    assert "spectator" in repr(game) and "3S" not in repr(game)
    assert "3 of spades" not in game._repr_html_()
    assert repr(play(game, "miaou")).endswith("Scores: 0, 46. Seat 0 wins.")


def test_a_users_codes_stay_text_in_a_notebook():
    class Marked(type(ck.new_game("gabo"))):
        deck = ck.Deck([ck.Card("<b>")] * 9)

    html = ck.new_game(Marked)._repr_html_()
    assert "&lt;b&gt;" in html and "<b>" not in html
