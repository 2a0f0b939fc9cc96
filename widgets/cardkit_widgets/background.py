"""A screen's threads: slow work, and timers."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Hashable
from typing import Any

# A thread that computes holds up the one that sends the repaint, so it starts a little later.
HEAD_START = 0.03

Job = Callable[[], Callable[[], object]]


class Background:
    """Jobs and timers by key. `finish` runs a step on the screen, while `lock` is held."""

    def __init__(self, lock: Any, finish: Callable[[Callable[[], object]], None]) -> None:
        self._lock = lock
        self._finish = finish
        self._jobs: dict[Hashable, Job] = {}
        self._workers: dict[Hashable, threading.Thread] = {}
        self._timers: dict[Hashable, tuple[threading.Timer, Callable[[], object]]] = {}
        self._clock_runs = False
        self._closed = False

    def submit(self, key: Hashable, job: Job) -> None:
        """Run `job` off the lock, then the step that it returns, unless it was superseded."""
        with self._lock:
            if self._closed:
                return
            self._jobs[key] = job
            if key not in self._workers:
                self._workers[key] = threading.Thread(target=self._work, args=[key], daemon=True)
                self._workers[key].start()

    def schedule(self, key: Hashable, seconds: float, step: Callable[[], object]) -> None:
        with self._lock:
            if self._closed:
                return
            self.cancel(key)
            timer: threading.Timer = threading.Timer(seconds, lambda: self._ring(key, timer))
            timer.daemon = True
            self._timers[key] = timer, step
            if self._clock_runs:
                timer.start()

    def cancel(self, key: Hashable) -> None:
        with self._lock:
            self._jobs.pop(key, None)
            if key in self._timers:
                self._timers.pop(key)[0].cancel()

    def start_clock(self) -> None:
        with self._lock:
            if not self._clock_runs:
                self._clock_runs = True
                for timer, _step in self._timers.values():
                    timer.start()

    def tick(self) -> bool:
        with self._lock:
            waiting = list(self._timers.items())
            for key, (timer, _step) in waiting:
                self._ring(key, timer)
            return bool(waiting)

    def settle(self, timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while workers := list(self._workers.values()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"Still at work after {timeout} s: {list(self._workers)}")
            workers[0].join(0.1)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for key in [*self._jobs, *self._timers]:
                self.cancel(key)

    def _work(self, key: Hashable) -> None:
        while True:
            with self._lock:  # waits for the action that submitted the job, and its repaint
                job = self._jobs.get(key)
                if job is None:
                    del self._workers[key]
                    return
            time.sleep(HEAD_START)
            if self._jobs.get(key) is job:
                step = job()
                with self._lock:
                    if self._jobs.get(key) is job:
                        del self._jobs[key]
                        self._finish(step)

    def _ring(self, key: Hashable, timer: threading.Timer) -> None:
        with self._lock:
            if key in self._timers and self._timers[key][0] is timer:
                timer.cancel()
                self._finish(self._timers.pop(key)[1])
