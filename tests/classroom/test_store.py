"""The class's file: old versions, damage and a full disk."""

import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from cardkit_widgets.classroom.storage import game_tables
from cardkit_widgets.classroom.storage.store import FILE, NotSaved, Store
from tests.classroom.desks import dashboard, exported, page, seat_together
from tests.widgets.table.helpers import tap

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_a_file_of_version_1_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as old:
        old.executescript((FIXTURES / "classes-v1.sql").read_text(encoding="utf-8"))
    with closing(Store(tmp_path)) as store:
        rows = exported(store)
        assert Counter(row["record"] for row in rows) == {
            "joined": 2,
            "prediction": 1,
            "trial": 10,
            "answer": 6,
            "real cards": 2,
            "round": 2,
        }
        assert {row["nickname"] for row in rows} == {"Zoé", "Ali", "Table 1"}
        assert list(game_tables.StoredGame(store, 1).game.moves_played) == [
            "draw",
            "swap 0",
            "miaou",
        ]


def test_the_migration_changes_no_stored_value_and_carries_the_settings(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as old:
        old.executescript((FIXTURES / "classes-v1.sql").read_text(encoding="utf-8"))
        old.executescript("UPDATE classes SET activity = '2', released = 1, same_deal = 1")
        names = [
            name
            for (name,) in old.execute("SELECT name FROM sqlite_master WHERE type='table'")
            if name != "sqlite_sequence"
        ]
        before = {name: old.execute(f"SELECT * FROM {name}").fetchall() for name in names}
    for _opening in range(2):
        with closing(Store(tmp_path)) as store:
            for name, rows in before.items():
                now = store.rows(f"SELECT * FROM {name}")
                assert [tuple(new)[: len(row)] for row, new in zip(rows, now, strict=True)] == rows
            group = dashboard(store).group
            assert (group.activity.name, group.released, group.same_deal) == ("2", True, True)


def test_a_newer_or_damaged_file_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as newer:
        newer.execute("PRAGMA user_version = 99")
    for data, cause in ((tmp_path / FILE).read_bytes(), "newer cardkit"), (b"x" * 999, "damaged"):
        (tmp_path / FILE).write_bytes(data)
        with pytest.raises(NotSaved, match=cause):
            Store(tmp_path)
        assert (tmp_path / FILE).read_bytes() == data


def fill_the_disk(store, table):
    """SQLite may grow no further, and each write to `table` needs it to."""
    store.rows("CREATE TABLE ballast (data)")
    for write in ("INSERT", "UPDATE"):
        store.rows(
            f"CREATE TRIGGER grow_{write} BEFORE {write} ON {table} "
            "BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END"
        )
    store.rows("PRAGMA max_page_count = 1")


def test_a_full_disk_is_reported_and_the_answer_is_not_shown_as_kept(teacher, join):
    teacher.act("choose", "2")
    ana = join("Ana")
    lesson = page(ana)
    prediction = {"choice": next(iter(lesson.lesson.predict().choices))}
    fill_the_disk(ana.store, "work")
    lesson.act("predict", prediction)
    assert "disk is full" in lesson.html and lesson.progress.prediction is None
    ana.store.rows("PRAGMA max_page_count = 9999")
    lesson.act("predict", prediction)
    assert lesson.progress.prediction == prediction["choice"]


@pytest.mark.parametrize("people", [["Ana"], ["Ana", "Bilal"]])
def test_a_full_disk_is_reported_and_the_move_is_not_played(teacher, join, people):
    table = seat_together(teacher, [*map(join, people)], players=3)[0]
    table.act("memorised")
    fill_the_disk(table.store, "tables")
    tap(table, "pile")
    table.act("tap", "zone drawn")
    assert "disk is full" in table.html
    assert table.view.zones["drawn"] == () and table.game.move_number == 0
    assert table.store.value("SELECT moves FROM tables") == ""
