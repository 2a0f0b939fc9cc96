"""A question made from menus, as an expression, as Python, and as the fields of a link.

Every field is a key into a menu, or a whole number: nothing is ever evaluated.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, fields, replace
from functools import reduce
from typing import Any

import cardkit as ck
from cardkit import names
from cardkit.errors import BadInput, choose_from, quoted
from cardkit.i18n import N_, Messages
from cardkit.odds import Answer, Distribution, Expression, TooLarge, distribution
from cardkit_widgets.odds_explorer.layout import Layout

_ = Messages(__file__)

ASKS = {"chance": N_("A chance"), "mean": N_("An average"), "values": N_("Every value")}
JOINS = {"and": N_("and"), "or": N_("or")}
MEASURES = {
    "is": N_("whether it is…"),
    "count": N_("how many are…"),
    "total": N_("the total points"),
    "alike": N_("the most that share…"),
    "wait": N_("the draws until…"),
    "face": N_("what it is, by…"),
}
TESTS = {
    "ge": (N_("is at least"), ">="),
    "eq": (N_("is exactly"), "=="),
    "le": (N_("is at most"), "<="),
    "lt": (N_("is less than"), "<"),
    "gt": (N_("is more than"), ">"),
    "ne": (N_("is not"), "!="),
}
YES_OR_NO = {"eq": N_("yes, it is"), "ne": N_("no, it is not")}
MENUS = ("place", "measure", "what", "test", "against")
MAX_CLAUSES = 3


@dataclass(frozen=True)
class Clause:
    """Something measured on some cards, and, in an event, a test of it."""

    place: str = ""
    measure: str = ""
    what: str = ""
    test: str = ""
    against: str = ""
    number: str = "1"

    def __str__(self) -> str:
        return "|".join(astuple(self))

    def menu(self, field: str, layout: Layout, ask: str) -> dict[str, str]:
        """A field's choices, given the fields before it. It is empty if the field is unused."""
        if field == "place":
            return {place: layout.words(place) for place in layout.places}
        if field == "measure":
            keys = ["count", "total", "alike", *["wait"] * (self.place == "pile")]
            if layout.is_single(self.place):
                keys = [*["face"] * (ask == "values"), "is", "total"]
            points = "points" in layout.cards[0].attributes
            return {key: _(MEASURES[key]) for key in keys if points or key != "total"}
        if field == "what" and self.measure in ("alike", "face"):
            return {attribute: names.attribute_name(attribute) for attribute in layout.attributes}
        if field == "what" and self.measure != "total":
            return {key: layout.match_words(*match) for key, match in layout.matches.items()}
        if field == "test" and ask == "chance":
            tests = YES_OR_NO if self.measure == "is" else {k: v[0] for k, v in TESTS.items()}
            return {key: _(words) for key, words in tests.items()}
        if field == "against" and ask == "chance" and self.measure not in ("is", "wait"):
            others = [
                place
                for place in layout.places
                if place != self.place and (self.measure == "total" or not layout.is_single(place))
            ]
            same = {place: _("the same for {row}", row=layout.words(place)) for place in others}
            return {"": _("a number"), **same}
        return {}

    def fitted(self, layout: Layout, ask: str, strict: bool) -> Clause:
        """The clause with every field in its menu: by refusal if `strict`, else by repair."""
        clause = self
        for field in MENUS:
            menu, value = clause.menu(field, layout, ask), getattr(clause, field)
            if value not in menu:
                if strict and value and menu:
                    message = _("The question cannot use {value} here.", value=quoted(value))
                    raise BadInput(f"{message} {choose_from(filter(None, menu))}")
                clause = replace(clause, **{field: next(iter(menu), "")})
        if not re.fullmatch("-?[0-9]{1,6}", clause.number):
            raise BadInput(_("Compare with a whole number, of 6 digits at most."))
        return clause

    def numbers(self, layout: Layout) -> Sequence[int]:
        """The numbers worth comparing with."""
        if self.measure == "total":
            totals = self.value(layout, self.place)[0]
            with suppress(TooLarge):
                return list(totals.distribution(method="quick"))[:300]
        zone, part = layout.places[self.place]
        size = len(layout.spot.zones[zone][part if isinstance(part, slice) else slice(None)])
        return range(200 if self.measure == "total" else size + 1)

    def value(self, layout: Layout, place: str) -> tuple[Expression, str]:
        """The measure, and the Python for it."""
        cards: Any = layout.select(place)
        code = layout.code(place)
        if self.measure == "total" and not layout.is_single(place):
            return cards.total(), f"{code}.total()"
        if self.measure in ("total", "face"):
            attribute = self.what or "points"
            if attribute == "code":
                return cards, code
            return getattr(cards, attribute), f"{code}.{attribute}"
        if self.measure == "alike":
            return cards.most_alike(self.what), f"{code}.most_alike(by={self.what!r})"
        attribute, value = layout.matches[self.what]
        method = {"is": "matches", "count": "count", "wait": "wait"}[self.measure]
        match = getattr(cards, method)(**{attribute: value})
        return match, f"{code}.{method}({attribute}={value!r})"

    def event(self, layout: Layout) -> tuple[Expression, str]:
        value, code = self.value(layout, self.place)
        if self.measure == "is":
            return (value, code) if self.test == "eq" else (~value, f"~{code}")
        number = int(self.number)
        other, text = self.value(layout, self.against) if self.against else (number, str(number))
        return getattr(operator, self.test)(value, other), f"{code} {TESTS[self.test][1]} {text}"


class Question:
    """`clauses["q"]` is what is asked, and `clauses["given"]` the condition."""

    def __init__(self, layout: Layout, link: Mapping[str, str], strict: bool) -> None:
        self.layout, self.ask = layout, _choice(link, "ask", ASKS)
        self.joins = {part: _choice(link, f"{part}_join", JOINS) for part in ("q", "given")}
        self.clauses: dict[str, list[Clause]] = {}
        for part in self.joins:
            texts = link[part].split(";") if link.get(part) else [""] * (part == "q")
            if len(texts) > MAX_CLAUSES:
                raise BadInput(_("Join at most {n} parts.", n=MAX_CLAUSES))
            ask = self.asked_of(part)
            clauses = [Clause(*text.split("|")[: len(fields(Clause))]) for text in texts]
            clauses = clauses if ask == "chance" else clauses[:1]
            self.clauses[part] = [clause.fitted(layout, ask, strict) for clause in clauses]

    def asked_of(self, part: str) -> str:
        return self.ask if part == "q" else "chance"

    def carried_to(self, layout: Layout, moved: Mapping[str, str | None]) -> dict[str, str]:
        """The same question, as fields, for other cards. It is refused if they cannot bear it.

        `moved` gives the new key of a place or a sort, or None if it has gone.
        """
        carried = {}
        for part, clauses in self.clauses.items():
            ask, texts = self.asked_of(part), []
            for old in clauses:
                new = old
                for field in MENUS:
                    key = getattr(old, field)
                    now, words = moved.get(key, key), old.menu(field, self.layout, ask).get(key)
                    if words and now not in new.menu(field, layout, ask):
                        raise BadInput(
                            _(
                                "The question uses “{words}”. Change the question first.",
                                words=words,
                            )
                        )
                    new = replace(new, **{field: now or ""})
                texts.append(str(new))
            carried[part] = ";".join(texts)
        return carried

    def _joined(self, part: str) -> tuple[Any, str]:
        if self.asked_of(part) != "chance":
            return self.clauses[part][0].value(self.layout, self.clauses[part][0].place)
        events = [clause.event(self.layout) for clause in self.clauses[part]]
        if len(events) < 2:
            return events[0] if events else (None, "")
        join, sign = (operator.and_, " & ") if self.joins[part] == "and" else (operator.or_, " | ")
        return reduce(join, (e for e, _code in events)), sign.join(f"({c})" for _e, c in events)

    def answer(self, method: str) -> Answer | Distribution:
        asked, given = self._joined("q")[0], self._joined("given")[0]
        if self.ask == "values":
            return distribution(asked, given, method=method)
        return (ck.P if self.ask == "chance" else ck.E)(asked, given, method=method)

    def python(self) -> str:
        asked, given = self._joined("q")[1], self._joined("given")[1]
        condition = ["given=condition"] * bool(given)
        name = "event" if self.ask == "chance" else "value"
        call = {"chance": "ck.P", "mean": "ck.E", "values": "value.distribution"}[self.ask]
        arguments = [name] * (self.ask != "values") + condition
        lines = [
            "import cardkit as ck",
            "",
            self.layout.python(),
            f"{name} = {asked}",
            *[f"condition = {given}"] * bool(given),
            f"answer = {call}({', '.join(arguments)})",
            "print(answer.explain())",
        ]
        return "\n".join(lines)


def _choice(link: Mapping[str, str], field: str, menu: Mapping[str, str]) -> str:
    value = link.get(field) or next(iter(menu))
    if value not in menu:
        message = _("The question cannot use {value} here.", value=quoted(value))
        raise BadInput(f"{message} {choose_from(menu)}")
    return value
