import pytest

from cardkit import names
from cardkit.cards import Card
from cardkit.games import GAMES
from cardkit.i18n import LANGUAGES, language


def faces(game):
    return {str(card): card for deck in GAMES[game].decks().values() for card in deck}


def both(name, *args):
    with language("fr"):
        french = name(*args)
    return name(*args), french


@pytest.mark.parametrize(
    ("game", "code", "english", "french"),
    [
        ("gabo", "3S", "the 3 of spades", "le 3 de pique"),
        ("gabo", "AD", "the ace of diamonds", "l’as de carreau"),
        ("gabo", "QH", "the queen of hearts", "la dame de cœur"),
        ("animalia", "owl", "the owl", "la chouette"),
        ("animalia", "horse-thief", "the thief horse", "le cheval voleur"),
        ("ane", "blue-night", "a blue night donkey", "un âne bleu de nuit"),
        ("ane", "orange-day", "an orange day donkey", "un âne orange de jour"),
        (
            "ane",
            "cap-blue-green-orange",
            "the blue, green and orange cap",
            "le bonnet bleu, vert et orange",
        ),
        ("ane", "swap", "a Swap card", "une carte Échange"),
        ("perlin", "king", "a king", "un roi"),
        ("perlin", "wand", "a wand", "une baguette"),
        ("perlin", "potion", "a potion", "une potion"),
        ("perlin", "8", "an 8", "un 8"),
        ("perlin", "queen-ladybug", "the Ladybird Queen", "la reine Coccinelle"),
    ],
)
def test_a_card_has_its_article(game, code, english, french):
    assert both(names.a_card, faces(game)[code]) == (english, french)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_no_two_faces_share_a_name_or_a_label(game, lang):
    cards = faces(game).values()
    with language(lang):
        assert len({names.card_name(card) for card in cards}) == len(cards)
        assert len({names.card_label(card) for card in cards}) == len(cards)


@pytest.mark.parametrize(
    ("game", "attribute", "value", "english", "french"),
    [
        ("gabo", "suit", "H", "hearts", "cœur"),
        ("gabo", "kind", "Q", "queen", "dame"),
        ("gabo", "points", 13, "13", "13"),
        ("gabo", "code", "KH", "king of hearts", "roi de cœur"),
        ("perlin", "kind", "queen", "Queen", "reine"),
        ("animalia", "species", "dog", "dog", "chien"),
        ("animalia", "role", None, "none", "sans"),
        ("ane", "colours", frozenset({"green", "blue"}), "blue and green", "bleu et vert"),
        ("ane", "colours", frozenset(), "none", "sans"),
        ("", "suit", "H", "H", "H"),
    ],
)
def test_values(game, attribute, value, english, french):
    assert both(names.value_name, game, attribute, value) == (english, french)


def test_people_count_seats_from_one():
    assert both(names.zone_name, "hand 0") == ("hand of player 1", "main du joueur 1")
    assert both(names.zone_name, "pile") == ("pile", "pioche")


@pytest.mark.parametrize("text", ["KH", "king", "me", "hand x", "{n}", "a-b"])
def test_what_is_unknown_keeps_its_own_text(text):
    for name in names.card_name, names.a_card, names.card_label:
        assert both(name, Card(text)) == (text, text)
    for name in names.game_name, names.zone_name, names.attribute_name:
        assert both(name, text) == (text, text)
