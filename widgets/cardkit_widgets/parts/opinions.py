"""What the sensible robot makes of a position: its reading of the rivals, and its advice."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import htpy as h
from markupsafe import Markup

from cardkit.analysis import advice as adviser
from cardkit.bots import has_bot, rules_of
from cardkit.display.numbers import decimal, estimated_percent, percent
from cardkit.game import Game
from cardkit.i18n import LANGUAGES, Messages, language
from cardkit.odds import Distribution
from cardkit_widgets import ui
from cardkit_widgets.live.answers import Answers
from cardkit_widgets.parts import figures
from cardkit_widgets.parts.base import Part
from cardkit_widgets.parts.ledger import avatar
from cardkit_widgets.table.presenter import Ask, Presenter

_ = Messages(__file__)
RANKED = 8


def sensible_rules(game: type[Game]) -> h.Element:
    return h.details[
        h.summary[_("How the sensible robot plays")], h.ul[[h.li[rule] for rule in rules_of(game)]]
    ]


def shifts(answers: Answers, ask: Ask) -> h.Node:
    """The read figure, and the rivals' moves that took it away from the counted one."""
    presenter, read = answers.presenter, answers.reading
    question, answer = ask.build(read), ask.solve(read)
    shown: h.Node
    if isinstance(answer, Distribution):
        counted = answers.counted(ask)
        value = max(counted, key=lambda value: abs(answer[value] - counted[value]))
        question, name = question == value, figures.labels(counted, [value])[0]
        changed = h.p[_("The chance that changes most: {name}.", name=name)]
        shown = [figures.chart(ask, counted, answer), changed]
    else:
        shown = figures.figure(answer, _("reading their play"))

    def figure(value: float) -> str:
        return decimal(value, 1) if ask.what == "mean" else estimated_percent(value)

    moves = [
        h.li[
            avatar(shift.seat),
            h.span[presenter.narrate(read.events[shift.event])],
            h.b(".ck-figure")[f"≈ {figure(shift.before)} → {figure(shift.after)}"],
        ]
        for shift in read.shifts(question)
    ]
    return [
        h.p[_("Counting ignores what rivals chose. Here, deals that explain it weigh more.")],
        shown,
        h.p[
            _("The moves that shifted it most:") if moves else _("No single move shifted it much.")
        ],
        bool(moves) and h.ul(".ck-lines")[moves],
    ]


class Advice(Part):
    def draw(self) -> h.Node:
        view = self.page.view
        if not has_bot(view.rules):
            return h.p(".ck-muted")[_("Advice needs a sensible robot, and this game has none.")]
        if self.live.guess:
            return h.p(".ck-muted")[_("The figures are hidden while you guess the odds.")]
        if len(view.moves()) < 2:
            return h.p(".ck-muted")[_("Advice comes when you have a choice to make.")]
        if refused := view.refusal(counting=False):
            return ui.notice(str(refused), kind="warning")
        work = partial(
            _rankings, self.live.presenter(view.seat), self.live.answers(view.seat).rivals
        )
        drawn = self.live.slow_work.result(("advice", view.seat), work)
        return [
            h.h2[_("What should I do?")],
            drawn[self.page.lang] if drawn else ui.progress(_("Imagining the hidden cards…")),
            sensible_rules(view.rules),
        ]


def _rankings(presenter: Presenter, rivals: str | None) -> dict[str, Markup]:
    """In every language, so that changing it does not start the work again."""
    advice, drawn = adviser.advice(presenter.view, rivals=rivals), {}
    for lang in LANGUAGES:
        with language(lang):
            drawn[lang] = Markup(h.fragment[ranking(advice, presenter)])
    return drawn


def ranking(advice: adviser.Advice, presenter: Presenter) -> h.Node:
    def row(
        mark: str, words: h.Node, value: float, span: Span, show: Show, is_chance: bool = False
    ) -> h.Node:
        # An interval may end at 0% or 100%, though the estimate inside it may not read so.
        low, high = (percent(end, 0) if is_chance else show(end) for end in span)
        interval = _("{low} to {high}", low=low, high=high)
        return h.li[
            h.span(".ck-rank")[mark],
            h.span[words],
            h.span(".ck-figure")[h.b[show(value)], h.small[interval]],
        ]

    tried = [ranked for ranked in advice.rows if ranked.deals and not ranked.same_as]
    # A move that is only listed first has no star: the star says that it beat every other.
    top = "≈" if advice.ties else "★" if len(tried) > 1 else ""
    usual = next((r.same_as or r.move for r in advice.rows if r.move == advice.sensible), None)
    moves = [
        row(
            top if move == advice.best else "≈" if tied else "",
            [presenter.describe(move), move == usual and h.small[_("the sensible robot’s choice")]],
            value,
            interval,
            advice.figure,
            advice.is_chance,
        )
        for move, value, interval, tied, *_rest in tried[:RANKED]
    ]
    worths = [
        row("", f"{presenter.describe(w.move)} ({w.unit})", w.value, w.interval, _tenths)
        for w in advice.worths
    ]
    others, untried = len(tried) - len(moves), sum(not ranked.deals for ranked in advice.rows)
    notes = [
        _("Estimates, with their 95% intervals."),
        others and _("Moves further down: {n}.", n=others),
        untried and _("Moves left untried: {n}.", n=untried),
        _("They suppose that everyone then plays like the sensible robot."),
        any(ranked.same_as for ranked in advice.rows)
        and _("Moves that differ only by a card that nobody has seen count as one."),
    ]
    unit = _("What to expect: {unit}.", unit=advice.unit)
    if advice.is_chance:
        unit = _("Your chance of winning after each move:")
    own = _("This is only what you get. The list above also counts what your rivals get.")
    return [
        h.p[_verdict(advice, presenter, tried)],
        h.p(".ck-muted.ck-small")[unit],
        h.ol(".ck-lines")[moves],
        bool(worths) and [h.h2[_("What each is worth")], h.p[own], h.ul(".ck-lines")[worths]],
        h.p(".ck-muted.ck-small")[" ".join(note for note in notes if note)],
    ]


def _verdict(advice: adviser.Advice, presenter: Presenter, tried: list[adviser.Ranked]) -> h.Node:
    """One move to play, and how much is known in its favour."""
    move = presenter.describe(advice.best).rstrip("!\u00a0")
    said = [len(tried) > 1 and _("It is clearly the best of the moves tried.")]
    if advice.ties:
        said = [_("No other move is clearly better. Those marked ≈ are too close to call.")]
        if any(ranked.value > advice.rows[0].value for ranked in advice.rows):
            said.append(_("A higher figure among them may be only the luck of the estimate."))
        marks = [ranked.tied for ranked in tried[:RANKED]]
        if marks != sorted(marks, reverse=True):
            said.append(_("A lower move can be too close to call when its figure is less sure."))
    return [h.b[_("Suggested: {move}.", move=move)], [[" ", text] for text in said if text]]


Show = Callable[[float], str]
Span = tuple[float, float]


def _tenths(value: float) -> str:
    return decimal(value, 1)
