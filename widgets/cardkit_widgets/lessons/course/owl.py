"""Lesson 6: a condition cannot be swapped round."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from random import Random

import htpy as h

import cardkit as ck
from cardkit.display.numbers import decimal, percent
from cardkit.games.animalia import FULL, SPECIES, Animalia, most_medals
from cardkit.i18n import Messages
from cardkit_widgets import art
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
    nearest_ten,
    pick,
    share,
    tens,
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
from cardkit_widgets.lessons.course.medals import animals, score, scored
from cardkit_widgets.lessons.dials import Dials
from cardkit_widgets.lessons.pictures import (
    drawing,
    formula,
    given,
    hand,
    hands,
    label,
    moral,
    ratio,
    say,
    shape,
)
from cardkit_widgets.page import ui

_ = Messages(__file__)

DECK, CROWD = Animalia.deck, 1000


@cache
def chances() -> dict[str, Fraction]:
    dealt = ck.position("animalia", hand="? " * FULL)["hand"]
    return four_chances(dealt.count("owl") == 1, dealt.map(most_medals, by="kind") == FULL)


def five_cards(rng: Random) -> Deal:
    cards = draw(rng, DECK, FULL)
    return Deal(which("owl" in cards, score(cards) == FULL), scored(cards))


def crowd() -> list[int]:
    """The four outcomes among a thousand hands, rounded so that they add up."""
    counts = [round(CROWD * chances()[outcome]) for outcome in FOUR[:3]]
    return [*counts, CROWD - sum(counts)]


def two_way(both: int, owl: int, five: int, neither: int) -> h.Node:
    total = _("Total")
    rows = [
        (_("Five medals"), both, five),
        (_("Fewer"), owl, neither),
        (total, both + owl, five + neither),
    ]
    return ui.data_table(
        _("Hands"),
        ["", _("Owl"), _("No owl"), total],
        [[name, a, b, decimal(a + b)] for name, a, b in rows],
    )


class Owl(CourseLesson):
    def predict(self) -> Prediction:
        scene = [
            say(
                _(
                    "Five medals is the top score in Animalia: every animal has a family. The owl "
                    "helps, as it joins any species."
                )
            ),
            hands(
                scored(animals(["cat", "cat", "dog", "dog", "owl"])),
                scored(animals(["horse", "horse", "horse", "parrot", "parrot"])),
            ),
            say(
                _(
                    "Of the hands that have the owl, {share} score five medals.",
                    share=percent(self.trial().exact(1), 0),
                )
            ),
        ]
        return Prediction(
            scene,
            _("A friend’s hand scores five medals. What is the chance that she has the owl?"),
            tens(),
        )

    def trial(self) -> Trial:
        outcomes = four_labels(
            _("Owl, five medals"),
            _("Owl, fewer medals"),
            _("No owl, five medals"),
            _("No owl, fewer medals"),
        )
        measures = [
            share(_("The owl, among five-medal hands"), FIRST, SECOND),
            share(_("Five medals, among owl hands"), SECOND, FIRST),
        ]
        return Trial(
            _("Deal five cards. Is the owl there? Are there five medals?"),
            outcomes,
            five_cards,
            chances,
            measures,
            each=40,
        )

    def reveal(self) -> Reveal:
        chance, swapped = self.trial().exact(), self.trial().exact(1)
        sentence = _(
            "That is about twice the {swapped} that you were told. Yet most five-medal hands have "
            "no owl at all.",
            swapped=percent(swapped, 0),
        )
        return Reveal(
            nearest_ten(chance), percent(chance), sentence, {nearest_ten(swapped): "inverse"}
        )

    def misconceptions(self) -> dict[str, Misconception]:
        return {
            "inverse": Misconception(
                _("Swapping the event and the condition"),
                _(
                    "You turned the question round. Start from what you know: that is the group "
                    "to divide by."
                ),
            ),
            "joint": Misconception(
                _("Confusing “given” with “and”"),
                _(
                    "You divided by everything. That gives “both at once”. Keep only the group "
                    "that you are told about."
                ),
            ),
        }

    def explore(self, dials: Dials) -> h.Node:
        dials.task = _(
            "Here are {n} typical hands, one mark each. The squares have both the owl and"
            " five medals. Choose what you know: the frame moves, but always holds the "
            "squares.",
            n=decimal(CROWD),
        )
        known = dials.choice(
            "known",
            _("What I know"),
            {"five": _("Five medals"), "owl": _("Owl"), "all": _("Nothing")},
        )
        inside, box = {
            "five": (SECOND, (84, 60, 432, 48)),
            "owl": (FIRST, (84, 60, 74, 236)),
            "all": (FOUR, (84, 60, 432, 236)),
        }[known]
        counts = dict(zip(FOUR, crowd(), strict=True))
        parts: list[h.Node] = []
        for outcome, n in counts.items():
            left, across = (
                (94, 7) if outcome in FIRST else (170, 38 if outcome == "neither" else 20)
            )
            top, gap = (70, 9) if outcome in SECOND else (118, 8)
            look = "squares" if outcome == "both" else "dots"
            path = "".join(
                f"M{left + 9 * (i % across)} {top + gap * (i // across)}h.01" for i in range(n)
            )
            parts.append(shape("path", look if outcome in inside else f"{look} faint", d=path))
        parts += [
            shape(
                "image", href=art.uri(art.face(DECK.card("owl"))), x=102, y=0, width=40, height=56
            ),
            shape("image", href=art.uri(art.token("cat")), x=22, y=52, width=38, height=38),
            label(336, 48, _("No owl"), "strong"),
            label(38, 104, decimal(FULL), "strong"),
            label(38, 200, f"< {FULL}", "strong"),
            shape(
                "rect", "frame", rx=8, **dict(zip(("x", "y", "width", "height"), box, strict=True))
            ),
        ]
        among = sum(counts[outcome] for outcome in inside)
        summary = _(
            "Hands in the frame: {n}. With the owl and five medals: {both}.",
            n=decimal(among),
            both=counts["both"],
        )
        return [
            drawing(summary, 520, 300, parts),
            formula(summary, h.br, ratio(counts["both"], among)),
        ]

    def why(self) -> h.Node:
        both, owl, five, _neither = crowd()
        has_owl, has_five = _("owl"), _("five")
        return [
            say(
                _(
                    "Sort {n} typical hands in a two-way table. The counts are rounded.",
                    n=decimal(CROWD),
                )
            ),
            two_way(*crowd()),
            say(
                _(
                    "Both questions count the same {n} hands. One divides by a row, the other by "
                    "a column.",
                    n=both,
                )
            ),
            formula(
                given(has_owl, has_five),
                f" ≈ {both}/{both + five} ≈ {percent(self.trial().exact(), 0)}",
            ),
            formula(
                given(has_five, has_owl),
                f" ≈ {both}/{both + owl} ≈ {percent(self.trial().exact(1), 0)}",
            ),
            moral(
                _(
                    "“A given B” and “B given A” are different questions. Divide by the group "
                    "that you know you are in."
                )
            ),
        ]

    def questions(self, rng: Random) -> list[Question]:
        both, owl, five, total = (
            pick(rng, range(8, 14)),
            pick(rng, range(40, 52)),
            pick(rng, range(14, 20)),
            400,
        )
        table = two_way(both, owl, five, total - both - owl - five)
        species, stars = pick(rng, SPECIES), pick(rng, (2, 3))
        card = ck.position("animalia")["pile"][0]
        kind, starred = card.kind == species, card.points >= stars
        family = [each for each in DECK if each.kind == species]
        shining = sum(each.points >= stars for each in family)
        hint = _("Find the group that you are told about. Its total goes underneath.")
        return [
            Question(
                _(
                    "A class dealt these hands. One of those with five medals is picked at "
                    "random. What is the chance that it has the owl?"
                ),
                Fraction(both, both + five),
                hint,
                ratio(both, both + five),
                {"inverse": Fraction(both, both + owl), "joint": Fraction(both, total)},
                picture=table,
            ),
            Question(
                _(
                    "In the same table, a hand with the owl is picked at random. What is the "
                    "chance that it has fewer than five medals?"
                ),
                Fraction(owl, both + owl),
                hint,
                ratio(owl, both + owl),
                {"inverse": Fraction(owl, total - both - five), "joint": Fraction(owl, total)},
                picture=table,
            ),
            Question(
                _(
                    "Each of the five species has these seven cards. The owl has no stars. You "
                    "draw a card with at least {n} stars. What is the chance that it is of this "
                    "species?",
                    n=stars,
                ),
                ck.P(kind, given=starred),
                hint,
                ratio(shining, shining * len(SPECIES)),
                {"inverse": ck.P(starred, given=kind), "joint": ck.P(kind & starred)},
                picture=hand(family),
            ),
        ]

    def exercises(self) -> list[Exercise]:
        spot = (
            'hand = ck.position("animalia", hand="? ? ? ? ?")["hand"]\n'
            'owl, cats = hand.count("owl") == 1, hand.count("cat") >= 2'
        )
        return [
            Exercise(
                _("Find the chance of the owl, given at least two cats."),
                spot,
                "ck.P(owl, given=cats)",
                "ck.P(..., given=...)",
            ),
            Exercise(
                _("Now find the chance of at least two cats, given the owl, without given=."),
                spot,
                "ck.P(owl & cats) / ck.P(owl)",
                "ck.P(owl & cats) / ...",
            ),
        ]

    def plan(self) -> Plan:
        return Plan(
            _("Read conditional probabilities from a two-way table, in both directions."),
            "HSS-CP.A.4, HSS-CP.B.6",
            "seconde",
            _(
                "Shuffle the Animalia cards and deal five. Note whether the owl is there, and "
                "whether every animal can have a family. Put them back and shuffle."
            ),
            [
                _("Why do some of you have no result at all, or a very extreme one?"),
                _("The owl helps. So why do most top hands not have it?"),
                _("Most champions train daily. Are most people who train daily champions?"),
            ],
            _("Cover the table with paper, leaving only the row or column that is given."),
            _("When are the two conditional probabilities equal?"),
        )


LESSON = Owl(6)
