"""Lesson 13: a count strays further as deals add up, while its frequency closes in."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import comb, sqrt
from random import Random
from typing import Any

import htpy as h

from cardkit.display.numbers import decimal, percent
from cardkit.i18n import Messages
from cardkit_widgets import art
from cardkit_widgets.lessons.blocks import (
    CLASS_SIZE,
    Deal,
    Exercise,
    Measure,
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
from cardkit_widgets.lessons.course import (
    CourseLesson,
    kings,
)
from cardkit_widgets.lessons.course.kings import DECK, HAND, KING
from cardkit_widgets.lessons.dials import Dials
from cardkit_widgets.lessons.pictures import (
    caption,
    choose,
    drawing,
    equals,
    faces,
    figure,
    formula,
    label,
    mini,
    moral,
    say,
    shape,
)

_ = Messages(__file__)

FEW, MANY, TAIL = 10, 19, 0.025
SIZES = (CLASS_SIZE, 4 * CLASS_SIZE, 16 * CLASS_SIZE)


def binomial(n: int, k: int, p: Any) -> Any:
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def king() -> Fraction:
    return kings.chances()["king"]


@cache
def chances() -> dict[str, Fraction]:
    return {str(k): binomial(CLASS_SIZE, k, king()) for k in range(CLASS_SIZE + 1)}


@cache
def law(n: int) -> list[float]:
    return [binomial(n, k, float(king())) for k in range(n + 1)]


def ordinary(n: int) -> range:
    """The counts left when a tail of at most 2.5% is cut from each end."""
    below = list(accumulate(law(n)))
    return range(sum(p <= TAIL for p in below), sum(p < 1 - TAIL for p in below) + 1)


def with_a_king(count: int) -> str:
    return _.plural(
        "{n} of {total} has a king", "{n} of {total} have a king", count, total=CLASS_SIZE
    )


def a_class(has_king: Sequence[bool]) -> h.Node:
    spoken = with_a_king(sum(has_king))
    return h.div[
        faces([KING]),
        figure(
            spoken,
            [mini(KING if has else None) for has in has_king],
            kind="ck-wall",
            style="--across:15",
        ),
        caption(spoken),
    ]


def one_class(rng: Random) -> Deal:
    has_king = [KING in draw(rng, DECK, HAND) for _learner in range(CLASS_SIZE)]
    return Deal(str(sum(has_king)), a_class(has_king))


class Binomial(CourseLesson):
    def predict(self) -> Prediction:
        scene = [
            say(
                _(
                    "A first hand of Perlin Pinpin has a king with chance {chance}. In two "
                    "classes, each of {n} learners shuffles a deck and deals a hand.",
                    chance=percent(king()),
                    n=CLASS_SIZE,
                )
            ),
            h.div(".ck-sides")[[a_class([i < k for i in range(CLASS_SIZE)]) for k in (FEW, MANY)]],
        ]
        choices = {
            "few": _("The class with {k}", k=FEW),
            "many": _("The class with {k}", k=MANY),
            "both": _("Both classes"),
            "neither": _("Neither class"),
        }
        return Prediction(
            scene, _("Which class has good reason to suspect its shuffling?"), choices
        )

    def trial(self) -> Trial:
        counts = range(CLASS_SIZE + 1)
        outcomes = {str(k): with_a_king(k) for k in counts}
        measures = [
            Measure(_("Mean number with a king"), {str(k): k for k in counts}),
            share(
                _("At most {few}, or at least {many}", few=FEW, many=MANY),
                [str(k) for k in counts if not FEW < k < MANY],
                outcomes,
            ),
        ]
        return Trial(
            _(
                "One trial deals {n} hands, a whole class at once, with perfect shuffles. How"
                " many have a king?",
                n=CLASS_SIZE,
            ),
            outcomes,
            one_class,
            chances,
            measures,
            each=5,
        )

    def reveal(self) -> Reveal:
        usual = ordinary(CLASS_SIZE)
        sentence = _(
            "With perfect shuffles, {share} of classes get one of these counts, or a more extreme "
            "one. Anything from {low} to {high} is ordinary.",
            share=percent(self.trial().exact(1), 0),
            low=usual[0],
            high=usual[-1],
        )
        return Reveal(
            "neither",
            _("Neither class"),
            sentence,
            dict.fromkeys(("few", "many", "both"), "too-regular"),
        )

    def misconceptions(self) -> dict[str, Misconception]:
        return {
            "too-regular": Misconception(
                _("Expecting a count to stay very near its mean"),
                _(
                    "Chance is more uneven than we expect. Look at the whole spread before you "
                    "suspect anything."
                ),
            ),
            "evens-out": Misconception(
                _("“The count evens out”"),
                _("Later deals do not make up for earlier ones. A gap is diluted, not repaid."),
            ),
            "linear": Misconception(
                _("Expecting the error to shrink as 1/n"),
                _(
                    "The error shrinks more slowly than that: like 1/√n, for n trials. Halving it"
                    " takes four times as many."
                ),
            ),
            "one-order": Misconception(
                _("Forgetting the binomial coefficient"),
                _(
                    "That is the chance for one particular set of learners. How many such sets "
                    "are there?"
                ),
            ),
        }

    def explore(self, dials: Dials) -> h.Node:
        dials.task = _(
            "The same distribution, drawn twice. Deal four times as many hands. Which picture "
            "narrows, and which widens?"
        )
        n = dials.choice("hands", _("Hands dealt"), {size: size for size in SIZES})
        usual, mean, tallest = ordinary(n), n * float(king()), max(law(n))

        def hill(
            title: str, place: Callable[[float], float], ticks: dict[float, str], ends: list[str]
        ) -> h.Node:
            wide = place(1) - place(0)
            bars = [
                shape(
                    "rect",
                    "first" if k in usual else "second",
                    x=place(k) - wide / 2,
                    y=90 - 84 * p / tallest,
                    width=wide * 0.9 if wide > 3 else wide + 0.2,
                    height=84 * p / tallest,
                )
                for k, p in enumerate(law(n))
                if p > tallest / 300
            ]
            axis: list[h.Node] = [
                shape("line", "axis", x1=0, x2=520, y1=90, y2=90),
                [label(place(k), 106, text) for k, text in ticks.items()],
            ]
            card = shape("image", href=art.uri(art.face(KING)), x=0, y=0, width=45, height=63)
            span = _("Ordinary: from {low} to {high}", low=ends[0], high=ends[1])
            return [h.h3[title], drawing(span, 520, 110, card, bars, axis), caption(span)]

        ends = usual[0], usual[-1]
        return [
            hill(
                _("The count, minus its mean"),
                lambda k: 260 + 6 * (k - mean),
                {mean + gap: decimal(gap, sign=True) for gap in range(-40, 41, 20)},
                [decimal(k - mean, 0, sign=True) for k in ends],
            ),
            hill(
                _("The frequency"),
                lambda k: 20 + 480 * k / n,
                {n * i / 4: percent(Fraction(i, 4)) for i in range(5)},
                [percent(Fraction(k, n), 0) for k in ends],
            ),
        ]

    def why(self) -> h.Node:
        n, p = CLASS_SIZE, float(king())
        usual, spread = ordinary(n), sqrt(n * p * (1 - p))
        inside = sum(chances()[str(k)] for k in usual)
        return [
            say(
                _(
                    "The {n} hands are independent, each with the same chance p. So the count X "
                    "follows a binomial distribution.",
                    n=n,
                )
            ),
            formula("P(X = k) = ", choose("n", "k"), " p", h.sup["k"], " (1 − p)", h.sup["n − k"]),
            formula(
                f"E(X) = np ≈ {decimal(n * p, 1)}",
                h.br,
                f"σ(X) = √(np(1 − p)) ≈ {decimal(spread, 1)}",
            ),
            say(
                _(
                    "The count lies from {low} to {high} in {share} of classes: about two "
                    "standard deviations each way. Outside that, start to wonder.",
                    low=usual[0],
                    high=usual[-1],
                    share=percent(inside, 0),
                )
            ),
            moral(
                _(
                    "With four times the deals, the count typically strays twice as far, and the "
                    "frequency half as far."
                ),
                _("Gaps are not repaid. They are diluted."),
            ),
        ]

    def questions(self, rng: Random) -> list[Question]:
        p, n, k = round(king(), 2), pick(rng, (4, 5, 6)), pick(rng, (2, 3))
        seen, more = pick(rng, range(8, 12)), pick(rng, (50, 100, 200))
        dealt, factor = pick(rng, (30, 50, 120)), pick(rng, (2, 3, 5))
        return [
            Question(
                _(
                    "Take p = {p}. Each of {n} learners deals a hand from their own deck. What is "
                    "the chance that exactly {k} have a king?",
                    p=decimal(p),
                    n=n,
                    k=k,
                ),
                binomial(n, k, p),
                _("Choose which learners have a king. Then multiply the chances along that path."),
                [
                    choose(n, k),
                    f" × {decimal(p)}",
                    h.sup[k],
                    f" × {decimal(1 - p)}",
                    h.sup[n - k],
                    f" {equals(binomial(n, k, p))}",
                ],
                {"one-order": p**k * (1 - p) ** (n - k)},
            ),
            Question(
                _(
                    "Take p = {p}. Only {k} of your first {n} hands had a king. How many of the "
                    "next {more} do you expect to have one?",
                    p=decimal(p),
                    k=seen,
                    n=CLASS_SIZE,
                    more=more,
                ),
                more * p,
                _("The new hands are independent of the old ones."),
                f"{more} × {decimal(p)} = {decimal(more * p)}",
                {"evens-out": (more + CLASS_SIZE) * p - seen},
                is_chance=False,
            ),
            Question(
                _(
                    "You have dealt {n} hands. How many are needed in all to divide the "
                    "frequency’s standard deviation by {k}?",
                    n=dealt,
                    k=factor,
                ),
                dealt * factor**2,
                _("That standard deviation is √(p(1 − p)/n). What must happen to n?"),
                f"{dealt} × {factor}² = {decimal(dealt * factor**2)}",
                {"linear": dealt * factor},
                is_chance=False,
            ),
        ]

    def exercises(self) -> list[Exercise]:
        spot = (
            'hand = ck.position("perlin", hand="? ? ? ? ?")["hand"]\n'
            'p = float(ck.P(hand.count("king") >= 1))'
        )
        return [
            Exercise(
                _("With math.comb, find the chance that exactly 15 of 30 learners have a king."),
                spot,
                "math.comb(30, 15) * p**15 * (1 - p) ** 15",
                "import math; math.comb(30, 15) * ...",
            ),
            Exercise(
                _("Find the chance that at most 10 of the 30 have a king."),
                spot,
                "sum(math.comb(30, k) * p**k * (1 - p) ** (30 - k) for k in range(11))",
                "sum(... for k in range(11))",
            ),
        ]

    def plan(self) -> Plan:
        return Plan(
            _(
                "Model a count with the binomial distribution, judge whether a result is "
                "surprising, and see how a frequency concentrates."
            ),
            "HSS-MD.A.3 (+), HSS-IC.A.2",
            "terminale",
            _(
                "One trial is {n} hands of five, shared out among the class. Shuffle all but "
                "the queens before each. Count the hands with a king.",
                n=CLASS_SIZE,
            ),
            [
                _("What count would make you suspicious? Decide before you deal."),
                _("If twenty classes test fair shuffles, how many will raise an alarm?"),
                _("Why would hands dealt from one deck, without reshuffling, not be binomial?"),
            ],
            _("Draw the tree for three learners, and count its paths."),
            _("Compare the ordinary range with the one that Chebyshev’s inequality guarantees."),
            together=True,
        )


LESSON = Binomial(13)
