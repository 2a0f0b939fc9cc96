"""`cardkit print`: plans, worksheets, keys, rules and decks, as files that need nothing else."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import htpy as h
from markupsafe import Markup

from cardkit.errors import BadInput, choose_from, quoted
from cardkit.games import GAMES
from cardkit.i18n import Messages, current_language
from cardkit.names import game_name
from cardkit_widgets import rules
from cardkit_widgets.lessons.catalogue import LESSONS, load
from cardkit_widgets.printing import handouts
from cardkit_widgets.printing.decks import deck
from cardkit_widgets.printing.pdf import find_browser, to_pdf

_ = Messages(__file__)

_PACKAGE = Path(__file__).parents[1]
_STYLES = (
    _PACKAGE / "static" / "screen.css",
    _PACKAGE / "lessons" / "pictures.css",
    rules.STYLESHEET,
    Path(__file__).with_name("print.css"),
)


class Sheet(NamedTuple):
    stem: str
    kind: str
    """Its name among the sheets of one lesson or game."""
    body: h.Node


def choose(names: Sequence[str]) -> list[str]:
    """Lesson numbers and game names, checked. None at all stands for every one."""
    known = [*(str(entry.number) for entry in LESSONS), *GAMES]
    tidy = {name.lower().lstrip("0"): name for name in names}
    for name, typed in tidy.items():
        if name not in known:
            problem = _("There is no lesson or game {name}.", name=quoted(typed))
            raise BadInput(f"{problem} {choose_from(known)}")
    return list(tidy) or known


def sheets(name: str, seed: int) -> tuple[str, list[Sheet]]:
    """The title of a lesson or game, and its sheets."""
    if name in GAMES:
        title = game_name(name)
        return title, [
            Sheet(f"{name}-rules", _("Rules"), [h.h1[title], rules.page(name)]),
            Sheet(f"{name}-cards", _("Cards to cut out"), deck(name)),
        ]
    lesson = load(name)
    stem = f"lesson-{lesson.entry.number:02}"
    return f"{name}. {lesson.title()}", [
        Sheet(f"{stem}-plan", _("Lesson plan"), handouts.plan(lesson)),
        Sheet(f"{stem}-worksheet-{seed}", _("Worksheet"), handouts.worksheet(lesson, seed)),
        Sheet(f"{stem}-key-{seed}", _("Answer key"), handouts.key(lesson, seed)),
    ]


def document(title: str, body: h.Node, paper: str) -> str:
    styles = [path.read_text(encoding="utf-8") for path in _STYLES]
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[f"{title} · cardkit"],
        h.style[Markup("\n".join([*styles, f"@page {{ size: {paper}; }}"]))],
    ]
    return str(h.html(lang=current_language())[head, h.body[h.main(".ck.ck-lesson")[body]]])


def write(names: Iterable[str], folder: Path, *, paper: str, seed: int, pdf: bool) -> Path:
    """Write the sheets into a subfolder for the language and paper. Returns their index."""
    chosen, browser = choose([*names]), find_browser() if pdf else None
    folder = folder.resolve() / f"{current_language()}-{paper}"
    folder.mkdir(parents=True, exist_ok=True)
    rows = []
    for name in chosen:
        title, made = sheets(name, seed)
        links = []
        for stem, kind, body in made:
            path = folder / f"{stem}.html"
            path.write_text(document(f"{title} · {kind}", body, paper), encoding="utf-8")
            links.append(h.a(href=(to_pdf(browser, path) if browser else path).name)[kind])
        rows.append(h.li[h.b[title], links])
    advice = _("Open a sheet, and print it at full size. Keep the plans and keys from learners.")
    index = folder / "index.html"
    body = [h.h1[_("Sheets to print")], h.p[advice], h.ul(".ck-index")[rows]]
    index.write_text(document(_("Sheets to print"), body, paper), encoding="utf-8")
    return index
