"""Ways to account for an exact answer, simplest first. One that does not apply yields nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb, prod

from cardkit.cards import Card
from cardkit.display import blocks
from cardkit.display.blocks import formula, say
from cardkit.display.numbers import decimal, fraction, percent
from cardkit.errors import BadInput
from cardkit.i18n import Messages
from cardkit.names import card_label, card_name
from cardkit.odds.nodes import Leaf
from cardkit.odds.working.facts import Facts, whole
from cardkit.odds.working.ways import (
    Account,
    all_ways,
    favourable_ways,
    spread,
    table_of_ways,
    times,
)

_ = Messages(__file__)


def settled(facts: Facts) -> Account:
    if not facts.slots:
        yield say(_("No face-down card bears on this, so nothing is left to chance."))


def lit_cards(facts: Facts) -> Account:
    if not facts.urn or len(facts.slots) > 1 or facts.plan.waits:
        return
    values = facts.results([[group] for group in range(len(facts.sizes))])
    good = {card for g, v in zip(facts.urn.groups, values, strict=True) if v for card in g.cards}
    copies = Counter(facts.plan.knowledge.pools[facts.urn.cells[0].pool].candidates)
    yield say(_("The card is any one of these. The favourable ones are marked."))
    yield blocks.cards((card_label(c), card_name(c), n, c in good) for c, n in copies.items())
    lit = sum(copies[card] for card in good)
    yield formula(_("Favourable cards: {k} out of {n}", k=lit, n=len(facts.heap)))


def complement(facts: Facts) -> Account:
    """For "at least one", and for "none", which is its first step."""
    if not facts.urn or facts.plan.waits or len(facts.urn.cells) > 1 or len(facts.sizes) != 2:
        return
    size, heap = len(facts.slots), len(facts.heap)
    for group in sorted((0, 1), key=facts.sizes.__getitem__):
        others = facts.sizes[1 - group]
        counts = range(min(size, facts.sizes[group]) + 1)
        if others < size or facts.labels[group] == _("other"):
            continue
        none, *some = facts.results([[group] * k + [1 - group] * (size - k) for k in counts])
        if none in some or (none and size <= 3):
            continue
        if not none:
            yield say(_("It is easier to work out the opposite: that there is none."))
        yield say(
            _(
                "For there to be no “{what}” card, each face-down card must be one of the others. "
                "These are {k} of the {n} at first, and both numbers drop by one with each card.",
                what=facts.labels[group],
                k=others,
                n=heap,
            )
        )
        miss = Fraction(comb(others, size), comb(heap, size))
        yield formula(f"{times([(others - n, heap - n) for n in range(size)])} = {miss}")
        if not none:
            yield say(_("Every other deal has at least one."))
            yield formula(f"1 − {miss} = {1 - miss}")
        return


def tree(facts: Facts) -> Account:
    size = len(facts.slots)
    if not facts.urn or facts.plan.waits or size not in (2, 3) or len(facts.sizes) ** size > 9:
        return
    dealt = [slot for cell in facts.urn.cells for slot in cell.slots]
    order = sorted(range(len(facts.sizes)), key=facts.sizes.__getitem__)
    draws = [
        draw
        for draw in product(order, repeat=size)
        if all(draw.count(group) <= facts.sizes[group] for group in draw)
    ]
    values = facts.results([[draw[facts.slots.index(slot)] for slot in dealt] for draw in draws])
    total = prod(len(facts.heap) - n for n in range(size))
    paths, favourable = [], []
    for draw, value in zip(draws, values, strict=True):
        left = [facts.sizes[group] - draw[:n].count(group) for n, group in enumerate(draw)]
        steps = [f"{facts.labels[g]} ({left[n]}/{len(facts.heap) - n})" for n, g in enumerate(draw)]
        paths.append((tuple(steps), f"{prod(left)}/{total}", bool(value)))
        favourable += [prod(left)] * bool(value)
    yield say(
        _(
            "Turn the face-down cards over one at a time. Multiply the chances along each path, "
            "then add up the ticked paths."
        )
    )
    yield blocks.tree(paths)
    if len(favourable) > 1:
        yield formula(
            f"{' + '.join(f'{n}/{total}' for n in favourable)} = {sum(favourable)}/{total}"
        )


def combinations(facts: Facts) -> Account:
    """Hands with the same pattern, such as three of one species and two of another, share a row."""
    size = len(facts.slots)
    if not facts.urn or facts.plan.waits or len(facts.urn.cells) > 1:
        return
    sizes, groups = facts.sizes, range(len(facts.sizes))
    if comb(size + len(sizes) - 1, size) * size > 100_000:
        return
    if len(sizes) == 1 or any(leaf.how == "total" for leaf in facts.leaves):
        return
    hands = [Counter(hand) for hand in combinations_with_replacement(groups, size)]
    hands = [hand for hand in hands if all(hand[group] <= sizes[group] for group in hand)]
    values = facts.results([list(hand.elements()) for hand in hands])
    patterns: dict[tuple[tuple[int, int], ...], list[Counter[int]]] = {}
    for hand, value in zip(hands, values, strict=True):
        if value:
            key = tuple(sorted(((sizes[group], k) for group, k in hand.items()), reverse=True))
            patterns.setdefault(key, []).append(hand)
    rows = []
    for pattern, alike in patterns.items():
        parts = sorted(alike[0].items(), key=lambda part: sizes[part[0]])
        short = [facts.labels[group] for group, k in parts for _copy in range(k)]
        long = [f"{facts.labels[group]} (×{k})" for group, k in parts]
        example = " · ".join(short if size <= 6 else long)
        if alike[1:]:
            example = _("{n} patterns like {hand}", hand=example, n=len(alike))
        factors = [f"C({sizes[group]},\u00a0{k})" for group, k in parts]
        ways = len(alike) * prod(comb(n, k) for n, k in pattern)
        rows.append((ways, example, " × ".join([str(len(alike))] * bool(alike[1:]) + factors)))
    rows.sort(key=lambda row: -row[0])
    if rows[9:]:
        rows[8:] = [(sum(row[0] for row in rows[8:]), _("all other favourable hands"), "")]
    yield from all_ways(facts)
    if rows:
        cells = [(example, f"{how} = " * bool(how) + whole(ways)) for ways, example, how in rows]
        yield blocks.table([_("Favourable hand"), _("Ways")], cells)
    yield favourable_ways(facts, sum(row[0] for row in rows))


def natural_frequencies(facts: Facts) -> Account:
    question = facts.question
    if question.given is None:
        return
    outcomes, (event, given) = question.outcomes, question.roots
    try:
        pairs = zip(map(bool, outcomes[given]), map(bool, outcomes[event]), strict=True)
    except (BadInput, TypeError):
        return  # the event has no meaning outside its condition
    cells = Counter[tuple[bool, bool]]()
    for pair, weight in zip(pairs, outcomes.weights, strict=True):
        cells[pair] += weight
    total = cells.total()
    if total <= 10**7 and not facts.plan.waits:
        yield say(_("Sort all {n} equally likely deals by A and by B.", n=whole(total)))
        counts = dict(cells)
    else:
        deals = next(10**n for n in range(3, 10**4) if 10**n * facts.total >= 500 * total)
        yield say(_("Out of {n} deals, expect about this many of each sort.", n=whole(deals)))
        counts = {pair: round(Fraction(deals * ways, total)) for pair, ways in cells.items()}

    def count(a: Sequence[bool], b: Sequence[bool]) -> str:
        number = sum(counts.get(pair, 0) for pair in product(a, b))
        return "< 1" if not number and any(cells[pair] for pair in product(a, b)) else whole(number)

    sides = [[True], [False], [True, False]]
    labels = zip(["A", _("not A"), _("All")], sides, strict=True)
    rows = [[label, *(count(a, b) for b in sides)] for label, a in labels]
    yield blocks.table(["", "B", _("not B"), _("All")], rows, lit=[0])
    yield say(_("We are told that A happens, so only its row counts."))
    yield formula(_("B happens in {k} of those {n}", k=rows[0][1], n=rows[0][3]))


def mean_of_each(facts: Facts) -> Account:
    leaf = facts.node
    if not facts.urn or not isinstance(leaf, Leaf) or leaf.how not in ("total", "count"):
        return
    seen = sum(leaf.values[card] for card in leaf.cards.values() if isinstance(card, Card))
    worth, heap, size = sum(leaf.values[c] for c in facts.heap), len(facts.heap), len(facts.slots)
    yield say(
        _(
            "Together the {n} unseen cards count for {worth}. So a face-down card counts for "
            "{worth} ÷ {n} on average, wherever it lies.",
            n=heap,
            worth=decimal(worth),
        )
    )
    start = f"{decimal(seen)} + " if seen else ""
    if seen:
        yield say(_("The cards that are known add {seen}.", seen=decimal(seen)))
    mean = seen + size * Fraction(worth, heap)
    yield formula(f"{start}{size} × {decimal(worth)} ÷ {heap} = {fraction(mean)}")


def gaps(facts: Facts) -> Account:
    leaf = facts.node
    if not facts.urn or not isinstance(leaf, Leaf) or leaf.how != "wait":
        return
    heap, hits = len(facts.heap), sum(leaf.values[card] for card in facts.heap)
    if hits and len(leaf.cards) == len(leaf.unseen) >= heap - hits:
        yield say(
            _(
                "Lay the {n} unseen cards in a row. The matching ones ({hits}) cut the others "
                "({others}) into {gaps} stretches, all of the same length on average. The wait is "
                "the first stretch, and then the matching card.",
                n=heap,
                hits=hits,
                others=heap - hits,
                gaps=hits + 1,
            )
        )
        yield formula(f"{heap - hits} ÷ {hits + 1} + 1 = {Fraction(heap + 1, hits + 1)}")


def weighted_sum(facts: Facts, mean: Fraction | None = None) -> Account:
    """The mean by its definition, or, given the mean, the variance."""
    yield from spread(facts)
    shares = {value: facts.share(weight) for value, weight in facts.weights_of(facts.root).items()}
    if mean is None:
        yield say(_("Multiply each value by its chance, and add up."))
        terms = [f"{decimal(+value)} × {percent(p)}" for value, p in shares.items()]
    else:
        yield say(_("Square each value’s distance from the mean, multiply by its chance, and add."))
        terms = [f"{decimal(abs(value - mean))}² × {percent(p)}" for value, p in shares.items()]
        yield formula(_("mean: {mean}", mean=decimal(mean)))
    terms = [f"({term})" if term[0] == "−" else term for term in terms]
    yield formula(" + ".join([*terms[:3], "…", terms[-1]] if terms[6:] else terms))


FOR_CHANCES = (
    settled,
    natural_frequencies,
    lit_cards,
    complement,
    tree,
    combinations,
    table_of_ways,
)
FOR_MEANS = (settled, mean_of_each, gaps, weighted_sum)
