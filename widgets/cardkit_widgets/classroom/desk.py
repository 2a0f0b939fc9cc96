"""A learner's device: it shows whatever page the teacher's choice calls for."""

from __future__ import annotations

import gc
import os
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import quote

import htpy as h
import ipywidgets  # type: ignore[import-untyped]

from cardkit.errors import BadInput
from cardkit.games import GAMES
from cardkit.i18n import Messages, language
from cardkit_widgets.classroom import roster, tables
from cardkit_widgets.classroom.roster import Class
from cardkit_widgets.classroom.store import LEARNER, Store
from cardkit_widgets.hosts.environment import read_request
from cardkit_widgets.hosts.widget import as_widget, opened
from cardkit_widgets.page import Page, action, request, ui

_ = Messages(__file__)

STYLESHEET = Path(__file__).with_name("classroom.css")
GLANCE = 0.25  # seconds between looks at the store


def every(seconds: float, step: Callable[[], object], widget: Any) -> None:
    """Call `step` in a thread until the widget closes. Unlike a timer, this repaints nothing."""

    def loop() -> None:
        while widget.comm:
            step()
            time.sleep(seconds)

    threading.Thread(target=loop, daemon=True).start()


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
            return ("lesson", group.activity) if group.activity.isdecimal() else ("waiting",)
        table = tables.table_of(self.store, self.me["id"], group.activity)
        if table and table["seed"]:
            return "solo" if table["solo"] else "shared", table["id"]
        return "lobby", group.activity

    def _build(self, wanted: tuple[Any, ...], lang: str | None) -> ClassPage:
        with language(lang or read_request().likely_language):
            match wanted:
                case "lesson", activity:
                    from cardkit_widgets.classroom.lesson import ClassLesson

                    return as_widget(ClassLesson)(self, activity, lang)
                case "lobby", _game:
                    from cardkit_widgets.classroom.lobby import Lobby

                    return as_widget(Lobby)(self, lang=lang)
                case kind, table_id:
                    from cardkit_widgets.classroom.play import Shared, Solo

                    return as_widget(Solo if kind == "solo" else Shared)(self, table_id, lang)
            return as_widget(Waiting)(self, lang=lang)

    def _show(self) -> None:
        self.page.refresh()
        self.children = [self.page]

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        every(GLANCE, self.poll, self)
        return super()._repr_mimebundle_(**kwargs)


class ClassPage(Page):
    """A page on a desk. It obeys the pause, and acts only for a member of the open class."""

    styles: ClassVar[Sequence[Path]] = (STYLESHEET,)
    known: object = None

    def __init__(self, desk: Desk, *args: Any, **kwargs: Any) -> None:
        self.desk, self.store = desk, desk.store
        super().__init__(*args, **kwargs)

    @property
    def paused(self) -> bool:
        return bool(self.desk.me and self.desk.group.paused)

    def catch_up(self) -> object:
        """Bring the page into line with the store. A new result calls for a repaint."""

    def news(self) -> object:
        me = self.desk.me
        return me and (self.desk.group, me["hand"], self.catch_up())

    def refresh(self) -> None:
        with self.guard():
            if self.is_stepping:
                return
            with self.guard():
                if self.desk.still_shows(self):
                    self.known = self.news()
            if self.desk.page is self:
                super().refresh()

    def _call(self, name: str, value: Any, stamp: str | None) -> None:
        self.desk.acted = time.time()
        if not self.desk.still_shows(self):
            return
        if name.startswith(":") or (self.desk.me and not self.paused):
            self.news()
            super()._call(name, value, stamp)

    @action
    def raise_hand(self) -> None:
        self.store.update("learners", self.desk.me["id"], hand=not self.desk.me["hand"])

    def bar(self) -> h.Node:
        me = self.desk.me
        hand = me and ui.button(
            _("I need help"), "raise_hand", icon="hand", kind="compact", pressed=me["hand"]
        )
        return [hand, super().bar()]

    def _framed(self, bar: h.Node, body: h.Node, **drawn: Any) -> dict[str, Any]:
        words = h.div(".ck-paused")[
            ui.icon("pause"), h.p[_("Look up, and listen to your teacher.")]
        ]
        curtain = self.paused and ui.dialog(_("Paused"), words, close=None)
        return super()._framed(bar, [body, curtain], **drawn)


class Waiting(ClassPage):
    def draw(self) -> h.Node:
        if not self.desk.me:
            text = _("You are not in the class that is open. Ask your teacher for the code.")
            return h.div(".ck-dead-end")[
                h.h1[_("See you soon!")],
                h.p[text],
                ui.link_button(_("Join a class"), request.link("/join"), kind="primary big"),
            ]
        own = self.desk.group.activity.removeprefix(roster.OWN)
        href = request.link(f"/lesson/{quote(own)}")
        return h.div(".ck-dead-end")[
            h.span(aria_hidden="true")[ui.logo()],
            h.h1[_("You are in, {name}!", name=self.desk.me["nickname"])],
            ui.link_button(own, href, icon="rules", kind="primary big", target="_blank")
            if own
            else h.p[_("Keep this page open. It starts when your teacher is ready.")],
        ]


def desk() -> Any:
    """The page of the learner for whom `cardkit class` started this kernel."""

    def build() -> Any:
        if not os.environ.get(LEARNER):
            raise BadInput(_("This page opens from the address that your teacher shows."))
        gc.freeze()  # or a tap now and then waits for the collector to go through every module
        return Desk(Store(), os.environ[LEARNER])

    return opened(build)
