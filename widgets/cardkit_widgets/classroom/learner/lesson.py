"""A lesson whose answers go to the store, and whose class is the real one."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cardkit.errors import BadInput
from cardkit.i18n import Messages
from cardkit_widgets.classroom.learner.page import ClassPage
from cardkit_widgets.classroom.storage import lesson_answers
from cardkit_widgets.lessons.blocks import Tally
from cardkit_widgets.lessons.catalogue import load
from cardkit_widgets.lessons.page import LessonPage
from cardkit_widgets.lessons.progress import MAX_SEED, Progress

if TYPE_CHECKING:
    from cardkit_widgets.classroom.desk import Desk

_ = Messages(__file__)

POOL_SECONDS = 2  # between repaints for the classmates' sake


class ClassLesson(ClassPage, LessonPage):  # type: ignore[misc]
    root_class = "ck-lesson ck-in-class"
    may_restart = False

    def __init__(self, desk: Desk, activity: str, lang: str | None) -> None:
        super().__init__(desk, load(activity), lang=lang)
        self.remembers = []
        self._pool: list[Tally] = []
        self._pooled_at = 0.0

    def catch_up(self) -> object:
        group, me = self.desk.group, self.desk.me
        sql = "SELECT progress FROM work WHERE learner_id = ? AND activity = ? AND revision > ?"
        if text := self.store.value(sql, me["id"], self.lesson.name, self.progress.revision):
            self._begin(replace(lesson_answers.parsed(text), name=me["nickname"]))
            self._prepare()
        elif not self.progress.revision:
            # The teacher may still choose one deal for all. Two tabs must agree on the id.
            seed = group.seed(self.lesson.name, None if group.same_deal else me["id"]) % MAX_SEED
            id = f"{group.seed('copy', self.lesson.name, me['id']):016x}"
            self.progress = Progress(self.lesson.name, seed, id, name=me["nickname"])
        if self.step in ("pool", "answer") and time.monotonic() - self._pooled_at > POOL_SECONDS:
            where = self.store, group.id, self.lesson.name
            others = [
                t
                for seed, t in lesson_answers.by_seed(*where).items()
                if seed != self.progress.seed
            ]
            self._pool = others + [tally for _id, _name, tally in lesson_answers.real_cards(*where)]
            self._pooled_at = time.monotonic()
        return self.progress.revision, self._pool

    def recall(self, stored: dict[str, Any]) -> None:
        """`catch_up` has done it."""

    def adopt(self, key: str, value: Any) -> bool:
        """Work in class comes from the store, never from a browser's word."""
        return False

    def keep(self, progress: Progress) -> None:
        if not lesson_answers.keep(self.store, self.desk.group.id, progress, self.desk.me["id"]):
            raise BadInput(_("You have just answered in another tab."))

    def answer_held(self) -> bool:
        return not self.desk.group.released

    def classmates(self) -> Sequence[Tally]:
        return self._pool
