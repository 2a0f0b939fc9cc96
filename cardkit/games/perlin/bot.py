"""A sensible Perlin Pinpin player."""

from __future__ import annotations

from cardkit.bots.sensible import Threshold, sensible_for
from cardkit.cards import Card
from cardkit.events import Move, move
from cardkit.games.perlin.rules import COURT, DEFENCE, ENEMY, HAND, Perlin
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


@sensible_for(Perlin, RULES, THRESHOLDS)
def choose(view: View, attack: int) -> Move:
    seat, zones, moves = view.seat, view.zones, view.moves()
    assert seat is not None
    phase = view.state.phase
    if phase in DEFENCE:
        return moves[0]
    hand, court = zones[HAND[seat]], zones[COURT[seat]]

    def asleep(queen: Card | None) -> float:
        return AVERAGE if queen is None else 0 if ENEMY.get(queen) in court else queen.points

    def wake(verb: str) -> Move:
        points = [asleep(queen) for queen in zones["queens"]]
        return move(verb, points.index(max(points)))

    def target(chosen: Move) -> tuple[int, int]:
        rival, index = chosen.args
        queen = zones[COURT[rival]][index]
        return queen.points if queen else 0, view.scores[rival]

    def strike(weapon: str) -> Move | None:
        if weapon not in hand:
            return None
        best = max([m for m in moves if m.verb == weapon], key=target, default=None)
        return best if best and target(best)[0] >= attack else None

    if phase == "wake":
        return wake("wake")
    chosen = strike("knight") or (wake("king") if "king" in hand else strike("potion"))
    if chosen or "jester" in hand:
        return chosen or move("jester")
    numbers = [m for m in moves if m.verb == "discard" and isinstance(m.args[0], int)]
    if numbers:
        return max(numbers, key=lambda m: (len(m.args), m.args))
    return move("discard", max(sorted(filter(None, hand)), key=hand.count))
