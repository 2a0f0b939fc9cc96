"""Why a move of Animalia was a mistake, from what its player had seen."""

from __future__ import annotations

from typing import cast

from cardkit.bots.sensible import reasons_for
from cardkit.cards import Card
from cardkit.events import Move
from cardkit.games.animalia.bot import earned, without
from cardkit.games.animalia.rules import CLOSED, OPEN, ROUNDS, Animalia, medals
from cardkit.i18n import N_, Messages
from cardkit.view import View

_ = Messages(__file__)
MISSED = {
    "take": N_("That lot had stars, and the most stars earn closed cards."),
    "pass": N_("You have only five places, and that lot used them for too little."),
    "steal": N_("A thief can take the animal that helps you most, and your rival loses it."),
    "give": N_("Giving away a useless animal frees one of your places, and fills a rival’s."),
    "skip": N_("Using that power helped you less than leaving things as they were."),
    "arrange": N_("The order of the pile decides who is offered each animal."),
    "cover": N_("Cover an animal that earns nothing with one that joins a family."),
    "done": N_("That cover added no medal, and it used up a closed card."),
    "owl": N_("Five medals of one species earn a bonus, so the owl should join your best one."),
}


@reasons_for(Animalia)
def reason(view: View, played: Move, better: Move) -> str:
    got, missed = _medals_after(view, played), _medals_after(view, better)
    if missed > got and better != "pass":
        at_once = _.plural(
            "The better move would have made your animals worth {n} more medal.",
            "The better move would have made your animals worth {n} more medals.",
            missed - got,
        )
        later = _("The figure also counts what would have followed, such as the bonus.")
        return f"{at_once} {later}" if view.round == ROUNDS else at_once
    return _(MISSED[better.verb])


def _medals_after(view: View, move: Move) -> int:
    zones, seat = cast("dict[str, tuple[Card, ...]]", view.zones), view.seat or 0
    mine = zones[OPEN[seat]]
    match move.verb, move.args:
        case "take", ():
            mine += zones["lot"]
        case "steal", (rival, theirs):
            mine += (zones[OPEN[rival]][theirs],)
        case "give", (own, _rival):
            mine = without(mine, own)
        case "cover", (closed, own):
            mine = (zones[CLOSED[seat]][closed], *without(mine, own))
        case "owl", (species,):
            return sum(medals([card.kind for card in mine], species).values())
    return earned(mine)
