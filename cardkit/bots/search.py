"""One bot for every game: it tries each move on imagined deals."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from cardkit.bots.evaluation import evaluation_for
from cardkit.bots.race import Race
from cardkit.bots.sensible import Aim, Sensible, moves_of, strategy_of
from cardkit.events import Move
from cardkit.inference.reading import reading
from cardkit.options import whole_number
from cardkit.view import View

BUDGET, FULL_BUDGET, MAX_BUDGET = 1000, 4000, 1_000_000
"""Moves played out for one decision: with an evaluation, without one, and at most."""
CLEARLY = 0.4
"""Standard errors by which a move must beat the sensible one."""


@dataclass(frozen=True)
class Search:
    budget: int | None = None

    def __post_init__(self) -> None:
        if self.budget is not None:
            whole_number("budget", self.budget, 100, MAX_BUDGET)

    def __call__(self, view: View, rng: Random | None = None) -> Move:
        moves = moves_of(view)
        if len(moves) == 1:
            return moves[0]
        if view.refusal(counting=False):  # Its imagined deals would mislead it.
            return Move(Sensible()(view))
        evaluation, aim = evaluation_for(view), strategy_of(view.rules).aim(view)
        if evaluation and "game" in evaluation.predicts:
            aim = aim._replace(whole_game=True)  # Looking past this round then costs nothing.
        budget = self.budget or (BUDGET if evaluation else FULL_BUDGET)
        rng = rng or Random()
        if evaluation and budget < FULL_BUDGET:  # Most moves are judged as well with no reading.
            chosen = Move(Sensible()(view))
            if chosen.verb not in evaluation.read_before:
                chosen = _choice(view, budget, rng, aim)
            if chosen.verb not in evaluation.read_before:
                return chosen
        return _choice(reading(view, "sensible", max(500, budget // 8)), budget, rng, aim)

    def __str__(self) -> str:
        return f"search(budget={self.budget})" if self.budget else "search"


def _choice(source: View, budget: int, rng: Random, aim: Aim) -> Move:
    race = Race(source, budget, rng, aim)
    race.run(sure=1.1)
    return race.choice(CLEARLY)
