"""What does "Guess the odds" add to a repaint? Prints a table of docs/benchmarks.md.

python -m tests.benchmarks.guesses
"""

import time
from collections import defaultdict
from random import Random
from statistics import median

import cardkit as ck
from cardkit.games import GAMES
from cardkit_widgets.live.guesses import KEPT, Guess, wager_for
from tests.widgets.table.helpers import table

DEALS, REPEATS = 20, 5
STATES = {"Off": None, "On": 0, f"On, {KEPT} guesses kept": KEPT}


def milliseconds(work):
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def pages(name, seed):
    """The same position in each state, a few sensible moves in, with seat 0 to move."""
    game, rng = ck.new_game(name, 2, seed), Random(seed)
    while not game.scored and (game.move_number < 4 or game.turn != 0):
        game.play(ck.bot("sensible")(game.view(game.turn), rng))
    for label, kept in STATES.items():
        page = table(game.copy())
        page.live.coach.guesses = [Guess(n % 100, n % 97) for n in range(kept or 0)]
        page.act("use_guess", kept is not None)
        page.act("memorised")
        page.settle()
        yield label, page


def row(name):
    times = defaultdict(list)
    for seed in range(DEALS):
        tables = dict(pages(name, seed))
        for _ in range(REPEATS):
            for label, page in tables.items():  # in turn, so that a busy machine slows all alike
                times[label].append(milliseconds(page.refresh))
        presenter = tables["On"].presenter
        for move in [move for move in presenter.view.moves() if [*presenter.wagers(move)]][:1]:
            times["asking"].append(milliseconds(lambda p=presenter, m=move: wager_for(p, m, [])))
        for page in tables.values():
            page.live.close()
    return [name, *(f"{median(times[label]):.1f}" for label in (*STATES, "asking"))]


def main():
    head = "Median, ms", *STATES, "Choosing a question"
    print("|", " | ".join(head), "|\n|---|" + "---:|" * (len(head) - 1))
    for name in GAMES:
        print("|", " | ".join(row(name)), "|", flush=True)


if __name__ == "__main__":
    main()
