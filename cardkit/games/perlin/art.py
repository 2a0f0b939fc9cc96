"""Perlin Pinpin: a fairy-tale court, in which each queen is the thing that she is named after."""

from __future__ import annotations

import htpy as h

from cardkit.cards import Card
from cardkit.display.art.drawing import (
    FUR,
    GOLD,
    WHITE,
    caption,
    card_shape,
    disc,
    figure,
    lettering,
    pips,
    place,
)
from cardkit.names import card_label

# For each queen: her paper and her gown.
_QUEENS = {
    "rose": ("#ffdbe4", "#3dae5b"),
    "cake": ("#d2f5e6", "#ff8fb8"),
    "rainbow": ("#c4e8ff", "#b06ae8"),
    "starfish": ("#9fe3ea", "#2a7fc4"),
    "ladybug": ("#d4f0a8", "#4a4360"),
    "moon": ("#4b5494", "#9aa6f0"),
    "peacock": ("#f0defa", "#2748b8"),
    "sunflower": ("#b5defc", "#3dae5b"),
    "cat": ("#e0d4ff", "#8a3fc4"),
    "dog": ("#ffe2a8", "#2a9d8f"),
    "pancake": ("#ffd6c4", "#4277f0"),
    "heart": ("#fff0b3", "#b52d6e"),
}
# For each playing card: its paper and its corner sign. An answer has its attack's sign, barred.
_ACTIONS = {
    "king": ("#ffe58f", "crown"),
    "jester": ("#ffd1e8", "question"),
    "knight": ("#bfe0ff", "sword"),
    "dragon": ("#bfe0ff", "sword"),
    "potion": ("#e0d4ff", "sleep"),
    "wand": ("#e0d4ff", "sleep"),
}
_NUMBER_INKS = ("#1f5fae", "#c92a4b", "#23805a", "#b85c00", "#7a35b5")
EMBLEM = "#7a35b5", "#9253c9", "knight queen-rainbow dragon"


def face(card: Card) -> h.Node:
    if card.kind == "queen":
        return _queen(card)
    if card.kind == "number":
        return _number(card.points)
    paper, sign = _ACTIONS[card]
    return card_shape(
        paper,
        disc(50, 70, 42, "#ffffff80", outline=False),
        place(figure(f"perlin/{card}"), 51, 69, 0.98),
        disc(17, 17, 13, WHITE),
        place(figure(f"signs/{sign}"), 17, 17, 0.92, "#7a35b5"),
        card in ("dragon", "wand") and place(figure("signs/banned"), 17, 17),
        caption(card_label(card)),
    )


def back(home: str) -> h.Node:
    if home == "queens":
        return card_shape("#262c5e", figure("perlin/queens-back"))
    return card_shape("#7a35b5", figure("perlin/back"))


def _queen(card: Card) -> h.Node:
    name = card.removeprefix("queen-")
    paper, gown = _QUEENS[name]
    head: h.Node
    if name in FUR:
        head = h.g(color=FUR[name])[figure(f"animals/{name}"), figure("perlin/tiara")]
    else:
        head = figure(f"perlin/{card}")
    return card_shape(
        paper,
        h.rect(x=5, y=5, width=90, height=125, rx=6, stroke="#e0a516"),
        place([figure("perlin/gown"), head], 50, 71, 1, gown),
        disc(20, 19, 16, GOLD),
        lettering(str(card.points), 20, 26, 19, width=25),
        _power(name),
        caption(card_label(card), GOLD),
    )


def _power(queen: str) -> h.Node:
    """A reminder in the corner: one more queen, or the queen that this one will not sit with."""
    if queen == "rose":
        sign = [lettering("+", -7, 4, 11), place(figure("signs/crown"), 4, 0, 0.7)]
    elif rival := {"cat": "dog", "dog": "cat"}.get(queen):
        head = place(figure(f"animals/{rival}"), 0, 1, 0.3, FUR[rival])
        sign = [head, place(figure("signs/banned"), 0, 0)]
    else:
        return None
    return [disc(82, 18, 13, WHITE), place(sign, 82, 18)]


def _number(number: int) -> h.Node:
    ink = _NUMBER_INKS[number % len(_NUMBER_INKS)]
    gem = h.path(d="M0-6L6 0 0 6-6 0Z")
    return card_shape(
        "#fffdf8",
        h.path(
            d="M1 92Q50 70 99 92v38a9 9 0 0 1-9 9H10a9 9 0 0 1-9-9Z", fill=f"{ink}30", stroke="none"
        ),
        place(figure("perlin/rosette"), 50, 57, colour=ink),
        lettering(str(number), 50, 72 if number < 10 else 69, 42, WHITE, width=46),
        lettering(str(number), 14 if number < 10 else 18, 22, 19, ink),
        h.g(fill=GOLD, stroke_width="1.2")[pips(number, gem, 113, 17, 13.5, 1)],
    )
