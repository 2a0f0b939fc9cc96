"""Lesson 2: a frequency settles only over many trials."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from random import Random

import htpy as h

import cardkit as ck
from cardkit.display.numbers import percent
from cardkit.games.perlin import Perlin
from cardkit.i18n import Messages
from cardkit.odds import Answer
from cardkit_widgets.lessons.blocks import (
    Deal,
    Misconception,
    Plan,
    Prediction,
    Question,
    Reveal,
    Trial,
    draw,
    exact,
    nearest_ten,
    pick,
    share,
    tens,
)
from cardkit_widgets.lessons.course import CourseLesson
from cardkit_widgets.lessons.dials import Dials
from cardkit_widgets.lessons.pictures import (
    equals,
    faces,
    figure,
    formula,
    hand,
    hands,
    meter,
    mini,
    moral,
    product,
    ratio,
    say,
    where,
    working,
)
from cardkit_widgets.page.request import link

_ = Messages(__file__)

DECK, HAND, SHOWN = Perlin.deck, 5, 20
KING, KINGS, CARDS = DECK.card("king"), DECK.count("king"), len(DECK)


def a_king(cards: int = HAND) -> Answer:
    mine = ck.position("perlin", hand="? " * cards)["hand"].named(_("your hand"))
    return ck.P(mine.count("king") >= 1)


@cache
def chances() -> dict[str, Fraction]:
    return {"king": exact(a_king()), "none": 1 - exact(a_king())}


def first_hand(rng: Random) -> Deal:
    seed = int(rng.random() * 10**6)
    cards = ck.new_game("perlin", seed=seed).zones["hand 0"]
    kings = where(cards, lambda card: card == KING)
    return Deal(
        "king" if kings else "none", hand(cards, lit=kings), link("/play/perlin", seed=seed)
    )


def no_king(cards: int) -> str:
    return product([(CARDS - KINGS - drawn, CARDS - drawn) for drawn in range(cards)])


class Kings(CourseLesson):
    def predict(self) -> Prediction:
        scene = [
            say(
                _(
                    "In Perlin Pinpin, a king wakes a sleeping queen. You want one in your first "
                    "hand!"
                )
            ),
            hands(
                hand([KING], _("{kings} kings in {cards} cards", kings=KINGS, cards=CARDS)),
                hand([None] * HAND, _("Your {n} cards", n=HAND), deck="perlin"),
            ),
        ]
        return Prediction(
            scene, _("What is the chance that your hand has at least one king?"), tens()
        )

    def trial(self) -> Trial:
        outcomes = {"king": _("At least one king"), "none": _("No king")}
        measure = share(_("Hands with a king"), ["king"], outcomes)
        return Trial(
            _("Deal some first hands. How many have a king?"),
            outcomes,
            first_hand,
            chances,
            [measure],
        )

    def reveal(self) -> Reveal:
        chance = chances()["king"]
        sentence = _(
            "A little under half of all hands have a king. A few hands can be far from that. The "
            "whole class usually comes close."
        )
        traps = {
            nearest_ten(Fraction(HAND * KINGS, CARDS)): "adding",
            nearest_ten(Fraction(KINGS, CARDS)): "one-card",
        }
        return Reveal(nearest_ten(chance), percent(chance), sentence, traps)

    def misconceptions(self) -> dict[str, Misconception]:
        return {
            "small-sample": Misconception(
                _("Trusting a small sample as much as a large one"),
                _("A few hands jump about a lot. Many hands stay close to the true chance."),
            ),
            "adding": Misconception(
                _("Adding the chance of each card"),
                _("Did you add the chance for each card? That counts a hand with two kings twice."),
            ),
            "one-card": Misconception(
                _("Giving the chance for one card, not for the hand"),
                _("That is the chance for just one card. A hand gives you several tries."),
            ),
            "odds": Misconception(
                _("Dividing by the failures, not by all the trials"),
                _(
                    "You compared the hands with a king to the hands without. Compare them to all "
                    "the hands."
                ),
            ),
        }

    def explore(self, dials: Dials) -> h.Node:
        dials.task = _(
            "Sam adds up the chance for each card, and gets too much. Why? Look for hands with "
            "two kings. Then try bigger hands."
        )
        size = dials.slider(_("Cards in a hand"), range(1, 11), HAND)
        dials.again(_("Deal again"))
        dealt = [draw(dials.rng, DECK, 10)[:size] for _hand in range(SHOWN)]
        counts = [cards.count(KING) for cards in dealt]
        rows = [
            h.div(class_={"ck-hit": n})[
                [mini(card if card == KING else None) for card in cards], n > 1 and h.b[f"×{n}"]
            ]
            for cards, n in zip(dealt, counts, strict=True)
        ]
        summary = _(
            "In these {n} hands. Kings: {kings}. Hands with a king: {hands}.",
            n=SHOWN,
            kings=sum(counts),
            hands=sum(map(bool, counts)),
        )
        added = Fraction(size * KINGS, CARDS)
        return [
            faces([KING]),
            figure(summary, rows, kind="ck-many"),
            formula(summary),
            meter(
                _("Adding counts kings: {sum}", sum=f"{size} × {KINGS}/{CARDS}"), added, other=True
            ),
            meter(_("The true chance counts hands"), a_king(size)),
            added > 1 and h.p[h.b[_("More than certain? Adding must be wrong!")]],
        ]

    def why(self) -> h.Node:
        king, none = chances().values()
        return [
            say(
                _("A hand with two kings is still only one hand. So adding gives too much."),
                _(
                    "Think of the opposite: no king at all. {others} of the {cards} cards are not "
                    "kings. Each card that you get must be one of those.",
                    others=CARDS - KINGS,
                    cards=CARDS,
                ),
            ),
            formula(f"{no_king(HAND)} {equals(none)}"),
            say(_("All the other hands have a king.")),
            formula(f"{percent(1)} − {percent(none)} = {percent(king)}"),
            moral(
                _("A frequency is what happened. A chance is what to expect in the long run."),
                _("The more trials, the closer the two tend to be."),
            ),
            working(a_king()),
        ]

    def questions(self, rng: Random) -> list[Question]:
        dealt = pick(rng, (20, 25, 40, 50))
        hits = pick(rng, range(dealt * 3 // 10, dealt // 2))
        few, many, high = (
            pick(rng, (5, 10)),
            pick(rng, (100, 200, 300)),
            Fraction(pick(rng, (7, 8)), 10),
        )
        size = pick(rng, (2, 3, 4))
        none = 1 - exact(a_king(size))
        return [
            Question(
                _(
                    "Sam deals {n} hands, and {hits} of them have a king. What is the frequency "
                    "of hands with a king?",
                    n=dealt,
                    hits=hits,
                ),
                Fraction(hits, dealt),
                _("Divide the hands with a king by all the hands."),
                ratio(hits, dealt),
                {"odds": Fraction(hits, dealt - hits)},
            ),
            Question(
                _(
                    "Ali deals {few} hands. Zoe deals {many}. Who is more likely to find a king "
                    "in {share} of their hands, or more?",
                    few=few,
                    many=many,
                    share=percent(high),
                ),
                "few",
                _("Think of the dots. Who strayed further: one learner, or the whole class?"),
                _(
                    "Ali. {share} is far from the true {chance}, and a large sample hardly ever "
                    "strays that far.",
                    share=percent(high),
                    chance=percent(chances()["king"]),
                ),
                {"small-sample": "same"},
                {"few": _("Ali"), "many": _("Zoe"), "same": _("They are equally likely")},
            ),
            Question(
                _(
                    "With only {n} cards, the chance of no king is {none}. What is the chance of "
                    "at least one king?",
                    n=size,
                    none=percent(none, 2),
                ),
                1 - none,
                _("A hand has either no king or at least one. Together, that is all the hands."),
                f"{percent(1)} − {percent(none, 2)} = {percent(1 - none, 2)}",
                {"adding": Fraction(size * KINGS, CARDS), "one-card": Fraction(KINGS, CARDS)},
                picture=hand([None] * size, deck="perlin"),
            ),
        ]

    def plan(self) -> Plan:
        return Plan(
            _(
                "Estimate a chance from a frequency, and see that a large sample is more reliable "
                "than a small one."
            ),
            "7.SP.C.6",
            "cycle 4",
            _(
                "Shuffle the {cards} playing cards, without the queens. Deal {n}. Is there a "
                "king? Put them back and shuffle again.",
                cards=CARDS,
                n=HAND,
            ),
            [
                _("Two of you got very different results. Did one of you deal badly?"),
                _("Whose figure would you trust: yours, or the class’s? Why?"),
                _("What would adding the chances give for a hand of ten cards?"),
            ],
            _(
                "Say “so many hands out of ten” before any percentage. The product is there to be "
                "read, not learnt."
            ),
            _(
                "How many cards must a hand have for a king to be likelier than not? And to be "
                "certain?"
            ),
        )


LESSON = Kings(2)
