"""A learner's device: it shows whatever page the teacher's choice calls for."""

from __future__ import annotations

import gc
import os
import time
from typing import Any

import ipywidgets  # type: ignore[import-untyped]

from cardkit.errors import BadInput
from cardkit.games import GAMES
from cardkit.i18n import Messages, language
from cardkit_widgets.classroom.learner.page import ClassPage, Waiting
from cardkit_widgets.classroom.polling import every
from cardkit_widgets.classroom.storage import game_tables, roster
from cardkit_widgets.classroom.storage.roster import Class
from cardkit_widgets.classroom.storage.store import LEARNER, Store
from cardkit_widgets.hosts.environment import read_request
from cardkit_widgets.hosts.widget import as_widget, opened
from cardkit_widgets.lessons.catalogue import MADE

_ = Messages(__file__)

POLL_SECONDS = 0.25  # between looks at the store


class Desk(ipywidgets.Box):  # type: ignore[misc]
    """Pages take turns in one kernel, so that a change of activity does not start thirty more.

    `token` comes from the server. Nothing that a browser sends can name another learner.
    """

    group: Class
    me: Any

    def __init__(self, store: Store, token: str) -> None:
        super().__init__(layout={"display": "block", "overflow": "visible"})
        self.store, self.token = store, token
        self.acted, self._beaten = time.time(), 0.0
        self._wanted = self._read()
        self.page = self._build(self._wanted, None)
        self._show()

    def still_shows(self, page: ClassPage) -> bool:
        """Read the store, and replace `page` if it calls for another. Needs the page's lock."""
        if page is self.page and (wanted := self._read()) != self._wanted:
            self._wanted, self.page = wanted, self._build(wanted, page.lang)
            self._show()
            page.close()
        return page is self.page

    def poll(self) -> None:
        page = self.page
        with page.lock:
            shown = page.known, page.message
            with page.guard():
                self._beat()
            with page.guard():
                if self.still_shows(page):
                    page.known = page.news()
            if (page.known, page.message) != shown:
                page.refresh()

    def set_state(self, sync_data: Any) -> None:
        """As on a screen, the browser may set no trait."""

    def _beat(self) -> None:
        if self.me and time.time() - self._beaten > roster.HEARTBEAT:
            self._beaten = time.time()
            sql = "UPDATE learners SET seen = ?, acted = max(acted, ?) WHERE token = ?"
            self.store.change(sql, self._beaten, self.acted, self.token)

    def _read(self) -> tuple[Any, ...]:
        self.me, group = roster.learner(self.store, self.token), roster.current(self.store)
        if not (self.me and group):
            self.me = None
            return ("outside",)
        self.group = group
        if group.activity not in GAMES:
            is_lesson = group.activity.isdecimal() or group.activity in MADE
            return ("lesson", group.activity) if is_lesson else ("waiting",)
        table = game_tables.table_of(self.store, self.me["id"], group.activity)
        if table and table["seed"]:
            return "solo" if table["solo"] else "shared", table["id"]
        return "lobby", group.activity

    def _build(self, wanted: tuple[Any, ...], lang: str | None) -> ClassPage:
        with language(lang or read_request().likely_language):
            match wanted:
                case "lesson", activity:
                    from cardkit_widgets.classroom.learner.lesson import ClassLesson

                    return as_widget(ClassLesson)(self, activity, lang)
                case "lobby", _game:
                    from cardkit_widgets.classroom.learner.lobby import Lobby

                    return as_widget(Lobby)(self, lang=lang)
                case kind, table_id:
                    from cardkit_widgets.classroom.learner.play import Shared, Solo

                    return as_widget(Solo if kind == "solo" else Shared)(self, table_id, lang)
            return as_widget(Waiting)(self, lang=lang)

    def _show(self) -> None:
        self.page.refresh()
        self.children = [self.page]

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        every(POLL_SECONDS, self.poll, self)
        return super()._repr_mimebundle_(**kwargs)


def desk() -> Any:
    """The page of the learner for whom `cardkit class` started this kernel."""

    def build() -> Any:
        if not os.environ.get(LEARNER):
            raise BadInput(_("This page opens from the address that your teacher shows."))
        gc.freeze()  # or a tap now and then waits for the collector to go through every module
        return Desk(Store(), os.environ[LEARNER])

    return opened(build)
