"""Bots by name."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from cardkit.bots.sensible import Sensible, moves_of
from cardkit.errors import BadInput, choose_from, quoted
from cardkit.events import Move
from cardkit.i18n import Messages
from cardkit.view import View

_ = Messages(__file__)
Bot = Callable[[View, Random], str]
BOTS = ("random", "sensible", "search")


@dataclass(frozen=True)
class AtRandom:
    """Gives every legal move the same chance."""

    def __call__(self, view: View, rng: Random | None = None) -> Move:
        moves = moves_of(view)
        return moves[int((rng or Random()).random() * len(moves))]

    def __str__(self) -> str:
        return "random"


def bot(which: str | Bot, **settings: int) -> Bot:
    """A function ``(view, random.Random) -> move``, from its name or as it is.

    "sensible" takes the thresholds that `thresholds_of` lists, and "search" a `budget` of moves to
    play out for each decision.
    """
    name = which.casefold() if isinstance(which, str) else None
    if name == "sensible":
        return Sensible(tuple(sorted(settings.items())))
    if name == "search" and settings.keys() <= {"budget"}:
        from cardkit.bots.search import Search  # It reads its rivals, which needs bots by name.

        return Search(**settings)
    if name not in BOTS and not callable(which):
        raise BadInput(f"{_('There is no bot {name}.', name=quoted(which))} {choose_from(BOTS)}")
    if settings:
        raise BadInput(_("This bot has no setting {name}.", name=quoted(max(settings))))
    return which if callable(which) else AtRandom()
