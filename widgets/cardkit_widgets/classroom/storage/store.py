"""The one SQLite file. The server and every kernel open it, and share nothing else."""

from __future__ import annotations

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from cardkit.errors import BadInput
from cardkit.i18n import Messages

_ = Messages(__file__)

# The server sets these for its kernels.
DATA = "CARDKIT_DATA"
JOIN = "CARDKIT_JOIN"
LEARNER = "CARDKIT_LEARNER"

FILE = "classes.sqlite3"
VERSION = 1
SCHEMA = Path(__file__).with_name("schema.sql")


class NotSaved(BadInput):
    """The file could not be read or written. Nothing in it has changed."""


class Store:
    """Whatever a `transaction` has finished survives the death of any process."""

    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or Path(os.environ.get(DATA) or user_data_path("cardkit", False))
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = folder.resolve() / FILE
        if not self.path.exists():
            self.path.touch(0o600)
        self._lock = threading.RLock()
        with self._reporting():
            self._db = sqlite3.connect(
                self.path, timeout=10, isolation_level=None, check_same_thread=False
            )
        self._db.row_factory = sqlite3.Row
        version = self.value("PRAGMA user_version")
        if version > VERSION:
            text = _("{path} was made by a newer cardkit. Update cardkit to open it.")
            raise NotSaved(text.format(path=self.path))
        for rule in "journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=1", "secure_delete=1":
            self.rows(f"PRAGMA {rule}")
        if not version:
            with self._reporting():
                self._db.executescript(SCHEMA.read_text(encoding="utf-8"))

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
        """All or nothing, and one process at a time. An inner one joins the outer."""
        with self._reporting():
            if self._db.in_transaction:
                yield
                return
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                yield

    def stamp(self) -> tuple[int, int]:
        """Differs after any write by any process."""
        return self.value("PRAGMA data_version"), self._db.total_changes

    def checkpoint(self) -> None:
        """Copy the write-ahead log into the file, so that the file alone holds every class."""
        self.rows("PRAGMA wal_checkpoint(PASSIVE)")

    def sweep(self) -> None:
        """Empty the write-ahead log into the file, so that what was deleted is in neither."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.DatabaseError as error:
                if type(error) is sqlite3.DatabaseError:
                    text = _("{path} is damaged. Move it away, and cardkit starts a new one.")
                elif any(sign in str(error) for sign in ("is full", "I/O error")):
                    text = _("Not saved: the teacher’s disk is full or failing. It needs room.")
                elif any(sign in str(error) for sign in ("locked", "readonly", "unable to open")):
                    text = _("Not saved: another program holds the class’s file, or protects it.")
                else:
                    raise
                raise NotSaved(text.format(path=self.path)) from None
