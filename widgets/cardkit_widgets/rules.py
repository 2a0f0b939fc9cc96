"""The games' illustrated rules, for a page of your own. It must load `STYLESHEET`."""

from cardkit_widgets.games.rule_pages import STYLESHEET, page

__all__ = ["STYLESHEET", "page"]
