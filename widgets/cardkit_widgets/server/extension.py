"""The same pages inside any Jupyter server (JupyterLab, Binder, JupyterHub), under cardkit/."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from cardkit_widgets.hosts import environment
from cardkit_widgets.server import pages


class Render(pages.Missing):
    """Voilà's own address for one of the user's notebooks, with our template."""

    def locate(self, **route: str) -> Path:
        root = Path(self.settings["contents_manager"].root_dir)
        path = Path(os.path.abspath(root / route["notebook"]))
        if not (path.is_relative_to(root) and path.is_file()):
            return super().locate()
        return path


def _load_jupyter_server_extension(server: Any) -> None:
    lang, lessons = os.environ.get(environment.LANG), os.environ.get(environment.LESSONS)
    site = pages.Site(f"{server.base_url}cardkit/", lang, Path(lessons) if lessons else None)
    server.web_app.settings["cardkit_site"] = site
    os.environ[environment.BASE] = site.base  # for links in the kernels that JupyterLab starts
    # This server's one user has logged in, so the dashboard needs no key.
    teacher: pages.Route = ("teacher", pages.Page, {"notebook": "teacher.ipynb"})
    routes = pages.under(site.base, [*pages.ROUTES, teacher, (".*", pages.Missing, {})])
    if server.config.Cardkit.get("render"):
        # Extensions load in alphabetical order, so this route comes before Voilà's.
        render = r"voila/render/(?P<notebook>.+\.ipynb)"
        routes += pages.under(server.base_url, [(render, Render, {})])
    server.web_app.add_handlers(".*", routes)
