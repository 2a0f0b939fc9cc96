"""Lesson 5: a chance belongs to someone, and follows what they know, whenever they learn it."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from random import Random

import htpy as h

import cardkit as ck
from cardkit.cards import Card
from cardkit.display.numbers import fraction
from cardkit.games.gabo import Gabo
from cardkit.i18n import Messages
from cardkit.odds import Answer
from cardkit_widgets.lessons.blocks import (
    Deal,
    Exercise,
    Misconception,
    Plan,
    Prediction,
    Question,
    Reveal,
    Trial,
    draw,
    exact,
    pick,
    share,
)
from cardkit_widgets.lessons.course import (
    FIRST,
    FOUR,
    SECOND,
    CourseLesson,
    four_chances,
    four_labels,
    which,
)
from cardkit_widgets.lessons.dials import Dials
from cardkit_widgets.lessons.pictures import (
    avatar,
    caption,
    faces,
    figure,
    formula,
    hand,
    hands,
    mini,
    moral,
    ratio,
    say,
    working,
)
from cardkit_widgets.page.request import link

_ = Messages(__file__)

DECK = Gabo.deck
KINGS = [card for card in DECK if card.rank == "K"]
RED = [card for card in KINGS if not card.points]
DISCARD, LATER = "9D", "KD"
SEEN = (
    ("? ? 3S 5H", "? ? ? ?", "? ? ? ?"),
    ("? ? ? ?", "? ? KH 8C", "? ? ? ?"),
    ("7C ? ? ?", "? ? ? ?", "? ? 4D JS"),
)
"""The three hands, as each of the three seats knows them."""


def red_king(seat: int, later: bool) -> Answer:
    """The chance, for `seat`, that seat 0's first card is a red king."""
    me, left, right = SEEN[seat]
    spot = ck.position("gabo", me=me, left=left, right=right, discard=DISCARD, drawn=LATER * later)
    return ck.P(spot["me"][0].named(_("your card")).matches(RED))


@cache
def chances() -> dict[str, Fraction]:
    pile = ck.position(KINGS)["pile"]
    return four_chances(pile[0].matches(RED), pile[1].matches(RED))


def two_kings(rng: Random) -> Deal:
    first, second = draw(rng, KINGS, 2)
    picture = hands(
        hand([first], _("Dealt first, seen last"), lit=[0] * (first in RED)),
        hand([second], _("Dealt second, seen first")),
    )
    return Deal(which(first in RED, second in RED), picture)


def after_seeing(cards: Sequence[Card]) -> Answer:
    return ck.P(ck.position("gabo", seen=cards)["pile"][0].matches(RED))


class Information(CourseLesson):
    def predict(self) -> Prediction:
        scene = [
            say(
                _(
                    "In Gabo a red king is the best card. You know two of your cards, and the "
                    "discard. So the raised card is a red king with chance {chance}.",
                    chance=fraction(exact(red_king(0, False))),
                )
            ),
            hands(
                hand(DECK.parse(SEEN[0][0]), _("Your hand"), deck="gabo", lit=[0]),
                hand(DECK.parse(DISCARD), _("Discard")),
                hand(DECK.parse(LATER), _("Drawn later")),
            ),
            say(
                _(
                    "Then you draw a card from the pile. It is a red king! Nobody has touched "
                    "your hand."
                )
            ),
        ]
        choices = {
            "same": _("It stays the same: my card was dealt before"),
            "down": _("It goes down"),
            "up": _("It goes up"),
            "zero": _("It drops to zero"),
        }
        return Prediction(
            scene, _("What happens to the chance that the raised card is a red king?"), choices
        )

    def trial(self) -> Trial:
        outcomes = four_labels(
            _("Red, then red"), _("Red, then black"), _("Black, then red"), _("Black, then black")
        )
        measures = [
            share(_("First is red, when the second is red"), FIRST, SECOND),
            share(_("First is red, in all deals"), FIRST, FOUR),
        ]
        return Trial(
            _(
                "Red kings are rare, so try it with just the four kings. Deal one, then another. "
                "Does the second say anything about the first?"
            ),
            outcomes,
            two_kings,
            chances,
            measures,
            each=20,
        )

    def reveal(self) -> Reveal:
        before, after = (fraction(exact(red_king(0, later))) for later in (False, True))
        sentence = _(
            "It falls from {before} to {after}: it is about halved. With the four kings, "
            "it falls from {small_before} to {small_after}.",
            before=before,
            after=after,
            small_before=self.trial().exact(1),
            small_after=self.trial().exact(),
        )
        return Reveal("down", _("It goes down"), sentence, {"same": "time"})

    def misconceptions(self) -> dict[str, Misconception]:
        return {
            "time": Misconception(
                _("Believing that a later event cannot bear on an earlier one"),
                _(
                    "The later card did not change the earlier one. It changed what you know "
                    "about it."
                ),
            ),
            "whole-deck": Misconception(
                _("Ignoring the cards already seen"),
                _(
                    "You used the whole deck. A face-down card cannot be one that you have seen "
                    "elsewhere."
                ),
            ),
        }

    def explore(self, dials: Dials) -> h.Node:
        dials.task = _("One card, three players. Look through each player’s eyes. Who is right?")
        names = [_("You"), _("Panda"), _("Octopus")]
        seat = dials.choice(
            "seat", _("Through the eyes of"), {i: [avatar(i), name] for i, name in enumerate(names)}
        )
        later = dials.switch("later", _("Show everyone the next card"))
        rows = [DECK.parse(row) for row in SEEN[seat]]
        shown = DECK.parse([DISCARD, LATER if later else None])
        spied = rows[0][0]
        possible = (
            [spied] if spied else DECK.without([*shown, *(card for row in rows for card in row)])
        )
        summary = _(
            "Cards that it can be: {n}. Red kings among them: {kings}.",
            n=len(possible),
            kings=sum(card in RED for card in possible),
        )
        wall = [
            mini(card, "lit" * (card in RED)) if card in possible else mini(None, "gone")
            for card in sorted(DECK, key=lambda card: card.points)
        ]
        return [
            h.div(".ck-small")[
                hands(
                    *(
                        hand(row, names[i], deck="gabo", lit=[0] * (not i))
                        for i, row in enumerate(rows)
                    ),
                    hand(shown, _("Table"), deck="gabo"),
                )
            ],
            spied and caption(_("Octopus has spied on your card.")),
            faces(possible),
            figure(summary, wall, kind="ck-wall", style="--across:18"),
            formula(
                summary, " ", _("Chance: {chance}", chance=fraction(exact(red_king(seat, later))))
            ),
        ]

    def why(self) -> h.Node:
        unseen = len(DECK) - 3
        return [
            say(
                _(
                    "Your card can be any card that you have not seen. At first there are {n} of "
                    "those, with both red kings.",
                    n=unseen,
                )
            ),
            formula(ratio(len(RED), unseen)),
            say(
                _(
                    "Then you see one red king somewhere else. Cross it off the list. It makes no "
                    "difference that it was dealt later."
                )
            ),
            formula(ratio(len(RED) - 1, unseen - 1)),
            moral(
                _(
                    "A chance measures what someone knows. Two players can give different chances "
                    "for one card, and both be right."
                )
            ),
            working(red_king(0, True)),
        ]

    def questions(self, rng: Random) -> list[Question]:
        plain = draw(rng, DECK.without(RED), 12)
        seen, more = plain[: pick(rng, range(5, 10))], pick(rng, range(2, 7))
        later = [*plain[3 : 2 + more], RED[0]]
        red, black = pick(rng, range(2, 6)), pick(rng, range(2, 6))
        pile = ck.position({"red": red, "black": black})["pile"]
        hint = _("List the cards that it can still be. How many of those would do?")
        whole = Fraction(len(RED), len(DECK))
        return [
            Question(
                _(
                    "You have seen these {n} of the {cards} cards. What is the chance that a "
                    "rival’s face-down card is a red king?",
                    n=len(seen),
                    cards=len(DECK),
                ),
                after_seeing(seen),
                hint,
                ratio(len(RED), len(DECK) - len(seen)),
                {"whole-deck": whole},
                picture=hand(seen),
            ),
            Question(
                _(
                    "Your card is dealt face down. You see three cards then, and {n} more later, "
                    "one of them a red king. What is now the chance that your card is a red king?",
                    n=more,
                ),
                after_seeing(plain[:3] + later),
                hint,
                ratio(len(RED) - 1, len(DECK) - 3 - more),
                {"time": after_seeing(plain[:3]), "whole-deck": whole},
                picture=hands(hand(plain[:3], _("At the deal")), hand(later, _("Later"))),
            ),
            Question(
                _(
                    "A small pack has {red} red cards and {black} black ones. You deal one face "
                    "down. The second card is red. What is the chance that the first is red?",
                    red=red,
                    black=black,
                ),
                ck.P(pile[0].kind == "red", given=pile[1].kind == "red"),
                hint,
                ratio(red - 1, red + black - 1),
                {"time": Fraction(red, red + black)},
            ),
        ]

    def table(self) -> str:
        return link(
            "/play/gabo", players=3, setup=f"hand 0:{SEEN[0][0]};discard:{DISCARD};pile:{LATER}"
        )

    def exercises(self) -> list[Exercise]:
        spot = (
            'spot = ck.position("gabo", me="? ? 3S 5H", discard="9D")\n'
            'mine, top = spot["me"][0], spot["pile"][0]'
        )
        return [
            Exercise(
                _("Find the chance that your first card is worth 3 points or fewer."),
                spot,
                "ck.P(mine.points <= 3)",
                "ck.P(mine.points <= ...)",
            ),
            Exercise(
                _("Find the same chance, given that the top of the pile is an ace."),
                spot,
                'ck.P(mine.points <= 3, given=top.rank == "A")',
                'ck.P(..., given=top.rank == "A")',
            ),
        ]

    def plan(self) -> Plan:
        return Plan(
            _(
                "Understand a conditional probability as a count over what is still possible, in "
                "whatever order the facts arrive."
            ),
            "HSS-CP.A.3",
            "seconde",
            _(
                "Shuffle the four kings. Deal one face down, and a second face up. Then turn the "
                "first over. Note both colours, in the order dealt."
            ),
            [
                _("What if the next two cards were both red kings?"),
                _("The card did not change. So what did?"),
                _("Three players give three chances. Would you bet against any of them?"),
            ],
            _("List the twelve ordered pairs of kings, and cross out those whose second is black."),
            _(
                "Show that, averaged over all that the next card can be, the chance stays what it "
                "was."
            ),
        )


LESSON = Information(5)
