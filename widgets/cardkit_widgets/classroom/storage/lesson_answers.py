"""Answers to lessons in the store, from a learner's screen or from a file."""

from __future__ import annotations

import json
from dataclasses import replace
from functools import lru_cache

from cardkit.errors import BadInput
from cardkit.i18n import Messages
from cardkit_widgets.classroom.storage import activities
from cardkit_widgets.classroom.storage.activities import Activity
from cardkit_widgets.classroom.storage.roster import Class
from cardkit_widgets.classroom.storage.store import News, Store
from cardkit_widgets.lessons.blocks import Tally
from cardkit_widgets.lessons.progress import Progress

_ = Messages(__file__)

MAX_ROWS = 600  # of answer files for one lesson, and of real cards for one activity


def check_room(rows: int) -> None:
    if rows > MAX_ROWS:
        raise BadInput(_("A class holds at most {n} sets of results.", n=MAX_ROWS))


@lru_cache(maxsize=2 * MAX_ROWS)
def parsed(text: str, activity: Activity) -> Progress:
    return Progress.from_json(json.loads(text), activity.lesson)


def keep(
    store: Store,
    class_id: int,
    progress: Progress,
    learner_id: int | None = None,
    late: bool = False,
) -> bool:
    """False if the store has this revision already, or a later one. `late` stays once set."""
    fields = {
        **({"late": True} if late else {}),
        "revision": progress.revision,
        "tally": json.dumps(progress.tally),
        "progress": json.dumps(replace(progress, name="").to_json()),
        "seed": progress.seed,
        "nickname": None if learner_id else progress.name,
    }
    where = {"class_id": class_id, "activity": progress.lesson, "copy": progress.id}
    here = "FROM work WHERE class_id = ? AND activity = ?"
    with store.transaction():
        old = store.row(f"SELECT id, revision {here} AND copy = ?", *where.values())
        if old and old["revision"] >= progress.revision:
            return False
        if old:
            store.update("work", old["id"], **fields)
        else:
            check_room(store.value(f"SELECT count(*) {here}", class_id, progress.lesson) + 1)
            store.insert("work", learner_id=learner_id, **where, **fields)
    store.announce(class_id, News.RESULTS)
    return True


def has_dealt(store: Store, group: Class) -> bool:
    """Whether any learner has dealt in the class's lesson."""
    sql = "SELECT 1 FROM work WHERE class_id = ? AND activity = ? AND learner_id AND tally != '{}'"
    return bool(store.row(sql, group.id, group.activity.name))


def restart(store: Store, group: Class) -> None:
    """Erase what learners did on their screens. Files and real cards stay."""
    afresh = {"restarts": group.restarts + 1, "released": False, "was_released": False}
    with store.transaction():
        sql = "DELETE FROM work WHERE class_id = ? AND activity = ? AND learner_id"
        store.change(sql, group.id, group.activity.name)
        activities.settle(store, group.id, group.activity, afresh)


def remove(store: Store, class_id: int, table: str, id: int) -> None:
    """An answer file from `work`, or a row of real cards from `counts`."""
    only_files = "AND learner_id IS NULL" if table == "work" else ""
    store.change(f"DELETE FROM {table} WHERE id = ? AND class_id = ? {only_files}", id, class_id)
    store.sweep()
    store.announce(class_id, News.RESULTS)


def by_seed(store: Store, class_id: int, activity: str) -> dict[int, Tally]:
    """One tally for each seed, the longest: learners who share a seed have the same trials."""
    found: dict[int, Tally] = {}
    sql = "SELECT seed, tally FROM work WHERE class_id = ? AND activity = ? ORDER BY id"
    for seed, text in store.rows(sql, class_id, activity):
        tally = json.loads(text)
        if sum(tally.values()) > sum(found.get(seed, {}).values()):
            found[seed] = tally
    return found


def real_cards(store: Store, class_id: int, activity: str) -> list[tuple[int, str, Tally]]:
    """The id, name and tally of each row."""
    sql = "SELECT id, nickname, tally FROM counts WHERE class_id = ? AND activity = ? ORDER BY id"
    return [(id, name, json.loads(text)) for id, name, text in store.rows(sql, class_id, activity)]
