"""How each learner is getting on. These tables have names, so they are never projected."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import Any

import htpy as h

from cardkit.display.numbers import decimal
from cardkit.i18n import Messages
from cardkit.names import listed
from cardkit_widgets import ui
from cardkit_widgets.classroom.storage import activities, guesses, namesakes, nicknames, roster
from cardkit_widgets.classroom.storage.presence import Presence
from cardkit_widgets.classroom.storage.results import OUTCOMES, Participant, Results
from cardkit_widgets.classroom.storage.roster import Class
from cardkit_widgets.classroom.storage.store import Store
from cardkit_widgets.classroom.teacher.controls import toggle
from cardkit_widgets.lessons.progress import Progress
from cardkit_widgets.lessons.steps import step_name
from cardkit_widgets.lessons.tallies import size_label
from cardkit_widgets.parts import guessing
from cardkit_widgets.practising.ideas import IDEAS

_ = Messages(__file__)

QUIET_SECONDS = 180  # without a tap, after which a learner may be stuck
SIGNS = {"right": "check", "corrected": "undo", "shown": "close"}  # the icon of each outcome
MOST_SIGNS = 12  # of a day's free practice


def who_is_here(store: Store, class_id: int) -> str:
    here = sum(row["id"] in store.presence for row in roster.learners(store, class_id))
    return _.plural("{n} learner is here", "{n} learners are here", here)


def stuck(presence: Presence, group: Class, found: Results) -> h.Node:
    calls = [
        ui.button([h.b[line.nickname], f" – {why}"], "ask", f"learner {line.learner['id']}")
        for line in found.lines
        if line.learner and (why := _trouble(presence, group, line))
    ]
    title = _("Who may be stuck")
    return calls and ui.panel(title, ui.row(*calls), class_="ck-stuck", data_key="sos")


def _trouble(presence: Presence, group: Class, line: Participant) -> str:
    if line.learner["id"] not in presence:
        return ""
    if line.learner["hand"]:
        return _("asks for help")
    step = line.progress.step if line.progress else ""
    attempts = line.progress.answers[-1] if line.progress and line.progress.answers else ()
    if step == "check" and len(attempts) > 1 and not attempts[-1].right:
        return _("{n} wrong tries", n=len(attempts))
    if line.in_hand and line.in_hand.tries > 1:
        return _("{n} wrong tries", n=line.in_hand.tries)
    if [each.outcome for each in line.problems[-2:] if each.day == date.today()] == ["shown"] * 2:
        return _("was shown two answers in a row")
    waits = step == "finish" or (step in ("pool", "answer") and not group.released)
    has_work = group.activity.has_trials or (group.activity.is_practice and not _has_done_set(line))
    quiet = presence.quiet_for(line.learner["id"])
    if quiet > QUIET_SECONDS and has_work and not (waits or group.paused):
        return _("no tap for {n} min", n=int(quiet // 60))
    return ""


def one_activity(store: Store, class_id: int, found: Results, is_served: bool) -> h.Node:
    members, presence = roster.learners(store, class_id), store.presence
    is_locked_out = any(row["token"] and row["id"] not in presence for row in members)
    back = _("Let those who are away come back on any device")
    buttons = ui.row(
        is_served and is_locked_out and ui.button(back, "free_nicknames", icon="redo"),
        members and ui.button(_("Remove several"), "ask", "several", icon="trash"),
    )
    title = who_is_here(store, class_id) if is_served else _("Learners")
    return bool(found.lines) and ui.panel(
        title,
        buttons,
        _notes(found.lines),
        found.activity.is_practice and _legend(found),
        _table(presence, found),
        class_="ck-stack",
        data_key="learners",
    )


def _table(presence: Presence, found: Results) -> h.Node:
    head, activity = [_("Nickname"), _("Status")], found.activity
    if activity.is_game:
        head += [_("Rounds"), _("With x-ray or undo"), _("Points")]
    elif activity.is_lesson:
        head += [_("Step"), _("Right answers"), _("Prediction")]
        prediction = activity.lesson.predict()
    elif activity.is_practice:
        head += [_("Now") if activity.sets else _("Last practised"), _("Problems")]
    if activity.has_trials:
        trial = activity.trial
        measure = trial.measures[0]
        head += [_("Result") if measure.is_share else _("Mean"), size_label(trial)]

    def cells(line: Participant) -> list[h.Node]:
        row = _name_and_status(presence, line)
        if activity.is_game:
            points = [each["points"] for each in line.rounds if each["points"] is not None]
            helped = sum(each["assisted"] for each in line.rounds)
            row += [len(points), helped, decimal(sum(points))]
        elif progress := line.progress:
            late = line.is_late and h.small(".ck-aside")[_("after the release")]
            predicted = [prediction.words(progress.prediction) or "–", late]
            row += [step_name(progress.step), _marks(progress), predicted]
        elif activity.is_lesson:
            row += ["–"] * 3
        elif activity.is_practice:
            row += [_whereabouts(line), _signs(line)]
        if activity.has_trials:
            tally = line.tally
            row += [measure.show(measure.of(tally)), measure.size(tally)]
        return row

    lines = sorted(found.lines, key=lambda line: nicknames.folded(line.nickname))
    return ui.data_table(_("Learners"), head, map(cells, lines))


def _name_and_status(presence: Presence, line: Participant) -> list[h.Node]:
    if not line.learner:
        shown = f"{line.nickname} ({line.code})" if line.code else line.nickname
        label = _("Remove {name}’s file", name=shown)
        look: dict[str, Any] = {"icon": "trash", "kind": "quiet icon-only"}
        do = "remove_practice" if line.practice_id else "remove_file"
        return [
            shown,
            [_("file"), ui.button(label, do, line.practice_id or line.work_id, **look)],
        ]
    id = line.learner["id"]
    name = ui.button(line.nickname, "ask", f"learner {id}", kind="quiet")
    return [name, _("here") if id in presence else h.i[_("away")]]


# Practice


def _has_done_set(line: Participant) -> bool:
    return bool(line.given and len({each.task.place for each in line.problems}) >= line.given.count)


def _whereabouts(line: Participant) -> h.Node:
    given, work, last = line.given, line.in_hand, line.problems[-1:]
    if given and _has_done_set(line):
        return h.b(".ck-done")[_("Finished")]
    if given:
        place = work.task.place if work else len(line.problems)
        idea = given.ideas[place % len(given.ideas)]
        where = _("{n} of {total}", n=place + 1, total=given.count)
    elif task := work.task if work else last[0].task if last else None:
        where, idea = last[0].day.isoformat() if last else "", task.idea
    else:
        return "–"
    return [where, h.small(".ck-aside.ck-wraps")[IDEAS[idea].title]]


@ui.drawn_once
def _sign(outcome: str) -> h.Node:
    words = _(OUTCOMES[outcome])
    look = {"class": f"ck-sign ck-is-{outcome}", "role": "img", "aria-label": words, "title": words}
    return h.span(look)[ui.icon(SIGNS[outcome])]


def _legend(found: Results) -> h.Node:
    done, total = sum(map(_has_done_set, found.lines)), len(found.lines)
    return h.div(".ck-signs")[
        found.activity.sets and h.b[_("Finished: {n} of {total}", n=done, total=total)],
        [h.span[h.span(aria_hidden="true")[_sign(name)], _(OUTCOMES[name])] for name in SIGNS],
    ]


def _signs(line: Participant) -> h.Node:
    if not line.given:
        return h.div(".ck-marks")[[_sign(each.outcome) for each in line.problems[-MOST_SIGNS:]]]
    done = {each.task.place: each.outcome for each in reversed(line.problems)}
    at = line.in_hand and line.in_hand.task.place
    return h.div(".ck-marks")[
        [_sign(done[n]) if n in done else _gap(n == at) for n in range(line.given.count)]
    ]


@ui.drawn_once
def _gap(is_open: bool) -> h.Node:
    return h.span(f".ck-sign.ck-is-{'open' if is_open else 'left'}")


# All the lessons


def all_lessons(store: Store, class_id: int) -> h.Node:
    """A row for each learner."""
    lessons = [each for each in activities.used(store, class_id) if each.is_lesson]
    guessed, senders = guesses.of_class(store, class_id), namesakes.senders(store, class_id)
    names = {row["id"]: row["nickname"] for row in roster.learners(store, class_id)}
    work: dict[tuple[Any, str], Progress] = {}
    for lesson in lessons:
        for line in Results(store, class_id, lesson).lines:
            if line.progress:
                key = line.learner["id"] if line.learner else senders[lesson.name, line.work_id]
                names[key] = line.nickname if line.learner else key.label
                work[key, lesson.name] = line.progress
    if not (work or guessed):
        return ui.notice(_("Each learner’s lessons will show here."), kind="hint")

    def cells(key: Any) -> list[h.Node]:
        done = (work.get((key, lesson.name)) for lesson in lessons)
        row: list[h.Node] = [names[key], *(_standing(each) if each else "–" for each in done)]
        if own := guessed.get(key):
            return [*row, len(own), guessing.shown_score(own), guessing.average_gap(own)]
        return [*row, "–", "–", "–"] if guessed else row

    titles = activities.titles(activities.offered(store, class_id))
    head = [_("Nickname"), *(titles[lesson.name] for lesson in lessons)]
    if guessed:
        head += [_("Guesses"), _("Score out of 100"), _("Average gap, in percentage points")]
    rows = map(cells, sorted(names, key=lambda key: nicknames.folded(names[key])))
    legend = _("The step reached, and the right answers out of the questions tried.")
    table = ui.data_table(_("Progress"), head, rows)
    note = same_names(roster.get(store, class_id), senders.values())
    return [note, ui.panel(None, h.p(".ck-muted")[legend], table, class_="ck-progress")]


def same_names(group: Class, senders: Iterable[namesakes.Sender]) -> h.Node:
    """Only the teacher knows whether they are namesakes, or one learner on several devices."""
    names = sorted({sender.name for sender in senders if sender.code})
    text = _(
        "These names have several rows: {names}. Their files may be from different learners. "
        "The code after a name is the end of a file’s name."
    )
    return bool(names or group.trusts_names) and ui.notice(
        bool(names) and h.p[text.format(names=listed(names))],
        toggle(_("Join files with the same name, from any device"), group, "trusts_names"),
        kind="hint",
    )


def _claim(line: Participant) -> h.Node:
    if not line.claimant:
        return None
    text = _(
        "An older cardkit restored this class, and may have stored {classmate}’s work as {name}’s. "
        "Ask them who dealt these cards.",
        classmate=line.claimant,
        name=line.nickname,
    )
    buttons = (
        ui.button(_("It is {name}’s", name=name), "settle_claim", f"{line.work_id} {moves}")
        for moves, name in enumerate([line.nickname, line.claimant])
    )
    return ui.notice(h.p[text], ui.row(*buttons), kind="warning")


def _notes(lines: list[Participant]) -> h.Node:
    """What the teacher should know of whose work this is, and of how it is counted."""
    notes = [_claim(line) for line in lines]
    if again := [line.nickname for line in lines if line.earlier]:
        text = _("Started again: {names}. The latest attempt counts, and earlier ones are kept.")
        notes.append(ui.notice(text.format(names=listed(again))))
    with_work = (line for line in lines if line.progress or line.practice_id)
    counts = Counter(nicknames.folded(line.nickname) for line in with_work)
    files = (line.nickname for line in lines if not line.learner)
    if shared := {name for name in files if counts[nicknames.folded(name)] > 1}:
        text = _(
            "Several rows count under one name: {names}. If they are one learner, remove a file."
        )
        notes.append(ui.notice(text.format(names=listed(sorted(shared))), kind="hint"))
    return notes


def _marks(progress: Progress) -> h.Node:
    answers = progress.answers
    right = sum(tries[-1].right for tries in answers)
    at_once = sum(tries[0].right for tries in answers)
    first = right > at_once and h.small(".ck-aside")[_("first try: {n}", n=at_once)]
    return [f"{right}/{len(answers)}", first] if answers else "–"


def _standing(progress: Progress) -> h.Node:
    is_done = progress.step == "finish"
    return h.span(class_={"ck-done": is_done})[
        _("Finished") if is_done else step_name(progress.step),
        bool(progress.answers) and [" ", h.b[_marks(progress)]],
    ]
