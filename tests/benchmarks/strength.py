"""How strong are the bots at two seats? Prints the table of docs/benchmarks.md.

python -m tests.benchmarks.strength --share 0.1              a quick look
python -m tests.benchmarks.strength [--against CHECKOUT]     the whole run
"""

import argparse
import json
import time
from pathlib import Path
from random import Random
from statistics import fmean

import cardkit as ck
from cardkit.odds.intervals import estimate
from tests.benchmarks.checkouts import in_checkout

LONGEST = 20_000
MATCHES = {
    # The seeds for each game. A seed is played twice, with the seats exchanged.
    ("sensible", "random"): {"gabo": 200, "animalia": 200, "ane": 200, "perlin": 200},
    ("search", "sensible"): {"gabo": 400, "animalia": 800, "ane": 250, "perlin": 1500},
}


def play(name, hero, other, seed, seat):
    """A shared win counts as half, and an unfinished game as a loss."""
    game, rng = ck.new_game(name, 2, seed), Random(2 * seed + seat)
    bots, seconds, decisions = {seat: ck.bot(hero), 1 - seat: ck.bot(other)}, 0, 0
    for _move in range(LONGEST):
        if game.over:
            break
        view, start = game.view(game.turn), time.process_time()
        chosen = bots[game.turn](view, rng)
        if game.turn == seat:
            seconds, decisions = seconds + time.process_time() - start, decisions + 1
        game.play(chosen)
    won = (seat in game.winners) / (len(game.winners) or 1)
    return {"key": [name, hero, other, seed, seat], "won": won, "ms": 1000 * seconds / decisions}


def milliseconds(name, hero, other, seeds):
    """For each of the hero's moves."""
    return fmean(play(name, hero, other, seed, seed % 2)["ms"] for seed in seeds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="of the games to play")
    parser.add_argument("--games", nargs="+", default=["gabo", "animalia", "ane", "perlin"])
    parser.add_argument("--seed", type=int, default=100_000, help="the first one")
    parser.add_argument("--log", type=Path, help="keeps each game, to resume a long run")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="times that one too")
    args = parser.parse_args()
    old = args.log.read_text().splitlines() if args.log and args.log.exists() else []
    done = {tuple(row["key"]): row for row in map(json.loads, old)}
    print("| Match | Game | Games | Won | 95 % interval | ms a move |")
    print("|---" * 6 + "|")
    for (hero, other), sizes in MATCHES.items():
        for name in args.games:
            seeds = range(args.seed, args.seed + max(1, round(sizes[name] * args.share)))
            keys = [(name, hero, other, seed, seat) for seed in seeds for seat in (0, 1)]
            for key in keys:
                if key not in done:
                    done[key] = play(*key)
                    if args.log:
                        with args.log.open("a") as log:
                            print(json.dumps(done[key]), file=log)
            wins, pairs = [float(done[key]["won"]) for key in keys], [key[3] for key in keys]
            low, high = estimate(wins, [1] * len(keys), pairs, chance=True).interval
            times = [fmean(done[key]["ms"] for key in keys)]
            if args.against and hero == "search":
                times += [in_checkout(args.against, milliseconds, name, hero, other, [*seeds[:12]])]
            cells = [
                f"{hero} v {other} | {name} | {len(keys)} | {100 * sum(wins) / len(wins):.1f} %",
                f"{100 * low:.1f} to {100 * high:.1f} %",
                ", ".join(f"{ms:.3g}" for ms in times),
            ]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
