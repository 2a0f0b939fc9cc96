"""The pen that every deck draws with: figures from files, lettering, and the card's shape."""

from __future__ import annotations

import sys
from functools import cache
from pathlib import Path

import htpy as h
from markupsafe import Markup

INK = "#2b2440"
GOLD = "#ffc933"
WHITE = "#fff"
FUR = {
    "cat": "#ffab4d",
    "dog": "#f7e3c3",
    "horse": "#bd7a48",
    "parrot": "#ee4b4b",
    "rabbit": "#f6f2fa",
}
_FONTS = "ui-rounded,Verdana,DejaVu Sans,sans-serif"


def svg(drawing: h.Node, box: str = "0 0 100 140") -> str:
    """A standalone picture. Shapes inside it are outlined in ink unless they say otherwise."""
    return str(
        h.svg(
            xmlns="http://www.w3.org/2000/svg",
            viewBox=box,
            fill="none",
            stroke=INK,
            stroke_width=2,
            stroke_linecap="round",
            stroke_linejoin="round",
            font_family=_FONTS,
            font_weight=700,
            text_anchor="middle",
        )[drawing]
    )


@cache
def figure(name: str) -> Markup:
    """The shapes of a file whose first and last lines are its ``svg`` tags.

    ``"signs/star"`` is in our own figures/. A game's name first means the figures/ of its folder.
    """
    game, _slash, own = name.partition("/")
    package = sys.modules.get(f"cardkit.games.{game}")
    folder = Path(package.__path__[0]) if package else Path(__file__).parent
    path = folder / "figures" / f"{own if package else name}.svg"
    return Markup("".join(path.read_text(encoding="utf-8").splitlines()[1:-1]))


def place(
    drawing: h.Node, x: float, y: float, scale: float = 1, colour: str | None = None, turn: int = 0
) -> h.Element:
    """Move a drawing's origin to (x, y). `colour` paints what it leaves as ``currentColor``."""
    transform = f"translate({x:g} {y:g})"
    transform += f"scale({scale:g})" if scale != 1 else ""
    transform += f"rotate({turn})" if turn else ""
    return h.g(transform=transform, color=colour)[drawing]


def tinted(name: str, colour: str) -> h.Element:
    return h.g(color=colour)[figure(name)]


def card_shape(paper: str, *drawing: h.Node) -> h.Node:
    """The outline comes last, so that a drawing may run up to the edge."""
    shape = {"x": 1, "y": 1, "width": 98, "height": 138, "rx": 9}
    return [h.rect(shape, fill=paper), drawing, h.rect(shape)]


def disc(x: int, y: int, radius: int, colour: str, *, outline: bool = True) -> h.Element:
    return h.circle(cx=x, cy=y, r=radius, fill=colour, stroke=None if outline else "none")


def lettering(
    text: str, x: float, y: float, size: float, colour: str = INK, width: float = 88
) -> h.Element:
    """Text centred on x, made smaller if it would be wider than `width`."""
    size = min(size, width / (sum(map(_breadth, text)) or 1))
    return h.text(x=f"{x:g}", y=f"{y:g}", font_size=f"{size:.3g}", fill=colour, stroke="none")[text]


def _breadth(letter: str) -> float:
    """Roughly, as a share of its size, in the widest of the fonts."""
    if letter in "MWmw@%" or letter > "\u2300":
        return 1.1
    return 0.8 if letter.isupper() else 0.38 if letter in " ijl-" else 0.69


def caption(text: str, paper: str = WHITE, colour: str = INK) -> h.Node:
    """A band with a name across the foot of a card."""
    return [
        h.path(d="M1 119H99v11a9 9 0 0 1-9 9H10a9 9 0 0 1-9-9Z", fill=paper),
        lettering(text[:1].upper() + text[1:], 50, 133, 12, colour, width=90),
    ]


def pips(count: int, pip: h.Node, y: float, across: float, down: float, scale: float) -> h.Node:
    """From 1 to 10 pips in up to three rows, centred on (50, y)."""
    rows = ("1", "2", "12", "22", "212", "33", "232", "323", "333", "343")[count - 1]
    return [
        place(
            pip, 50 + (i - (int(n) - 1) / 2) * across, y + (j - (len(rows) - 1) / 2) * down, scale
        )
        for j, n in enumerate(rows)
        for i in range(int(n))
    ]
