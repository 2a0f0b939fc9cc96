"""Fais pas l’âne. Hands overlap, so a tab in the top-left corner says all that a card is."""

from __future__ import annotations

import htpy as h

from cardkit.cards import Card
from cardkit.display.art.drawing import (
    GOLD,
    INK,
    WHITE,
    caption,
    card_shape,
    disc,
    figure,
    place,
    tinted,
)
from cardkit.names import card_name, value_name

# Each colour has a symbol of its own, in figures/signs.
_COLOURS = {
    "blue": "#4277f0",
    "sky": "#9be0ff",
    "green": "#23a058",
    "lime": "#c4e84f",
    "orange": "#ff9330",
    "violet": "#b06ae8",
}
_NIGHT = "#262c5e"
_SPECIALS = {
    "stubborn": "#ffc2b8",
    "prout": "#efe4cb",
    "sister": "#e3dcf7",
    "swap": "#c9f0e6",
    "heehaw": "#ffd1e8",
}
_GREY = "#b3aec2"
EMBLEM = "#d9573b", "#e8764f", "cap-blue-green-orange orange-day sky-night"


def face(card: Card) -> h.Node:
    colours = [colour for colour in _COLOURS if colour in card.colours]
    if card.kind == "donkey":
        return _donkey(colours[0], card.time)
    return _cap(colours) if card.kind == "cap" else _special(card)


def back(home: str) -> h.Node:
    return card_shape("#c9452f", figure("ane/back"))


def tokens() -> dict[str, h.Node]:
    return {"cap": place(bonnet(GOLD, GOLD, GOLD), 0, 10), "crottin": figure("ane/crottin")}


def bonnet(left: str, middle: str, right: str) -> h.Node:
    """A dunce's cap, with the paint of each ear and of its crown."""
    return [
        tinted("ane/cap-ear", left),
        h.g(transform="scale(-1 1)")[tinted("ane/cap-ear", right)],
        tinted("ane/cap", middle),
    ]


def _donkey(colour: str, time: str) -> h.Node:
    paint = _COLOURS[colour]
    return card_shape(
        "#fffbe6" if time == "day" else _NIGHT,
        figure(f"ane/{time}-scene"),
        place([figure("ane/donkey"), figure(f"ane/{time}")], 62, 68, 0.95, paint),
        _tab(0, paint, colour),
        place(figure(f"signs/{time}"), 15, 46, 0.95),
        caption(value_name("ane", "colours", colour), paint, _ink_on(colour)),
    )


def _cap(colours: list[str]) -> h.Node:
    paints = [_COLOURS[colour] for colour in colours]
    signs = [
        place(
            figure(f"signs/{colour}"),
            17 * (i - (len(colours) - 1) / 2),
            9,
            0.75 if colours[1:] else 1.1,
        )
        for i, colour in enumerate(colours)
    ]
    return card_shape(
        WHITE,
        place(figure("burst"), 58, 68, 0.85, "#ffeaa0"),
        place([bonnet(*(paints * 3)[:3]), signs], 63, 76, 0.9),
        _tab(0, GOLD, "cap", WHITE),
        [_tab(row, _COLOURS[colour], colour) for row, colour in enumerate(colours, 1)],
        caption(value_name("ane", "kind", "cap"), GOLD),
    )


def _special(card: Card) -> h.Node:
    # The Prout Prout donkey is seen whole; the others are faces on the usual head.
    donkey = [card != "prout" and figure("ane/donkey"), figure(f"ane/{card}")]
    return card_shape(
        _SPECIALS[card],
        disc(56, 72, 38, "#ffffff99", outline=False),
        place(donkey, 57, 68, 0.95, _GREY),
        _tab(0, INK, "arrows" if card == "swap" else card, WHITE),
        caption(card_name(card), INK, WHITE),
    )


def _tab(row: int, paint: str, sign: str, colour: str | None = None) -> h.Node:
    outline = f"M1 {1 + 29 * row}h28v29H1Z" if row else "M1 30V10a9 9 0 0 1 9-9H29V30Z"
    return [
        h.path(d=outline, fill=paint),
        place(figure(f"signs/{sign}"), 15, 16 + 29 * row, 0.95, colour),
    ]


def _ink_on(colour: str) -> str:
    return WHITE if colour in ("blue", "green") else INK
