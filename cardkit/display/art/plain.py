"""The cards of any other deck: a code on white."""

from __future__ import annotations

import textwrap

import htpy as h

from cardkit.cards import Card
from cardkit.display.art.drawing import card_shape, figure, lettering

_SLATE = "#56627a"
EMBLEM = _SLATE, "#6b7891", ""


def face(card: Card) -> h.Node:
    # XML has no way to write a control character.
    code = "".join(letter if letter.isprintable() else " " for letter in card[:100])
    lines = textwrap.wrap(code, 10, max_lines=3, placeholder="…")
    size = min(44, 116 / max(map(len, lines), default=1))
    top = 70 + size * (0.35 - 0.6 * (len(lines) - 1))
    return card_shape(
        "#fffdf8",
        h.rect(x=7, y=7, width=86, height=126, rx=5, stroke=_SLATE, stroke_width=1),
        len(code) <= 3 and lettering(code, 22, 26, 16, _SLATE, width=24),
        [lettering(line, 50, top + 1.2 * size * i, size, width=80) for i, line in enumerate(lines)],
    )


def back(home: str) -> h.Node:
    return card_shape(_SLATE, figure("plain-back"))


def tokens() -> dict[str, h.Node]:
    return {}
