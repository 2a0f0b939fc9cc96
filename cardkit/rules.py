"""What a game's author declares, and the tools that every game's rules share."""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache, partial
from itertools import accumulate, product, takewhile
from operator import attrgetter, itemgetter
from random import Random
from sys import intern
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, cast

from cardkit.cards import Card, Deck
from cardkit.errors import BadInput
from cardkit.events import Line, Move, Roll, Spin, Worth, move
from cardkit.i18n import Messages
from cardkit.names import COMMON, Vocabulary
from cardkit.odds.experiments import MAX_SECTORS, spinner_of
from cardkit.odds.weights import tally, weight_of
from cardkit.options import Option, refusal, whole_number
from cardkit.table import Facing, Table

if TYPE_CHECKING:
    from cardkit.bots.sensible import Strategy

_ = Messages(__file__)
MAX_DICE = 100
_CIRCLES = [[(*range(seat, n), *range(seat)) for seat in range(n)] for n in range(8)]
_MOVES_OF: dict[str, dict[Card, Move]] = defaultdict(dict)
"""Each verb's move for a card. Hands seldom repeat, so `allow` could not remember them."""
_new = tuple.__new__  # Makes a NamedTuple in half the time.


class Ruling(NamedTuple):
    """One line of a game's `rulings`."""

    moves: tuple[Move, ...]
    """What it allows."""
    starts: tuple[str, ...]
    """It settles every move that starts with one of these, in whole words."""
    reason: str
    """Why it refuses the others of those."""


# The same few lines come up at every move, and building one's moves takes longer than playing one.
@lru_cache(maxsize=1 << 14)
def allow(*words: str | int | range | tuple[Any, ...], otherwise: str = "") -> Ruling:
    """Allow a verb and its arguments: each a fixed word or number, or a choice.

    A choice is a range or a tuple, in which a tuple gives several arguments at once. `otherwise`
    is the rule broken by a move that starts with the fixed words, and goes on otherwise.
    """
    start = " ".join(map(str, takewhile(lambda word: isinstance(word, str | int), words)))
    choices = [
        [item if isinstance(item, tuple) else (item,) for item in choice]
        for choice in [(word,) if isinstance(word, str | int) else word for word in words]
    ]
    moves = tuple([move(*sum(picked, ())) for picked in product(*choices)])
    return Ruling(moves, (start,), otherwise)


def allow_each(verb: str, cards: Iterable[Card], otherwise: str = "") -> Ruling:
    """Allow the verb with any one of these cards, which may hold copies."""
    known = _MOVES_OF[verb]
    moves: dict[Move, None] = {}
    for card in cards:
        moves[known.get(card) or known.setdefault(card, move(verb, card))] = None
    return _new(Ruling, (tuple(moves), (verb,), otherwise))


@lru_cache(maxsize=1 << 10)
def refuse(reason: str, *starts: str) -> Ruling:
    """Refuse the moves that start so, or with no `starts` all that no earlier line has settled."""
    return Ruling((), starts or ("",), reason)


class Rules:
    """A game has a method ``play_VERB(*args)`` for each verb, called only with a legal move.

    Any attribute that it sets is shown to every seat and restored by undo. So it must hold no
    hidden face, and be immutable: a tuple, not a list.
    """

    name: ClassVar[str]
    title: ClassVar[str] = ""
    """What people call the game, if not its name."""
    menu_order: ClassVar[int] = 100
    vocabulary: ClassVar[Vocabulary] = COMMON
    art: Any = None
    """A module, or the like, that draws its cards: see docs/art.md."""
    sensible_bot: ClassVar[Strategy | None] = None
    """Set by `cardkit.bots.sensible_for`."""
    seats: ClassVar[range] = range(2, 7)
    deck: ClassVar[Deck] = Deck()
    layout: ClassVar[Mapping[str, Facing]] = {}
    """The zones. A name that ends in " P" gives one to each seat."""
    zone_decks: ClassVar[Mapping[str, str]] = {}
    """With several decks, the one that a zone's cards come from, by how the zone's name starts."""
    house_rules: ClassVar[Mapping[str, Option]] = {}
    secret: ClassVar[tuple[str, ...]] = ()
    """The verbs whose arguments only the mover learns."""
    on_show: ClassVar[tuple[str, ...] | None] = None
    """The attributes that are written on the table. Left as it is, all of the game's own."""
    _is_vetted: ClassVar[bool]
    """Whether tests make the checks of `cardkit.audit`, so that play need not. Not inherited."""

    # Slots are not part of the public state, which is the instance's __dict__.
    __slots__ = ("__dict__", "options", "players", "seed", "table")
    options: dict[str, Any]
    players: int
    seed: int
    table: Table

    turn: int | None
    round: int
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    scored: bool
    """Whether the round is finished, and lies on the table."""
    _chances: dict[str, int]

    # To write

    @classmethod
    def decks(cls, **options: Any) -> dict[str, Deck]:
        """Each deck, by the zone that it is shuffled into."""
        return {"pile": cls.deck} if cls.deck else {}

    def start_round(self) -> None:
        """Shuffle and deal. It is already the turn of the round's first seat."""
        if self.table.decks:
            raise BadInput(f"{type(self).__name__} never deals. Give it a method start_round().")

    def rulings(self) -> Iterable[Ruling]:
        """What the seat to move may do and why not the rest, as lines of `allow` and `refuse`.

        They depend on no face that it has not seen. A game may override `legal_moves` instead.
        """
        name = type(self).__name__
        raise NotImplementedError(f"{name} allows no move. Give it a method rulings().")

    def legal_moves(self) -> Iterable[Move]:
        moves: list[Move] = []
        try:
            for ruling in self.rulings():
                moves += ruling.moves
        except (TypeError, AttributeError) as error:
            if "unhashable" in str(error):
                raise TypeError(
                    f"{error}. Give allow() its choices as tuples or ranges."
                ) from error
            if error.__traceback__ and not error.__traceback__.tb_next:  # It arose in this loop.
                raise BadInput(
                    f'Write each line of {type(self).__name__}.rulings() as: yield allow("roll")'
                ) from error
            raise
        return moves

    def why_not(self, move: Move) -> str | None:
        """The rule that an illegal move breaks, where the list of legal ones does not say it."""
        with suppress(NotImplementedError):
            for allowed, starts, reason in self.rulings() if hasattr(self, move._method) else ():
                if any(f"{move} ".startswith(f"{start} ") or not start for start in starts):
                    return _(reason) if reason and move not in allowed else None
        return None

    def is_possible(self) -> bool:
        """Whether play could have come to this position with these hidden cards."""
        return True

    def take_position(self) -> None:
        """A setup has changed the first deal's sizes or scores. Bring the state into line.

        Raise `BadInput`, with the rule, for a position that the game cannot be in.
        """
        raise BadInput(
            f"{type(self).__name__} takes a setup only in the places that its deal fills. "
            "For other positions, give it a method take_position()."
        )

    @classmethod
    def home_of(cls, zone: str, decks: Mapping[str, Deck]) -> str | None:
        """The deck that a zone's cards come from, if the game says."""
        if zone in decks or len(decks) == 1:
            return zone if zone in decks else next(iter(decks))
        declared = cls.zone_decks.items()
        return next((h for start, h in declared if zone.startswith(start) and h in decks), None)

    @classmethod
    def worth(cls, cards: Sequence[Card]) -> Iterable[Worth]:
        """What these cards score at the end of a round, line by line, for `cardkit.score`."""
        raise BadInput(f"{cls.__name__} does not say what cards score. Give it a method worth().")

    # To use

    seat = cast("int", property(attrgetter("turn")))
    """The seat to move, in a game that is not over."""

    @property
    def first(self) -> int:
        """The seat that started this round."""
        return (self.round - 1) % self.players

    def left_of(self, seat: int, count: int = 1) -> int:
        return (seat + count) % self.players

    def round_from(self, seat: int) -> tuple[int, ...]:
        """Every seat, leftwards, starting with this one."""
        return _CIRCLES[self.players][seat]

    def rivals(self) -> tuple[int, ...]:
        """The other seats, from the mover's left."""
        return _CIRCLES[self.players][self.seat][1:]

    def rivals_cards(self, zones: Sequence[str]) -> tuple[tuple[int, int], ...]:
        """The seat and index of each card that a rival has in her one of these zones."""
        places: tuple[tuple[int, int], ...] = ()
        for seat in _CIRCLES[self.players][0]:
            if seat != self.turn and (row := self.table.zones[zones[seat]]):
                places += _places(seat, len(row))
        return places

    def shuffle(self, home: str = "pile", keep: Iterable[str] = ()) -> None:
        if home not in self.table.decks:
            raise BadInput(f"{type(self).__name__} has no deck in {home!r}. Give it a `deck`.")
        event = self._chance(f"shuffle {home}")
        self.table.shuffle(home, partial(self._mix, event), keep)

    def refill_pile(self, leave: int) -> None:
        """If the pile is empty, shuffle the discard into it, less the top `leave` cards."""
        if not self.table.zones["pile"] and self.table.size("discard") > leave:
            event = self._chance("refill")
            self.table.refill_pile(partial(self._mix, event), leave)

    def draw_cards(self, zone: str, count: int, leave: int) -> None:
        """Deal from the pile, and refill it if it runs out on the way."""
        table = self.table
        short = count - len(table.zones["pile"])
        table.deal(zone, count)
        if short > 0:
            self.refill_pile(leave)
            table.deal(zone, short)

    def fill_hands(self, hands: Sequence[str], size: int, first: int, leave: int) -> None:
        """Each seat draws back up to `size` cards, from the `first` leftwards."""
        zones = self.table.zones
        for seat in _CIRCLES[self.players][first]:
            while len(zones[hands[seat]]) < size:
                if not zones["pile"]:
                    self.refill_pile(leave)
                    if not zones["pile"]:
                        return
                self.table.move("pile", 0, hands[seat])

    def toss(self) -> bool:
        """A fair coin, which everyone sees."""
        return self.table.fall("coin", _first_random(self._chance("coin")) < 0.5)

    def roll(self, n: int = 1, sides: int = 6) -> tuple[int, ...]:
        """Roll `n` fair dice, which everyone sees."""
        n, sides = whole_number("n", n, 1, MAX_DICE), whole_number("sides", sides, 1, MAX_SECTORS)
        faces = tuple([1 + int(self._luck("roll") * sides) for _die in range(n)])
        return self.table.fall("roll", Roll(sides, faces)).faces

    def spin(self, sectors: Mapping[Any, Any] | Sequence[Any]) -> Any:
        """Spin a wheel such as ``{"red": 3, "blue": 8}``, which everyone sees. Returns a name."""
        names = tally(sectors)
        if names is None:
            raise refusal("sectors", sectors, "Give a list, or weights: {'red': 3, 'blue': 8}.")
        faces, spinner = spinner_of(names)
        ends = [*accumulate(spinner.weights.values())]
        landed = [*spinner.weights][bisect(ends, int(self._luck("spin") * ends[-1]))]
        spin = self.table.fall("spin", Spin(tuple(spinner.weights.items()), landed))
        return [*names][faces.index(spin.landed)]

    def show_one(self, zone: str, places: Mapping[int, Any] | Sequence[int]) -> int:
        """Turn up the card at one of these places, picked by chance, and return its place.

        Nobody sees which places there were to pick from, so they may depend on hidden cards.
        Weights such as ``{1: 3, 2: 1}`` make some likelier than others.
        """
        weights = {place: weight_of(place, n) for place, n in (tally(places) or {}).items()}
        total, size = sum(weights.values()), self.table.size(zone)
        if not total or not all(type(place) is int and 0 <= place < size for place in weights):
            raise BadInput(  # It does not quote the places, which may tell of hidden cards.
                f"show_one needs at least one place in {zone!r}, each from 0 to {size - 1}. "
                "Give a list such as [1, 2], or weights such as {1: 3, 2: 1}."
            )
        chances = {place: Fraction(weight, total) for place, weight in weights.items()}
        return self.table.show_one(zone, chances, _first_random(self._chance("show one")))

    def discard_code(self, zone: str, code: object) -> Card:
        """Discard a card by its code: a copy that every seat knows, or else one picked by chance.

        Always taking the first would tell the table that the cards before it are something else.
        """
        table, code = self.table, str(code)
        cards = table.cards(zone)
        if cards.count(code) == 1:
            self._count("copy")  # Even with no choice to make: the count is public.
            return table.move(zone, cards.index(code), "discard")
        event, row, all_seats = self._chance("copy"), table.zones[zone], (1 << self.players) - 1
        copies = [index for index, card in enumerate(cards) if card == code]
        for picked in copies:
            if table.knowers[row[picked]] & all_seats == all_seats:
                break
        else:
            picked = copies[int(_first_random(event) * len(copies))]
        return table.discard_copy(zone, picked)

    def award(
        self, seat: int, points: int, reason: str, cards: Sequence[Card] = (), **fields: Any
    ) -> None:
        """Add a line to the score sheet. Its cards and fields are shown to everyone."""
        if points:
            self.scores = changed(self.scores, seat, self.scores[seat] + points)
        line = self.round, seat, points, reason, tuple(fields.items()), tuple(cards)
        self.table.note("score", _new(Line, line))

    def end_round(self) -> None:
        """Leave the round on the table until the next one's first seat plays ``deal``."""
        self.scored, self.turn = True, self.left_of(self.first)

    def end_game(self, winners: int | Iterable[int]) -> None:
        winners = [winners] if isinstance(winners, int) else winners
        self.scored, self.turn, self.winners = True, None, tuple(winners)

    def require(self, holds: object, rule: str) -> None:
        """For `take_position`."""
        if not holds:
            raise BadInput(f"{_('The game cannot be in this position.')} {_(rule)}")

    def seats_with(self, score: int) -> list[int]:
        return [seat for seat in range(self.players) if self.scores[seat] == score]

    def play_deal(self) -> None:
        self.round += 1
        self.scored, self.turn, self._chances = False, self.first, {}
        self.start_round()

    # Chance. Worksheets print seeds, so none of this may ever change.

    def _chance(self, purpose: str) -> str:
        """Name the next chance event. Nothing else played in the round bears on how it falls."""
        return f"{self.seed}/{self.round}/{purpose}/{self._count(purpose)}"

    def _luck(self, purpose: str) -> float:
        """Each seat has its own run of luck, so an undo cannot pass a bad roll on to a rival."""
        return _first_random(self._chance(f"{purpose} {self.turn}"))

    def _count(self, purpose: str) -> int:
        self._chances = chances = self._chances.copy()
        count = chances.get(purpose, 0)
        chances[purpose] = count + 1
        return count

    def _mix(self, event: str, cards: Sequence[Card]) -> list[Card]:
        return [*itemgetter(*_shuffled(event, len(cards)))(cards)] if len(cards) > 1 else [*cards]


@cache
def _places(seat: int, size: int) -> tuple[tuple[int, int], ...]:
    return tuple([(seat, index) for index in range(size)])


# Seeding a generator takes as long as a whole move, and playouts of one deal share their events.
@lru_cache(maxsize=1 << 12)
def _first_random(event: str) -> float:
    return Random(event).random()


@lru_cache(maxsize=1 << 8)
def _shuffled(event: str, count: int) -> list[int]:
    random = Random(event).random  # The one method that Python keeps the same for ever.
    return sorted(range(count), key=partial(next, iter(random, None)))  # A random() for each card.


def changed(row: tuple[Any, ...], index: int, value: object) -> tuple[Any, ...]:
    """A tuple with one item replaced."""
    items = [*row]
    items[index] = value
    return tuple(items)


def each_seat(zone: str) -> tuple[str, ...]:
    """The names of a zone that every seat has: ``each_seat("hand")[2]`` is "hand 2"."""
    return tuple(intern(f"{zone} {seat}") for seat in range(7))
