"""A page of parts as HTML that needs no script and no kernel."""

from __future__ import annotations

import re
from html import unescape

import htpy as h
from markupsafe import Markup

from cardkit.display import art
from cardkit_widgets.parts.base import LivePage
from cardkit_widgets.parts.felt import Felt


def still_picture(page: LivePage) -> str | None:
    with page.guard():
        if isinstance(page.parts[0], Felt):  # a script draws its cards, so its view stands in
            return page.view._repr_html_()
        page.is_still = True
        try:
            body = Markup(h.fragment[page.draw()])
        finally:
            page.is_still = False
        deck, pictures, _style = page.assets().values()
        used = {unescape(name) for name in re.findall('data-face="([^"]*)"', body)}
        rules = [
            f'[data-deck="{deck}"] [data-face="{_escaped(name)}"]'
            f"{{background-image:url({art.uri(pictures[name])})}}"
            for name in sorted(used & pictures.keys())
        ]
        style = h.style[Markup("".join([*page.kit()["styles"], *rules]))]
        frame = h.div(class_=f"ck {page.root_class}", lang=page.lang, inert=True)
        return str(frame[style, h.div(".ck-body")[body]])
    return None


def _escaped(name: str) -> str:
    return re.sub(r"[^\w -]", lambda found: f"\\{ord(found[0]):06x}", name)
