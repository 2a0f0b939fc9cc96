"""The teacher's dashboard as a widget."""

from __future__ import annotations

import os

from cardkit_widgets.classroom.polling import every
from cardkit_widgets.classroom.storage.store import JOIN, Store
from cardkit_widgets.classroom.teacher.dashboard import Dashboard
from cardkit_widgets.hosts.widget import as_widget, opened
from cardkit_widgets.page import Page

POLL_SECONDS = 1


def dashboard(lang: str | None = None) -> Page:
    """The teacher's page. Outside `cardkit class`, it gathers answer files and real cards."""

    def build() -> Dashboard:
        page = as_widget(Dashboard)(Store(), os.environ.get(JOIN, "").split(), lang)
        every(POLL_SECONDS, page.poll, page)
        return page

    return opened(build)
