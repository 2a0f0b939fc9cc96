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
        Cue(N_("Collect five animals, to win medals. They are offered here, in a lot."), at="lot"),
        Cue(N_("Take this cat, to start a family."), "take"),
        Cue(N_("Two cats make a family, and each wins a medal. Take it!"), "take"),
        Cue(
            N_("A horse on its own wins nothing. Pass: if {name} passes too, the lot grows."),
            "pass",
        ),
        Cue(N_("Now there are two horses: a second family. Take them."), "take"),
        Cue(N_("The owl joins any family that you like. Take it."), "take"),
        Cue(
            N_("Your animals’ stars won you a spare, called a closed card. Keep it for later."),
            "done",
        ),
        Cue(N_("Make your owl a third cat."), "owl cat"),
        Cue(
            N_("Three cats and two horses win you {mine} medals. {name}’s two dogs win {theirs}."),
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
