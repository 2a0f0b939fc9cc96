"""Make a few guesses into many, by swapping unseen cards: the Metropolis algorithm.

Few hands may explain all that a rival has done. And after a reshuffle the rivals' older cards are
a known few, so hands that were guessed apart seldom fit together. A swap keeps a guess possible,
and is accepted as often as the clues allow, so the guesses grow apart and stay as likely as they
were.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from math import prod
from operator import itemgetter
from random import Random

from cardkit.inference.habits import learn
from cardkit.inference.particle_filter import Cluster, Guess, Rival, independent, join

POOR, FEW = 6, 20
"""A cluster, or all of them joined, is varied if it amounts to fewer independent guesses."""
TRY = 0.3
"""The cost of trying a swap, besides asking the bot, which is 1."""
RENEWAL = 3
"""After about so many accepted swaps for each sleeve, a guess is as good as a new one."""


class Walk:
    """One guess, with a habit for each rival, that changes a swap at a time."""

    def __init__(self, clusters: Sequence[Cluster], start: dict[int, int], rng: Random) -> None:
        self.unseen, self.cards, self.rng = clusters[0].unseen, dict(start), rng
        self.homes = {sleeve: cluster for cluster in clusters for sleeve in cluster.sleeves}
        self.sleeves, self.accepted = [*start], 0
        self.rivals = {cluster: self._rivals(cluster) for cluster in clusters}
        self.chances = {cluster: self._chance(cluster, 0) for cluster in clusters}

    def _rivals(self, cluster: Cluster) -> tuple[Rival, ...]:
        """Those of one of the particles that hold these cards, or else of any particle."""
        hand = tuple([self.cards[sleeve] for sleeve in cluster.sleeves])
        weights = [
            w * (p[1] == hand) for p, w in zip(cluster.particles, cluster.weights, strict=True)
        ]
        weights = weights if any(weights) else cluster.weights
        return self.rng.choices(cluster.particles, weights)[0][3]

    def _chance(self, cluster: Cluster, floor: float) -> float:
        """The likelihood of a cluster's clues, or 0 as soon as it falls below `floor`."""
        cards, faces, chance = self.cards, self.unseen.faces, 1.0
        habits = {seat: r[0] for seat, r in zip(cluster.seats, self.rivals[cluster], strict=True)}
        manners = {seat: cluster.habits[seat][habit].manners for seat, habit in habits.items()}
        for clue in reversed(cluster.clues):
            held = tuple([faces[cards[sleeve]] for sleeve in clue.sleeves])
            if (seat := clue.seat) is None:
                factor = clue.verdict(held, 0)[0]
            else:
                factor, manners[seat] = learn(manners[seat], clue.verdict(held, habits[seat]))
            chance *= factor
            if chance <= floor:
                return 0
        return chance

    def step(self) -> None:
        """Offer a sleeve any one card. If another sleeve has that very copy, the two swap."""
        cards, rng, options = self.cards, self.rng, self.unseen.options
        one = rng.choice(self.sleeves)
        old, (new,) = cards[one], rng.choices([*options[one]], [*options[one].values()])
        holders = [sleeve for sleeve in cards if cards[sleeve] == new]
        other = holders[rng.randrange(self.unseen.copies[new]) :][:1]
        if new == old or (other and old not in options[other[0]]):
            return
        self.cards = cards | dict.fromkeys(other, old) | {one: new}
        touched = {self.homes[sleeve]: 0.0 for sleeve in (one, *other)}
        floor = rng.random() * prod([self.chances[cluster] for cluster in touched])
        for cluster in touched:
            touched[cluster] = chance = self._chance(cluster, floor)
            if not chance:
                self.cards = cards
                return
            floor /= chance
        self.chances |= touched
        self.accepted += 1 + len(other)


def vary(
    clusters: Sequence[Cluster], guesses: Sequence[Guess], budget: float, rng: Random
) -> tuple[list[Guess], dict[int, Walk], float]:
    """The guesses after a walk in each group, the walks, and how many independent ones they add."""
    verdicts = [clue.verdicts for cluster in clusters for clue in cluster.clues]
    varied: list[Guess] = []
    before, walks = sum(map(len, verdicts)), dict[int, Walk]()
    tries = 0
    for group, members in groupby(guesses, itemgetter(0)):
        starts = [cards for _group, cards in members]
        walks[group] = walk = Walk(clusters, rng.choice(starts), rng)
        # The number of steps is set beforehand, or deals that are slow to judge would count more.
        asked = sum(map(len, verdicts)) - before
        steps = max(1, round(budget / len(guesses) / (TRY + (asked + 100) / (tries + 50))))
        for _start in starts:
            for _step in range(steps):
                walk.step()
            varied.append((group, walk.cards))
        tries += steps * len(starts)
    accepted = sum(walk.accepted for walk in walks.values())
    return varied, walks, accepted / RENEWAL / len(guesses[0][1])


def renew(clusters: Sequence[Cluster], budget: float, rng: Random) -> None:
    """Vary the particles of each cluster that has very few."""
    poor = [cluster for cluster in clusters if 0 < cluster.effective < POOR]
    for cluster in poor:
        guesses, walks, more = vary([cluster], join([cluster], 128, rng), budget / len(poor), rng)
        cluster.particles = [
            (group, tuple(cards.values()), 1, walks[group].rivals[cluster])
            for group, cards in guesses
        ]
        cluster.weights, cluster.effective = [1.0] * len(guesses), cluster.effective + more


def whole_guesses(
    clusters: Sequence[Cluster], budget: int, rng: Random
) -> tuple[list[Guess], float]:
    """Guesses at all the clusters at once, and how many independent ones they amount to."""
    number = max(min(256, budget // 2), budget // 16)
    guesses = join(clusters, number, rng)
    size, poorest = independent(clusters, guesses), min(cluster.effective for cluster in clusters)
    if size >= min(FEW, 0.8 * poorest):
        return guesses, size
    starts = guesses or [(0, _forced_to_fit(clusters, rng))] * number
    guesses, _walks, more = vary(clusters, starts, budget, rng)
    return guesses, size + more


def _forced_to_fit(clusters: Sequence[Cluster], rng: Random) -> dict[int, int]:
    """A particle of each cluster, with another card wherever its own is already taken."""
    unseen, wanted, placed = clusters[0].unseen, dict[int, int](), dict[int, int]()
    for cluster in clusters:
        hand = rng.choices(cluster.particles, cluster.weights)[0][1]
        wanted.update(zip(cluster.sleeves, hand, strict=True))
    for _cards, sleeves in unseen.pools:  # The narrowest is first, and so never runs out.
        for sleeve in filter(wanted.__contains__, sleeves):
            if unseen.room([*placed.values()], [wanted[sleeve]]):
                placed[sleeve] = wanted[sleeve]
        placed = unseen.deal(placed, rng, wanted.keys() & sleeves)
    return placed
