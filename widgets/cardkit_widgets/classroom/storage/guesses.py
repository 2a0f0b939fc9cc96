"""A class's guesses at "Guess the odds"."""

from __future__ import annotations

from collections import defaultdict

from cardkit_widgets.classroom.storage.store import News, Store
from cardkit_widgets.live.guesses import KEPT, Guess


def add(store: Store, class_id: int, learner_id: int, guess: Guess) -> None:
    store.insert("guesses", learner_id=learner_id, **guess._asdict())
    store.announce(class_id, News.RESULTS)


def of_learner(store: Store, learner_id: int) -> list[Guess]:
    sql = "SELECT said, chance FROM guesses WHERE learner_id = ? ORDER BY id DESC LIMIT ?"
    return [Guess(*row) for row in reversed(store.rows(sql, learner_id, KEPT))]


def of_class(store: Store, class_id: int) -> dict[int, list[Guess]]:
    """By learner."""
    sql = """SELECT learner_id, said, chance FROM guesses JOIN learners l ON l.id = learner_id
        WHERE class_id = ? ORDER BY guesses.id"""
    found = defaultdict(list)
    for learner_id, said, chance in store.rows(sql, class_id):
        found[learner_id].append(Guess(said, chance))
    return dict(found)
