"""How the teacher's page is drawn."""

from __future__ import annotations

import shutil
from functools import lru_cache
from typing import TYPE_CHECKING

import htpy as h
import segno

from cardkit.display.numbers import decimal
from cardkit.games import GAMES
from cardkit.i18n import Messages
from cardkit_widgets.classroom.storage import game_tables, results, roster
from cardkit_widgets.classroom.storage.results import Participant, Results
from cardkit_widgets.classroom.storage.roster import Class
from cardkit_widgets.classroom.storage.table_row import NAME
from cardkit_widgets.classroom.teacher import charts, table_preview
from cardkit_widgets.lessons.catalogue import load
from cardkit_widgets.lessons.course import CourseLesson
from cardkit_widgets.lessons.pool import size_label
from cardkit_widgets.lessons.steps import step_name
from cardkit_widgets.page import ui

if TYPE_CHECKING:
    from cardkit_widgets.classroom.teacher.dashboard import Dashboard

_ = Messages(__file__)

LOW_DISK = 20_000_000  # bytes


def bar(page: Dashboard) -> h.Node:
    group = roster.current(page.store)
    if not group:
        return None
    pause = _("Resume") if group.paused else _("Pause every screen")
    look = {"icon": "play", "kind": "primary"} if group.paused else {"icon": "pause"}
    buttons: list[h.Node] = [page.addresses and _switch(pause, group, "paused", **look)]
    if page.view not in ("code", "projector"):
        first = "code" if page.addresses and not group.activity else "projector"
        return [buttons, ui.button(_("Projector"), "show", first, icon="chart", kind="primary")]
    views = {"code": _("Join code"), "projector": _("Results")}
    return [
        page.addresses and ui.segmented(_("Projector"), "show", views, page.view),
        page.view == "projector" and _release(group),
        buttons,
        ui.button(_("Dashboard"), "show", "live", icon="back", kind="icon-only"),
    ]


def draw(page: Dashboard) -> h.Node:
    group = roster.current(page.store)
    if not group:
        return h.div(".ck-narrow")[h.h1[_("Your classes")], _classes(page), _dialog(page)]
    found = Results(page.store, group.id, group.activity)
    if page.view in ("code", "projector"):
        return _projector(page, group, found)
    tabs = {"live": _("Results"), "add": _("Add results"), "classes": _("Your classes")}
    content = {"live": _live, "add": _add}.get(page.view, lambda page, *_more: _classes(page))
    low = shutil.disk_usage(page.store.path.parent).free < LOW_DISK
    return h.div(".ck-desk")[
        h.div(".ck-stack")[
            h.h1[group.name],
            low and ui.notice(_("This disk is nearly full. Make room now."), kind="warning"),
            _controls(page, group),
            page.addresses and _joining(page, group),
        ],
        h.div[
            ui.tabs(_("Dashboard"), "show", tabs, page.view),
            h.div(".ck-stack", role="tabpanel", aria_label=tabs[page.view], data_key=page.view)[
                content(page, group, found)
            ],
        ],
        _dialog(page),
    ]


# Controls


def _switch(label: str, group: Class, name: str, icon: str, kind: str = "") -> h.Element:
    return ui.button(
        label, "switch", f"{name}={int(not getattr(group, name))}", icon=icon, kind=kind
    )


def _toggle(label: str, group: Class, name: str) -> h.Element:
    on = bool(getattr(group, name))
    return h.button(
        ".ck-switch",
        type="button",
        role="switch",
        aria_checked=str(on).lower(),
        data_do="switch",
        value=f"{name}={int(not on)}",
    )[h.i, label]


def _release(group: Class) -> h.Node:
    if group.activity not in results.activities():
        return None
    if group.released:
        return _switch(_("Hold back the answer"), group, "released", "lock")
    return _switch(_("Release the answer"), group, "released", "eye", "primary")


def _controls(page: Dashboard, group: Class) -> h.Node:
    choices = {"": _("Nothing yet"), **page.activities()}
    deals = {"same_deal=0": _("One deal each"), "same_deal=1": _("One for all")}
    live = page.addresses and group.activity in results.activities()
    return ui.panel(
        None,
        ui.select(_("Lesson or game"), "choose", choices, group.activity),
        live and ui.segmented(_("Deals"), "switch", deals, f"same_deal={group.same_deal:d}"),
        live and group.same_deal and h.small[_("The same cards count once in the results.")],
        live
        and group.activity in GAMES
        and h.div[
            _toggle(_("Allow the odds"), group, "odds"),
            _toggle(_("Allow the x-ray, against robots"), group, "xray"),
            _toggle(_("Allow undo, against robots"), group, "undo"),
        ],
        _release(group),
        group.activity in results.activities()
        and not group.released
        and ui.toggle(_("Show it on this page only"), "peek", page.peeking),
        class_="ck-stack",
    )


@lru_cache(maxsize=4)
def _qr(url: str) -> str:
    return segno.make(url, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)


def _invitation(page: Dashboard, group: Class) -> h.Node:
    address = page.addresses[0]
    return h.div(".ck-invitation")[
        h.img(src=_qr(f"{address}join/{group.code}?t={group.ticket}"), alt=_("QR code to join")),
        h.div[
            h.span[_("Scan, or go to")],
            h.b(".ck-address")[address.rstrip("/")],
            h.span[_("and type the code")],
            h.b(".ck-code")[group.code],
        ],
    ]


def _joining(page: Dashboard, group: Class) -> h.Node:
    several = len(page.addresses) > 1
    return ui.panel(
        None,
        _invitation(page, group),
        ui.button(_("Project the code"), "show", "code", icon="people"),
        _toggle(_("Let newcomers join"), group, "joining"),
        several
        and ui.select(_("Address"), "use_address", sorted(page.addresses), page.addresses[0]),
        class_="ck-stack",
    )


def _presence(found: Results) -> str:
    here = sum(roster.is_here(line.learner) for line in found.lines if line.learner)
    return _.plural("{n} learner is here", "{n} learners are here", here)


def _projector(page: Dashboard, group: Class, found: Results) -> h.Node:
    if page.view == "code" and page.addresses:
        return h.div(".ck-projector.ck-welcome")[
            h.h1[_("Join your class")],
            _invitation(page, group),
            h.p(role="status")[_presence(found)],
        ]
    title = results.activities().get(group.activity)
    return h.div(".ck-projector")[
        h.h1[title or _("Choose the lesson or game first.")],
        title and charts.draw(found, reveal=group.released, wide=True),
    ]


# Tabs


def _live(page: Dashboard, group: Class, found: Results) -> h.Node:
    pooled = group.activity in results.activities()
    if page.addresses:
        hint = _("Project the code. When learners have joined, choose a lesson or a game.")
    else:
        hint = _("Drop your learners’ answer files here, or choose a lesson for real cards.")
    stuck = [(line, why) for line in found.lines if (why := line.trouble(group))]
    calls = [
        ui.button([h.b[line.nickname], f" – {why}"], "ask", f"learner {line.learner['id']}")
        for line, why in stuck
    ]
    return [
        not group.activity and ui.notice(hint, kind="hint"),
        not page.addresses and _drop_zone(page),
        calls
        and ui.panel(_("Who may be stuck"), ui.row(*calls), class_="ck-stuck", data_key="sos"),
        pooled and charts.draw(found, reveal=group.released or page.peeking),
        bool(found.lines)
        and ui.panel(
            _presence(found) if page.addresses else _("Learners"),
            page.addresses and _absentees(found),
            _learners(found, pooled),
            data_key="learners",
        ),
    ]


def _absentees(found: Results) -> h.Node:
    away = (line.learner for line in found.lines if line.learner)
    locked_out = any(learner["token"] and not roster.is_here(learner) for learner in away)
    label = _("Let those who are away come back on any device")
    return locked_out and ui.button(label, "free_nicknames", icon="redo", data_key="away")


def _learners(found: Results, pooled: bool) -> h.Node:
    head, in_game = [_("Nickname"), _("Status")], found.activity in GAMES
    if pooled:
        trial = results.trial_of(found.activity)
        measure = trial.measures[0]
        lesson = [_("Step"), _("Right answers"), _("Prediction")]
        head += [_("Rounds"), _("With x-ray or undo"), _("Points")] if in_game else lesson
        head += [_("Result") if measure.is_share else _("Mean"), size_label(trial)]
        choices = {} if in_game else load(found.activity).predict().choices

    def cells(line: Participant) -> list[h.Node]:
        row: list[h.Node] = [line.nickname, _("file")]
        if line.learner:
            name = ui.button(line.nickname, "ask", f"learner {line.learner['id']}", kind="quiet")
            row = [name, _("here") if roster.is_here(line.learner) else h.i[_("away")]]
        if in_game:
            points = [each["points"] for each in line.rounds if each["points"] is not None]
            row += [
                len(points),
                sum(each["assisted"] for each in line.rounds),
                decimal(sum(points)),
            ]
        elif pooled and (progress := line.progress):
            right = sum(attempts[-1].right for attempts in progress.answers)
            marks = f"{right}/{len(progress.answers)}" if progress.answers else "–"
            row += [step_name(progress.step), marks, choices.get(progress.prediction or "", "–")]
        elif pooled:
            row += ["–"] * 3
        if pooled:
            row += [measure.show(measure.of(line.tally)), measure.size(line.tally)]
        return row

    lines = sorted(found.lines, key=lambda line: roster.folded(line.nickname))
    return ui.data_table(_("Learners"), head, map(cells, lines))


def _drop_zone(page: Dashboard) -> h.Node:
    label = _("Drop or choose answer files, or a table (.xlsx or CSV)")
    return h.div(".ck-stack", data_key="drop")[
        ui.upload(label, "drop", accept=".json,.xlsx,.csv,.tsv,.txt", multiple=True),
        [ui.notice(text, kind=kind) for text, kind in page.report],
    ]


def _add(page: Dashboard, group: Class, found: Results) -> h.Node:
    if group.activity not in results.activities():
        return [_drop_zone(page), ui.notice(_("Choose the lesson or game first."), kind="hint")]
    trial, key = results.trial_of(group.activity), f"{group.activity} {page.entered}"
    lesson = group.activity not in GAMES and load(group.activity)
    task = lesson.plan().by_hand if isinstance(lesson, CourseLesson) else trial.task
    fields = [ui.number(text, None, "", name=name, min=0) for name, text in trial.outcomes.items()]
    typing = h.form(".ck-row", data_do="type_in", data_key=key)[
        ui.text(_("Group or nickname"), None, name=NAME, autofocus=page.entered > 0),
        fields,
        ui.button(_("Add"), icon="new", kind="primary"),
    ]
    example = "\t".join([_("name"), *trial.outcomes.values()])
    pasting = h.form(".ck-stack", data_do="paste", data_key=key)[
        ui.field(
            _("Cells from a spreadsheet, with their header"),
            h.textarea(name="table", rows=4, placeholder=example),
        ),
        ui.row(
            ui.button(_("Check the table"), icon="check", kind="primary"),
            ui.button(_("Empty table (.xlsx)"), "empty_table", "xlsx", icon="save"),
            ui.button(_("Empty table (CSV)"), "empty_table", "csv", icon="save"),
        ),
    ]
    rows = [
        [
            name or "–",
            *(decimal(tally.get(outcome, 0)) for outcome in trial.outcomes),
            ui.button(_("Remove"), "remove_count", id, icon="trash", kind="quiet icon-only"),
        ]
        for id, name, tally in found.real_cards
    ]
    head = [_("Group or nickname"), *trial.outcomes.values(), ""]
    return [
        _drop_zone(page),
        ui.panel(_("Type results from real cards"), h.p(".ck-muted")[task], typing),
        ui.panel(_("Or paste a table"), pasting),
        rows and ui.panel(_("From real cards"), ui.data_table(_("From real cards"), head, rows)),
    ]


def _classes(page: Dashboard) -> h.Node:
    def cells(group: Class) -> list[h.Node]:
        buttons = h.div(".ck-row")[
            h.b(".ck-open")[_("open now")]
            if group.open
            else ui.button(_("Reopen"), "reopen", group.id, icon="open"),
            ui.button(_("Export as .xlsx"), "export", f"{group.id} xlsx", icon="save"),
            ui.button(_("Export as CSV"), "export", f"{group.id} csv", icon="save"),
            ui.button(_("Delete"), "ask", f"delete {group.id}", icon="trash", kind="danger"),
        ]
        return [group.name, group.day, len(roster.learners(page.store, group.id)), buttons]

    head, rows = [_("Class"), _("Created"), _("Learners"), ""], roster.classes(page.store)
    form = h.form(".ck-row", data_do="new_class", data_key=page.entered)[
        ui.text(_("Name"), None, name="name", maxlength=roster.MAX_CLASS_NAME, required=True),
        ui.button(_("Create and open"), icon="new", kind="primary"),
    ]
    note = h.p(".ck-muted")[_("One class is open at a time. The others keep their results.")]
    group = roster.current(page.store)
    name = group and ui.text(
        _("Name of the open class"), "rename", group.name, maxlength=roster.MAX_CLASS_NAME
    )
    table = ui.data_table(_("Your classes"), head, map(cells, rows))
    return h.div(".ck-stack")[
        rows and ui.panel(None, table, ui.row(name), class_="ck-stack"),
        ui.panel(_("A new class"), note, form),
    ]


def _dialog(page: Dashboard) -> h.Node:
    if page.waiting and roster.current(page.store):
        source, table = page.waiting[0]
        lines, _batch = page.real_cards(table.activity).compare(table)
        return table_preview.draw(source, table, lines)
    kind, id = page.dialog
    if kind == "delete":
        name = page.store.value("SELECT name FROM classes WHERE id = ?", id)
        text = _("Its nicknames, answers and games will be erased for good.")
        return name and _confirm(name, text, "delete", id)
    learner = page.store.row("SELECT * FROM learners WHERE id = ?", id)
    if not learner:
        return None
    if kind == "remove":
        text = _("This learner’s answers and rounds will be erased for good.")
        return _confirm(learner["nickname"], text, "help_learner", "remove")
    game = game_tables.table_of(page.store, id, page.group.activity)
    shared = game and game["seed"] and not game["solo"]
    choices = h.div(".ck-stack")[
        bool(learner["hand"])
        and ui.button(_("I have helped"), "help_learner", "hand", icon="check"),
        bool(shared) and ui.button(_("Let a robot stand in"), "help_learner", "robot", icon="bot"),
        ui.button(_("Let them come back on another device"), "help_learner", "device", icon="redo"),
        ui.button(_("Delete"), "ask", f"remove {id}", icon="trash", kind="danger"),
    ]
    return ui.dialog(learner["nickname"], choices, close="ask")


def _confirm(name: str, text: str, do: str, value: object) -> h.Node:
    buttons = ui.row(
        ui.button(_("Cancel"), "ask", kind="primary"),
        ui.button(_("Delete"), do, value, icon="trash", kind="danger"),
    )
    return ui.dialog(_("Delete {name}?", name=name), h.p[text], buttons, close="ask")
