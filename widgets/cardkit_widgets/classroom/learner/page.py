"""What every page on a desk shares, and the page between activities."""

from __future__ import annotations

import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import quote

import htpy as h

from cardkit.i18n import Messages
from cardkit_widgets.classroom.storage import roster
from cardkit_widgets.page import Page, action, request, ui

if TYPE_CHECKING:
    from cardkit_widgets.classroom.desk import Desk

_ = Messages(__file__)


class ClassPage(Page):
    """A page on a desk. It obeys the pause, and acts only for a member of the open class."""

    styles: ClassVar[Sequence[Path]] = (Path(__file__).parents[1] / "classroom.css",)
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
        own = self.desk.group.activity.removeprefix(roster.OWN_LESSON)
        href = request.link(f"/lesson/{quote(own)}")
        return h.div(".ck-dead-end")[
            h.span(aria_hidden="true")[ui.logo()],
            h.h1[_("You are in, {name}!", name=self.desk.me["nickname"])],
            ui.link_button(own, href, icon="rules", kind="primary big", target="_blank")
            if own
            else h.p[_("Keep this page open. It starts when your teacher is ready.")],
        ]
