"""Ways to account for an exact answer, simplest first. One that does not apply yields nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, groupby, product
from math import comb, prod
from typing import Any

from cardkit.cards import Card
from cardkit.display.numbers import decimal, fraction, percent
from cardkit.errors import BadInput
from cardkit.i18n import Messages
from cardkit.names import card_label, card_name
from cardkit.odds.expressions import COMPARISONS, is_number
from cardkit.odds.nodes import Constant, Leaf, Node, Operation
from cardkit.odds.working import page
from cardkit.odds.working.facts import Facts, whole
from cardkit.odds.working.page import Block, formula, say

_ = Messages(__file__)

Account = Iterator[Block]
MAX_ROWS = 30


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
    yield page.cards((card_label(c), card_name(c), n, c in good) for c, n in copies.items())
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
        yield formula(f"{_times([(others - n, heap - n) for n in range(size)])} = {miss}")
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
    yield page.tree(paths)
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
        yield page.table([_("Favourable hand"), _("Ways")], cells)
    yield _favourable(facts, sum(row[0] for row in rows))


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
    yield page.table(["", "B", _("not B"), _("All")], rows, lit=[0])
    yield say(_("We are told that A happens, so only its row counts."))
    yield formula(_("B happens in {k} of those {n}", k=rows[0][1], n=rows[0][3]))


def table_of_ways(facts: Facts) -> Account:
    """The account that always applies: the ways for each value of what the event looks at."""
    node, root = facts.node, facts.root
    ways = sum(
        w for w, v in zip(facts.question.kept.weights, facts.question.values, strict=True) if v
    )
    yield from all_ways(facts)
    if isinstance(node, Operation) and isinstance(root, Operation) and root.symbol == node.symbol:
        parts = list(zip(node.args, root.args, strict=True))
        if node.symbol in "&|":
            parts = list(_joined(node, root))
        elif (
            node.symbol in COMPARISONS
            and node.args[1].unseen
            and isinstance(root.args[1], Constant)
        ):
            parts = [(Operation("number", "-", int.__sub__, node.args), root.args[0])]
        parts = [part for part in parts if part[0].unseen and not isinstance(part[1], Constant)]
        if len(parts) == 1:
            yield from values_table(facts, *parts[0])
        elif parts:
            yield from _joint_table(facts, parts)
    if not facts.plan.waits:
        yield _favourable(facts, ways)


def values_table(facts: Facts, node: Node, root: Node, chart: bool = True) -> Account:
    """Each value and its ways, with those that make an event happen ticked."""
    weights, question = facts.tally(root), facts.question
    pairs = zip(question.kept[root], question.values, strict=True)
    good = {value for value, happens in pairs if happens} if facts.chance else set()
    if root is not facts.root:
        yield say(_("Sort the deals by {what}.", what=facts.words.phrase(node)))
    if chart and len(weights) > 2:
        yield "", facts.chart(weights, node, good)
    rows = _ranges(list(weights), good)
    exact = not facts.plan.waits and facts.total < 10**12
    cells = []
    for row in rows:
        low, high = (facts.words.value(value, node) for value in (row[0], row[-1]))
        label = _("{low} to {high}", low=low, high=high) if row[1:] else low
        label = _("{n} other values", n=len(row)) if row[1:] and not is_number(row[0]) else label
        ways = sum(weights[value] for value in row)
        cells.append([label, *[whole(ways)] * exact, percent(facts.share(ways))])
    lit = [index for index, row in enumerate(rows) if row[0] in good]
    yield page.table([_("Value"), *[_("Ways")] * exact, _("Chance")], cells, lit)


def spread(facts: Facts) -> Account:
    yield from all_ways(facts)
    yield from values_table(facts, facts.node, facts.root)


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
    shares = {value: facts.share(weight) for value, weight in facts.tally(facts.root).items()}
    if mean is None:
        yield say(_("Multiply each value by its chance, and add up."))
        terms = [f"{decimal(+value)} × {percent(p)}" for value, p in shares.items()]
    else:
        yield say(_("Square each value’s distance from the mean, multiply by its chance, and add."))
        terms = [f"{decimal(abs(value - mean))}² × {percent(p)}" for value, p in shares.items()]
        yield formula(_("mean: {mean}", mean=decimal(mean)))
    terms = [f"({term})" if term[0] == "−" else term for term in terms]
    yield formula(" + ".join([*terms[:3], "…", terms[-1]] if terms[6:] else terms))


def all_ways(facts: Facts) -> Account:
    runs = facts.plan.runs
    if facts.plan.waits:
        yield say(
            _(
                "Turn the cards over in order. A wait ends at a card if all those before it miss "
                "and this one matches. With no match, it is one more than the cards in the row."
            )
        )
        if facts.urn and len(facts.sizes) == 2 and len(facts.leaves) == 1:
            leaf, heap = facts.leaves[0], len(facts.heap)
            hits = sum(leaf.values[card] for card in facts.heap)
            if len(leaf.cards) == len(leaf.unseen):
                for n in range(min(3, len(leaf.cards), heap - hits + 1)):
                    steps = [(heap - hits - k, heap - k) for k in range(n)] + [(hits, heap - n)]
                    yield formula(_("a wait of {n}: {chance}", n=n + 1, chance=_times(steps)))
    elif facts.question.given is not None:
        yield say(
            _("Keep only the {n} equally likely deals in which A happens.", n=whole(facts.total))
        )
    elif len(facts.slots) == 1 or any(run.cells[0].pool != run.cells[-1].pool for run in runs):
        yield say(
            _("The cards that matter can fall in {n} equally likely ways.", n=whole(facts.total))
        )
    else:
        factors = []
        for run in runs:
            left = sum(len(group.cards) for group in run.groups)
            for size in (len(cell.slots) for cell in run.cells):
                factors.append(f"C({left},\u00a0{size})" if size > 1 else str(left))
                left -= size
        text = _("Count the equally likely ways to deal the face-down cards that matter.")
        if "C" in "".join(factors):
            text += " " + _("C(n, k) is the number of ways to choose k cards out of n.")
        yield say(text)
        yield formula(f"{' × '.join(factors)} = {whole(facts.total)}")


def _favourable(facts: Facts, ways: int) -> Block:
    return formula(_("Favourable ways: {k} out of {n}", k=whole(ways), n=whole(facts.total)))


def _joined(node: Node, root: Node) -> Iterator[tuple[Node, Node]]:
    """The parts of ``a & b & c``, each beside its rewritten form."""
    assert isinstance(node, Operation) and isinstance(root, Operation)
    for part, rewritten in zip(node.args, root.args, strict=True):
        if getattr(rewritten, "symbol", "") == node.symbol and not part.name:
            yield from _joined(part, rewritten)
        else:
            yield part, rewritten


def _joint_table(facts: Facts, parts: list[tuple[Node, Node]]) -> Account:
    kept, weights, good = facts.question.kept, Counter[tuple[Any, ...]](), set()
    keys = zip(*(kept[root] for _node, root in parts), strict=True)
    for key, weight, happens in zip(keys, kept.weights, facts.question.values, strict=True):
        weights[key] += weight
        good |= {key} if happens else set()
    yield say(_("The parts are counted together, since one may bear on another."))
    for number, (node, _root) in enumerate(parts, 1):
        yield say(facts.words.phrase(node), f"({number})")
    rows = sorted(facts.question.in_order(weights), key=lambda key: key not in good)
    rows = rows if len(rows) <= 16 else [key for key in rows if key in good][:15]
    cells = [[*map(facts.words.value, key, (node for node, _root in parts))] for key in rows]
    ways = [weights[key] for key in rows]
    lit = [index for index, key in enumerate(rows) if key in good]
    for label, happens in [(_("other favourable cases"), True), (_("other cases"), False)]:
        if rest := sum(w for k, w in weights.items() if k not in rows and (k in good) == happens):
            lit += [len(cells)] * happens
            cells.append([label, *[""] * (len(parts) - 1)])
            ways.append(rest)
    head = [f"({number + 1})" for number in range(len(parts))]
    body = [[*row, percent(facts.share(n))] for row, n in zip(cells, ways, strict=True)]
    yield page.table([*head, _("Chance")], body, lit)


def _ranges(values: list[Any], good: set[Any]) -> list[list[Any]]:
    """One value to a row, or, when that is too long, ranges that never mix ticked and unticked."""
    if len(values) <= MAX_ROWS:
        return [[value] for value in values]
    runs = [list(run) for _lit, run in groupby(values, good.__contains__)]
    if all(map(is_number, values)):
        step = -(-len(values) // 10)
        return [run[start : start + step] for run in runs for start in range(0, len(run), step)]
    values = sorted(values, key=lambda value: value not in good)
    rest = groupby(values[2 * MAX_ROWS :], good.__contains__)
    return [[value] for value in values[: 2 * MAX_ROWS]] + [list(run) for _lit, run in rest]


def _times(fractions: list[tuple[int, int]]) -> str:
    terms = [f"{top}/{bottom}" for top, bottom in fractions]
    return " × ".join([*terms[:3], "…", terms[-1]] if terms[6:] else terms)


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
