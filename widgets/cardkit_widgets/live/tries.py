"""The lines of play of one deal. Playing on from an earlier move keeps the line that was left."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from cardkit.records import MAX_MOVES

MOST = 5
"""The first try and the latest ones are kept."""

Line = tuple[str, ...]
Stored = list[list[str] | None]
"""How a browser, a saved game and a class keep them: each try's moves, and None for the current."""


class Tries:
    """`stored` is what `json` gave. Anything else counts as no other try.

    `keep` is given each change before it is made, and can refuse it by raising.
    """

    def __init__(self, stored: Any = None, keep: Callable[[Stored], object] | None = None) -> None:
        stored = stored if _is_sound(stored) else [None]
        self.lines: tuple[Line, ...] = tuple(tuple(line or ()) for line in stored)
        """The moves of each try. The game itself holds those of the current one."""
        self.current: int = stored.index(None)
        self._keep = keep

    def branch(self, played: Sequence[str]) -> None:
        """Leave the moves `played`, and make a new try the current one."""
        first, *later = self._left(played)
        lines = first, *later[-(MOST - 2) :], ()
        self._become(lines, len(lines) - 1)

    @contextmanager
    def switching(self, played: Sequence[str], to: int) -> Iterator[None]:
        """Leave the moves `played` for another try, which the block puts on the table.

        Meanwhile the table counts as one more try, so that stopping halfway loses nothing.
        """
        lines = self._left(played)
        if len(lines) < len(self.lines) and to > self.current:
            to -= 1
        self._become((*lines, ()), len(lines))
        yield
        self._become((*lines[:to], (), *lines[to + 1 :]), to)

    def json(self) -> Stored:
        """Empty while there is only the game on the table."""
        return _json(self.lines, self.current)

    def _left(self, played: Sequence[str]) -> tuple[Line, ...]:
        """The lines once the current one is left. A later try with no move of its own goes."""
        line = tuple(map(str, played))
        before, after = self.lines[: self.current], self.lines[self.current + 1 :]
        is_held = before and any(other[: len(line)] == line for other in before + after)
        return before + after if is_held else (*before, line, *after)

    def _become(self, lines: tuple[Line, ...], current: int) -> None:
        if self._keep:
            self._keep(_json(lines, current))
        self.lines, self.current = lines, current


def _json(lines: Sequence[Line], current: int) -> Stored:
    stored = [None if n == current else list(line) for n, line in enumerate(lines)]
    return stored if len(stored) > 1 else []


def _is_sound(stored: Any) -> bool:
    """A switch that was stopped halfway can leave more than MOST."""
    if not isinstance(stored, list) or len(stored) > 2 * MOST or stored.count(None) != 1:
        return False
    return all(
        isinstance(line, list) and len(line) <= MAX_MOVES and all(isinstance(m, str) for m in line)
        for line in stored
        if line is not None
    )
