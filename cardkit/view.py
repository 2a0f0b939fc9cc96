"""One seat's snapshot of a game."""

from __future__ import annotations

from functools import cached_property
from itertools import takewhile
from random import Random
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from cardkit import events
from cardkit.cards import Card
from cardkit.events import Event, Line, Moment, Move
from cardkit.knowledge import Knowledge
from cardkit.options import refusal

if TYPE_CHECKING:
    import pandas

    from cardkit.game import Game
    from cardkit.odds import Selection


class View:
    """What a seat, or a spectator, has seen. It holds no other face, and not the seed."""

    def __init__(
        self,
        rules: type[Game],
        options: dict[str, Any],
        seat: int | None,
        log: list[Moment],
        moves: tuple[Move, ...],
        imagined_from: View | None,
    ) -> None:
        self.rules, self.options, self.seat = rules, options, seat
        # The game goes on adding to this seat's log, so that a view costs the same at any length.
        self._log, self._length, self._imagined_from = log, len(log), imagined_from
        self._moves = moves
        self._table, self._state = log[-1].table, log[-1].state
        self.turn: int | None = self._state["turn"]
        self.round: int = self._state["round"]
        self.scores: tuple[int, ...] = self._state["scores"]
        self.winners: tuple[int, ...] = self._state["winners"]
        self.players, self.over = len(self.scores), self.turn is None

    def moves(self) -> tuple[Move, ...]:
        """This seat's legal moves: none unless it is its turn."""
        return self._moves

    @cached_property
    def zones(self) -> dict[str, tuple[Card | None, ...]]:
        return {zone: self._table.cards(zone) for zone in self._table.zones}

    @cached_property
    def state(self) -> SimpleNamespace:
        """What the rules keep track of besides the cards, all of it public."""
        return SimpleNamespace(**self._state)

    @cached_property
    def knowledge(self) -> Knowledge:
        return self._table.knowledge()

    def __getitem__(self, zone: str) -> Selection:
        """A zone's cards, to ask the odds about."""
        from cardkit.odds import select

        return select(self, zone)

    @cached_property
    def _moments(self) -> list[Moment]:
        """Every position so far, as this seat saw it."""
        past = self._imagined_from._moments[:-1] if self._imagined_from else []
        return [m.seen_by(self.seat, self.rules.secret) for m in past] + self._log[: self._length]

    @property
    def _last(self) -> Moment:
        return self._log[self._length - 1]

    @cached_property
    def _this_round(self) -> list[Moment]:
        recent = takewhile(lambda m: m.state["round"] == self.round, reversed(self._moments))
        return list(recent)[::-1]

    def _at(self, moves: int) -> View:
        """This seat's view after so many moves, with none to play."""
        return View(self.rules, self.options, self.seat, self._moments[: moves + 1], (), None)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple(moment.event for moment in self._moments)

    @cached_property
    def _lines(self) -> tuple[Line, ...]:
        return tuple(events.score_lines(self._moments))

    def history(self) -> pandas.DataFrame:
        return events.data_frame(events.history_rows(self._moments), events.HISTORY)

    def imagine(self, rng: Random | None = None) -> Game:
        """A playable game that fits this view, with a fresh seed. Each is equally likely."""
        if rng is None:
            rng = Random()
        elif not isinstance(rng, Random):
            raise refusal("rng", rng, "Pass a random.Random, such as random.Random(7).")
        while True:
            game = self._with_cards(self.knowledge.deal(rng), rng.getrandbits(62))
            if game.is_possible():
                return game

    def _with_cards(self, zones: dict[str, tuple[Card, ...]], seed: int) -> Game:
        """The game from here on, if these were the cards."""
        faces = list(self._table.faces)
        for zone, sleeves in self._table.zones.items():
            for sleeve, card in zip(sleeves, zones[zone], strict=True):
                faces[sleeve] = card
        return self.rules._suppose(self._last, tuple(faces), self.options, seed, self)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle leaves out what the seat has seen since the snapshot."""
        log = self._log[: self._length]
        return View, (self.rules, self.options, self.seat, log, self._moves, self._imagined_from)

    def _key(self) -> tuple[object, ...]:
        return self.rules, self.options, self.seat, self._state, self._moves, self.knowledge

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._key() == other._key() and self.events == other.events

    def __hash__(self) -> int:
        return hash((self.seat, self.turn, self.round, self._table.faces))

    def __repr__(self) -> str:
        from cardkit.summary import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from cardkit.summary import as_html

        return as_html(self)
