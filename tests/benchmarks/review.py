"""Is the review sound, and what does it cost? Prints a table of docs/benchmarks.md.

python -m tests.benchmarks.review [--rounds 300] [--calls 100] [GAME ...]
"""

import argparse
import time
from random import Random
from statistics import mean, median, stdev

import cardkit as ck
from cardkit.analysis import review
from cardkit.games import GAMES


def one_round(name, player, seed):
    """Seat 0 is `player`, at a table of two or three."""
    game, rng = ck.new_game(name, 2 + seed % 2, seed), Random(seed)
    bots = [ck.bot(player), ck.bot("sensible"), ck.bot("sensible")]
    while not game.scored:
        game.play(bots[game.turn](game.view(game.turn), rng))
    return game


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def with_error(values):
    return f"{mean(values):+.3f} ± {stdev(values) / len(values) ** 0.5:.3f}"


def row(name, rounds, most_calls):
    reviews, seconds, advice, calls, overturned = {}, [], [], 0, 0
    for player in "sensible", "random":
        reviews[player] = []
        for seed in range(rounds):
            game = one_round(name, player, seed)
            found, took = timed(lambda game=game: ck.review(game))
            assert (
                abs(found.start + sum(s.luck for s in found.swings) + found.skill - found.result)
                < 1e-9
            )
            reviews[player].append(found)
            seconds.append(took)
            if seed % 10 == 0 and found.decisions:
                view = game.at(Random(seed).choice(found.decisions).step).view(0)
                advice.append(timed(lambda view=view: ck.advice(view))[1])
            mistakes = {d.step for d in found.decisions if d.is_mistake}
            if mistakes and calls < most_calls:
                deep = review.Review(found.view, budget=10 * review.BUDGET).todo
                again = [work() for work in deep[1:] if work.args[0].move_number in mistakes]
                calls += len(again)
                overturned += sum(not decision.is_mistake for decision in again)
    return [
        name,
        with_error([found.luck for found in reviews["sensible"]]),
        with_error([found.skill for found in reviews["sensible"]]),
        with_error([found.skill for found in reviews["random"]]),
        f"{overturned} of {calls}",
        f"{median(seconds):.2f} s ({median(seconds) / median(advice):.1f}×)",
        f"{max(seconds) / median(advice):.1f}×",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    parser.add_argument("--calls", type=int, default=100, help="mistakes to judge again")
    parser.add_argument("games", nargs="*", default=list(GAMES))
    args = parser.parse_args()
    head = (
        "Game",
        "Sensible luck",
        "Sensible skill",
        "Random skill",
        "Overturned",
        "Median cost",
        "Most",
    )
    print("|", " | ".join(head), "|\n|" + "---|" * len(head))
    for name in args.games:
        print("|", " | ".join(row(name, args.rounds, args.calls)), "|", flush=True)


if __name__ == "__main__":
    main()
