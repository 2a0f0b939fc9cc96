"""The course: one module a lesson, named in the catalogue."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence

from cardkit_widgets.lessons.blocks import Exercise, Lesson, Plan
from cardkit_widgets.lessons.catalogue import LESSONS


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
