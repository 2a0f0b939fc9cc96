import json

import pytest

from cardkit_widgets.table.app import App
from tests.hostless import at_address, no_kernel  # noqa: F401


@pytest.fixture
def visit():
    def go(query, stored=None):
        page = at_address(query, App)
        page.hello(stored=json.loads(json.dumps(stored or {})))
        return page

    return go
