"""Perlin Pinpin's guided round, and what each card does."""

from cardkit.cards import Card
from cardkit.i18n import N_, Messages
from cardkit_widgets.games.features import Cue, Goal, Guide

_ = Messages(__file__)

GOAL = Goal("king queen-heart", N_("Kings wake queens"))
GUIDE = Guide(
    {
        "hand 0": "king knight 2 3 5",
        "hand 1": "knight 4 7 9 10",
        "court 0": "queen-moon queen-cake",
        "court 1": "queen-heart",
        "queens": "queen-pancake",
        "pile": "dragon 1 8 6 6 9 7 2 4",
    },
    [
        Cue(N_("These queens are asleep. Each is worth 5 to 20 points."), at="queens"),
        Cue(N_("You have already woken two, worth 15. The first to 50 wins."), at="court 0"),
        Cue(N_("A king wakes a queen. Tap your king."), "king 0"),
        Cue(N_("A knight wants your new queen! You just drew a dragon, who stops him."), "dragon"),
        Cue(
            N_("Numbers wake nobody. Discard the addition 2 + 3 = 5, to draw three new cards."),
            "discard 2 3 5",
        ),
        Cue(
            N_("You have 30 points. Tap your knight, to steal {name}’s queen worth 20!"),
            "knight 1 0",
        ),
        Cue(N_("10 + 5 + 15 + 20 makes {mine} points: you win!"), at="court 0"),
        Cue(N_("Five queens win too. In a real game, tap any card to see what it does.")),
    ],
)


def about(card: Card) -> str:
    queens = {
        "queen-rose": _("She wakes a second queen."),
        **dict.fromkeys(["queen-cat", "queen-dog"], _("Nobody may hold both the Cat and the Dog.")),
    }
    return {
        "queen": f"{_('She is worth {n} points.', n=card.points)} {queens.get(card, '')}",
        "number": _("Discard it alone, in a pair or in an addition, to draw as many cards."),
        "king": _("He wakes a sleeping queen."),
        "knight": _("He steals a rival’s queen, unless a dragon stops him."),
        "potion": _("It puts a rival’s queen back to sleep, unless a wand stops it."),
        "dragon": _("It stops a knight."),
        "wand": _("It stops a potion."),
        "jester": _(
            "He turns up a card. A number is counted round, and that player wakes a queen."
        ),
    }.get(card.kind, "")
