"""Guess the unseen cards, each guess as often as it deserves given the clues.

Clues that share a sleeve form a cluster: usually one rival's hand. A particle filter solves each
cluster on its own, move by move, and `join` then pairs off guesses that do not use the same card.

A particle also guesses the habit of each rival who held those sleeves. How closely she follows it
is not sampled: the particle carries a belief about that, which Bayes' rule updates at each move.
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from itertools import accumulate
from math import exp, inf, log
from operator import itemgetter
from random import Random
from statistics import harmonic_mean
from typing import NamedTuple, TypeVar

from cardkit.inference.clues import Clue
from cardkit.inference.habits import Belief, Habit, learn
from cardkit.inference.unseen import UnseenCards
from cardkit.rules import changed

T = TypeVar("T")
PILOT, GROWTH = 200, 4
"""A filter starts with this many particles, and adds a run with up to so many times more."""
GROUPS = 32
"""The odds want this many independent groups of guesses to work out an interval."""
OVERDRAFT = 2.5
"""A cluster whose effective sample size is below GROUPS may spend this many times its share."""
TRUST, CAUTION = 0.8, 2
"""Adaptive importance sampling: the earlier runs' weight in the proposal distribution, and how
often they must have met a card before it matters whether that was often or seldom."""
PARTICLE = 1 / 25
"""The cost of carrying a particle past one clue, where asking the bot is 1."""


Guess = tuple[int, dict[int, int]]
"""Its group, and a card for each sleeve that the clues bear on."""
Rival = tuple[int, Belief]
"""The index of her habit, and the belief about her manner."""
Particle = tuple[int, tuple[int, ...], float, tuple[Rival, ...]]
"""Its ancestor, its cards, its importance weight (its true chance over its chance under the
proposal) and its rivals. A NamedTuple takes ten times as long to make."""


class Stage(NamedTuple):
    """The guesses about a cluster when a clue came, and how well each explained it."""

    clue: Clue
    particles: list[Particle]
    weights: list[float]
    chances: list[float]


class Cluster:
    """Clues that bear on the same sleeves, and the guesses that explain them."""

    def __init__(
        self,
        unseen: UnseenCards,
        clues: list[Clue],
        sleeves: Iterable[int],
        habits: Mapping[int, Sequence[Habit]],
    ) -> None:
        self.unseen, self.clues, self.habits = unseen, clues, habits
        self.seats = sorted({clue.seat for clue in clues if clue.seat is not None})
        self.sleeves = [*dict.fromkeys([*(s for clue in clues for s in clue.sleeves), *sleeves])]
        self.particles: list[Particle] = []
        self.weights: list[float] = []
        self.stages: list[Stage] = []
        self.effective = 0.0
        """The effective sample size. Particles with one ancestor count as one."""
        self.scale, self.ancestors = -inf, 0
        """The logarithm of what a weight of 1 is worth, and how many particles were started."""

    def solve(self, want: int, budget: float, rng: Random) -> float:
        """Add particles until the effective sample size is `want`, or the budget is spent."""
        size = max(GROUPS, min(PILOT, int(budget / 4 / (len(self.clues) or 1))))
        spent = last = self._filter(size, rng)
        while self.effective < want * 0.8:
            needed = min(GROWTH, want / max(1, self.effective))
            left = budget * (OVERDRAFT if self.effective < GROUPS else 1) - spent
            if left < last * 1.2:
                break
            size = int(size * (min(left / last, needed * 1.2)))
            last = self._filter(size, rng)
            spent += last
        return spent

    def _filter(self, size: int, rng: Random) -> float:
        proposals = [
            self._proposal(self.unseen.options[sleeve], [p[1][place] for p in self.particles])
            for place, sleeve in enumerate(self.sleeves)
        ]
        earlier = self.particles, self.weights, self.scale
        self.particles = self._start(size, rng)
        self.weights, self.stages, self.scale = [1.0] * size, [], -log(size)
        cost, guessed = 0.0, 0
        for clue in [*self.clues, None]:
            places = [*map(self.sleeves.index, clue.sleeves if clue else self.sleeves)]
            if max(places) >= guessed and self.particles:
                self._extend(proposals[guessed : max(places) + 1], size, rng)
                cost += 3 * PARTICLE * size * (max(places) + 1 - guessed)
                guessed = max(places) + 1
            if clue and self.particles:
                cost += PARTICLE * len(self.particles) - len(clue.verdicts)
                self._weigh(clue, places, size, rng)
                cost += len(clue.verdicts)
        self.weights = corrected(self.particles, self.weights)
        self._pool(*earlier)
        return cost

    def _pool(self, particles: list[Particle], weights: list[float], scale: float) -> None:
        """Keep the earlier runs too. A run counts for its effective size times its likelihood."""
        if self.particles:
            own = self.scale + log(_families(self.particles, self.weights))
            top = max(own, scale)
            weights = [w * exp(scale - top) for w in weights]
            weights += [w * exp(own - top) for w in self.weights]
            particles, scale = particles + self.particles, top
        self.particles, self.weights, self.scale = particles, weights, scale
        self.effective = _families(particles, weights)

    def _proposal(self, prior: Mapping[int, float], so_far: Sequence[int]) -> dict[int, float]:
        """The proposal distribution of a card or a habit: likelier if it has done well so far."""
        shares, total, proposal = _totals(so_far, self.weights), sum(prior.values()), {}
        for option, weight in prior.items():
            met, expected = self.effective * shares.get(option, 0), self.effective * weight / total
            proposal[option] = weight * (1 - TRUST + TRUST * (met + CAUTION) / (expected + CAUTION))
        return _totals([*proposal], [*proposal.values()])

    def _start(self, size: int, rng: Random) -> list[Particle]:
        """Particles with a habit for each rival, and no card yet."""
        particles: list[Particle] = [(self.ancestors + n, (), 1, ()) for n in range(size)]
        self.ancestors += size
        for place, seat in enumerate(self.seats):
            habits = self.habits[seat]
            prior = {index: habit.chance for index, habit in enumerate(habits)}
            proposal = self._proposal(prior, [p[3][place][0] for p in self.particles])
            picks = _spread(proposal, size, rng)
            particles = [
                (ancestor, (), weight * prior[i] / proposal[i], (*rivals, (i, habits[i].manners)))
                for (ancestor, _, weight, rivals), i in zip(particles, picks, strict=True)
            ]
        return particles

    def _extend(self, proposals: Sequence[dict[int, float]], size: int, rng: Random) -> None:
        """Resample the particles, and give each a card for some more sleeves."""
        particles, copies = resample(self.particles, self.weights, size, rng), self.unseen.copies
        self.scale += log(sum(self.weights) / size)
        for proposal in proposals:
            picks = _spread(proposal, len(particles), rng)
            particles = [
                (ancestor, (*cards, card), weight * left / proposal[card], rivals)
                for (ancestor, cards, weight, rivals), card in zip(particles, picks, strict=True)
                if (left := copies[card] - cards.count(card))
            ]
        self.particles, self.weights = particles, [1.0] * len(particles)

    def _weigh(self, clue: Clue, places: list[int], size: int, rng: Random) -> None:
        """Weigh the particles by a clue, and drop most of those that become negligible."""
        pick = itemgetter(*places) if places[1:] else itemgetter(slice(places[0], places[0] + 1))
        face = self.unseen.faces.__getitem__

        @cache
        def judged(
            cards: tuple[int, ...], rivals: tuple[Rival, ...]
        ) -> tuple[float, tuple[Rival, ...]]:
            faces = tuple(map(face, cards))
            if clue.seat is None:
                return clue.verdict(faces, 0)[0], rivals
            place = self.seats.index(clue.seat)
            habit, manners = rivals[place]
            chance, manners = learn(manners, clue.verdict(faces, habit))
            return chance, changed(rivals, place, (habit, manners))

        results = [judged(pick(cards), rivals) for _, cards, _, rivals in self.particles]
        chances = [chance for chance, _rivals in results]
        self.stages.append(Stage(clue, self.particles, self.weights, chances))
        weights = [weight * chance for weight, chance in zip(self.weights, chances, strict=True)]
        floor = sum(weights) / size / 2
        self.scale += log(floor or 1)
        kept = [i for i, w in enumerate(weights) if w > floor or w > floor * rng.random()]
        self.particles = [(*self.particles[i][:3], results[i][1]) for i in kept]
        self.weights = [max(1, weights[i] / floor) for i in kept]


def clusters_of(
    unseen: UnseenCards, clues: Sequence[Clue], prior: Sequence[Habit]
) -> list[Cluster]:
    seats = {clue.seat for clue in clues if clue.sleeves and clue.seat is not None}
    habits = {
        seat: _in_plain_sight(prior, [c for c in clues if c.seat == seat and not c.sleeves])
        for seat in seats
    }
    groups = [{sleeve} for sleeve in unseen.contested]
    for clue in clues:
        touched = [group for group in groups if not group.isdisjoint(clue.sleeves)]
        groups = [group for group in groups if group not in touched]
        groups.append(set(clue.sleeves).union(*touched))
    return [
        Cluster(unseen, [c for c in clues if group.intersection(c.sleeves)], sorted(group), habits)
        for group in groups
        if group
    ]


def _in_plain_sight(habits: Sequence[Habit], clues: Sequence[Clue]) -> Sequence[Habit]:
    """What a rival is like, given those of her moves that depend on no unseen card."""
    for clue in clues:
        learned = []
        for index, habit in enumerate(habits):
            likelihood, manners = learn(habit.manners, clue.verdict((), index))
            learned.append(habit._replace(chance=habit.chance * likelihood, manners=manners))
        if total := sum(habit.chance for habit in learned):
            habits = [habit._replace(chance=habit.chance / total) for habit in learned]
    return habits


def solve(
    unseen: UnseenCards,
    clues: Sequence[Clue],
    prior: Sequence[Habit],
    budget: int,
    rng: Random,
) -> list[Cluster]:
    """Solve every cluster, and again if a clue turns out to depend on more sleeves."""
    while True:
        clues = [clue for clue in clues if not clue.lost]
        clusters = clusters_of(unseen, clues, prior)
        _share(clusters, max(40, budget // 40), budget, rng)
        if not [clue for clue in clues if clue.widen()]:
            return clusters


def _share(clusters: list[Cluster], want: int, budget: float, rng: Random) -> None:
    """Small clusters go first, and leave what they do not spend to the others."""
    for done, cluster in enumerate(sorted(clusters, key=lambda c: len(c.clues) * len(c.sleeves))):
        share = budget / (len(clusters) - done)
        budget -= min(share, cluster.solve(want, share, rng))


def join(clusters: Sequence[Cluster], size: int, rng: Random) -> list[Guess]:
    """About `size` equally likely guesses, each as its group's number and a card for each sleeve.

    Particles stay in the order of their ancestors, so runs of them make independent groups. The
    more groups there are, the tighter the bound on an event that no guess shows.
    """
    effective = min([size / 2, *(cluster.effective for cluster in clusters)])
    groups = int(max(min(GROUPS, effective), effective / 3))
    each = -(-size // max(1, groups))
    guesses: list[tuple[int, tuple[int, ...]]] = [(i // each, ()) for i in range(groups * each)]
    # The last hand must fit what the others leave, which is easiest for a small one.
    clusters = sorted(clusters, key=lambda cluster: -len(cluster.sleeves))
    for cluster in clusters:
        hands = [particle[1] for particle in cluster.particles]
        rows = resample(hands, cluster.weights, groups * each, rng)
        by_group = [rng.sample(rows[g * each : (g + 1) * each], each) for g in range(groups)]
        pairs: list[tuple[int, tuple[int, ...], float]] = []
        # Where hands compete for a few cards, most pairs clash, and a group tries the next ones.
        for turn in range(min(len(rows), GROUPS)):
            for index, (group, cards) in enumerate(guesses):
                more = by_group[(group + turn // each) % groups][(index + turn) % each]
                if chance := cluster.unseen.room(cards, more):
                    pairs.append((group, cards + more, chance))
            if _effective([pair[2] for pair in pairs]) > size * 0.8:
                break
        pairs.sort(key=itemgetter(0))
        guesses = resample([pair[:2] for pair in pairs], [pair[2] for pair in pairs], size, rng)
    sleeves = [sleeve for cluster in clusters for sleeve in cluster.sleeves]
    return [(group, dict(zip(sleeves, cards, strict=True))) for group, cards in guesses]


def independent(clusters: Sequence[Cluster], guesses: Sequence[Guess]) -> float:
    """How many independent guesses the joined ones amount to. Joining may leave few groups."""
    groups = Counter(group for group, _cards in guesses)
    if not groups:
        return 0
    alive = _effective(groups.values()) / (max(groups) + 1)
    return min(len(guesses), alive * harmonic_mean([cluster.effective for cluster in clusters]))


def corrected(particles: Sequence[Particle], weights: Sequence[float]) -> list[float]:
    return [w * particle[2] for particle, w in zip(particles, weights, strict=True)]


def resample(items: Sequence[T], weights: Sequence[float], size: int, rng: Random) -> list[T]:
    """Systematic resampling: items by weight, in order, at even steps from a random start."""
    if not items or not size:
        return []
    ends = list(accumulate(weights))
    step, start, last = ends[-1] / size, rng.random(), len(items) - 1
    return [items[bisect(ends, (start + i) * step, 0, last)] for i in range(size)]


def _spread(chances: Mapping[T, float], size: int, rng: Random) -> list[T]:
    """Latin hypercube sampling: each option as often as its chance says, in a random order."""
    picks = resample([*chances], [*chances.values()], size, rng)
    rng.shuffle(picks)
    return picks


def _families(particles: Sequence[Particle], weights: Sequence[float]) -> float:
    return _effective(_totals([particle[0] for particle in particles], weights).values())


def _totals(keys: Sequence[T], weights: Sequence[float]) -> dict[T, float]:
    """Each key's share of the weight."""
    shares: dict[T, float] = {}
    total = sum(weights)
    for key, weight in zip(keys, weights, strict=True):
        shares[key] = shares.get(key, 0) + weight / total
    return shares


def _effective(weights: Collection[float]) -> float:
    """Kish's effective sample size."""
    return sum(weights) ** 2 / sum([weight**2 for weight in weights]) if weights else 0
