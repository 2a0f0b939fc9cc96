"""Illustrated rule pages, in the language in force. A page that shows one loads `STYLESHEET`."""

from __future__ import annotations

from pathlib import Path

import htpy as h

from cardkit.errors import quoted
from cardkit.i18n import Messages
from cardkit_widgets.rules import ane, animalia, gabo, perlin

__all__ = ["STYLESHEET", "page"]

_ = Messages(__file__)

STYLESHEET = Path(__file__).parent / "rules.css"
_PAGES = {"gabo": gabo.page, "animalia": animalia.page, "ane": ane.page, "perlin": perlin.page}


def page(game_name: str) -> h.Element:
    """A game's rules, with no title of their own: sections are headed by ``h3``."""
    if game_name in _PAGES:
        return h.article(".ck-rules")[_PAGES[game_name]()]
    note = _("The game {name} has no rule page.", name=quoted(game_name))
    return h.article(".ck-rules")[h.p[note]]
