"""The teacher's page: its state and actions. `panels` draws it.

Only the teacher can reach a kernel that shows it, so its actions check values, not identity.
"""

from __future__ import annotations

import time
from pathlib import Path
from typing import Any

import htpy as h

from cardkit.errors import BadInput, quoted
from cardkit.i18n import Messages
from cardkit_widgets import lessons
from cardkit_widgets.classroom.storage import cells, game_tables, lesson_answers, results, roster
from cardkit_widgets.classroom.storage.real_cards import RealCards
from cardkit_widgets.classroom.storage.results_table import ResultsTable
from cardkit_widgets.classroom.storage.store import Store
from cardkit_widgets.classroom.storage.table_row import RowReader
from cardkit_widgets.classroom.teacher import panels
from cardkit_widgets.lessons.progress import read_answers
from cardkit_widgets.page import File, Page, action
from cardkit_widgets.page.checks import integer, one_of
from cardkit_widgets.sheets import MIME

_ = Messages(__file__)

VIEWS = ("live", "add", "classes", "code", "projector")


class Dashboard(Page):
    root_class = "ck-dashboard"
    styles = (
        Path(lessons.__file__).with_name("pictures.css"),
        Path(__file__).parents[1] / "classroom.css",
        Path(__file__).with_name("table_preview.css"),
    )
    upload_limit = cells.MAX_BYTES

    def __init__(self, store: Store, addresses: list[str], lang: str | None = None) -> None:
        """`addresses` are those at which learners can join: none if there is no shared server."""
        super().__init__(lang=lang)
        self.store, self.addresses = store, addresses
        self.view = next((view for view in VIEWS if view == self.request.query.get("view")), "live")
        self.dialog: tuple[str, int] = "", 0
        self.report: list[tuple[str, str]] = []
        self.waiting: list[tuple[str, ResultsTable]] = []  # to be checked, with their files' names
        self.entered = 0  # a form with a new key is empty
        self.peeking = False  # a laptop may be mirrored on the projector
        self._written: object = None
        with self.guard():
            roster.create_first(store)

    @property
    def group(self) -> roster.Class:
        group = roster.current(self.store)
        if group is None:
            raise BadInput(_("Open a class first."))
        return group

    def activities(self) -> dict[str, str]:
        own = self.request.own_lessons if self.addresses else ()
        return results.activities() | {roster.OWN_LESSON + name: name for name in own}

    def title(self) -> str:
        return _("Teacher")

    def bar(self) -> h.Node:
        return panels.bar(self)

    def draw(self) -> h.Node:
        return panels.draw(self)

    def stamp(self) -> object:
        return self.entered, len(self.waiting)

    def poll(self) -> None:
        """Repaint after a write, and now and then, since learners leave without one."""
        with self.guard():
            written = self.store.stamp(), time.monotonic() // roster.ABSENCE
            if written != self._written:
                self._written = written
                self.refresh()

    # Running the class

    @action
    def show(self, view: str) -> None:
        self.view, self.report = one_of("view", view, VIEWS), []
        self.set_query(view=None if view == "live" else view)

    @action
    def use_address(self, address: str) -> None:
        self.addresses.sort(key=lambda other: other != address)

    @action
    def choose(self, activity: str) -> None:
        group, activity = self.group, one_of("activity", activity, ["", *self.activities()])
        self.peeking = False
        with self.store.transaction():
            self.store.update("classes", group.id, activity=activity, released=False)
            sql = "UPDATE learners SET hand = 0, acted = ? WHERE class_id = ?"
            self.store.change(sql, time.time(), group.id)

    @action
    def switch(self, setting: str) -> None:
        """Takes ``name=1`` or ``name=0``, so that a second tap cannot undo the first."""
        name, _equals, on = str(setting).partition("=")
        fields = {one_of("switch", name, roster.SWITCHES): on == "1"}
        with self.store.transaction():
            self.store.update("classes", self.group.id, **fields)
            if name in ("paused", "released"):  # learners who were kept waiting are not stuck
                sql = "UPDATE learners SET acted = ? WHERE class_id = ?"
                self.store.change(sql, time.time(), self.group.id)

    @action
    def peek(self, on: bool) -> None:
        self.peeking = bool(on)

    @action
    def free_nicknames(self) -> None:
        """Next week's tablets may be others, and cookies do not follow a laptop's new address."""
        with self.store.transaction():
            for learner in roster.learners(self.store, self.group.id):
                if not roster.is_here(learner):
                    roster.free_nickname(self.store, learner["id"])
        self.tell(_("Those who are away can now join again, with the same nickname."))

    @action
    def ask(self, question: str | None) -> None:
        kind, _space, number = str(question or "").partition(" ")
        self.dialog = kind, _id(number or "0")

    @action
    def help_learner(self, how: str) -> None:
        kind, learner_id = self.dialog
        self.dialog = "", 0
        if kind == how == "remove":
            roster.remove(self.store, learner_id)
        elif kind != "learner":
            return
        elif how == "hand":
            self.store.update("learners", learner_id, hand=False)
        elif how == "device":
            roster.free_nickname(self.store, learner_id)
            self.tell(_("The next person to join with this nickname takes its place."))
        elif how == "robot" and (
            table := game_tables.table_of(self.store, learner_id, self.group.activity)
        ):
            game_tables.set_seat(self.store, table["id"], learner_id, game_tables.STAND_IN)

    # Adding results

    def _pooled_activity(self) -> str:
        if self.group.activity not in results.activities():
            raise BadInput(_("Choose the lesson or game first."))
        return self.group.activity

    def real_cards(self, activity: str) -> RealCards:
        return RealCards(self.store, self.group.id, activity)

    def _added(self, new: int, old: int) -> None:
        text = _.plural("{n} row added.", "{n} rows added.", new)
        if old:
            text += " " + _.plural(
                "{n} was already there, and counts once.",
                "{n} were already there, and count once.",
                old,
            )
        self.tell(text, "success")
        self.entered += 1

    @action(fresh=True)
    def type_in(self, form: Any) -> None:
        activity = self._pooled_activity()
        row = RowReader(activity).typed(form if isinstance(form, dict) else {})
        self._added(*self.real_cards(activity).add_row(row))

    @action(fresh=True)
    def paste(self, form: Any) -> None:
        text = str(form.get("table", "")) if isinstance(form, dict) else ""
        self.waiting.append(("", ResultsTable(text, self._pooled_activity())))

    @action
    def drop(self, files: list[File]) -> None:
        """Tables and answer files. A bad file adds nothing, and does not stop the others."""
        if not (isinstance(files, list) and all(isinstance(file, File) for file in files)):
            raise BadInput(_("Choose a table or some answer files."))
        self.report, new, old = [], [], 0
        for name, data in files:
            try:
                if name.lower().endswith(".json") or b"{" in data[:8]:
                    progress = read_answers(data)
                    if lesson_answers.keep(self.store, self.group.id, progress):
                        new.append(progress.lesson)
                    else:
                        old += 1
                else:
                    self.waiting.append((name, ResultsTable(data, self._pooled_activity())))
            except BadInput as error:
                self.report.append((f"{quoted(name)} – {error}", "warning"))
        for lesson in dict.fromkeys(new):
            text = _.plural("{n} answer file read.", "{n} answer files read.", new.count(lesson))
            self.report.append((f"{results.activities()[lesson]} – {text}", "success"))
        if old:
            text = _.plural(
                "{n} answer file was already there, and counts once.",
                "{n} answer files were already there, and count once.",
                old,
            )
            self.report.append((text, "info"))
        if new and not self.addresses and self.group.activity not in new:
            self.choose(new[0])

    @action
    def remove_count(self, row: str) -> None:
        self.store.change("DELETE FROM counts WHERE id = ?", _id(row))

    @action
    def empty_table(self, kind: str) -> None:
        activity, kind = self._pooled_activity(), one_of("kind", kind or "csv", MIME)
        self.download(f"cardkit-{activity}.{kind}", results.template(activity, kind), MIME[kind])

    # Checking a table

    @property
    def _table(self) -> ResultsTable:
        if not self.waiting:
            raise BadInput(_("Choose a table or some answer files."))
        return self.waiting[0][1]

    @action(fresh=True)
    def take_row(self, choice: str) -> None:
        """Takes a row's number, and 1 or 0."""
        number, _space, taken = str(choice).partition(" ")
        self._table.choices[_id(number)] = taken == "1"

    @action(fresh=True)
    def name_column(self, choice: str) -> None:
        """Takes a column's index, and its role."""
        table, (index, _space, role) = self._table, str(choice).partition(" ")
        one_of("column", index, [*map(str, range(len(table.roles)))])
        table.roles[int(index)] = one_of("role", role, table.reader.roles())

    @action(fresh=True)
    def turn_table(self, turned: bool) -> None:
        self._table.open(self._table.grid.sheet, bool(turned))

    @action(fresh=True)
    def choose_sheet(self, sheet: str) -> None:
        self._table.open(one_of("sheet", sheet, self._table.sheets))

    @action(fresh=True)
    def add_table(self) -> None:
        self._added(*self.real_cards(self._table.activity).add_table(self._table))
        del self.waiting[0]

    @action(fresh=True)
    def discard_table(self) -> None:
        del self.waiting[:1]

    # Classes

    @action
    def rename(self, name: str) -> None:
        self.store.update("classes", self.group.id, name=roster.tidy(name, roster.MAX_CLASS_NAME))

    @action(fresh=True)
    def new_class(self, form: Any) -> None:
        roster.create(self.store, form.get("name", "") if isinstance(form, dict) else "")
        self.entered += 1
        self.show("live")

    @action
    def reopen(self, number: str) -> None:
        roster.reopen(self.store, _id(number))
        self.show("live")

    @action
    def export(self, choice: str) -> None:
        """Takes a class's number, and the kind of file."""
        number, _space, kind = str(choice).partition(" ")
        kind = one_of("kind", kind or "csv", MIME)
        for group in roster.classes(self.store):
            if group.id == _id(number):
                stem = "".join(c if c.isalnum() else "-" for c in group.name)
                data = results.export(self.store, group.id, kind)
                self.download(f"cardkit-{stem}.{kind}", data, MIME[kind])

    @action
    def delete(self, number: str) -> None:
        if self.dialog == ("delete", _id(number)):
            roster.delete(self.store, _id(number))
        self.dialog = "", 0


def _id(text: object) -> int:
    return integer("id", str(text)[:15])
