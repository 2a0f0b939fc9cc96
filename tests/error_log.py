"""A pytest plugin: a test or a notebook's cell fails if a page logs an error.

Pages catch every exception, so nothing else would show it. Each kernel that the tests start
writes to the same file, through an IPython start-up script.
"""

import logging
import os
import shutil
import tempfile
from pathlib import Path

import pytest

LISTEN = """
import logging as _logging
_handler = _logging.FileHandler({path!r}, encoding="utf-8", delay=True)
_handler.setLevel(_logging.ERROR)
_logging.getLogger("cardkit").addHandler(_handler)
"""
LOG = pytest.StashKey()


class Tail:
    """Calling it gives what was added to a file since the last call."""

    def __init__(self, path):
        self.path, self.read = Path(path), 0
        self.path.touch()

    def __call__(self):
        new = self.path.read_bytes()[self.read :]
        self.read += len(new)
        return new.decode(errors="replace")


def pytest_configure(config):
    folder = Path(tempfile.mkdtemp(prefix="cardkit-tests-"))
    config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
    config.stash[LOG] = tail = Tail(folder / "errors.log")
    startup = folder / "ipython" / "profile_default" / "startup"
    startup.mkdir(parents=True)
    (startup / "errors.py").write_text(LISTEN.format(path=str(tail.path)), encoding="utf-8")
    os.environ["IPYTHONDIR"] = str(folder / "ipython")
    os.environ["CARDKIT_DATA"] = str(folder / "data")  # no test touches the user's own classes
    handler = logging.FileHandler(tail.path, encoding="utf-8", delay=True)
    handler.setLevel(logging.ERROR)
    logging.getLogger("cardkit").addHandler(handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb":  # its cells share a kernel, so they need one worker
            item.add_marker(pytest.mark.xdist_group(item.nodeid.split("::")[0]))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    try:
        return (yield)
    finally:
        if text := item.config.stash[LOG]():
            pytest.fail(f"A page logged an error:\n{text}", pytrace=False)


@pytest.fixture
def logged_errors(request):
    """For a test that provokes an error: call it to get the log's new text, and be forgiven."""
    return request.config.stash[LOG]
