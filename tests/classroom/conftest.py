from contextlib import closing

import pytest

from cardkit_widgets.classroom.desk import Desk
from cardkit_widgets.classroom.storage import roster
from cardkit_widgets.classroom.storage.store import Store
from cardkit_widgets.classroom.teacher.dashboard import Dashboard
from cardkit_widgets.hosts.widget import as_widget


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as opened:
        yield opened


@pytest.fixture
def teacher(store):
    page = as_widget(Dashboard)(store, ["http://192.0.2.1:8866/"], "en")
    page.hello()
    return page


@pytest.fixture
def join(store, teacher):
    """`join("Ana")` gives her desk. Like a kernel, each has its own connection to the file."""
    desks = []

    def desk(nickname=None, token=None):
        token = token or roster.digest(roster.join(store, teacher.group.id, nickname))
        desks.append(Desk(Store(store.path.parent), token))
        desks[-1].poll()
        return desks[-1]

    yield desk
    for each in desks:
        each.page.close()
        each.store.close()
