"""Gabo's guided round, and what each card does."""

from cardkit.cards import Card
from cardkit.games.gabo import POWERS
from cardkit.i18n import N_, Messages
from cardkit_widgets.games.features import Cue, Goal, Guide

_ = Messages(__file__)

GOAL = Goal("KH AS 2D", N_("Lowest total"))
GUIDE = Guide(
    {"hand 0": "KS 9C 3S 2H", "hand 1": "QS JH 9S 8D", "discard": "AD", "pile": "6C 7H 5D KH KC"},
    [
        Cue(N_("These four cards are yours. You want their total to be low."), at="hand 0"),
        Cue(
            N_("You have seen two: a 3 and a 2. The others are a mystery, even to you."),
            at="hand 0",
        ),
        Cue(N_("An ace counts only 1. Tap it, to swap it for a mystery card."), "take 0"),
        Cue(N_("The 9 on the discard is too high to take. Draw a card instead."), "draw"),
        Cue(N_("A 7 lets you look at one of your cards. Tap the last mystery."), "peek 1"),
        Cue(N_("It is a 9: too high. Draw again."), "draw"),
        Cue(N_("A red king counts 0! Tap it, to swap it for your 9."), "swap 1"),
        Cue(
            N_("1 + 0 + 3 + 2 makes 6. Call Miaou, to bet that your total is the lowest."), "miaou"
        ),
        Cue(N_("Right! You get 0, and {name} gets their total, {theirs}. Points are bad!")),
        Cue(N_("In a real game, your cards turn back over, and a wrong Miaou costs 35.")),
    ],
)


def about(card: Card) -> str:
    power = {
        "peek": _("Just drawn, it lets you look at one of your cards."),
        "spy": _("Just drawn, it lets you look at a rival’s card."),
        "trade": _("Just drawn, it lets you trade a card with a rival."),
    }
    return f"{_('It counts {n}.', n=card.points)} {power.get(POWERS.get(card.rank, ''), '')}"
