"""`cardkit lab`, and running cells in it."""

import json
import secrets
import shutil
from contextlib import contextmanager

from cardkit_widgets.server.assets import STATIC
from tests.browser import driver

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


@contextmanager
def serve(folder):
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


def run(served, page, cells, dark=False, name=None):
    name = name or f"test{secrets.token_hex(4)}"
    driver.write_notebook(served.folder / f"{name}.ipynb", *cells)
    page.goto(f"{served.url}/lab/workspaces/{name}?token={served.token}")
    page.wait_for_function("window.jupyterapp")
    page.evaluate(RUN_ALL, [f"{name}.ipynb", f"JupyterLab {'Dark' if dark else 'Light'}"])
    driver.idle(page)
