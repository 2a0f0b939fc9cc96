"""Adding a backup's classes to those that a teacher has."""

from __future__ import annotations

from typing import Any

from cardkit.errors import BadInput
from cardkit.i18n import Messages
from cardkit_widgets.classroom.storage import roster
from cardkit_widgets.classroom.storage.store import TABLES, Store, opened

_ = Messages(__file__)

REFERENCES = {"classes": "class_id", "learners": "learner_id", "tables": "table_id"}


def restore(store: Store, data: bytes, teacher: str) -> list[int]:
    """Returns the new classes. Each has a new code, and its nicknames are free to be taken."""
    new_ids: dict[str, dict[Any, int]] = {name: {} for name in REFERENCES.values()}
    with opened(data) as old, store.transaction():
        for table in TABLES:
            columns = ", ".join(row["name"] for row in store.rows(f"PRAGMA table_info({table})"))
            for fields in map(dict, old.rows(f"SELECT {columns} FROM {table} ORDER BY rowid")):
                old_id = fields.pop("id", None)
                fields |= {n: ids.get(fields[n]) for n, ids in new_ids.items() if n in fields}
                if table == "classes":
                    fields |= {"teacher": teacher, **roster.invitation(store)}
                if table == "learners":
                    fields["token"] = None
                new_ids.get(REFERENCES.get(table, ""), {})[old_id] = store.insert(table, **fields)
    if not new_ids["class_id"]:
        raise BadInput(_("This backup has no class in it."))
    return list(new_ids["class_id"].values())
