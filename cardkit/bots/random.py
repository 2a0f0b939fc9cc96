"""The bot that does not think."""

from dataclasses import dataclass
from random import Random

from cardkit.bots.sensible import moves_of
from cardkit.events import Move
from cardkit.view import View


@dataclass(frozen=True)
class AtRandom:
    """Gives every legal move the same chance."""

    def __call__(self, view: View, rng: Random | None = None) -> Move:
        moves = moves_of(view)
        return moves[int((rng or Random()).random() * len(moves))]

    def __str__(self) -> str:
        return "random"
