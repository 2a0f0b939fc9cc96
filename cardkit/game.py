"""The step-by-step contract that every game keeps."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from random import SystemRandom
from sys import intern
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from cardkit import events, mistakes, records, registry, setups
from cardkit.cards import Card, Deck
from cardkit.errors import BadInput, IllegalMove, choose_from, quoted
from cardkit.events import Moment, Move, move
from cardkit.i18n import N_, Messages
from cardkit.options import check_options, refusal, whole_number
from cardkit.rules import Rules
from cardkit.setups import Setup as Setup
from cardkit.table import EVERYONE, Facing, Table, bit
from cardkit.view import View

if TYPE_CHECKING:
    import pandas

_ = Messages(__file__)
G = TypeVar("G", bound="Game")
MAX_SEED, REDEALS = 2**64 - 1, 60
_new = tuple.__new__  # Makes a NamedTuple in half the time.


class _Watchers(dict[object, Callable[[Any], object]]):
    def __reduce__(self) -> tuple[Any, ...]:
        """A game that is pickled or deep-copied loses its watchers."""
        return _Watchers, ()


class Game(Rules):
    """A game in progress. It knows every face: give bots, odds and pages a `view`."""

    __slots__ = (
        *("_fixed", "_imagined_from", "_logged", "_unlogged"),
        *("_moves", "_seen", "_watchers", "setup"),
    )
    setup: dict[str, str]
    _fixed: dict[int, Card]
    _imagined_from: View | None
    _logged: list[Moment]
    _unlogged: list[Move] | None
    """The moves since the last logged moment, or None if each is logged at once: see `_log`."""
    _moves: tuple[Move, ...] | None
    _seen: dict[int | None, list[Moment]]
    """The log as each seat saw it, as far as a view has been asked for."""
    _watchers: _Watchers
    _is_checked: ClassVar[bool]
    """Whether each move is searched for an author's slips."""

    def __init_subclass__(cls, **settings: Any) -> None:
        super().__init_subclass__(**settings)
        if not hasattr(cls, "name"):
            cls.name, cls.title = cls.__name__.lower(), cls.title or cls.__name__
        if "name" in vars(cls) and "title" not in vars(cls):
            cls.title = getattr(registry.GAMES.get(cls.name), "title", "")
        cls._is_checked = "_is_vetted" not in vars(cls)
        registry.declare(cls)

    def __init__(
        self,
        /,
        players: int | None = None,
        seed: int | None = None,
        setup: Setup | None = None,
        **options: Any,
    ) -> None:
        mistakes.check_class(type(self))  # type: ignore[arg-type]
        if players is None:
            players = min(max(2, self.seats[0]), self.seats[-1])
        self.players = whole_number("players", players, self.seats[0], self.seats[-1])
        seed = SystemRandom().randrange(10**6) if seed is None else seed
        self.seed = whole_number("seed", seed, 0, MAX_SEED)
        self.options = check_options(self.house_rules, options)
        self.setup, self._fixed, self._imagined_from = {}, {}, None
        self._watchers = _Watchers()
        decks = self.decks(**self.options)
        mistakes.check_decks(type(self), decks)
        self._open(table=self._new_table(decks))
        if setup is not None:
            self._set_up(setups.read(setup, self.table, self.players))

    # Playing

    @property
    def over(self) -> bool:
        return self.turn is None

    def moves(self) -> tuple[Move, ...]:
        moves = self._moves
        if moves is None:
            if self.scored:
                moves = () if self.turn is None else (move("deal"),)
            else:
                moves = tuple(self.legal_moves())
            self._moves = moves
        return moves

    def play(self, move: str) -> None:
        """Play a Move or its text. IllegalMove says why not, and nothing changes."""
        if type(move) is not Move or move not in (self._moves or self.moves()):
            move = self._read(move)
        seat, self._moves = self.turn, None
        if self._unlogged:  # No moment holds this table.
            self.table.happened, self.table.wiped = [], ()
        else:
            self.table = self.table.copy()
        try:
            getattr(self, move._method)(*move.args)
            if self._is_checked:
                mistakes.check_state(self)
        except BaseException as error:  # An interrupt must not leave half a move.
            self._restore()
            mistakes.check_zone(self.table, error)
            if not hasattr(self, move._method):
                name, method = type(self).__name__, move._method
                raise BadInput(
                    f"{name} allows {quoted(move)}. Give it a method {method}()."
                ) from None
            raise
        if self._unlogged is None:
            self._logged.append(_new(Moment, (seat, move, self.table, self.__dict__.copy())))
        else:
            self._unlogged.append(move)
        if self._watchers:
            self._announce()

    def undo(self) -> None:
        if len(self._log) == 1:
            raise IllegalMove(_("There is no move to take back."))
        self._log.pop()
        self._seen = {}  # New lists: the views handed out keep the old ones.
        self._restore()
        self._announce()

    def watch(self: G, callback: Callable[[G], object]) -> Callable[[], object]:
        """Call ``callback(game)`` after each move and undo. Call what this returns to stop."""
        if not callable(callback):
            raise refusal("callback", callback, "Pass a function that takes the game.")
        self._log_every_move()
        token = object()
        self._watchers[token] = callback
        return lambda: self._watchers.pop(token, None)

    def at(self: G, moves: int) -> G:
        """A copy of the game as it stood after so many moves."""
        return self._with_log(self._log[: whole_number("moves", moves, 0, self.move_number) + 1])

    def copy(self: G) -> G:
        return self._with_log(self._log.copy())

    __copy__ = copy

    # Looking

    @property
    def zones(self) -> dict[str, tuple[Card, ...]]:
        """The true faces in every zone, hidden ones included."""
        return {zone: self.table.cards(zone) for zone in self.table.zones}

    @property
    def move_number(self) -> int:
        """How many moves have been played."""
        return len(self._logged) - 1 + len(self._unlogged or ())

    @property
    def moves_played(self) -> list[Move]:
        return [moment.move for moment in self._logged[1:] if moment.move] + (self._unlogged or [])

    @property
    def moments(self) -> tuple[Moment, ...]:
        """The true position after the deal, and after each move."""
        return tuple(self._log)

    @property
    def last_moment(self) -> Moment:
        """The latest position. `is` tells whether the game, or a copy, has changed since."""
        return self._log[-1]

    def view(self, seat: int | None) -> View:
        """What a seat has seen so far, or with None a spectator."""
        if seat is not None and (type(seat) is not int or not 0 <= seat < self.players):
            seat = whole_number("seat", seat, 0, self.players - 1)
        seen = self._seen.setdefault(seat, [])
        new = slice(len(seen), len(self._log))  # Filling this slice twice does no harm.
        seen[new] = [moment.seen_by(seat, self.secret) for moment in self._log[new]]
        moves = self.moves() if seat == self.turn else ()
        return View(type(self), self.options, seat, seen, moves, self._imagined_from)

    def history(self) -> pandas.DataFrame:
        """Every move, with the true faces. ``view.history()`` keeps the secrets."""
        return events.data_frame(events.history_rows(self._whole_past()), events.HISTORY)

    def score_sheet(self) -> pandas.DataFrame:
        """Every line of the score, with its reason and the seat's running total."""
        return events.data_frame(events.score_rows(self._whole_past()), events.SCORE_SHEET)

    def save(self, path: str | os.PathLike[str]) -> None:
        records.save(self, path)

    def __repr__(self) -> str:
        return repr(self.view(None))

    def _repr_html_(self) -> str:
        return self.view(None)._repr_html_()

    # Inside

    @property
    def _log(self) -> list[Moment]:
        """The position after the deal and after each move.

        Keeping them takes time, and most games are play-outs that nobody looks back at. So a
        vetted game keeps only its moves, until this is first asked for.
        """
        if self._unlogged is not None:
            self._log_every_move()
        return self._logged

    @_log.setter
    def _log(self, log: list[Moment]) -> None:
        """This is how a pickle from an earlier release holds it."""
        self._logged, self._unlogged = log, None

    def _log_every_move(self) -> None:
        """From now on. The moves so far are played again, as those of a saved game are."""
        log, unlogged = self._logged, self._unlogged
        if unlogged:
            twin = self._with_log(log.copy())
            twin._unlogged = None
            for played in unlogged:
                twin.play(played)
            log = twin._logged
        self._logged, self._unlogged = log, None

    def _whole_past(self) -> list[Moment]:
        """An imagined game's past is what its seat saw."""
        return (self._imagined_from.moments[:-1] if self._imagined_from else []) + self._log

    def _announce(self) -> None:
        for token, callback in [*self._watchers.items()]:
            if token in self._watchers:  # An earlier one may have stopped it.
                callback(self)

    @classmethod
    def _suppose(
        cls: type[G],
        moment: Moment,
        faces: tuple[Card, ...],
        options: dict[str, Any],
        seed: int = 0,
        imagined_from: View | None = None,
    ) -> G:
        """The game at a moment that a seat saw, supposing these faces in the sleeves."""
        table = moment.table.copy()
        table.faces, table.happened = faces, moment.table.happened
        table.wiped, table.viewer = moment.table.wiped, moment.table.viewer
        log = [Moment(moment.seat, moment.move, table, moment.state)]
        return cls._from(log, options, seed, imagined_from)

    @classmethod
    def _from(
        cls: type[G], log: list[Moment], options: dict[str, Any], seed: int, view: View | None
    ) -> G:
        game = cls.__new__(cls)
        game.options, game.seed, game.setup, game._fixed = options, seed, {}, {}
        game._imagined_from, game._watchers = view, _Watchers()
        game._resume(log)
        game.players = len(game.scores)
        return game

    def _with_log(self: G, log: list[Moment]) -> G:
        game = self._from(log, self.options, self.seed, self._imagined_from)
        game.setup = self.setup
        return game

    def _resume(self, log: list[Moment]) -> None:
        """Go on from the last of these moments."""
        self._logged, self._unlogged = log, None if self._is_checked else []
        self.table, self.__dict__ = log[-1].table, dict(log[-1].state)
        self._seen, self._moves = {}, None

    def _restore(self) -> None:
        last = self._log[-1]
        self.table, self.__dict__, self._moves = last.table, dict(last.state), None

    def _new_table(self, decks: Mapping[str, Deck]) -> Table:
        return Table(decks, _seers(self.players, type(self)))  # type: ignore[arg-type]

    def _open(
        self, request: setups.Request | None = None, attempt: int = 0, table: Table | None = None
    ) -> None:
        self.table = table or self._new_table(self.decks(**self.options))
        self.__dict__ = {"round": 0, "scores": (0,) * self.players, "winners": ()}
        seed, self.seed = self.seed, self.seed + attempt * (MAX_SEED + 1)
        try:
            self.play_deal()
            if self._is_checked:
                mistakes.check_state(self)
        except KeyError as error:
            mistakes.check_zone(self.table, error)
            raise
        finally:
            self.seed = seed
        if request:
            self._resize(request.sizes)
            self.scores = request.scores or self.scores
            if request.sizes or request.scores:
                self._position = (*request.sizes.items(),), request.scores
        self._log_deal()

    def _open_again(self, table: Table, state: Mapping[str, Any]) -> None:
        """Make on this table the first deal that left this state, with no card fixed."""
        sizes, scores = state.get("_position", ((), None))
        self._open(setups.Request(sizes=dict(sizes), scores=scores), table=table)
        if sizes or scores:
            self.take_position()

    def _log_deal(self) -> None:
        self._resume([Moment(None, None, self.table, self.__dict__)])

    def _resize(self, sizes: Mapping[str, int]) -> None:
        table = self.table
        for zone in sorted(sizes, key=lambda zone: sizes[zone] - table.size(zone)):
            home = self.home_of(zone, table.decks)
            if home in (zone, None) and sizes[zone] > table.size(zone):
                raise setups.too_many(zone, table.size(zone))
            self.require(home not in (zone, None), N_("A pile holds all the cards that are left."))
            assert home
            is_enough = table.size(home) > sizes[zone] - table.size(zone)
            self.require(is_enough, N_("Leave at least one card in each pile."))
            table.resize(zone, sizes[zone], home)

    def _set_up(self, request: setups.Request) -> None:
        """A first deal shows which sleeves go where. Deal again with the wanted faces in them."""
        self._open(request)
        self._fixed, self.setup = setups.sleeves_for(request, self.table), request.texts
        is_usual = not request.sizes and request.scores is None
        for attempt in range(1 if is_usual else REDEALS):
            self._open(request, attempt)
            try:
                if not is_usual:
                    self.take_position()
                break
            except BadInput:  # perhaps only because of how the cards left to chance fell
                if attempt == REDEALS - 1:
                    raise
        self._fixed = {}
        self._log_deal()

    def _mix(self, event: str, cards: Sequence[Card]) -> list[Card]:
        mixed = super()._mix(event, cards)
        fixed = self._fixed and {s: card for s, card in self._fixed.items() if card in cards}
        if fixed:
            rest = iter(Deck(mixed).without(fixed.values()))
            first = min(s for s, face in enumerate(self.table.faces) if face in cards)
            mixed = [fixed.get(first + index) or next(rest) for index in range(len(cards))]
        return mixed

    def _read(self, text: object) -> Move:
        """The legal move that the text names, in any letter case and spacing."""
        legal = self.moves()
        wanted = Move("")
        if isinstance(text, str) and len(text) <= 200:
            if text in legal:
                return legal[legal.index(text)]
            wanted = Move(text.casefold())
        for candidate in legal:
            if candidate.casefold() == wanted:
                return candidate
        refused = _("{move} cannot be played.", move=quoted(text))
        if self.over:
            raise IllegalMove(f"{refused} {_('The game is over.')}")
        why = _("The round is over.") if self.scored else self.why_not(wanted)
        near = [candidate for candidate in legal if candidate.verb == wanted.verb] or legal
        if len(near) > 24:
            firsts = {candidate.verb: candidate for candidate in reversed(near)}
            near = [*dict.fromkeys([*near[:16], *reversed(firsts.values())]), Move("…")]
        raise IllegalMove(" ".join(filter(None, [refused, why, choose_from(near)])))


@lru_cache(maxsize=64)
def _seers(players: int, rules: type[Game]) -> Mapping[str, int]:
    """Each zone at a table of this size, and who sees into it."""
    seers = {}
    for zone, facing in rules.layout.items():
        for seat in range(players) if zone.endswith(" P") else [None]:
            name = zone if seat is None else intern(f"{zone[:-2]} {seat}")
            seers[name] = {Facing.DOWN: 0, Facing.OWNER: bit(seat), Facing.UP: EVERYONE}[facing]
    return seers
