"""A page of your own, as a widget. docs/pages.md shows how to write one."""

from cardkit_widgets.hosts.widget import Screen, opened
from cardkit_widgets.page import File, action

__all__ = ["File", "Screen", "action", "opened"]
