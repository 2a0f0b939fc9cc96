"""What a game's sensible bot declares: a function, its rules in words, and its thresholds."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from operator import attrgetter, sub
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from cardkit.errors import BadInput, choose_from, quoted
from cardkit.events import Move
from cardkit.game import Game
from cardkit.i18n import N_, Messages
from cardkit.options import whole_number
from cardkit.registry import game_class, known_games
from cardkit.view import View

if TYPE_CHECKING:
    from cardkit.bots.evaluation import Evaluation

_ = Messages(__file__)
Bot = Callable[[View, Random], str]
Choose = Callable[..., Move]
Instead = Callable[[View, Move], Sequence[Move]]
Casual = Callable[[View], Sequence[Move]]
Reason = Callable[[View, Move, Move], str]


class Threshold(NamedTuple):
    """A whole number in a rule, which a slider can change."""

    name: str
    label: str
    default: int
    low: int
    high: int

    @property
    def words(self) -> str:
        """The label, in the language in force."""
        return _(self.label)


class Forecast(NamedTuple):
    """How a play-out ended, or on average will: each seat's score, and its chance of winning."""

    scores: Sequence[float]
    wins: Sequence[float]
    is_learned: bool = False
    """Whether it comes from a network, and so has that network's error."""


class Aside(NamedTuple):
    """A move whose own worth advice tells, besides its rank."""

    move: Move
    words: str
    played_as: Move
    """The move to play out. Several asides may share one."""
    worth: Callable[[Forecast], float]
    """The game's points that it brought, read from the end of a play-out."""
    limits: tuple[float, float] = (-inf, inf)


class Aim(NamedTuple):
    """What search and advice try to raise. Left as it is, the chance of winning the game."""

    lead: str = N_("chance of winning")
    points: str = ""
    """If the game's points are named here, the aim is the lead in them over the average rival."""
    sign: int = 1
    """-1 where a low score is good."""
    whole_game: bool = False
    """Whether points are counted to the end of the game, not of the round."""
    asides: Sequence[Aside] = ()
    winners: Callable[[Any], Sequence[int | None]] = attrgetter("winners")
    """Whom a forecast counts as winning, given the game at the end of a play-out."""

    def outcome(self, end: Game) -> Forecast:
        winners = self.winners(end)
        return Forecast(end.scores, [float(seat in winners) for seat in range(end.players)])

    def value(self, end: Forecast, seat: int, scores: Sequence[int]) -> float:
        """What a seat has got at the end, since these scores."""
        if not self.points:
            return end.wins[seat]
        gains = [*end.scores] if self.whole_game else [*map(sub, end.scores, scores)]
        mine = gains.pop(seat)
        return self.sign * (mine - sum(gains) / len(gains))


def _no_moves(view: View, played: Move) -> Sequence[Move]:
    return ()


@dataclass(eq=False)
class Strategy:
    choose: Choose
    sentences: tuple[str, ...]
    thresholds: tuple[Threshold, ...]
    aim: Callable[[View], Aim]
    evaluation: Evaluation | None = None
    """What a network has learned from this bot's play."""
    reason: Reason | None = None
    instead: Instead = _no_moves
    casual: Casual | None = None

    @property
    def is_ours(self) -> bool:
        """Whether it is one of cardkit's own bots, which tests hold to the legal moves."""
        return getattr(self.choose, "__module__", "").startswith("cardkit.games.")

    @cached_property
    def defaults(self) -> dict[str, int]:
        return self.settings({})

    def settings(self, given: Mapping[str, int]) -> dict[str, int]:
        """Every threshold's value, with the defaults filled in."""
        _check_names(given, self.thresholds)
        return {
            name: whole_number(name, given.get(name, default), low, high)
            for name, _label, default, low, high in self.thresholds
        }


def _check_names(given: Mapping[str, int], thresholds: Sequence[Threshold]) -> None:
    names = dict.fromkeys(threshold.name for threshold in thresholds)
    for name in given:
        if name not in names:
            message = _("The sensible bot has no threshold {name}.", name=quoted(name))
            raise BadInput(f"{message} {choose_from(names)}" if names else message)


def sensible_for(
    game: type[Game],
    rules: Sequence[str] = (),
    thresholds: Sequence[Threshold] = (),
    aim: Callable[[View], Aim] = lambda view: Aim(),
) -> Callable[[Choose], Choose]:
    """Make ``choose(view, **thresholds)`` the sensible bot of a game and of its subclasses.

    It is asked only when there are several legal moves. A reading asks it again about positions
    that never were, so it must use no chance and no memory: the present position, not
    ``view.events``. A rule may name a threshold as ``{name}``.
    """

    def register(choose: Choose) -> Choose:
        game.sensible_bot = Strategy(choose, tuple(rules), tuple(thresholds), aim)
        return choose

    return register


def reasons_for(game: type[Game], instead: Instead = _no_moves) -> Callable[[Reason], Reason]:
    """Make ``reason(view, played, better)`` say in a review why another move was better.

    That is the sensible move, or one of the few that ``instead(view, played)`` gives.
    """

    def register(reason: Reason) -> Reason:
        strategy = strategy_of(game)
        strategy.reason, strategy.instead = reason, instead
        return reason

    return register


def casual_for(game: type[Game]) -> Callable[[Casual], Casual]:
    """Make ``casual(view)`` list the moves that tempt someone who knows little more than the aim.

    A reading then allows that a rival picks among those. It must give at least one legal move.
    """

    def register(casual: Casual) -> Casual:
        strategy_of(game).casual = casual
        return casual

    return register


def has_bot(game: str | type[Game]) -> bool:
    """Whether the game has a sensible bot, and so readings, advice and search."""
    return game_class(game).sensible_bot is not None


def strategy_of(game: str | type[Game]) -> Strategy:
    rules = game_class(game)
    if rules.sensible_bot:
        return rules.sensible_bot
    raise BadInput(
        _(
            "{game} has no sensible bot. Write one with @cardkit.bots.sensible_for({game}).",
            game=rules.__name__,
        )
    )


def rules_of(game: str | type[Game], **thresholds: int) -> list[str]:
    """What the sensible bot does, for a learner to read, in the language in force."""
    strategy = strategy_of(game)
    settings = strategy.settings(thresholds)
    return [_(rule, **settings) for rule in strategy.sentences]


def thresholds_of(game: str | type[Game]) -> tuple[Threshold, ...]:
    return strategy_of(game).thresholds


@dataclass(frozen=True)
class Sensible:
    """Follows the few rules that `rules_of` lists."""

    thresholds: tuple[tuple[str, int], ...] = ()
    _ready: dict[type[Game], tuple[Choose, dict[str, int]]] = field(
        default_factory=dict, compare=False, repr=False
    )

    def __post_init__(self) -> None:
        if self.thresholds:
            strategies = filter(None, [game.sensible_bot for game in known_games()])
            _check_names(dict(self.thresholds), [t for s in strategies for t in s.thresholds])

    def __call__(self, view: View, rng: Random | None = None) -> Move:
        moves = moves_of(view)
        if view.rules not in self._ready:
            strategy = strategy_of(view.rules)
            self._ready[view.rules] = strategy.choose, strategy.settings(dict(self.thresholds))
        choose, settings = self._ready[view.rules]
        return moves[0] if len(moves) == 1 else choose(view, **settings)

    def __str__(self) -> str:
        changed = ", ".join(f"{name}={value}" for name, value in self.thresholds)
        return f"sensible({changed})" if changed else "sensible"


def moves_of(view: View) -> tuple[Move, ...]:
    """The legal moves, of which there must be one."""
    if not isinstance(view, View):
        raise TypeError("Give one seat's view, as in game.view(game.turn).")
    moves = view.moves()
    if not moves:
        raise BadInput(_("This seat has no move to make. Ask with the view of the seat to move."))
    return moves
