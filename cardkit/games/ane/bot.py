"""A sensible player of Fais pas l'âne."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial

from cardkit.bots.quick_view import may_draw, size, top_of
from cardkit.bots.sensible import Aim, Aside, Forecast, Threshold, sensible_for
from cardkit.cards import Card, once_per_hand
from cardkit.events import Move, move
from cardkit.games.ane.rules import COLOURS, HAND, STAKE, Ane, goes_on
from cardkit.i18n import N_, Messages
from cardkit.view import View

_ = Messages(__file__)

RULES = (
    N_("I keep the cap and the two donkeys that are nearest to a bonnet. The rest are spare."),
    N_("With no cap and {hold} cards or fewer, I draw. Otherwise I lay a spare card if I can."),
    N_("I lay donkeys first, then caps, then specials. I keep a drawn card only if it helps."),
    N_("Prout Prout and Swap go to the rival with fewest cards."),
    N_("I lay a Swap at once if it leaves me with fewer cards, and otherwise last."),
    N_("I bet on myself if I have {bet} cards or fewer to lay or find. Otherwise I do not bet."),
)
THRESHOLDS = (
    Threshold("bet", N_("Most cards to lay or find when betting on myself"), 2, 0, 10),
    Threshold("hold", N_("Most cards in hand when drawing for a cap"), 3, 0, 12),
)
ORDER = ("donkey", "cap", "stubborn", "prout", "heehaw", "sister", "swap")
CAP = 3
"""A cap is rare, so it counts for more than two donkeys."""


@once_per_hand
def nearest_bonnet(hand: Sequence[Card]) -> tuple[int, list[Card]]:
    """How near a hand is to a bonnet, and the cards that make it so."""
    caps: dict[str, Card] = {}
    donkeys: dict[str, list[Card]] = {}
    for card in hand:
        for colour in card.colours:
            if card.kind == "donkey":
                donkeys.setdefault(colour, []).append(card)
            elif colour not in caps or len(card.colours) > 1:
                caps[colour] = card
    best: tuple[int, list[Card]] = 0, []
    for colour in COLOURS:
        kept, cap = donkeys.get(colour, [])[:2], caps.get(colour)
        nearness = len(kept) + (CAP if cap else 0)
        if nearness > best[0]:
            best = nearness, [*kept, cap] if cap else kept
    return best


@lru_cache(maxsize=1 << 12)
def spare_cards(hand: tuple[Card, ...]) -> tuple[int, list[Card]]:
    """How near a hand is to a bonnet, and its other cards, in the order that they are laid."""
    nearness, kept = nearest_bonnet([card for card in hand if card.colours])
    spare = sorted(hand)
    for card in kept:
        spare.remove(card)
    return nearness, sorted(spare, key=lambda card: ORDER.index(card.kind))


def fewest_cards(view: View, seat: int) -> int:
    rivals = [(seat + step) % view.players for step in range(1, view.players)]
    return min(rivals, key=lambda rival: size(view, HAND[rival]))


def bet_pays(favourite: int, end: Forecast) -> float:
    return STAKE * (2 * end.wins[favourite] - sum(end.wins))


def round_winners(end: Ane) -> list[int | None]:
    return [end.bonnet]


def aim(view: View) -> Aim:
    """No sensible player minds a bet, so one play-out says what each bet would have paid."""

    def on(seat: int) -> Aside:
        words, pays = _("A bet on player {n}", n=seat + 1), partial(bet_pays, seat)
        return Aside(
            move("lay", "sister", seat), words, move("lay", "sister"), pays, (-STAKE, STAKE)
        )

    bets = [*map(on, range(view.players))] if "lay sister" in view.moves() else []
    lead = N_("crottins ahead of the rivals this round")
    return Aim(lead, N_("crottins"), asides=bets, winners=round_winners)


@sensible_for(Ane, RULES, THRESHOLDS, aim)
def choose(view: View, bet: int, hold: int) -> Move:
    seat = view.seat
    assert seat is not None
    hand, card, top = view.zones[HAND[seat]], top_of(view, "drawn"), top_of(view, "discard")
    nearness, spare = spare_cards(hand)
    to_lay = len(spare)

    if card:
        if not goes_on(card, top) or (card.colours and spare_cards((*hand, card))[0] > nearness):
            return move("keep")
    else:
        if nearness < CAP and len(hand) <= hold and may_draw(view):
            return move("draw")
        for card in spare:
            if goes_on(card, top):
                break
        else:
            return move("draw") if may_draw(view) else view.moves()[0]
        if "swap" in spare and size(view, HAND[fewest_cards(view, seat)]) < len(hand) - 1:
            return move("lay", "swap", fewest_cards(view, seat))
        to_lay -= 1

    if card in ("prout", "swap"):
        return move("lay", card, fewest_cards(view, seat))
    to_find = 3 - (len(hand) - len(spare))
    if card == "sister" and to_lay + to_find <= bet:
        return move("lay", card, seat)
    return move("lay", card)
