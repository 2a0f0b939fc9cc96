"""The harness that starts servers for the other tests."""

import sys

import pytest

from tests.browser import driver
from tests.classroom.client import Visitor

LATE = """
import http.server, sys, time
print(f"http://localhost:{sys.argv[1]}", flush=True)
time.sleep(1)
address = "127.0.0.1", int(sys.argv[1])
http.server.HTTPServer(address, http.server.SimpleHTTPRequestHandler).serve_forever()
"""


def test_a_server_that_prints_its_address_before_it_listens_is_waited_for(tmp_path):
    with driver.Served([sys.executable, "-c", LATE, *driver.free_ports(1)], tmp_path) as served:
        assert Visitor(served.url).get("/").status_code == 200


def test_a_server_that_ends_shows_what_it_said(tmp_path):
    with pytest.raises(AssertionError, match="no room"):
        driver.Served([sys.executable, "-c", "raise SystemExit('no room')"], tmp_path)
