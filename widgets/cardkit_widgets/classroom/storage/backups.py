"""Writing classes to a backup, and adding a backup's classes to those that a teacher has.

A backup is a class file like any other. `write` and `read` change nothing in the teacher's file,
so another process can run them.
"""

from __future__ import annotations

import pickle
import sqlite3
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from cardkit.errors import BadInput
from cardkit.i18n import Messages
from cardkit_widgets.classroom.storage import activities, migrations, reserve, results, roster
from cardkit_widgets.classroom.storage.store import FILE, HIDDEN, TABLES, NotSaved, Store
from cardkit_widgets.lessons import draft
from cardkit_widgets.page import tasks

_ = Messages(__file__)

MAX_BYTES = 200_000_000
ROWS_AT_ONCE, BYTES_AT_ONCE = 200, 1_000_000
REFERENCES = {
    "classes": "class_id",
    "learners": "learner_id",
    "tables": "table_id",
    "practice": "practice_id",
}
RESULTS = {
    "activities": "lesson",
    "learners": "nickname",
    "work": "activity, nickname, progress",
    "counts": "activity, key, tally",
    "tables": "game, seed, moves, tries",
    "guesses": "said, chance",
    "practice": "nickname, record",
    "practice_days": "attempts",
}
"""Two copies of a class that agree in these columns differ in their settings at most."""

# Places in the header of an SQLite file. The field for an application's own use has our checksum.
MAGIC, HEADER_SIZE = b"SQLite format 3\0", 100
PAGE_SIZE, JOURNAL, PAGES = slice(16, 18), 18, slice(28, 32)
SCHEMA, CHECKSUM = slice(60, 64), slice(68, 72)


class Saved(NamedTuple):
    """One class of a backup."""

    fields: dict[str, Any]
    """Its own row."""
    batches: list[bytes]
    """Its rows of the other tables, packed so that the server need not read them all at once."""
    same_as: int | None
    """The teacher's class that has exactly these results, if there is one."""
    is_copy: bool
    """Whether the teacher has this class already, with these results or with others."""


def write(folder: Path, class_ids: Collection[int]) -> bytes:
    """A file that holds these classes, for whoever opens it, and no trace of any other."""
    try:
        with reserve.lent(folder), TemporaryDirectory() as aside:
            with closing(sqlite3.connect(Path(aside, FILE), isolation_level=None, uri=True)) as db:
                _copy_classes(db, folder / FILE, class_ids)
            data = bytearray(Path(aside, FILE).read_bytes())
    except (OSError, sqlite3.OperationalError):
        raise _no_room() from None
    data[CHECKSUM] = _checksum(data)
    return bytes(data)


def _copy_classes(db: sqlite3.Connection, source: Path, class_ids: Collection[int]) -> None:
    db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    migrations.migrate(db)
    db.execute("ATTACH ? AS source", [f"{source.as_uri()}?mode=ro"])
    db.execute("BEGIN")
    for table, of_class in TABLES.items():
        for class_id in sorted(class_ids):
            rows = f"SELECT * FROM source.{table} WHERE {of_class} ORDER BY rowid"
            db.execute(f"INSERT INTO main.{table} {rows}", [class_id])
    db.execute("UPDATE main.classes SET teacher = ''")
    # The site reloads its classes from a backup, and must not give out a row number again.
    db.execute("DELETE FROM main.sqlite_sequence")
    db.execute("INSERT INTO main.sqlite_sequence SELECT * FROM source.sqlite_sequence")
    db.execute("COMMIT")


async def read_elsewhere(data: bytes, folder: Path, teacher: str) -> list[Saved]:
    """As `read`, in another process. Sending it a large backup in one piece would hold the loop."""
    try:
        with TemporaryDirectory() as aside:
            with Path(aside, FILE).open("wb") as file:
                for start in range(0, len(data), BYTES_AT_ONCE):
                    file.write(data[start : start + BYTES_AT_ONCE])
                    await tasks.pause()
            return await tasks.elsewhere(_read_file, Path(aside, FILE), folder, teacher)
    except OSError:
        raise _no_room() from None


def _read_file(path: Path, folder: Path, teacher: str) -> list[Saved]:
    return read(path.read_bytes(), folder, teacher)


def read(data: bytes, folder: Path, teacher: str) -> list[Saved]:
    """Check a backup, and compare its classes with those that the teacher has in `folder`."""
    with _opened(data) as backup, closing(Store(folder, read_only=True)) as store:
        if not _has_checksum(data):
            _try_out(backup, store)
        own, found = roster.classes(store, roster.Teacher(teacher)), []
        for id, secret in backup.rows("SELECT id, secret FROM classes ORDER BY id"):
            copies = [group.id for group in own if group.secret == secret]
            same = (copy for copy in copies if _results(store, copy) == _results(backup, id))
            fields = dict(backup.find("classes", id))
            found.append(Saved(fields, packed(backup, id), next(same, None), bool(copies)))
    if not found:
        raise BadInput(_("This backup has no class in it."))
    return found


def _try_out(backup: Store, store: Store) -> None:
    """Without a checksum, only reading everything shows that a backup's contents are sound."""
    try:
        for sql in (f"PRAGMA table_info({table})" for table in TABLES):
            if [*map(tuple, backup.rows(sql))] != [*map(tuple, store.rows(sql))]:
                raise _damaged()
        for (id,) in backup.rows("SELECT id FROM classes"):
            for activity in activities.offered(backup, id).values():
                if activity.file:
                    draft.from_file(activity.file)
            results.export(backup, id)
    except (BadInput, ValueError, LookupError, TypeError):
        raise _damaged() from None


def packed(store: Store, id: int, selection: Mapping[str, str] = TABLES) -> list[bytes]:
    """The rows that belong to this class, or to whatever `selection` selects, in small batches."""
    rows = [
        (table, dict(row))
        for table, where in selection.items()
        if table != "classes"
        for row in store.rows(f"SELECT * FROM {table} WHERE {where} ORDER BY rowid", id)
    ]
    starts = range(0, len(rows), ROWS_AT_ONCE)
    return [zlib.compress(pickle.dumps(rows[start : start + ROWS_AT_ONCE]), 1) for start in starts]


def unpacked(batch: bytes) -> Any:
    """Each row of a batch, as the name of its table and its fields."""
    return pickle.loads(zlib.decompress(batch))


def _results(store: Store, class_id: int) -> list[str]:
    found = []
    for table, columns in RESULTS.items():
        rows = store.rows(f"SELECT {columns} FROM {table} WHERE {TABLES[table]}", class_id)
        found += [repr((table, *row)) for row in rows if any(row)]
    return sorted(found)


async def add(store: Store, classes: list[Saved], teacher: str) -> list[int]:
    """Add these classes, all or none. Each gets a new code, and its nicknames are free to take.

    They are written in small transactions, so that learners need not wait for the whole.
    """
    with ExitStack() as stack:
        added = []
        for saved in classes:
            fields = saved.fields | {"id": None, **roster.invitation(store)}
            added.append(stack.enter_context(hidden_class(store, fields)))
            await _fill(store, saved, added[-1])
        with store.transaction():
            for class_id, saved in zip(added, classes, strict=True):
                _show(store, class_id, saved, teacher)
    return added


@contextmanager
def hidden_class(store: Store, fields: dict[str, Any]) -> Iterator[int]:
    """Gives the id of a new class to fill and then show. If either fails, it is deleted."""
    class_id = store.insert("classes", **fields | {"teacher": HIDDEN, "open": False})
    try:
        yield class_id
    except BaseException:
        with suppress(NotSaved, sqlite3.Error):  # if this fails too, the next start deletes it
            roster.erase(store, class_id, "classes", class_id)
        raise


async def _fill(store: Store, saved: Saved, class_id: int) -> None:
    new_ids: dict[str, dict[int, int]] = {column: {} for column in REFERENCES.values()}
    new_ids["class_id"][saved.fields["id"]] = class_id
    for batch in saved.batches:
        with store.transaction():
            for table, row in unpacked(batch):
                fields = {name: value for name, value in row.items() if name not in ("id", "token")}
                for column, ids in new_ids.items():
                    if fields.get(column):
                        fields[column] = ids[fields[column]]
                new_id = store.insert(table, **fields)
                if table in REFERENCES:
                    new_ids[REFERENCES[table]][row["id"]] = new_id
        await tasks.pause()


def _show(store: Store, class_id: int, saved: Saved, teacher: str) -> None:
    fields = saved.fields
    name = fields["name"]
    if saved.is_copy:
        sql = "SELECT name FROM classes WHERE teacher = ?"
        taken = {row["name"] for row in store.rows(sql, teacher)}
        marks = (_("(copy)") if n == 1 else _("(copy {n})", n=n) for n in count(1))
        names = (f"{name[: roster.MAX_CLASS_NAME - len(mark) - 1]} {mark}" for mark in marks)
        name = next(each for each in names if each not in taken)
    today = date.today().isoformat()
    store.update(
        "classes", class_id, name=name, teacher=teacher, open=fields["open"], restored=today
    )


def replace(store: Store, data: bytes) -> None:
    """Make the store hold the backup's classes, and no others."""
    with _opened(data) as backup:
        backup.copy_to(store)


@contextmanager
def _opened(data: bytes) -> Iterator[Store]:
    """The backup, checked whole and brought up to date, in a temporary folder."""
    if not data.startswith(MAGIC):
        raise BadInput(_("This is not a backup. Choose a file made by “Back up”."))
    if not _is_whole(data):
        raise _damaged()
    if int.from_bytes(data[SCHEMA], "big") > migrations.VERSION:
        raise BadInput(_("This backup comes from a newer cardkit. Update cardkit to open it."))
    try:
        with TemporaryDirectory() as aside:
            Path(aside, FILE).write_bytes(data)
            with closing(Store(Path(aside))) as backup:
                if backup.value("PRAGMA integrity_check(1)") != "ok" or _has_strangers(backup):
                    raise _damaged()
                yield backup
    except OSError:
        raise _no_room() from None
    except (NotSaved, sqlite3.Error, UnicodeError):
        raise _damaged() from None


def _is_whole(data: bytes) -> bool:
    """SQLite reads a missing end as zeros, so its own checks can miss it."""
    page_size, pages = (int.from_bytes(data[field], "big") for field in (PAGE_SIZE, PAGES))
    if len(data) < HEADER_SIZE or len(data) != page_size * pages:
        return False
    return not _has_checksum(data) or data[CHECKSUM] == _checksum(data)


def _has_checksum(data: bytes) -> bool:
    """Older backups have none. One that cardkit has since used as its own file is in WAL mode."""
    return any(data[CHECKSUM]) and data[JOURNAL] == 1


def _has_strangers(backup: Store) -> bool:
    """Whether some row belongs to no class, or to a learner of another class than its own."""
    sql = """SELECT 1 FROM learners l JOIN (
            SELECT class_id, learner_id FROM work
            UNION SELECT class_id, learner_id FROM practice
            UNION SELECT class_id, learner_id FROM seats JOIN tables ON id = table_id
            UNION SELECT class_id, learner_id FROM rounds JOIN tables ON id = table_id
        ) AS owned ON l.id = learner_id WHERE l.class_id != owned.class_id"""
    return bool(backup.row("PRAGMA foreign_key_check") or backup.row(sql))


def _checksum(data: bytes | bytearray) -> bytes:
    return zlib.crc32(memoryview(data)[HEADER_SIZE:]).to_bytes(4, "big")


def _damaged() -> BadInput:
    return BadInput(
        _("This backup is cut short or damaged, so nothing was added. Use another copy.")
    )


def _no_room() -> NotSaved:
    return NotSaved(_("The disk has no room for the backup’s temporary copy. Make some room."))
