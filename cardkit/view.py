"""One seat's snapshot of a game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, takewhile
from random import Random
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from cardkit import audit, events
from cardkit.audit.replay import places_of
from cardkit.cards import Card
from cardkit.display.views import as_html, as_text
from cardkit.errors import OddsRefused
from cardkit.events import USUAL, Event, Line, Moment, Move
from cardkit.knowledge import Knowledge
from cardkit.odds import Deals, Selection, select
from cardkit.options import refusal, whole_number

if TYPE_CHECKING:
    import pandas

    from cardkit.game import Game
    from cardkit.table import Table


class View:
    """What a seat, or a spectator, has seen. It holds no other face, and not the seed."""

    def __init__(
        self,
        rules: type[Game],
        options: dict[str, Any],
        seat: int | None,
        seen: list[Moment],
        moves: tuple[Move, ...],
        imagined_from: View | None,
    ) -> None:
        # The game goes on adding to `seen`, so that a view costs the same at any length.
        self.rules, self.options, self.seat = rules, options, seat
        self._seen, self._moves, self._imagined_from = seen, moves, imagined_from
        self._findings: dict[bool, audit.Cause | Deals | None] = {}
        self.move_number, self.last_moment = len(seen) - 1, seen[-1]
        self._state = state = self.last_moment.state
        self.turn: int | None = state["turn"]
        self.round: int = state["round"]
        self.scores: tuple[int, ...] = state["scores"]
        self.winners: tuple[int, ...] = state["winners"]
        self.players, self.over = len(self.scores), self.turn is None

    def moves(self) -> tuple[Move, ...]:
        """This seat's legal moves: none unless it is its turn."""
        return self._moves

    @cached_property
    def zones(self) -> dict[str, tuple[Card | None, ...]]:
        table = self.table
        return {zone: table.cards(zone) for zone in table.zones}

    @cached_property
    def state(self) -> SimpleNamespace:
        """What the rules keep track of besides the cards, all of it public."""
        return SimpleNamespace(**self._state)

    @property
    def on_show(self) -> dict[str, Any]:
        """The game's own attributes that are written on the table, such as a turn's total."""
        names = self.rules.on_show
        if names is None and self.refusal(counting=False):
            names = ()  # One of them may be a hidden face.
        elif names is None:
            names = tuple(name for name in self._state if name not in USUAL and name[0] != "_")
        return {name: self._state[name] for name in names if self._state.get(name) is not None}

    @cached_property
    def knowledge(self) -> Knowledge:
        return self.table.knowledge()

    def refusal(self, counting: bool = True) -> OddsRefused | None:
        """Why this seat can have no odds, or without `counting` no reading and no advice."""
        found = self._finding(counting)
        return audit.refused(found) if isinstance(found, audit.Cause) else None

    def weighed(self, counting: bool = True) -> Deals | None:
        """Every possible deal with its weight, if the rules have made some likelier than others."""
        found = self._finding(counting)
        return found if isinstance(found, Deals) else None

    def _finding(self, counting: bool) -> audit.Cause | Deals | None:
        if counting not in self._findings:
            self._findings[counting] = audit.finding(self, counting)
        return self._findings[counting]

    def __getitem__(self, zone: str) -> Selection:
        """A zone's cards, to ask the odds about."""
        return select(self, zone)

    @cached_property
    def moments(self) -> list[Moment]:
        """Every position so far, as this seat saw it."""
        past = self._imagined_from.moments[:-1] if self._imagined_from else []
        return [m.seen_by(self.seat, self.rules.secret) for m in past] + self._log

    @property
    def _log(self) -> list[Moment]:
        return self._seen[: self.move_number + 1]

    @property
    def table(self) -> Table:
        """Its zones hold sleeves: numbers that follow the cards, and say nothing of faces."""
        return self.last_moment.table

    @cached_property
    def this_round(self) -> list[Moment]:
        recent = takewhile(lambda m: m.state["round"] == self.round, reversed(self.moments))
        return list(recent)[::-1]

    def at(self, moves: int) -> View:
        """This seat's view after so many moves, with none to play."""
        later = self.move_number - whole_number("moves", moves, 0, self.move_number)
        past = self.moments[: len(self.moments) - later]
        return View(self.rules, self.options, self.seat, past, (), None)

    def with_moves(self) -> View:
        """A past view with the legal moves that it had. They depend on no unseen face."""
        moves = self._imagine(Random(0)).moves() if self.seat == self.turn else ()
        return View(self.rules, self.options, self.seat, self._log, moves, self._imagined_from)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple(moment.event for moment in self.moments)

    @cached_property
    def score_lines(self) -> tuple[Line, ...]:
        return tuple(events.score_lines(self.moments))

    def history(self) -> pandas.DataFrame:
        return events.data_frame(events.history_rows(self.moments), events.HISTORY)

    def imagine(self, rng: Random | None = None) -> Game:
        """A playable game that fits this view, with a fresh seed, as likely as the odds say."""
        if rng is None:
            rng = Random()
        elif not isinstance(rng, Random):
            raise refusal("rng", rng, "Pass a random.Random, such as random.Random(7).")
        if refused := self.refusal(counting=False):
            raise refused
        return self._imagine(rng, self.weighed(counting=False))

    def _imagine(self, rng: Random, weighed: Deals | None = None) -> Game:
        while True:
            if weighed:
                game = self._with_cards(weighed.deal(rng), rng.getrandbits(62))
            else:
                cards = chain(*self.knowledge.deal_pools(rng))
                game = self._with_faces(zip(self._unseen, cards, strict=True), rng.getrandbits(62))
            if game.is_possible():
                return game

    @cached_property
    def _unseen(self) -> list[int]:
        """The unseen sleeves, in the order that `Knowledge.deal_pools` fills them."""
        return [sleeve for pool in places_of(self.table, self.knowledge) for sleeve in pool[::-1]]

    def _with_cards(self, zones: Mapping[str, Sequence[Card]], seed: int) -> Game:
        """The game from here on, if these were the cards."""
        rows = self.table.zones
        cards = chain(*map(zones.__getitem__, rows))
        return self._with_faces(zip(chain(*rows.values()), cards, strict=True), seed)

    def _with_faces(self, supposed: Iterable[tuple[int, Card]], seed: int) -> Game:
        """The same, given each unseen sleeve and its face."""
        faces = list(self.table.faces)
        for sleeve, card in supposed:
            faces[sleeve] = card
        return self.rules._suppose(self.last_moment, tuple(faces), self.options, seed, self)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle leaves out what the seat has seen since the snapshot."""
        parts = self.rules, self.options, self.seat, self._log, self._moves, self._imagined_from
        return View, parts

    def _key(self) -> tuple[object, ...]:
        return self.rules, self.options, self.seat, self._state, self._moves, self.knowledge

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._key() == other._key() and self.events == other.events

    def __hash__(self) -> int:
        return hash((self.seat, self.turn, self.round, self.table.faces))

    def __repr__(self) -> str:
        return as_text(self)

    def _repr_html_(self) -> str:
        return as_html(self)
