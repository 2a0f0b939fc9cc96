"""Lesson 1: results are not equally likely, because some can be made in more ways."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import comb
from random import Random

import htpy as h

import cardkit as ck
from cardkit.cards import Card
from cardkit.display.numbers import decimal, percent
from cardkit.games.animalia import FULL, SPECIES, Animalia, most_medals
from cardkit.i18n import Messages
from cardkit.names import value_name
from cardkit_widgets import art
from cardkit_widgets.lessons.blocks import (
    Deal,
    Misconception,
    Plan,
    Prediction,
    Question,
    Reveal,
    Trial,
    draw,
    pick,
    share,
)
from cardkit_widgets.lessons.course import CourseLesson
from cardkit_widgets.lessons.dials import Dials
from cardkit_widgets.lessons.pictures import (
    caption,
    drawing,
    formula,
    hand,
    hands,
    label,
    moral,
    ratio,
    say,
    shape,
)

_ = Messages(__file__)

DECK, SCORES = Animalia.deck, range(FULL + 1)
HANDS = comb(len(DECK), FULL)
ROLES = ("plain", "fancy", "angel", "deluxe", "observer")


def animals(kinds: Sequence[str]) -> list[Card]:
    """A hand of these kinds, with no card twice."""
    return [
        DECK.card(kind if kind == "owl" else f"{kind}-{role}")
        for kind, role in zip(kinds, ROLES, strict=True)
    ]


def score(cards: Sequence[Card]) -> int:
    return most_medals(card.kind for card in cards)


def medals(n: int) -> str:
    return _.plural("{n} medal", "{n} medals", n)


def scoring(cards: Sequence[Card]) -> list[int]:
    """The places of the cards that earn a medal. The owl goes to a lone animal if it can."""
    kinds = [card.kind for card in cards]
    lone = [i for i, kind in enumerate(kinds) if kinds.count(kind) == 1 and kind != "owl"]
    return [i for i in range(len(kinds)) if i not in lone["owl" in kinds :]]


def scored(cards: Sequence[Card]) -> h.Node:
    return hand(cards, medals(score(cards)), lit=scoring(cards))


@cache
def chances() -> dict[str, Fraction]:
    dealt = ck.position("animalia", hand="? " * FULL)["hand"]
    law = dealt.map(most_medals, by="kind").distribution()
    return {str(n): law[n] for n in SCORES}


def five_cards(rng: Random) -> Deal:
    cards = draw(rng, DECK, FULL)
    return Deal(str(score(cards)), hand(cards, lit=scoring(cards)))


def commonest() -> str:
    return max(chances(), key=chances().__getitem__)


class Medals(CourseLesson):
    def predict(self) -> Prediction:
        scene = [
            say(
                _(
                    "In Animalia, two or more animals of one species win a medal each. A lone "
                    "animal wins nothing. The owl joins any species that you like."
                )
            ),
            hands(
                scored(animals(["dog", "dog", "dog", "cat", "horse"])),
                scored(animals(["cat", "cat", "rabbit", "owl", "parrot"])),
            ),
        ]
        choices = {str(n): medals(n) for n in SCORES} | {"equal": _("All equally likely")}
        return Prediction(
            scene, _("You are dealt five cards. Which score comes up most often?"), choices
        )

    def trial(self) -> Trial:
        outcomes = {str(n): medals(n) for n in SCORES}
        measures = [
            share(_("Hands with {medals}", medals=medals(n)), [str(n)], outcomes) for n in (2, 3, 4)
        ]
        return Trial(
            _("Deal five cards. The raised ones win a medal."),
            outcomes,
            five_cards,
            chances,
            measures,
        )

    def reveal(self) -> Reveal:
        best = commonest()
        sentence = _(
            "It comes up in {share} of hands. Two more surprises: four medals are commoner than "
            "three, and one medal never happens.",
            share=percent(chances()[best], 0),
        )
        return Reveal(best, medals(int(best)), sentence, {"equal": "equiprobable"})

    def misconceptions(self) -> dict[str, Misconception]:
        return {
            "equiprobable": Misconception(
                _("Taking all results to be equally likely"),
                _(
                    "You gave every result the same chance. But some can be made in many more "
                    "ways than others."
                ),
            ),
            "ways": Misconception(
                _("Giving the percentage in place of the count"),
                _("That is the number for a hundred hands. How many hundreds are there here?"),
            ),
        }

    def explore(self, dials: Dials) -> h.Node:
        dials.task = _(
            "Tap a card to change its animal. Can you make every score? The last card can be the "
            "owl."
        )
        options = [SPECIES] * (FULL - 1) + [(*SPECIES, "owl")]
        kinds = [dials.value(f"card{i}", options[i], SPECIES[i]) for i in range(FULL)]
        cards = animals(kinds)
        buttons = [
            dials.button(
                f"card{i}",
                options[i][options[i].index(kind) - 1],
                class_={"ck-lit": i in scoring(cards)},
            )[art.image(cards[i])]
            for i, kind in enumerate(kinds)
        ]
        parts: list[h.Node] = []
        for n in SCORES:
            left, chance, mine = 12 + 85 * n, chances()[str(n)], n == score(cards)
            squares = round(100 * chance)
            parts += [
                shape(
                    "rect",
                    "first" if mine else "pale",
                    x=left + 14 * (i % 5),
                    y=130 - 14 * (i // 5),
                    width=12,
                    height=12,
                    rx=3,
                )
                for i in range(squares)
            ]
            look = "strong" if mine else ""
            number, unit = medals(n).split(maxsplit=1)
            parts += [
                label(left + 34, 162, number, look),
                label(left + 34, 179, unit),
                label(left + 34, 136 - 14 * ((squares + 4) // 5), percent(chance, 0), look),
            ]
        ways = _(
            "{medals}. Hands with this score: {ways} out of {hands}.",
            medals=medals(score(cards)),
            ways=decimal(chances()[str(score(cards))] * HANDS),
            hands=decimal(HANDS),
        )
        spoken = ", ".join(f"{medals(n)} {percent(chances()[str(n)], 0)}" for n in SCORES)
        return [
            h.div(".ck-hand")[h.div[buttons]],
            formula(ways),
            drawing(spoken, 520, 186, parts),
            caption(_("Each square is one hand in a hundred.")),
        ]

    def why(self) -> h.Node:
        return [
            say(
                _(
                    "Every hand is as likely as any other. But a score is not a hand: many hands "
                    "share it."
                ),
                _(
                    "Three medals need three of a kind. Four medals only need two pairs, and the "
                    "owl can help."
                ),
            ),
            hands(
                *(
                    hand(
                        cards,
                        f"{medals(score(cards))} · {percent(chances()[str(score(cards))], 0)}",
                        lit=scoring(cards),
                    )
                    for cards in map(
                        animals,
                        (
                            ["cat", "cat", "cat", "dog", "rabbit"],
                            ["cat", "cat", "dog", "dog", "rabbit"],
                        ),
                    )
                )
            ),
            say(
                _(
                    "And one medal? Medals start with a pair. So that score is impossible: its "
                    "chance is zero."
                )
            ),
            moral(
                _("Count the ways, not the results."),
                _("When all ways are equally likely: chance = ways that work ÷ all the ways."),
            ),
        ]

    def questions(self, rng: Random) -> list[Question]:
        wanted = draw(rng, SPECIES, pick(rng, (1, 2, 3)))
        top, family = ck.position("animalia")["pile"][0], len(DECK) // len(SPECIES)
        kinds = [*SPECIES, "owl"]
        target, dealt = pick(rng, (2, 3, 4)), pick(rng, (300, 600, 900, 1200))
        rate = round(chances()[str(target)], 2)
        a, b = draw(rng, (0, 2, 3, 4, 5), 2)
        return [
            Question(
                _.plural(
                    "The deck has {each} cards of each species, and one owl, which here has no "
                    "species. You draw one card. What is the chance that it is of this species: "
                    "{species}?",
                    "The deck has {each} cards of each species, and one owl, which here has no "
                    "species. You draw one card. What is the chance that it is of one of these "
                    "species: {species}?",
                    len(wanted),
                    each=family,
                    species=", ".join(value_name("animalia", "species", kind) for kind in wanted),
                ),
                ck.P(top.matches(wanted)),
                _(
                    "Count cards, not species. How many cards are there in all? Do not forget the "
                    "owl."
                ),
                ratio(family * len(wanted), len(DECK)),
                {"equiprobable": Fraction(len(wanted), len(kinds))},
                picture=hands(
                    *(
                        hand([card], f"× {1 if card == 'owl' else family}")
                        for card in [*animals(SPECIES), DECK.card("owl")]
                    )
                ),
            ),
            Question(
                _(
                    "{ways_a} hands score {a}, and {ways_b} hands score {b}. Which score is more "
                    "likely?",
                    a=medals(a),
                    b=medals(b),
                    ways_a=decimal(chances()[str(a)] * HANDS),
                    ways_b=decimal(chances()[str(b)] * HANDS),
                ),
                max(str(a), str(b), key=chances().__getitem__),
                _("Every hand is equally likely. Which score has more hands?"),
                _(
                    "The score with more hands is more likely. {a}: {share_a}. {b}: {share_b}.",
                    a=medals(a),
                    b=medals(b),
                    share_a=percent(chances()[str(a)]),
                    share_b=percent(chances()[str(b)]),
                ),
                {"equiprobable": "same"},
                {str(a): medals(a), str(b): medals(b), "same": _("Neither: it is all luck")},
            ),
            Question(
                _(
                    "Say that {share} of hands score {medals}. A class deals {n} hands. How many "
                    "should have that score, on average?",
                    share=percent(rate),
                    medals=medals(target),
                    n=dealt,
                ),
                rate * dealt,
                _("Work out {share} of {n}.", share=percent(rate), n=dealt),
                f"{decimal(rate)} × {dealt} = {decimal(rate * dealt)}",
                {"equiprobable": Fraction(dealt, len(SCORES)), "ways": 100 * rate},
                is_chance=False,
            ),
        ]

    def plan(self) -> Plan:
        return Plan(
            _(
                "Tell equally likely outcomes from results that are not, and place events from "
                "impossible to certain."
            ),
            "7.SP.C.5, 7.SP.C.7",
            "cycle 4",
            _(
                "Shuffle the {cards} Animalia cards. Deal five and count your medals, with the "
                "owl at its best. Put them back and shuffle again.",
                cards=len(DECK),
            ),
            [
                _("Nobody scored one medal. Is that bad luck, or is there a reason?"),
                _("Which different hands make four medals? And three?"),
                _("What is equally likely here, if the scores are not?"),
            ],
            _(
                "Score a few hands together first. Let learners sort their hands into piles by "
                "score."
            ),
            _("Show that a hand with the owl, at its best, never scores three."),
        )


LESSON = Medals(1)
