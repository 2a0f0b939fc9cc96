"""How a view gets a whole game's past at a constant cost, and no face that it has not seen.

Between two shuffles every face stays in its sleeve, and nobody forgets one. So a seat's past is the
public record, which names no face and which all seats share, together with the faces that the seat
knew at the end of each such *stretch*. Positions are put together only when someone looks.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import Any

from cardkit.cards import Card
from cardkit.events import Moment, Move, move
from cardkit.table import Shuffle, Table, bit

_KNOWS = {seat: bytes(k & bit(seat) for k in range(256)) for seat in (*range(7), None)}
"""For `bytes.translate`: who knows each card, to whether this seat does."""


class Diary:
    """What one seat has seen. It only ever grows, so all that seat's views share it."""

    __slots__ = ("_moments", "decks", "own", "read", "record", "seat", "seers", "shuffles", "wiped")

    def __init__(self, seat: int | None, record: list[tuple[Any, ...]], table: Table) -> None:
        self.seat, self.record, self.decks, self.seers = seat, record, table.decks, table.seers
        self.wiped: list[tuple[tuple[Card, ...], bytearray]] = []
        """For each past stretch, the faces that the seat knew, and who knew each card."""
        self.shuffles: dict[int, dict[int, Shuffle]] = {}
        self.own: dict[int, Move | None] = {}
        """The seat's secret moves, by their number."""
        self.read = 0
        self._moments: list[Moment] = []

    def moments(self, count: int, known: tuple[Card, ...]) -> list[Moment]:
        """The first positions. `known` holds the faces that the seat knew at the last of them."""
        moments = self._moments  # Never changed in place: views are read from several threads.
        if len(moments) < count:
            new = [self.moment(index, count, known) for index in range(len(moments), count)]
            self._moments = moments = moments + new
        return moments[:count]

    def moment(self, index: int, count: int, known: tuple[Card, ...]) -> Moment:
        state, stretch, knowers, zones, pools, happened, mover, played = self.record[index]
        table = Table.__new__(Table)
        table.decks, table.seers, table.shuffles = self.decks, self.seers, self.shuffles[stretch]
        table.zones, table.knowers, table.pools, table.happened = zones, knowers, pools, happened
        _state, last_stretch, last_knowers = self.record[count - 1][:3]
        later = (known, last_knowers) if stretch == last_stretch else self.wiped[stretch]
        table.faces, table.viewer = self._in_sleeves(*later), bit(self.seat)
        wiped = self.wiped[self.record[index - 1][1] if index else 0 : stretch]
        table.wiped = tuple([(self._in_sleeves(*each), each[1]) for each in wiped])
        if index < count - 1:
            table = table.seen_by(self.seat)  # Less what the seat learnt later in the stretch.
        return Moment(mover, self.own.get(index, played), table, state)

    def _in_sleeves(self, known: tuple[Card, ...], knowers: bytearray) -> tuple[Card | None, ...]:
        faces: list[Card | None] = [None] * len(knowers)
        sleeves = compress(range(len(faces)), knowers.translate(_KNOWS[self.seat]))
        for sleeve, face in zip(sleeves, known, strict=True):
            faces[sleeve] = face
        return tuple(faces)


class Scribe:
    """Keeps every seat's diary. It reads the truth, so no view may hold it."""

    __slots__ = ("_diaries", "_private", "_record", "_secret", "_stretch")

    def __init__(self, secret: Sequence[str]) -> None:
        self._secret, self._stretch = secret, 0
        self._record: list[tuple[Any, ...]] = []
        self._diaries: dict[int | None, Diary] = {}
        self._private: list[tuple[int, Moment]] = []
        """The few moves that leave more in a diary than the public record says."""

    def tell(self, seat: int | None, log: Sequence[Moment]) -> tuple[Diary, tuple[Card, ...]]:
        """A seat's diary up to the end of the log, and the faces that it knows there."""
        record, private, knows = self._record, self._private, _KNOWS[seat]
        for moment in log[len(record) :]:
            mover, played, table, state = moment
            hushed = played and played.verb in self._secret
            if hushed or table.wiped or not record:
                self._stretch += len(table.wiped)
                private.append((len(record), moment))
                played = move(played.verb) if played and hushed else played
            knowers, zones, pools, steps = table.knowers, table.zones, table.pools, table.happened
            record.append((state, self._stretch, knowers, zones, pools, steps, mover, played))
        table = log[-1].table
        diary = self._diaries.get(seat) or self._diaries.setdefault(
            seat, Diary(seat, record, table)
        )
        while diary.read < len(private):
            index, (mover, played, then, _state) = private[diary.read]
            for faces, knowers in then.wiped:
                diary.wiped.append((tuple(compress(faces, knowers.translate(knows))), knowers))
            diary.shuffles[len(diary.wiped)] = then.shuffles_seen_by(seat)
            if mover == seat:
                diary.own[index] = played
            diary.read += 1
        return diary, tuple(compress(table.faces, table.knowers.translate(knows)))
