from contextlib import closing

import pytest

from cardkit_widgets.classroom.storage.store import Store
from tests.classroom.desks import dashboard, desk_of, joined


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as opened:
        yield opened


@pytest.fixture
def teacher(store):
    return dashboard(store)


@pytest.fixture
def join(store, teacher):
    """`join("Ana")` gives her desk, and `join(token=desk.token)` another tab of hers."""

    def desk(nickname=None, token=None):
        return desk_of(store, token) if token else joined(store, teacher.class_id, nickname)

    return desk
