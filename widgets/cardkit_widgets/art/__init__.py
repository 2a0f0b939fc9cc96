"""Pictures of cards, games, players and tokens, each a standalone SVG in the language in force."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable

import htpy as h

from cardkit.cards import Card
from cardkit.errors import BadInput, choose_from, quoted
from cardkit.games import game_class
from cardkit.i18n import Messages
from cardkit.names import card_name
from cardkit_widgets.art import ane, animalia, gabo, perlin, plain
from cardkit_widgets.art.drawing import FUR, GOLD, figure, place, svg, tinted

__all__ = ["avatar", "back", "emblem", "face", "image", "token", "uri"]

_ = Messages(__file__)

_DECKS: dict[str, tuple[Callable[[Card], h.Node], Callable[[], h.Node]]] = {
    "gabo": (gabo.face, gabo.back),
    "animalia": (animalia.face, animalia.back),
    "ane": (ane.face, ane.back),
    "perlin": (perlin.face, perlin.back),
}
_AVATARS = ("frog", "panda", "octopus", "pig", "elephant", "monkey")
_SQUARE = "-50 -50 100 100"
# For each game's tile: two shades of its sky, and the cards that it fans out.
_EMBLEMS = {
    "gabo": ("#31509e", "#4767b8", "QS KH JC"),
    "animalia": ("#23805a", "#3a9a70", "dog-thief parrot-fancy rabbit-observer"),
    "ane": ("#d9573b", "#e8764f", "cap-blue-green-orange orange-day sky-night"),
    "perlin": ("#7a35b5", "#9253c9", "knight queen-rainbow dragon"),
}


def face(card: Card) -> str:
    """A card's face, 100 by 140. A card of an unknown deck shows its code."""
    return svg(_face(card))


def back(deck_name: str, queens: bool = False) -> str:
    """A deck's back, 100 by 140. Perlin Pinpin's sleeping `queens` have their own."""
    if queens and deck_name == "perlin":
        return svg(perlin.queens_back())
    return svg(_DECKS[deck_name][1]() if deck_name in _DECKS else plain.back())


def image(card: Card | None, deck_name: str = "", queens: bool = False) -> h.VoidElement:
    """An ``<img>`` of a card, or of the deck's back for None."""
    if card is None:
        return h.img(src=uri(back(deck_name, queens)), alt=_("face-down card"))
    return h.img(src=uri(face(card)), alt=card_name(card))


def uri(picture: str) -> str:
    """Any picture of this module as a ``data:`` address, for an ``<img>`` or a stylesheet."""
    return "data:image/svg+xml;base64," + b64encode(picture.encode()).decode()


def emblem(game: str) -> str:
    """A game's picture, 320 by 200: a fan of its cards, or of plain backs if it is unknown."""
    sky, glow, codes = _EMBLEMS.get(game, ("#56627a", "#6b7891", ""))
    cards = [plain.back()] * 3
    if codes:
        faces = {str(card): card for deck in game_class(game).decks().values() for card in deck}
        cards = [_face(faces[code]) for code in codes.split()]
    left, middle, right = (place(card, -50, -70) for card in cards)
    fan = [
        place(left, 72, 108, 0.92, turn=-12),
        place(right, 248, 108, 0.92, turn=12),
        place(middle, 160, 95, 1.08),
    ]
    scene: h.Node = [
        h.rect(width=320, height=200, fill=sky, stroke="none"),
        place(figure("ane/burst"), 160, 110, 3.4, glow),
        figure("sparkles"),
    ]
    return svg([scene, fan], "0 0 320 200")


def avatar(seat: int) -> str:
    """A seat's round portrait. None of the six is an animal of the cards."""
    return svg(figure(f"avatars/{_AVATARS[seat % len(_AVATARS)]}"), _SQUARE)


def token(name: str) -> str:
    """A square picture: ``"star"``, ``"crottin"``, ``"cap"``, or a species for its medal."""
    drawing: h.Node
    if name in animalia.SHADES:
        ribbon = tinted("tokens/medal", animalia.SHADES[name][1])
        y, scale = (20, 0.68) if name == "rabbit" else (13, 0.76)
        drawing = [ribbon, place(figure(f"animals/{name}"), 0, y, scale, FUR[name])]
    elif name == "star":
        drawing = place(figure("signs/star"), 0, 0, 3.8, GOLD)
    elif name == "cap":
        drawing = place(ane.bonnet(GOLD, GOLD, GOLD), 0, 10)
    elif name == "crottin":
        drawing = figure("tokens/crottin")
    else:
        message = _("There is no token {name}.", name=quoted(name))
        raise BadInput(f"{message} {choose_from([*animalia.SHADES, 'star', 'cap', 'crottin'])}")
    return svg(drawing, _SQUARE)


def _face(card: Card) -> h.Node:
    return _DECKS[card.deck][0](card) if card.deck in _DECKS else plain.face(card)
