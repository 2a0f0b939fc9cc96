"""A view that weighs each deal by how well it explains the rivals' moves."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Mapping, Sequence
from math import inf
from random import Random
from threading import RLock
from typing import Any, TypeVar, cast

from cardkit.bots.random import AtRandom
from cardkit.bots.sensible import Bot, Sensible, strategy_of
from cardkit.cards import Card
from cardkit.errors import BadInput, choose_from, quoted
from cardkit.game import Game
from cardkit.i18n import Messages
from cardkit.inference.clues import Clue, gather
from cardkit.inference.habits import ROBOT, Habit, anyone
from cardkit.inference.influence import Shift, shifts
from cardkit.inference.particle_filter import Cluster, Guess, solve
from cardkit.inference.swaps import renew, whole_guesses
from cardkit.inference.unseen import UnseenCards
from cardkit.odds import Deals, Expression
from cardkit.options import whole_number
from cardkit.view import View

_ = Messages(__file__)
T = TypeVar("T")
BUDGET, MAX_BUDGET = 12_000, 1_000_000
"""About how often a reading asks the bot."""
DOUBT = 10
"""An unknown rival may be like none that the filter knows, however well one of them fits. So one
guess in so many supposes nothing about her but that her moves were legal."""
TRIALS, ATTEMPTS = 5, 50
READABLE: dict[str, Callable[[], Bot]] = {"random": AtRandom, "sensible": Sensible}


class Reading(View):
    """Use it as a view. It does its work when first asked, from any thread, and keeps it."""

    def __init__(self, view: View, bot: Bot | None, budget: int) -> None:
        self.view, self.bot, self.budget = view, bot, budget
        self._lock, self._kept = RLock(), dict[str, Any]()

    def __getattr__(self, name: str) -> Any:
        if name in ("view", "deals"):
            raise AttributeError(name)
        return getattr(self.view, name)

    @property
    def deals(self) -> Callable[[], Deals]:
        """What the odds call for a sample. With no clue to read it is absent, and they count."""
        if not self._has_clues():
            raise AttributeError("deals")
        return lambda: self._once("deals", self._deal)

    @property
    def sample_size(self) -> float:
        """A cautious count of the independent guesses in its deals. With no clue, no limit."""
        return self._sample()[1] if self._has_clues() else inf

    def imagine(self, rng: Random | None = None) -> Game:
        """A playable game that fits the view, as likely as the rivals' moves make it."""
        rng = rng or Random()
        guesses = self._guesses() if self._has_clues() else []
        for _attempt in range(ATTEMPTS if guesses else 0):
            faces = self._unseen_cards().fill(rng.choice(guesses)[1], rng)
            game = self.view._with_faces(faces.items(), rng.getrandbits(62))
            if game.is_possible():
                return game
        return self.view.imagine(rng)

    def shifts(self, question: Expression, most: int = 3) -> list[Shift]:
        """The rival moves that most changed a chance or a mean, the largest change first."""
        return shifts(self, question)[: whole_number("most", most, 0, MAX_BUDGET)]

    def _once(self, name: str, work: Callable[[Random], T]) -> T:
        """Each piece of work has its own dice, so the order of the questions changes nothing."""
        with self._lock:
            if name not in self._kept:
                if refused := self.refusal(counting=False):
                    raise refused
                seen = name, self.seat, len(self.moments), dict(self.knowledge.zones)
                self._kept[name] = work(Random(zlib.crc32(ascii(seen).encode())))
            result: T = self._kept[name]
            return result

    def _unseen_cards(self) -> UnseenCards:
        return self._once("stock", lambda rng: UnseenCards(self.view))

    def _prior(self) -> Sequence[Habit]:
        if self.bot is None:
            strategy = strategy_of(self.rules)
            return anyone(strategy.thresholds, strategy.casual)
        return [Habit(None if isinstance(self.bot, AtRandom) else self.bot, 1, ROBOT)]

    def _clues(self) -> list[Clue]:
        def find(rng: Random) -> list[Clue]:
            seen = dict(enumerate(self.table.faces))
            trials = [seen | self._unseen_cards().fill({}, rng) for _trial in range(TRIALS)]
            return gather(self.view, self._prior(), trials)

        return self._once("clues", find)

    def _has_clues(self) -> bool:
        if self.weighed(counting=False):  # The particle filter takes deals to start out equal.
            return False
        return self._once("any", lambda rng: any(c.sleeves and not c.lost for c in self._clues()))

    def _clusters(self) -> list[Cluster]:
        def work(rng: Random) -> list[Cluster]:
            clusters = solve(self._unseen_cards(), self._clues(), self._prior(), self.budget, rng)
            renew(clusters, self.budget, rng)
            return clusters

        return self._once("cases", work)

    def _sample(self) -> tuple[list[Guess], float]:
        """The guesses, and how many independent ones they amount to."""

        def work(rng: Random) -> tuple[list[Guess], float]:
            guesses, size = whole_guesses(self._clusters(), self.budget, rng)
            return guesses if self.bot else self._doubted(guesses, rng), size

        return self._once("guesses", work)

    def _doubted(self, guesses: list[Guess], rng: Random) -> list[Guess]:
        blind = Reading(self.view, AtRandom(), self.budget // DOUBT)
        others = [placed for _group, placed in blind._guesses()] if blind._has_clues() else []
        return [
            (group, placed if number % DOUBT else rng.choice(others or [{}]))
            for number, (group, placed) in enumerate(guesses, 1)
        ]

    def _guesses(self) -> list[Guess]:
        return self._sample()[0]

    def _deal(self, rng: Random) -> Deals:
        guesses, unseen_cards = self._guesses(), self._unseen_cards()
        zones = [self._zones(unseen_cards.fill(placed, rng)) for _group, placed in guesses]
        return Deals(zones, [1] * len(zones), [group for group, _placed in guesses])

    def _zones(self, unseen: Mapping[int, Card]) -> dict[str, tuple[Card, ...]]:
        faces = self.table.faces
        return {
            zone: tuple([faces[sleeve] or unseen[sleeve] for sleeve in row])
            for zone, row in self.table.zones.items()
        }

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Reading):
            return False
        return (self.view, self.bot, self.budget) == (other.view, other.bot, other.budget)

    def __hash__(self) -> int:
        return hash(self.view)

    def __reduce__(self) -> tuple[Any, ...]:
        return Reading, (self.view, self.bot, self.budget)


def reading(view: View, bot: str | Bot | None = None, budget: int = BUDGET) -> Reading:
    """The view, given how the rivals have played. A larger budget narrows the intervals.

    It learns each rival's habits from her moves, unless it is told that they all play like `bot`.
    The bot must use no chance and no memory: it is asked again about each past position alone.
    """
    if not isinstance(view, View):
        raise TypeError("A reading needs one seat's view, as in game.view(0).")
    name = bot.casefold() if isinstance(bot, str) else ""
    assumed = READABLE[name]() if name in READABLE else name or bot
    if bot is None:
        strategy_of(view.rules)  # This raises if the game has no sensible bot.
    elif isinstance(assumed, Sensible):
        strategy_of(view.rules).settings(dict(assumed.thresholds))
    elif str(assumed).startswith("search"):
        raise BadInput(_("Search uses chance, so its moves cannot be read. Suppose “sensible”."))
    elif not callable(assumed):
        raise BadInput(f"{_('There is no bot {name}.', name=quoted(bot))} {choose_from(READABLE)}")
    plain = view.view if isinstance(view, Reading) else view
    return Reading(
        plain, cast("Bot | None", assumed), whole_number("budget", budget, 500, MAX_BUDGET)
    )
