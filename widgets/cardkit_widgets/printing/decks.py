"""A game's cards, sixteen to a page, with one page of backs for each of its decks."""

from __future__ import annotations

from collections.abc import Sequence

import htpy as h

from cardkit.display import art
from cardkit.games import game_class
from cardkit.i18n import Messages
from cardkit.names import game_name

_ = Messages(__file__)

PER_PAGE = 16


def deck(game: str) -> h.Node:
    faces: list[Sequence[h.Node]] = []
    backs: list[h.Node] = []
    for name, cards in game_class(game).decks().items():
        first, images = len(faces) + 1, [art.image(card) for card in cards]
        faces += [images[start : start + PER_PAGE] for start in range(0, len(images), PER_PAGE)]
        note = _.plural(
            "Backs, if you want them, for the reverse of page {first}.",
            "Backs, if you want them, for the reverse of pages {first} to {last}.",
            len(faces) + 1 - first,
            first=first,
            last=len(faces),
        )
        backs.append(_page(game, note, [art.image(None, game, name)] * PER_PAGE))
    fronts = [
        _page(game, _("Page {n} of {total}. Cut along the lines.", n=n, total=len(faces)), images)
        for n, images in enumerate(faces, 1)
    ]
    return [h.h1(".ck-sr")[game_name(game)], fronts, backs]


def _page(game: str, note: str, images: Sequence[h.Node]) -> h.Element:
    return h.section(".ck-cut")[
        h.p[h.b[game_name(game)], " ", note], h.div[[h.span[image] for image in images]]
    ]
