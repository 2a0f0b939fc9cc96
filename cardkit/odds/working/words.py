"""A question in plain words, so that a learner never reads a code."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from cardkit import names
from cardkit.cards import Card
from cardkit.display import numbers
from cardkit.i18n import N_, Messages, current_language
from cardkit.knowledge import Knowledge
from cardkit.odds.nodes import Constant, Leaf, Node, Operation, tidy
from cardkit.odds.selections import SEVERAL
from cardkit.table import STACKS

_ = Messages(__file__)

OPERATIONS = {
    "<": N_("{a} is less than {b}"),
    "<=": N_("{a} is at most {b}"),
    ">": N_("{a} is more than {b}"),
    ">=": N_("{a} is at least {b}"),
    "==": N_("{a} is {b}"),
    "!=": N_("{a} is not {b}"),
    "in": N_("{a} is {b}"),
    "has": N_("{a} includes {b}"),
    "&": N_("{a} and {b}"),
    "|": N_("{a} or {b}"),
    "^": N_("either {a} or {b}, but not both"),
    "~": N_("it is false that {a}"),
    "abs": "|{a}|",
    "pair": N_("{a}, and {b}"),
}
SIGNS = {"-": "−", "*": "×", "/": "÷", "**": "^", "%": "mod", "//": "div"}
CONTRACTIONS = {" à le ": " au ", " à les ": " aux ", " de le ": " du ", " de les ": " des "}


class Words:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.deck = knowledge, knowledge.deck[0].deck

    def phrase(self, node: Node, event: bool = False) -> str:
        """A clause for an event, and a noun for anything else."""
        text = node.name or self._phrase(node, event)
        if current_language() == "fr":
            for long, short in CONTRACTIONS.items():
                text = text.replace(long, short)
        return text

    def value(self, value: Any, node: Node | None = None, short: bool = False) -> str:
        """One value of `node`."""
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if isinstance(value, Card):
            return names.card_label(value) if short else names.card_name(value)
        if isinstance(value, int | Fraction):
            ends = 1000 % value.denominator == 0
            return numbers.decimal(value, 3) if ends else numbers.fraction(value)
        if isinstance(value, tuple):
            return ", ".join(self.value(part, None, short) for part in value)
        attribute = node.about if isinstance(node, Leaf) and node.how == "card" else "kind"
        return names.value_name(self.deck, attribute if isinstance(attribute, str) else "", value)

    def sought(self, leaf: Leaf) -> str:
        """What a count or a wait looks for."""
        what, attributes = leaf.about
        parts = [_function_name(what) or _("wanted")] if callable(what) else []
        for attribute, wanted in ([] if parts or what is None else [("", what)]) + [
            *attributes.items()
        ]:
            several = sorted(wanted, key=str) if isinstance(wanted, SEVERAL) else [wanted]
            parts.append(_(" or ").join(self._attribute(attribute, tidy(one)) for one in several))
        return ", ".join(parts) or _("any")

    def group(self, cards: Sequence[Card], among: Sequence[Card], leaves: Sequence[Leaf]) -> str:
        """What sets these cards apart from the others, or nothing if no short phrase does."""
        faces = set(cards)
        for leaf in leaves:
            if leaf.how in ("count", "wait") and faces == {c for c in among if leaf.values.get(c)}:
                return self.sought(leaf)
        for attribute, value in sorted(cards[0].attributes.items(), key=lambda a: a[0] != "kind"):
            if faces == {card for card in among if card.attributes.get(attribute) == value}:
                return self._attribute(attribute, tidy(value))
        return ""

    def _attribute(self, attribute: str, value: Any) -> str:
        if attribute == "points":
            return _.plural("{n} point", "{n} points", value)
        if attribute in ("", "code"):
            attribute = "code" if value in self.knowledge.deck.faces else "kind"
        return names.value_name(self.deck, attribute, value)

    def _phrase(self, node: Node, event: bool) -> str:
        if isinstance(node, Leaf):
            return self._leaf(node)
        if isinstance(node, Constant):
            return self.value(node.value)
        assert isinstance(node, Operation)
        first, last = node.args[0], node.args[-1]
        if node.symbol == "truth":
            return self.phrase(first, event=True)
        if node.symbol == "map":
            name = _function_name(node.function) or _("the rule")
            cards = ", ".join(map(self._argument, node.args))
            text = N_("“{name}” holds for {cards}") if event else N_("“{name}” for {cards}")
            return _(text, name=name, cards=cards)
        if text := self._any_or_none(first, node.symbol, last):
            return text
        a, b = (self._operand(arg, node) for arg in (first, last))
        if node.symbol in OPERATIONS:
            return _(OPERATIONS[node.symbol], a=a, b=b)
        return f"{a} {SIGNS.get(node.symbol, node.symbol)} {b}"

    def _any_or_none(self, count: Node, symbol: str, other: Node) -> str:
        if not isinstance(count, Leaf) or count.how != "count" or count.name:
            return ""
        value = other.value if isinstance(other, Constant) else None
        fields = {"what": self.sought(count), "row": self._row(count)}
        some = (symbol, value) in [(">=", 1), (">", 0), ("!=", 0)]
        if len(count.cards) == 1 and (some or (symbol, value) == ("==", 1)):
            return _("{row} is a “{what}” card", **fields)
        if some:
            return _("there is at least one “{what}” card in {row}", **fields)
        if (symbol, value) in [("==", 0), ("<", 1), ("<=", 0)]:
            return _("there is no “{what}” card in {row}", **fields)
        return ""

    def _operand(self, node: Node, parent: Operation) -> str:
        if isinstance(node, Constant):
            values = node.value if parent.symbol == "in" else [node.value]
            shown = [self.value(value, parent.args[0]) for value in values]
            quote = [isinstance(value, str | frozenset) for value in values]
            pairs = zip(shown, quote, strict=True)
            return _(" or ").join(_("“{text}”", text=text) if q else text for text, q in pairs)
        text = self.phrase(node)
        if parent.kind == "number" and node.kind == "event":
            return _("(1 if {event}, else 0)", event=text)
        nested = isinstance(node, Operation) and not node.name and node.kind == parent.kind
        if nested and isinstance(node, Operation):
            chain = node.symbol == parent.symbol and node.symbol in "+*&|"
            if not chain and (node.kind == "number" or node.symbol in "&|^~"):
                return f"({text})"
        return text

    def _argument(self, node: Node) -> str:
        bag = isinstance(node, Leaf) and node.how == "bag"
        return self._row(node) if bag and isinstance(node, Leaf) else self.phrase(node)

    def _leaf(self, leaf: Leaf) -> str:
        row = self._row(leaf)
        if leaf.how == "count":
            return _("the number of “{what}” cards in {row}", what=self.sought(leaf), row=row)
        if leaf.how == "wait":
            return _("the wait for a “{what}” card in {row}", what=self.sought(leaf), row=row)
        if leaf.how == "total" and leaf.about == "points":
            return _("the total of {row}", row=row)
        name = leaf.about if isinstance(leaf.about, str) else _function_name(leaf.about)
        if leaf.how == "alike":
            name = names.attribute_name(name or "code", self.deck)
            return _("the largest number of cards alike ({name}) in {row}", name=name, row=row)
        if leaf.how == "total":
            return _("the total “{name}” of {row}", name=name or _("value"), row=row)
        return names.attribute_phrase(name or _("value"), row, self.deck)

    def _row(self, leaf: Leaf) -> str:
        parts = []
        for zone, slots in groupby(leaf.cards, key=lambda slot: slot[0]):
            places, size = [index + 1 for _zone, index in slots], len(self.knowledge.zones[zone])
            whole = names.zone_phrase(zone, size, self.deck)
            if places == list(range(1, size + 1)):
                parts.append(whole)
            elif places == [1] and zone in STACKS:
                parts.append(_("the top card of {zone}", zone=whole))
            elif len(places) == 1:
                parts.append(_("card {n} of {zone}", n=places[0], zone=whole))
            else:
                run = places == list(range(places[0], places[-1] + 1))
                listed = _("{first} to {last}", first=places[0], last=places[-1])
                listed = listed if run else ", ".join(map(str, places))
                parts.append(_("cards {places} of {zone}", places=listed, zone=whole))
        return leaf.where or _(" and ").join(parts) or _("an empty row")


def _function_name(function: Any) -> str:
    name = getattr(function, "__name__", "<")
    return "" if name.startswith("<") else name.replace("_", " ").strip()
