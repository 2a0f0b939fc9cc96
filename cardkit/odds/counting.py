"""Exact counting: deal group by group, in whole numbers, merging equal partial results.

A partial result is the room left in each cell and the sum so far on each axis. Axes with few gaps,
such as totals, share one long integer whose digits are the numbers of ways for each sum: adding
to all those sums at once is a single shift. The other axes are packed into a dictionary's key.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import comb, factorial, prod

from cardkit.errors import BadInput
from cardkit.odds import hands, repeats
from cardkit.odds.nodes import Columns, Leaf, Outcomes
from cardkit.odds.plan import Cell, Group, Plan, Run, Spun

MAX_OUTCOMES = 500_000
MAX_BYTES = 150_000_000

Ways = dict[int, int]


class TooLarge(BadInput):
    """Counting would take more work than was allowed."""


def count(plan: Plan, budget: int) -> Outcomes:
    """Every outcome and its number of ways. A unit of `budget` is about a microsecond's work."""
    counter = _Counter(plan, budget)
    spend = counter.spend
    if outcomes := hands.most_alike(plan, spend) or repeats.most_alike(plan, spend):
        return outcomes
    outcomes = counter.deal_cards()
    for index, spun in enumerate(plan.spins):
        if spun.cause and any(part in plan.waits for part in spun.cause.walk()):
            outcomes = counter.add_waits(outcomes, unspun=plan.spins[index:])
        outcomes = repeats.spin(plan, spun, outcomes, spend)
    return counter.add_waits(outcomes)


class _Counter:
    def __init__(self, plan: Plan, budget: int) -> None:
        self.plan, self.budget = plan, float(budget)

    def deal_cards(self) -> Outcomes:
        plan = self.plan
        if not plan.runs:
            return Outcomes({axis: [0] for axis in plan.axes}, [1])
        self.lay_out()
        if outcomes := hands.list_hands(plan):
            return outcomes
        self.spend(sum(map(self.forecast, plan.runs)))
        ways = {0: 1}
        for run in plan.runs:
            ways = self.deal(run, ways)
        return self.unpack(ways)

    def lay_out(self) -> None:
        """Give each axis its place, in the key or in the long integer."""
        plan = self.plan
        self.width = prod(map(_hands, plan.runs)).bit_length() // 8 + 1
        axes = range(len(plan.axes))
        self.floors, self.spans, values = [0 for _ in axes], [1 for _ in axes], [1 for _ in axes]
        self.lows: dict[tuple[int, int], list[int]] = {}
        bags = 1
        for run in plan.runs:
            for index, cell in enumerate(run.cells):
                size = len(cell.slots)
                rows = [(g.adds[index], len(g.cards)) for g in run.groups if index in g.adds]
                bags *= _bags(size, rows)
                lows = self.lows[id(run), index] = []
                for axis in axes:
                    column = sorted([(adds[axis], copies) for adds, copies in rows], reverse=True)
                    lows.append(low := column[-1][0])
                    self.floors[axis] += low * size
                    self.spans[axis] += _highest(size, column) - low * size
                    values[axis] *= _bags(size, column)
        dense = [axis for axis in axes if self.spans[axis] <= 4 * values[axis]]
        sizes = [self.spans[a] if a in dense else min(values[a], self.spans[a]) for a in axes]
        self.dense = dense if prod(sizes) <= 4 * bags else []
        self.strides, self.keys, self.digits = [], 1, 1
        for axis, span in enumerate(self.spans):
            self.strides.append(self.digits if axis in self.dense else self.keys)
            self.digits *= span if axis in self.dense else 1
            self.keys *= 1 if axis in self.dense else span
        outcomes = min(prod(sizes), bags)
        # A bag costs more the longer it is, and usually goes through a user's function.
        each = 1 + sum(len(leaf.cards) for leaf in plan.bags.values()) // 4
        self.spend(outcomes * each, too_many=outcomes > MAX_OUTCOMES)
        self.step_cost = 0.25 + self.digits * self.width / 3000

    def spend(self, work: float, too_many: bool = False) -> None:
        if too_many or work > self.budget:
            raise TooLarge(
                "This question is too large to count exactly. Leave out method= for an estimate, "
                "or ask about fewer cards, or give map() a by= with fewer values."
            )
        self.budget -= work

    def forecast(self, run: Run) -> float:
        """The work of dealing a run, so that a hopeless count is refused before it starts."""
        *sizes, largest = sorted(len(cell.slots) for cell in run.cells)
        spare = sum(len(group.cards) for group in run.groups) - sum(sizes) - largest
        rooms = prod(size + 1 for size in sizes) * (min(largest, spare) + 1)
        states, steps = 1, 0
        for group, copies in _steps(run)[:-1]:
            moves = _moves(run, group, copies)
            steps += states * moves
            states = min(rooms, states * moves)
        self.spend(0, too_many=steps > 1e9 or 2 * states * self.digits * self.width > MAX_BYTES)
        return steps * self.step_cost + 3 * states * len(run.cells)

    def deal(self, run: Run, ways: Ways) -> Ways:
        sizes = [len(cell.slots) for cell in run.cells]
        # The room in each cell is a field of bits whose top bit is lost if it is overdrawn.
        bits = max(sizes).bit_length() + 1
        top = bits * len(sizes)
        guards = sum(1 << bits * cell + bits - 1 for cell in range(len(sizes)))
        units = [(1 << bits * cell) + (1 << top) for cell in range(len(sizes))]
        states = {guards + sum(map(int.__mul__, sizes, units)): ways}
        left = sum(len(group.cards) for group in run.groups)
        for group, copies in _steps(run):
            left -= copies
            one = {cell: (units[cell], *self._offsets(run, group, cell)) for cell in group.adds}
            moves = list(_shares(one, copies, [range(size + 1) for size in sizes])) if left else []
            after: dict[int, Ways] = defaultdict(dict)
            for room, before in states.items():
                if not left:
                    needs = [
                        room >> bits * cell & (1 << bits - 1) - 1 for cell in range(len(sizes))
                    ]
                    moves = list(_shares(one, copies, [range(n, n + 1) for n in needs]))
                if len(before) > 1:
                    cost = len(before) * min(len(moves), (room >> top) + 1) * self.step_cost
                    self.spend(cost, too_many=len(before) > MAX_OUTCOMES)
                for taken, step, shift, choices in moves:
                    rest = room - taken
                    if rest & guards == guards and 0 <= rest >> top <= left:
                        into = after[rest]
                        for key, number in before.items():
                            number = (number * choices if choices > 1 else number) << shift
                            key += step
                            into[key] = into[key] + number if key in into else number
            states = after
        return states[guards]

    def _offsets(self, run: Run, group: Group, cell: int) -> tuple[int, int]:
        """How far one card moves the key, and the long integer."""
        offsets = [0, 0]
        for axis, low in enumerate(self.lows[id(run), cell]):
            offsets[axis in self.dense] += (group.adds[cell][axis] - low) * self.strides[axis]
        return offsets[0], offsets[1] * self.width * 8

    def unpack(self, ways: Ways) -> Outcomes:
        keys, places, weights = list(ways), [], list(ways.values())
        if self.dense:
            keys, weights, width = [], [], self.width
            for key, number in ways.items():
                data = number.to_bytes(number.bit_length() // 8 + 1, "little")
                for start in range(0, len(data), width):
                    if weight := int.from_bytes(data[start : start + width], "little"):
                        keys.append(key)
                        places.append(start // width)
                        weights.append(weight)
        outcomes = Outcomes({}, weights)
        for axis, node in enumerate(self.plan.axes):
            stride, span, floor = self.strides[axis], self.spans[axis], self.floors[axis]
            packed = places if axis in self.dense else keys
            outcomes.columns[node] = [code // stride % span + floor for code in packed]
        return outcomes

    def add_waits(self, outcomes: Outcomes, unspun: Sequence[Spun] = ()) -> Outcomes:
        """Split each outcome by the order of its cards, which only waits can see.

        Once it is known what a cell holds, every order is as likely, for spins as for cards.
        """
        later = {spun.experiment.zone for spun in unspun}
        waits = [wait for wait in self.plan.waits if wait not in outcomes.columns]
        straddling = (len({zone in later for zone, _ in wait.unseen}) > 1 for wait in waits)
        self.spend(0, too_many=any(straddling))
        waits = [wait for wait in waits if later.isdisjoint(zone for zone, _ in wait.unseen)]
        if not waits:
            return outcomes
        waited = {slot for wait in waits for slot in wait.unseen}
        urns = [urn for urn in self.plan.urns if not waited.isdisjoint(urn[0].slots)]
        cells = [cell for cell, _ in urns]
        contents = list(zip(*(outcomes[axis] for _, axis in urns), strict=True))
        if waits[1:]:
            # Until the last wait ends, the others' places and the matches met are all kept.
            cards = len({slot for wait in waits for slot in wait.unseen})
            hits = [sum(wait.values.get(c, 0) for c in self.plan.knowledge.deck) for wait in waits]
            states = prod(cards * min(cards, n + 1) for n in sorted(hits)[:-1])
            self.spend(0, too_many=2 * len(set(contents)) * cards * states > self.budget)
        orders = {content: self._orders(content, waits, cells) for content in set(contents)}
        size = sum(len(orders[content]) for content in contents)
        self.spend(size, too_many=size > MAX_OUTCOMES // 4)
        rows = [(row, *o) for row, content in enumerate(contents) for o in orders[content].items()]
        columns: Columns = {
            axis: [old[row[0]] for row in rows] for axis, old in outcomes.columns.items()
        }
        for index, wait in enumerate(waits):
            columns[wait] = [firsts[index] for _, firsts, _ in rows]
        return Outcomes(columns, [outcomes.weights[row] * ways for row, _, ways in rows])

    def _orders(
        self, content: tuple[int, ...], waits: Sequence[Leaf], cells: Sequence[Cell]
    ) -> Counter[tuple[int, ...]]:
        """Turn the cards over one by one, and count where each wait ends."""
        plan, which = self.plan, [*map(self.plan.waits.index, waits)]
        sorts = [(sort, [marks[n] for n in which]) for sort, marks in enumerate(plan.sorts)]
        places = [{slot: n for n, slot in enumerate(wait.cards, 1)} for wait in waits]
        urn_of = {slot: urn for urn, cell in enumerate(cells) for slot in cell.slots}
        start = tuple(wait.first_seen() for wait in waits)
        slots = [s for s in dict.fromkeys(s for place in places for s in place) if s in urn_of]
        at = [tuple(place.get(slot, plan.base) for place in places) for slot in slots]
        soonest = [(plan.base,) * len(places)]
        for row in at[:0:-1]:
            soonest.append(tuple(map(min, row, soonest[-1])))
        left = [len(cell.slots) for cell in cells]
        rest = prod(map(factorial, left))
        urns = tuple(code // plan.base**sort % plan.base for code in content for sort, _ in sorts)
        states, ended = {(urns, start): 1}, Counter[tuple[int, ...]]()
        for slot, here in zip(slots, at, strict=True):
            urn, later = urn_of[slot], soonest.pop()
            rest //= left[urn]
            left[urn] -= 1
            self.spend(len(states) * len(sorts) * (2 + rest.bit_length() / 500))
            after: dict[tuple[tuple[int, ...], tuple[int, ...]], int] = defaultdict(int)
            for (urns, firsts), ways in states.items():
                for sort, marks in sorts:
                    if copies := urns[index := urn * len(sorts) + sort]:
                        ends = tuple(map(_sooner, firsts, here, marks))
                        if all(map(int.__le__, ends, later)):
                            ended[ends] += ways * copies * rest
                        else:
                            less = (*urns[:index], copies - 1, *urns[index + 1 :])
                            after[less, ends] += ways * copies
            states = after
        return ended


def _sooner(first: int, here: int, matches: bool) -> int:
    return here if matches and here < first else first


def _hands(run: Run) -> int:
    """An upper bound on the ways to fill a run's cells, which is exact unless pools nest."""
    ways, left = 1, sum(len(group.cards) for group in run.groups)
    for cell in run.cells:
        ways *= comb(left, len(cell.slots))
        left -= len(cell.slots)
    return ways


def _bags(size: int, rows: Sequence[tuple[object, int]]) -> int:
    """An upper bound on the distinct hands of `size` cards, from (value, copies) pairs."""
    sorts = len({value for value, _ in rows})
    size = min(size, sum(copies for _, copies in rows) - size)
    return min(comb(size + sorts - 1, size), prod(copies + 1 for _, copies in rows))


def _highest(size: int, column: list[tuple[int, int]]) -> int:
    total = 0
    for value, copies in column:
        total += value * min(size, copies)
        size -= min(size, copies)
    return total


def _moves(run: Run, group: Group, copies: int) -> int:
    if len(run.cells) == 1:
        return min(len(run.cells[0].slots), copies) + 1
    limits = (min(len(run.cells[cell].slots), copies) + 1 for cell in group.adds)
    return min(prod(limits), comb(copies + len(group.adds), copies))


def _steps(run: Run) -> list[tuple[Group, int]]:
    """Deal a group at once or card by card, whichever is less work. The last just fills up."""
    *groups, last = sorted(run.groups, key=lambda group: (-len(group.adds), len(group.cards)))
    if len(run.cells) == 1:
        return [(group, len(group.cards)) for group in [*groups, last]]
    steps = []
    for index, group in enumerate(groups):
        copies = len(group.cards)
        singly = index and _moves(run, group, copies) > copies * (len(group.adds) + 1)
        steps += [(group, 1)] * copies if singly else [(group, copies)]
    return [*steps, (last, len(last.cards))]


def _shares(
    one: dict[int, tuple[int, int, int]], copies: int, amounts: list[range]
) -> Iterator[tuple[int, int, int, int]]:
    """Each way to share out cards: the room taken, both offsets, and the choices of cards."""
    shares = [(0, 0, 0, 1, copies)]
    for cell, (unit, step, shift) in one.items():
        shares = [
            (a + n * unit, b + n * step, c + n * shift, choices * comb(left, n), left - n)
            for a, b, c, choices, left in shares
            for n in range(amounts[cell].start, min(amounts[cell].stop, left + 1))
        ]
    return (share[:4] for share in shares)
