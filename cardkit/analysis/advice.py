"""What should I do? The legal moves, ranked by how they turn out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import inf, nan
from random import Random
from typing import NamedTuple

import htpy as h

from cardkit.bots.evaluation import evaluation_for
from cardkit.bots.race import ENOUGH, Race
from cardkit.bots.sensible import Bot, moves_of, strategy_of
from cardkit.display.markup import html_text
from cardkit.display.numbers import decimal, estimated_percent, percent
from cardkit.events import Move
from cardkit.i18n import Messages
from cardkit.inference.reading import MAX_BUDGET, Reading, reading
from cardkit.options import whole_number
from cardkit.view import View

_ = Messages(__file__)
FULL_BUDGET = 24_000
"""Moves played out for one piece of advice, where there is no evaluation."""
READING, MOST_ASKS = 14, 10_000
"""For so many moves of the budget, a reading may ask the bot once about each rival; and in all."""
TOO_FEW = 5
"""A reading that has fewer independent guesses is done again, at greater length."""
CLEARLY = 2
"""Standard errors by which a move must beat the sensible one to be put first."""
SHOWN = 12


class Ranked(NamedTuple):
    move: Move
    value: float
    """The expected result, in the advice's `unit`. NaN for a move left untried."""
    interval: tuple[float, float]
    tied: bool
    """Whether it cannot be told apart from the best move, on the same deals. The best is tied."""
    deals: int
    same_as: Move | None = None
    """The move whose figures it shares, since they differ only by a card that nobody has seen."""


class Worth(NamedTuple):
    """What a move, such as a bet, brings the seat in the game's own points."""

    move: Move
    words: str
    value: float
    interval: tuple[float, float]
    unit: str


class Advice:
    """Its words come in the language in force when they are asked for."""

    def __init__(self, race: Race) -> None:
        self._race, self._aim = race, race.aim
        self.is_chance = not self._aim.points
        self.sensible: Move = race.usual
        self.best: Move = race.choice(CLEARLY)
        best, *others = map(self._rank, dict.fromkeys([self.best, *race.like.values()]))
        others.sort(key=lambda row: -row.value if row.deals else inf)
        rows = [
            row if move == row.move else row._replace(move=move, same_as=row.move)
            for row in (best, *others)
            for move, like in race.like.items()
            if like == row.move
        ]
        self.rows = tuple(rows)

    @property
    def unit(self) -> str:
        return _(self._aim.lead)

    @property
    def ties(self) -> tuple[Move, ...]:
        """The other moves that were tried and cannot be told apart from the best."""
        return tuple(row.move for row in self.rows[1:] if row.tied and not row.same_as)

    @property
    def worths(self) -> tuple[Worth, ...]:
        """What each of the aim's asides, such as a bet, brings."""
        worths, source = [], self._race.source
        for aside in strategy_of(source.rules).aim(source).asides:
            worth = self._race.aside(aside)
            mean, (low, high) = worth.mean, worth.interval()
            interval = max(low, aside.limits[0]), min(high, aside.limits[1])
            worths.append(Worth(aside.move, aside.words, mean, interval, _(self._aim.points)))
        return tuple(worths)

    def _rank(self, move: Move) -> Ranked:
        race = self._race
        if move not in race.results:
            return Ranked(move, nan, (0, 1) if self.is_chance else (-inf, inf), False, 0)
        gap, worth = race.gap(move, self.best), race.placed(move)
        worth = worth._replace(mean=min(worth.mean, race.worth(race.leader).mean))
        # The best of many moves owes some of its lead to luck, so a gap needs a wider margin.
        rivals = max(1, len(race.results) - 1)
        value, (low, high) = worth.mean, worth.interval()
        if self.is_chance:
            value, low, high = max(0, value), max(0, low), min(1, high)
        return Ranked(move, value, (low, high), gap.interval(rivals)[1] >= 0, worth.deals)

    # Words

    def figure(self, value: float) -> str:
        """A result of this advice, rounded for a reader."""
        return estimated_percent(value) if self.is_chance else self._number(value)

    def _number(self, value: float) -> str:
        """One precision for the whole table: tenths, unless the figures are large or vague."""
        low, high = self.rows[0].interval
        return decimal(value, int(high - low < 20 and max(-low, high) < 50), trim=False)

    @property
    def verdict(self) -> str:
        """Whether the first move stands out."""
        if len(self.rows) == 1:
            return _("There is only one move.")
        if self.ties:
            said = [_("The moves marked ≈ cannot be told apart from the first.")]
        elif len(self._race.results) > 1:
            said = [_("The first move is clearly the best of those tried.")]
        else:
            said = []
        if any(row.same_as for row in self.rows):
            said.append(_("Moves that differ only by a card that nobody has seen count as one."))
        return " ".join(said)

    def _cells(self) -> list[tuple[str, str, str]]:
        return [
            (
                f"{row.move} ≈" if row.tied and row.move != self.best else str(row.move),
                self.figure(row.value),
                _range(
                    *(
                        percent(end, 0) if self.is_chance else self._number(end)
                        for end in row.interval
                    )
                ),
            )
            for row in self.rows
            if row.deals and not row.same_as
        ][:SHOWN]

    def _notes(self) -> Iterator[str]:
        yield self.verdict
        untried = sum(not row.deals for row in self.rows)
        if more := len(self._race.results) - len(self._cells()):
            yield _("Moves further down: {n}.", n=more)
        if untried:
            yield _("Moves left untried, for lack of time: {n}.", n=untried)
        for worth in self.worths:
            yield _(
                "{words}: {value} {unit} ({range}).",
                words=worth.words,
                value=self._number(worth.value),
                unit=worth.unit,
                range=_range(*map(self._number, worth.interval)),
            )

    def _heads(self) -> Sequence[str]:
        return _("move"), self.unit, _("95% interval")

    def __repr__(self) -> str:
        table = [self._heads(), *self._cells()]
        first, second = (max(len(row[column]) for row in table) for column in (0, 1))
        lines = [f"{move:<{first}}  {value:>{second}}  {span}" for move, value, span in table]
        return "\n".join([*lines, *self._notes()])

    def _repr_html_(self) -> str:
        head = h.thead[h.tr[[h.th(scope="col")[words] for words in self._heads()]]]
        rows = [h.tr[h.th(scope="row")[a], h.td[b], h.td[c]] for a, b, c in self._cells()]
        return html_text(h.div[h.table[head, h.tbody[rows]], [h.p[note] for note in self._notes()]])


def _range(low: str, high: str) -> str:
    return _("{low} to {high}", low=low, high=high)


def advice(view: View, budget: int | None = None, rivals: str | Bot | None = None) -> Advice:
    """Rank the legal moves, supposing that everyone plays sensibly afterwards.

    The deals come from a reading of the rivals, which learns their habits unless `rivals` names
    the bot that they are. If `view` is a reading, it is used instead.
    """
    moves_of(view)
    evaluation = evaluation_for(view)
    if budget is None:
        budget = int(evaluation.at(view.players, evaluation.budget)) if evaluation else FULL_BUDGET
    budget = whole_number("budget", budget, 100, MAX_BUDGET)
    asks = min(MOST_ASKS, budget * (view.players - 1) // READING)
    read = view if isinstance(view, Reading) else reading(view, rivals, max(500, asks))
    if read is not view and read.sample_size < TOO_FEW:
        read = reading(view, rivals, 3 * read.budget)
    race = Race(read, budget, Random(0))
    race.run(sure=3, enough=ENOUGH, kept=[aside.played_as for aside in race.aim.asides])
    return Advice(race)
