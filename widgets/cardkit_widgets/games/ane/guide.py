"""The guided round of Fais pas l'âne, and what each card does."""

from cardkit.cards import Card
from cardkit.i18n import N_, Messages
from cardkit_widgets.games.features import Cue, Goal, Guide

_ = Messages(__file__)

GOAL = Goal("cap-blue blue-day blue-night", N_("Hold just these"))
GUIDE = Guide(
    {
        "hand 0": "cap-blue blue-day green-day green-night prout .",
        "hand 1": "violet-day violet-night lime-night lime-day violet-night violet-night",
        "discard": "orange-day",
        "pile": "blue-night",
    },
    [
        Cue(N_("To win, hold just three cards: a cap, and two donkeys of its colour.")),
        Cue(
            N_("You have the blue cap and one blue donkey. Your other cards must go."), at="hand 0"
        ),
        Cue(
            N_("Match the discard’s colour, or its sun or moon. Tap your green sun donkey."),
            "lay green-day",
        ),
        Cue(
            N_("Your green donkey does not match, and you need the blue one. Draw a card."), "draw"
        ),
        Cue(N_("A second blue donkey! Keep it."), "keep"),
        Cue(
            N_("Special cards go on anything. This one makes {name} miss two turns."), "lay prout 1"
        ),
        Cue(N_("Any donkey goes on a special card. Lay your last green one!"), "lay green-night"),
        Cue(
            N_(
                "A blue cap and two blue donkeys: you win {mine} crottins, the points of this game."
            ),
            at="hand 0",
        ),
        Cue(N_("In a real game, any colour will do. Tap any card to see what it does.")),
    ],
)


def about(card: Card) -> str:
    return {
        "donkey": _("It goes on its own colour, or its own time: day or night."),
        "cap": _("With two donkeys of its colour and nothing else, it wins the round."),
        "stubborn": _("Every rival draws cards."),
        "prout": _("A rival misses two turns."),
        "sister": _("You may bet on who wins the round."),
        "swap": _("You swap hands with a rival."),
        "heehaw": _("One time in two, you draw two cards."),
    }.get(card.kind, "")
