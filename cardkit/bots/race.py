"""Try all the legal moves, and spend most of the budget on the best: successive halving."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from math import hypot
from random import Random

from cardkit.bots.equivalent_moves import first_equivalent
from cardkit.bots.playouts import Estimate, Playouts, average
from cardkit.bots.sensible import Aim, Sensible
from cardkit.events import Move
from cardkit.view import View

FIRST, ENOUGH, MOST = 4, 48, 384
"""A move's first deals, the fewest for a figure worth showing, and the most for any move."""


class Race(Playouts):
    def __init__(self, source: View, budget: int, rng: Random, aim: Aim | None = None) -> None:
        super().__init__(source, budget, rng, aim)
        self.usual = Move(Sensible()(source))  # A bot may answer in plain text.
        self.like = first_equivalent(self.deals[0], dict.fromkeys([self.usual, *source.moves()]))
        """For each move, the one that is played out in its stead."""
        self.running: list[Move] = []
        self.share_among(len(set(self.like.values())))

    def run(self, sure: float, enough: int = 0, kept: Sequence[Move] = ()) -> None:
        """Drop moves that trail by `sure` standard errors, or when the budget runs short.

        The sensible move and those to be `kept` never are. If figures are to be shown, give
        `enough`: as far as the budget allows, each move then gets so many deals, and more
        while its figure is vague.
        """
        kept = [*dict.fromkeys([self.usual, *kept])]
        self.play([self.usual], 2)
        others = _varied([move for move in dict.fromkeys(self.like.values()) if move not in kept])
        self.running = [*kept, *others[: max(1, self._affordable(2) - len(kept))]]
        deals = max(2, min(max(FIRST, enough), self._affordable(len(self.running))))
        if enough and self.evaluation and self.play(self.running, deals):
            # A gamble that ends the round at once is far noisier than the other moves.
            noises = {move: self.worth(move).noise for move in self.running}
            gamble = max(noises, key=noises.__getitem__)
            if noises[gamble] > 2 * max(self.worth(gamble).doubt, min(noises.values())):
                self.play([gamble], 4 * ENOUGH)
        while self.play(self.running, deals) and deals < MOST:
            leader = self.leader
            rivals = [m for m in self.running if self._may_beat(m, leader, sure)]
            rivals.sort(key=lambda move: -average(self.results[move]))
            vague = self._vague() if enough else []
            if rivals == [leader] and deals >= enough and not vague:
                break
            wanted = [*dict.fromkeys([*rivals, *vague])][: max(2, self._affordable(deals))]
            self.running = [*dict.fromkeys([*kept, *wanted])]
            deals = min(MOST, deals * 2)

    @property
    def leader(self) -> Move:
        """The best of the moves that are still running, and the sensible one in a tie."""
        return max(self.running, key=lambda move: average(self.results[move]))

    def choice(self, clearly: float) -> Move:
        """The sensible move, unless the leader beats it by so many standard errors."""
        gain = self.gap(self.leader, self.usual)
        return self.leader if gain.mean > clearly * gain.error else self.usual

    def gap(self, move: Move, other: Move) -> Estimate:
        """If one move had many more deals, using them all may beat comparing deal by deal."""
        paired = super().gap(move, other)
        if len(self.results[move]) == len(self.results[other]):
            return paired
        one, two = self.worth(move), self.worth(other)
        apart = paired._replace(mean=one.mean - two.mean, noise=hypot(one.noise, two.noise))
        return min(paired, apart, key=lambda way: way.noise)

    def placed(self, move: Move) -> Estimate:
        """A move's worth. A dropped move's few deals may have been lucky for every move, so it is
        placed by its gap to one that had more, where that is the more precise."""
        own = self.worth(move)
        ways = [own]
        for anchor in () if move in self.running else (self.usual, self.leader):
            base, gap = self.worth(anchor), self.gap(move, anchor)
            ways.append(own._replace(mean=base.mean + gap.mean, noise=hypot(base.noise, gap.noise)))
        return min(ways, key=lambda way: way.noise)

    def _vague(self) -> list[Move]:
        """The running moves whose noise is over half of their other error, the worst first."""
        if not self.evaluation:
            return []
        floor = max(self.worth(self.usual).doubt, self.network_error) / 2
        noises = {
            move: (self.worth(move) if move == self.usual else self.gap(move, self.usual)).noise
            for move in self.running
        }
        return sorted([move for move in noises if noises[move] > floor], key=lambda m: -noises[m])

    def _may_beat(self, move: Move, leader: Move, sure: float) -> bool:
        """Whether it is worth more deals, which cannot help once the noise is the lesser error."""
        if move == leader:
            return True
        gap = self.gap(move, leader)
        if self.results[move] == self.results[leader]:
            return gap.deals < ENOUGH / 2 and not gap.doubt  # They seem to be one move.
        return gap.mean + sure * gap.noise > 0 and gap.noise > gap.doubt / 2

    def _affordable(self, each: int) -> int:
        """How many times `each` play-outs fit in half of the budget that is left."""
        return int((self.budget - self.spent) / 2 / (self.spent / self.played) / each)


def _varied(moves: Sequence[Move]) -> list[Move]:
    """One move of each sort, then a second of each, and so on, in case not all can be tried."""
    sorts: dict[tuple[object, ...], list[Move]] = {}
    for move in moves:
        sorts.setdefault((move.verb, len(move.args), *move.args[:2]), []).append(move)
    return [move for row in zip_longest(*sorts.values()) for move in row if move]
