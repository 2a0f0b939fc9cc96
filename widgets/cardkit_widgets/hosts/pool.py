"""A few processes for the slow work of many pages, shared out fairly."""

from __future__ import annotations

import asyncio
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from itertools import count
from typing import Any

from cardkit_widgets.hosts.remote import Drop
from cardkit_widgets.page.host import Job, Outcome

SIZE = max(2, min(4, (os.cpu_count() or 1) - 1))


class Pool:
    """An owner has one job running at most. Whoever was served longest ago goes next."""

    def __init__(self, size: int = SIZE) -> None:
        self._size = size
        self._executor: ProcessPoolExecutor | None = None
        self._wanted: dict[int, tuple[Hashable, Job, Callable[[Outcome], object]]] = {}
        self._running: set[Hashable] = set()
        self._served: dict[Hashable, int] = {}
        self._clock = count(1)

    def run(self, owner: Hashable, job: Job, finish: Callable[[Outcome], object]) -> Drop:
        ticket = next(self._clock)
        self._wanted[ticket] = owner, job, finish
        asyncio.get_running_loop().call_soon(self._start_next)  # the repaint goes out first
        return partial(self._wanted.pop, ticket, None)

    def close(self) -> None:
        self._wanted.clear()
        if self._executor:
            self._executor.shutdown(cancel_futures=True)

    def _start_next(self) -> None:
        owners = {n: what[0] for n, what in self._wanted.items() if what[0] not in self._running}
        if not owners or len(self._running) >= self._size:
            return
        ticket = min(owners, key=lambda n: self._served.get(owners[n], 0))
        owner, job, _finish = self._wanted[ticket]
        self._running.add(owner)
        self._served[owner] = next(self._clock)
        done = partial(self._done, owner, ticket)
        asyncio.ensure_future(self._elsewhere(job)).add_done_callback(done)

    async def _elsewhere(self, job: Job) -> Outcome:
        context = multiprocessing.get_context("spawn")
        executor = self._executor = self._executor or ProcessPoolExecutor(
            self._size, context, initializer=_serve_humbly
        )
        try:
            # Pickled here, since the executor's own thread would read what a page is changing.
            return await asyncio.wrap_future(executor.submit(_run, pickle.dumps(job)))
        except Exception as error:
            if isinstance(error, BrokenExecutor) and executor is self._executor:
                self._executor = None
            return Outcome(error=error)

    def _done(self, owner: Hashable, ticket: int, task: asyncio.Future[Outcome]) -> None:
        self._running.remove(owner)
        if not task.cancelled() and (wanted := self._wanted.pop(ticket, None)):
            wanted[2](task.result())
        self._start_next()


def _run(job: bytes) -> Any:
    return pickle.loads(job).run()


def _serve_humbly() -> None:
    """Yield the processor to taps, leave Ctrl+C to the server, and end if it is killed."""

    def end_with(parent: Any) -> None:
        parent.join()
        os._exit(0)

    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threading.Thread(target=end_with, args=[multiprocessing.parent_process()], daemon=True).start()
