"""Exact odds beside Icepool, and sampling beside a plain loop. Prints Markdown tables.

    python tests/benchmarks/odds.py [TABLE ...]

Each time is the least processor time of several runs, from the list of cards to the fraction.
Every run is a fresh process, with both libraries imported and warmed on other decks, so no cache
holds the answer. Both sides must give the same fraction. Where the question is a Python function
of the hand, both call the same one.
"""

import multiprocessing
import operator
import random
import sys
import time
from functools import reduce
from itertools import combinations
from statistics import geometric_mean

import icepool

import cardkit as ck

FOUR, FIVE = "? ? ? ?", "? ? ? ? ?"
GABO = {"me": "3S 5H ? ?", "discard": "9D"}


def unseen(game, **zones):
    return ck.position(game, **zones).knowledge.pools[0].candidates


GABO_POINTS = [card.points for card in unseen("gabo", **GABO)]
PERLIN, ANIMALS = unseen("perlin"), [card.kind for card in unseen("animalia")]


def has_pair(points):
    return any(points.count(n) > 1 for n in points if n)


def has_addition(points):
    numbers = sorted(filter(None, points))
    return any(sum(s[:-1]) == s[-1] for size in (3, 4, 5) for s in combinations(numbers, size))


def has_either(points):
    return has_pair(points) or has_addition(points)


def most_medals(kinds):
    families = [kinds.count(kind) for kind in {*kinds} - {"owl"}]
    lone = families.count(1)
    return len(kinds) - lone + ("owl" in kinds and lone > 0)


def hand(game):
    return ck.position(game, me=FIVE)["me"]


def miaou(rivals):
    spot = ck.position("gabo", **GABO, **{f"r{n}": FOUR for n in range(rivals)})
    me = spot["me"].total()
    return reduce(operator.and_, (me < spot[f"r{n}"].total() for n in range(rivals)))


def owl(swap):
    cards = hand("animalia")
    events = cards.count("owl") == 1, cards.map(most_medals, by="kind") == 5
    return ck.P(*events[:: -1 if swap else 1]).exact


class Miaou(icepool.MultisetEvaluator):
    """Icepool at its fastest: the state is only how far each rival is above the caller."""

    def next_state(self, state, order, outcome, counts):
        mine, *rivals = counts
        gaps = state or (-8,) * len(rivals)
        return tuple(gap + outcome * (n - mine) for gap, n in zip(gaps, rivals, strict=True))

    def final_outcome(self, state, *args, **kwargs):
        return min(state) > 0


def ice_miaou(rivals):
    return Miaou().evaluate(icepool.Deck(GABO_POINTS).deal((2, *[4] * rivals))).probability(True)


def ice_points():
    return icepool.Deck([card.points for card in PERLIN]).deal(5)


def ice_hands(deal, function):
    return deal.expand().map(function, star=False)


def ice_owl(swap):
    both = ice_hands(icepool.Deck(ANIMALS).deal(5), lambda k: ("owl" in k, most_medals(k) == 5))
    return both.probability((True, True)) / both.marginals[0 if swap else 1].probability(True)


def ice_kings():
    return icepool.Deck([int(card == "king") for card in PERLIN]).deal(5).sum().probability(">=", 1)


EXACT = {
    "At least one king": (lambda: ck.P(hand("perlin").count("king") >= 1).exact, ice_kings),
    "A pair, built in": (
        lambda: ck.P(hand("perlin").most_alike(lambda card: card.points or None) >= 2).exact,
        lambda: ice_points().drop_outcomes([0]).largest_count().probability(">=", 2),
    ),
    "A pair, by a function": (
        lambda: ck.P(hand("perlin").map(has_pair, by="points")).exact,
        lambda: ice_hands(ice_points(), has_pair).probability(True),
    ),
    "An addition": (
        lambda: ck.P(hand("perlin").map(has_addition, by="points")).exact,
        lambda: ice_hands(ice_points(), has_addition).probability(True),
    ),
    "A pair or an addition": (
        lambda: ck.P(hand("perlin").map(has_either, by="points")).exact,
        lambda: ice_hands(ice_points(), has_either).probability(True),
    ),
    "Mean medals": (
        lambda: ck.E(hand("animalia").map(most_medals, by="kind")).exact,
        lambda: ice_hands(icepool.Deck(ANIMALS).deal(5), most_medals).mean(),
    ),
    "The owl, given five medals": (lambda: owl(False), lambda: ice_owl(False)),
    "Five medals, given the owl": (lambda: owl(True), lambda: ice_owl(True)),
    "Mean total of 3, 5, ?, ?": (
        lambda: ck.E(ck.position("gabo", **GABO)["me"].total()).exact,
        lambda: icepool.Deck(GABO_POINTS).deal(2).sum().mean() + 8,
    ),
    "A rival's total is under 15": (
        lambda: ck.P(ck.position("gabo", **GABO, rival=FOUR)["rival"].total() < 15).exact,
        lambda: icepool.Deck(GABO_POINTS).deal(4).sum().probability("<", 15),
    ),
    "Miaou, one rival": (lambda: ck.P(miaou(1)).exact, lambda: ice_miaou(1)),
    "Miaou, two rivals": (lambda: ck.P(miaou(2)).exact, lambda: ice_miaou(2)),
}


def screening():
    ill = ck.spins(1, {"ill": 1, "well": 99})[0].kind
    test = ill.then({"ill": {"+": 9, "-": 1}, "well": {"+": 1, "-": 19}})[0].kind
    return ck.P(ill == "ill", given=test == "+").exact


def ice_screening():
    tests = {"ill": {"+": 9, "-": 1}, "well": {"+": 1, "-": 19}}
    both = icepool.Die({"ill": 1, "well": 99}).map(
        lambda health: icepool.Die({(health, result): n for result, n in tests[health].items()})
    )
    return both.probability(("ill", "+")) / both.marginals[1].probability("+")


def shots():
    hits = ck.dice(1)[0].points.then(lambda skill: {1: skill, 0: 7 - skill}, n=20)
    return ck.P(hits.total() >= 10).exact


def ice_shots():
    hits = icepool.d(6).map(lambda skill: 20 @ icepool.Die({1: skill, 0: 7 - skill}))
    return hits.probability(">=", 10)


DICE = {
    "Three dice make 9": (
        lambda: ck.P(ck.dice(3).total() == 9).exact,
        lambda: (3 @ icepool.d(6)).probability(9),
    ),
    "A six in four rolls": (
        lambda: ck.P(ck.dice(4).count("6") >= 1).exact,
        lambda: (4 @ (icepool.d(6) == 6)).probability(">=", 1),
    ),
    "The total of 100 dice": (
        lambda: ck.P(ck.dice(100).total() >= 370).exact,
        lambda: (100 @ icepool.d(6)).probability(">=", 370),
    ),
    "A binomial of 1,000": (
        lambda: ck.P(ck.spins(1000, {1: 3, 0: 8}).total() <= 270).exact,
        lambda: (1000 @ icepool.Die({1: 3, 0: 8})).probability("<=", 270),
    ),
    "A shared birthday among 30": (
        lambda: ck.P(ck.dice(30, 365).most_alike() >= 2).exact,
        lambda: icepool.d(365).pool(30).largest_count().probability(">=", 2),
    ),
    "Three alike in five dice": (
        lambda: ck.P(ck.dice(5).most_alike() >= 3).exact,
        lambda: icepool.d(6).pool(5).largest_count().probability(">=", 3),
    ),
    "A screening test, reversed": (screening, ice_screening),
    "A die sets the chance of 20 shots": (shots, ice_shots),
}


def loop_miaou(rivals, deals):
    wins = 0
    for _ in range(deals):
        cards = random.sample(GABO_POINTS, 2 + 4 * rivals)
        mine = 8 + cards[0] + cards[1]
        wins += all(mine < sum(cards[n : n + 4]) for n in range(2, len(cards), 4))
    return wins / deals


def loop_kings(deals):
    return sum("king" in random.sample(PERLIN, 5) for _ in range(deals)) / deals


def sampled(event):
    return float(ck.P(event, method="sample", samples=DEALS))


DEALS = 100_000
SAMPLED = {
    "At least one king": (
        lambda: sampled(hand("perlin").count("king") >= 1),
        lambda: loop_kings(DEALS),
    ),
    "Miaou, four seats": (lambda: sampled(miaou(3)), lambda: loop_miaou(3, DEALS)),
    "Miaou, six seats": (lambda: sampled(miaou(5)), lambda: loop_miaou(5, DEALS)),
}
TABLES = {"Cards": EXACT, "Dice and stages": DICE, "Sampling": SAMPLED}


def warm_up():
    """Run the same code on other cards, so that a fresh process is not what gets timed."""
    cards = ck.position({1: 3, 2: 4, 30: 2}, a="? ?", b="? ?")
    ck.P(cards["a"].total() < cards["b"].total(), cards["a"].map(has_pair, by="points"))
    ck.P(cards["a"].count("1") >= 1), ck.E(cards["a"].most_alike())
    ck.P(cards["a"].map(has_pair, by="points")), ck.P(cards["a"].total() < 3, method="sample")
    deck = icepool.Deck({1: 3, 2: 4, 30: 2})
    deck.deal(2).sum().probability("<", 3), ice_hands(deck.deal(2), has_pair)
    deck.deal(2).drop_outcomes([1]).largest_count(), Miaou().evaluate(deck.deal((1, 1)))
    dice, die = ck.dice(2, 5), icepool.d(5)
    ck.P(dice.total() == 3), ck.P(dice.most_alike() >= 2), ck.P(dice.count("5") >= 1)
    ck.P(dice[0].points.then(lambda k: {"a": k, "b": 1})[0].kind == "a", dice[0].kind == "2")
    (2 @ (die == 5)).probability(">=", 1), die.pool(2).largest_count().probability(2)
    die.map(lambda k: icepool.Die({(k, "a"): k, (k, "b"): 1})).marginals[1].probability("a")


def run_once(table, name, side):
    function = TABLES[table][name][side]
    warm_up()
    sys.setrecursionlimit(10_000)  # Icepool adds 1,000 dice by recursion
    start = time.process_time()
    result = function()
    return time.process_time() - start, result


def timed(table, name, side):
    results = []
    while len(results) < 5 and sum(seconds for seconds, _ in results) < 3:
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            results.append(pool.apply(run_once, (table, name, side)))
    return min(results)


def main():
    for table in sys.argv[1:] or TABLES:
        questions = TABLES[table]
        peer = f"Icepool {icepool.__version__}" if questions is not SAMPLED else "`random.sample`"
        print(f"| {table} | cardkit, ms | {peer}, ms | Faster by |\n|---|---:|---:|---:|")
        ratios = []
        for name in questions:
            (ours, answer), (theirs, expected) = (timed(table, name, side) for side in (0, 1))
            assert abs(answer - expected) <= (0.015 if questions is SAMPLED else 0), name
            ratios.append(theirs / ours)
            print(f"| {name} | {ours * 1e3:,.2f} | {theirs * 1e3:,.2f} | {ratios[-1]:.1f}× |")
        print(f"| Geometric mean | | | {geometric_mean(ratios):.1f}× |\n", flush=True)


if __name__ == "__main__":
    main()
