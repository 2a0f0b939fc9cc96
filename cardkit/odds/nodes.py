"""A question as plain data: a tree of operations whose leaves read cards."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from itertools import compress
from typing import Any, Literal

from cardkit.cards import Card
from cardkit.errors import BadInput, quoted

Slot = tuple[str, int]
"""A zone's name and an index in it."""

Kind = Literal["event", "number", "category", "any"]
Columns = dict["Node", list[Any]]


@dataclass(eq=False)
class Node:
    kind: Kind
    name: str = field(default="", kw_only=True)
    caveat: str = field(default="", kw_only=True)
    """A message about a likely slip in how this was written. The working repeats it."""

    @cached_property
    def unseen(self) -> frozenset[Slot]:
        """The face-down cards that the value depends on."""
        return frozenset()

    def walk(self) -> Iterator[Node]:
        yield self


@dataclass(eq=False)
class Constant(Node):
    value: Any


@dataclass(eq=False)
class Leaf(Node):
    """Something read from a row of cards, each of which is worth ``values[card]``."""

    how: Literal["card", "total", "count", "bag", "alike", "wait"]
    cards: Mapping[Slot, Card | int]
    values: Mapping[Card, Any]
    about: Any = None
    """The attribute that is read, or what is looked for. Only the wording needs it."""
    where: str = ""
    """The caller's own words for these cards."""

    @cached_property
    def unseen(self) -> frozenset[Slot]:
        return frozenset(slot for slot, card in self.cards.items() if isinstance(card, int))

    @cached_property
    def ranks(self) -> dict[Any, int]:
        """Each distinct value's place in a bag, so that equal bags are equal tuples."""
        return {value: rank for rank, value in enumerate(dict.fromkeys(self.values.values()))}

    def read(self, cards: Sequence[Any]) -> Any:
        return self.sum_up([self.values[card] for card in cards])

    def sum_up(self, values: Sequence[Any]) -> Any:
        if self.how == "alike":  # cards with sets of colours share any colour that they all have
            members = (m for v in values for m in (v if isinstance(v, frozenset) else [v]))
            return max(Counter(m for m in members if m is not None).values(), default=0)
        if self.how == "card":
            return values[0]
        if self.how == "bag":
            return tuple(sorted(values, key=self.ranks.__getitem__))
        return [*values, True].index(True) + 1 if self.how == "wait" else sum(values)

    def first_seen(self) -> int:
        """Where a wait ends if no unseen card matches."""
        hits = [isinstance(card, Card) and self.values[card] for card in self.cards.values()]
        return [*hits, True].index(True) + 1


@dataclass(eq=False)
class Operation(Node):
    symbol: str
    function: Callable[..., Any]
    args: tuple[Node, ...]

    @cached_property
    def unseen(self) -> frozenset[Slot]:
        return frozenset().union(*(arg.unseen for arg in self.args))

    def walk(self) -> Iterator[Node]:
        stack: list[Node] = [self]
        while stack:
            yield (node := stack.pop())
            stack += node.args[::-1] if isinstance(node, Operation) else ()


@dataclass
class Outcomes:
    """Ways the cards may lie, one to a row, with a column for each node worked out so far."""

    columns: Columns
    weights: Sequence[Any]
    groups: Sequence[Hashable] | None = None

    def __getitem__(self, node: Node) -> list[Any]:
        if node not in self.columns:
            if isinstance(node, Constant):
                return [node.value] * len(self.weights)
            assert isinstance(node, Operation)
            args = [self[arg] for arg in node.args]
            try:
                self.columns[node] = list(map(node.function, *args))
            except ZeroDivisionError:
                raise BadInput("This can divide by zero. Rule that out with given=.") from None
            except TypeError as error:
                hint = "Check what your function returns, or rule the case out with given=."
                raise TypeError(f"Cannot work out {node.symbol}: {error}. {hint}") from None
        return self.columns[node]

    def where(self, node: Node) -> Outcomes:
        """The rows in which an event happens."""
        happens = self[node]
        for value in set(happens):
            truth(value)
        return Outcomes(
            {key: list(compress(column, happens)) for key, column in list(self.columns.items())},
            list(compress(self.weights, happens)),
            self.groups and list(compress(self.groups, happens)),
        )

    def weights_of(self, node: Node) -> dict[Any, Any]:
        """The weight of each value."""
        weights: dict[Any, Any] = {}
        for value, weight in zip(self[node], self.weights, strict=True):
            weights[value] = weights.get(value, 0) + weight
        return weights


def turn_over(nodes: Sequence[Node], faces: Mapping[Slot, Sequence[Card]], rows: int) -> Outcomes:
    """The outcomes in which the unseen cards show these faces, each with a weight of one."""
    columns: Columns = {}
    for leaf in {leaf for node in nodes for leaf in node.walk() if isinstance(leaf, Leaf)}:
        cards: list[Sequence[Any]] = [
            faces.get(slot) or [card] * rows for slot, card in leaf.cards.items()
        ]
        hands = zip(*cards, strict=True) if cards else [()] * rows
        columns[leaf] = [leaf.read(hand) for hand in hands]
    return Outcomes(columns, [1] * rows)


def truth(value: Any) -> bool:
    if value not in (True, False):
        raise TypeError(f"{value!r} is not True or False. Compare it with something, as in > 0.")
    return bool(value)


def tidy(value: Any) -> Any:
    """A user's value in a form that can be counted exactly: 0.1 is a tenth, a list is a tuple."""
    if type(value) in (bool, int, str):
        return value
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if isinstance(value, float):
        value = getattr(value, "value", value)  # of an answer
    if isinstance(value, float) and math.isfinite(value):
        simple = Fraction(value).limit_denominator(10**6)
        value = simple if float(simple) == value else Fraction(repr(value))
    if isinstance(value, Fraction) and value.denominator == 1:
        return value.numerator
    if isinstance(value, list | set):
        value = tuple(value) if isinstance(value, list) else frozenset(value)
    try:
        hash(value)
    except TypeError:
        hint = "Use a number, text, True or False, or a tuple of those."
        raise TypeError(f"A {type(value).__name__} cannot be counted. {hint}") from None
    return value


def guarded(function: Callable[..., Any]) -> Callable[..., Any]:
    """A user's function, made to say what it was given when it fails."""
    if not callable(function):
        raise TypeError(f"{function!r} is not a function. Write one, such as lambda x: x == 1.")

    call = partial(_call, function)  # not a closure, so that an answer pickles
    vars(call)["__name__"] = getattr(function, "__name__", "")
    return call


def _call(function: Callable[..., Any], *args: Any) -> Any:
    try:
        value = function(*args)
    except Exception as error:
        raise BadInput(
            f"Your function {getattr(function, '__name__', '')} raised {type(error).__name__} "
            f"({error}) when given {quoted(', '.join(map(repr, args)))}. Make it return a value "
            "for that case too."
        ) from error
    return value if type(value) in (bool, int) else tidy(value)
