"""Animalia's guided round, and what each card does."""

from cardkit.cards import Card
from cardkit.i18n import N_, Messages
from cardkit_widgets.games.features import Cue, Goal, Guide

_ = Messages(__file__)

GOAL = Goal("cat-plain cat-fancy", N_("Families win medals"), "cat")
GUIDE = Guide(
    {
        "lot": "cat-deluxe",
        "pile": "cat-plain horse-scruffy horse-plain dog-deluxe owl rabbit-fancy parrot-deluxe "
        "dog-fancy horse-deluxe cat-thief cat-angel rabbit-plain",
    },
    [
        Cue(N_("Animals are offered here, in a lot. You will collect five."), at="lot"),
        Cue(N_("Take this cat."), "take"),
        Cue(N_("Two cats make a family, and each wins a medal. Take it!"), "take"),
        Cue(N_("A horse on its own wins nothing. Pass, and the lot may grow."), "pass"),
        Cue(N_("Now there are two horses: a second family. Take them."), "take"),
        Cue(N_("The owl joins any family that you like. Take it."), "take"),
        Cue(N_("Stars won you a spare card. It can replace an animal later. Keep it."), "done"),
        Cue(N_("Make your owl a cat."), "owl cat"),
        Cue(
            N_("Three cats and two horses: {mine} medals for you, and {theirs} for {name}."),
            at="open 0",
        ),
        Cue(N_("A real game has three rounds. Tap any card to see what it does.")),
    ],
)


def about(card: Card) -> str:
    if card == "owl":
        return _("It joins any species that you like.")
    power = {
        "thief": _("With two thieves, you steal a rival’s card."),
        "angel": _("With two angels, you give a card away."),
        "observer": _("With two observers, you reorder the pile."),
    }
    stars = _("Stars: {n}. The most stars win spare cards.", n=str(card.points).replace("-", "−"))
    return f"{_('In a family, it wins a medal.')} {power.get(card.role, stars)}"
