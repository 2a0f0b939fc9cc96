"""The course: one module a lesson, named in the catalogue."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction

from cardkit.odds import Expression, two_way
from cardkit_widgets.lessons.blocks import Exercise, Lesson, Plan
from cardkit_widgets.lessons.catalogue import LESSONS

FOUR = ("both", "first", "second", "neither")
"""The outcomes of a trial that watches two events."""
FIRST, SECOND = ("both", "first"), ("both", "second")


def which(first: object, second: object) -> str:
    return FOUR[2 * (not first) + (not second)]


def four_chances(first: Expression, second: Expression) -> dict[str, Fraction]:
    table = two_way(first, second, method="exact")
    return {which(a, b): table[a, b] for a in (True, False) for b in (True, False)}


def four_labels(*labels: str) -> dict[str, str]:
    return dict(zip(FOUR, labels, strict=True))


class CourseLesson(Lesson):
    """A lesson that has a number, notes for the teacher, and perhaps Python exercises."""

    def __init__(self, number: int) -> None:
        self.entry = LESSONS[number - 1]
        self.game = self.entry.game

    @property
    def name(self) -> str:
        return str(self.entry.number)

    def title(self) -> str:
        return self.entry.title

    @abstractmethod
    def plan(self) -> Plan: ...

    def exercises(self) -> Sequence[Exercise]:
        return ()
