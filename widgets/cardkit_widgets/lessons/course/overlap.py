"""Lesson 3: “or” must not count the overlap twice."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from random import Random

import htpy as h

import cardkit as ck
from cardkit.cards import Card
from cardkit.games.ane import COLOURS, Ane, goes_on
from cardkit.i18n import Messages
from cardkit.names import card_name, value_name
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
    faces,
    formula,
    hand,
    hands,
    mini,
    moral,
    ratio,
    say,
)

_ = Messages(__file__)

DONKEYS = [card for card in Ane.deck if card.kind == "donkey"]
TOP = Ane.deck.card("blue-night")
OTHERS = ck.Deck(DONKEYS).without([TOP])


def colour_name(colour: str) -> str:
    return value_name("ane", "colours", frozenset([colour]))


def counts(donkeys: Sequence[Card], top: Card) -> tuple[int, int, int]:
    """How many share the colour of `top`, its time, and both."""
    return (
        sum(card.colours == top.colours for card in donkeys),
        sum(card.time == top.time for card in donkeys),
        donkeys.count(top),
    )


def fitting(donkeys: list[Card], top: Card) -> int:
    pile = ck.position(donkeys)["pile"]
    return int(exact(ck.P(pile[0].matches(lambda card: goes_on(card, top)))) * len(donkeys))


@cache
def chances() -> dict[str, Fraction]:
    card = ck.position(OTHERS)["pile"][0]
    return four_chances(card.colours.has("blue"), card.time == "night")


def one_donkey(rng: Random) -> Deal:
    card = pick(rng, OTHERS)
    fits = goes_on(card, TOP)
    picture = hands(
        hand([TOP], _("Discard")),
        hand([card], _("It goes on!") if fits else _("It does not go on"), lit=[0] * fits),
    )
    return Deal(which(card.colours == TOP.colours, card.time == TOP.time), picture)


class Overlap(CourseLesson):
    def predict(self) -> Prediction:
        colour, time, _both = counts(OTHERS, TOP)
        scene = [
            say(
                _(
                    "In Fais pas l’âne, a donkey goes on another if it has the same colour, or "
                    "the same time: day or night. Sky blue is a colour of its own: it does not "
                    "count as blue."
                )
            ),
            hands(
                hand([TOP], _("Discard")),
                hand(Ane.deck.parse("blue-day orange-night"), _("These go on it")),
                hand(Ane.deck.parse("sky-day green-day"), _("These do not")),
            ),
            say(
                _(
                    "There are {n} other donkeys. Of them, {colour} are blue and {time} are night "
                    "donkeys.",
                    n=len(OTHERS),
                    colour=colour,
                    time=time,
                )
            ),
        ]
        guesses = sorted(
            {colour, time - colour, time, fitting(OTHERS, TOP), colour + time, len(OTHERS) - colour}
        )
        return Prediction(
            scene,
            _("How many of the other donkeys go on the blue night donkey?"),
            {str(n): str(n) for n in guesses},
        )

    def trial(self) -> Trial:
        outcomes = four_labels(_("Blue and night"), _("Blue only"), _("Night only"), _("Neither"))
        measures = [
            share(_("Donkeys that go on"), FOUR[:3], FOUR),
            share(_("Blue donkeys"), FIRST, FOUR),
            share(_("Night donkeys"), SECOND, FOUR),
        ]
        return Trial(
            _("Draw one of the other donkeys. Does it go on? Sky blue is not blue."),
            outcomes,
            one_donkey,
            chances,
            measures,
            each=20,
        )

    def reveal(self) -> Reveal:
        (colour, time, _both), fit = counts(OTHERS, TOP), fitting(OTHERS, TOP)
        sentence = _(
            "So the chance that a donkey goes on is {chance}. That is less than {colour} + {time} "
            "donkeys would give.",
            chance=ratio(fit, len(OTHERS)),
            colour=colour,
            time=time,
        )
        return Reveal(str(fit), str(fit), sentence, {str(colour + time): "twice"})

    def misconceptions(self) -> dict[str, Misconception]:
        return {
            "twice": Misconception(
                _("Counting the overlap twice"),
                _("Some donkeys are in both groups. You counted them twice."),
            ),
            "exclusive": Misconception(
                _("Reading “or” as “one but not both”"),
                _("You left out the donkeys that are in both groups. They count too, but once."),
            ),
        }

    def explore(self, dials: Dials) -> h.Node:
        dials.task = _(
            "Light up the same colour. Then the same time. Which donkeys get counted twice? Tap "
            "any donkey to put it on the discard."
        )
        by_colour, by_time = (
            dials.switch("colour", _("Same colour"), True),
            dials.switch("time", _("Same time")),
        )
        top = dials.value("top", DONKEYS, TOP)
        others = ck.Deck(DONKEYS).without([top])

        def times(card: Card) -> int:
            return int(by_colour and card.colours == top.colours) + int(
                by_time and card.time == top.time
            )

        groups = [
            dials.button("top", face, aria_label=card_name(face))[
                [
                    mini(face, "" if times(face) else "dim", times(face) > 1 and "×2")
                    for _copy in range(others.count(face))
                ],
                face == top and mini(None),
            ]
            for face in dict.fromkeys(DONKEYS)
        ]
        colour, time, both = counts(others, top)
        lit = sum(times(card) > 0 for card in others)
        sums = f"{colour} + {time} − {both} = " if by_colour and by_time else ""
        return [
            faces(DONKEYS),
            h.div(".ck-beside")[hand([top], _("Discard")), h.div(".ck-herd")[groups]],
            formula(_("Donkeys lit: {count}", count=f"{sums}{lit}")),
        ]

    def why(self) -> h.Node:
        (colour, time, both), fit = counts(OTHERS, TOP), fitting(OTHERS, TOP)
        return [
            hand([TOP] * both, _("Blue and night")),
            say(
                _(
                    "These {both} donkeys are among the {colour} blue ones. They are also among "
                    "the {time} night ones.",
                    both=both,
                    colour=colour,
                    time=time,
                ),
                _("Adding counts them twice. So take them away once."),
            ),
            formula(f"{colour} + {time} − {both} = {fit}"),
            say(
                _(
                    "Check it another way. {n} donkeys are neither blue nor night.",
                    n=len(OTHERS) - fit,
                )
            ),
            formula(f"{len(OTHERS)} − {len(OTHERS) - fit} = {fit}"),
            moral(_("For “A or B”: add A and B, then take away what is in both.")),
        ]

    def questions(self, rng: Random) -> list[Question]:
        kept = draw(rng, COLOURS, pick(rng, (3, 4, 5)))
        small = [card for card in DONKEYS if card.colours <= set(kept)]
        top = pick(rng, small)
        small.remove(top)
        colour, time, both = counts(small, top)
        wanted = frozenset(draw(rng, COLOURS, pick(rng, (1, 2))))
        card = ck.position(DONKEYS)["pile"][0]
        coloured, day = card.matches(lambda each: each.colours <= wanted), card.time == "day"
        a, b, ab = (
            int(exact(ck.P(event)) * len(DONKEYS)) for event in (coloured, day, coloured & day)
        )
        green, night, common, neither = (
            pick(rng, range(6, 10)),
            pick(rng, range(11, 18)),
            pick(rng, range(2, 5)),
            pick(rng, range(9, 16)),
        )
        pile = green + night - common + neither
        hint = _("Add the two groups. Then take away the donkeys that are in both.")
        return [
            Question(
                _(
                    "In a smaller deck, {colour} other donkeys share this one’s colour, {time} "
                    "share its time, and {both} share both. How many go on it?",
                    colour=colour,
                    time=time,
                    both=both,
                ),
                fitting(small, top),
                hint,
                f"{colour} + {time} − {both} = {fitting(small, top)}",
                {"twice": colour + time, "exclusive": colour + time - 2 * both},
                is_chance=False,
                picture=hand([top]),
            ),
            Question(
                _.plural(
                    "There are {donkeys} donkeys, {each} of each colour. Half of each colour are "
                    "day donkeys. You win if you draw a day donkey, or any donkey of this colour:"
                    " {colours}. What is your chance?",
                    "There are {donkeys} donkeys, {each} of each colour. Half of each colour are "
                    "day donkeys. You win if you draw a day donkey, or any donkey of these "
                    "colours: {colours}. What is your chance?",
                    len(wanted),
                    donkeys=len(DONKEYS),
                    each=len(DONKEYS) // len(COLOURS),
                    colours=", ".join(map(colour_name, sorted(wanted))),
                ),
                ck.P(coloured | day),
                hint,
                say(f"{a} + {b} − {ab} = {a + b - ab}", ratio(a + b - ab, len(DONKEYS))),
                {
                    "twice": Fraction(a + b, len(DONKEYS)),
                    "exclusive": Fraction(a + b - 2 * ab, len(DONKEYS)),
                },
            ),
            Question(
                _(
                    "A pile has {n} donkeys. {green} are green and {night} are night donkeys. "
                    "That includes {both} green night donkeys. How many are neither green nor "
                    "night?",
                    n=pile,
                    green=green,
                    night=night,
                    both=common,
                ),
                neither,
                _("First find how many are green or night. The rest are neither."),
                f"{pile} − ({green} + {night} − {common}) = {neither}",
                {"twice": neither - common, "exclusive": neither + common},
                is_chance=False,
            ),
        ]

    def plan(self) -> Plan:
        return Plan(
            _("Count the outcomes of “A or B” when the two events overlap."),
            "7.SP.C.8, HSS-CP.B.7",
            "cycle 4",
            _(
                "Keep only the donkeys. Lay a blue night donkey face up. Draw one of the "
                "others, and note it: sky blue is not blue. Put it back and shuffle."
            ),
            [
                _(
                    "Add the class’s blue and night frequencies. Why is that more than the "
                    "frequency of going on?"
                ),
                _("Would another donkey on the discard change the answer?"),
                _("When is it safe just to add?"),
            ],
            _(
                "Lay the donkeys out in rows by colour, day on the left. Circle each group with "
                "string."
            ),
            _("Caps and special cards go on anything. What is the chance with the whole deck?"),
        )


LESSON = Overlap(3)
