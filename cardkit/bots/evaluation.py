"""What a position is worth if everyone plays sensibly from there, as a network has learned it.

The network gets a row of features for each seat, and gives that seat's strength and the points
that it has still to gain. The strengths become chances of winning by a softmax.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import exp, sqrt
from operator import mul
from pathlib import Path

from cardkit.bots import network
from cardkit.bots.network import Network
from cardkit.bots.network import Row as Row
from cardkit.bots.sensible import Aim, Forecast, strategy_of
from cardkit.game import Game
from cardkit.options import check_options
from cardkit.view import View

Pair = tuple[float, float]
"""A figure for the smallest table, and one for the largest."""
HALVING = 3
"""The network's error halves as play goes about so many times round the table."""


@dataclass(frozen=True)
class Evaluation:
    """What a game declares in its features.py. Its weights are in weights.json, beside that."""

    rules: type[Game]
    features: Callable[..., Sequence[Row] | None]
    """For an imagined deal, a row of whole numbers for each seat, or None to play on first.

    It never reads the order of the pile.
    """
    predicts: tuple[str, ...]
    """Some of "wins", "round" (the points to the round's end) and "game" (to the game's end)."""
    error: Pair
    """The standard error of a worth, if it is asked straight after the move."""
    turns: Pair = 1, 3
    """How often the turn should pass before it is asked, if a move has a budget of 1,000."""
    budget: Pair = 6000, 6000
    """The moves played out for one piece of advice."""
    training: int = 400_000
    """The positions that it is trained on, over all the numbers of seats."""
    stride: int = 1
    """Training passes over up to so many moves at a time, as positions in a row are much alike."""
    ignores: tuple[str, ...] = ()
    """The house rules that have no bearing on what it predicts."""
    read_before: tuple[str, ...] = ()
    """The verbs of the moves that even a quick search must not judge without reading the rivals."""
    prizes: Callable[..., Sequence[Sequence[int]]] | None = None
    """For each seat, the points that it would get from each seat's win, where that is known."""

    @property
    def path(self) -> Path:
        return Path(inspect.getfile(self.features)).with_name("weights.json")

    @cached_property
    def network(self) -> Network:
        return network.read(self.path)

    def at(self, players: int, pair: Pair) -> float:
        """The figure for a table of this size."""
        seats, (smallest, largest) = self.rules.seats, pair
        return smallest + (largest - smallest) * (players - seats[0]) / max(1, len(seats) - 1)

    def horizon(self, players: int, budget: float) -> tuple[int, float]:
        """The turns to play before a forecast, given one move's budget, and its error then.

        Each turn played takes away some of the network's bias and adds noise. More budget pays
        for more noise, so with enough of it the play-outs go to the end and no bias is left.
        """
        share = budget / 1000
        turns = int(self.at(players, self.turns) * min(share, sqrt(share)))
        return turns, self.at(players, self.error) / 2 ** (turns / players / HALVING)

    def forecast(self, game: Game, aim: Aim) -> Forecast | None:
        """None if the features or the network leave this position to be played on."""
        rows = self.features(game)
        outputs = [*map(self.network.outputs, rows or ())]
        if not outputs or None in outputs:
            return None
        found = dict(zip(self.predicts, zip(*outputs, strict=True), strict=True))
        strengths = [*map(exp, found.get("wins", ()))]
        total = sum(strengths)
        wins = [strength / total for strength in strengths]
        if not aim.points:
            return Forecast(game.scores, wins, is_learned=True)
        gains = found["game" if aim.whole_game else "round"]
        scores = [score + gain for score, gain in zip(game.scores, gains, strict=True)]
        for seat, prizes in enumerate(self.prizes(game) if self.prizes else ()):
            scores[seat] += sum(map(mul, wins, prizes))
        return Forecast(scores, wins, is_learned=True)


def declare(evaluation: Evaluation) -> None:
    """Give it to the game's sensible bot, whose play it has learned. A new bot starts with none."""
    strategy_of(evaluation.rules).evaluation = evaluation


def evaluation_for(view: View) -> Evaluation | None:
    """The one that covers this game and its house rules. A subclass may have other rules."""
    evaluation = strategy_of(view.rules).evaluation
    if evaluation is None or evaluation.rules is not view.rules:
        return None
    usual = check_options(view.rules.house_rules, {})
    changed = {name for name, value in view.options.items() if value != usual[name]}
    return evaluation if changed.issubset(evaluation.ignores) else None
