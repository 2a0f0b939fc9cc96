"""Time to playable, kernel memory and click to repaint, beside a bare one-button Voilà page.

    python -m tests.benchmarks.pages [--rounds 3] [WORD ...]

Words keep only the routes that contain one. docs/benchmarks.md gives the method.
"""

import argparse
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from cardkit.games import GAMES
from cardkit_widgets.notebook_files import NOTEBOOKS
from tests.browser import driver

BARE = """import ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda b: setattr(b, "description", str(int(b.description) + 1)))
button"""
PARTS = """import ipywidgets as widgets, cardkit_widgets as cw
live = cw.LiveGame("gabo", seed=7)
left = widgets.VBox([cw.Table(live), cw.Cards(live, "hand 0")], layout={"width": "60%"})
right = [cw.Odds(live), cw.Knowledge(live), cw.Score(live), cw.Log(live)]
widgets.HBox([left, widgets.VBox(right, layout={"width": "40%"})])"""
BUTTON = [".jupyter-button"]
MOVES = [".ck-target", ".ck-card.ck-can", ".ck-move:enabled"]  # tapped in this order of preference
CLICKS, CLICK_SECONDS = 5, 6  # for each visit, whichever comes first
UNITS = ("{:.2f} s", "{:.0f} MB", "{:.0f} ms", "{:.0f} ms")
# Voilà's own template asks a CDN for styles. Failing that at once favours the bare page.
OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"]
OFFLINE += ["--disable-gpu"]  # an emulated one would be slower than none

SHOWN = "(s) => [...document.querySelectorAll(s)].some((e) => e.checkVisibility())"
CLICK = """(selectors) => new Promise((resolve) => {
    const target = selectors.map((s) => document.querySelector(s)).find(Boolean);
    if (!target) return setTimeout(() => resolve(null), 50);
    const root = target.closest(".ck"), label = target.textContent, start = performance.now();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    if (root && !("busy" in root.dataset)) return resolve(null);  // the browser alone dealt with it
    const painted = (then) =>
        requestAnimationFrame(() => setTimeout(() => then(performance.now() - start)));
    const effect = "pressed" in target.dataset && new Promise(painted);
    const changes = new MutationObserver(() => {
        const busy = root?.isConnected && "busy" in root.dataset;
        if (root ? busy : target.textContent === label) return;
        changes.disconnect();
        painted(async (ms) => resolve([(await effect) || ms, ms]));
    });
    changes.observe(document.body, { attributes: true, childList: true, subtree: true });
})"""


def visit(browser, served, route, ready, taps):
    """Seconds to playable, megabytes, and each click's milliseconds, with a cold cache."""
    page = browser.new_page(viewport=dict(zip(("width", "height"), driver.LAPTOP, strict=True)))
    start = time.perf_counter()
    page.goto(served.url + route, wait_until="commit")
    page.wait_for_function(SHOWN, arg=ready, timeout=driver.PATIENCE * 1000)
    seconds = time.perf_counter() - start
    page.wait_for_timeout(300)
    clicks, deadline = [], time.monotonic() + CLICK_SECONDS
    while taps and len(clicks) < CLICKS and time.monotonic() < deadline:
        clicks += filter(None, [page.evaluate(CLICK, taps)])
        page.wait_for_timeout(200)
    kernels = served.kernels()
    megabytes = max(kernels, key=lambda kernel: kernel.create_time()).memory_full_info().uss / 1e6
    page.goto("about:blank")
    page.close()
    return [seconds], [megabytes], [first for first, _ in clicks], [full for _, full in clicks]


def stock_voila(folder):
    [port] = driver.free_ports(1)
    command = [sys.executable, "-m", "voila", "bare.ipynb", "--no-browser", f"--port={port}"]
    culling = [f"--MappingKernelManager.cull_{name}=30" for name in ("interval", "idle_timeout")]
    return driver.Served([*command, *culling], folder)


def pages(ours, words):
    found = [
        (f"/play/{name}?seed=7&players={seats}", ours, ", ".join(MOVES), MOVES)
        for name, game in GAMES.items()
        for seats in (game.seats[0], game.seats[-1])
    ]
    found.insert(1, ("/lesson/six-parts", ours, ", ".join(MOVES), MOVES))
    lessons = sorted(NOTEBOOKS.glob("lessons/en/[0-9][0-9].ipynb"))
    routes = ["/", "/odds", "/simulate", *(f"/lesson/{int(path.stem)}" for path in lessons)]
    found += [(route, ours, ".ck-body :is(button, input, a)", []) for route in routes]
    found = [page for page in found if not words or any(word in page[0] for word in words)]
    return found or sys.exit(f"No route contains {' or '.join(words)}.")


def report(results):
    print("| Page | To playable | Kernel memory | Tap to effect | Tap to repaint |")
    print("|---|---|---|---|---|")
    bare = [median(values) for values in results["bare Voilà"]]
    for name, columns in results.items():
        cells = [
            f"{unit.format(median(values))} ({median(values) / peer:.2f}×)" if values else ""
            for values, peer, unit in zip(columns, bare, UNITS, strict=True)
        ]
        print("|", " | ".join([name, *cells]), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("words", nargs="*")
    args = parser.parse_args()
    results = defaultdict(lambda: ([], [], [], []))
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        driver.write_notebook(folder / "bare.ipynb", BARE)
        driver.write_notebook(folder / "six-parts.ipynb", PARTS)
        browser = playwright.chromium.launch(executable_path=driver.chromium_path(), args=OFFLINE)
        with stock_voila(folder) as stock, driver.serve(folder, "--lessons", folder) as ours:
            bare = {
                "bare Voilà": (stock, "/", BUTTON[0], BUTTON),
                "bare, served by cardkit": (ours, "/lesson/bare", BUTTON[0], BUTTON),
            }
            for peer in bare.values():
                visit(browser, *peer)  # warms the servers up
            for _ in range(args.rounds):
                for i, (route, served, ready, taps) in enumerate(pages(ours, args.words)):
                    turn = (bare if i % 8 == 0 else {}) | {route: (served, route, ready, taps)}
                    for label, page in turn.items():
                        for values, new in zip(results[label], visit(browser, *page), strict=True):
                            values += new
    report(results)


if __name__ == "__main__":
    main()
