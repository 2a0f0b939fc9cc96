"""Guess the odds: when to ask, what a guess earns, and what many guesses say of a learner."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from cardkit.errors import OddsRefused
from cardkit.events import Move
from cardkit.i18n import N_
from cardkit.odds import Answer, TooLarge
from cardkit.odds.intervals import student_t
from cardkit.odds.nodes import value_in
from cardkit.view import View
from cardkit_widgets.table.presenter import Ask, Presenter

APART, KEPT = 3, 500
"""A player is asked at most once in APART moves of her own, and her last KEPT guesses are kept."""
CLOSE, FAR = 10, 25
"""A guess is close within CLOSE percentage points of the true chance, and far off beyond FAR."""
FOR_A_CHART, FOR_A_HABIT = 10, 8
HABITS = (
    (0, 25, N_("You overrate long shots."), N_("You underrate long shots.")),
    (25, 60, N_("You overrate middling chances."), N_("You underrate middling chances.")),
    (60, 101, N_("You are too sure of what is likely."), N_("You underrate what is likely.")),
)
"""For true chances in this range, in per cent: what guessing too high means, and too low."""


class Guess(NamedTuple):
    said: int
    chance: float
    """Both are in per cent."""

    @property
    def gap(self) -> float:
        return self.said - self.chance

    @property
    def points(self) -> float:
        """The quadratic rule, from 0 to 100, against the true chance and not the card.

        It is strictly proper: if she is unsure of the chance, the mean of what she believes earns
        more than any other guess. A steeper rule would need a floor, which would reward gambling.
        """
        return 100 - self.gap**2 / 100

    @property
    def shown_chance(self) -> int:
        return int(self.chance + 0.5)

    @property
    def distance(self) -> int:
        """From the chance that she is shown, so that she can check the subtraction."""
        return abs(self.said - self.shown_chance)

    @property
    def grade(self) -> str:
        return "close" if self.distance <= CLOSE else "off" if self.distance <= FAR else "far"


def score(guesses: Sequence[Guess]) -> float:
    return fmean(guess.points for guess in guesses)


@dataclass
class Wager:
    """A move that waits for a guess, and then the guess that waits for its card."""

    move: Move
    presenter: Presenter
    """At the moment of asking."""
    key: str
    answer: Answer
    guess: Guess | None = None

    @property
    def seat(self) -> int:
        """Who is asked. The question and its true chance depend on her cards, so are hers alone."""
        return self.presenter.seat

    @property
    def ask(self) -> Ask:
        return next(ask for ask in self.presenter.wagers(self.move) if ask.key == self.key)

    @property
    def step(self) -> int:
        return self.presenter.view.move_number

    @property
    def cards(self) -> set[tuple[int, int]]:
        """The round and the sleeve of each card that it is about."""
        view, node = self.presenter.view, self.answer.question.nodes[0]
        return {(view.round, view.table.zones[zone][index]) for zone, index in node.unseen}

    def outcome(self, now: View) -> bool | None:
        """Whether it happened, once the seat has seen the cards that it is about."""
        then, node = self.presenter.view, self.answer.question.nodes[0]
        for moment in now.moments[self.step + 1 :]:
            faces: dict[str, dict[int, Any]] = {zone: {} for zone, _index in node.unseen}
            steps = moment.table.steps
            mixed = (n for n, step in enumerate(steps) if step.kind in ("shuffle", "arrange"))
            ends = next(mixed, len(steps))
            seen = {step.sleeve: step.card for step in steps[:ends] if step.card}
            for zone, index in node.unseen:
                faces[zone][index] = seen.get(then.table.zones[zone][index])
            if all(face for row in faces.values() for face in row.values()):
                return bool(value_in(node, faces))
            if ends < len(steps):
                break
        return None


def wager_for(
    presenter: Presenter,
    move: Move,
    answered: Sequence[Wager],
    spent: Collection[tuple[int, int]] = (),
) -> Wager | None:
    """A question to ask before this move, unless the player has answered one too recently.

    After an undo she may know a card that her view does not, so it skips `spent` cards.
    """
    view = presenter.view
    own = [wager for wager in answered if wager.seat == view.seat and wager.step < view.move_number]
    if own and sum(m.seat == view.seat for m in view.moments[own[-1].step + 1 :]) < APART:
        return None
    asks = list(presenter.wagers(move))
    Random(f"{view.knowledge.zones} {len(own)}").shuffle(asks)
    asks.sort(key=lambda ask: any(ask.key == wager.key for wager in own[-2:]))
    for ask in asks:
        with suppress(TooLarge, OddsRefused):
            wager = Wager(move, presenter, ask.key, ask.solve(view, method="quick"))
            if wager.cards.isdisjoint(spent) and 0.02 <= wager.answer <= 0.98:
                return wager
    return None


def read_guesses(stored: object) -> list[Guess]:
    rows = stored if isinstance(stored, list) else []
    pairs = (row for row in rows if isinstance(row, list) and len(row) == 2)
    sound = (row for row in pairs if all(type(n) in (int, float) and 0 <= n <= 100 for n in row))
    return [Guess(round(said), chance) for said, chance in sound][-KEPT:]


def habits(guesses: Sequence[Guess]) -> Iterator[tuple[str, float]]:
    """The message for each bias, and its gap."""
    messages = {low: pair for low, _high, *pair in HABITS}
    return ((messages[low][gap < 0], gap) for low, _high, gap in biases(guesses))


def biases(guesses: Sequence[Guess]) -> Iterator[tuple[int, int, float]]:
    """Each range of chances where enough guesses err one way, and their mean gap, in per cent."""
    for low, high, *_messages in HABITS:
        gaps = [guess.gap for guess in guesses if low <= guess.chance < high]
        if len(gaps) >= FOR_A_HABIT:
            margin = (
                student_t(len(gaps) - 1, 1 - 0.05 / len(HABITS)) * stdev(gaps) / sqrt(len(gaps))
            )
            if abs(fmean(gaps)) > max(5, margin):
                yield low, high, fmean(gaps)
