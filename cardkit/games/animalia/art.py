"""Animalia: five animals in seven costumes. The corner shows the stars, or the role's power."""

from __future__ import annotations

import htpy as h

from cardkit.cards import Card
from cardkit.display.art.drawing import (
    FUR,
    GOLD,
    INK,
    WHITE,
    caption,
    card_shape,
    disc,
    figure,
    lettering,
    place,
    tinted,
)
from cardkit.names import card_name

# For each species: its paper, and the deep shade of its name band and medal ribbon.
SHADES = {
    "cat": ("#ffe58f", "#a85a00"),
    "dog": ("#a9d9ff", "#1f5fae"),
    "horse": ("#bfeaa6", "#2c7a35"),
    "parrot": ("#a3ece4", "#0d7377"),
    "rabbit": ("#ffc4dd", "#b52d6e"),
}
EMBLEM = "#23805a", "#3a9a70", "dog-thief parrot-fancy rabbit-observer"


def face(card: Card) -> h.Node:
    if card.species is None:
        return card_shape(
            "#6b58b8",
            disc(50, 66, 42, "#d9ceff", outline=False),
            place(figure("animals/owl"), 50, 68),
            disc(18, 18, 13, WHITE),
            place(figure("signs/question"), 18, 18, colour=INK),
            caption(card_name(card), INK, WHITE),
        )
    paper, deep = SHADES[card.species]
    return card_shape(
        paper,
        disc(50, 68, 43, "#ffffff80", outline=False),
        place(_animal(card.species, card.role), 53, 69, 1.01, FUR[card.species]),
        _corner(card),
        caption(card_name(card), deep, WHITE),
    )


def back(home: str) -> h.Node:
    return card_shape("#23805a", figure("animalia/back"))


def tokens() -> dict[str, h.Node]:
    """A medal for each species."""

    def medal(species: str) -> h.Node:
        y, scale = (20, 0.68) if species == "rabbit" else (13, 0.76)
        head = place(figure(f"animals/{species}"), 0, y, scale, FUR[species])
        return [tinted("animalia/medal", SHADES[species][1]), head]

    return {species: medal(species) for species in SHADES}


def _animal(species: str, role: str) -> h.Node:
    dressed = role != "plain"
    return [
        figure(f"animalia/{role}-body" if dressed else "animals/body"),
        species == "parrot" and role != "angel" and figure("animals/wings"),
        figure(f"animals/{species}"),
        dressed and figure(f"animalia/{role}"),
        role == "fancy" and place(figure("animalia/bow"), 0, 41 if species == "horse" else 34),
    ]


def _corner(card: Card) -> h.Node:
    star = figure("signs/star")
    if card.points > 0:
        return [
            h.rect(x=3, y=3, width=19, height=3 + 17 * card.points, rx=9, fill=INK),
            [place(star, 12.5, 12.5 + 17 * i, 0.86, GOLD) for i in range(card.points)],
        ]
    if card.points < 0:
        return [place(star, 19, 19, 1.3, INK), lettering("−1", 18.5, 24.5, 12, WHITE)]
    if card.role == "plain":
        return [place(star, 19, 19, 1.3, WHITE), lettering("0", 19, 25, 13)]
    return [disc(19, 19, 15, WHITE), place(figure(f"animalia/{card.role}-icon"), 19, 19)]
