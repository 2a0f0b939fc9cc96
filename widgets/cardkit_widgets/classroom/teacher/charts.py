"""A class's results as pictures. No name goes into them, so they can be projected."""

from __future__ import annotations

from collections import Counter

import htpy as h

from cardkit.display import charts
from cardkit.display.numbers import decimal
from cardkit.games import GAMES
from cardkit.i18n import Messages
from cardkit_widgets.classroom.storage.results import Results, trial_of
from cardkit_widgets.lessons import pool
from cardkit_widgets.lessons.blocks import Lesson, Trial
from cardkit_widgets.lessons.catalogue import load
from cardkit_widgets.page import ui

_ = Messages(__file__)


def draw(results: Results, reveal: bool, wide: bool = False) -> h.Node:
    """Without `reveal`, nothing gives the answer away. `wide` is for a projector."""
    trial = trial_of(results.activity)
    measure, everyone = trial.measures[0], pool.pooled(results.pool)
    lesson = None if results.activity in GAMES else load(results.activity)
    figures = {
        pool.size_label(trial): decimal(measure.size(everyone)),
        _("The class") if measure.is_share else _("The class’s mean"): measure.show(
            measure.of(everyone)
        ),
        _("Exact"): measure.show(trial.exact()) if reveal else "?",
    }
    return h.div(".ck-board.ck-lesson")[
        ui.panel(
            measure.label,
            h.dl[(h.div[h.dt[name], h.dd[value]] for name, value in figures.items())],
            class_="ck-figures",
        ),
        _predictions(results, lesson, reveal) if lesson else None,
        bool(results.pool)
        and [
            ui.panel(_("What came up"), _outcomes(trial, everyone, reveal)),
            ui.panel(_("Each learner’s result"), pool.dots(measure, {}, results.pool)),
            ui.panel(
                _("The class, adding up its trials"),
                pool.closing_in(trial, results.pool, reveal=reveal, width=940 if wide else 460),
                class_="ck-closing-in",
            ),
        ],
        _misconceptions(results, lesson) if lesson and reveal else None,
    ]


def _predictions(results: Results, lesson: Lesson, reveal: bool) -> h.Node:
    prediction, title = lesson.predict(), _("What you predicted")
    made = Counter(line.progress.prediction for line in results.lines if line.progress)
    keys = list(prediction.choices)
    chart = charts.bars(
        list(prediction.choices.values()),
        [made[key] for key in keys],
        title=title,
        highlight=[keys.index(lesson.reveal().choice)] if reveal else (),
        percent=False,
        width=460,
        height=160,
    )
    return ui.panel(title, h.p(".ck-muted")[prediction.question], chart)


def _outcomes(trial: Trial, tally: Counter[str], reveal: bool) -> h.Node:
    keys = list(trial.outcomes)
    series = [charts.Series(_("The class"), [tally[key] / tally.total() for key in keys])]
    if reveal:
        series.append(charts.Series(_("Exact"), [trial.chances().get(key, 0) for key in keys]))
    labels = keys if len(keys) > pool.MOST_METERS else list(trial.outcomes.values())
    return charts.bars(labels, series, title=_("What came up"), width=460, height=160)


def _misconceptions(results: Results, lesson: Lesson) -> h.Node:
    traps, known = lesson.reveal().traps, lesson.misconceptions()
    met: Counter[str] = Counter()
    for progress in (line.progress for line in results.lines if line.progress):
        shown = {attempt.misconception for attempts in progress.answers for attempt in attempts}
        met.update(key for key in known if key in shown | {traps.get(progress.prediction or "")})
    items = [h.li[h.b[n], h.span[known[key].words]] for key, n in met.most_common()]
    return items and ui.panel(
        _("Tempting mistakes, and how many made them"), h.ul[items], class_="ck-mistakes"
    )
