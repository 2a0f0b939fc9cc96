"""Read a typed answer, and mark it. What cannot be read for certain is asked again."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from cardkit.display.numbers import decimal, percent
from cardkit.errors import BadInput
from cardkit.i18n import Messages, current_language
from cardkit_widgets.lessons.blocks import Question, exact

_ = Messages(__file__)

MAX_LENGTH = 40
_NUMBER = r"(?:\d+(?:[.,]\d+)?|[.,]\d+)"
_OVER = r"(?:/|÷|(?:chances?\s*)?(?:in|sur|out of))"


class AskAgain(BadInput):
    """An answer that is neither right nor wrong. It costs no attempt."""


class Typed(NamedTuple):
    value: Fraction
    unit: Fraction
    """What its last digit is worth; 0 for a fraction, which claims to be exact."""


class Attempt(NamedTuple):
    text: str
    right: bool
    misconception: str | None = None


def read(text: str, is_chance: bool = True) -> Typed:
    """``3/8``, ``0,375``, ``37.5 %``, ``3 in 8``, ``3 sur 8``, ``−50``, ``1 330``."""
    plain = unicodedata.normalize("NFKC", text).lower().strip().removesuffix(".")
    plain = plain.translate(str.maketrans("−–⁄", "--/")).lstrip("=≈~ ")
    plain = re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", plain)
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3}){2,}", plain):
        plain = plain.replace(",", "")
    found = re.fullmatch(
        rf"([+-]?)\s*({_NUMBER})\s*(?:(%|per ?cent|pour ?cent)|{_OVER}\s*({_NUMBER}))?", plain
    )
    if len(text) > MAX_LENGTH or not found:
        if re.fullmatch(r"\d+\s*(:|to|contre)\s*\d+", plain):
            raise AskAgain(_("That can be read in two ways. Write a fraction, with a /."))
        raise AskAgain(_("I could not read that. Write one number, with no words or sums."))
    sign, top, per_cent, bottom = found.groups()
    value, unit = _number(top)
    value = -value if sign == "-" else value
    if bottom:
        under = _number(bottom)[0]
        if not under:
            raise AskAgain(_("A fraction cannot have 0 underneath."))
        # 48/100 is a way to write a rounded decimal.
        return Typed(value / under, unit / under if under in (100, 1000, 10000) else Fraction(0))
    if per_cent and not is_chance:
        raise AskAgain(_("This question asks for a number, not a percentage."))
    if per_cent:
        return Typed(value / 100, unit / 100)
    if is_chance and 1 < value <= 100:
        raise AskAgain(
            _("Do you mean {share}? Then add the % sign.", share=percent(value / 100, 4))
        )
    return Typed(value, unit)


def _number(text: str) -> tuple[Fraction, Fraction]:
    if current_language() == "en" and re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise AskAgain(_("That comma can be read in two ways. Leave it out, or write a point."))
    whole, _point, decimals = text.replace(",", ".").partition(".")
    unit = Fraction(1, 10 ** len(decimals))
    return int(whole + decimals) * unit, unit


def _traps(question: Question) -> dict[str, Fraction]:
    """With some numbers a wrong method gives the right answer. That is no trap."""
    values = {name: exact(value) for name, value in question.traps.items()}
    return {name: value for name, value in values.items() if value != exact(question.answer)}


def precision(question: Question) -> Fraction:
    """What the answer may be rounded to: finer than usual if a misconception lies close by."""
    answer = exact(question.answer)
    step = Fraction(1, 100 if question.is_chance else 10)
    while any(abs(trap - answer) <= step for trap in _traps(question).values()):
        step /= 10
    return step


def how_to_answer(question: Question) -> str:
    step = precision(question)
    if question.is_chance:
        return _(
            "Give an exact fraction, or a decimal or a percentage to the nearest {step}.",
            step=percent(step, 6),
        )
    return _(
        "Give a number. If it is not whole, you may round it to the nearest {step}.",
        step=decimal(step, 6),
    )


def mark(question: Question, text: str) -> Attempt:
    if question.choices:
        if text not in question.choices:
            raise AskAgain(_("Choose an answer first."))
        met = (name for name, choice in question.traps.items() if choice == text)
        return Attempt(text, text == question.answer, next(met, None))
    typed, answer = read(text, question.is_chance), exact(question.answer)
    slack = precision(question) / 2

    def fits(value: Fraction) -> bool:
        return abs(typed.value - value) <= (slack if typed.unit else 0)

    if fits(answer):
        return Attempt(text, True)
    for name, value in _traps(question).items():
        if fits(value):
            return Attempt(text, False, name)
    if question.is_chance and not 0 <= typed.value <= 1:
        raise AskAgain(_("A chance lies between 0 and 1, or 0% and 100%."))
    # A right answer rounded too far, or cut off instead of rounded, is not a wrong one.
    gap, coarse = abs(typed.value - answer), question.is_chance and typed.unit == 1
    if gap <= slack or (not coarse and (gap <= typed.unit / 2 or gap < typed.unit <= 2 * slack)):
        raise AskAgain(_("That is close. Be more precise."))
    return Attempt(text, False)
