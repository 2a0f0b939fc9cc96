"""How a kernel learns its request: Voilà and our server put it in environment variables."""

from __future__ import annotations

import os
from pathlib import Path
from urllib.parse import parse_qsl

from cardkit_widgets.page.request import Request

BASE = "CARDKIT_BASE"
LANG = "CARDKIT_LANG"
LESSONS = "CARDKIT_LESSONS"
ROUTE = "CARDKIT_ROUTE"


def read_request() -> Request:
    folder = os.environ.get(LESSONS)
    return Request(
        typed=dict(parse_qsl(os.environ.get("QUERY_STRING", ""))),
        route=dict(parse_qsl(os.environ.get(ROUTE, ""))),
        base=os.environ.get(BASE, "/"),
        site_language=os.environ.get(LANG, ""),
        browser_languages=os.environ.get("HTTP_ACCEPT_LANGUAGE", ""),
        own_lessons=sorted(path.stem for path in Path(folder).glob("*.ipynb")) if folder else (),
    )
