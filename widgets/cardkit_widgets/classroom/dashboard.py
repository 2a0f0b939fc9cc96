"""The teacher's dashboard as a widget."""

from __future__ import annotations

from cardkit_widgets.classroom.storage.store import Store
from cardkit_widgets.classroom.teacher.dashboard import Dashboard
from cardkit_widgets.hosts.environment import own_lessons
from cardkit_widgets.hosts.widget import as_widget, opened
from cardkit_widgets.page import Page


def dashboard(lang: str | None = None) -> Page:
    """The teacher's page, to gather answer files and results from real cards."""
    return opened(lambda: as_widget(Dashboard)(Store(), [], lang, lessons=own_lessons()))
