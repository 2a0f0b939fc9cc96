"""Which learners have a page open, and when each last tapped. None of it is stored."""

from __future__ import annotations

import time
from collections import Counter


class Presence:
    def __init__(self) -> None:
        self._pages = Counter[int]()
        self._tapped: dict[int, float] = {}

    def __contains__(self, learner_id: int) -> bool:
        return self._pages[learner_id] > 0

    def arrive(self, learner_id: int) -> None:
        if learner_id not in self:
            self.tap(learner_id)
        self._pages[learner_id] += 1

    def leave(self, learner_id: int) -> None:
        self._pages[learner_id] -= 1

    def tap(self, learner_id: int) -> None:
        self._tapped[learner_id] = time.monotonic()

    def quiet_for(self, learner_id: int) -> float:
        """In seconds, for a learner who is here."""
        return time.monotonic() - self._tapped[learner_id]
