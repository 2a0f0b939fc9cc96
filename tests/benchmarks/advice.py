"""How near is advice to long full play-outs, and how fast? Prints a table of docs/benchmarks.md.

python -m tests.benchmarks.advice [--positions 40] [--keep FILE] [--against CHECKOUT] [GAME ...]
"""

import argparse
import json
import time
from math import hypot
from pathlib import Path
from random import Random
from statistics import fmean, variance

import cardkit as ck
from cardkit.bots.sensible import strategy_of
from cardkit.games import GAMES
from tests.benchmarks.checkouts import in_checkout

SENSIBLE, OTHERS = ck.bot("sensible"), 2


def position(name, players, number):
    """A choice in a game's first rounds, made by a player who slips in one move out of six."""
    rng = Random(f"advice/{name}/{players}/{number}")
    game, seat, views = ck.new_game(name, players, rng.getrandbits(60)), number % players, []
    while not game.over and game.round <= (3 if name == "animalia" else 1):
        view = game.view(game.turn)
        if game.turn == seat and view.moves()[1:]:
            views.append(view)
        slips = game.turn == seat and rng.random() < 1 / 6
        game.play(rng.choice(view.moves()) if slips else SENSIBLE(view))
    return rng.choice(views) if views else position(name, players, number + 1000)


def full_playouts(view, moves, deals):
    """Each move's results on the same deals, played to the end with no network."""
    from cardkit.bots.playouts import play_on  # An older checkout may have none.

    rng, aim = Random(1), strategy_of(view.rules).aim(view)
    read, results = ck.reading(view, "sensible", budget=50_000), {move: [] for move in moves}
    for _deal in range(deals):
        deal = read.imagine(rng)
        for move, values in results.items():
            end, _work = play_on(deal.copy(), aim, move)
            values.append(aim.value(end, view.seat, view.scores))
    return results


def long_playouts(view, deals):
    """For the sensible move and two others: worth, its variance, and the variance of the gap."""
    usual, rows = SENSIBLE(view), ck.advice(view, budget=100).rows
    others = sorted(row.move for row in rows if row.move != usual and not row.same_as)
    others = Random(view.move_number).sample(others, min(OTHERS, len(others)))
    results = full_playouts(view, [usual, *others], deals)
    return {
        str(move): [
            fmean(values),
            variance(values) / deals,
            variance([a - b for a, b in zip(values, results[usual], strict=True)]) / deals,
        ]
        for move, values in results.items()
    }


def measure(name, players, references, settings):
    """The long play-outs' own noise is taken out of the errors, and allowed for in the cover."""
    worths, gaps, covered, seconds = [], [], [], 0
    for number, reference in references:
        view, start = position(name, players, number), time.process_time()
        advice = ck.advice(view, **settings)
        seconds += time.process_time() - start
        rows = {row.move: row for row in advice.rows if row.deals}
        usual_miss = rows[advice.sensible].value - reference[advice.sensible][0]
        for move, (worth, noise, gap_noise) in reference.items():
            if row := rows.get(move):
                worths.append((row.value - worth) ** 2 - noise)
                half = max(row.interval[1] - row.value, row.value - row.interval[0])
                covered.append(abs(row.value - worth) <= hypot(half, 1.96 * noise**0.5))
                if move != advice.sensible:
                    gaps.append((row.value - worth - usual_miss) ** 2 - gap_noise)
    scale = 100 if advice.is_chance else 1
    errors = [f"{scale * max(0, fmean(squares)) ** 0.5:#.3g}" for squares in (worths, gaps)]
    return [*errors, f"{100 * fmean(covered):.0f}", f"{1000 * seconds / len(references):.0f}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=40, help="for each size of table")
    parser.add_argument("--first", type=int, default=700, help="the number of the first position")
    parser.add_argument("--deals", type=int, default=1000, help="for each long play-out")
    parser.add_argument("--keep", type=Path, help="keeps the long play-outs for the next run")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="measures that one too")
    parser.add_argument("games", nargs="*", default=list(GAMES))
    args = parser.parse_args()
    lines = args.keep.read_text().splitlines() if args.keep and args.keep.exists() else []
    kept = dict(map(json.loads, lines))
    print("| Game | Seats | Error of a worth | Error of a gap | Covered, % | ms |")
    print("|---" * 6 + "|")
    for name in args.games:
        for players in 2, GAMES[name].seats[-1]:
            references = []
            for number in range(args.first, args.first + args.positions):
                if (key := f"{name}/{players}/{number}") not in kept:
                    kept[key] = long_playouts(position(name, players, number), args.deals)
                    if args.keep:
                        with args.keep.open("a") as file:
                            print(json.dumps([key, kept[key]]), file=file)
                references.append((number, kept[key]))
            runs = [(Path(), {"rivals": "sensible"}), (Path(), {})]
            runs += [(args.against, {})] if args.against else []
            found = [in_checkout(root, measure, name, players, references, s) for root, s in runs]
            cells = map(", ".join, zip(*found, strict=True))
            print("|", " | ".join([name, str(players), *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
