"""Zones, and who has seen what: the only code that moves a card.

Every card sits in a numbered sleeve. Sleeves move in full view, and a shuffle deals the faces
out among them afresh, so a sleeve's number says nothing about its face. Who knows a face is a
set of bits, one a seat.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

from cardkit.cards import Card, Deck
from cardkit.knowledge import Knowledge, Pool

SPECTATOR = 1 << 7
EVERYONE = 255
STACKS = ("pile", "discard")
"""The zones where an arriving card goes on top, at index 0."""


def bit(seat: int | None) -> int:
    return SPECTATOR if seat is None else 1 << seat


class Facing(Enum):
    """Who sees a card that arrives in a zone."""

    DOWN = "nobody"
    OWNER = "its owner"
    UP = "everyone"


class Step(NamedTuple):
    """One thing that happened on the table."""

    kind: str
    """One of move, show, shuffle, arrange and score, or a word of the game's own."""
    card: Card | None = None
    source: str = ""
    target: str = ""
    sleeve: int = -1
    knowers: int = EVERYONE
    detail: Any = None
    """Public: the sleeves of a shuffle, a line of the score, how a coin fell."""


class Shuffle(NamedTuple):
    """Where a pool came from."""

    faces: tuple[Card, ...]
    """What everyone knows that its family holds."""
    family: int
    """Pools of one family share their faces: some cards were kept out of a later shuffle."""
    elsewhere: tuple[tuple[Card, int], ...] = ()
    """Faces seen outside the pool before a later shuffle hid them again, and by whom."""


class Table:
    """A game changes a copy at each move, so a table that has been handed out never changes."""

    __slots__ = ("decks", "faces", "knowers", "pools", "seers", "shuffles", "steps", "zones")
    decks: Mapping[str, Deck]
    seers: Mapping[str, int]
    zones: dict[str, tuple[int, ...]]
    faces: tuple[Any, ...]
    knowers: bytearray
    pools: tuple[int, ...]
    shuffles: dict[int, Shuffle]
    steps: list[Step]

    def __init__(self, decks: Mapping[str, Deck], seers: Mapping[str, int]) -> None:
        """`decks` names each deck's home zone, and `seers` who sees into each zone."""
        self.decks, self.seers = decks, seers
        self.zones = dict.fromkeys(seers, ())
        self.faces = tuple(card for deck in decks.values() for card in deck)
        self.knowers = bytearray(len(self.faces))
        self.pools = (0,) * len(self.faces)
        self.shuffles, self.steps = {}, []

    def copy(self) -> Table:
        """The same position, with no steps yet."""
        other = Table.__new__(Table)
        other.decks, other.seers, other.faces = self.decks, self.seers, self.faces
        other.pools, other.shuffles = self.pools, self.shuffles
        other.zones, other.knowers, other.steps = self.zones.copy(), self.knowers[:], []
        return other

    # Looking

    def cards(self, zone: str) -> tuple[Card, ...]:
        faces = self.faces
        return tuple([faces[sleeve] for sleeve in self.zones[zone]])

    def card(self, zone: str, index: int = 0) -> Card:
        card: Card = self.faces[self.zones[zone][index]]
        return card

    def size(self, zone: str) -> int:
        return len(self.zones[zone])

    def seen_by(self, seat: int | None) -> Table:
        """This table with None for every face that the seat has not seen."""
        mine = bit(seat)
        other = Table.__new__(Table)
        other.decks, other.seers, other.pools = self.decks, self.seers, self.pools
        other.zones, other.knowers, other.shuffles = self.zones, self.knowers, self.shuffles
        other.faces = tuple(
            [f if k & mine else None for f, k in zip(self.faces, self.knowers, strict=False)]
        )
        other.steps = [s if s.knowers & mine else Step(s.kind, None, *s[2:]) for s in self.steps]
        if any(shuffle.elsewhere for shuffle in self.shuffles.values()):
            other.shuffles = {
                pool: Shuffle(faces, family, tuple([seen for seen in elsewhere if seen[1] & mine]))
                for pool, (faces, family, elsewhere) in self.shuffles.items()
            }
        return other

    def knowledge(self) -> Knowledge:
        """What can be told from a table made by `seen_by`."""
        unseen = {pool for pool, face in zip(self.pools, self.faces, strict=True) if face is None}
        order = sorted(unseen, key=lambda pool: (self.shuffles[pool].family, pool))
        pools, previous = [], None
        for faces, family, elsewhere in map(self.shuffles.__getitem__, order):
            placed = [
                face
                for pool, face in zip(self.pools, self.faces, strict=True)
                if self.shuffles[pool].family == family
            ]
            candidates = _less(faces, [*placed, *(face for face, _ in elsewhere)])
            pools.append(Pool(candidates, nested=family == previous))
            previous = family
        zones = {
            name: tuple([self.faces[s] or order.index(self.pools[s]) for s in sleeves])
            for name, sleeves in self.zones.items()
        }
        deck, *others = self.decks.values()
        return Knowledge(Deck(sum(others, deck)) if others else deck, zones, tuple(pools))

    # Moving

    def move(self, source: str, index: int, target: str, at: int | None = None) -> Card:
        """Move a card to its usual place in the target, or to index `at`."""
        zones = self.zones
        row = zones[source]
        sleeve = row[index]
        zones[source] = row[:index] + row[index + 1 :]
        row = zones[target]
        if at is None:
            zones[target] = (sleeve, *row) if target in STACKS else (*row, sleeve)
        else:
            zones[target] = (*row[:at], sleeve, *row[at:])
        self.knowers[sleeve] = knowers = self.knowers[sleeve] | self.seers[target]
        card: Card = self.faces[sleeve]
        self.steps.append(Step("move", card, source, target, sleeve, knowers))
        return card

    def deal(self, target: str, count: int = 1) -> None:
        """Move cards from the top of the pile, as far as it lasts."""
        for _ in range(min(count, self.size("pile"))):
            self.move("pile", 0, target)

    def replace(self, source: str, index: int, target: str, old: int) -> None:
        """A card takes the place of the target's card `old`, which is discarded."""
        self.move(source, index, target, at=old)
        self.move(target, old + 1, "discard")

    def trade(self, zone: str, index: int, other: str, other_index: int) -> None:
        """Two cards of different zones change places."""
        self.move(zone, index, other, at=other_index)
        self.move(other, other_index + 1, zone, at=index)

    def show(self, zone: str, index: int, seat: int | None = None) -> Card:
        """Show a card where it lies to one seat, or to everyone."""
        sleeve = self.zones[zone][index]
        audience = EVERYONE if seat is None else bit(seat)
        self.knowers[sleeve] |= audience
        card: Card = self.faces[sleeve]
        self.steps.append(Step("show", card, zone, zone, sleeve, self.knowers[sleeve], audience))
        return card

    def show_all(self, zone: str) -> None:
        for index in range(self.size(zone)):
            self.show(zone, index)

    def note(self, kind: str, detail: object = None) -> None:
        """Tell everyone of something that moves no card."""
        self.steps.append(Step(kind, detail=detail))

    # Shuffling. `mix` returns the cards that it is given, in the order that chance has picked.

    def shuffle(self, home: str, mix: Mix, keep: Iterable[str] = ()) -> None:
        """Gather a whole deck, but for the zones to `keep`, and shuffle it into its home zone."""
        deck = self.decks[home]
        start = sum(map(len, list(self.decks.values())[: list(self.decks).index(home)]))
        everything = range(start, start + len(deck))
        kept = {sleeve for zone in keep for sleeve in self.zones[zone] if sleeve in everything}
        sleeves = tuple([s for s in everything if s not in kept] if kept else everything)
        faces, family = mix(deck), None
        if kept:
            older = {pool: self.shuffles[pool] for pool in sorted({self.pools[s] for s in kept})}
            if len(deck.faces) < len(deck) or any(old.faces != deck for old in older.values()):
                raise NotImplementedError(
                    "The odds would be wrong. Cards can be kept out of a shuffle only if the deck "
                    "has no two alike and its discard is never reshuffled."
                )
            seen = tuple((self.faces[s], self.knowers[s]) for s in sleeves if self.knowers[s])
            self.shuffles = self.shuffles | {
                pool: old._replace(elsewhere=old.elsewhere + seen) for pool, old in older.items()
            }
            family = next(iter(older.values())).family
            faces = list(_less(faces, [self.faces[sleeve] for sleeve in kept]))
        self.zones = {
            name: tuple([s for s in row if s in kept or s not in everything])
            for name, row in self.zones.items()
        }
        self._start_pool(home, sleeves, faces, deck, family)

    def refill_pile(self, mix: Mix, leave: int) -> None:
        """Shuffle the discard, less its top `leave` cards, into the empty pile."""
        discard = self.zones["discard"]
        sleeves = discard[leave:]
        self.zones["discard"] = discard[:leave]
        cards = [self.faces[sleeve] for sleeve in sleeves]
        families = [self.shuffles[self.pools[sleeve]].family for sleeve in sleeves]
        self.shuffles = {
            pool: old._replace(
                faces=_less(
                    old.faces, [c for c, f in zip(cards, families, strict=True) if f == old.family]
                )
            )
            for pool, old in self.shuffles.items()
        }
        in_order = _less(self.decks["pile"], _less(self.decks["pile"], cards))
        self._start_pool("pile", sleeves, mix(cards), in_order, None)

    def arrange(self, zone: str, order: Sequence[int], seat: int) -> None:
        """A seat secretly reorders the first cards of a zone. The others forget those cards."""
        sleeves = self.zones[zone][: len(order)]
        self.faces = _put(self.faces, sleeves, [self.faces[sleeves[old]] for old in order])
        self.steps.append(Step("arrange", None, zone, zone, detail=sleeves))
        for index, sleeve in enumerate(sleeves):
            self.knowers[sleeve] = 0
            self.show(zone, index, seat)

    def _start_pool(
        self,
        zone: str,
        sleeves: tuple[int, ...],
        faces: Sequence[Card],
        known: tuple[Card, ...],
        family: int | None,
    ) -> None:
        pool = max(self.shuffles, default=0) + 1
        self.zones[zone] = sleeves
        self.faces = _put(self.faces, sleeves, faces)
        self.pools = _put(self.pools, sleeves, [pool] * len(sleeves))
        self.knowers = bytearray(_put(self.knowers, sleeves, bytes(len(sleeves))))
        live = set(self.pools)
        self.shuffles = {old: shuffle for old, shuffle in self.shuffles.items() if old in live}
        self.shuffles[pool] = Shuffle(known, family or pool)
        self.steps.append(Step("shuffle", None, "", zone, detail=sleeves))


Mix = Callable[[Sequence[Card]], list[Card]]


def _put(row: Iterable[Any], places: Iterable[int], values: Iterable[Any]) -> tuple[Any, ...]:
    result = list(row)
    for place, value in zip(places, values, strict=True):
        result[place] = value
    return tuple(result)


def _less(cards: Iterable[Card], taken: Iterable[Card | None]) -> tuple[Card, ...]:
    """The cards in their order, less one copy for each that is taken."""
    owed = Counter(taken)
    rest = []
    for card in cards:
        if owed.get(card):
            owed[card] -= 1
        else:
            rest.append(card)
    return tuple(rest)
