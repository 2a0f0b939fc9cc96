"""The engine beside RLCard and OpenSpiel, and how it scales. For docs/benchmarks.md.

pip install -e ".[bench]" && python -m tests.benchmarks.speed

With ``--against CHECKOUT``, it compares the engine, readings and advice with another checkout.
"""

import argparse
import os
import subprocess
import sys
import time
import tracemalloc
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median

import cardkit as ck
from cardkit.games import GAMES

ROUNDS, DECISIONS, LONGEST = 5, 5_000, 5_000


def uno(rng):
    import rlcard

    env, decisions = rlcard.make("uno", config={"seed": 1}), 0
    while decisions < DECISIONS:
        state, _player = env.reset()
        while not env.is_over():
            state, _player = env.step(rng.choice(list(state["legal_actions"])))
            decisions += 1
    return decisions


def crazy_eights(rng):
    import pyspiel

    game, decisions = pyspiel.load_game("crazy_eights"), 0
    while decisions < DECISIONS:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
    return decisions


def played(name, rng):
    decisions = 0
    while decisions < DECISIONS:
        game, last = ck.new_game(name, 2, rng.getrandbits(32)), decisions + LONGEST
        while not game.over and decisions < last:
            game.play(rng.choice(game.moves()))
            decisions += 1
    return decisions


def simulated(name, rng):
    decisions, games = 0, 1 if name == "ane" else 30
    while decisions < DECISIONS:
        results = ck.simulate(name, ["random"] * 2, games, seed=rng.getrandbits(32))
        decisions += results.moves.sum() // 2
    return decisions


def played_out(name, rng):
    """As advice does: three play-outs of twenty sensible moves on each imagined deal."""
    from cardkit.bots.quick_play import play_sensibly  # An older checkout has none.

    decisions, view = 0, midgame(name, rng)
    while decisions < DECISIONS:
        deal = view.imagine(rng)
        decisions += sum(len([*islice(play_sensibly(deal.copy()), 20)]) for _ in range(3))
    return decisions


def rates():
    runs = {"uno": uno, "eights": crazy_eights}
    ways = played, simulated, played_out
    runs |= {(name, way): partial(way, name) for name in GAMES for way in ways}
    found = {key: [] for key in runs}
    for number in range(ROUNDS):
        for key, run in runs.items():
            start = time.process_time()
            found[key].append(run(Random(number)) / (time.process_time() - start))
    rate = {key: median(values) for key, values in found.items()}
    columns = "`moves`, `play`", "To UNO", "To Eights", "`simulate`", "To UNO", "Play-outs"
    print(f"| Decisions a second | {' | '.join(columns)} |")
    print("|---" + "|---:" * 6 + "|")
    print(f"| RLCard UNO | {rate['uno']:,.0f} | | | | | |")
    print(f"| OpenSpiel Crazy Eights | {rate['eights']:,.0f} | | | | | |")
    for name in GAMES:
        direct, viewed = rate[name, played], rate[name, simulated]
        print(
            f"| {name} | {direct:,.0f} | {direct / rate['uno']:.2f}× "
            f"| {direct / rate['eights']:.2f}× | {viewed:,.0f} | {viewed / rate['uno']:.2f}× "
            f"| {rate[name, played_out]:,.0f} |"
        )


def gabo(games, **settings):
    """Seconds, and the moves played."""
    start = time.perf_counter()
    results = ck.simulate("gabo", ["random"] * 2, games, seed=1, **settings)
    return time.perf_counter() - start, results.moves.sum() // 2


def ratio(first, second):
    return median(second()[0] / first()[0] for _ in range(ROUNDS))


def peak(games):
    tracemalloc.start()
    gabo(games, options={"limit": 0})
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def scaling():
    gabo(100, jobs=2)  # starts the workers
    endless = partial(gabo, 10, options={"limit": 1_000_000})
    rows = {
        "Two jobs, against one": ratio(partial(gabo, 2000, jobs=2), partial(gabo, 2000)),
        "Time for ten times the games": ratio(partial(gabo, 200), partial(gabo, 2000)),
        "Time for games ten times as long": ratio(
            partial(endless, max_moves=1000), partial(endless, max_moves=10_000)
        ),
    }
    print("\n| Gabo through `simulate` | |\n|---|---:|")
    for label, value in rows.items():
        print(f"| {label} | {value:.1f}× |")
    print(f"| Peak memory for each further row | {(peak(5000) - peak(500)) / 9000:.0f} bytes |")


def midgame(name, rng):
    """The view of a seat with a choice to make, a dozen sensible moves into a game."""
    while True:
        game = ck.new_game(name, 3, rng.getrandbits(32))
        while not game.over and (len(game.view(None).events) < 13 or len(game.moves()) < 2):
            game.play(ck.bot("sensible")(game.view(game.turn)))
        if not game.over:
            return game.view(game.turn)


def read(name, rng):
    for _ in range(2):
        ck.reading(midgame(name, rng), budget=4000).imagine(rng)
    return 2


def advised(name, rng):
    ck.advice(midgame(name, rng), budget=6000)
    return 1


WAYS = {way.__name__: way for way in (played, simulated, read, advised)}


def serve():
    """For each line of input, print a rate. It uses only what every release has."""
    for line in sys.stdin:
        name, way, seed = line.split()
        run = uno if name == "uno" else partial(WAYS[way], name)
        start = time.process_time()
        print(run(Random(int(seed))) / (time.process_time() - start), flush=True)


def against(checkout):
    """Both checkouts take turns at the same work, so that a busy machine slows both alike."""

    def worker(root):
        command, env = [sys.executable, __file__, "--serve"], {**os.environ, "PYTHONPATH": root}
        return subprocess.Popen(
            command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def rate(side, *words):
        print(*words, file=side.stdin, flush=True)
        return float(side.stdout.readline())

    print(
        "| Speed, to the other checkout | "
        + " | ".join(WAYS)
        + " | played, to UNO | simulated, to UNO |"
    )
    print("|---" + "|---:" * 6 + "|")
    with worker(str(Path(__file__).parents[2])) as ours, worker(str(checkout)) as theirs:
        for name in GAMES:
            rows = []
            for seed in range(2 * ROUNDS - 1):
                peer = rate(ours, "uno", "played", seed)
                pairs = [[rate(side, name, way, seed) for side in (ours, theirs)] for way in WAYS]
                rows.append([*(a / b for a, b in pairs), *(a / peer for a, _b in pairs[:2])])
            ratios = [f"{median(column):.2f}×" for column in zip(*rows, strict=True)]
            print(f"| {name} | {' | '.join(ratios)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve:
        serve()
    elif not arguments.against:
        rates()
        scaling()
    elif (arguments.against / "cardkit").is_dir():
        against(arguments.against.resolve())
    else:
        parser.error(f"{arguments.against} has no cardkit folder.")
