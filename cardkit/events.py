"""Moves, and the frozen records that they leave."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from sys import intern
from typing import TYPE_CHECKING, Any, NamedTuple

from cardkit.cards import Card
from cardkit.i18n import Messages
from cardkit.names import card_name, value_name
from cardkit.table import Step, Table

if TYPE_CHECKING:
    import pandas

_ = Messages(__file__)


USUAL = ("turn", "round", "scores", "winners", "scored")
"""The attributes that every game has."""


class Move(str):
    """A decision. It equals its notation, so ``"draw" in game.moves()`` means what it says."""

    verb: str
    args: tuple[Any, ...]
    """Whole numbers as int, and other words as str."""
    _method: str

    def __new__(cls, text: str) -> Move:
        verb, *words = text.split() or [""]
        self = super().__new__(cls, " ".join([verb, *words]))
        self.__dict__ = {}  # Python reads it faster than the one that it would make.
        self.verb, self._method = verb, intern(f"play_{verb}")
        self.args = tuple(int(w) if w.isdecimal() and len(w) < 9 else w for w in words)
        return self

    def __repr__(self) -> str:
        return str(self)


@lru_cache(maxsize=1 << 16)
def move(verb: str, *args: object) -> Move:
    """The move of these words, built once."""
    return Move(" ".join([verb, *map(str, args)]))


class Worth(NamedTuple):
    """Points that some cards earn, and why. The reason may name the `fields`."""

    points: int
    reason: str
    cards: Sequence[Card] = ()
    fields: Mapping[str, Any] = {}


class Line(NamedTuple):
    """A line of the score sheet."""

    round: int
    seat: int
    points: int
    template: str
    fields: tuple[tuple[str, Any], ...]
    cards: tuple[Card, ...]
    """The face-up cards that earned it."""

    @classmethod
    def of(cls, round: int, seat: int, worth: Worth) -> Line:
        fields, cards = tuple(worth.fields.items()), tuple(worth.cards)
        return cls(round, seat, worth.points, worth.reason, fields, cards)

    @property
    def reason(self) -> str:
        """Why, in the language in force."""
        deck = self.cards[0].deck if self.cards else ""
        words = {
            key: card_name(value) if isinstance(value, Card) else value_name(deck, key, value)
            for key, value in self.fields
        }
        return _(self.template, **words)


class Roll(NamedTuple):
    """The detail of a "roll" step."""

    sides: int
    faces: tuple[int, ...]


class Spin(NamedTuple):
    """The detail of a "spin" step."""

    sectors: tuple[tuple[Card, int], ...]
    """Each one's name and weight."""
    landed: Card


class Event(NamedTuple):
    """A move as one seat saw it. The opening deal has no seat and no move."""

    round: int
    seat: int | None
    move: Move | None
    steps: tuple[Step, ...]


class Moment(NamedTuple):
    """A move, and the position after it."""

    seat: int | None
    move: Move | None
    table: Table
    state: Mapping[str, Any]

    def seen_by(self, seat: int | None, secret: Sequence[str]) -> Moment:
        """What a seat saw of it. A rival's `secret` verbs lose their arguments."""
        mover, played, table, state = self
        if played and played.verb in secret and seat != mover:
            played = move(played.verb)
        return Moment(mover, played, table.seen_by(seat), state)

    @property
    def event(self) -> Event:
        return Event(self.state["round"], self.seat, self.move, tuple(self.table.steps))


def score_lines(moments: Iterable[Moment]) -> Iterator[Line]:
    return (step[-1] for m in moments for step in m.table.happened if step[0] == "score")


HISTORY = ("round", "seat", "move", "cards")
SCORE_SHEET = ("round", "seat", "reason", "points", "total")


def history_rows(moments: Iterable[Moment]) -> Iterator[tuple[Any, ...]]:
    """A row for each move, with the cards that it moved or showed, and its dice and spins.

    An unseen card is ``?``.
    """
    for seat, played, table, state in moments:
        if played:
            cards, shuffles = {}, 0
            for number, step in enumerate(table.steps):
                shuffles += step.kind == "shuffle"
                if step.sleeve >= 0:
                    cards[shuffles, step.sleeve] = step.card or "?"
                elif isinstance(step.detail, Roll):
                    cards[-1, number] = " ".join(map(str, step.detail.faces))
                elif isinstance(step.detail, Spin):
                    cards[-1, number] = step.detail.landed
            yield state["round"], seat, str(played), " ".join(cards.values())


def score_rows(moments: Iterable[Moment]) -> Iterator[tuple[Any, ...]]:
    totals: dict[int, int] = {}
    for line in score_lines(moments):
        totals[line.seat] = totals.get(line.seat, 0) + line.points
        yield line.round, line.seat, line.reason, line.points, totals[line.seat]


def data_frame(rows: Iterable[tuple[Any, ...]], columns: Sequence[str]) -> pandas.DataFrame:
    import pandas

    return pandas.DataFrame(list(rows), columns=list(columns))
