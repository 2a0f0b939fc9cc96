import json

import pytest

import cardkit_widgets as cw


@pytest.fixture
def visit(monkeypatch):
    def go(query, stored=None):
        monkeypatch.setenv("QUERY_STRING", query)
        page = cw.app()
        page.hello(stored=json.loads(json.dumps(stored or {})))
        return page

    return go
