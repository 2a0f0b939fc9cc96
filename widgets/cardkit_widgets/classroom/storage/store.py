"""The one SQLite file, and who hears when it changes."""

from __future__ import annotations

import os
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager, suppress
from enum import Enum
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any
from weakref import WeakValueDictionary

from cardkit.errors import BadInput
from cardkit.i18n import N_, Messages
from cardkit_widgets.classroom.storage.presence import Presence

_ = Messages(__file__)

DATA = "CARDKIT_DATA"
FILE = "classes.sqlite3"
VERSION = 2
TABLES = (
    "classes",
    "activities",
    "learners",
    "work",
    "counts",
    "tables",
    "seats",
    "rounds",
    "guesses",
)
"""Those that hold classes, each after those that it refers to."""
DAMAGED = N_(
    "{path} is damaged. To save what can still be read, run: "
    'cardkit class --data "{folder}" --rescue NEW_FOLDER'
)


class News(Enum):
    """What has changed in a class, and how many seconds a page may take to show it."""

    SETTINGS = 0.25
    """Also who is there, and who sits where."""
    RESULTS = 2.0


class NotSaved(BadInput):
    """The file could not be read or written. Nothing in it has changed."""


def usual_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get(DATA) or user_data_path("cardkit", False))


def prepare(folder: Path) -> None:
    """Make the folder and the file, for their owner alone, and see that both can be written."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
        if not (folder / FILE).exists():
            (folder / FILE).touch(0o600)
        elif not os.access(folder / FILE, os.W_OK):
            raise PermissionError
    except OSError:
        text = _("cardkit cannot write in {path}. Allow it to, or name another folder with --data.")
        raise NotSaved(text.format(path=folder)) from None


class Store:
    """Whatever a `transaction` has finished survives the death of the process."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or usual_folder()).resolve() / FILE
        prepare(self.path.parent)
        self.presence = Presence()
        self.games: WeakValueDictionary[int, Any] = WeakValueDictionary()
        """The tables that some page shows."""
        self._listeners: defaultdict[int, list[Callable[[News], object]]] = defaultdict(list)
        with self._reporting():  # a kernel's threads take turns, under their host's lock
            self._db = sqlite3.connect(
                self.path, timeout=2, isolation_level=None, check_same_thread=False
            )
        self._db.row_factory = sqlite3.Row
        try:
            self._bring_up_to_date()
        except NotSaved:
            self.close()
            raise
        self._outside_writes = self.value("PRAGMA data_version")

    def _bring_up_to_date(self) -> None:
        version = self.value("PRAGMA user_version")
        if version > VERSION:
            text = _("{path} was made by a newer cardkit. Update cardkit to open it.")
            raise NotSaved(text.format(path=self.path))
        if self.value("PRAGMA quick_check(1)") != "ok":
            raise NotSaved(_(DAMAGED, path=self.path, folder=self.path.parent))
        for rule in "journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=1", "secure_delete=1":
            self.rows(f"PRAGMA {rule}")
        for step in range(version + 1, VERSION + 1):
            script = Path(__file__).with_name(f"schema-{step}.sql").read_text(encoding="utf-8")
            with self._reporting():
                self._db.executescript(script)

    # News

    def listen(self, class_id: int, hear: Callable[[News], object]) -> Callable[[], None]:
        """`hear` may be called within a transaction, so it should only set a timer.

        Call what this returns to stop.
        """

        def stop() -> None:
            with suppress(ValueError):
                self._listeners[class_id].remove(hear)

        self._listeners[class_id].append(hear)
        return stop

    def announce(self, class_id: int, news: News = News.SETTINGS) -> None:
        for hear in list(self._listeners[class_id]):
            hear(news)

    def notice_outside_writes(self) -> None:
        """teacher.ipynb may have the same file open."""
        before, self._outside_writes = self._outside_writes, self.value("PRAGMA data_version")
        for class_id in list(self._listeners) if before != self._outside_writes else ():
            self.announce(class_id)

    # Reading and writing

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self._reporting():
            return self._db.execute(sql, values).fetchall()

    def row(self, sql: str, *values: object) -> Any:
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: object) -> Any:
        row = self.row(sql, *values)
        return row[0] if row else None

    def change(self, sql: str, *values: object) -> int:
        """Returns the number of rows changed."""
        with self._reporting():
            return self._db.execute(sql, values).rowcount

    def insert(self, table: str, **fields: object) -> int:
        """Returns the new row's id."""
        sql = f"INSERT INTO {table} ({', '.join(fields)}) VALUES ({', '.join('?' * len(fields))})"
        with self._reporting():
            return self._db.execute(sql, [*fields.values()]).lastrowid or 0

    def update(self, table: str, id: int, **fields: object) -> None:
        settings = ", ".join(f"{name} = ?" for name in fields)
        self.change(f"UPDATE {table} SET {settings} WHERE id = ?", *fields.values(), id)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. An inner one joins the outer."""
        with self._reporting():
            if self._db.in_transaction:
                yield
                return
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                yield

    def backup(self, class_ids: Collection[int]) -> bytes:
        """A file that holds these classes, for whoever opens it, and no trace of any other."""
        with TemporaryDirectory() as folder, self._reporting():
            with closing(sqlite3.connect(Path(folder, FILE))) as copy:
                self._db.backup(copy)
                copy.executescript(
                    f"""PRAGMA journal_mode = DELETE; PRAGMA foreign_keys = 1; DELETE FROM sign_ins;
                    DELETE FROM classes WHERE id NOT IN ({", ".join(map(str, class_ids))});
                    UPDATE classes SET teacher = ''; VACUUM"""
                )
            return Path(folder, FILE).read_bytes()

    def replace_with(self, backup: bytes) -> None:
        with opened(backup) as other, self._reporting():
            other._db.backup(self._db)

    @property
    def changes(self) -> int:
        return self._db.total_changes

    def checkpoint(self) -> None:
        """Copy the write-ahead log into the file, so that the file alone holds every class."""
        self.rows("PRAGMA wal_checkpoint(PASSIVE)")

    def sweep(self) -> None:
        """Empty the write-ahead log into the file, so that what was deleted is in neither."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if type(error) is sqlite3.DatabaseError:
                text = _(DAMAGED)
            elif any(sign in str(error) for sign in ("is full", "I/O error")):
                text = _("Not saved: the teacher’s disk is full or failing. It needs room.")
            elif any(sign in str(error) for sign in ("locked", "readonly", "unable to open")):
                text = _("Not saved: another program holds the class’s file, or protects it.")
            else:
                raise
            raise NotSaved(text.format(path=self.path, folder=self.path.parent)) from None


@contextmanager
def opened(backup: bytes) -> Iterator[Store]:
    refusal = BadInput(
        _("This is not a whole backup from this version of cardkit, or an older one.")
    )
    with TemporaryDirectory() as folder:
        Path(folder, FILE).write_bytes(backup)
        try:
            store = Store(Path(folder))
        except (NotSaved, sqlite3.Error):
            raise refusal from None
        with closing(store):
            yield store
