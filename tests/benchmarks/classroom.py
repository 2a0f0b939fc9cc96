"""A class on one machine, beside as many bare Voilà pages. Prints the table of docs/benchmarks.md.

python -m tests.benchmarks.classroom [--learners 30] [--browsers 3] [--join 60] [--play 300]
"""

import argparse
import html
import re
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import sync_playwright

from cardkit_widgets.classroom.storage import game_tables, lesson_answers, results
from cardkit_widgets.classroom.storage.store import Store
from cardkit_widgets.classroom.teacher.dashboard import Dashboard
from cardkit_widgets.hosts.widget import as_widget
from cardkit_widgets.lessons.catalogue import load
from cardkit_widgets.lessons.progress import Progress
from tests.benchmarks.pages import BARE, BUTTON, CLICK, MOVES, OFFLINE, stock_voila
from tests.browser import driver
from tests.classroom.client import Socket, Visitor, serve
from tests.widgets.table.helpers import zones

THINK = 3  # mean seconds between one learner's taps
LESSON = load(2)
TAPS = ['[data-do="play_alone"]', '[data-do="memorised"]', *MOVES]
PREDICT = """() => {
    document.querySelector(".ck-options input")?.click();
    return Boolean(document.querySelector('[data-do="predict"]'));
}"""


class BareSocket:
    def __init__(self, served, name):
        visitor = Visitor(served.url)
        self.page = Socket(visitor, visitor.start())
        self.page.wait(self.button)

    def button(self):
        states = self.page.states.items()
        return next((id for id, s in states if s.get("_model_name") == "ButtonModel"), None)

    def tap(self, rng):
        id, start = self.button(), time.perf_counter()
        label, click = self.page.states[id]["description"], {"event": "click"}
        self.page.send("comm_msg", {"comm_id": id, "data": {"method": "custom", "content": click}})
        self.page.wait(lambda: self.page.states[id]["description"] != label)
        return time.perf_counter() - start

    def close(self):
        self.page.close()


class LearnerSocket:
    """Predicts and deals in a lesson. In a game, finds a table and taps at random."""

    def __init__(self, served, name):
        visitor = Visitor(served.url)
        visitor.join(served.code, name)
        self.name, self.page, self.dealt, self.seen = name, visitor.open(), 0, {}
        self.page.wait(lambda: 'data-do="predict"' in self.page.html)

    def choices(self):
        text, scene = self.page.html, self.page.frame.get("scene")
        if 'data-do="predict"' in text:
            return [("predict", {"choice": next(iter(LESSON.predict().choices))})]
        if 'id="ck-deal"' in text and self.dealt < LESSON.trial().each:
            return [("deal", None)]
        if "data-step" in text:
            return [("visit", "play"), ("visit", "pool")]
        if table := re.search(r'data-do="sit" value="(\d+)"', text):
            return [("sit", table[1])]
        if "open_table" in text:
            return [("open_table", None), ("play_alone", None)]
        if 'data-do="start"' in text:
            return [("start", None)]
        moves = re.findall(r'ck-move"[^>]*data-do="(\w+)"(?: value="([^"]*)")?', text)
        found = [(do, html.unescape(value)) for do, value in moves]
        for name, zone in zones(scene).items() if scene else ():
            found += [("tap", card["tap"]) for card in zone["cards"] if card["state"]]
            found += [("tap", f"zone {name}")] * bool(zone["state"])
        return found

    def tap(self, rng):
        if not (choices := self.choices()):
            return None
        (name, value), screen, start = rng.choice(choices), self.page.screen, time.perf_counter()
        self.page.act(name, value)
        self.dealt += name == "deal" and self.page.screen == screen
        return time.perf_counter() - start

    def close(self):
        self.page.close()


class InChromium:
    def __init__(self, served, name):
        self.playwright = sync_playwright().start()
        path, self.bare = driver.chromium_path(), not hasattr(served, "code")
        self.page = self.playwright.chromium.launch(executable_path=path, args=OFFLINE).new_page()
        self.page.set_default_timeout(300_000)
        url = served.url.replace("127.0.0.1", "localhost")
        self.page.goto(url if self.bare else f"{url}/join/{served.code}", wait_until="commit")
        if not self.bare:
            self.page.fill("[name=nickname]", name)
            self.page.keyboard.press("Enter")
        self.reloads = 0
        while not self.loads_within(30 * 2**self.reloads):
            assert self.reloads < 3, "the page never loads"
            self.reloads += 1
            self.page.reload(wait_until="commit")

    def loads_within(self, seconds):
        """On a busy machine, a stock Voilà page can stay blank until it is reloaded."""
        with suppress(PlaywrightTimeout):
            selector = BUTTON[0] if self.bare else ".ck-options"
            return self.page.wait_for_selector(selector, timeout=1000 * seconds)
        return None

    def tap(self, rng):
        taps = BUTTON if self.bare else ["#ck-deal", *TAPS]
        if self.page.evaluate(PREDICT):
            self.page.click('[data-do="predict"] button')
        elif milliseconds := self.page.evaluate(CLICK, taps):
            return milliseconds[-1] / 1000
        return None

    def close(self):
        self.playwright.stop()


def megabytes(served):
    """The proportional set size of the server and its kernels: shared pages count once."""
    server, total = psutil.Process(served.process.pid), 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / 1e6


def run(served, kind, args, halfway=lambda: None):
    """Everyone joins, then taps until the time is up. Returns the figures and the learners."""
    start, stop, ready, replies = time.monotonic(), threading.Event(), [], []

    def learner(number):
        rng, in_browser = Random(number), number < args.browsers
        time.sleep(number * args.join / args.learners)
        asked = time.monotonic()
        one = (InChromium if in_browser else kind)(served, f"Learner {number}")
        ready.append((time.monotonic() - start, time.monotonic() - asked))
        while not stop.wait(rng.uniform(0.5, 1.5) * THINK):
            replies.extend(filter(None, [one.tap(rng)]))
        one.close()
        return one

    with ThreadPoolExecutor(args.learners) as pool:
        futures = [pool.submit(learner, number) for number in range(args.learners)]
        try:
            driver.until(lambda: len(ready) == args.learners or any(f.done() for f in futures), 900)
            time.sleep(args.play * 0.3)
            halfway()
            time.sleep(args.play * 0.7)
            memory = megabytes(served)
        finally:
            stop.set()
    figures = {
        "Memory, MB": memory,
        "Memory a learner, MB": memory / args.learners,
        "Until all can play, s": max(since_start for since_start, _own in ready),
        "One learner's wait, median, s": median(own for _since_start, own in ready),
        "Click to reply, median, ms": 1000 * median(replies),
        "Click to reply, 95th percentile, ms": 1000 * quantiles(replies, n=20)[-1],
    }
    return figures, [future.result() for future in futures], len(replies)


def check_nothing_was_lost(store, learners):
    """Each acknowledged trial is stored once, and each table's moves replay, one a version."""
    lines = {line.nickname: line for line in results.Results(store, 1, LESSON.name).lines}
    assert len(lines) == len(learners)
    for one in learners:
        if isinstance(one, LearnerSocket):
            assert len(lines[one.name].progress.trials) == one.dealt, one.name
    pool = results.Results(store, 1, LESSON.name).pool
    assert sum(map(Counter, pool), Counter()) == sum((n.tally for n in lines.values()), Counter())
    rows = store.rows("SELECT id, version FROM tables WHERE seed IS NOT NULL")
    assert all(
        len(game_tables.StoredGame(store, id).game.moves_played) == version for id, version in rows
    )
    return f"{sum(sum(t.values()) for t in pool)} trials, {sum(v for _id, v in rows)} moves"


def dashboard_milliseconds(folder, count):
    """To draw the live view of so many learners' results."""
    store = Store(folder / f"dashboard-{count}")
    page = as_widget(Dashboard)(store, ["http://localhost/"], "en")
    page.hello()
    page.act("choose", LESSON.name)
    for seed in range(count):
        trials = tuple(LESSON.deal_for(seed, n).outcome for n in range(LESSON.trial().each))
        done = {"name": f"N{seed}", "step": "pool", "prediction": "50", "trials": trials}
        lesson_answers.keep(store, 1, Progress(LESSON.name, seed, revision=1, **done))
    times = []
    for _round in range(5):
        start = time.perf_counter()
        page.refresh()
        times.append(time.perf_counter() - start)
    assert f"N{count - 1}" in page.html
    return 1000 * median(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"learners": 30, "browsers": 3, "join": 60, "play": 300}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        driver.write_notebook(folder / "bare.ipynb", BARE)
        with serve(folder) as served:
            teacher = Visitor(served.url)
            teacher.get(served.link)
            dashboard = teacher.open("/teacher")
            dashboard.act("choose", LESSON.name)
            ours, learners, taps = run(
                served, LearnerSocket, args, lambda: dashboard.act("choose", "gabo")
            )
        assert "Traceback" not in served.output, served.output
        kept = check_nothing_was_lost(Store(folder / "data"), learners)
        with stock_voila(folder) as stock:
            bare, peers, _taps = run(stock, BareSocket, args)
        print(f"| {args.learners} learners | cardkit | Bare Voilà | Ratio |\n|---|---:|---:|---:|")
        for label, value in ours.items():
            print(f"| {label} | {value:,.1f} | {bare[label]:,.1f} | {value / bare[label]:.2f}× |")
        print(f"\n{taps} taps; {kept}: none lost or counted twice.")
        for side, group in {"cardkit": learners, "bare Voilà": peers}.items():
            print(f"Reloads, {side}: {sum(one.reloads for one in group[: args.browsers])}")
        for count in (30, 300):
            print(f"Dashboard of {count} results: {dashboard_milliseconds(folder, count):.0f} ms")


if __name__ == "__main__":
    main()
