"""What the coach's network is told about a position of Animalia."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from operator import add

from cardkit.bots.evaluation import Evaluation, Row, declare
from cardkit.cards import Card
from cardkit.games.animalia.bot import earned, without
from cardkit.games.animalia.rules import BONUS, CLOSED, FULL, OPEN, POWERS, SPECIES, Animalia


@lru_cache(maxsize=1 << 12)
def summary(cards: tuple[Card, ...], closed: tuple[Card, ...], medals: Row) -> tuple[Row, Row, Row]:
    """A seat's features, the species that it is after, and how many it shows of each."""
    shown, held = _counts(cards), _counts(cards + closed)
    covered = _covered(cards, closed)
    final, prospects = _counts(covered), [*map(add, medals, held)]
    species = sorted(range(len(SPECIES)), key=lambda s: (-held[s], -shown[s], -prospects[s]))
    # The animals of each species that it lacks for the bonus, if it is to come in this round.
    has_owl, is_won = "owl" in cards + closed, max(medals) >= BONUS
    lacks = [
        0 if is_won else max(0, max(2, BONUS - won) - n - has_owl)
        for won, n in zip(medals, held, strict=True)
    ]
    nearest = sorted(species, key=lacks.__getitem__)[:3]
    has_bonus = is_won or any(
        n + ("owl" in covered) >= max(2, BONUS - won) for n, won in zip(final, medals, strict=True)
    )
    banked, earning = max(zip(medals, final, strict=True), key=sum)
    roles, room = [card.role for card in cards], FULL - len(cards)
    row = (
        *(room, room == 0, room == 1, not cards, earned(cards), *sorted(shown)[-2:]),
        *(shown.count(1), "owl" in cards, len(closed), earned(covered), earned(covered) == FULL),
        *("owl" in closed, held.count(1), *sorted(final)[-2:], final.count(1), has_bonus),
        *(count[s] for s in species[:2] for count in (held, shown)),
        *(roles.count(role) % 2 for role in POWERS),
        *(is_won, *(min(BONUS, count) for count in sorted(medals)[-3:])),
        *(min(BONUS + 1, count) for count in sorted(prospects)[-3:]),
        *(min(BONUS, medals[s]) for s in species[:2]),
        min(BONUS, banked + earning * (earning > 1)),
        *(figure for s in nearest for figure in (lacks[s], shown[s])),
        *(lacks.count(1), lacks.count(2), lacks[nearest[0]] > room),
    )
    return row, (*species[:2], *nearest[:2]), shown


def _covered(cards: tuple[Card, ...], closed: tuple[Card, ...]) -> tuple[Card, ...]:
    """The open cards, after each closed card that adds a medal has covered one or taken a place."""
    for card in sorted(closed, key=lambda card: -earned((*cards, card))):
        rests = [cards] if len(cards) < FULL else [without(cards, n) for n in range(FULL)]
        cards = max([cards, *((*rest, card) for rest in rests)], key=earned)
    return cards


def _counts(cards: Sequence[Card]) -> Row:
    return tuple(map([card.kind for card in cards].count, SPECIES))


def features(game: Animalia) -> list[Row] | None:
    """Asked as a new lot is offered. Its first card counts as if it were still in the pile."""
    table, players = game.table, game.players
    is_new_lot = game.phase == "offer" and table.size("lot") == 1 and game.turn == game.dealer
    if not is_new_lot or any(table.knowers[sleeve] for sleeve in table.zones["pile"][:1]):
        return None  # Cards that an observer has arranged are played out.
    rooms = [game.room(seat) for seat in range(players)]
    if sum(rooms) <= players + 2:
        return None  # The last lots are quick to play out, and hard to forecast.
    pile = table.cards("lot") + table.cards("pile")
    outs, hands = _counts(pile), [table.cards(OPEN[seat]) for seat in range(players)]
    stars = [sum([card.points for card in hand]) for hand in hands]
    ranking = sorted(game.round_from(game.first), key=lambda seat: -stars[seat])
    shared = (
        *(players, players == 2, game.round == 1, game.round == 3, len(pile), "owl" in pile),
        4 * sum([card.points for card in pile]) // len(pile),
    )
    summaries = [
        summary(hand, table.cards(CLOSED[seat]), game.medals[seat])
        for seat, hand in enumerate(hands)
    ]
    # A rival who shows a species, and still has room, takes the next of it.
    hungry = [shown for (*_rest, shown), room in zip(summaries, rooms, strict=True) if room]
    takers = [sum(map(bool, counts)) for counts in zip(*hungry, strict=True)]
    rows = []
    for seat, (row, species, shown) in enumerate(summaries):
        others = [rival for rival in ranking if rival != seat]
        ahead = game.round_from(game.dealer)[: (seat - game.dealer) % players]
        rows.append(
            (
                *(*shared, *row, *[48 * outs[each] // len(pile) for each in species]),
                *[takers[each] - (shown[each] > 0 < rooms[seat]) for each in species],
                24 * sum([n for n, mine in zip(outs, shown, strict=True) if mine]) // len(pile),
                *(stars[seat], stars[seat] - stars[others[0]], rooms[others[0]]),
                stars[seat] - stars[others[1]] if players > 2 else 8,
                *(seat == ranking[0], seat in ranking[:2], seat == game.dealer),
                *(sum([rooms[rival] > 0 for rival in ahead]), sum(rooms) - rooms[seat]),
            )
        )
    return rows


declare(
    Evaluation(
        Animalia,
        features,
        ("round", "game"),
        error=(0.18, 0.25),
        turns=(1, 20),
        budget=(3000, 10_000),
        training=900_000,
    )
)
