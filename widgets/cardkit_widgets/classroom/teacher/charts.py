"""A class's results as pictures. No name goes into them, so they can be projected."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

import htpy as h

from cardkit.display import charts
from cardkit.display.numbers import decimal, percent
from cardkit.i18n import N_, Messages
from cardkit_widgets import ui
from cardkit_widgets.classroom.storage.results import Results
from cardkit_widgets.lessons import tallies
from cardkit_widgets.lessons.pictures import meter
from cardkit_widgets.live.guesses import Guess, biases
from cardkit_widgets.parts import guessing

_ = Messages(__file__)

SLIDES = {
    "predictions": N_("Predictions"),
    "results": N_("Trials"),
    "learners": N_("Each learner"),
    "mistakes": N_("Mistakes"),
    "guesses": N_("Guesses"),
}
HABITS = (
    N_("For chances from {low} to {high}, the class guesses {n} points too low."),
    N_("For chances from {low} to {high}, the class guesses {n} points too high."),
)
WIDTH, WIDE, HEIGHT = 360, 460, 190  # of a chart, in units of which its words have 12
SHORT = 5  # letters; a longer label does not go under a bar


class Board:
    """Without `reveal`, nothing gives the answer away."""

    def __init__(self, results: Results, guesses: Sequence[Guess], reveal: bool) -> None:
        self.results, self.guesses, self.reveal = results, guesses, reveal
        activity = results.activity
        self.trial = activity.trial.revealed() if reveal else activity.trial
        self.everyone = tallies.added_up(results.tallies)
        self.lesson = activity.lesson if activity.is_lesson else None
        self.answer = self.lesson.reveal() if self.lesson and reveal else None

    def _slides(self) -> dict[str, Callable[[], h.Node]]:
        """Those that have something to show."""
        is_lesson, has_trials = bool(self.lesson), bool(self.everyone)
        slides = {
            "predictions": (is_lesson, self._predictions),
            "results": (has_trials, self._trials),
            "learners": (has_trials, self._dots),
            "mistakes": (self.answer and self._met(), self._mistakes),
            "guesses": (self.guesses, self._guesses),
        }
        return {name: draw for name, (has_any, draw) in slides.items() if has_any}

    def whole(self) -> h.Node:
        panels = [draw() for draw in self._slides().values()]
        return h.div(".ck-board.ck-lesson")[self._figures(), panels]

    def slide(self, name: str) -> h.Node:
        """One or two pictures at a time, so that their words can be large."""
        slides = self._slides()
        name = next((each for each in (name, "results", *slides) if each in slides), "")
        choices = {each: _(SLIDES[each]) for each in slides}
        pairs = list(pairwise(slides))  # a presenter's remote sends PageUp and PageDown
        keys = {before: "ArrowLeft PageUp" for before, after in pairs if after == name}
        keys |= {after: "ArrowRight PageDown" for before, after in pairs if before == name}
        return h.div(".ck-projector")[
            h.div(".ck-slide-head")[
                h.h1[self.results.activity.title],
                pairs and ui.segmented(_("Projector"), "show_slide", choices, name, keys=keys),
            ],
            h.div(".ck-board.ck-lesson", data_key=name)[
                name in ("", "results", "learners") and self._figures(), name and slides[name]()
            ],
        ]

    def _figures(self) -> h.Node:
        trial, everyone = self.trial, self.everyone
        dealt, waiting = everyone.total(), self.results.in_play
        is_conditional = any(len(each.scores) < len(trial.outcomes) for each in trial.measures)
        total = _.plural("{number} trial", "{number} trials", dealt, number=decimal(dealt))
        head = [total, _("The class") if trial.measures[0].is_share else _("The class’s mean")]
        head.append(_("Exact"))
        if is_conditional:
            head.append(_("Trials that count"))
        rows = []
        for index, measure in enumerate(trial.measures):
            exact = measure.show(trial.exact(index)) if self.reveal else "?"
            rows.append([measure.label, measure.show(measure.of(everyone)), exact])
            if is_conditional:
                rows[-1].append(decimal(measure.size(everyone)))
        secret = _.plural(
            "{n} more deal will show here once its cards are no longer secret.",
            "{n} more deals will show here once their cards are no longer secret.",
            waiting,
        )
        table = ui.data_table(_("Results"), head, rows)
        return ui.panel(None, table, bool(waiting) and h.p[secret], class_="ck-figures")

    def _predictions(self) -> h.Node:
        assert self.lesson
        prediction, title = self.lesson.predict(), _("What you predicted")
        lines = [line for line in self.results.lines if line.progress]
        made = Counter(
            line.progress.prediction for line in lines if line.progress and not line.is_late
        )
        keys = list(dict.fromkeys([*prediction.choices, *filter(None, made)]))
        labels = [prediction.words(key) for key in keys]
        answer = self.answer
        best = [keys.index(answer.choice)] if answer else []
        counts = [made[key] for key in keys]
        picture: h.Node
        if max(map(len, labels)) > SHORT:
            rows = (
                meter(
                    [ui.icon("check"), h.strong[label]] if i in best else label,
                    n,
                    decimal(n),
                    top=max(1, *counts),
                )
                for i, (label, n) in enumerate(zip(labels, counts, strict=True))
            )
            picture = h.div(".ck-meters")[list(rows)]
        else:
            picture = charts.bars(
                labels,
                counts,
                title=title,
                highlight=best,
                percent=False,
                width=WIDE,
                height=HEIGHT,
            )
        late = sum(line.is_late for line in lines)
        left_out = _.plural(
            "{n} prediction made after the release is left out.",
            "{n} predictions made after the release are left out.",
            late,
        )
        words: h.Node = [
            h.p(".ck-question")[prediction.question],
            [h.p(".ck-answer")[answer.figure], h.p[answer.sentence]] if answer else None,
        ]
        return [
            ui.panel(title, picture, bool(late) and h.p(".ck-muted")[left_out], class_="ck-major"),
            ui.panel(_("The question"), words),
        ]

    def _trials(self) -> h.Node:
        closing = tallies.closing_in(
            self.trial, self.results.tallies, reveal=self.reveal, width=WIDTH, height=HEIGHT
        )
        return [
            ui.panel(_("What came up"), self._outcomes()),
            ui.panel(_("The class, adding up its trials"), closing),
        ]

    def _outcomes(self) -> h.Node:
        outcomes, total = self.trial.outcomes, self.everyone.total()
        shares = [self.everyone[key] / total for key in outcomes]
        series = [charts.Series(_("The class"), shares)]
        if self.reveal:
            chances = self.trial.chances()
            series.append(charts.Series(_("Exact"), [chances.get(key, 0) for key in outcomes]))
        labels = tallies.short_labels(self.trial)
        return charts.bars(labels, series, title=_("What came up"), width=WIDTH, height=HEIGHT)

    def _dots(self) -> h.Node:
        dots = tallies.dots(self.trial.measures[0], {}, self.results.tallies)
        return ui.panel(_("Each learner’s result"), dots)

    def _met(self) -> Counter[str]:
        assert self.answer
        traps = self.answer.traps
        work = (line.progress for line in self.results.lines if line.progress)
        return Counter(key for each in work for key in sorted(each.misconceptions(traps)))

    def _mistakes(self) -> h.Node:
        assert self.lesson
        known = self.lesson.misconceptions()
        learners = sum(bool(line.progress) for line in self.results.lines)
        items = [
            meter(known[key].words, n, decimal(n), other=True, top=learners)
            for key, n in self._met().most_common()
        ]
        title = _("Tempting mistakes, and how many made them")
        return ui.panel(title, h.div(".ck-meters")[items], class_="ck-mistakes")

    def _guesses(self) -> h.Node:
        """The habits are the class's, so no one learner is shown up."""
        guesses = self.guesses
        found = [
            h.p[
                _(
                    HABITS[gap > 0],
                    low=percent(low / 100),
                    high=percent(min(high, 100) / 100),
                    n=decimal(abs(gap), 0),
                )
            ]
            for low, high, gap in biases(guesses)
        ]
        counted = _.plural("{n} guess, in any game", "{n} guesses, in any game", len(guesses))
        return [
            ui.panel(_("The class’s guesses"), guessing.calibration(guesses, _("the guess"), 600)),
            ui.panel(
                counted,
                h.h3[_("A score of {n} out of 100", n=guessing.shown_score(guesses))],
                guessing.meaning(guesses),
                found or h.p[_("No habit stands out.")],
            ),
        ]
