"""The configuration of docs/hub.md, on a real JupyterHub."""

import getpass
import importlib.util
import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import requests

from tests.browser import driver
from tests.classroom.client import Visitor
from tests.manual import python_blocks

KEY = "0123456789abcdef"
LOCAL = """
c.JupyterHub.bind_url = PUBLIC
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy}"
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allowed_users = {{"ana", "bilal"}}
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = DATA + "/home/{{username}}"
c.Spawner.args = ["--allow-root"]
c.Spawner.http_timeout = 120
"""


@pytest.fixture
def hub(tmp_path):
    if not (importlib.util.find_spec("jupyterhub") and shutil.which("configurable-http-proxy")):
        stop = pytest.fail if os.environ.get("CARDKIT_REQUIRE_HUB") else pytest.skip
        stop("Needs: pip install '.[hub]', and apt install node-configurable-http-proxy")
    public, service, hub, proxy = driver.free_ports(4)
    (tmp_path / "key").write_text(KEY)
    settings = {
        "PUBLIC": f"http://127.0.0.1:{public}",
        "PORT": service,
        "USER": getpass.getuser() if os.geteuid() == 0 else "",  # only root can name a user
        "DATA": str(tmp_path),
        "KEY": str(tmp_path / "key"),
    }
    config = python_blocks("hub.md")[0]
    config = re.sub(r"(?m)^([A-Z]+) = .*", lambda m: f"{m[1]} = {settings[m[1]]!r}", config)
    (tmp_path / "jupyterhub_config.py").write_text(config + LOCAL.format(hub=hub, proxy=proxy))
    env = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "NODE_PATH": "/usr/share/nodejs",  # Debian's proxy, under a Node.js from elsewhere
    }
    command, ready = [sys.executable, "-m", "jupyterhub"], r"(?<=now running at )http://[\d.:]+"
    with driver.Served(command, tmp_path, env, ready) as served:
        yield served


def log_in(page, hub, name):
    page.goto(hub.url)
    page.fill("[name=username]", name)
    page.fill("[name=password]", "any")
    page.click("[type=submit]")
    page.wait_for_url(f"**/user/{name}/cardkit/**", timeout=180_000)
    page.wait_for_selector(f'a[href^="/user/{name}/cardkit/play/gabo"]').click()
    page.wait_for_selector(".ck-move").click()
    page.wait_for_selector(".ck-card.ck-can")


def test_two_users_play_on_their_own_and_then_in_one_class(hub, new_page):
    pages = {name: new_page() for name in ("ana", "bilal")}
    for name, page in pages.items():
        log_in(page, hub, name)
    others = pages["bilal"].request.get(f"{hub.url}/user/ana/cardkit/play/gabo")
    assert others.status in (403, 404)

    teacher = Visitor(f"{hub.url}/services/class")

    def is_up():
        with suppress(requests.ConnectionError):
            return teacher.get(f"/teacher?key={KEY}").status_code == 302

    driver.until(is_up)
    dashboard = teacher.open("/teacher")
    dashboard.act("choose", "2")
    code = re.search(r"/services/class/join/(\w+)", hub.output)[1]
    for name, page in pages.items():
        assert page.request.get(f"{teacher.url}/teacher").status == 403
        page.goto(f"{teacher.url}/join/{code}")
        page.fill("[name=nickname]", name.title())
        page.keyboard.press("Enter")
        page.wait_for_selector('[data-step="predict"]')
    dashboard.wait(lambda: "Ana" in dashboard.html and "Bilal" in dashboard.html)
    dashboard.close()
    assert KEY not in hub.output
