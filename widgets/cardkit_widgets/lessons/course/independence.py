"""Lesson 7: independence is a fact about a whole deck, and is not exclusion."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from random import Random

import htpy as h

import cardkit as ck
from cardkit.cards import Card
from cardkit.games.ane import COLOURS, Ane
from cardkit.i18n import Messages
from cardkit.odds import Expression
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
from cardkit_widgets.lessons.course.overlap import DONKEYS, colour_name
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
    ratio,
    say,
)

_ = Messages(__file__)

DECK = list(Ane.deck)
CAPS = [card for card in DECK if card.kind == "cap"]
SPECIALS = [card for card in DECK if not card.colours]


def is_blue(card: Card) -> bool:
    return "blue" in card.colours


def events(cards: list[Card]) -> tuple[Expression, Expression]:
    card = ck.position(cards)["pile"][0]
    return card.matches(is_blue), card.time == "night"


@cache
def chances() -> dict[str, Fraction]:
    return four_chances(*events(DECK))


def one_card(rng: Random) -> Deal:
    card = pick(rng, DECK)
    return Deal(which(is_blue(card), card.time == "night"), hand([card]))


def product_test(cards: list[Card]) -> h.Node:
    blue, night = events(cards)
    a, b, both = (exact(ck.P(event)) for event in (blue, night, blue & night))
    return formula(
        f"P(B) × P(N) = {a} × {b} = {a * b}", h.br, _("P(B and N) = {value}", value=both)
    )


class Independence(CourseLesson):
    def predict(self) -> Prediction:
        scene = [
            say(
                _(
                    "In Fais pas l’âne, every colour has as many day donkeys as night donkeys. "
                    "The deck also has caps and special cards. A cap is blue if blue is one of "
                    "its colours. Sky blue does not count as blue."
                )
            ),
            hands(
                hand(
                    Ane.deck.parse("blue-day blue-night orange-night"),
                    _("{n} donkeys", n=len(DONKEYS)),
                ),
                hand(Ane.deck.parse("cap-blue cap-sky-lime-violet"), _("{n} caps", n=len(CAPS))),
                hand(Ane.deck.parse("prout swap"), _("{n} specials", n=len(SPECIALS))),
            ),
            say(
                _(
                    "A friend draws one card from the whole deck. She tells you: “It is a night "
                    "donkey.”"
                )
            ),
        ]
        choices = {
            "same": _("Nothing: colour has nothing to do with night"),
            "up": _("It goes up"),
            "down": _("It goes down"),
            "zero": _("It drops to zero"),
        }
        return Prediction(
            scene, _("What does that do to the chance that her card is blue?"), choices
        )

    def trial(self) -> Trial:
        outcomes = four_labels(_("Blue and night"), _("Blue only"), _("Night only"), _("Neither"))
        measures = [
            share(_("Blue, among night cards"), FIRST, SECOND),
            share(_("Blue, among all cards"), FIRST, FOUR),
        ]
        return Trial(
            _(
                "Draw one card from the whole deck. Is it blue? Is it a night donkey? A cap "
                "with some blue counts as blue, but sky blue does not."
            ),
            outcomes,
            one_card,
            chances,
            measures,
            each=40,
        )

    def reveal(self) -> Reveal:
        sentence = _(
            "It rises from {before} to {after}. Among the donkeys alone, it would not have moved.",
            before=self.trial().exact(1),
            after=self.trial().exact(),
        )
        return Reveal("up", _("It goes up"), sentence, {"same": "assumed", "zero": "exclusive"})

    def misconceptions(self) -> dict[str, Misconception]:
        return {
            "assumed": Misconception(
                _("Assuming that events which seem unrelated are independent"),
                _(
                    "They only seem unrelated. “Night” also tells you that the card is a donkey, "
                    "so it has a colour."
                ),
            ),
            "exclusive": Misconception(
                _("Confusing independent with mutually exclusive"),
                _(
                    "“Independent” does not mean “never together”. It means that one tells you "
                    "nothing about the other."
                ),
            ),
        }

    def explore(self, dials: Dials) -> h.Node:
        dials.task = _(
            "Start with the donkeys: is blue as common on both sides? Now add the other cards."
        )
        cards = (
            DONKEYS
            + CAPS * dials.switch("caps", _("Caps"))
            + SPECIALS * dials.switch("specials", _("Special cards"))
        )
        blue, night = events(cards)

        def side(title: str, at_night: bool) -> h.Node:
            group = sorted(
                (card for card in cards if (card.time == "night") == at_night),
                key=lambda card: not is_blue(card),
            )
            count = _("Blue: {n} of {total}", n=sum(map(is_blue, group)), total=len(group))
            wall = [mini(card, "lit" if is_blue(card) else "soft") for card in group]
            return h.div[
                h.h3[title],
                meter(count, ck.P(blue, given=night if at_night else ~night), top=Fraction(1, 4)),
                figure(count, wall, kind="ck-wall", style="--across:10"),
            ]

        same = ck.P(blue, given=night) == ck.P(blue)
        return [
            faces(cards),
            formula(
                _("The same share: blue and night are independent.")
                if same
                else _("Different shares: blue and night are not independent.")
            ),
            h.div(".ck-sides")[side(_("Night"), True), side(_("Not night"), False)],
        ]

    def why(self) -> h.Node:
        return [
            say(
                _(
                    "Call the events B (blue) and N (night). They are independent if the chance "
                    "of both is the product of their chances. Among the {n} donkeys, this holds:",
                    n=len(DONKEYS),
                )
            ),
            product_test(DONKEYS),
            say(
                _(
                    "Among all {n} cards, it does not. “Night” rules out the special cards, which"
                    " are never blue.",
                    n=len(DECK),
                )
            ),
            product_test(DECK),
            moral(
                _("Independence is checked by counting, not guessed."),
                _(
                    "Two possible events that cannot happen together are never independent: one "
                    "rules the other out."
                ),
            ),
        ]

    def questions(self, rng: Random) -> list[Question]:
        one, other = draw(rng, COLOURS, 2)
        wanted, added = (
            frozenset(draw(rng, COLOURS, pick(rng, (2, 3, 4)))),
            pick(rng, (10, 15, 20, 25)),
        )
        card = ck.position(DONKEYS)["pile"][0]
        coloured, night = card.matches(lambda each: each.colours <= wanted), card.time == "night"
        a, b = exact(ck.P(coloured)), exact(ck.P(night))
        mixed = DONKEYS + SPECIALS[:added]
        blue, dark = events(mixed)
        nights = [each for each in mixed if each.time == "night"]
        return [
            Question(
                _(
                    "You draw one donkey. Are the events “{one}” and “{other}” independent?",
                    one=colour_name(one),
                    other=colour_name(other),
                ),
                "no",
                _("If you learn the first colour, what becomes of the chance of the second?"),
                _(
                    "No. Knowing one takes the other’s chance from {chance} to zero.",
                    chance=exact(ck.P(card.colours.has(other))),
                ),
                {"exclusive": "yes"},
                {"yes": _("Yes"), "no": _("No")},
                picture=hand(Ane.deck.parse(f"{one}-day {other}-day")),
            ),
            Question(
                _(
                    "You like {n} of the six colours. Among donkeys, colour and night are "
                    "independent. What is the chance of drawing a night donkey of a colour that "
                    "you like?",
                    n=len(wanted),
                ),
                ck.P(coloured & night),
                _("For independent events, multiply the two chances."),
                f"{a} × {b} = {a * b} {equals(a * b)}",
                {"exclusive": 0},
            ),
            Question(
                _(
                    "Shuffle {n} special cards with the {donkeys} donkeys, of which {blue} are "
                    "blue. You draw a night donkey. What is the chance that it is blue?",
                    n=added,
                    donkeys=len(DONKEYS),
                    blue=sum(map(is_blue, DONKEYS)),
                ),
                ck.P(blue, given=dark),
                _("Keep only the night donkeys: half of each colour."),
                ratio(sum(map(is_blue, nights)), len(nights)),
                {"assumed": ck.P(blue), "exclusive": 0},
            ),
        ]

    def exercises(self) -> list[Exercise]:
        spot = (
            'card = ck.position("ane")["pile"][0]\n'
            'green, day = card.colours.has("green"), card.time == "day"'
        )
        return [
            Exercise(
                _(
                    "Find the chance of “green and day”, minus the product of the two chances. It "
                    "is zero for independent events."
                ),
                spot,
                "ck.P(green & day) - ck.P(green) * ck.P(day)",
                "ck.P(green & day) - ...",
            ),
            Exercise(
                _("Find the chance of “green and day”, given that the card is a donkey."),
                spot,
                'ck.P(green & day, given=card.kind == "donkey")',
                'ck.P(..., given=card.kind == "donkey")',
            ),
        ]

    def plan(self) -> Plan:
        return Plan(
            _("Test two events for independence, and tell independence from exclusion."),
            "HSS-CP.A.2, HSS-CP.A.5",
            "première",
            _(
                "Shuffle all {n} cards. Draw one. Is it blue (a cap with some blue counts, "
                "sky blue does not)? Is it a night donkey? Put it back and shuffle.",
                n=len(DECK),
            ),
            [
                _("What else do you learn when you hear “night”?"),
                _(
                    "Are our two frequencies far enough apart to be sure, without counting the "
                    "deck?"
                ),
                _("Are “day” and “night” independent?"),
            ],
            _(
                "Split the real deck into night and not night, and count the blue cards in each "
                "heap."
            ),
            _(
                "Keep the donkeys and the caps. How many special cards make blue and night "
                "independent again?"
            ),
        )


LESSON = Independence(7)
