"""Cards and decks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, lru_cache, wraps
from typing import TYPE_CHECKING, Any, TypeVar

from cardkit.errors import BadInput, choose_from, quoted
from cardkit.i18n import Messages

_ = Messages(__file__)
T = TypeVar("T")


class Card(str):
    """A face. It equals its code, so ``card == "KH"`` means what it says.

    Cards of different decks may share a code: key no cache on cards alone.
    """

    kind: str
    deck: str
    attributes: Mapping[str, Any]

    def __new__(cls, code: str, kind: str = "", deck: str = "", **attributes: Any) -> Card:
        card = super().__new__(cls, code)
        attributes = {"code": str(code), "kind": kind or str(code), **attributes}
        # Python reads this dict faster than the one that it would make.
        object.__setattr__(card, "__dict__", {**attributes, "deck": deck, "attributes": attributes})
        return card

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        from cardkit.display.markup import html_text
        from cardkit.display.views import card_row

        return html_text(card_row([self]))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A card cannot be changed.")

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


class Deck(tuple[Card, ...]):
    """Every card of a pack, copies included. Seeds depend on this order: never change it."""

    @cached_property
    def faces(self) -> dict[str, Card]:
        """One card for each code."""
        return {str(card): card for card in self}

    @property
    def name(self) -> str:
        """The `deck` that its cards were made with."""
        return self[0].deck if self else ""

    @cached_property
    def _folded(self) -> dict[str, Card]:
        return {code.casefold(): card for code, card in self.faces.items()}

    def card(self, code: str) -> Card:
        """The card with this code, in any letter case."""
        card = self.faces.get(code) or self._folded.get(str(code).casefold())
        if card is None:
            message = _("There is no card {code}.", code=quoted(code))
            raise BadInput(f"{message} {choose_from(self.faces)}")
        return card

    def parse(self, cards: str | Iterable[str | None]) -> list[Card | None]:
        """Read codes such as ``"3S 5H ?"``, where ``?`` is a card left unseen."""
        if not isinstance(cards, Iterable):
            raise BadInput(
                _("{cards} is not a row of cards. Write their codes as text.", cards=quoted(cards))
            )
        codes = cards.replace(",", " ").split() if isinstance(cards, str) else cards
        return [None if code in ("?", None) else self.card(str(code)) for code in codes]

    def without(self, cards: Iterable[Card | None]) -> list[Card]:
        """What is left once these cards are taken out."""
        rest = list(self)
        for card in filter(None, cards):
            if card not in rest:
                raise BadInput(
                    _(
                        "Too many of {code}: the deck has {n}. Take one out, or write ? for it.",
                        code=quoted(card),
                        n=self.count(card),
                    )
                )
            rest.remove(card)
        return rest


def once_per_hand(function: Callable[[Any], T]) -> Callable[[Iterable[Any]], T]:
    """Remember the answers of a function of one deck's cards, which it gets in sorted order.

    Playouts meet the same hands again and again. Callers must not change an answer.
    """
    remembered = lru_cache(maxsize=4096)(function)

    @wraps(function)
    def in_any_order(hand: Iterable[Any]) -> T:
        return remembered(tuple(sorted(hand)))

    return in_any_order
