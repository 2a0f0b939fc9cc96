"""A game declares what shared code needs, as a user's class or as a folder."""

import os
import re
import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import cardkit as ck
from cardkit import names
from cardkit.bots import has_bot, sensible_for
from cardkit.games import GAMES
from cardkit.names import Term, Vocabulary
from cardkit.rules import allow, refuse
from cardkit.table import Facing
from tests.manual import python_blocks

LIBRARY = Path(ck.__file__).parent
GEMS = ck.Deck(ck.Card(code, code, "gem-mine") for code in ["r", "r", "e"])


class Words(Vocabulary):
    zones = {"purse P": Term("purse of player {n}", "the purse of player {n}")}
    values = {"kind": {"r": "ruby", "e": "emerald"}}


class Mine(ck.Game):
    name, title, vocabulary = "gem-mine", "The Mine", Words()
    deck = ck.Deck([ck.Card("pick", deck="gem-mine")] * 4)
    layout = {"pile": Facing.DOWN, "gems": Facing.DOWN, "purse P": Facing.DOWN}

    @classmethod
    def decks(cls, **options):
        return {"pile": cls.deck, "gems": GEMS}

    def start_round(self):
        self.shuffle(), self.shuffle("gems")

    def rulings(self):
        yield allow("dig", range(2), ("up", ("down", 2)), otherwise="Dig up or down.")
        yield refuse("Not the ruby.", "sell r")
        yield allow("sell", "e")
        yield refuse("Dig or sell.")

    play_dig = play_sell = play_rest = print


def test_the_games_keep_their_order():
    assert [*GAMES] == ["gabo", "animalia", "ane", "perlin"]


def test_moves_come_in_the_order_of_the_rulings():
    assert Mine().moves() == ("dig 0 up", "dig 0 down 2", "dig 1 up", "dig 1 down 2", "sell e")


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("dig 5", "Dig up or down."),
        ("sell r", "Not the ruby."),
        ("sell rock", "Dig or sell."),
        ("rest", "Dig or sell."),
        ("sell e 2", None),
        ("dig 0 up", None),
        ("fly", None),
    ],
)
def test_the_first_ruling_that_a_move_starts_like_says_why_not(move, why):
    assert Mine().why_not(ck.Move(move)) == why


def test_a_list_of_choices_is_refused_with_the_remedy():
    class Listing(Mine):
        def rulings(self):
            yield allow("dig", [0, 1])

    with pytest.raises(TypeError, match="tuples or ranges"):
        Listing().moves()


def test_a_user_s_class_names_its_cards_and_zones():
    assert (names.game_name("gem-mine"), names.zone_name("purse 1")) == (
        "The Mine",
        "purse of player 2",
    )
    assert [names.a_card(card) for card in GEMS[1:]] == ["a ruby", "the emerald"]
    assert "gem-mine" not in GAMES


def test_a_second_deck_is_never_guessed():
    class Declared(Mine):
        zone_decks = {"purse": "gems"}

    with pytest.raises(ck.BadInput, match="“purse 0”.*zone_decks.*pile, gems"):
        ck.position(Mine, **{"purse 0": "?"})
    assert ck.position(Mine, purse="e", gems="?").zones["gems"] == (None, None)
    ruby = ck.position(Declared, **{"purse 0": "?"})["purse 0"][0] == "r"
    assert ck.P(ruby).exact == Fraction(2, 3)
    assert "the purse of player 1" in repr(ruby)


def test_perlin_declares_that_a_court_holds_queens():
    spot = ck.position("perlin", court0="?", me="?")
    assert ck.P(spot["court0"][0] == "queen-rose").exact == Fraction(1, 12)
    assert ck.P(spot["me"][0] == "king").exact == Fraction(8, 67)


def test_a_subclass_keeps_the_names_and_the_bot():
    class Variant(GAMES["perlin"]):
        pass

    class Clever(Mine):
        pass

    sensible_for(Clever)(lambda view: view.moves()[0])
    assert repr(Variant()).startswith("Perlin Pinpin, round 1")
    assert (has_bot(Variant), has_bot(Clever), has_bot(Mine)) == (True, True, False)


def test_no_shared_module_names_a_game_or_its_zones():
    own = re.compile(r"""["'](gabo|animalia|ane|perlin|queens?|court|lot|open|closed)\b""")
    shared = [path for path in LIBRARY.rglob("*.py") if path.parent.parent.name != "games"]
    assert [path.name for path in shared if own.search(path.read_text(encoding="utf-8"))] == []


FRENCH = """msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "Draw until you hold {enough}."
msgstr "Pioche jusqu’à {enough}."

msgid "The total of these cards."
msgstr "Le total de ces cartes."
"""
USE = """
import cardkit as ck
game = ck.new_game("ten", seed=1, setup={"pile": "1"})
game.play("stick"), game.play("stick")
assert [*ck.games.GAMES][3:] == ["perlin", "ten"]
assert ck.records.loads(ck.records.dumps(game)).scores == game.scores
with ck.language("fr"):
    assert ck.bots.rules_of("ten") == ["Pioche jusqu\\u2019\\xe0 7."]
    assert game.view(0).score_lines[0].reason == "Le total de ces cartes."
    assert ck.games.ten.bot._("pile") == "pioche"
"""


def test_a_folder_is_a_game_with_its_own_french(tmp_path):
    folder = shutil.copytree(LIBRARY, tmp_path / "cardkit") / "games" / "ten"
    (folder / "locale").mkdir(parents=True)
    rules, _example, bot, *_presenter = python_blocks("add-a-game.md")
    start = "from cardkit.i18n import N_, Messages\n_ = Messages(__file__)\n"
    files = {"rules.py": rules, "bot.py": f"from .rules import Ten, ck\n{bot}"}
    for name, text in files.items():
        marked = re.sub(r'"(Draw until|The total of)[^"]*"', r"N_(\g<0>)", text)
        (folder / name).write_text(start + marked, encoding="utf-8")
    (folder / "__init__.py").touch()
    (folder / "locale" / "fr.po").write_text(FRENCH, encoding="utf-8")
    env = {**os.environ, "PYTHONPATH": str(tmp_path)}
    subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, env=env, check=True)
