"""What the address asked for, and the addresses of the other pages."""

from __future__ import annotations

import os
import re
from urllib.parse import parse_qsl, urlencode

from cardkit.i18n import LANGUAGES, current_language

# The server sets these for its kernels.
BASE = "CARDKIT_BASE"
LANG = "CARDKIT_LANG"
LESSONS = "CARDKIT_LESSONS"
ROUTE = "CARDKIT_ROUTE"


def typed_query() -> dict[str, str]:
    """The arguments after the address's question mark."""
    return dict(parse_qsl(os.environ.get("QUERY_STRING", "")))


def query() -> dict[str, str]:
    """The arguments of the page's address, with its route's, such as `game`."""
    return dict(parse_qsl(os.environ.get(ROUTE, ""))) | typed_query()


def asked_language() -> str | None:
    """The language that ``?lang=`` or else ``--lang`` names. It may be one that we lack."""
    return query().get("lang", "").strip().lower() or os.environ.get(LANG) or None


def best_language(preferences: str) -> str:
    """The first of our languages in a list such as ``de,fr-CH;q=0.9,en;q=0.8``."""
    tags = (re.split("[-_;]", tag.strip().lower())[0] for tag in preferences.split(","))
    return next((tag for tag in tags if tag in LANGUAGES), LANGUAGES[0])


def likely_language() -> str:
    """The best guess before the browser has spoken."""
    browser = os.environ.get("HTTP_ACCEPT_LANGUAGE", current_language())
    return best_language(f"{asked_language()},{browser}")


def link(route: str, /, **arguments: object) -> str:
    """The address of a short route such as ``/play/gabo``, wherever the pages are served.

    Arguments that are None are left out. A language that was asked for travels on.
    """
    if asked_language():
        arguments.setdefault("lang", current_language())
    path = os.environ.get(BASE, "/") + route.lstrip("/")
    text = urlencode({name: value for name, value in arguments.items() if value is not None})
    return f"{path}?{text}" if text else path
