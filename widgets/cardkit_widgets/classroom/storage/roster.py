"""Classes, and the learners in them. One class is open at a time."""

from __future__ import annotations

import hashlib
import secrets
import time
import unicodedata
from datetime import date
from typing import Any, NamedTuple

from cardkit.errors import BadInput, quoted
from cardkit.i18n import Messages
from cardkit_widgets.classroom.storage.store import Store

_ = Messages(__file__)

MAX_LEARNERS, MAX_NICKNAME, MAX_CLASS_NAME = 60, 20, 40
LETTERS = "BCDFGHJKMNPQRTVWXZ346789"  # no vowel, so no word; no two that look alike
HEARTBEAT, ABSENCE = 5, 15  # seconds between a page's signs of life; without one, until it is away
OWN_LESSON = "own/"  # starts an activity that is one of the teacher's own notebooks
SWITCHES = ("joining", "paused", "released", "same_deal", "odds", "xray", "undo")


class Class(NamedTuple):
    id: int
    name: str
    day: str
    code: str
    ticket: str
    secret: str
    open: bool
    activity: str
    joining: bool
    paused: bool
    released: bool
    same_deal: bool
    odds: bool
    xray: bool
    undo: bool

    def seed(self, *purpose: object) -> int:
        """64 bits that tell nothing about any other seed of the class."""
        return int(digest(repr((self.secret, *purpose)))[:16], 16)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def tidy(text: object, limit: int) -> str:
    """A name on one line, without the invisible characters that could disguise it."""
    name = unicodedata.normalize("NFC", " ".join(str(text)[: 20 * limit].split()))
    hidden = ("Cc", "Cf", "Cs", "Co")
    name = "".join(c for c in name if unicodedata.category(c) not in hidden and c not in "ㅤᅟᅠﾠ⠀")
    name = " ".join(name.split())
    if len(name) > limit or all(unicodedata.category(c)[0] in "MZ" for c in name):
        raise BadInput(_("A name needs 1 to {n} characters.", n=limit))
    return name


def folded(text: str) -> str:
    """Without case or accents: Zoé and ZOE are the same name."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(c for c in letters if not unicodedata.combining(c))


# Classes


def _class(row: Any) -> Class:
    """SQLite has no booleans, and a page would draw a 0."""
    return Class(**{**row, **{name: bool(row[name]) for name in ("open", *SWITCHES)}})


def classes(store: Store) -> list[Class]:
    return [_class(row) for row in store.rows("SELECT * FROM classes ORDER BY id DESC")]


def current(store: Store) -> Class | None:
    row = store.row("SELECT * FROM classes WHERE open")
    return _class(row) if row else None


def create(store: Store, name: object) -> None:
    with store.transaction():
        new = store.insert(
            "classes",
            name=tidy(name, MAX_CLASS_NAME),
            day=date.today().isoformat(),
            code="".join(secrets.choice(LETTERS) for _letter in range(5)),
            ticket=secrets.token_urlsafe(9),
            secret=secrets.token_hex(16),
        )
        reopen(store, new)


def create_first(store: Store) -> None:
    if not classes(store):
        create(store, _("My class"))


def reopen(store: Store, class_id: int) -> None:
    with store.transaction():
        store.change("UPDATE classes SET open = 0")
        if not store.change("UPDATE classes SET open = 1 WHERE id = ?", class_id):
            raise BadInput(_("That class has been deleted."))


def delete(store: Store, class_id: int) -> None:
    store.change("DELETE FROM classes WHERE id = ?", class_id)
    store.sweep()


# Learners


def join(store: Store, class_id: int, nickname: object) -> str:
    """Returns the token for the learner's cookie. The file keeps only its digest."""
    name, token = tidy(nickname, MAX_NICKNAME), secrets.token_urlsafe(24)
    with store.transaction():
        members = learners(store, class_id)
        twin = next((row for row in members if folded(row["nickname"]) == folded(name)), None)
        if twin and twin["token"]:
            text = _("{name} is taken. Choose another, or if it is you, ask your teacher.")
            raise BadInput(text.format(name=quoted(twin["nickname"])))
        if twin:
            store.update("learners", twin["id"], token=digest(token))
        elif not store.value("SELECT joining FROM classes WHERE id = ?", class_id):
            raise BadInput(_("This class is closed to newcomers. Ask your teacher."))
        elif len(members) >= MAX_LEARNERS:
            raise BadInput(_("This class is full: it has {n} learners.", n=MAX_LEARNERS))
        else:
            store.insert("learners", class_id=class_id, nickname=name, token=digest(token))
    return token


def learners(store: Store, class_id: int) -> list[Any]:
    return store.rows("SELECT * FROM learners WHERE class_id = ? ORDER BY id", class_id)


def learner(store: Store, token_digest: str) -> Any:
    """The member of the open class who holds this token, or None."""
    sql = "SELECT l.* FROM learners l JOIN classes c ON c.id = class_id WHERE token = ? AND open"
    return store.row(sql, token_digest)


def free_nickname(store: Store, learner_id: int) -> None:
    """The next device to join with this nickname takes its place."""
    store.update("learners", learner_id, token=None, seen=0)


def remove(store: Store, learner_id: int) -> None:
    store.change("DELETE FROM learners WHERE id = ?", learner_id)
    store.sweep()


def is_here(learner: Any) -> bool:
    return bool(time.time() - learner["seen"] < ABSENCE)
