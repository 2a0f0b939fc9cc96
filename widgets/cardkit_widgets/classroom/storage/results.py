"""What a class has done at one activity: a line for each learner, and the tallies that add up."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from cardkit.i18n import N_, Messages
from cardkit_widgets.classroom.storage import (
    activities,
    guesses,
    lesson_answers,
    namesakes,
    practice,
    roster,
)
from cardkit_widgets.classroom.storage.activities import PRACTICE, Activity
from cardkit_widgets.classroom.storage.game_tables import GONE
from cardkit_widgets.classroom.storage.store import Store
from cardkit_widgets.lessons.blocks import Lesson, Tally
from cardkit_widgets.lessons.progress import Progress
from cardkit_widgets.practising.ideas import IDEAS
from cardkit_widgets.practising.record import Attempt, Work
from cardkit_widgets.practising.sets import PracticeSet
from cardkit_widgets.practising.slips import slip
from cardkit_widgets.sheets import WRITERS

_ = Messages(__file__)

OUTCOMES = {
    "right": N_("right first time"),
    "corrected": N_("right after a mistake"),
    "shown": N_("was shown the answer"),
}


@dataclass
class Participant:
    """A learner, or a file that one handed in."""

    nickname: str
    learner: Any = None
    progress: Progress | None = None
    work_id: int = 0
    is_late: bool = False
    """Whether the prediction was made after the answer's release."""
    claimant: str = ""
    """The nickname of a classmate whose work an older cardkit may have stored as hers."""
    earlier: list[Progress] = field(default_factory=list)
    """Her attempts before `progress`. They are kept, and do not count."""
    rounds: list[dict[str, Any]] = field(default_factory=list)
    practice_id: int = 0
    code: str = ""
    """What tells her practice file from a namesake's."""
    given: PracticeSet | None = None
    problems: list[Attempt] = field(default_factory=list)
    """Those that she has finished in her set. In free practice, those of her latest day."""
    in_hand: Work | None = None
    """The problem that she has begun, and not finished."""

    @property
    def tally(self) -> Tally:
        if self.progress:
            return self.progress.tally
        return Counter(_outcome(row) for row in self.rounds if row["shown"])


def _outcome(row: dict[str, Any]) -> str:
    return "yes" if row["hit"] else "no"


class Results:
    """`tallies` has a tally for each learner or row of real cards, and no deal in it twice."""

    def __init__(self, store: Store, class_id: int, activity: Activity) -> None:
        self._learners = {
            row["id"]: Participant(row["nickname"], row) for row in roster.learners(store, class_id)
        }
        self.activity, self.lines = activity, list(self._learners.values())
        self.real_cards = lesson_answers.real_cards(store, class_id, activity.name)
        self.tallies: list[Tally] = []
        self.in_play = 0
        """How many deals will be added, whatever happens, once their cards are no secret."""
        if activity.is_lesson:
            self._add_work(store, class_id)
        elif activity.is_game:
            self._add_rounds(store, class_id)
        elif activity.is_practice:
            self._add_practice(store, class_id)
        self.tallies += [tally for _id, _name, tally in self.real_cards]

    def _add_work(self, store: Store, class_id: int) -> None:
        nicknames = {line.learner["uid"]: line.nickname for line in self._learners.values()}
        for rows in lesson_answers.attempts(store, class_id, self.activity.name):
            row = rows[-1]
            if not (line := self._learners.get(row["learner_id"])):
                self.lines.append(line := Participant(row["name"] or _("No name")))
            parsed = [lesson_answers.parsed(each["progress"], self.activity) for each in rows]
            line.earlier, line.progress, line.work_id = parsed[:-1], parsed[-1], row["id"]
            line.is_late, line.claimant = bool(row["late"]), nicknames.get(row["claimant"], "")
        self.tallies += lesson_answers.by_seed(store, class_id, self.activity.name).values()

    def _add_practice(self, store: Store, class_id: int) -> None:
        for member in self._learners.values():
            member.given = self.activity.set_for(member.learner["uid"])
        senders = namesakes.senders(store, class_id)
        for row in practice.rows(store, class_id):
            if not (line := self._learners.get(row["learner_id"])):
                sender = senders[PRACTICE, row["id"]]
                line = Participant(sender.name, code=sender.code, given=self.activity.set_for())
                self.lines.append(line)
            line.practice_id, set_id = row["id"], line.given.id if line.given else ""
            if line.given:
                line.problems = practice.in_set(store, row, set_id)
            else:
                line.problems = list(practice.of_last_day(store, row))
            done = {each.task for each in line.problems}
            begun = [work for work in practice.in_hand(row) if work.task.set == set_id]
            line.in_hand = begun[-1] if begun and begun[-1].task not in done else None

    def _add_rounds(self, store: Store, class_id: int) -> None:
        """Every deal counts. One that somebody is playing would give away hidden cards.

        So would any, with one deal for all: it may be somebody's next.
        """
        where, tallies = (class_id, self.activity.name), defaultdict[int, Counter[str]](Counter)
        seated, rows = store.rows(_SEATED, GONE, *where), [*map(dict, store.rows(_ROUNDS, *where))]
        busy = {table for table, learner in seated if learner in store.presence}
        secret = {row["deal"] for row in rows if row["table_id"] in busy and not row["ended"]}
        group = roster.get(store, class_id)
        is_held = group.activity == self.activity and group.same_deal and not group.released
        if is_held and any(id in store.presence for id in self._learners):
            secret = {row["deal"] for row in rows}
        counted = set[str]()
        for row in rows:
            row["shown"] = bool(row["deal"] and row["deal"] not in secret)
            row["counted"] = row["shown"] and row["deal"] not in counted
            if row["counted"]:
                counted.add(row["deal"])
                tallies[row["learner_id"]][_outcome(row)] += 1
            self._learners[row["learner_id"]].rounds.append(row)
        self.tallies += tallies.values()
        self.in_play = len(secret - {None})


_SEATED = """SELECT table_id, learner_id FROM seats JOIN tables t ON t.id = table_id
    JOIN classes c ON c.id = class_id AND activity = game
    WHERE state != ? AND c.id = ? AND game = ?"""
_ROUNDS = """SELECT rounds.* FROM rounds JOIN tables ON id = table_id
    WHERE class_id = ? AND game = ? ORDER BY rounds.rowid"""


def file_stem(group: roster.Class) -> str:
    return "".join(c if c.isalnum() else "-" for c in group.name)


def template(activity: Activity, kind: str = "csv") -> bytes:
    """An empty table for results from real cards."""
    return WRITERS[kind]([_("name"), *activity.trial.outcomes.values()], [])


def export(store: Store, class_id: int, kind: str = "csv") -> bytes:
    """A row for each prediction, trial, answer, round, count, guess and problem."""
    columns = {
        "activity": _("activity"),
        "nickname": _("nickname"),
        "record": _("record"),
        "table": _("table"),
        "number": _("number"),
        "result": _("result"),
        "count": _("count"),
        "counted": _("in the pool"),
        "right": _("right"),
        "misconception": _("misconception"),
        "points": _("points"),
        "assisted": _("x-ray or undo"),
        "late": _("after the release"),
        "chance": _("true chance"),
    }
    learners = roster.learners(store, class_id)
    records = [{"nickname": row["nickname"], "record": _("joined")} for row in learners]
    titles = activities.titles(activities.offered(store, class_id))
    for activity in activities.used(store, class_id):
        found = _records(Results(store, class_id, activity))
        records += [{"activity": titles[activity.name], **record} for record in found]
    guessed = guesses.of_class(store, class_id)
    for row in learners:
        for number, guess in enumerate(guessed.get(row["id"], ()), 1):
            figures = {"result": guess.said, "chance": guess.chance, "points": round(guess.points)}
            records.append(
                {"nickname": row["nickname"], "record": _("guess"), "number": number, **figures}
            )
    if problems := list(_problems(store, class_id)):
        records += problems
        columns |= {
            "level": _("difficulty"),
            "outcome": _("how it ended"),
            "helped": _("with help"),
        }
        columns["when"] = _("finished at")
    cells = ([record.get(key) for key in columns] for record in records)
    rows = ([int(cell) if isinstance(cell, bool) else cell for cell in row] for row in cells)
    return WRITERS[kind](list(columns.values()), rows)


def _problems(store: Store, class_id: int) -> Iterator[dict[str, Any]]:
    """The `result` of a problem is what she typed by mistake."""
    senders = namesakes.senders(store, class_id)
    for row in practice.rows(store, class_id):
        name = row["name"] if row["learner_id"] else senders[PRACTICE, row["id"]].label
        for each in practice.attempts(store, row):
            task, mistake = each.task, each.mistake
            yield {
                "activity": _("Practice: {ideas}", ideas=IDEAS[task.idea].title),
                "nickname": name,
                "record": _("problem"),
                "number": task.place + 1 if task.set else None,
                "result": mistake and mistake.text,
                "right": each.outcome != "shown",
                "misconception": mistake and mistake.slip and slip(mistake.slip).words,
                "level": task.level,
                "outcome": _(OUTCOMES[each.outcome]),
                "helped": each.helped,
                "when": each.when.replace("T", " "),
            }


def _records(results: Results) -> Iterator[dict[str, Any]]:
    labels = results.activity.trial.outcomes
    dealt: set[tuple[int, int]] = set()
    for line in results.lines:
        found = _answers(results.activity.lesson, line, dealt) if line.progress else ()
        yield from ({"nickname": line.nickname, **record} for record in found)
        for progress in line.earlier:
            for record in _answers(results.activity.lesson, Participant("", None, progress), set()):
                kind = _("{record} (earlier attempt)", record=record["record"])
                yield {**record, "nickname": line.nickname, "record": kind, "counted": False}
        for row in line.rounds:
            yield {
                "nickname": line.nickname,
                "record": _("round"),
                "table": row["table_id"],
                "number": row["round"],
                **({"result": labels[_outcome(row)], "count": 1} if row["shown"] else {}),
                **{key: row[key] for key in ("counted", "points", "assisted")},
            }
    for _id, name, tally in results.real_cards:
        record = {"nickname": name, "record": _("real cards"), "counted": True}
        yield from ({**record, "result": labels[key], "count": n} for key, n in tally.items())


def _answers(
    lesson: Lesson, line: Participant, dealt: set[tuple[int, int]]
) -> Iterator[dict[str, Any]]:
    progress = line.progress
    assert progress
    words = {key: each.words for key, each in lesson.misconceptions().items()}
    if progress.prediction is not None:
        answer = lesson.reveal()
        yield {
            "record": _("prediction"),
            "result": lesson.predict().words(progress.prediction),
            "right": progress.prediction == answer.choice,
            "misconception": words.get(answer.traps.get(progress.prediction, "")),
            "late": line.is_late,
        }
    labels = lesson.trial().outcomes
    for number, outcome in enumerate(progress.trials, 1):
        trial = {"record": _("trial"), "number": number, "result": labels[outcome], "count": 1}
        yield {**trial, "counted": (progress.seed, number) not in dealt}
        dealt.add((progress.seed, number))
    for number, attempts in enumerate(progress.answers, 1):
        for text, right, misconception in attempts:
            record = {"record": _("answer"), "number": number, "result": text, "right": right}
            yield {**record, "misconception": words.get(misconception or "")}
