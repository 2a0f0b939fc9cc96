"""Fixtures for tests in Chromium. docs/pages.md describes them."""

import json
import os
import secrets
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from cardkit_widgets.server.assets import STATIC
from tests.browser import driver

expect.set_options(timeout=driver.PATIENCE * 500)


@pytest.fixture(scope="session")
def browser():
    path = driver.chromium_path()
    if path is None:
        stop = pytest.fail if os.environ.get("CARDKIT_REQUIRE_BROWSER") else pytest.skip
        stop("Chromium is not on PATH. On Debian: apt install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def running_server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with driver.serve(folder, "--lessons", folder) as served:
        yield served


@pytest.fixture
def server(running_server):
    """The `cardkit` command. A notebook NAME.ipynb in its `folder` is served as /lesson/NAME."""
    running_server.new_output()
    yield running_server
    output = running_server.new_output()
    assert "Traceback" not in output, output


@pytest.fixture
def new_page(browser):
    """Makes a blank page with storage of its own. `page.visit` is a `driver.Visit`.

    `script` runs in each document before the page's own.
    """
    pages = []

    def make(size=driver.LAPTOP, locale="en-GB", script=None, **options):
        viewport = {"width": size[0], "height": size[1]}
        context = browser.new_context(viewport=viewport, locale=locale, **options)
        context.set_default_timeout(driver.PATIENCE * 1000)
        if script:
            context.add_init_script(script)
        page = context.new_page()
        page.visit = driver.Visit(page)
        pages.append(page)
        return page

    yield make
    for page in pages:
        page.context.close()
    for page in pages:
        assert page.visit.outside == []
        assert page.visit.our_errors() == []


@pytest.fixture
def visit(server, new_page):
    """`visit("/play/gabo?seed=7", size=PHONE, locale="fr-FR")` gives the page, once drawn."""

    def go(route, **options):
        page = new_page(**options)
        page.goto(server.url + route)
        page.wait_for_selector(".ck-body, .ck-dead-end")
        if page.locator(".ck-body").count():
            driver.idle(page)
        return page

    return go


@pytest.fixture(scope="session")
def lab_server(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    token = secrets.token_hex()
    config = folder / ".jupyter" / "_CONFIG"
    config.mkdir(parents=True)
    settings = {"ServerApp": {"allow_root": True}, "LabApp": {"expose_app_in_browser": True}}
    (config / "jupyter_server_config.json").write_text(json.dumps(settings))
    # JupyterLab's offer of news would cover part of the page.
    news = config.parent / "LAB_SETTINGS" / "@jupyterlab" / "apputils-extension"
    news.mkdir(parents=True)
    (news / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    # The checkout's extension, where pip would put it.
    extension = config.parent / "_DATA" / "labextensions" / "cardkit"
    (extension / "static").mkdir(parents=True)
    shutil.copy(STATIC / "polyfills.js", extension / "static")
    shutil.copy(STATIC.parents[1] / "server" / "labextension.json", extension / "package.json")
    with driver.serve(folder, "lab", folder, env={"JUPYTER_TOKEN": token}) as served:
        served.token = token
        yield served


@pytest.fixture
def lab(lab_server, new_page):
    """`lab("import cardkit_widgets as cw; cw.home()", dark=True)` runs cells in JupyterLab."""
    pages = []

    def run(*cells, dark=False, **options):
        name = f"test{secrets.token_hex(4)}"
        driver.write_notebook(lab_server.folder / f"{name}.ipynb", *cells)
        page = new_page(**options)
        page.visit.in_jupyterlab = True
        pages.append(page)
        page.goto(f"{lab_server.url}/lab/workspaces/{name}?token={lab_server.token}")
        page.wait_for_function("window.jupyterapp")
        page.evaluate(RUN_ALL, [f"{name}.ipynb", f"JupyterLab {'Dark' if dark else 'Light'}"])
        driver.idle(page)
        return page

    yield run
    for page in pages:
        page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


RUN_ALL = """async ([path, theme]) => {
    await jupyterapp.restored;
    const run = (command, args) => jupyterapp.commands.execute(command, args);
    await run("apputils:change-theme", { theme });
    jupyterapp.shell.collapseLeft();
    const panel = await run("docmanager:open", { path });
    await panel.context.ready;
    await panel.sessionContext.ready;
    await panel.sessionContext.session.kernel.info;
    jupyterapp.shell.activateById(panel.id);
    while (jupyterapp.shell.currentWidget !== panel) await new Promise(requestAnimationFrame);
    await run("notebook:run-all-cells");
}"""
