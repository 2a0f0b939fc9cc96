"""House rules: the kinds of option that a game can declare."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from cardkit.errors import BadInput, choose_from, quoted
from cardkit.i18n import Messages

_ = Messages(__file__)


def refusal(name: str, value: object, remedy: str) -> BadInput:
    message = _("{name} cannot be {value}.", name=name, value=_shown(value))
    return BadInput(f"{message} {remedy}")


def _shown(value: object) -> str:
    """Text that reads like a valid choice keeps Python's quotes, or its refusal makes no sense."""
    lookalike = isinstance(value, str) and (value.isdecimal() or value in ("True", "False"))
    return quoted(repr(value) if lookalike else value)


def whole_number(name: str, value: object, low: int, high: int) -> int:
    if type(value) is int and low <= value <= high:
        return value
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise BadInput(
        _(
            "{name} cannot be {value}. Choose a whole number from {low} to {high}.",
            name=name,
            value=_shown(value),
            low=low,
            high=high,
        )
    )


@dataclass(frozen=True)
class Number:
    default: int
    low: int
    high: int

    def check(self, name: str, value: object) -> int:
        return whole_number(name, value, self.low, self.high)


@dataclass(frozen=True)
class Flag:
    default: bool

    def check(self, name: str, value: object) -> bool:
        if type(value).__name__ in ("bool", "bool_"):  # A DataFrame's cell holds numpy's own.
            return bool(value)
        raise refusal(name, value, choose_from([True, False]))


@dataclass(frozen=True)
class Counts:
    """How many of each code. A missing code means none."""

    default: Mapping[str, int]
    high: int

    def check(self, name: str, value: object) -> dict[str, int]:
        if not isinstance(value, Mapping):
            remedy = _("Give a count for each of: {codes}.", codes=", ".join(self.default))
            raise refusal(name, value, remedy)
        for code in value:
            if code not in self.default:
                message = _("There is no card {code}.", code=quoted(code))
                raise BadInput(f"{name}: {message} {choose_from(self.default)}")
        return {code: whole_number(code, value.get(code, 0), 0, self.high) for code in self.default}


Option = Number | Flag | Counts


def check_options(declared: Mapping[str, Option], given: Mapping[str, object]) -> dict[str, Any]:
    """Every option's value, with the defaults filled in."""
    for name in given:
        if name not in declared:
            message = _("This game has no option {name}.", name=quoted(name))
            raise BadInput(f"{message} {choose_from(declared)}" if declared else message)
    return {
        name: kind.check(name, given.get(name, kind.default)) for name, kind in declared.items()
    }
