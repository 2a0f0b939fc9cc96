"""What a class has done at one activity: a line for each learner, and the pool."""

from __future__ import annotations

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from cardkit.games import GAMES
from cardkit.i18n import Messages
from cardkit.names import game_name
from cardkit_widgets.classroom.storage import deal_facts, lesson_answers, roster
from cardkit_widgets.classroom.storage.game_tables import GONE
from cardkit_widgets.classroom.storage.store import Store
from cardkit_widgets.lessons.blocks import Deal, Tally, Trial, share
from cardkit_widgets.lessons.catalogue import LESSONS, MADE, load, made_title
from cardkit_widgets.lessons.progress import Progress
from cardkit_widgets.sheets import WRITERS

_ = Messages(__file__)

QUIET_SECONDS = 180  # without a tap, after which a learner may be stuck


def activities() -> dict[str, str]:
    lessons = {
        str(entry.number): _("Lesson {n}: {title}", n=entry.number, title=entry.title)
        for entry in LESSONS
    }
    lessons |= {name: _("Lesson: {title}", title=made_title(name)) for name in MADE}
    games = filter(deal_facts.fact_of, GAMES)
    return lessons | {name: _("Game: {name}", name=game_name(name)) for name in games}


def trial_of(activity: str) -> Trial:
    if activity not in GAMES:
        return load(activity).trial()

    def never(rng: Random) -> Deal:
        raise NotImplementedError("A game's trials are dealt at its tables.")

    title, outcomes = _(deal_facts.fact_of(activity).title), {"yes": _("Yes"), "no": _("No")}
    chances = {"yes": deal_facts.exact(activity), "no": 1 - deal_facts.exact(activity)}
    return Trial(title, outcomes, never, lambda: chances, [share(title, ["yes"], outcomes)])


@dataclass
class Participant:
    """A learner, or an answer file."""

    nickname: str
    learner: Any = None
    progress: Progress | None = None
    rounds: list[dict[str, Any]] = field(default_factory=list)

    @property
    def tally(self) -> Tally:
        if self.progress:
            return self.progress.tally
        return Counter(_outcome(row) for row in self.rounds if row["counts"])

    def trouble(self, group: roster.Class) -> str:
        """Why the learner may be stuck, if so."""
        if not self.learner or not roster.is_here(self.learner):
            return ""
        if self.learner["hand"]:
            return _("asks for help")
        step = self.progress.step if self.progress else ""
        attempts = self.progress.answers[-1] if self.progress and self.progress.answers else ()
        if step == "check" and len(attempts) > 1 and not attempts[-1].right:
            return _("{n} wrong tries", n=len(attempts))
        waits = step == "finish" or (step in ("pool", "answer") and not group.released)
        quiet = time.time() - self.learner["acted"]
        if quiet > QUIET_SECONDS and group.activity in activities() and not (waits or group.paused):
            return _("no tap for {n} min", n=int(quiet // 60))
        return ""


def _outcome(row: dict[str, Any]) -> str:
    return "yes" if row["hit"] else "no"


class Results:
    """`pool` has a tally for each learner or row of real cards, and no deal in it twice."""

    def __init__(self, store: Store, class_id: int, activity: str) -> None:
        lines = {
            row["id"]: Participant(row["nickname"], row) for row in roster.learners(store, class_id)
        }
        self.activity, self.lines = activity, list(lines.values())
        self.real_cards = lesson_answers.real_cards(store, class_id, activity)
        sql = "SELECT * FROM work WHERE class_id = ? AND activity = ? ORDER BY id"
        for row in store.rows(sql, class_id, activity):
            if row["learner_id"] in lines:
                lines[row["learner_id"]].progress = lesson_answers.parsed(row["progress"])
            elif not row["learner_id"]:
                name = row["nickname"] or _("No name")
                self.lines.append(
                    Participant(name, progress=lesson_answers.parsed(row["progress"]))
                )
        self.pool: list[Tally] = list(lesson_answers.by_seed(store, class_id, activity).values())
        dealt: set[str] = set()
        tallies: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for row in map(dict, store.rows(_ROUNDS, GONE, class_id, activity)):
            row["counts"] = bool(row["deal"] and row["settled"] and not row["assisted"])
            row["pooled"] = row["counts"] and row["deal"] not in dealt
            if row["pooled"]:
                dealt.add(row["deal"])
                tallies[row["learner_id"]][_outcome(row)] += 1
            if row["learner_id"] in lines:
                lines[row["learner_id"]].rounds.append(row)
        self.pool += [*tallies.values(), *(tally for _id, _name, tally in self.real_cards)]


# A round in play would tell the projector about hidden cards. One that all have left must count,
# or learners who walk away from bad hands would bias the pool.
_ROUNDS = """SELECT rounds.*, points IS NOT NULL OR NOT EXISTS
        (SELECT 1 FROM seats WHERE seats.table_id = tables.id AND state != ?) AS settled
    FROM rounds JOIN tables ON tables.id = table_id
    WHERE class_id = ? AND game = ? ORDER BY rounds.rowid"""


def template(activity: str, kind: str = "csv") -> bytes:
    """An empty table for results from real cards."""
    return WRITERS[kind]([_("name"), *trial_of(activity).outcomes.values()], [])


def export(store: Store, class_id: int, kind: str = "csv") -> bytes:
    """Everything, with a row for each prediction, trial, answer, round and count."""
    columns = {
        "activity": _("activity"),
        "nickname": _("nickname"),
        "record": _("record"),
        "table": _("table"),
        "number": _("number"),
        "result": _("result"),
        "count": _("count"),
        "pooled": _("in the pool"),
        "right": _("right"),
        "misconception": _("misconception"),
        "points": _("points"),
        "assisted": _("x-ray or undo"),
    }
    learners = roster.learners(store, class_id)
    records = [{"nickname": row["nickname"], "record": _("joined")} for row in learners]
    sql = """SELECT activity FROM work WHERE class_id = ? UNION SELECT game FROM tables
        WHERE class_id = ? UNION SELECT activity FROM counts WHERE class_id = ?"""
    used = {row[0] for row in store.rows(sql, *[class_id] * 3)}
    for activity, title in activities().items():
        if activity in used:
            found = _records(Results(store, class_id, activity))
            records += [{"activity": title, **record} for record in found]
    cells = ([record.get(key) for key in columns] for record in records)
    rows = ([int(cell) if isinstance(cell, bool) else cell for cell in row] for row in cells)
    return WRITERS[kind](list(columns.values()), rows)


def _records(results: Results) -> Iterator[dict[str, Any]]:
    labels = trial_of(results.activity).outcomes
    dealt: set[tuple[int, int]] = set()
    for line in results.lines:
        found = _answers(line.progress, dealt) if line.progress else ()
        yield from ({"nickname": line.nickname, **record} for record in found)
        for row in line.rounds:
            known = row["settled"] and row["deal"]
            yield {
                "nickname": line.nickname,
                "record": _("round"),
                "table": row["table_id"],
                "number": row["round"],
                **({"result": labels[_outcome(row)], "count": 1} if known else {}),
                **{key: row[key] for key in ("pooled", "points", "assisted")},
            }
    for _id, name, tally in results.real_cards:
        record = {"nickname": name, "record": _("real cards"), "pooled": True}
        yield from ({**record, "result": labels[key], "count": n} for key, n in tally.items())


def _answers(progress: Progress, dealt: set[tuple[int, int]]) -> Iterator[dict[str, Any]]:
    lesson = load(progress.lesson)
    words = {key: each.words for key, each in lesson.misconceptions().items()}
    if progress.prediction is not None:
        yield {
            "record": _("prediction"),
            "result": lesson.predict().choices[progress.prediction],
            "right": progress.prediction == lesson.reveal().choice,
            "misconception": words.get(lesson.reveal().traps.get(progress.prediction, "")),
        }
    labels = lesson.trial().outcomes
    for number, outcome in enumerate(progress.trials, 1):
        trial = {"record": _("trial"), "number": number, "result": labels[outcome], "count": 1}
        yield {**trial, "pooled": (progress.seed, number) not in dealt}
        dealt.add((progress.seed, number))
    for number, attempts in enumerate(progress.answers, 1):
        for text, right, misconception in attempts:
            answer = {"record": _("answer"), "number": number, "result": text, "right": right}
            yield {**answer, "misconception": words.get(misconception or "")}
