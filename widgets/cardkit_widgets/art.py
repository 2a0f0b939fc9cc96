"""The card art, for a page of your own. docs/art.md lists the pictures."""

from __future__ import annotations

import htpy as h

from cardkit.cards import Card
from cardkit.display import art
from cardkit.display.art import avatar, emblem, face, token, uri

__all__ = ["avatar", "back", "emblem", "face", "image", "token", "uri"]


def back(deck_name: str, queens: bool = False) -> str:
    return art.back(deck_name, "queens" if queens else "pile")


def image(card: Card | None, deck_name: str = "", queens: bool = False) -> h.VoidElement:
    return art.image(card, deck_name, "queens" if queens else "pile")
