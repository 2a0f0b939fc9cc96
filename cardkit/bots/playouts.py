"""The one way to value a move: play it on imagined deals, and go on sensibly for every seat.

A play-out stops after a few turns if the game has an evaluation, and otherwise goes to the end.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from math import hypot, inf, sqrt
from operator import sub
from random import Random
from typing import NamedTuple

from cardkit.bots.evaluation import Evaluation, evaluation_for
from cardkit.bots.quick_play import play_sensibly
from cardkit.bots.sensible import Aim, Aside, Forecast, strategy_of
from cardkit.bots.stratified import Stratified
from cardkit.events import Move
from cardkit.game import Game
from cardkit.inference.reading import Reading
from cardkit.odds.intervals import student_t
from cardkit.view import View

LONGEST = 600
"""A play-out is cut after this many moves, and counts as it stands."""
IMAGINING, STARTING, FORECASTING = 5, 3, 2.5
"""The work, in moves, of imagining a deal, of starting a play-out, and of one seat's forecast."""
HIDDEN = 0.4
"""About this share of the results' variance comes from the cards that a reading guesses. It falls
as the play-outs go further before their forecast, and meet more luck of their own."""
STRANGER = 1 / 15
"""An unknown rival's habits may be misread. That moves every worth alike, by this share of the
variance that the guessed cards bring."""
ALIKE, UNLIKE = 0.4, 15
"""The network errs alike after moves of like worth, so a gap may have less than its whole error:
the first figure's share of it, and the gap's own size divided by the second."""
NO_MOVE = Move("")
"""Stands for whatever the sensible bot plays, to value a position where another seat is to move."""


class Estimate(NamedTuple):
    mean: float
    noise: float
    """The standard error that comes of playing only so many deals."""
    doubt: float
    """The standard error that more deals would not reduce: the network's, and the reading's."""
    deals: int

    @property
    def error(self) -> float:
        return hypot(self.noise, self.doubt)

    def interval(self, among: int = 1) -> tuple[float, float]:
        """At 95 %, for so many comparisons at once (Bonferroni)."""
        half = self.error * student_t(self.deals, 1 - 0.05 / among)
        return self.mean - half, self.mean + half


class Playouts:
    """Moves tried on the same deals, within a budget that counts the moves played."""

    def __init__(self, source: View, budget: float, rng: Random, aim: Aim | None = None) -> None:
        self.source, self.budget = source, budget
        self._dealer = Stratified(rng.getrandbits(62))
        self.aim = aim or strategy_of(source.rules).aim(source)
        self.evaluation = evaluation_for(source)
        self.turns, self.network_error = 0, 0.0
        self.share_among(1)
        size = source.sample_size if isinstance(source, Reading) else inf
        self._guesses = 1 + size * min(2, 1 + size / 30)
        """The reading's independent guesses, and one more for the deals that are only counted.
        Many guesses are evenly spread, and so are worth twice their cautious count."""
        self.deals = [self._imagine()]
        self.ends: dict[Move, list[Forecast]] = {}
        self.results: dict[Move, list[float]] = {}
        """For each move that was tried, the aim's value on each of the first deals."""
        self.spent, self.played = 0.0, 0

    def share_among(self, moves: int) -> None:
        """Before any is played, choose how far the play-outs go if so many moves are tried."""
        if self.evaluation:
            # Playing on into a new round adds far more noise than it takes away bias.
            each = 0 if self.aim.whole_game else self.budget / moves
            self.turns, self.network_error = self.evaluation.horizon(self.source.players, each)

    def _imagine(self) -> Game:
        source, dealer = self.source, self._dealer.next_deal()
        if weighed := source.weighed(counting=False):
            ends = [*accumulate(weighed.weights)]
            zones = weighed.zones[bisect(ends, dealer.fraction() * ends[-1], 0, len(ends) - 1)]
            game = source._with_cards(zones, dealer.getrandbits(62))
            if game.is_possible():
                return game
        # A reading with few guesses has missed some likely hands. Counted deals bring them in.
        elif isinstance(source, Reading) and dealer.fraction() * self._guesses < 1:
            source = source.view
        return source.imagine(dealer)

    def play(self, moves: Sequence[Move], deals: int, fewest: int = 2) -> bool:
        """Bring these moves up to so many deals, and say whether the budget lasted."""
        seat, scores = self.source.seat or 0, self.source.scores
        for index in range(deals):
            if self.spent >= self.budget and index >= fewest:
                return False
            if index == len(self.deals):
                self.deals.append(self._imagine())
                self.spent += IMAGINING
            for move in moves:
                if len(self.results.setdefault(move, [])) == index:
                    game = self.deals[index].copy()
                    end, work = play_on(game, self.aim, move, self.evaluation, self.turns)
                    self.spent, self.played = self.spent + work, self.played + 1
                    self.ends.setdefault(move, []).append(end)
                    self.results[move].append(self.aim.value(end, seat, scores))
        return True

    def worth(self, move: Move) -> Estimate:
        return self._estimate(self.results[move], [move])

    def gap(self, move: Move, other: Move) -> Estimate:
        """By how much a move beats another, on the deals that both played."""
        gaps = [*map(sub, self.results[move], self.results[other])]
        return self._estimate(gaps, [move, other])

    def aside(self, aside: Aside) -> Estimate:
        return self._estimate([*map(aside.worth, self.ends[aside.played_as])], [aside.played_as])

    def _estimate(self, values: Sequence[float], moves: Sequence[Move]) -> Estimate:
        deals, mean = len(values), average(values)
        if deals < 2:
            return Estimate(mean, inf, 0, deals)
        spread = sum([(value - mean) ** 2 for value in values]) / (deals - 1)
        learned = average([end.is_learned for move in moves for end in self.ends[move]])
        # Play-outs that agree so far may have missed a rare ending, as far off as any that was met.
        met = [result for move in moves for result in self.results[move]]
        rare = 0 if learned else 1.5 * max(1, max(met) - min(met)) / deals
        network = learned * self.network_error
        if not self.aim.points:  # A chance near 0 or 1 leaves less room for error.
            chance = average(met)
            network *= max(0.5, 2 * sqrt(chance * (1 - chance)))
        misread = 1 / self._guesses
        if moves[1:]:
            network = min(network, ALIKE * network + abs(mean) / UNLIKE)
        elif misread and isinstance(self.source, Reading) and self.source.bot is None:
            misread += STRANGER
        hidden = HIDDEN / (1 + min(3, self.turns / self.source.players))
        doubt = hypot(network, sqrt(hidden * spread * misread))
        return Estimate(mean, hypot(sqrt(spread / deals), rare), doubt, deals)


def play_on(
    game: Game,
    aim: Aim,
    first: Move = NO_MOVE,
    evaluation: Evaluation | None = None,
    turns: int = 0,
) -> tuple[Forecast, float]:
    """Play `first`, then sensibly to the end, or to a forecast once so many turns have passed.

    It also returns the work, in moves.
    """
    whole, mover, work = aim.whole_game or not aim.points, game.turn, float(STARTING)
    if not first and (game.over if whole else game.scored):
        return aim.outcome(game), work
    for _played in play_sensibly(game, first):
        work, turns, mover = work + 1, turns - (game.turn != mover), game.turn
        if (game.over if whole else game.scored) or work >= LONGEST:
            break
        is_due = turns <= 0 and not game.scored
        if is_due and evaluation and (forecast := evaluation.forecast(game, aim)):
            return forecast, work + FORECASTING * game.players
    return aim.outcome(game), work


def average(values: Sequence[float]) -> float:
    return sum(values) / len(values)
