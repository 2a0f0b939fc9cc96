"""How a view gets a whole game's past at a constant cost, and no face that it has not seen.

Between two shuffles every face stays in its sleeve, and nobody forgets one. So a seat's past is the
public record, which names no face and which all seats share, together with the faces that the seat
knew at the end of each such *stretch*. Positions are put together only when someone looks.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from cardkit.cards import Card
from cardkit.events import Moment, Move
from cardkit.table import Shuffle, Table, bit, faces_seen

Known = tuple[Card | None, ...]
"""The face in each sleeve, if the seat knows it."""


class Memory:
    """What one seat has seen. It only ever grows, so all that seat's views share it."""

    def __init__(self, seat: int | None, record: list[tuple[Any, ...]], table: Table) -> None:
        self.seat, self.record, self.decks, self.seers = seat, record, table.decks, table.seers
        self.wiped: list[tuple[Known, bytearray]] = []
        """For each past stretch, the faces that the seat knew, and who knew each card."""
        self.shuffles: dict[int, dict[int, Shuffle]] = {}
        self.own: dict[int, Move | None] = {}
        """The seat's secret moves, by their number."""
        self.read = 0
        self._moments: list[Moment] = []

    def moments(self, count: int, known: Known) -> list[Moment]:
        """The first positions. `known` holds the faces that the seat knew at the last of them."""
        moments = self._moments  # Never changed in place: views are read from several threads.
        if len(moments) < count:
            new = [self.moment(index, count, known) for index in range(len(moments), count)]
            self._moments = moments = moments + new
        return moments[:count]

    def moment(self, index: int, count: int, known: Known) -> Moment:
        state, stretch, knowers, zones, pools, happened, mover, played = self.record[index]
        table = Table.__new__(Table)
        table.decks, table.seers, table.shuffles = self.decks, self.seers, self.shuffles[stretch]
        table.zones, table.knowers, table.pools, table.happened = zones, knowers, pools, happened
        table.faces = known if stretch == self.record[count - 1][1] else self.wiped[stretch][0]
        table.wiped = tuple(self.wiped[self.record[index - 1][1] if index else 0 : stretch])
        table.viewer = bit(self.seat)
        if index < count - 1:  # Less what the seat learnt later in the stretch.
            table.faces = faces_seen(table.faces, knowers, table.viewer)
        return Moment(mover, self.own.get(index, played), table, state)


class Recorder:
    """Writes every seat's memory. It reads the truth, so no view may hold it."""

    def __init__(self, secret: Sequence[str]) -> None:
        self._secret, self._stretch = secret, 0
        self._record: list[tuple[Any, ...]] = []
        self._memories: dict[int | None, Memory] = {}
        self._private: list[tuple[int, Moment]] = []
        """The few moves that leave more in a memory than the public record says."""

    def recall(self, seat: int | None, log: Sequence[Moment]) -> tuple[Memory, Known]:
        """A seat's memory up to the end of the log, and the faces that it knows there."""
        record, private, mine = self._record, self._private, bit(seat)
        for moment in log[len(record) :]:
            mover, played, table, state = moment
            if table.wiped or not record or (played and played.verb in self._secret):
                self._stretch += len(table.wiped)
                private.append((len(record), moment))
                played = moment.move_seen_by(None, self._secret)
            knowers, zones, pools, steps = table.knowers, table.zones, table.pools, table.happened
            record.append((state, self._stretch, knowers, zones, pools, steps, mover, played))
        table = log[-1].table
        if seat not in self._memories:
            self._memories[seat] = Memory(seat, record, table)
        memory = self._memories[seat]
        while memory.read < len(private):
            index, (mover, played, then, _state) = private[memory.read]
            memory.wiped += [(faces_seen(faces, who, mine), who) for faces, who in then.wiped]
            memory.shuffles[len(memory.wiped)] = then.shuffles_seen_by(seat)
            if mover == seat:
                memory.own[index] = played
            memory.read += 1
        return memory, faces_seen(table.faces, table.knowers, mine)
