"""Zones, and who has seen what: the only code that moves a card.

Every card sits in a numbered sleeve. Sleeves move in full view, and a shuffle deals the faces
out among them afresh, so a sleeve's number says nothing about its face. Who knows a face is a
set of bits, one a seat.
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from itertools import accumulate, chain, compress
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from cardkit.cards import Card, Deck
from cardkit.knowledge import Knowledge, Pool

T = TypeVar("T")
SPECTATOR = 1 << 7
EVERYONE = 255
STACKS = frozenset(["pile", "discard"])
"""The zones where an arriving card goes on top, at index 0."""
_ONLY = {1 << n: bytes(knowers & 1 << n for knowers in range(256)) for n in range(8)}


def bit(seat: int | None) -> int:
    return SPECTATOR if seat is None else 1 << seat


def faces_seen(faces: Sequence[Card], knowers: bytearray, viewer: int) -> tuple[Card | None, ...]:
    """The secrecy filter: every sleeve's face, with None for each one unseen."""
    seen: list[Card | None] = [None] * len(knowers)
    # Most of a table is unseen, and skipping that in C halves the time.
    for sleeve in compress(range(len(seen)), knowers.translate(_ONLY[viewer])):
        seen[sleeve] = faces[sleeve]
    return tuple(seen)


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
    """Public: the sleeves of a shuffle, a line of the score, how a coin or dice fell."""


class Shuffle(NamedTuple):
    """Where a pool came from."""

    faces: tuple[Card, ...]
    """What everyone knows that its family holds."""
    family: int
    """Pools of one family share their faces: some cards were kept out of a later shuffle."""
    elsewhere: tuple[tuple[Card, int], ...] = ()
    """Faces seen outside the pool before a later shuffle hid them again, and by whom."""


class Table:
    """A game changes only a copy of a table that it has logged, so a moment never changes."""

    __slots__ = (
        *("decks", "seers", "zones", "faces", "knowers", "pools", "shuffles"),
        *("happened", "wiped", "viewer", "checked"),
    )
    decks: Mapping[str, Deck]
    seers: Mapping[str, int]
    zones: dict[str, tuple[int, ...]]
    faces: tuple[Any, ...]
    knowers: bytearray
    pools: tuple[int, ...]
    shuffles: dict[int, Shuffle]
    happened: list[tuple[Any, ...]]
    """The last move's steps without their cards, as plain tuples, which are quick to make."""
    wiped: tuple[tuple[tuple[Any, ...], bytearray], ...]
    """The faces and knowers just before each of those steps that was a shuffle or an arrange."""
    viewer: int
    """The bit of the seat that this table was filtered for, or 0 for the truth."""
    checked: dict[tuple[str, bool], frozenset[int]]
    """Where `cardkit.audit` keeps its findings about a seat's table. Unset until then."""

    def __init__(self, decks: Mapping[str, Deck], seers: Mapping[str, int]) -> None:
        """`decks` names each deck's home zone, and `seers` who sees into each zone."""
        self.decks, self.seers = decks, seers
        self.zones = dict.fromkeys(seers, ())
        self.faces = tuple(chain(*decks.values()))
        self.knowers = bytearray(len(self.faces))
        self.pools = (0,) * len(self.faces)
        self.shuffles, self.happened, self.wiped, self.viewer = {}, [], (), 0

    def copy(self) -> Table:
        """The same position, with no steps yet."""
        other = Table.__new__(Table)
        other.decks, other.seers, other.faces = self.decks, self.seers, self.faces
        other.pools, other.shuffles = self.pools, self.shuffles
        other.zones, other.knowers, other.happened = self.zones.copy(), self.knowers.copy(), []
        other.wiped, other.viewer = (), 0
        return other

    # Looking

    @property
    def steps(self) -> list[Step]:
        stretches = iter([*(faces for faces, _knowers in self.wiped), self.faces])
        faces, steps = next(stretches), []
        for kind, source, target, sleeve, knowers, detail in self.happened:
            seen = sleeve >= 0 and (knowers & self.viewer or not self.viewer)
            card = faces[sleeve] if seen else None
            steps.append(Step(kind, card, source, target, sleeve, knowers, detail))
            if kind in ("shuffle", "arrange") and target:
                faces = next(stretches)
        return steps

    def cards(self, zone: str) -> tuple[Card, ...]:
        row = self.zones[zone]
        if len(row) > 1:
            cards: tuple[Card, ...] = itemgetter(*row)(self.faces)
            return cards
        return (self.faces[row[0]],) if row else ()

    def card(self, zone: str, index: int = 0) -> Card:
        card: Card = self.faces[self.zones[zone][index]]
        return card

    def size(self, zone: str) -> int:
        return len(self.zones[zone])

    def home_of(self, sleeve: int) -> str:
        """The zone that its deck is shuffled into."""
        ends = accumulate(map(len, self.decks.values()))
        return next(home for home, end in zip(self.decks, ends, strict=True) if sleeve < end)

    def seen_by(self, seat: int | None) -> Table:
        """This table with None for every face that the seat has not seen."""
        mine, other = bit(seat), Table.__new__(Table)
        other.decks, other.seers, other.pools = self.decks, self.seers, self.pools
        other.zones, other.knowers, other.happened = self.zones, self.knowers, self.happened
        other.faces, other.viewer = faces_seen(self.faces, self.knowers, mine), mine
        other.wiped = self.wiped and tuple((faces_seen(f, k, mine), k) for f, k in self.wiped)
        other.shuffles = self.shuffles
        for pool, (faces, family, elsewhere) in self.shuffles.items():
            if elsewhere:
                seen = tuple([sighting for sighting in elsewhere if sighting[1] & mine])
                other.shuffles = other.shuffles | {pool: Shuffle(faces, family, seen)}
        return other

    def knowledge(self) -> Knowledge:
        """What can be told from a view's table."""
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
        return Knowledge(all_cards(self.decks), zones, tuple(pools))

    # Moving

    def move(self, source: str, index: int, target: str, at: int | None = None) -> Card:
        """Move a card to its usual place in the target, or to index `at`."""
        zones = self.zones
        row = zones[source]
        sleeve = row[index]
        zones[source] = row[:index] + row[index + 1 :] if index else row[1:]
        row = zones[target]
        if at is None:
            zones[target] = (sleeve,) + row if target in STACKS else row + (sleeve,)
        else:
            zones[target] = row[:at] + (sleeve,) + row[at:]
        self.knowers[sleeve] = knowers = self.knowers[sleeve] | self.seers[target]
        self.happened.append(("move", source, target, sleeve, knowers, None))
        card: Card = self.faces[sleeve]
        return card

    def deal(self, target: str, count: int = 1, source: str = "pile") -> None:
        """Move cards one by one from the top of the pile, or of a `source`, as far as it lasts."""
        zones, knowers, seers = self.zones, self.knowers, self.seers[target]
        row, count = zones[source], count if count > 0 else 0
        dealt, zones[source] = row[:count], row[count:]
        zones[target] = dealt[::-1] + zones[target] if target in STACKS else zones[target] + dealt
        for sleeve in dealt:
            knowers[sleeve] = known = knowers[sleeve] | seers
            self.happened.append(("move", source, target, sleeve, known, None))

    def resize(self, zone: str, size: int, home: str) -> None:
        """Just after a deal, change a zone's size at its start, from or to the bottom of `home`.

        A card that goes back was never dealt: nobody has seen it.
        """
        while self.size(zone) < size:
            self.move(home, self.size(home) - 1, zone, at=0)
        spare, self.zones[zone] = (
            self.zones[zone][: self.size(zone) - size],
            self.zones[zone][self.size(zone) - size :],
        )
        self.zones[home] += spare
        self.happened = [step for step in self.happened if step[3] not in spare]
        for sleeve in spare:
            self.knowers[sleeve] = 0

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
        audience = EVERYONE if seat is None else 1 << seat
        self.knowers[sleeve] = knowers = self.knowers[sleeve] | audience
        card: Card = self.faces[sleeve]
        self.happened.append(("show", zone, zone, sleeve, knowers, audience))
        return card

    def show_all(self, zone: str) -> None:
        for sleeve in self.zones[zone]:
            self.knowers[sleeve] = EVERYONE
            self.happened.append(("show", zone, zone, sleeve, EVERYONE, EVERYONE))

    def show_one(self, zone: str, chances: Mapping[int, Fraction], luck: float) -> int:
        """Show everyone the card that `luck`, from 0 to 1, picks by these chances of each index."""
        index = [*chances][bisect([*accumulate(chances.values())], luck)]
        self.show(zone, index)
        return index

    def note(self, kind: str, detail: object = None) -> None:
        """Tell everyone of something that moves no card."""
        self.happened.append((kind, "", "", -1, EVERYONE, detail))

    def fall(self, kind: str, result: T) -> T:
        """Tell everyone how a coin, some dice or a wheel fell. The rules go on with the result."""
        self.note(kind, result)
        return result

    def discard_copy(self, zone: str, index: int) -> Card:
        """Discard a card that chance picked among its copies: any other would have done."""
        return self.move(zone, index, "discard")

    # Shuffling. `mix` returns the cards that it is given, in the order that chance has picked.

    def shuffle(self, home: str, mix: Mix, keep: Iterable[str] = ()) -> None:
        """Gather a whole deck, but for the zones to `keep`, and shuffle it into its home zone."""
        deck, start = self.decks[home], 0
        for name, other in self.decks.items():
            if name == home:
                break
            start += len(other)
        end, zones = start + len(deck), self.zones
        sleeves: Sequence[int] = range(start, end)
        faces, family = mix(deck), None
        kept = [s for zone in keep for s in zones[zone] if start <= s < end] if keep else []
        if kept:
            sleeves = [sleeve for sleeve in sleeves if sleeve not in kept]
            family, faces = self._keep_out(kept, sleeves, deck), faces.copy()
            for sleeve in kept:
                faces.remove(self.faces[sleeve])
        self.zones = dict.fromkeys(zones, ())
        if len(sleeves) < len(self.faces):
            for name, row in zones.items():
                if row:
                    self.zones[name] = tuple([s for s in row if s in kept or not start <= s < end])
        self._start_pool(home, sleeves, faces, deck, family)

    def _keep_out(self, kept: Sequence[int], shuffled: Sequence[int], deck: Deck) -> int:
        """Record what was seen of the cards about to be shuffled. Returns the kept ones' family."""
        seen = tuple([(self.faces[s], self.knowers[s]) for s in shuffled if self.knowers[s]])
        pools, self.shuffles = sorted({self.pools[s] for s in kept}), self.shuffles.copy()
        for pool in pools:
            faces, family, elsewhere = self.shuffles[pool]
            if len(deck.faces) < len(deck) or faces != deck:
                raise NotImplementedError(
                    "The odds would be wrong. Cards can be kept out of a shuffle only if the deck "
                    "has no two alike and its discard is never reshuffled."
                )
            self.shuffles[pool] = Shuffle(faces, family, elsewhere + seen)
        return self.shuffles[pools[0]].family

    def refill_pile(self, mix: Mix, leave: int) -> None:
        """Shuffle the discard, less its top `leave` cards, into the empty pile."""
        discard = self.zones["discard"]
        sleeves = discard[leave:]
        self.zones["discard"] = discard[:leave]
        cards = [self.faces[sleeve] for sleeve in sleeves]
        leaving: dict[int, list[Card]] = {old.family: [] for old in self.shuffles.values()}
        for sleeve, card in zip(sleeves, cards, strict=True):
            leaving[self.shuffles[self.pools[sleeve]].family].append(card)
        self.shuffles = {
            pool: Shuffle(_less(faces, leaving[family]), family, elsewhere)
            for pool, (faces, family, elsewhere) in self.shuffles.items()
        }
        in_order = _less(self.decks["pile"], _less(self.decks["pile"], cards))
        self._start_pool("pile", sleeves, mix(cards), in_order, None)

    def arrange(self, zone: str, order: Sequence[int], seat: int) -> None:
        """A seat secretly reorders the first cards of a zone. The others forget those cards."""
        sleeves = self.zones[zone][: len(order)]
        self.wiped += ((self.faces, self.knowers.copy()),)
        faces = [*self.faces]
        for sleeve, old in zip(sleeves, order, strict=True):
            faces[sleeve] = self.faces[sleeves[old]]
        self.faces = tuple(faces)
        self.happened.append(("arrange", zone, zone, -1, EVERYONE, sleeves))
        for index, sleeve in enumerate(sleeves):
            self.knowers[sleeve] = 0
            self.show(zone, index, seat)

    def _start_pool(
        self,
        zone: str,
        sleeves: Sequence[int],
        faces: Sequence[Card],
        known: tuple[Card, ...],
        family: int | None,
    ) -> None:
        pool = max(self.shuffles) + 1 if self.shuffles else 1
        self.zones[zone] = row = tuple(sleeves)
        self.wiped += ((self.faces, self.knowers.copy()),)
        mixed, pools, knowers = [*self.faces], [*self.pools], self.knowers
        if isinstance(sleeves, range):  # A whole deck needs no loop.
            deck = slice(sleeves.start, sleeves.stop)
            mixed[deck], pools[deck], knowers[deck] = faces, [pool] * len(row), bytes(len(row))
        else:
            for sleeve, face in zip(sleeves, faces, strict=True):
                mixed[sleeve], pools[sleeve], knowers[sleeve] = face, pool, 0
        self.faces, self.pools = tuple(mixed), tuple(pools)
        self.shuffles = {old: self.shuffles[old] for old in self.shuffles if old in pools}
        self.shuffles[pool] = Shuffle(known, family or pool)
        self.happened.append(("shuffle", "", zone, -1, EVERYONE, row))


Mix = Callable[[Sequence[Card]], list[Card]]


def all_cards(decks: Mapping[str, Deck]) -> Deck:
    deck, *others = decks.values() or [Deck()]
    return Deck(sum(others, deck)) if others else deck


def _less(cards: Iterable[Card], taken: Iterable[Card | None]) -> tuple[Card, ...]:
    """The cards in their order, less one copy for each that is taken."""
    owed = dict(Counter(taken))
    rest = []
    for card in cards:
        if owed.get(card):
            owed[card] -= 1
        else:
            rest.append(card)
    return tuple(rest)
