"""A cheap view, for asking a bot thousands of times."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from types import SimpleNamespace
from typing import Any

from cardkit.cards import Card
from cardkit.events import Move
from cardkit.game import Game
from cardkit.table import Table, bit
from cardkit.view import View


class Zones(Mapping[str, tuple[Card | None, ...]]):
    """A seat's zones. No face is looked at until its zone is asked for."""

    __slots__ = ("_mine", "_table")

    def __init__(self, table: Table, seat: int | None) -> None:
        self._table, self._mine = table, bit(seat)

    def __getitem__(self, zone: str) -> tuple[Card | None, ...]:
        table, mine = self._table, self._mine
        faces, knowers = table.faces, table.knowers
        return tuple([faces[s] if knowers[s] & mine else None for s in table.zones[zone]])

    def __iter__(self) -> Iterator[str]:
        return iter(self._table.zones)

    def __len__(self) -> int:
        return len(self._table.zones)


class Glance(View):
    """The view of the seat to move, good until the game moves on. It works out what is asked."""

    def __init__(self, game: Game, moves: tuple[Move, ...]) -> None:
        vars(self).update(
            rules=type(game),
            seat=game.turn,
            players=game.players,
            scores=game.scores,
            zones=Zones(game.table, game.turn),
            state=SimpleNamespace(**vars(game)),
            _game=game,
            _moves=moves,
        )

    def __getattr__(self, name: str) -> Any:
        if "_whole" not in vars(self):
            self._whole = self._game.copy().view(self.seat)
        return getattr(self._whole, name)


def size(view: View, zone: str) -> int:
    """How many cards a zone has. The fewer faces a bot looks at, the quicker it is to read."""
    zones: Mapping[str, tuple[Card | None, ...]] = view.zones
    return zones._table.size(zone) if isinstance(zones, Zones) else len(zones[zone])
