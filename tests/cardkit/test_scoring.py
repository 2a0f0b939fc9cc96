"""`ck.score`, against scores counted by hand and against played games."""

from random import Random

import pytest

import cardkit as ck
from cardkit.display import art


@pytest.mark.parametrize(
    ("game", "cards", "points"),
    [
        ("gabo", "KH KS AD 10C", 24),
        ("gabo", "", 0),
        ("animalia", "cat-deluxe cat-thief owl", 3),
        ("animalia", "cat-plain dog-plain dog-fancy horse-plain owl", 4),
        ("animalia", "cat-plain dog-plain", 0),
        ("ane", "cap-blue blue-day blue-night", 200),
        ("ane", "cap-blue blue-day blue-night prout", 0),
        ("ane", "cap-blue-green-orange blue-day green-day", 0),
        ("perlin", "queen-heart queen-cat king 10", 35),
    ],
)
def test_points(game, cards, points):
    score = ck.score(game, cards)
    assert score.points == points and str(score.explain("fr")).endswith(f"Score\u00a0: {points}")
    assert sorted(card for line in score.lines for card in line.cards) == sorted(cards.split())
    assert score._repr_html_().count("<img") == len(cards.split())


@pytest.mark.parametrize("seed", range(20))
def test_a_court_scores_what_the_game_gave_it(seed):
    game, rng = ck.new_game("perlin", 3, seed), Random(seed)
    while not game.over:
        game.play(rng.choice(game.moves()))
    courts = [game.view(None)[f"court {seat}"] for seat in range(3)]
    assert tuple(ck.score("perlin", court).points for court in courts) == game.scores


@pytest.mark.parametrize(
    ("game", "cards", "words"),
    [
        ("gabo", "3S ?", "face-down"),
        ("gabo", "3S 3S", "Too many"),
        ("gabo", "3X", "Choose from: AS"),
        ("perlin", "queen-cat queen-dog", "Cat and the Dog"),
        ("animalia", "owl cat-plain cat-fancy cat-thief dog-plain dog-fancy", "at most five"),
    ],
)
def test_bad_cards(game, cards, words):
    with pytest.raises(ck.BadInput, match=words):
        ck.score(game, cards)


def test_everything_shows_the_art_of_what_was_seen_and_no_more():
    game = ck.new_game("gabo", setup={"hand 0": "KD KS 3S 5H"})
    view, spot = game.view(0), ck.position("gabo", me="3S ?")
    seen, hidden = (art.uri(art.face(game.deck.card(code))) for code in ("3S", "KD"))
    for shown in view, view["hand 0"], view["hand 0"][2], view.zones["hand 0"][2], spot, spot["me"]:
        assert seen in shown._repr_html_() and hidden not in shown._repr_html_()
