"""Random variables: the operators that build a question, and the mistakes that they refuse."""

from __future__ import annotations

import operator
import sys
import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NoReturn

from cardkit.cards import Deck
from cardkit.errors import BadInput, choose_from, quoted
from cardkit.i18n import N_, Messages
from cardkit.odds.deals import Source
from cardkit.odds.nodes import Constant, Kind, Leaf, Node, Operation, guarded, tidy, truth
from cardkit.odds.spinners import Joint

if TYPE_CHECKING:
    from cardkit.odds.answers import Distribution
    from cardkit.odds.selections import Selection

_ = Messages(__file__)

MAX_DEPTH, MAX_NODES = 200, 5000
TWO_POSITIONS = N_(
    "Two positions were made separately, but are taken for the very same cards. For independent "
    "draws, write ck.dice(2) or ck.spins(2, deck). For two cards of one deck, use one position."
)
LONG_WAIT = N_(
    "A wait with no match counts as one more than its row, so this comparison takes it for a "
    "match. Compare with at most the row’s length, or use a longer row."
)


def _divide(a: Any, b: Any) -> Any:
    return tidy(a / Fraction(b) if isinstance(b, int) else a / b)


def _power(a: Any, b: Any) -> Any:
    if abs(b) > 100:
        raise BadInput("That power is too large. Use one of at most 100.")
    return tidy(Fraction(a) ** b)


ARITHMETIC: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": _power,
}
COMPARISONS: dict[str, Callable[..., Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
LOGIC: dict[str, Callable[..., Any]] = {"&": operator.and_, "|": operator.or_, "^": operator.xor}


def _binary(symbol: str, reflected: bool = False) -> Callable[[Expression, Any], Expression]:
    def method(self: Expression, other: Any) -> Expression:
        operands = (other, self) if reflected else (self, other)
        a, b = map(_node, operands)
        if symbol in LOGIC:
            return _build("event", symbol, LOGIC[symbol], *map(_event, operands))
        if symbol in ("==", "!="):
            _check_comparable(self.source.knowledge.deck, a, b)
        elif "category" in (a.kind, b.kind):
            raise TypeError(
                f"{symbol} needs numbers. A card, its rank or its kind is a name, even '7': "
                "test it with == or .is_in(...), or use the card's points."
            )
        if symbol in COMPARISONS:
            event = _build("event", symbol, COMPARISONS[symbol], *operands)
            if (
                symbol in ("<", "<=")
                and getattr(a, "how", "") == "wait"
                and isinstance(b, Constant)
            ):
                no_match = len(getattr(a, "cards", ())) + 1
                event.node.caveat = (
                    warn(LONG_WAIT) if COMPARISONS[symbol](no_match, b.value) else ""
                )
            return event
        return _build("number", symbol, ARITHMETIC[symbol], *operands)

    return method


class Expression:
    """Something that depends on how the unseen cards lie: a number, a name or an event."""

    __array_ufunc__ = None  # so that a numpy number on the left defers to our operators

    def __init__(self, source: Source, node: Node, depth: int = 1, size: int = 1) -> None:
        if depth > MAX_DEPTH or size > MAX_NODES:
            raise BadInput(
                f"A question takes at most {MAX_NODES} terms, nested {MAX_DEPTH} deep. "
                "Write it with total(), count() or map()."
            )
        self.source, self.node, self._depth, self._size = source, node, depth, size

    __add__, __radd__ = _binary("+"), _binary("+", True)
    __sub__, __rsub__ = _binary("-"), _binary("-", True)
    __mul__, __rmul__ = _binary("*"), _binary("*", True)
    __truediv__, __rtruediv__ = _binary("/"), _binary("/", True)
    __floordiv__, __rfloordiv__ = _binary("//"), _binary("//", True)
    __mod__, __rmod__ = _binary("%"), _binary("%", True)
    __pow__, __rpow__ = _binary("**"), _binary("**", True)
    __and__, __rand__ = _binary("&"), _binary("&", True)
    __or__, __ror__ = _binary("|"), _binary("|", True)
    __xor__, __rxor__ = _binary("^"), _binary("^", True)
    __lt__, __le__, __gt__, __ge__ = _binary("<"), _binary("<="), _binary(">"), _binary(">=")
    __eq__, __ne__ = _binary("=="), _binary("!=")  # type: ignore[assignment]

    def __neg__(self) -> Expression:
        return 0 - self

    def __abs__(self) -> Expression:
        return _build("number", "abs", abs, self)

    def __invert__(self) -> Expression:
        return _build("event", "~", operator.not_, _event(self))

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "This depends on unseen cards, so it is neither True nor False: ask ck.P(...) for its "
            "chance. Write (a) & (b) for 'and', (a) | (b) for 'or', ~(a) for 'not', "
            "(1 < x) & (x < 5) for 1 < x < 5, x.is_in(...) for 'in', "
            "and x.map(lambda value: min(value, 5)) for min or max."
        )

    def __contains__(self, value: object) -> NoReturn:
        raise TypeError(f"Python's 'in' cannot give an event. Write .has({value!r}).")

    def __repr__(self) -> str:
        from cardkit.odds.working.words import Words

        return f"<{Words(Joint([self.source])).phrase(self.node)}>"

    def map(self, function: Callable[[Any], Any]) -> Expression:
        """`function` of this value."""
        return combine(function, self)

    def is_in(self, *values: Any) -> Expression:
        """The event that this is one of `values`."""
        if len(values) == 1 and isinstance(values[0], list | tuple | set | frozenset | range):
            values = tuple(values[0])
        for value in values:
            _check_comparable(self.source.knowledge.deck, self.node, _node(value))
        return _build("event", "in", _is_in, self, values)

    def has(self, member: Any) -> Expression:
        """The event that a set, such as a card's colours, includes `member`."""
        if isinstance(self.node, Leaf):
            known = attribute_values(self.source.knowledge.deck, self.node.about)
            if self.node.how != "card" or not any(isinstance(v, frozenset) for v in known):
                raise TypeError(f"has() is for a set of values. Write == {member!r}.")
            check_value(self.source.knowledge.deck, self.node.about, member)
        return _build("event", "has", _has, self, member)

    def then(self, choices: Mapping[Any, Any] | Callable[[Any], Any], n: int = 1) -> Selection:
        """A later stage: a row of `n` spins, whose sectors `choices` gives for each value of this.

        As in ``sky.then({"rain": {"late": 2, "on time": 3}, "dry": {"late": 1, "on time": 9}})``.
        """
        from cardkit.odds.experiments import then

        return then(self, choices, n)

    def named(self, words: str) -> Expression:
        """The same, called `words` in the working: a noun for a value, a clause for an event."""
        node = replace(self.node, name=str(words))
        return Expression(self.source, node, self._depth, self._size)

    def distribution(self, given: Expression | None = None, **options: Any) -> Distribution:
        """Each possible value and its probability. The options are those of `P`."""
        from cardkit.odds.answers import distribution

        return distribution(self, given, **options)


def combine(function: Callable[..., Any], *operands: Any) -> Expression:
    """`function` of several values, as in ``combine(min, a.total(), b.total())``."""
    return _build("any", "map", guarded(function), *operands)


def pair(first: Expression, second: Expression) -> Expression:
    return _build("any", "pair", _pair, first, second)


def common_source(*sources: Source) -> Source:
    if all(source is sources[0] for source in sources):
        return sources[0]
    joint = Joint(sources)
    is_weighted = any(hasattr(cards, "deals") for cards in joint.cards)
    if is_weighted and joint.experiments:
        raise TypeError("A reading does not mix with dice, coins or spins. Ask its view instead.")
    for other in joint.cards[1:]:
        if is_weighted or other.knowledge != joint.cards[0].knowledge:
            raise TypeError(
                "This mixes two views, and a probability belongs to one. "
                "Take every card of a question from the same view, position or reading. "
                "For independent draws, use ck.dice, ck.coins or ck.spins."
            )
    if joint.is_doubled and not any(Joint([source]).is_doubled for source in sources):
        warn(TWO_POSITIONS)
    return joint


def warn(caveat: str) -> str:
    """Warn of a likely slip, at the line of the caller's own that made it."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals["__name__"].startswith("cardkit.odds"):
        frame, level = frame.f_back, level + 1
    warnings.warn(_(caveat), stacklevel=level)
    return caveat


def attribute_values(deck: Deck, attribute: Any) -> list[Any]:
    """The distinct values that the deck's cards have for an attribute."""
    cards = (card for card in deck.faces.values() if attribute in card.attributes)
    return list(dict.fromkeys(tidy(card.attributes[attribute]) for card in cards))


def check_value(deck: Deck, attribute: str, value: Any) -> None:
    """Refuse a name that no card has: it is a slip, and a chance of zero would hide it."""
    known = attribute_values(deck, attribute)
    if not isinstance(value, frozenset) and any(isinstance(v, frozenset) for v in known):
        known = sorted({member for members in known for member in members or ()})
    if value in known or (is_number(value) and any(map(is_number, known))):
        return
    hint = choose_from(map(repr, known))
    if str(value) in known:
        hint = f"Write it as text: {str(value)!r}."
    elif attribute == "code" and value in attribute_values(deck, "kind"):
        hint = f"That is a kind: write .kind == {value!r}."
    raise BadInput(f"No card has the {attribute} {quoted(repr(value))}. {hint}")


def is_number(value: Any) -> bool:
    return isinstance(value, int | Fraction)


def _check_comparable(deck: Deck, a: Node, b: Node) -> None:
    if isinstance(a, Leaf) and a.how == "card" and isinstance(b, Constant):
        check_value(deck, a.about, b.value)
        if isinstance(b.value, str) and any(isinstance(v, frozenset) for v in a.values.values()):
            raise TypeError(f"A card's {a.about} are a set. Write .{a.about}.has({b.value!r}).")
    elif "any" not in (a.kind, b.kind) and (a.kind == "category") != (b.kind == "category"):
        raise TypeError("A number never equals a name. Compare points with points, kind with kind.")


def _node(value: Any) -> Node:
    if isinstance(value, Expression):
        return value.node
    if hasattr(value, "total"):
        raise TypeError("A row of cards is not a value. Write .total(), .count(...) or [0] on it.")
    if callable(value):
        name = getattr(value, "__name__", "f")
        raise TypeError(f"{name} is a function, not a value. Write {name}(), or use map().")
    value = tidy(value)
    if isinstance(value, bool):
        return Constant("event", value)
    return Constant("number" if is_number(value) or isinstance(value, float) else "category", value)


def _event(value: Any) -> Any:
    kind = _node(value).kind
    if kind in ("number", "category"):
        raise TypeError(
            "&, | and ~ join events. Put each comparison in brackets: (a < 5) & (b == 2)."
        )
    return _build("event", "truth", truth, value) if kind == "any" else value


def _build(kind: Kind, symbol: str, function: Callable[..., Any], *operands: Any) -> Expression:
    parts = [operand for operand in operands if isinstance(operand, Expression)]
    node = Operation(kind, symbol, function, tuple(map(_node, operands)))
    if not parts:
        raise TypeError("Give at least one value read from cards, such as hand.total().")
    return Expression(
        common_source(*(part.source for part in parts)),
        node,
        1 + max(part._depth for part in parts),
        1 + sum(part._size for part in parts),
    )


# Named, so that an answer pickles and can come back from another process.


def _is_in(value: Any, values: Any) -> bool:
    return value in values


def _has(values: Any, member: Any) -> bool:
    return member in (values or ())


def _pair(first: Any, second: Any) -> tuple[Any, Any]:
    return first, second
