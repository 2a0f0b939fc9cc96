"""Is the review sound, and what does it cost? Prints a table of docs/benchmarks.md.

python -m tests.benchmarks.review [--rounds 20] [--calls 10] [--against CHECKOUT] [GAME ...]
"""

import argparse
import time
from pathlib import Path
from random import Random
from statistics import mean, median, stdev

import cardkit as ck
from cardkit.analysis.review import Review
from cardkit.games import GAMES
from tests.benchmarks.checkouts import in_checkout

SLIPS = {"sensible": 0, "careless": 0.4, "random": 1}


def one_round(name, player, seed):
    """Seat 0 is `player`, at a table of two or three."""
    game, rng = ck.new_game(name, 2 + seed % 2, seed), Random(seed)
    while not game.scored:
        slips = game.turn == 0 and rng.random() < SLIPS[player]
        game.play(ck.bot("random" if slips else "sensible")(game.view(game.turn), rng))
    return game


def sensible_luck(name, seed):
    """With no skill to count, only the start needs a value."""
    found = Review(one_round(name, "sensible", seed).view(0), budget=2000)
    found.add(found.todo[0]())
    return found.luck


def is_overturned(found, decision):
    from tests.benchmarks.advice import full_playouts

    view = found.view.at(decision.step).with_moves()
    results = full_playouts(view, [decision.move, decision.better], 400)
    return sum(results[decision.move]) >= sum(results[decision.better])


def margin_and_time(name, rounds):
    """For a review that is not told who the rivals are."""
    games, start = (
        [one_round(name, "careless", seed) for seed in range(rounds)],
        time.process_time(),
    )
    reviews = [ck.review(game) for game in games]
    seconds, scale = (time.process_time() - start) / rounds, 100 if reviews[0].is_chance else 1
    return scale * median(found.skill_interval[1] - found.skill for found in reviews), seconds


def row(name, rounds, most_calls, checkouts):
    reviews, start = [], time.process_time()
    for seed in range(rounds):
        found = ck.review(one_round(name, "careless", seed), rivals="sensible")
        total = found.start + sum(swing.luck for swing in found.swings) + found.skill
        assert abs(total - found.result) < 1e-9
        reviews.append(found)
    seconds, scale = (time.process_time() - start) / rounds, 100 if found.is_chance else 1
    mistakes = [(found, d) for found in reviews for d in found.decisions if d.is_mistake]
    figures = [
        (scale * median(found.skill_interval[1] - found.skill for found in reviews), seconds)
    ]
    figures += [in_checkout(checkout, margin_and_time, name, rounds) for checkout in checkouts]
    calls = Random(1).sample(mistakes, min(most_calls, len(mistakes)))
    luck = [scale * sensible_luck(name, seed) for seed in range(10 * rounds if calls else 2)]
    return [
        name,
        f"{scale * median(found.skill for found in reviews):.1f}",
        ", ".join(f"±{margin:.3g}" for margin, _seconds in figures),
        f"{len(mistakes) / rounds:.1f}",
        f"{sum(is_overturned(*call) for call in calls)} of {len(calls)}",
        ", ".join(f"{seconds:.2f}" for _margin, seconds in figures),
        f"{mean(luck):+.2f} ± {stdev(luck) / len(luck) ** 0.5:.2f}",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--calls", type=int, default=10, help="mistakes to judge again")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="measures that one too")
    parser.add_argument("games", nargs="*", default=list(GAMES))
    args = parser.parse_args()
    head = "Game", "Skill", "Margin", "Mistakes", "Overturned", "Seconds", "Sensible luck"
    print("|", " | ".join(head), "|\n|" + "---|" * len(head))
    checkouts = [Path(), args.against] if args.against else [Path()]
    for name in args.games:
        print("|", " | ".join(row(name, args.rounds, args.calls, checkouts)), "|", flush=True)


if __name__ == "__main__":
    main()
