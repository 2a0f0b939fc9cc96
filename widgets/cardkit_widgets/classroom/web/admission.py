"""Who may come in, and how much they may use. These rules know nothing of HTTP."""

from __future__ import annotations

import asyncio
import os
import secrets
import time
from collections import defaultdict

from cardkit_widgets.classroom.storage import roster
from cardkit_widgets.classroom.storage.store import Store

TEACHER = "teacher"
TEACHER_PAGES = 6


class Allowance:
    """So many at once, and then so many a second, for each of some keys."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._cost = burst, 1 / per_second
        self._paid_at: dict[object, float] = {}

    def is_spent(self, key: object) -> bool:
        return self._paid_at.get(key, 0) - time.monotonic() > (self._burst - 1) * self._cost

    def spend(self, key: object) -> bool:
        """False, at no cost, if nothing is left."""
        if self.is_spent(key):
            return False
        now = time.monotonic()
        if len(self._paid_at) > 1000:
            self._paid_at = {key: at for key, at in self._paid_at.items() if at > now}
        self._paid_at[key] = max(self._paid_at.get(key, 0), now) + self._cost
        return True


class Admission:
    """A visitor is `TEACHER`, or the digest of a learner's token."""

    def __init__(self, store: Store, key: str | None = None) -> None:
        self.store = store
        self.key = key or secrets.token_hex(16)
        self.wrong_codes = Allowance(20, 0.5)  # an address; a whole class may share one
        self.page_loads = Allowance(15, 0.2)  # a learner
        self.messages = Allowance(100, 20)  # a learner
        self.owners: dict[str, str] = {}  # by kernel, the oldest first
        self.loading: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        # Thirty kernels that start together would all be late, and slow those who are playing.
        self.starting = asyncio.Semaphore(2 * max(2, os.cpu_count() or 1))

    def is_key(self, text: str | None) -> bool:
        return same(text, self.key)

    def surplus(self, visitor: str) -> list[str]:
        """The visitor's kernels that must end before they get another."""
        own = [kernel for kernel, owner in self.owners.items() if owner == visitor]
        crowded = len(self.owners) >= roster.MAX_LEARNERS
        most = TEACHER_PAGES if visitor == TEACHER else 1 if crowded else 2
        return own[: max(0, len(own) + 1 - most)]


def same(given: str | None, secret: str) -> bool:
    return secrets.compare_digest(roster.digest(given or ""), roster.digest(secret))
