"""The pages are whole, and their worked examples are what the games really do."""

import re

import pytest

import cardkit as ck
from cardkit.games import GAMES
from cardkit.games.ane import goes_on, is_bonnet
from cardkit.games.animalia import medals
from cardkit.i18n import LANGUAGES, language
from cardkit.names import card_name
from cardkit_widgets import rules


def pictured(game):
    """From each label of the English page to the cards above it."""
    by_name = {card_name(card): card for deck in GAMES[game].decks().values() for card in deck}
    rows = re.findall(r'rules-cards">((?:<img[^>]*>)+)</div><span>(.*?)<', str(rules.page(game)))
    return [
        (label, [by_name.get(alt) for alt in re.findall(r'alt="(.*?)"', images)])
        for images, label in rows
    ]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_page_has_every_option_its_rulings_and_nothing_from_outside(game, lang):
    with language(lang):
        page = str(rules.page(game))
    assert re.findall(r'data-option="(\w+)"', page) == list(GAMES[game].house_rules)
    assert page.count({"en": "Our ruling", "fr": "Notre choix"}[lang]) >= 4
    assert set(re.findall(r'(?:src|href)="(.{5})', page)) == {"data:"}


@pytest.mark.parametrize(("rival", "scores"), [("18", (0, 18)), ("6", (35, 0))])
def test_gabo_examples(rival, scores):
    rows = dict(pictured("gabo"))
    theirs = next(cards for label, cards in rows.items() if re.match(f"Rival.* = {rival}$", label))
    setup = {"hand 0": " ".join(rows["You: 0 + 1 + 3 + 2 = 6"]), "hand 1": " ".join(theirs)}
    game = ck.new_game("gabo", seed=1, setup=setup)
    game.play("miaou")
    assert game.scores == scores


@pytest.mark.parametrize("game", ["gabo", "animalia", "perlin"])
def test_sums_under_cards_are_their_points(game):
    sums = [(label, cards) for label, cards in pictured(game) if "=" in label]
    assert sums
    for label, cards in sums:
        *terms, total = map(int, re.findall(r"-?\d+", label.replace("− ", "-")))
        assert sum(terms) == total
        assert [card.points for card in cards] in (terms, [*terms, total])


def test_the_owl_example():
    kinds = ["cat", "cat", "rabbit", "parrot", "owl"]
    assert medals(kinds, "rabbit") == {"cat": 2, "rabbit": 2}
    assert medals(kinds, "cat") == {"cat": 3}


def test_ticks_and_crosses_in_fais_pas_l_ane():
    rows = pictured("ane")
    [top] = dict(rows)["On this one"]
    verdicts = [(label, cards) for label, cards in rows if label[0] in "✓✗"]
    assert len(verdicts) == 7
    for label, cards in verdicts:
        allowed = is_bonnet(cards) if len(cards) > 1 else goes_on(cards[0], top)
        assert allowed == (label[0] == "✓"), label


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_target_for_one_round_ends_the_game_though_the_winner_lost_a_bet(lang):
    with language(lang):
        advice = re.search(r'"target">.*?<dd>.*?(?:Choose|Choisis) (\d+)', str(rules.page("ane")))
    setup = {"hand 0": "sister cap-blue blue-day blue-night stubborn stubborn"}
    game = ck.new_game("ane", seed=1, setup=setup, target=int(advice[1]))
    while not game.scored:
        if game.turn:
            game.play("draw")
            game.play("keep")
        else:
            game.play("lay stubborn" if "stubborn" in game.zones["hand 0"] else "lay sister 1")
    assert game.scores == (200 - 100, 0)
    assert game.over


def test_another_game_gets_a_note():
    assert "The game “&lt;mine&gt;” has no rule page." in str(rules.page("<mine>"))


def test_styles_stay_inside_the_page():
    css = re.sub(r"/\*.*?\*/", "", rules.STYLESHEET.read_text(encoding="utf-8"))
    selectors = [s.strip() for rule in re.findall(r"([^{}]+)\{", css) for s in rule.split(",")]
    assert {selector.split()[0] for selector in selectors} == {".ck-rules", "@container"}
