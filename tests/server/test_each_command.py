"""Each command starts, serves and stops, on this Python and on those in CARDKIT_PYTHONS."""

import os
import re
import subprocess
import sys

import pytest

from tests.browser import driver
from tests.classroom.client import Visitor

PYTHONS = [sys.executable, *filter(None, os.environ.get("CARDKIT_PYTHONS", "").split(os.pathsep))]
WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.fixture(params=PYTHONS, ids=lambda path: path.split(os.sep)[-3])
def cardkit(request):
    return [request.param, "-m", "cardkit_widgets.command", "--no-browser"]


def test_alone(cardkit, tmp_path):
    with driver.Served([*cardkit, "--port", "0"], tmp_path) as served:
        assert "memorised" in Visitor(served.url).open("/play/gabo?seed=7").html
    assert served.process.returncode == 0 and "Traceback" not in served.output, served.output


def test_class(cardkit, tmp_path):
    flags = "--port", "0", "--ip", "127.0.0.1", "--data", tmp_path
    with driver.Served([*cardkit, "class", *flags], tmp_path) as served:
        ana = Visitor(served.url)
        ana.join(driver.until(lambda: re.search(r"/join/(\w+)\s", served.output))[1], "Ana")
        assert "You are in, Ana" in ana.enter().html
    assert served.process.returncode == 0 and "Traceback" not in served.output, served.output


def test_lab(cardkit, tmp_path):
    flags = "--port", "0", "--allow-root", "--IdentityProvider.token", "sesame"
    with driver.Served([*cardkit, "lab", "mine", *flags], tmp_path) as served:
        get = Visitor(served.url).get
        assert "JupyterLab" in get("/lab?token=sesame").text
        assert WIDGET in get("/voila/render/home.ipynb?token=sesame").text
    assert "Traceback" not in served.output, served.output


def test_print(cardkit, tmp_path):
    subprocess.run(
        [*cardkit, "print", "1", "--lang", "en", "--out", "sheets"], cwd=tmp_path, check=True
    )
    (index,) = tmp_path.glob("sheets/*/index.html")
    assert "worksheet" in index.read_text(encoding="utf-8").lower()
