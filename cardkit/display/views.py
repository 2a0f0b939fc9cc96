"""A view in a few lines, for a terminal or a notebook."""

from __future__ import annotations

from typing import TYPE_CHECKING

import htpy as h

from cardkit.cards import Card
from cardkit.i18n import Messages
from cardkit.table import STACKS

if TYPE_CHECKING:
    from cardkit.view import View

_ = Messages(__file__)
SHOWN = 8
CHIP = "display:inline-block;margin:2px;padding:3px 7px;border:1px solid #8a8f98;border-radius:5px;"


def _heading(view: View) -> str:
    title = _("{game}, round {n}", game=view.rules.title or view.rules.name, n=view.round)
    if view.seat is None:
        return _("{title}, as a spectator sees it", title=title)
    return _("{title}, as seat {seat} sees it", title=title, seat=view.seat)


def _status(view: View) -> str:
    scores = _("Scores: {scores}.", scores=", ".join(map(str, view.scores)))
    if view.over:
        seats = ", ".join(map(str, view.winners))
        won = _.plural("Seat {seats} wins.", "Seats {seats} win.", len(view.winners), seats=seats)
        return f"{scores} {won}"
    return f"{scores} {_('Seat {seat} to move.', seat=view.turn)}"


def _rows(view: View) -> list[tuple[str, tuple[Card | None, ...], str]]:
    """Each zone that holds cards, with the top of a stack only."""
    return [
        (zone, cards[:SHOWN], _("… {n} cards", n=len(cards)))
        if zone in STACKS and len(cards) > SHOWN
        else (zone, cards, "")
        for zone, cards in view.zones.items()
        if cards
    ]


def as_text(view: View) -> str:
    rows = [
        f"  {zone:<9} {' '.join(card or '?' for card in cards)} {more}".rstrip()
        for zone, cards, more in _rows(view)
    ]
    return "\n".join([_heading(view), *rows, _status(view)])


def _chip(card: Card | None) -> h.Element:
    if card is None:
        return h.span(style=CHIP + "background:#35507a;color:#fff")["?"]
    ink = "#b3261e" if card.attributes.get("suit") in ("H", "D") else "#1c1f26"
    return h.span(style=f"{CHIP}background:#fff;color:{ink};font-weight:600")[str(card)]


def as_html(view: View) -> str:
    rows = [
        h.tr[h.th(scope="row")[zone], h.td(style="text-align:left")[map(_chip, cards), more]]
        for zone, cards, more in _rows(view)
    ]
    return str(h.div[h.strong[_heading(view)], h.table[h.tbody[rows]], h.p[_status(view)]])
