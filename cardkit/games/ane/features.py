"""What the coach's network is told about a position of Fais pas l'âne."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from math import log
from typing import NamedTuple

from cardkit.bots.evaluation import Evaluation, Row, declare
from cardkit.cards import Card, once_per_hand
from cardkit.games.ane.bot import CAP, nearest_bonnet
from cardkit.games.ane.rules import COLOURS, HAND, SPECIALS, STAKE, WIN, Ane, goes_on

CAPS = [card for card in Ane.deck.faces.values() if card.kind == "cap"]
SHORT = 24
"""A pile of fewer cards will often be reshuffled before the round ends."""
DONKEY = 8
"""About so many draws bring a donkey of a given colour."""


class Hand(NamedTuple):
    size: int
    to_go: int
    """The cards to lay or to find."""
    missing: int
    """Those to find."""
    nearness: int
    spare: list[Card]
    kinds: list[str]
    """Those of the spare cards."""
    wanted: list[str]
    """The cards that would complete the part of the bonnet that it lacks most."""
    row: Row


@once_per_hand
def summary(hand: Sequence[Card]) -> Hand:
    coloured = [card for card in hand if card.colours]
    nearness, kept = nearest_bonnet(coloured)
    spare = list(hand)
    for card in kept:
        spare.remove(card)
    donkeys = Counter(c for card in coloured if card.kind == "donkey" for c in card.colours)
    if nearness < CAP:
        colours = {colour for colour in COLOURS if donkeys[colour] == nearness}
        wanted = [str(cap) for cap in CAPS if cap.colours & colours]
    else:
        capped = {colour for card in coloured if card.kind == "cap" for colour in card.colours}
        colours = {colour for colour in capped if donkeys[colour] == nearness - CAP < 2}
        wanted = [f"{colour}-{time}" for colour in colours for time in ("day", "night")]
    kinds, to_go = [card.kind for card in spare], len(spare) + 3 - len(kept)
    row = (
        *(nearness == level for level in (1, 2, CAP, CAP + 1, CAP + 2)),
        *map(kinds.count, ("donkey", "cap", *SPECIALS)),
        *(min(to_go, 3), len(spare) == 0, len(spare) == 1, len(hand) <= 3, len(hand)),
        len({card.time for card in spare if card.time}),
        any(len(card.colours) > 1 for card in kept),
    )
    return Hand(len(hand), to_go, 3 - len(kept), nearness, spare, kinds, wanted, row)


@lru_cache(maxsize=1 << 14)
def draws_for(missing: int, now: int, then: int, pile: int, discard: int, players: int) -> float:
    """About how many draws find one or two of some cards, `now` in the pile and `then` discarded.

    Each goes to a rival as likely as to her. What she misses comes back after the reshuffle.
    """

    def lacks(gone: float) -> tuple[float, float]:
        """The chances that she has found none, and too few, once this share of the pile is gone."""
        mine = gone / players
        none = (1 - mine) ** now
        return none, none + (missing > 1) * now * mine * none / (1 - mine)

    first = sum([lacks((part + 0.5) / 6)[1] for part in range(6)]) / 6 * pile / players
    none, too_few = lacks(1)
    return first + (too_few + (missing > 1) * none) * (pile + discard) / (now + then + 0.5)


def features(game: Ane) -> list[Row] | None:
    table, players, misses, seats = game.table, game.players, game.misses, range(game.players)
    if table.size("drawn") or not table.size("pile"):
        return None
    hands = [summary(table.cards(HAND[seat])) for seat in seats]
    # Prout Prout and Swap go to the rival with fewest cards.
    sizes = [hand.size for hand in hands]
    victims = [min(game.round_from(seat)[1:], key=sizes.__getitem__) for seat in seats]
    swaps = ["swap" in hands[s].kinds and sizes[victims[s]] < sizes[s] - 1 for s in seats]
    if swaps[game.seat]:
        return None
    pile, discard = table.cards("pile"), table.cards("discard")
    soon, later = Counter[str](pile), Counter[str](discard)

    def outs(codes: Sequence[str]) -> tuple[int, int]:
        return sum(map(soon.get, codes, repeat(0))), sum(map(later.get, codes, repeat(0)))

    stock = len(pile) | 1, len(discard) | 7, players  # Rounded, so that answers are met again.
    caps, wanted = outs(CAPS), [outs(hand.wanted) for hand in hands]
    for_a_cap = draws_for(1, *caps, *stock)
    needs = []
    for hand, miss, (now, then) in zip(hands, misses, wanted, strict=True):
        if hand.nearness < CAP:  # She will keep the first cap that comes, whatever its colour.
            fits = now / caps[0] if caps[0] else then / (caps[1] or 1)
            draws = for_a_cap + DONKEY * (2 - fits * hand.nearness)
        else:
            draws = draws_for(hand.missing, now, then, *stock) if hand.missing else 0
        needs.append(1 + draws + 1.5 * len(hand.spare) + miss)
    paces = [need**-2 for need in needs]
    nearest, all_paces = sorted(seats, key=needs.__getitem__), sum(paces)
    logs, stubborn = [int(8 * log(n)) for n in needs], [h.kinds.count("stubborn") for h in hands]
    shared = (
        *(players, players == 2, len(pile) // 4, min(len(pile), SHORT), min(len(pile), 8)),
        *(*caps, caps[0] == 0, int(8 * log(1 + for_a_cap)), soon["swap"], later["swap"]),
        *[50 * soon[code] // max(8, len(pile)) for code in ("stubborn", "swap", "prout")],
    )
    attackers: list[list[int]] = [[] for _seat in seats]
    for seat, victim in enumerate(victims):
        attackers[victim].append(seat)
    rows: list[Row] = []
    for seat, hand in enumerate(hands):
        victim, wait, (now, then) = victims[seat], (seat - game.seat) % players, wanted[seat]
        can_lay = any(goes_on(card, discard[0] if discard else None) for card in hand.spare)
        rival, threats = nearest[seat == nearest[0]], [hands[a].kinds for a in attackers[seat]]
        rows.append(
            (
                *(*shared, *hand.row, min(now, 12), min(now, 3), now < hand.missing, min(then, 12)),
                *(min(20, 100 * now // len(pile)), int(24 * paces[seat] / all_paces)),
                *(logs[seat], logs[rival], hands[rival].missing),
                *(wait, wait == 0, can_lay and wait == 0, can_lay, misses[seat]),
                *(sizes[victim], hands[victim].to_go, hands[victim].nearness, misses[victim]),
                *(swaps[seat], logs[victim] - logs[seat] if swaps[seat] else 0, len(threats)),
                logs[victim] - logs[seat] if "swap" in hand.kinds else 0,
                any(swaps[attacker] for attacker in attackers[seat]),
                *(any("swap" in kinds for kinds in threats), sum(stubborn) - stubborn[seat]),
                sum([kinds.count("prout") for kinds in threats]),
                *(game.bets[seat] == seat, game.bets[seat] is None),
            )
        )
    return rows


def prizes(game: Ane) -> list[list[int]]:
    """What each seat would get from each seat's bonnet, if the bets stayed as they are."""
    return _prizes(game.bets)


@lru_cache(maxsize=1 << 10)
def _prizes(bets: tuple[int | None, ...]) -> list[list[int]]:
    def prize(seat: int, winner: int) -> int:
        own_bet = 0 if bets[seat] is None else STAKE if bets[seat] == winner else -STAKE
        backers = bets.count(seat) - (bets[seat] == seat)
        return own_bet + (WIN + STAKE * backers if seat == winner else 0)

    return [[prize(seat, winner) for winner in range(len(bets))] for seat in range(len(bets))]


declare(
    Evaluation(
        Ane,
        features,
        ("wins", "round"),
        error=(17, 16),
        turns=(2, 6),
        budget=(6000, 5000),
        training=1_150_000,
        stride=12,
        ignores=("target",),
        prizes=prizes,
    )
)
