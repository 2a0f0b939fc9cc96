"""What the coach's network is told about a position of Gabo. Totals are in half points."""

from __future__ import annotations

from functools import lru_cache
from operator import mul
from typing import NamedTuple

from cardkit.bots.evaluation import Evaluation, Row, declare
from cardkit.cards import Card
from cardkit.games.gabo.bot import AVERAGE, PATIENCE, THRESHOLDS, worth
from cardkit.games.gabo.rules import HAND, Gabo

MIAOU, TAKE = (2 * threshold.default for threshold in THRESHOLDS)
UNSEEN, JACK, POINTS = int(2 * AVERAGE), 22, range(14)


class Hand(NamedTuple):
    believed: int
    """Its total, as its owner counts it."""
    highest: int
    row: Row
    gains: Row
    """For each card that she may draw, by its points, what it would take off that total."""
    calls: list[bool]
    """For each of those, whether she would then call Miaou."""


@lru_cache(maxsize=1 << 12)
def summary(known: tuple[Card | None, ...], call: int) -> Hand:
    points = sorted([int(2 * worth(card)) for card in known], reverse=True)
    believed, (highest, second, third, *_others) = sum(points), (*points, 0, 0, 0)
    matchable = [card for card in points if card not in (0, UNSEEN)]
    gains = tuple(
        [2 * n * min(2, matchable.count(2 * n)) or max(0, highest - 2 * n) for n in POINTS]
    )
    pair = max([rank for rank in matchable if matchable.count(rank) > 1], default=0)
    row = (
        *(believed, highest, known.count(None), len(known), second, third, min(points, default=0)),
        *(len(set(matchable)), sum(matchable), pair, believed <= call, believed - highest <= call),
        *(believed - highest - second <= call, max(0, min(12, believed - call))),
    )
    return Hand(believed, highest, row, gains, [believed - gain <= call for gain in gains])


def _near(margin: int) -> int:
    """Beyond six points, a wider margin changes little."""
    return -12 if margin < -12 else 12 if margin > 12 else margin


def _trades(game: Gabo, hands: list[Hand], points: list[list[int]]) -> tuple[list[int], list[int]]:
    """The card that each seat's trade would bring her, and what the others' would cost her.

    A trade takes the lowest card that she has seen, or else the next rival's first.
    """
    table, seats = game.table, range(game.players)
    exposed = sorted(
        [
            (n, owner, seen_by)
            for owner in seats
            for sleeve, n in zip(table.zones[HAND[owner]], points[owner], strict=True)
            if n < UNSEEN and (seen_by := table.knowers[sleeve] & ~(1 << owner))
        ]
    )
    bargains, losses = [], [0] * game.players
    for seat in seats:
        for bargain, victim, seen_by in exposed:  # noqa: B007
            if seen_by >> seat & 1:
                break
        else:
            victim = game.left_of(seat)
            bargain = points[victim][0] if points[victim] else UNSEEN
        bargains.append(bargain)
        losses[victim] += max(0, min(JACK, hands[seat].highest) - bargain)
    return bargains, losses


def features(game: Gabo) -> list[Row] | None:
    table, players = game.table, game.players
    if table.size("drawn") or not table.size("pile"):
        return None
    faces, knowers, seats = table.faces, table.knowers, range(players)
    zones, turn = [table.zones[HAND[seat]] for seat in seats], game.turns // players + 1
    call, top = MIAOU + 2 * max(0, turn - PATIENCE), 2 * table.card("discard").points
    hands = [
        summary(tuple([faces[s] if knowers[s] >> seat & 1 else None for s in row]), call)
        for seat, row in enumerate(zones)
    ]
    mover = hands[game.seat]
    if mover.believed <= call or (top <= TAKE and top < mover.highest):
        return None  # The next move involves no chance.
    # A card that nobody has seen is as good as one of the pile, so its face is only noise.
    points = [[2 * faces[s].points if knowers[s] else UNSEEN for s in row] for row in zones]
    totals = [*map(sum, points)]
    pile = bytes([card.points for card in table.cards("pile")])  # Bytes are quick to count.
    counts = [*map(pile.count, POINTS)]
    chances = [24 * sum(map(mul, counts, hand.calls)) // len(pile) for hand in hands]
    bargains, losses = _trades(game, hands, points)
    shared = players, players == 2, max(turn, PATIENCE - 4), call, 8 * sum(pile) // len(pile)
    waits = [(seat - game.seat) % players for seat in seats]
    callers = sorted(seats, key=lambda s: (-chances[s], max(call, hands[s].believed), waits[s]))
    lowest = sorted(seats, key=totals.__getitem__)
    # By how much each seat's Miaou would win.
    margins = [totals[lowest[seat == lowest[0]]] - totals[seat] for seat in seats]
    rows: list[Row] = []
    for seat, hand in enumerate(hands):
        rival = callers[seat == callers[0]]
        # By how much her Miaou would fail, once she has come down to the total for calling.
        shortfall = call - hand.believed - margins[seat]
        rows.append(
            (
                *(*shared, *hand.row, totals[seat], waits[seat], waits[seat] == 0),
                *(chances[seat], 2 * sum(map(mul, counts, hand.gains)) // len(pile)),
                *(bargains[seat], losses[seat] // 2, _near(margins[seat])),
                *(margins[seat] > 0, _near(shortfall)),
                *(*hands[rival].row[:5], totals[rival], waits[rival] < waits[seat], waits[rival]),
                *(chances[rival], hands[rival].believed <= call, margins[rival] > 0),
                *(_near(margins[rival]), (sum(totals) - totals[seat]) // (players - 1)),
            )
        )
    return rows


# Rivals keep their low cards, so on deals that ignore this, Miaou looks far too good.
declare(
    Evaluation(
        Gabo,
        features,
        ("round",),
        error=(1.1, 1.1),
        turns=(1, 2),
        budget=(4000, 3200),
        training=1_000_000,
        stride=4,
        ignores=("limit",),
        read_before=("miaou",),
    )
)
