"""Kernels and servers that die, or sit idle."""

import re
import shutil
import signal
import sqlite3
import sys
from contextlib import closing, suppress

import psutil

from cardkit_widgets.classroom.storage import game_tables
from cardkit_widgets.classroom.storage.store import Store
from cardkit_widgets.lessons.catalogue import load
from tests.browser import driver
from tests.classroom.client import Visitor, serve
from tests.classroom.desks import exported


def kill(*processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def test_what_was_acknowledged_survives_kill_9(tmp_path):
    with serve(tmp_path) as server:
        store, ana = Store(tmp_path / "data"), Visitor(server.url)
        store.update("classes", 1, activity="2")
        ana.join(server.code, "Ana")
        page = ana.open()
        page.act("predict", {"choice": next(iter(load(2).predict().choices))})
        page.act("deal", "all")
        kill(*server.kernels())
        page = ana.open()
        assert "Try 10 of 10" in page.html

        store.update("classes", 1, activity="gabo")
        page.wait(lambda: "play_alone" in page.html)
        page.act("play_alone")
        page.act("memorised")
        page.act("press", "miaou")
        kill(server.process, *server.kernels())
        store.close()

    with serve(tmp_path) as again:
        store, ana.url = Store(tmp_path / "data"), again.url
        assert again.code == server.code and again.link != server.link
        assert list(game_tables.StoredGame(store, 1).game.moves_played) == ["miaou"]
        assert sum(row["record"] == "trial" for row in exported(store)) == 10
        assert re.search("Ana[^<]*Miaou", ana.open().html)
        store.close()


def backed_up(folder):
    """The nicknames in a copy of the one file that the manual says to copy."""
    copy = shutil.copy(folder / "data" / "classes.sqlite3", folder / "copy.sqlite3")
    with closing(sqlite3.connect(copy)) as db, suppress(sqlite3.DatabaseError):  # half written
        return [name for (name,) in db.execute("SELECT nickname FROM learners")]


def test_closing_the_terminal_leaves_the_class_in_its_one_file(tmp_path):
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
    with serve(tmp_path) as server:
        signal.signal(signal.SIGHUP, before)
        ana = Visitor(server.url)
        ana.join(server.code, "Ana")
        ana.open()
        (kernel,) = server.kernels()
        server.process.send_signal(signal.SIGHUP)
        assert server.process.wait(driver.PATIENCE) == 0
    assert not kernel.is_running()
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["classes.sqlite3"]
    assert backed_up(tmp_path) == ["Ana"]


def test_the_one_file_is_kept_whole_for_a_server_that_gets_no_warning(tmp_path):
    with serve(tmp_path) as server:
        Visitor(server.url).join(server.code, "Ana")
        driver.until(lambda: backed_up(tmp_path) == ["Ana"])


def test_an_idle_kernel_is_culled(tmp_path):
    script = (
        "from cardkit_widgets.server import app; app.IDLE = 8; "
        "from cardkit_widgets.command import main; main()"
    )
    flags = "--ip", "127.0.0.1", "--port", "0", "--no-browser", "--data", tmp_path
    with driver.Served([sys.executable, "-c", script, "class", *flags], tmp_path) as server:
        code = driver.until(lambda: re.search(r"/join/(\w+)", server.output))[1]
        ana = Visitor(server.url)
        ana.join(code, "Ana")
        ana.open()
        assert server.kernels()
        driver.until(lambda: not server.kernels())
        assert "You are in, Ana" in ana.open().html


def test_a_browser_from_an_earlier_start_causes_no_warning(tmp_path):
    with serve(tmp_path) as server:
        ana = Visitor(server.url)
        ana.join(server.code, "Ana")
        ana.open().close()
    with serve(tmp_path, "--port", server.port) as again:
        assert again.url == server.url and "Ana" in ana.open().html
        assert "WARNING" not in again.output
