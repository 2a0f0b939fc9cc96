"""What some cards are worth, with no game in progress."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardkit.display.blocks import Working, formula, pictured
from cardkit.display.numbers import decimal
from cardkit.display.views import card_row
from cardkit.errors import BadInput
from cardkit.events import Line
from cardkit.i18n import Messages, language
from cardkit.names import card_name
from cardkit.odds import Selection
from cardkit.registry import game_class
from cardkit.table import all_cards

if TYPE_CHECKING:
    from cardkit.game import Game

_ = Messages(__file__)


@dataclass(frozen=True, repr=False)
class Score:
    lines: tuple[Line, ...]

    @property
    def points(self) -> int:
        return sum(line.points for line in self.lines)

    def explain(self, lang: str | None = None) -> Working:
        """The cards and the reasons, as text and as HTML."""
        with language(lang):
            blocks = [
                pictured(
                    card_row(line.cards),
                    ", ".join(map(card_name, line.cards)),
                    f"{decimal(line.points, sign=True)} · {line.reason}",
                )
                for line in self.lines
            ]
            return Working.of([*blocks, formula(_("Score: {n}", n=self.points), final=True)])

    def __repr__(self) -> str:
        return str(self.explain())

    def _repr_html_(self) -> str:
        return self.explain().__html__()


def score(game: str | type[Game], cards: str | Iterable[str] | Selection, **options: Any) -> Score:
    """What these cards score at the end of a round. Options are house rules."""
    rules = game_class(game)
    deck = all_cards(rules.decks(**options))
    parsed = deck.parse(cards.faces if isinstance(cards, Selection) else cards)
    faces = [card for card in parsed if card]
    if len(faces) < len(parsed):
        raise BadInput(
            _("A face-down card has no score yet. Name every card, or ask for the odds.")
        )
    deck.without(faces)
    return Score(tuple(Line.of(0, 0, worth) for worth in rules.worth(faces)))
