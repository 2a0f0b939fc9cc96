"""The site's pages by their routes. The build draws them, and the browser runs them."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import htpy as h

from cardkit.errors import BadInput, quoted
from cardkit.i18n import Messages
from cardkit_widgets.homepage import Home, tile
from cardkit_widgets.page import Page, Request, ui
from cardkit_widgets.page.request import link

_ = Messages(__file__)

BINDER = "https://mybinder.org/v2/gh/{}/HEAD?urlpath=lab%2Ftree%2Fnotebooks%2F{}"


class Site(NamedTuple):
    lessons: Mapping[str, Path]
    """The teacher's own files, by name."""
    paper: str = "a4"
    binder: str = ""
    """A repository on GitHub, as OWNER/NAME."""

    def page(self, request: Request) -> Page:
        """Each is imported when it is first asked for."""
        query = request.query
        match request.route.get("page"):
            case "":
                return SiteHome(self)
            case "play":
                from cardkit_widgets.table.app import App

                return App({"game": request.route["game"], **request.typed})
            case "lesson":
                from cardkit_widgets.lessons.page import LessonPage, asked_for, numbers_in

                return LessonPage(asked_for(query, self.lessons), **numbers_in(query))
            case "odds":
                from cardkit_widgets.odds_explorer import Explorer

                return Explorer(query)
            case "simulate":
                from cardkit_widgets.strategy_lab import Lab

                return Lab(query.get("game"))
            case "teacher":
                from cardkit_widgets.site.teacher import KeptDashboard

                return KeptDashboard(self)
        raise BadInput(_("There is no page {path}.", path=quoted(request.route.get("page"))))

    def sheets(self, lang: str) -> str:
        """The route of the index of what there is to print."""
        return f"/print/{lang}-{self.paper}"


class SiteHome(Home):
    def __init__(self, site: Site) -> None:
        self.site = site
        super().__init__()

    def own_lessons(self) -> list[str]:
        return sorted(self.site.lessons)

    def bar(self) -> h.Node:
        return ui.link_button(_("For teachers"), link("/teacher"), icon="people", kind="compact")

    def further(self) -> h.Node:
        """The dashboards are notebooks, which need a server."""
        homework = _("Give a link to a lesson, then drop your learners’ answers here.")
        paper = _("Lesson plans, worksheets, rules and cards to cut out.")
        notebook = "start.ipynb" if self.lang == "en" else f"{self.lang}%2Fstart.ipynb"
        python = _("Build your own pages with Python. It opens another site, mybinder.org.")
        tiles = [
            tile(link("/teacher"), _("Homework and results"), homework),
            tile(link(self.site.sheets(self.lang)), _("Sheets to print"), paper),
            self.site.binder
            and tile(BINDER.format(self.site.binder, notebook), _("Notebooks on Binder"), python),
        ]
        return [h.h2[_("For teachers")], h.div(".ck-lesson-links")[tiles]]
