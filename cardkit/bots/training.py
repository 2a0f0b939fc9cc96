"""Learn each game's evaluation from the sensible bot's play against itself.

    python -m cardkit.bots.training [--seed 1] [--turns N] [--jobs 2] [GAME ...]

The method is temporal-difference learning, TD(λ): a position should be worth what follows it.
"""

from __future__ import annotations

import argparse
import zlib
from array import array
from collections.abc import Iterator
from itertools import chain, count, islice, pairwise
from operator import sub
from random import Random
from typing import Any, NamedTuple

import numpy as np
from joblib import Parallel, delayed, parallel_config

from cardkit.bots import network
from cardkit.bots.evaluation import Evaluation, Row
from cardkit.bots.playouts import LONGEST
from cardkit.bots.quick_play import play_sensibly
from cardkit.bots.sensible import strategy_of
from cardkit.game import Game
from cardkit.registry import GAMES

Array = np.ndarray[Any, Any]
CARELESS = 0.05, 0.15, 0.4
"""The shares of turns played at random, so that the network meets beginners' positions too."""
SMALLEST = 2
"""The smallest table is the commonest, and its rounds are the hardest to forecast. So it gets this
many times its share of the turns, and each of those is used this many times as often."""
UNITS = 96, 32
"""In the two hidden layers."""
EPOCHS, BATCH, RATE, DECAY = 8, 512, 0.006, 0.02
RUN = 32
"""A batch is made of runs of so many turns, from different games."""
LAMBDA, DEPTH = 0.4, 3
"""How much a position learns from later turns than the next, and from how many at most."""
PRECISION = 1 << 14
"""The hidden weights are stored as whole numbers, multiplied by this."""


class Turn(NamedTuple):
    """What happened between one position that has features and the next."""

    rows: list[Row]
    prizes: Any
    is_sensible: bool
    """Whether it was played sensibly, and so tells what its first position was worth."""
    gains: list[Any]
    """For each thing predicted, what each seat gained of it."""
    goes_on: list[bool]
    """For each thing predicted, whether there is more of it to come."""


def self_play(evaluation: Evaluation, players: int, rng: Random) -> Iterator[Turn]:
    """Endless turns. A game is left as soon as all that is predicted of it is known."""
    rules, predicts = evaluation.rules, evaluation.predicts
    aim = strategy_of(rules).aim(rules(players, 0).view(0))
    is_whole = "game" in predicts or not aim.points

    def is_done(game: Game) -> bool:
        return game.over if is_whole else game.scored

    while True:
        game = rules(players, int(rng.random() * 2**53))
        careless, rows = CARELESS[int(rng.random() * len(CARELESS))], evaluation.features(game)
        sensibly, played = play_sensibly(game), 0
        while not is_done(game) and played < LONGEST * game.round:
            # Chosen before the turn, or long turns would more often be the careless ones.
            is_sensible = rng.random() > careless
            prizes = evaluation.prizes(game) if evaluation.prizes else ()
            before, scores, round, rows = rows, game.scores, game.round, None
            until = played + is_sensible * int(rng.random() * evaluation.stride)
            while not rows and not is_done(game):
                if not is_sensible and rng.random() < 0.7:
                    moves = game.moves()
                    game.play(moves[int(rng.random() * len(moves))])
                else:
                    next(sensibly)
                played += 1
                rows = None if game.scored or played <= until else evaluation.features(game)
            points = [*map(sub, game.scores, scores)]
            gains = [aim.outcome(game).wins if name == "wins" else points for name in predicts]
            goes_on = [bool(rows) and (name != "round" or game.round == round) for name in predicts]
            if before:
                yield Turn([*before], prizes, is_sensible, gains, goes_on)


def fingerprint(evaluation: Evaluation) -> int:
    """It changes with the rules, the sensible bot or the features, but not with their wording."""
    turns = (islice(self_play(evaluation, n, Random(n)), 400) for n in evaluation.rules.seats)
    return zlib.crc32(repr([*chain(*turns)]).encode())


class Turns:
    """Many turns at one size of table, as arrays by turn, seat, and feature or output."""

    def __init__(self, evaluation: Evaluation, players: int, size: int, seed: int) -> None:
        rows, prizes, gains, flags = array("h"), array("h"), array("f"), array("b")
        for turn in islice(self_play(evaluation, players, Random(f"{seed}/{players}")), size):
            rows.extend(chain(*turn.rows))
            prizes.extend(chain(*turn.prizes))
            gains.extend(chain(*turn.gains))
            flags.extend([turn.is_sensible, *turn.goes_on])
        self.predicts = evaluation.predicts
        self.rows: Array = np.array(rows).reshape(size, players, -1)
        self.prizes = np.array(prizes, np.float32).reshape(size, players, -1)
        self.gains = np.array(gains).reshape(size, -1, players).transpose(0, 2, 1)
        is_true = np.array(flags, bool).reshape(size, 1, -1)
        self.is_sensible, self.goes_on = is_true[..., :1], is_true[..., 1:]

    def errors(self, run: Array, outputs: Array) -> Array:
        """By how much the outputs for a run of turns exceed their λ-returns."""
        is_sensible, gains, goes_on = self.is_sensible[run], self.gains[run], self.goes_on[run]
        is_sensible[RUN - 1 :: RUN] = False  # What followed a run's last turn is not here.
        values = returns = outputs + self._prizes(run, outputs)
        for _depth in range(DEPTH):
            ahead = values + is_sensible * (returns - values) * LAMBDA
            returns = np.concatenate([gains[:-1] + goes_on[:-1] * ahead[1:], values[-1:]])
        errors: Array = is_sensible * (outputs - returns + self._prizes(run, returns))
        return errors

    def _prizes(self, run: Array, outputs: Array) -> Array:
        """The points that the chances of winning already account for."""
        points = np.zeros_like(outputs)
        if self.prizes.size:
            wins = outputs[..., self.predicts.index("wins"), None]
            points[..., self.predicts.index("round"), None] = self.prizes[run] @ wins
        return points


class Learner:
    """The network of `cardkit.bots.network` in floating point, fitted by Adam."""

    def __init__(self, tables: list[Turns], seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self.is_chance = np.array([name == "wins" for name in tables[0].predicts])
        rows = np.concatenate([t.rows[::5].reshape(-1, t.rows.shape[2]) for t in tables])
        self.lowest, self.highest = np.quantile(rows, [2e-5, 1 - 2e-5], axis=0, method="nearest")
        self.mean, self.spread = rows.mean(0).astype("f"), rows.std(0).astype("f") + 0.1
        gains = np.concatenate([t.gains.ravel() for t in tables])
        points = abs(gains[gains != 0]).mean()
        self.unit = np.where(self.is_chance, 1, points / 2).astype("f")
        sizes = len(self.mean), *UNITS, len(self.is_chance)
        self.layers = [self.rng.normal(0, n**-0.5, (n, m)).astype("f") for n, m in pairwise(sizes)]
        self.layers[-1] *= 0
        self.biases = [np.zeros(units, "f") for units in sizes[1:]]
        self.moments = [(0 * each, 0 * each) for each in self.layers + self.biases]
        self.steps = count(1)

    def forward(self, rows: Array) -> tuple[list[Array], Array]:
        """Each layer's inputs by row, and the outputs by turn and seat."""
        inputs = [(rows.reshape(-1, rows.shape[2]) - self.mean) / self.spread]
        for layer, biases in zip(self.layers[:-1], self.biases, strict=False):
            inputs.append(np.maximum(inputs[-1] @ layer + biases, 0))
        outputs = inputs[-1] @ self.layers[-1] + self.biases[-1]
        outputs = outputs.reshape(*rows.shape[:2], -1) * self.unit
        strengths = np.exp(outputs[..., self.is_chance])
        outputs[..., self.is_chance] = strengths / strengths.sum(1, keepdims=True)
        return inputs, outputs

    def step(self, table: Turns, run: Array, rate: float) -> None:
        inputs, outputs = self.forward(table.rows[run])
        errors = table.errors(run, outputs) / self.unit
        # What matters most is a seat's lead, so an error that all seats share counts for less.
        errors -= np.where(self.is_chance, 1, 0.8).astype("f") * errors.mean(1, keepdims=True)
        back = [errors.reshape(len(inputs[0]), -1).astype("f") / len(inputs[0])]
        for layer, active in zip(self.layers[:0:-1], inputs[:0:-1], strict=True):
            back.insert(0, np.dot(back[0], layer.T) * (active > 0))
        slopes = [x.T @ error for x, error in zip(inputs, back, strict=True)]
        slopes += [error.sum(0) for error in back]
        rate *= (1 - 0.999 ** next(self.steps)) ** 0.5
        weights = self.layers + self.biases
        for each, slope, (mean, square) in zip(weights, slopes, self.moments, strict=True):
            mean += 0.1 * (slope - mean) + 1e-20  # Subnormal numbers are very slow.
            square += 0.001 * (slope**2 - square) + 1e-20
            each -= rate * (mean / (np.sqrt(square) + 1e-8) + DECAY * each)

    def weights(self) -> dict[str, Any]:
        """With the scaling of the inputs and outputs folded in. Each layer's biases come last."""
        first, second, last = (
            np.vstack(pair).astype(float) for pair in zip(self.layers, self.biases, strict=True)
        )
        first[:-1] /= self.spread[:, None]
        first[-1] -= self.mean @ first[:-1]
        second[-1] *= PRECISION
        last[:-1] /= PRECISION**2
        return {
            "lowest": self.lowest.tolist(),
            "highest": self.highest.tolist(),
            "hidden": [(each * PRECISION).round().astype(int).tolist() for each in (first, second)],
            "outputs": [[float(f"{weight:.4g}") for weight in row] for row in (last * self.unit).T],
        }


def fit(tables: list[Turns], seed: int) -> dict[str, Any]:
    learner = Learner(tables, seed)
    sizes = np.array([len(table.rows) for table in tables])
    steps = EPOCHS * sizes.sum() // BATCH
    uses = sizes * [SMALLEST, *[1] * (len(tables) - 1)]
    for done, index in enumerate(learner.rng.choice(len(tables), steps, p=uses / uses.sum())):
        starts = learner.rng.integers(sizes[index] - RUN, size=(BATCH // RUN, 1))
        runs = (starts + np.arange(RUN)).ravel()
        learner.step(tables[index], runs, RATE * (1 - done / steps) ** 2)
    return learner.weights()


def train(evaluation: Evaluation, turns: int, seed: int) -> dict[str, Any]:
    """A turn teaches something for each seat, so larger tables get fewer turns."""
    shares = {players: 1 / players for players in evaluation.rules.seats}
    shares[min(shares)] *= SMALLEST
    sizes = {n: int(turns * share / sum(shares.values())) for n, share in shares.items()}
    weights = fit([Turns(evaluation, n, size, seed) for n, size in sizes.items()], seed)
    return {"seed": seed, "turns": turns, "fingerprint": fingerprint(evaluation), **weights}


def main() -> None:
    bots = [rules.sensible_bot for rules in GAMES.values() if rules.sensible_bot]
    games = {bot.evaluation.rules.name: bot.evaluation for bot in bots if bot.evaluation}
    parser = argparse.ArgumentParser(description="Learn the weights that the coach uses.")
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(games))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--turns", type=int, help="for each game, if not its own number")
    parser.add_argument("--jobs", type=int, default=2, help="games trained at once")
    args = parser.parse_args()
    if unknown := set(args.games) - games.keys():
        parser.error(f"{min(unknown)} has no features. Choose from: {', '.join(games)}.")
    if (args.turns is not None and args.turns < 10_000) or args.jobs < 1 or args.seed < 0:
        parser.error("Give at least 10000 turns, at least one job, and a seed of 0 or more.")
    chosen = [games[name] for name in args.games or games]
    chosen.sort(key=lambda evaluation: -evaluation.training)  # So that the jobs end together.
    with parallel_config("loky", inner_max_num_threads=1):
        work = (delayed(train)(each, args.turns or each.training, args.seed) for each in chosen)
        done = Parallel(args.jobs, return_as="generator")(work)
        for evaluation, weights in zip(chosen, done, strict=True):
            network.write(evaluation.path, weights)
            print(f"Wrote {evaluation.path}", flush=True)


if __name__ == "__main__":
    main()
