"""Try the legal moves on the same imagined deals, and spend most of the budget on the best."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from math import inf, sqrt
from random import Random

from cardkit.bots.equivalent_moves import first_equivalent
from cardkit.bots.quick_view import QuickView
from cardkit.bots.sensible import Aim, strategy_of
from cardkit.events import Move
from cardkit.game import Game
from cardkit.view import View

LONGEST = 600
"""A play-out is cut after this many moves, and counts as it stands."""
FIRST, ENOUGH, MOST = 6, 48, 384
"""A move's first deals, the fewest for a figure worth showing, and the most for any move."""
PRIOR = 3
"""A move's spread is pulled towards that of all the moves, with the weight of so many deals."""


class Playouts:
    """Successive halving, within a budget of moves played out by the sensible bot."""

    def __init__(self, source: View, budget: int, rng: Random, asides: bool = False) -> None:
        self.source, self.budget, self.rng = source, budget, rng
        self.strategy = strategy_of(source.rules)
        moves = source.moves()
        usual = self.strategy.choose(source, **self.strategy.defaults) if moves[1:] else moves[0]
        self.usual = Move(usual)  # A bot may answer in plain text.
        self.deals = [source.imagine(rng)]
        self.like = first_equivalent(self.deals[0], dict.fromkeys([self.usual, *moves]))
        """For each move, the one that is played out in its stead."""
        self.results: dict[Move, list[float]] = {}
        """For each move that was tried, the aim's value on each of the first deals."""
        self.aim = self.strategy.aim(source)
        self.asides = self.aim.asides if asides else ()
        self.worths: dict[Move, list[float]] = {aside.move: [] for aside in self.asides}
        self.running: list[Move] = []
        self.spent, self.played = 0.0, 0

    def run(self, enough: int = 0, sure: float = 2) -> None:
        """Drop moves that trail by `sure` standard errors, or when the budget runs short.

        As far as the budget allows, every move gets `enough` deals before any is dropped.
        """
        kept = [*dict.fromkeys([self.usual, *(aside.played_as for aside in self.asides)])]
        self._play_up_to([self.usual], 2)
        others = _varied([move for move in dict.fromkeys(self.like.values()) if move not in kept])
        self.running = kept + others[: max(1, self._affordable(2) - len(kept))]
        deals = max(2, min(max(FIRST, enough), self._affordable(len(self.running))))
        while self._play_up_to(self.running, deals) and deals < MOST:
            leader = self.leader
            rivals = [m for m in self.running if self._may_beat(m, leader, sure)]
            if rivals == [leader] and deals >= (MOST if self.asides else enough):
                break
            rivals.sort(key=lambda move: -average(self.results[move]))
            rivals = rivals[: max(2, self._affordable(deals))]
            self.running = [*dict.fromkeys(kept + rivals)]
            deals = min(MOST, deals * 2)

    @property
    def leader(self) -> Move:
        """The best of the moves that are still running, and the sensible one in a tie."""
        return max(self.running, key=lambda move: average(self.results[move]))

    def gap(self, move: Move, other: Move) -> tuple[float, float, int]:
        """By how much a move beats another on the deals that both played: mean, error, deals."""
        gaps = self._gaps(move, other)
        everyone = [self._gaps(rival, other) for rival in self.running[:12] if rival != other]
        return *mean_and_error(gaps, everyone), len(gaps)

    def _gaps(self, move: Move, other: Move) -> list[float]:
        return [a - b for a, b in zip(self.results[move], self.results[other], strict=False)]

    def _may_beat(self, move: Move, leader: Move, sure: float) -> bool:
        mean, error, deals = self.gap(move, leader)
        # Moves that always come out the same are one move, once there are deals enough to say so.
        same = not any(self._gaps(move, leader))
        return move == leader or (deals < 4 * FIRST if same else mean + sure * error > 0)

    def _affordable(self, each: int) -> int:
        """How many times `each` play-outs fit in half of the budget that is left."""
        return int((self.budget - self.spent) / 2 / (self.spent / self.played) / each)

    def _play_up_to(self, moves: Sequence[Move], deals: int) -> bool:
        """Bring these moves up to so many deals, and say whether the budget lasted."""
        for index in range(deals):
            if self.spent >= self.budget and index >= 2:
                return False
            if index == len(self.deals):
                self.deals.append(self.source.imagine(self.rng))
                self.spent += 3
            for move in moves:
                if len(self.results.setdefault(move, [])) == index:
                    self._play_out(self.deals[index].copy(), move)
        return True

    def _play_out(self, game: Game, first: Move) -> None:
        seat = game.seat
        game.play(first)
        self.spent, self.played = self.spent + play_on(game, self.aim) + 1, self.played + 1
        self.results[first].append(self.aim.value(game, seat, self.source.scores))
        for aside in self.asides:
            if aside.played_as == first:
                self.worths[aside.move].append(aside.worth(game))


def play_on(game: Game, aim: Aim) -> float:
    """Play sensibly for every seat until the aim is settled. Returns the work, in moves."""
    strategy = strategy_of(type(game))
    choose, settings = strategy.choose, strategy.defaults
    whole, length = aim.whole_game or not aim.points, 1.0
    while not (game.over if whole else game.scored) and length < LONGEST:
        moves = game.moves()
        game.play(moves[0] if len(moves) == 1 else choose(QuickView(game, moves), **settings))
        length += 1 + len(moves) / 40  # Listing hundreds of moves takes time too.
    return length


def mean_and_error(values: Sequence[float], like: Sequence[Sequence[float]]) -> tuple[float, float]:
    """A few values that happen to agree prove little, so they borrow the spread of others."""
    if len(values) < 2:
        return average(values), inf
    typical = average([_squares(row) / max(1, len(row) - 1) for row in like or [values]])
    spread = (_squares(values) + PRIOR * typical) / (len(values) - 1 + PRIOR)
    return average(values), sqrt(spread / len(values))


def _squares(values: Sequence[float]) -> float:
    mean = average(values)
    return sum([(value - mean) ** 2 for value in values])


def _varied(moves: Sequence[Move]) -> list[Move]:
    """One move of each sort, then a second of each, and so on, in case not all can be tried."""
    sorts: dict[tuple[object, ...], list[Move]] = {}
    for move in moves:
        sorts.setdefault((move.verb, len(move.args), *move.args[:2]), []).append(move)
    return [move for row in zip_longest(*sorts.values()) for move in row if move]


def average(values: Sequence[float]) -> float:
    return sum(values) / len(values)
