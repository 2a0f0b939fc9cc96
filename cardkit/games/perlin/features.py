"""What the coach's network is told about a position of Perlin Pinpin."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cardkit.bots.evaluation import Evaluation, Row, declare
from cardkit.cards import Card, once_per_hand
from cardkit.games.perlin import bot  # noqa: F401 (the evaluation is of this bot's play)
from cardkit.games.perlin.rules import COURT, ENEMY, FIGURES, HAND, Perlin, goal, number_sets

Courts = tuple[tuple[Card, ...], ...]
SOON = 16
"""The cards to be drawn that matter most."""


class Standing(NamedTuple):
    row: Row
    victim: int
    to_go: int
    """The queens that would win."""
    chance: int
    """That the next queen to wake would win, in twelfths."""
    steal_wins: bool


@once_per_hand
def held(hand: Sequence[Card]) -> Row:
    """How many of each figure, of numbers, and of those that can be discarded at once."""
    numbers = [card.points for card in hand if card.points]
    at_once = max(map(len, number_sets(numbers)), default=min(1, len(numbers)))
    return *map(hand.count, FIGURES), len(numbers), at_once


@lru_cache(maxsize=1 << 12)
def standing(courts: Courts, asleep: tuple[Card, ...]) -> list[Standing]:
    """What the queens alone say of each seat. They seldom move, so this is remembered."""
    players = len(courts)
    seats, (all_queens, all_points) = range(players), goal(players)
    points = [sorted([0, 0, *(queen.points for queen in court)]) for court in courts]
    scores, best = [*map(sum, points)], [each[-1] for each in points]
    targets = sorted(seats, key=lambda seat: (-best[seat], -scores[seat]))
    # A queen worth so much wins.
    enough = [1 if len(courts[s]) + 1 == all_queens else all_points - scores[s] for s in seats]
    takes = [[q.points for q in asleep if ENEMY.get(q) not in court] for court in courts]
    chances = [12 * sum([n >= enough[s] for n in takes[s]]) // len(asleep) for s in seats]
    found = []
    for seat, court in enumerate(courts):
        victim = targets[seat == targets[0]]  # The sensible bot attacks the best queen.
        rivals = [rival for rival in seats if rival != seat]
        lead = scores[seat] - max([scores[rival] for rival in rivals])
        to_go, ending = all_queens - len(court), max(0, 4 - len(asleep))
        row = (
            *(players, players == 2, len(asleep), ending, ending == 3, "queen-rose" in asleep),
            sum(takes[seat]) // len(asleep),
            *(to_go, to_go == 1, all_points - scores[seat], *points[seat][-2:], chances[seat]),
            *(not ENEMY.keys().isdisjoint(court), targets.index(seat), seat == targets[0]),
            *(best[victim], scores[victim], len(courts[victim]), max([chances[r] for r in rivals])),
            # When the last queen wakes, the highest score wins.
            *(lead, ending * (lead >= 0), ending * max(-20, min(10, lead)) // 5),
            ending * 4 * sum([lead + n >= 0 for n in takes[seat]]) // len(asleep),
        )
        found.append(Standing(row, victim, to_go, chances[seat], best[victim] >= enough[seat]))
    return found


def features(game: Perlin) -> list[Row] | None:
    if game.phase != "play" or not game.table.size("pile"):
        return None
    table, players = game.table, game.players
    hands = [held(table.cards(zone)) for zone in HAND[:players]]
    courts = tuple(map(table.cards, COURT[:players]))
    kings, jesters, knights, potions, dragons, wands, *_numbers = zip(*hands, strict=True)
    pile, asleep = table.cards("pile"), tuple(sorted(table.cards("queens")))
    seen = [table.faces[s].points for s in table.zones["queens"] if table.knowers[s]]
    all_kings, all_jesters, all_knights, all_potions = map(sum, (kings, jesters, knights, potions))
    in_hands = all_kings, all_jesters, all_knights, all_potions, sum(dragons), sum(wands)
    in_pile, late = [*map(pile.count, FIGURES)], max(0, SOON - len(pile))
    # How many of each figure the next cards hold, in quarters. A short pile is soon reshuffled.
    first, then = 4 * (SOON - late) / len(pile), 4 * late / (len(Perlin.deck) - 5 * players)
    coming = [
        int(first * now + then * (copies - out))
        for now, out, copies in zip(in_pile, in_hands, FIGURES.values(), strict=True)
    ]
    shared = (
        *(
            len(pile),
            late,
            *in_pile[:4],
            *coming,
            max(seen, default=0),
            max([10, *seen]),
            len(seen),
        ),
        *in_hands,
        max(-2, min(3, len(asleep) - all_kings - all_jesters)),
    )
    rows: list[Row] = [()] * players
    standings, wakers, threat = standing(courts, asleep), 0, 0
    for wait, seat in enumerate(game.round_from(game.seat)):
        row, victim, to_go, chance, steal_wins = standings[seat]
        steals = max(0, knights[seat] - dragons[victim]) if courts[victim] else 0
        sleeps = max(0, potions[seat] - wands[victim]) if courts[victim] else 0
        thieves = max(0, all_knights - knights[seat] - dragons[seat]) if courts[seat] else 0
        poisoners = max(0, all_potions - potions[seat] - wands[seat]) if courts[seat] else 0
        wakes = kings[seat] > 0 and not (knights[seat] and courts[victim])
        at_once = 12 if knights[seat] and not dragons[victim] and steal_wins else chance * wakes
        rows[seat] = (
            *(*row, *shared, *hands[seat], wait, wait == 0, steals, sleeps, thieves, poisoners),
            *(chance if kings[seat] else 0, to_go <= kings[seat] + steals),
            *(steals > 0 and steal_wins, at_once, threat, wakes and wakers + 1 == len(asleep)),
        )
        wakers, threat = wakers + wakes, max(threat, at_once)
    return rows


declare(
    Evaluation(
        Perlin,
        features,
        ("wins",),
        error=(0.022, 0.027),
        turns=(1.2, 6),
        budget=(9000, 5100),
        training=1_400_000,
        stride=6,
    )
)
