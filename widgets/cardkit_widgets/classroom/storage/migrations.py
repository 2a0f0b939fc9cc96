"""Bringing a class file from an earlier schema to today's."""

from __future__ import annotations

import hashlib
import json
import sqlite3
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any

VERSION = 4


def migrate(db: sqlite3.Connection, to: int = VERSION) -> None:
    """Each step is one transaction, so a step that fails leaves the file as it was."""
    db.create_function("v2_attempt_id", 4, _v2_attempt_id)
    db.create_function("mended", 6, _mended)
    (version,) = db.execute("PRAGMA user_version").fetchone()
    for step in range(version + 1, to + 1):
        script = Path(__file__).with_name(f"schema-{step}.sql")
        db.executescript(script.read_text(encoding="utf-8"))


def _v2_attempt_id(secret: str, activity: str, restarts: int | None, learner_id: int) -> str:
    """The id that version 2 gave to an attempt by the learner with this row number."""
    run = (activity, restarts) if restarts else (activity,)
    return hashlib.sha256(repr((secret, "copy", *run, learner_id)).encode()).hexdigest()[:16]


def _mended(cut: str, lesson: str, id: str, revision: int, seed: int, tally: str) -> str:
    """Answers whose end is lost, rebuilt from their beginning and from the row's other columns."""
    whole: dict[str, Any] = {"format": "cardkit-answers", "version": 1, "name": "", "answers": []}
    whole |= {"step": "predict", "prediction": None} | _readable_start(cut)
    whole |= {"lesson": lesson, "id": id, "revision": revision, "seed": seed}
    counts = Counter(json.loads(tally))
    if "trials" not in whole or Counter(whole["trials"]) != counts:
        whole["trials"] = list(counts.elements())
    return json.dumps(whole)


def _readable_start(cut: str) -> Any:
    for end in range(len(cut), 0, -1):
        for closing in "}", "]}":
            with suppress(ValueError):
                start = json.loads(cut[:end] + closing)
                return start if "prediction" in start else {}
    return {}
