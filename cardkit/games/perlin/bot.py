"""A sensible Perlin Pinpin player."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from math import inf

from cardkit.bots.quick_view import is_variant
from cardkit.bots.sensible import Threshold, sensible_for
from cardkit.events import Move, move
from cardkit.games.perlin.rules import COURT, DEFENCE, ENEMY, HAND, POINTS, Perlin, discard_sets
from cardkit.i18n import N_
from cardkit.view import View

RULES = (
    N_("I always defend with a dragon or a wand."),
    N_("I play a knight on the best queen that I can take, if she is worth {attack} or more."),
    N_("Else I play a king, on the best sleeping queen. One that I have not seen counts 10½."),
    N_("Else I play a potion on the best queen of a rival, if she is worth {attack} or more."),
    N_("Else I play a jester, or discard as many numbers as I can."),
    N_("With no number, I discard a card of which I have most."),
)
THRESHOLDS = (Threshold("attack", N_("Fewest points of a queen worth attacking"), 5, 5, 25),)
AVERAGE = 10.5


def wake(view: View, seat: int, verb: str) -> Move:
    """On the best sleeping queen."""
    court = view.zones[COURT[seat]]
    points = [
        AVERAGE if queen is None else 0 if ENEMY.get(queen) in court else queen.points
        for queen in view.zones["queens"]
    ]
    return move(verb, points.index(max(points)))


def strike(view: View, weapon: str, attack: int) -> Move | None:
    """On the best queen, if she is worth enough. Between equals, on the rival with most points."""
    best, most = None, (attack, -inf)
    for legal in view.moves():
        if legal.verb == weapon:
            rival, index = legal.args
            queen = view.zones[COURT[rival]][index]
            if (target := (queen.points if queen else 0, view.scores[rival])) > most:
                best, most = legal, target
    return best


def most_numbers(moves: Iterable[Move]) -> Move | None:
    """The discard of most numbers, and then of the highest."""
    numbers = [m for m in moves if m.verb == "discard" and isinstance(m.args[0], int)]
    return max(numbers, key=lambda m: (len(m.args), m.args), default=None)


@cache
def most_numbers_of(*points: int) -> Move | None:
    """The same under the usual rules, given a hand's points in rising order."""
    return most_numbers([*discard_sets(*points).moves, *(move("discard", n) for n in points if n)])


@sensible_for(Perlin, RULES, THRESHOLDS)
def choose(view: View, attack: int) -> Move:
    seat, phase = view.seat, view.state.phase
    assert seat is not None
    if phase in DEFENCE:
        return view.moves()[0]
    if phase == "wake":
        return wake(view, seat, "wake")
    hand = view.zones[HAND[seat]]
    held = {*hand}
    if "knight" in held and (chosen := strike(view, "knight", attack)):
        return chosen
    if "king" in held:
        return wake(view, seat, "king")
    if "potion" in held and (chosen := strike(view, "potion", attack)):
        return chosen
    if "jester" in held:
        return move("jester")
    if is_variant(view):
        chosen = most_numbers(view.moves())
    else:
        chosen = most_numbers_of(*sorted(map(POINTS, hand)))
    return chosen or move("discard", max(sorted(filter(None, hand)), key=hand.count))
