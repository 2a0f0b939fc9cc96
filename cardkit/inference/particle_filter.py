"""Guess the unseen cards, each guess as often as it deserves given the clues.

Clues that share a sleeve form a cluster: usually one rival's hand. A particle filter solves each
cluster on its own, move by move, and `join` then pairs off guesses that do not use the same card.
"""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate
from operator import itemgetter
from random import Random
from typing import NamedTuple, TypeVar

from cardkit.inference.clues import Clue
from cardkit.inference.unseen import UnseenCards

T = TypeVar("T")
Strays = Mapping[int | None, float]
STRAY = 0.005
"""The chance that a rival plays a move at random, until she is seen to."""
PILOT, GROWTH = 200, 4
"""A filter starts with this many particles, and runs again with up to so many times more."""
GROUPS = 32
"""The odds want this many independent groups of guesses to work out an interval."""
OVERDRAFT = 2.5
"""A cluster whose effective sample size is below GROUPS may spend this many times its share."""
TRUST, DOUBT = 0.8, 4
"""Adaptive importance sampling: the last run's greatest weight in the proposal distribution, and
the effective sample size at which it gets half of that."""
PARTICLE = 1 / 25
"""The cost of carrying a particle past one clue, where asking the bot is 1."""


Particle = tuple[int, tuple[int, ...], float]
"""Its ancestor, its cards, and their importance weight: their true chance over their chance under
the proposal. A NamedTuple takes ten times as long to make."""


class Stage(NamedTuple):
    """The guesses about a cluster when a clue came, and how well each explained it."""

    clue: Clue
    particles: list[Particle]
    weights: list[float]
    chances: list[float]


class Cluster:
    """Clues that bear on the same sleeves, and the guesses that explain them."""

    def __init__(self, unseen: UnseenCards, clues: list[Clue], sleeves: Iterable[int] = ()) -> None:
        self.unseen, self.clues = unseen, clues
        self.sleeves = [*dict.fromkeys([*(s for clue in clues for s in clue.sleeves), *sleeves])]
        self.particles: list[Particle] = []
        self.weights: list[float] = []
        self.stages: list[Stage] = []
        self.slips: list[Clue] = []
        """The moves that no guess explained."""
        self.effective = 0.0
        """The effective sample size. Particles with one ancestor count as one."""

    def solve(self, stray: Strays, want: int, budget: float, rng: Random) -> float:
        """Add particles until the effective sample size is `want`, or the budget is spent."""
        size = max(GROUPS, min(PILOT, int(budget / 4 / (len(self.clues) or 1))))
        spent = last = self._filter(stray, size, rng)
        while self.slips or self.effective < want * 0.8:
            # A slip may only be a rare explanation that too few particles missed.
            needed = GROWTH if self.slips else min(GROWTH, want / max(1, self.effective))
            left = budget * (OVERDRAFT if self.effective < GROUPS else 1) - spent
            if left < last * 1.2:
                break
            size = int(size * (min(left / last, needed * 1.2)))
            last = self._filter(stray, size, rng)
            spent += last
        return spent

    def _filter(self, stray: Strays, size: int, rng: Random) -> float:
        proposals = [self._proposal(place) for place in range(len(self.sleeves))]
        self.particles = [(ancestor, (), 1) for ancestor in range(size)]
        self.weights, self.stages, self.slips = [1.0] * size, [], []
        cost, guessed = 0.0, 0
        for clue in [*self.clues, None]:
            places = [*map(self.sleeves.index, clue.sleeves if clue else self.sleeves)]
            if max(places) >= guessed and self.particles:
                self._extend(proposals[guessed : max(places) + 1], size, rng)
                cost += 3 * PARTICLE * size * (max(places) + 1 - guessed)
                guessed = max(places) + 1
            if clue and self.particles:
                cost += PARTICLE * len(self.particles) - len(clue.verdicts)
                self._weigh(clue, places, stray.get(clue.seat, STRAY), size, rng)
                cost += len(clue.verdicts)
        self.weights = corrected(self.particles, self.weights)
        families = _totals([ancestor for ancestor, _cards, _weight in self.particles], self.weights)
        self.effective = _effective(families.values())
        return cost

    def _proposal(self, place: int) -> dict[int, float]:
        """The proposal distribution of a sleeve's card: likelier if it did well last time."""
        options = self.unseen.options[self.sleeves[place]]
        shares = _totals([cards[place] for _, cards, _ in self.particles], self.weights)
        trust, total = TRUST * self.effective / (self.effective + DOUBT), options.total()
        return {
            card: (1 - trust) * copies / total + trust * shares.get(card, 0)
            for card, copies in options.items()
        }

    def _extend(self, proposals: Sequence[dict[int, float]], size: int, rng: Random) -> None:
        """Resample the particles, and give each a card for some more sleeves."""
        particles, copies = resample(self.particles, self.weights, size, rng), self.unseen.copies
        for proposal in proposals:
            picks = rng.choices([*proposal], [*proposal.values()], k=len(particles))
            particles = [
                (ancestor, (*cards, card), correction * left / proposal[card])
                for (ancestor, cards, correction), card in zip(particles, picks, strict=True)
                if (left := copies[card] - cards.count(card))
            ]
        self.particles, self.weights = particles, [1.0] * len(particles)

    def _weigh(self, clue: Clue, places: list[int], stray: float, size: int, rng: Random) -> None:
        """Weigh the particles by a clue, and drop most of those that become negligible."""
        pick = itemgetter(*places) if places[1:] else itemgetter(slice(places[0], places[0] + 1))
        keys, face = [pick(cards) for _, cards, _ in self.particles], self.unseen.faces.__getitem__
        verdicts = {key: clue.verdict(tuple(map(face, key))) for key in dict.fromkeys(keys)}
        mixed = {key: (1 - stray) * bot + stray * blind for key, (bot, blind) in verdicts.items()}
        chances = [mixed[key] for key in keys]
        if (
            clue.seat is not None
            and stray == STRAY
            and not any(as_bot for as_bot, _ in verdicts.values())
        ):
            self.slips.append(clue)
        self.stages.append(Stage(clue, self.particles, self.weights, chances))
        weights = [weight * chance for weight, chance in zip(self.weights, chances, strict=True)]
        floor = sum(weights) / size / 2
        kept = [i for i, w in enumerate(weights) if w > floor or w > floor * rng.random()]
        self.particles = [self.particles[i] for i in kept]
        self.weights = [max(1, weights[i] / floor) for i in kept]


def clusters_of(unseen: UnseenCards, clues: Sequence[Clue]) -> list[Cluster]:
    groups = [{sleeve} for sleeve in unseen.contested]
    for clue in clues:
        touched = [group for group in groups if not group.isdisjoint(clue.sleeves)]
        groups = [group for group in groups if group not in touched]
        groups.append(set(clue.sleeves).union(*touched))
    return [
        Cluster(unseen, [clue for clue in clues if group.intersection(clue.sleeves)], sorted(group))
        for group in groups
        if group
    ]


def solve(
    unseen: UnseenCards, clues: Sequence[Clue], want: int, budget: float, rng: Random
) -> list[Cluster]:
    """Solve every cluster. A rival whose moves nothing explains is then trusted less."""
    while True:
        clues = [clue for clue in clues if not clue.lost]
        clusters = clusters_of(unseen, clues)
        slips = [clue for clue in clues if not clue.sleeves and not clue.verdict(())[0]]
        _share(clusters, _strays(clues, slips), want, budget, rng)
        found = [slip for cluster in clusters for slip in cluster.slips]
        again = [c for c in clusters if {x.seat for x in c.clues} & {slip.seat for slip in found}]
        _share(again, _strays(clues, slips + found), want, budget / 3, rng)
        if not [clue for clue in clues if clue.widen()]:
            return clusters


def _strays(clues: Sequence[Clue], slips: Iterable[Clue]) -> dict[int | None, float]:
    """Each rival's slips, as a share of those that a random player would have made."""
    return {
        seat: min(1, missed / sum([1 - 1 / c.choices for c in clues if c.seat == seat], STRAY))
        for seat, missed in Counter(slip.seat for slip in slips).items()
    }


def _share(clusters: list[Cluster], stray: Strays, want: int, budget: float, rng: Random) -> None:
    """Small clusters go first, and leave what they do not spend to the others."""
    for done, cluster in enumerate(sorted(clusters, key=lambda c: len(c.clues) * len(c.sleeves))):
        share = budget / (len(clusters) - done)
        budget -= min(share, cluster.solve(stray, want, share, rng))


def join(clusters: Sequence[Cluster], size: int, rng: Random) -> list[tuple[int, dict[int, int]]]:
    """About `size` equally likely guesses, each as its group's number and a card for each sleeve.

    Particles stay in the order of their ancestors, so runs of them make independent groups. The
    more groups there are, the tighter the bound on an event that no guess shows.
    """
    effective = min([size / 2, *(cluster.effective for cluster in clusters)])
    groups = int(max(min(GROUPS, effective), effective / 3))
    each = -(-size // max(1, groups))
    guesses: list[tuple[int, tuple[int, ...]]] = [(i // each, ()) for i in range(groups * each)]
    for cluster in clusters:
        rows = [
            cards
            for _, cards, _ in resample(cluster.particles, cluster.weights, groups * each, rng)
        ]
        by_group = [rng.sample(rows[g * each : (g + 1) * each], each) for g in range(groups)]
        pairs: list[tuple[int, tuple[int, ...], float]] = []
        for turn in range(min(each, GROUPS)):
            for index, (group, cards) in enumerate(guesses):
                more = by_group[group][(index + turn) % each]
                if chance := cluster.unseen.room(cards, more):
                    pairs.append((group, cards + more, chance))
            if _effective([pair[2] for pair in pairs]) > size * 0.8:
                break
        pairs.sort(key=itemgetter(0))
        guesses = resample([pair[:2] for pair in pairs], [pair[2] for pair in pairs], size, rng)
    sleeves = [sleeve for cluster in clusters for sleeve in cluster.sleeves]
    return [(group, dict(zip(sleeves, cards, strict=True))) for group, cards in guesses]


def corrected(particles: Sequence[Particle], weights: Sequence[float]) -> list[float]:
    return [w * correction for (_, _, correction), w in zip(particles, weights, strict=True)]


def resample(items: Sequence[T], weights: Sequence[float], size: int, rng: Random) -> list[T]:
    """Systematic resampling: items by weight, in order, at even steps from a random start."""
    if not items or not size:
        return []
    ends = list(accumulate(weights))
    step, start, last = ends[-1] / size, rng.random(), len(items) - 1
    return [items[bisect(ends, (start + i) * step, 0, last)] for i in range(size)]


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
