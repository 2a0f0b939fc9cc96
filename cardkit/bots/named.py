"""Bots by name."""

from __future__ import annotations

from cardkit.bots.random import AtRandom
from cardkit.bots.search import Search
from cardkit.bots.sensible import Bot, Sensible
from cardkit.errors import BadInput, choose_from, quoted
from cardkit.i18n import Messages

_ = Messages(__file__)
BOTS = ("random", "sensible", "search")


def bot(which: str | Bot, **settings: int) -> Bot:
    """A function ``(view, random.Random) -> move``, from its name or as it is.

    "sensible" takes the thresholds that `thresholds_of` lists, and "search" a `budget` of moves to
    play out for each decision.
    """
    name = which.casefold() if isinstance(which, str) else None
    if name == "sensible":
        return Sensible(tuple(sorted(settings.items())))
    if name == "search" and settings.keys() <= {"budget"}:
        return Search(**settings)
    if name not in BOTS and not callable(which):
        raise BadInput(f"{_('There is no bot {name}.', name=quoted(which))} {choose_from(BOTS)}")
    if settings:
        raise BadInput(_("This bot has no setting {name}.", name=quoted(max(settings))))
    return which if callable(which) else AtRandom()
