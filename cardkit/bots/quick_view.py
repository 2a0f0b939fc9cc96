"""A cheap view, for asking a bot thousands of times."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

from cardkit.cards import Card
from cardkit.events import Move
from cardkit.game import Game
from cardkit.knowledge import Deals
from cardkit.view import View


class Zones(Mapping[str, tuple[Card | None, ...]]):
    """The zones as the seat to move sees them. No face is looked at until its zone is asked for."""

    __slots__ = ("_game",)

    def __init__(self, game: Game) -> None:
        self._game = game

    def __getitem__(self, zone: str) -> tuple[Card | None, ...]:
        table, mine = self._game.table, 1 << (self._game.turn or 0)
        faces, knowers, seen = table.faces, table.knowers, []
        for sleeve in table.zones[zone]:  # For a hand, a comprehension is slower.
            seen.append(faces[sleeve] if knowers[sleeve] & mine else None)
        return tuple(seen)

    def __iter__(self) -> Iterator[str]:
        return iter(self._game.table.zones)

    def __len__(self) -> int:
        return len(self._game.table.zones)


def _read_from(path: str) -> Any:
    return property(attrgetter(path))


class QuickView(View):
    """The view of the seat to move, which works out only what is asked.

    Its seat, zones, state, scores and moves follow the game, so one view can serve a bot that reads
    nothing else for a whole game. The rest, such as odds and events, is good until the next move.
    """

    seat = turn = _read_from("_game.turn")
    round, scores = _read_from("_game.round"), _read_from("_game.scores")
    over, winners = _read_from("_game.over"), _read_from("_game.winners")
    options, _state = _read_from("_game.options"), _read_from("_game.__dict__")
    move_number, last_moment = _read_from("_whole.move_number"), _read_from("_whole.last_moment")
    _seen, _moves = _read_from("_whole._seen"), _read_from("_whole._moves")
    _findings, _imagined_from = _read_from("_whole._findings"), _read_from("_whole._imagined_from")

    def __init__(self, game: Game, moves: tuple[Move, ...] = ()) -> None:
        """Give the `moves` if the game's faces change under it, as they do in a reading."""
        self.rules, self.players = type(game), game.players
        self.zones = Zones(game)  # type: ignore[assignment]
        self._game, self._given = game, moves

    def moves(self) -> tuple[Move, ...]:
        return self._given or self._game.moves()

    @property
    def state(self) -> SimpleNamespace:
        return SimpleNamespace(**self._game.__dict__)

    def refusal(self, counting: bool = True) -> None:
        """Only a sensible bot sees its odds, and play-outs have no time to check them."""

    def weighed(self, counting: bool = True) -> Deals | None:
        """For the same reason, deals are weighed only in a round that has used `show_one`."""
        return super().weighed(counting) if "show one" in self._state["_chances"] else None

    @cached_property
    def _whole(self) -> View:
        return self._game.copy().view(self.seat)


# Short cuts for the sensible bots. The fewer faces a bot looks at, the quicker it is to read.


def size(view: View, zone: str) -> int:
    """How many cards a zone has."""
    return len(view._game.table.zones[zone] if type(view) is QuickView else view.zones[zone])


def top_of(view: View, zone: str) -> Card | None:
    """The first card of a zone, or None if it is unseen or the zone is empty."""
    if type(view) is not QuickView:
        return next(iter(view.zones[zone]), None)
    table, mine = view._game.table, 1 << (view._game.turn or 0)
    row = table.zones[zone]
    return table.faces[row[0]] if row and table.knowers[row[0]] & mine else None


def is_variant(view: View) -> bool:
    """Whether someone has subclassed the game, so that only `view.moves()` tells what is legal."""
    return view.rules._is_checked


def may_draw(view: View) -> bool:
    """For a seat that has not drawn yet. Listing its moves would take longer than playing one."""
    return "draw" in view.moves() if is_variant(view) else size(view, "pile") > 0
