"""Gabo: cats hold up the pips and sit for the courts. The foot gives the points and the power."""

from __future__ import annotations

import htpy as h

from cardkit.cards import Card
from cardkit.display.art.drawing import (
    GOLD,
    INK,
    WHITE,
    card_shape,
    figure,
    lettering,
    pips,
    place,
    tinted,
)
from cardkit.i18n import Messages
from cardkit.names import card_label

_ = Messages(__file__)

_RED = "#d6283f"
# For each suit: its ink, its cat's fur, its courts' robes and the panel behind them.
_SUITS = {
    "S": (INK, "#a9b3cc", "#3a4a8c", "#e6ebfa"),
    "H": (_RED, "#ffab4d", _RED, "#ffe9e6"),
    "D": (_RED, "#fbe3bd", _RED, "#ffe9e6"),
    "C": (INK, "#c4a084", "#23705a", "#e6ebfa"),
}
_POWERS = {"7": "eye", "8": "eye", "9": "lens", "10": "lens", "J": "arrows", "Q": "arrows"}
EMBLEM = "#31509e", "#4767b8", "QS KH JC"


def face(card: Card) -> h.Node:
    ink, fur, robe, panel = _SUITS[card.suit]
    pip = figure(f"gabo/{card.suit}")
    painted = h.g(fill=ink, stroke="none")
    rank = card_label(card)[:-1]
    if card.rank in ("J", "Q", "K"):
        court: h.Node = [
            tinted(f"gabo/{card.rank}-body", robe),
            figure("animals/cat"),
            tinted(f"gabo/{card.rank}", robe),
        ]
        picture = [
            h.rect(x=7, y=36, width=86, height=80, rx=8, fill=panel, stroke="none"),
            place(court, 50, 72, 0.95, fur),
            painted[place(pip, 82, 19, 1.15)],
        ]
    else:
        scale = {1: 2.9, 2: 1.6, 3: 1.4, 4: 1.35, 6: 1.1, 10: 0.88}.get(card.points, 0.98)
        across = {2: 38, 3: 38, 4: 36, 5: 42, 6: 26, 10: 20.5}.get(card.points, 25)
        picture = [
            place(figure("animals/cat"), 76, 26, 0.5, fur),
            h.rect(x=7, y=37, width=86, height=77, rx=8, fill=panel, stroke_width="1.2"),
            place(figure("gabo/paws"), 76, 24, 0.5, fur),
            painted[pips(card.points, pip, 76, across, 23 if scale < 1 else 33, scale)],
            painted[place(pip, 39 if len(rank) == 1 else 49, 20, 0.8)],
        ]
    power = _POWERS.get(card.rank)
    free = card.points == 0
    return card_shape(
        "#fff3c4" if free else "#fffdf8",
        picture,
        lettering(rank, 18 if len(rank) == 1 else 22, 30, 28, ink, width=33),
        power and place(figure(f"signs/{power}"), 20, 126, 0.9, INK),
        h.rect(x=41, y=118, width=53, height=17, rx=8, fill=GOLD if free else INK),
        lettering(
            _.plural("{n} pt", "{n} pts", card.points), 67.5, 131, 13, INK if free else WHITE, 52
        ),
    )


def back(home: str) -> h.Node:
    return card_shape("#31509e", figure("gabo/back"))
