"""The teacher's page, with her classes kept in her browser."""

from __future__ import annotations

import zlib
from base64 import b64decode, b64encode
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

import htpy as h

from cardkit.errors import BadInput
from cardkit.i18n import Messages
from cardkit_widgets.classroom.storage.store import Store
from cardkit_widgets.classroom.teacher.dashboard import Dashboard
from cardkit_widgets.page import ui
from cardkit_widgets.page.request import link
from cardkit_widgets.site.routes import Site

_ = Messages(__file__)

KEY = "classes"


class KeptDashboard(Dashboard):
    """The browser keeps the class's usual SQLite file, compressed, in base64."""

    remembers = (KEY,)

    def __init__(self, site: Site) -> None:
        self.site, self._folder = site, TemporaryDirectory()
        self._kept: int | None = None
        """The store's count of changes when the browser last had it. None keeps nothing."""
        super().__init__(Store(Path(self._folder.name)), [], lessons=site.lessons)

    def resume(self, stored: dict[str, Any]) -> None:
        if KEY in stored:
            self.adopt(KEY, stored[KEY])
        else:
            self._kept = self.store.changes

    def adopt(self, key: str, value: Any) -> bool:
        self._kept = None  # what cannot be read is not overwritten
        try:
            self.store.replace_with(zlib.decompress(b64decode(value)))
        except (BadInput, ValueError, TypeError, zlib.error):
            return False
        self._kept = self.store.changes
        self.turn_to(self.address.get("class"))
        return True

    def refresh(self) -> None:
        with self.guard():
            if not self.is_stepping and self._kept not in (None, self.store.changes):
                data = self.store.backup([group.id for group in self.classes.own()])
                self.remember(KEY, b64encode(zlib.compress(data)).decode())
                self._kept = self.store.changes
        super().refresh()

    def close(self) -> None:
        super().close()
        self.store.close()
        self._folder.cleanup()

    def sharing(self) -> h.Node:
        unread = _(
            "The classes in this browser cannot be read, so nothing that you do here is kept. "
            "Reload the page. If that does not help, open a backup in another browser."
        )
        kept = _("Your classes are in this browser alone, which may erase them. Back them up.")
        return [
            self.is_greeted and self._kept is None and ui.notice(unread, kind="warning"),
            self._homework(),
            ui.link_button(_("Sheets to print"), link(self.site.sheets(self.lang)), icon="print"),
            h.small(".ck-muted")[kept],
        ]

    def _homework(self) -> h.Node:
        activity = self.group.activity
        if not activity.is_lesson:
            return ui.notice(_("To set homework, choose a lesson above."), kind="hint")
        if activity.file:
            address = link("/lesson/made", data=activity.lesson.link_data())
        else:
            address = link(f"/lesson/{quote(activity.name)}")
        how = _("Learners open this link, and send you the file from “Download my answers”.")
        return ui.panel(
            _("Homework"),
            h.p[how],
            ui.copy_link(_("Copy the learners’ link"), address, kind="primary"),
            ui.link_as_qr(address),
            class_="ck-stack",
        )
