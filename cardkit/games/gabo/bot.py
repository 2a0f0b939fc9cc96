"""A sensible Gabo player."""

from __future__ import annotations

from cardkit.bots.quick_view import may_draw, top_of
from cardkit.bots.sensible import Aim, Threshold, sensible_for
from cardkit.cards import Card
from cardkit.events import Move, move
from cardkit.games.gabo.rules import HAND, POWERS, Gabo
from cardkit.i18n import N_
from cardkit.view import View

AVERAGE, PATIENCE = 6.5, 10

RULES = (
    N_("I count a card that I have not seen as 6½ points, the average."),
    N_("I call Miaou at a total of {miaou} or less, plus 1 for each turn after my tenth."),
    N_("I take the discard if it is worth {take} or less and beats my highest card. Else I draw."),
    N_("If I draw a rank that I know I hold, I match it. Red kings I keep."),
    N_("If the drawn card beats my highest card, I swap them."),
    N_("Otherwise I use its power: I peek, spy, or trade my highest card for a lower one."),
)
THRESHOLDS = (
    Threshold("miaou", N_("Highest total to call Miaou"), 10, 0, 30),
    Threshold("take", N_("Highest discard to take"), 4, 0, 13),
)
AIM = Aim(N_("points fewer than the rivals this round"), N_("points"), sign=-1)


def worth(card: Card | None) -> float:
    return AVERAGE if card is None else card.points


@sensible_for(Gabo, RULES, THRESHOLDS, lambda view: AIM)
def choose(view: View, miaou: int, take: int) -> Move:
    seat, zones = view.seat, view.zones
    assert seat is not None
    hand, drawn = zones[HAND[seat]], top_of(view, "drawn")
    points = [AVERAGE if card is None else card.points for card in hand]
    highest = max(points) if hand else 0
    slot = points.index(highest) if hand else 0

    if drawn is None:
        late = view.state.turns // view.players + 1 - PATIENCE
        if sum(points) <= miaou + (late if late > 0 else 0) and "miaou" in view.moves():
            return move("miaou")
        top = worth(top_of(view, "discard"))
        if top <= take and top < highest:
            return move("take", slot)
        return move("draw") if may_draw(view) else move("take", slot)

    same = [i for i, card in enumerate(hand) if card and card.points and card.rank == drawn.rank]
    if same:
        return move("match", *same[:2])
    if drawn.points < highest:
        return move("swap", slot)
    power = POWERS.get(drawn.rank)
    if power == "peek" and None in hand:
        return move("peek", hand.index(None))
    if power in ("spy", "trade"):
        rivals = [(seat + step) % view.players for step in range(1, view.players)]
        theirs = {(r, i): card for r in rivals for i, card in enumerate(zones[HAND[r]])}
        unseen = [place for place in theirs if theirs[place] is None]
        if power == "spy" and unseen:
            return move("spy", *unseen[0])
        if power == "trade" and theirs:
            lowest = min(theirs, key=lambda place: worth(theirs[place]))
            if worth(theirs[lowest]) < highest:
                return move("trade", slot, *lowest)
    return move("discard")
