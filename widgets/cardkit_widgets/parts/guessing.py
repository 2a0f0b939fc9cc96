"""Guess the odds: the question on the felt, and the learner's record."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

import htpy as h
from markupsafe import Markup

from cardkit.display.charts import COLOURS, INK, LINE, MUTED
from cardkit.display.numbers import decimal, percent
from cardkit.i18n import Messages
from cardkit.view import View
from cardkit_widgets import ui
from cardkit_widgets.live.guesses import (
    CLOSE,
    FAR,
    FOR_A_CHART,
    FOR_A_HABIT,
    Guess,
    Wager,
    habits,
    read_guesses,
    score,
)
from cardkit_widgets.page import action
from cardkit_widgets.parts.base import Part

_ = Messages(__file__)


def question(wager: Wager) -> tuple[str, h.Node]:
    slider = ui.slider(_("Your guess, in %"), None, 50, name="said", min=0, max=100, step=1)
    form = h.form(".ck-wager", data_do="guess_odds", data_key=f"wager {wager.step}")
    button = ui.button(_("That’s my guess"), kind="primary", class_="ck-move")
    return _("How likely is it that {event}?", event=wager.ask.title), form[slider, button]


def verdict(wager: Wager, now: View) -> tuple[str, h.Node]:
    """Her guess, the true chance and what happened, once the card has turned or never will."""
    assert wager.guess
    happened, guess = wager.outcome(now), wager.guess
    outcomes = {
        True: _("It happened."),
        False: _("It did not happen."),
        None: _("That card never turned."),
    }
    text = _(
        "You said {said}. The true chance was {chance}. {outcome}",
        said=percent(guess.said / 100),
        chance=percent(guess.shown_chance / 100),
        outcome=outcomes[happened],
    )
    gap = guess.distance
    missed = _("{n} too high.", n=gap) if guess.gap > 0 else _("{n} too low.", n=gap)
    grades = {"close": _("Close!"), "off": _("Not quite."), "far": _("Far off.")}
    remark = f"{grades[guess.grade]} {missed}" if gap else _("Spot on!")
    earned = h.b(".ck-grade", data_grade=guess.grade)[remark]
    text = f"{_('How likely is it that {event}?', event=wager.ask.title)} {text}"
    return text, [earned, ui.button(_("Go on"), "close_wager", kind="primary", class_="ck-move")]


class Guessing(Part):
    """The switch, and the record. The browser keeps both."""

    remembers = ("guesses", "guessing")

    def resume(self, stored: dict[str, Any]) -> None:
        self.live.coach.guesses = read_guesses(stored.get("guesses"))
        self.live.guess |= stored.get("guessing") is True and "odds" in self.page.allowed

    def adopt(self, key: str, value: Any) -> None:
        if key == "guesses":
            self.live.coach.guesses = read_guesses(value)

    def store_changes(self) -> None:
        guesses = [list(guess) for guess in self.live.coach.guesses]
        if guesses and guesses != self.page.stored.get("guesses"):
            self.page.remember("guesses", guesses, overwrite=True)

    @action
    def use_guess(self, on: bool) -> None:
        self.page.require("odds")
        self.live.guess = bool(on)
        self.page.remember("guessing", bool(on), overwrite=True)

    def switch(self) -> h.Node:
        label, is_held = _("Guess the odds"), self.page.must_guess
        return ui.toggle(label, "use_guess", self.live.guess, disabled=is_held)

    def draw(self) -> h.Node:
        how = _(
            "The figures are hidden. Now and then, just before a card turns, you are asked how "
            "likely something is. The closer you are to the true chance, the higher your score. "
            "Luck does not count."
        )
        # A true chance depends on the guesser's cards, so the others must not read it meanwhile.
        is_private = self.live.is_shared and not self.live.game.scored
        later = h.p(".ck-muted")[_("The score shows when the round is over.")]
        return [
            self.switch(),
            self.live.guess and h.p(".ck-muted")[how],
            later if is_private else record(self.live.coach.guesses),
        ]


def record(guesses: Sequence[Guess]) -> h.Node:
    if not guesses:
        return None
    title = _.plural(
        "{n} guess: a score of {score} out of 100.",
        "{n} guesses: a score of {score} out of 100.",
        len(guesses),
        score=shown_score(guesses),
    )
    summary = h.h2[title], meaning(guesses), _grades(guesses)
    if (missing := FOR_A_CHART - len(guesses)) > 0:
        more = _.plural(
            "Your chart comes after {n} more.", "Your chart comes after {n} more.", missing
        )
        return h.div[summary, h.p(".ck-muted")[more]]
    return [h.div[summary, _findings(guesses)], h.div[calibration(guesses, _("your guess"))]]


def shown_score(guesses: Sequence[Guess]) -> str:
    """With a decimal, since guesses that are all 7 off would otherwise read as a perfect 100."""
    return decimal(score(guesses), 1)


def average_gap(guesses: Sequence[Guess]) -> str:
    return decimal(fmean(abs(guess.gap) for guess in guesses), 0)


def meaning(guesses: Sequence[Guess]) -> h.Node:
    """Even poor guesses score about 80, so a score is set beside what not thinking would get."""
    lazy = [Guess(50, guess.chance) for guess in guesses]
    if shown_score(guesses) == shown_score(lazy):
        compared = _("That is the same as always saying 50%.")
    elif score(guesses) > score(lazy):
        compared = _("That beats always saying 50%, which would have scored {n}.")
    else:
        compared = _("Always saying 50% would have done better, with {n}.")
    gap = _("Average gap from the true chance, in percentage points: {n}.", n=average_gap(guesses))
    return h.p[h.b[compared.format(n=shown_score(lazy))], " ", gap]


def _grades(guesses: Sequence[Guess]) -> h.Node:
    counts = Counter(guess.grade for guess in guesses)
    names = {
        "close": _("Close (within {n})", n=CLOSE),
        "off": _("Not quite (within {n})", n=FAR),
        "far": _("Far off"),
    }
    return h.dl(".ck-grades")[
        [
            h.div(".ck-grade", data_grade=bool(counts[grade]) and grade)[
                h.dt[name], h.dd[counts[grade]]
            ]
            for grade, name in names.items()
        ]
    ]


def _findings(guesses: Sequence[Guess]) -> h.Node:
    found = [
        h.p[
            h.b[_(habit)],
            " ",
            _("On average you are {n} percentage points off.", n=decimal(abs(gap), 0)),
        ]
        for habit, gap in habits(guesses)
    ]
    none = (
        _("No habit stands out.")
        if len(guesses) >= 3 * FOR_A_HABIT
        else _("It is too soon to tell your habits.")
    )
    return found or h.p(".ck-muted")[none]


def calibration(guesses: Sequence[Guess], whose: str, most: int = 150) -> h.Node:
    """A dot for each of the latest guesses. Those on the line were right."""

    def text(x: float, y: float, words: str, anchor: str = "middle", **more: Any) -> h.Element:
        return h.text(x=f"{x:g}", y=f"{y:g}", text_anchor=anchor, fill=INK, **more)[words]

    ticks = [
        [
            h.path(d=f"M{70 + 2 * n} 10V210M70 {210 - 2 * n}H270", stroke=LINE),
            text(70 + 2 * n, 228, percent(n / 100)),
            text(64, 214 - 2 * n, percent(n / 100), "end"),
        ]
        for n in (0, 50, 100)
    ]
    # Text, since so many elements would slow each repaint.
    dots = Markup("").join(
        Markup(f'<circle cx="{70 + 2 * chance:.0f}" cy="{210 - 2 * said:d}" r="4"/>')
        for said, chance in guesses[-most:]
    )
    key = _("Each dot is a guess. Above the line it was too high, and below it too low.")
    return [
        h.svg(
            viewBox="0 0 300 250",
            role="img",
            aria_label=key,
            font_size="13",
            style="max-width:340px",
        )[
            ticks,
            h.path(d="M70 210L270 10", stroke=MUTED, stroke_dasharray="5 4"),
            h.g(fill=COLOURS[0], fill_opacity="0.6")[dots],
            text(170, 246, _("the true chance")),
            text(0, 0, whose, transform="translate(14 110) rotate(-90)"),
        ],
        h.p(".ck-muted.ck-small")[key],
    ]
