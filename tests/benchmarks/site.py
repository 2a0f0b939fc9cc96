"""The static site, beside a bare one-button Voilà page and the same table under Voilà.

    python -m tests.benchmarks.site [--rounds 5]

docs/benchmarks.md gives the method.
"""

import argparse
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from cardkit.games import GAMES
from tests.benchmarks.pages import BARE, BUTTON, CLICK, MOVES, OFFLINE, SHOWN, stock_voila
from tests.browser import driver
from tests.browser.file_server import FileServer

PLAYABLE = ".ck:not([data-busy]) .ck-body :is(button, input, a)"
ROUTES = "/", "/play/gabo/?seed=7", "/lesson/2/", "/odds/"
TAPS = 8


def timed(page, go, *selectors):
    """The seconds until each selector shows."""
    start, seconds = time.perf_counter(), []
    go()
    for selector in selectors:
        page.wait_for_function(SHOWN, arg=selector)
        seconds.append(time.perf_counter() - start)
    return seconds


def load(page, url, *selectors):
    page.goto("about:blank")
    page.wait_for_timeout(1500)  # the last page's kernel or workers end
    return timed(page, lambda: page.goto(url, wait_until="commit"), *selectors)


def loads(new_page, stock, site, times):
    with new_page() as page:
        for visit in "cold", "later":
            times["bare Voilà", visit] += load(page, stock.url, BUTTON[0])
    for route in ROUTES:
        with new_page() as page:
            site.asked.clear()
            read, cold = load(page, site.url + route, ".ck-body h1, .ck-felt", PLAYABLE)
            files = (site.folder / path.partition("?")[0].lstrip("/") for path in {*site.asked})
            sizes = [(f / "index.html" if f.is_dir() else f).stat().st_size for f in files]
            page.wait_for_function("navigator.serviceWorker.controller")
            (later,) = load(page, site.url + route, PLAYABLE)
            other, sign = ("/lesson/3/", ".ck-options") if route == "/" else ("/", ".ck-hero")
            link = page.locator(f'a[href="{other}"]')
            (moving,) = timed(page, link.click, f".ck:not([data-busy]) {sign}")
        found = {
            "read": read,
            "cold": cold,
            "later": later,
            "moving": moving,
            "MB": sum(sizes) / 1e6,
        }
        for name, value in found.items():
            times[route, name].append(value)


def taps(page, url, tab):
    """The ms from each tap to its repaint. Under Advice, one is being worked out at most taps."""
    page.goto(url)
    driver.idle(page)
    page.locator(f"[role=tab][value={tab}]").click()
    page.wait_for_timeout(6000)  # slow work has its second worker, or its imports
    found, deadline = [], time.monotonic() + 15
    while len(found) < TAPS and time.monotonic() < deadline:
        found += [ms[-1] for ms in [page.evaluate(CLICK, MOVES)] if ms]
        page.wait_for_timeout(400)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds, times = parser.parse_args().rounds, defaultdict(list)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        driver.write_notebook(folder / "bare.ipynb", BARE)
        subprocess.run([*driver.CARDKIT, "site", folder / "site"], check=True, capture_output=True)
        browser = playwright.chromium.launch(executable_path=driver.chromium_path(), args=OFFLINE)

        def new_page(**options):
            return browser.new_page(viewport={"width": 1366, "height": 768}, **options)

        with (
            stock_voila(folder) as stock,
            driver.serve(folder) as ours,
            FileServer(folder / "site") as site,
        ):
            for _round in range(rounds):
                loads(new_page, stock, site, times)
            for game in GAMES:
                for tab in "odds", "advice":
                    for host in ours, site:
                        with new_page(service_workers="block") as page:
                            url = f"{host.url}/play/{game}?seed=7&pace=fast"
                            times[game, tab, host is site] = taps(page, url, tab)
    mid = {key: median(values) for key, values in times.items()}
    cold, later = mid["bare Voilà", "cold"], mid["bare Voilà", "later"]
    print(
        "| Page | To read | Playable, cold | Playable, later | To another page | First download |"
    )
    print(f"|---|---|---|---|---|---|\n| bare Voilà | | {cold:.2f} s | {later:.2f} s | | |")
    for route in ROUTES:
        peers = ("read", cold), ("cold", cold), ("later", later)
        cells = [f"{mid[route, key]:.2f} s ({mid[route, key] / peer:.2f}×)" for key, peer in peers]
        cells += f"{mid[route, 'moving']:.2f} s", f"{mid[route, 'MB']:.1f} MB"
        print("|", " | ".join([f"`{route}`", *cells]), "|")
    print("\n| Tap to repaint, site and Voilà | With the odds | With advice |\n|---|---|---|")
    for game in GAMES:
        pairs = [(mid[game, tab, True], mid[game, tab, False]) for tab in ("odds", "advice")]
        cells = [f"{a:.0f} and {b:.0f} ms ({a / b:.2f}×)" for a, b in pairs]
        print("|", " | ".join([game, *cells]), "|")


if __name__ == "__main__":
    main()
