"""Rewrite a question so that only what matters is dealt.

Every leaf but a wait becomes an *axis*: a whole number to which each unseen card adds. Unseen cards
that add alike form a *cell*, and faces that add alike form a *group*. Counting and sampling then
deal groups into cells, or spin for them, and never see the question.
"""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, repeat
from typing import Any

from cardkit.cards import Card
from cardkit.errors import BadInput
from cardkit.odds.expressions import COMPARISONS
from cardkit.odds.nodes import Constant, Leaf, Node, Operation, Slot, turn_over
from cardkit.odds.spinners import Experiment, Joint, Spinner

Weights = dict[Slot, tuple[int, ...]]
"""What each unseen card adds, for each of the plan's faces."""

Linear = tuple[Weights, int]


@dataclass(eq=False)
class Axis(Node):
    weights: Weights


@dataclass
class Cell:
    pool: int
    slots: list[Slot]


@dataclass
class Group:
    cards: list[Card]
    adds: dict[int, tuple[int, ...]]
    """For each cell of the run that these faces can be in, what one adds to each axis."""


@dataclass
class Run:
    """Pools that compete for the same faces. Cells and groups go from the narrowest pool up."""

    cells: list[Cell]
    groups: list[Group]


@dataclass
class Spun(Run):
    """The spins of one experiment. Nothing leaves its groups."""

    experiment: Experiment
    cause: Node | None

    def weights(self, spinner: Spinner) -> list[int]:
        return [sum(map(spinner.weights.get, group.cards, repeat(0))) for group in self.groups]


class _Row(tuple[int, ...]):
    """What each face adds. Thousands of spins can share one long row, so it keeps its hash."""

    @cached_property
    def _hash(self) -> int:
        return super().__hash__()

    def __hash__(self) -> int:
        return self._hash


class Plan:
    def __init__(self, source: Joint, roots: Sequence[Node]) -> None:
        self.source, self.knowledge = source, source.knowledge
        knowledge, self._causes = self.knowledge, _causes(source, roots)
        self.faces = list(dict.fromkeys(chain(*(pool.candidates for pool in knowledge.pools))))
        self._tables: dict[Node, dict[Card, Any] | None] = {}
        self._forms: dict[Node, Linear | None] = {}
        # `a < b` needs only the axis a - b, but three totals compared in pairs are best kept apart.
        merged = self._rewrite(roots, merge=True)
        if merged > 1 and self._rewrite(roots, merge=False) > merged:
            self._rewrite(roots, merge=True)
        self.cells = self._cells()
        self.urns = self._urns() if self.waits else []
        self.axes = list(self._axes.values())
        self.runs: list[Run] = []
        self.spins: list[Spun] = []
        for run in self._runs():
            if experiment := source.experiments.get(run.cells[0].slots[0][0]):
                cause = experiment.cause and self._lower(experiment.cause)
                self.spins.append(Spun(run.cells, run.groups, experiment, cause))
            else:
                self.runs.append(run)
        self.cells_asked = [cell for run in self.runs for cell in run.cells]

    def pool(self, slot: Slot) -> int:
        return self.knowledge.zones[slot[0]][slot[1]]  # type: ignore[return-value]

    def only_alike(self) -> tuple[Node, Leaf] | None:
        """The node that reads a `most_alike`, and its leaf, if the question reads nothing else."""
        if len(self.bags) != 1 or len(self.axes) > 1 or self.waits:
            return None
        ((read, leaf),) = self.bags.items()
        parts = (part for root in self.roots for part in root.walk())
        reads = {part for part in parts if isinstance(part, Operation) and part.symbol == "read"}
        has_sets = any(isinstance(value, frozenset) for value in leaf.ranks)
        return (read, leaf) if leaf.how == "alike" and reads == {read} and not has_sets else None

    def by_face(self, node: Node) -> dict[Card, Any] | None:
        """The value for each face, if the node depends on just one unseen card and never fails."""
        if node not in self._tables:
            self._tables[node] = None
            if len(node.unseen) == 1:
                (slot,) = node.unseen
                faces = list(dict.fromkeys(self.knowledge.pools[self.pool(slot)].candidates))
                try:
                    values = turn_over([node], {slot: faces}, len(faces))[node]
                except (BadInput, TypeError):
                    return None  # the condition may rule out the face at fault
                self._tables[node] = dict(zip(faces, values, strict=True))
        return self._tables[node]

    def _rewrite(self, roots: Sequence[Node], merge: bool) -> int:
        self._merge = merge
        self._axes: dict[Any, Axis] = {}
        self.waits: list[Leaf] = []
        self.bags: dict[Node, Leaf] = {}
        self._lowered: dict[Node, Node] = {}
        self.roots = [self._lower(root) for root in roots]
        for cause in self._causes:
            self._lower(cause)
        return len(self._axes)

    def _lower(self, node: Node) -> Node:
        if node not in self._lowered:
            self._lowered[node] = self._simplest(node)
        return self._lowered[node]

    def _simplest(self, node: Node) -> Node:
        if not node.unseen:
            return Constant(node.kind, turn_over([node], {}, 1)[node][0])
        if table := self.by_face(node):
            ranks = {value: rank for rank, value in enumerate(dict.fromkeys(table.values()))}
            weights = self._spread(node, {face: ranks[value] for face, value in table.items()})
            return self._read(weights, list(ranks).__getitem__)
        if (self._merge or isinstance(node, Leaf)) and (form := self._linear(node)):
            return self._read(form[0], partial(operator.add, form[1]))
        if isinstance(node, Leaf):
            if node.how != "wait":
                return self._bag(node)
            self.waits.append(node)
            return node
        assert isinstance(node, Operation)
        if self._merge and node.symbol in COMPARISONS and all(arg.unseen for arg in node.args):
            gap = Operation("number", "-", operator.sub, node.args)
            if self._linear(gap):
                return replace(node, args=(self._lower(gap), Constant("number", 0)))
        return replace(node, args=tuple(map(self._lower, node.args)))

    def _spread(self, node: Node, values: Any) -> Weights:
        return dict.fromkeys(sorted(node.unseen), _Row(map(values.get, self.faces, repeat(0))))

    def _axis(self, weights: Weights) -> Axis:
        return self._axes.setdefault(frozenset(weights.items()), Axis("number", weights))

    def _read(self, weights: Weights, decode: Any) -> Node:
        return Operation("any", "read", decode, (self._axis(weights),))

    def _linear(self, node: Node) -> Linear | None:
        """The node as a sum over unseen cards plus a constant, if it is one in whole numbers."""
        if node not in self._forms:
            self._forms[node] = self._as_sum(node)
        return self._forms[node]

    def _as_sum(self, node: Node) -> Linear | None:
        if not node.unseen:
            value = turn_over([node], {}, 1)[node][0]
            return ({}, value) if isinstance(value, int) else None
        values, seen = self.by_face(node), 0
        if isinstance(node, Leaf) and node.how in ("total", "count"):
            values = dict(node.values)
            seen = sum(values[card] for card in node.cards.values() if isinstance(card, Card))
        if values:
            whole = all(isinstance(value, int) for value in values.values())
            return (self._spread(node, values), seen) if whole else None
        if not isinstance(node, Operation) or node.symbol not in ("+", "-", "*"):
            return None
        a, b = map(self._linear, node.args)
        if not a or not b or (node.symbol == "*" and a[0] and b[0]):
            return None
        if node.symbol == "*":
            return _scale(a, b[1]) if a[0] else _scale(b, a[1])
        b = _scale(b, -1) if node.symbol == "-" else b
        both = {
            slot: tuple(map(operator.add, a[0][slot], b[0][slot])) for slot in a[0] if slot in b[0]
        }
        return a[0] | b[0] | both, a[1] + b[1]

    def _bag(self, leaf: Leaf) -> Node:
        """A bag is a sum too: each distinct value has its own digit, which counts its cards."""
        bits, ranked = len(leaf.cards).bit_length(), list(leaf.ranks)
        digits = {face: 1 << bits * leaf.ranks[value] for face, value in leaf.values.items()}
        seen = sum(digits[card] for card in leaf.cards.values() if isinstance(card, Card))
        decode = partial(_unpack_bag, leaf, ranked, bits, seen)
        read = self._read(self._spread(leaf, digits), decode)
        self.bags[read] = leaf
        return read

    def _cells(self) -> list[Cell]:
        """Every unseen card, sorted by pool and by what it adds to each axis."""
        cells: dict[Any, Cell] = {}
        axes = [axis.weights for axis in self._axes.values()]
        involved = {slot for weights in axes for slot in weights}
        for zone, cards in self.knowledge.zones.items():
            for index, pool in enumerate(cards):
                if isinstance(pool, int):
                    slot = zone, index
                    key = (pool, *[w.get(slot) for w in axes]) if slot in involved else pool
                    if key not in cells:
                        cells[key] = Cell(pool, [])
                    cells[key].slots.append(slot)
        return sorted(cells.values(), key=lambda cell: cell.pool)

    def _urns(self) -> list[tuple[Cell, Axis]]:
        """For each cell that a wait looks at, an axis with a digit for each sort of match."""
        marks = {
            face: tuple(wait.values.get(face, False) for wait in self.waits) for face in self.faces
        }
        self.sorts = sorted(set(marks.values()))
        self.base = sum(map(len, self.knowledge.zones.values())) + 1
        waited = {slot for wait in self.waits for slot in wait.unseen}
        digits = tuple(self.base ** self.sorts.index(marks[face]) for face in self.faces)
        return [
            (cell, self._axis(dict.fromkeys(cell.slots, digits)))
            for cell in self.cells
            if not waited.isdisjoint(cell.slots)
        ]

    def _runs(self) -> list[Run]:
        pools = self.knowledge.pools
        starts = [index for index, pool in enumerate(pools) if not pool.nested or not index]
        runs = []
        for start, end in zip(starts, [*starts[1:], len(pools)], strict=False):
            cells = [cell for cell in self.cells if start <= cell.pool < end]
            asked = [c for c in cells if any(c.slots[0] in axis.weights for axis in self.axes)]
            if asked:
                # Cards of a narrower pool take faces from the wider ones, asked about or not.
                cells = [cell for cell in cells if cell.pool < asked[-1].pool or cell in asked]
                runs.append(Run(cells, self._groups(cells, range(start, asked[-1].pool + 1))))
        return runs

    def _groups(self, cells: list[Cell], pools: range) -> list[Group]:
        nothing = (0,) * len(self.faces)
        adds = [
            zip(*(axis.weights.get(cell.slots[0], nothing) for axis in self.axes), strict=True)
            for cell in cells
        ]
        by_face = dict(zip(self.faces, zip(*adds, strict=True), strict=True))
        groups: list[Group] = []
        for pool in pools:
            cards: Any = self.knowledge.pools[pool].candidates
            if pool != pools[0]:
                cards = Counter(cards) - Counter(self.knowledge.pools[pool - 1].candidates)
                cards = cards.elements()
            first = sum(cell.pool < pool for cell in cells)
            alike: dict[tuple[Any, ...], list[Card]] = {}
            for card in cards:
                alike.setdefault(by_face[card][first:], []).append(card)
            groups += [Group(same, dict(enumerate(key, first))) for key, same in alike.items()]
        return groups


def _causes(source: Joint, roots: Sequence[Node]) -> list[Node]:
    """The values that the question's later stages follow, however far back."""
    causes: list[Node] = []
    for zone, stage in reversed(source.experiments.items()):
        if stage.cause and any(zone == z for n in (*roots, *causes) for z, _index in n.unseen):
            causes.append(stage.cause)
    return causes


def _scale(form: Linear, factor: int) -> Linear:
    scaled = {row: _Row(factor * weight for weight in row) for row in set(form[0].values())}
    return {slot: scaled[row] for slot, row in form[0].items()}, factor * form[1]


def _unpack_bag(leaf: Leaf, ranked: list[Any], bits: int, seen: int, code: int) -> Any:
    bag: tuple[Any, ...] = ()
    code += seen
    while code:
        rank = (code.bit_length() - 1) // bits
        copies = code >> bits * rank
        code -= copies << bits * rank
        bag = (ranked[rank],) * copies + bag
    return bag if leaf.how == "bag" else leaf.sum_up(bag)
