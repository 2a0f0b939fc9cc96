"""Backups: whole or refused, added once, and told from their originals."""

import os
import sqlite3
from contextlib import closing

import pytest

from cardkit_widgets.classroom.storage import backups, namesakes, roster
from cardkit_widgets.classroom.storage.roster import Teacher
from cardkit_widgets.classroom.storage.store import FILE, TABLES, Store
from cardkit_widgets.page import File
from tests.classroom.desks import dashboard, exported, joined, page, seat_together
from tests.classroom.test_identity import old_file
from tests.classroom.test_store import fill_the_disk
from tests.lessons.learner import reach
from tests.widgets.table.helpers import text


@pytest.fixture
def backup(teacher, join):
    """Of a class that took a lesson and began a game."""
    teacher.act("choose", "2")
    reach(page(join("Ana")), "pool")
    seat_together(teacher, [join("Bilal"), join("Chloé")])[0].game.play("miaou")
    teacher.act("back_up")
    return teacher.last_download


@pytest.fixture
def elsewhere(tmp_path):
    with closing(Store(tmp_path / "elsewhere")) as store:
        yield dashboard(store)


def all_rows(store):
    return [[*map(tuple, store.rows(f"SELECT * FROM {table}"))] for table in TABLES]


def names(teacher):
    return [group.name for group in reversed(teacher.classes.own())]


def test_a_backup_opens_whole_and_holds_no_other_teacher_s_class(store, tmp_path):
    teachers = [dashboard(store, teacher=Teacher(name)) for name in ("dupont", "smith")]
    for teacher, nickname in zip(teachers, ("Anatole", "Bilal"), strict=True):
        teacher.act("choose", "2")
        reach(page(joined(store, teacher.class_id, nickname)), "pool")
    teachers[0].act("back_up")
    data = teachers[0].last_download.data
    assert b"Bilal" not in data and teachers[1].group.secret.encode() not in data
    (tmp_path / "again").mkdir()
    (tmp_path / "again" / FILE).write_bytes(data)
    with closing(Store(tmp_path / "again")) as again:
        assert exported(again) == exported(store) and len(roster.classes(again, Teacher())) == 1
        roster.create(again, "8C")
    used = (tmp_path / "again" / FILE).read_bytes()
    assert len(backups.read(used, store.folder, "")) == 2


def test_a_learner_finds_her_work_in_a_restored_class(backup, store, elsewhere):
    elsewhere.act("open_backup", [backup])
    assert elsewhere.message == ("1 class added.", "success")
    assert exported(elsewhere.store, 2) == exported(store)
    elsewhere.act("choose", "2")
    assert len(page(joined(elsewhere.store, 2, "Ana")).progress.trials) == 10
    uids = [row["uid"] for row in roster.learners(store, 1)]
    assert [row["uid"] for row in roster.learners(elsewhere.store, 2)] == uids


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("lost", [1, 100, 4096, 9000])
def test_a_backup_cut_short_adds_nothing(request, tmp_path, elsewhere, version, lost):
    if version == 3:
        data = request.getfixturevalue("backup").data
    else:
        data = old_file(tmp_path / "old", f"classes-v{version}.sql").read_bytes()
    before = all_rows(elsewhere.store)
    elsewhere.act("open_backup", [File("a", data[:-lost])])
    assert "cut short or damaged" in elsewhere.message[0] and all_rows(elsewhere.store) == before
    elsewhere.act("open_backup", [File("a", data)])
    assert elsewhere.message == ("1 class added.", "success")


def test_what_is_not_a_backup_of_ours_is_named(backup, elsewhere, tmp_path):
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.executescript("CREATE TABLE classes (title)")
    newer = backup.data[:63] + bytes([99]) + backup.data[64:]
    for data, cause in [
        (b"", "not a backup"),
        (b"name,yes,no", "not a backup"),
        (backup.data[:20], "cut short"),
        (backup.data.replace(b'"none"', b'"king"'), "damaged"),
        ((tmp_path / "other").read_bytes(), "damaged"),
        (newer, "newer cardkit"),
    ]:
        elsewhere.act("open_backup", [File("a", data)])
        assert cause in elsewhere.message[0] and len(names(elsewhere)) == 1


@pytest.mark.parametrize(
    "spoilt",
    [(b'"trials"', b'"trialz"'), (b'"exits"', b'"exit "'), (b"chance REAL", b"chancy REAL")],
)
def test_damage_within_a_backup_of_version_2_is_found(tmp_path, elsewhere, spoilt):
    data = old_file(tmp_path / "old", "classes-v2.sql").read_bytes()
    elsewhere.act("open_backup", [File("a", data.replace(*spoilt))])
    assert "damaged" in elsewhere.message[0] and len(names(elsewhere)) == 1


def test_a_restore_that_fails_midway_adds_nothing(backup, elsewhere, monkeypatch):
    monkeypatch.setattr(backups, "ROWS_AT_ONCE", 2)
    before = all_rows(elsewhere.store)
    fill_the_disk(elsewhere.store, "rounds")
    elsewhere.act("open_backup", [backup])
    assert "disk is full" in elsewhere.message[0] and all_rows(elsewhere.store) == before


def test_a_restore_is_hidden_until_it_is_whole_and_a_crash_leaves_nothing(backup, elsewhere):
    store, before = elsewhere.store, all_rows(elsewhere.store)
    adding = backups.add(store, backups.read(backup.data, store.folder, ""), "")
    adding.send(None)
    assert all_rows(store) != before
    assert len(names(elsewhere)) == len(roster.open_classes(store)) == 1
    with closing(Store(store.folder)) as after_a_crash:
        assert all_rows(after_a_crash) == before
    adding.close()


def test_restoring_twice_says_so_and_adds_nothing(backup, teacher, elsewhere):
    elsewhere.act("open_backup", [backup])
    for dashboard_ in teacher, elsewhere:
        dashboard_.act("choose", "3")
        before = all_rows(dashboard_.store)
        dashboard_.act("open_backup", [backup])
        assert "is already here with the same results" in dashboard_.message[0]
        assert all_rows(dashboard_.store) == before


def test_a_class_that_has_changed_since_comes_back_as_a_copy(backup, teacher, store):
    for _copy in range(2):
        first = roster.learners(store, teacher.class_id)[0]
        roster.erase(store, teacher.class_id, "learners", first["id"])
        teacher.act("open_backup", [backup])
        assert "is a copy of a class that is already here" in teacher.message[0]
    assert names(teacher) == ["My class", "My class (copy)", "My class (copy 2)"]
    assert [namesakes.head_count(store, id) for id in (1, 2, 3)] == [2, 2, 3]
    assert len({group.code for group in teacher.classes.own()}) == 3
    teacher.act("show", "classes")
    assert text(teacher).count("a copy of") == text(teacher).count("added from a backup on") == 2


def test_a_backup_larger_than_8_mb_is_taken(teacher, store, elsewhere):
    store.insert("tables", class_id=1, game="gabo", players=2, moves=os.urandom(4_500_000).hex())
    teacher.act("back_up")
    data = teacher.last_download.data
    assert len(data) > 9_000_000 and min(elsewhere.frame["limits"]) > len(data)
    elsewhere.receive({"do": "open_backup", "files": [{"name": "a", "size": len(data)}]}, [data])
    assert elsewhere.message == ("1 class added.", "success")
