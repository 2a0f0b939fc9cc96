"""Pictures of cards, games, players and tokens, each a standalone SVG in the language in force.

A game's own come from its class's `art`. docs/art.md says what that holds.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import htpy as h
from markupsafe import Markup

from cardkit.cards import Card
from cardkit.display.art import plain, things
from cardkit.display.art.drawing import GOLD, figure, place, svg
from cardkit.errors import BadInput, choose_from, quoted
from cardkit.i18n import Messages, current_language
from cardkit.names import card_name
from cardkit.registry import game_named, known_games

_ = Messages(__file__)

_AVATARS = ("frog", "panda", "octopus", "pig", "elephant", "monkey")
_SQUARE = "-50 -50 100 100"


def face(card: Card) -> str:
    """A card's face, 100 by 140. A card that has no art shows its code."""
    return svg(_face(card))


def back(deck_name: str, home: str = "pile") -> str:
    """The back of a game's cards, 100 by 140. A second deck, in its `home`, may have its own."""
    is_thing = deck_name in things.DECKS
    return svg(things.back(deck_name) if is_thing else _art(deck_name, "back")(home))


def image(card: Card | None, deck_name: str = "", home: str = "pile", **more: Any) -> h.VoidElement:
    """An ``<img>`` of a card, or of the deck's back for None."""
    # A notebook may define a game again, with other cards and other art.
    version: Any = id(card), game_named(card.deck if card else deck_name), current_language()
    if card is None:
        words = "?" if deck_name in things.DECKS else _("face-down card")
        return h.img(src=_address(back, (deck_name, home), version), alt=words, **more)
    return h.img(src=_address(face, (card,), version), alt=card_name(card), **more)


@lru_cache(maxsize=600)
def _address(draw: Callable[..., str], arguments: tuple[Any, ...], _version: object) -> Markup:
    return Markup(uri(draw(*arguments)))


def uri(picture: str) -> str:
    """Any picture of this module as a ``data:`` address, for an ``<img>`` or a stylesheet."""
    return "data:image/svg+xml;base64," + b64encode(picture.encode()).decode()


def emblem(game: str) -> str:
    """A game's picture, 320 by 200: a fan of its cards, or of backs if it names none."""
    sky, glow, codes = _art(game, "EMBLEM")
    cards = [_face(_cards(game)[code]) for code in codes.split()]
    left, middle, right = (place(c, -50, -70) for c in cards or [_art(game, "back")("pile")] * 3)
    fan = [
        place(left, 72, 108, 0.92, turn=-12),
        place(right, 248, 108, 0.92, turn=12),
        place(middle, 160, 95, 1.08),
    ]
    scene: h.Node = [
        h.rect(width=320, height=200, fill=sky, stroke="none"),
        place(figure("burst"), 160, 110, 3.4, glow),
        figure("sparkles"),
    ]
    return svg([scene, fan], "0 0 320 200")


def avatar(seat: int) -> str:
    """A seat's round portrait. None of the six is an animal of the cards."""
    return svg(figure(f"avatars/{_AVATARS[seat % len(_AVATARS)]}"), _SQUARE)


def tokens(game: str) -> dict[str, str]:
    """The square pictures that a game uses, by name. Any game may use ``"star"``."""
    drawings = {"star": place(figure("signs/star"), 0, 0, 3.8, GOLD), **_art(game, "tokens")()}
    return {name: svg(drawing, _SQUARE) for name, drawing in drawings.items()}


def token(name: str) -> str:
    """One of any game's `tokens`."""
    names = (game.name for game in known_games() if hasattr(game, "name"))
    every = {key: picture for game in names for key, picture in tokens(game).items()}
    if name not in every:
        raise BadInput(f"{_('There is no token {name}.', name=quoted(name))} {choose_from(every)}")
    return every[name]


def _art(game: str, name: str) -> Any:
    return getattr(getattr(game_named(game), "art", None), name, getattr(plain, name))


def _cards(name: str) -> dict[str, Card]:
    game = game_named(name)
    return {card: card for deck in game.decks().values() for card in deck} if game else {}


def _face(card: Card) -> h.Node:
    if card.deck in things.DECKS:
        return things.face(card)
    is_drawn = card in _cards(card.deck)
    drawing: h.Node = _art(card.deck, "face")(card) if is_drawn else plain.face(card)
    return drawing
