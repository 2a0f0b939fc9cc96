"""Read a typed answer, and mark it. What cannot be read for certain is asked again."""

from __future__ import annotations

import math
import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from cardkit.display.numbers import decimal, percent
from cardkit.errors import BadInput
from cardkit.i18n import Messages, current_language
from cardkit.odds import Answer
from cardkit_widgets.lessons.blocks import Question, exact

_ = Messages(__file__)

MAX_LENGTH = 40
_NUMBER = r"(?:\d+(?:[.,]\d+)*|[.,]\d+)"
_OVER = r"(?:/|÷|(?:chances?\s*)?(?:in|sur|out\sof))"
_ANSWER = re.compile(
    rf"""(?:[^\W\d_]+\s*(?:\([^()]*\)\s*)?(?=[=≈]))?  # a name: p, P(king)
    [=≈~\s]* (?:(?:about|environ)\s*)? (?P<sign>[+-]?) \s*
    (?:(?P<whole>\d+)\s+(?:(?:and|et)\s+)?(?=\d+\s*/\s*\d+(?![\d.,])))?
    (?P<top>{_NUMBER}) \s*
    (?:(?P<dots>\.\.\.)|{_OVER}\s*(?P<bottom>{_NUMBER}))? \s*
    (?P<per_cent>%|per\s?cent|pour\s?cent)? \.?""",
    re.VERBOSE,
)
_RAISED = "[⁰¹²³⁴-⁹]"
_FLOAT_ERROR = Fraction(1, 10**12)


class AskAgain(BadInput):
    """An answer that is neither right nor wrong. It costs no attempt."""


class Typed(NamedTuple):
    value: Fraction
    unit: Fraction = Fraction(0)
    """What its last digit is worth; 0 for a fraction, which claims to be exact."""
    goes_on: bool = False
    """Dots say that more digits follow."""

    def is_start_of(self, number: Fraction) -> bool:
        """Whether it is `number` with the last digits cut off."""
        return self.value * number >= 0 and 0 < abs(number) - abs(self.value) < self.unit

    def stands_for(self, number: Fraction, leeway: Fraction = Fraction(0)) -> bool:
        """Whether it is `number` at the digits typed. A half is as near to either neighbour."""
        if self.goes_on and self.value == number:
            return False
        rounded = abs(self.value - number) <= self.unit / 2 + leeway
        return rounded or (self.goes_on and self.is_start_of(number))


class Attempt(NamedTuple):
    text: str
    right: bool
    misconception: str | None = None


def read(text: str, is_chance: bool = True, is_whole: bool = True) -> Typed:
    """``3/8``, ``0,375``, ``37.5 %``, ``3 in 8``, ``−50``, ``1 330``, ``10½``, ``p = 0.666…``.

    Where the answer `is_whole`, ``10.000`` may mean ten thousand in either language.
    """
    plain = _plain(text, is_chance) if len(text) <= MAX_LENGTH else ""
    found = _ANSWER.fullmatch(plain)
    if not found:
        if re.fullmatch(r"\d+\s*(:|to|contre)\s*\d+", plain):
            raise _two_ways()
        raise _unreadable()
    top, goes_on, per_cent = found["top"], bool(found["dots"]), found["per_cent"]
    if per_cent and not is_chance:
        raise AskAgain(_("This question asks for a number, not a percentage."))
    if found["bottom"]:
        value, unit = _fraction(found["whole"], top, found["bottom"])
    else:
        point = "," if current_language() == "fr" else "."
        value, unit = _number(top, is_chance or goes_on or (not is_whole and point in top))
    if goes_on and unit == 1:
        raise _unreadable()
    scale = Fraction(-1 if found["sign"] == "-" else 1, 100 if per_cent else 1)
    value, unit = value * scale, unit * abs(scale)
    if is_chance and not per_cent and not found["bottom"] and 1 < value <= 100:
        raise AskAgain(
            _("Do you mean {share}? Then add the % sign.", share=percent(value / 100, 4))
        )
    if goes_on and value + unit == 1:
        return Typed(Fraction(1))  # 0.999… is 1
    return Typed(value, unit, goes_on)


def _plain(text: str, is_chance: bool) -> str:
    """In ordinary characters, with no spaces between thousands."""
    # NFKC alone would turn 10½ into 101/2, and 10² into 102.
    text = re.sub(rf"[¼-¾⅐-⅟]|{_RAISED}+[⁄/][₀-₉]+", lambda part: " " + _nfkc(part[0]), text)
    if re.search(rf"{_RAISED}|\^|\*\*", text):
        raise AskAgain(_("Work out the power, and write the result as one number."))
    plain = " ".join(_nfkc(text).lower().translate(str.maketrans("−–⁄∕", "--//")).split())
    if not is_chance and re.search(r"\d \d{3} ?/", plain):
        raise _two_ways()  # thousands, or a mixed number
    return re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", plain)


def _nfkc(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def _fraction(whole: str | None, top: str, bottom: str) -> tuple[Fraction, Fraction]:
    (over, unit), under = _number(top), _number(bottom)[0]
    if not under:
        raise AskAgain(_("A fraction cannot have 0 underneath."))
    if whole and over >= under:
        raise _unreadable()
    # 48/100 is a way to write a rounded decimal.
    is_decimal = under in (100, 1000, 10000)
    return int(whole or 0) + over / under, unit / under if is_decimal else Fraction(0)


def _number(text: str, is_small: bool = False) -> tuple[Fraction, Fraction]:
    """Its value, and that of its last digit. One that `is_small` has no thousands."""
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        if not is_small:
            raise AskAgain(
                _(
                    "That can be read in two ways. Write thousands with no point or comma, "
                    "or give fewer decimals."
                )
            )
    elif grouped := re.fullmatch(r"[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?", text):
        text = text.replace(grouped[1], "")
    whole, _point, decimals = text.replace(",", ".").partition(".")
    if "." in decimals:
        raise _unreadable()
    unit = Fraction(1, 10 ** len(decimals))
    return int(whole + decimals) * unit, unit


def _unreadable() -> AskAgain:
    return AskAgain(_("I could not read that. Write one number, with no words or sums."))


def _two_ways() -> AskAgain:
    return AskAgain(_("That can be read in two ways. Write a fraction, with a /."))


def _leeway(question: Question) -> Fraction:
    """How far the truth may lie from a key that is a float or an estimate."""
    key = question.answer
    if isinstance(key, Answer) and key.exact is None:
        # Twice the 95% interval's reach: once would fail the true value in one lesson of twenty.
        low, high = key.interval
        return exact(high - low) if math.isfinite(high - low) else Fraction(0)
    return abs(exact(key)) * _FLOAT_ERROR if isinstance(key, float) else Fraction(0)


def _traps(question: Question) -> dict[str, Fraction]:
    """With some numbers a wrong method gives the right answer. That is no trap."""
    answer = exact(question.answer)
    values = {name: exact(value) for name, value in question.traps.items()}
    return {name: v for name, v in values.items() if abs(v - answer) > abs(answer) * _FLOAT_ERROR}


def precision(question: Question) -> Fraction:
    """What the answer may be rounded to: finer if a misconception, 0 or certainty is close by."""
    answer = exact(question.answer)
    step = Fraction(1, 100 if question.is_chance else 10)
    gaps = [abs(trap - answer) for trap in _traps(question).values()]
    gaps += [2 * abs(end - answer) for end in _ends(question) if end != answer]
    while any(gap <= step for gap in gaps):
        step /= 10
    return step


def _ends(question: Question) -> tuple[int, ...]:
    """The values that nothing may be rounded to."""
    return (0, 1) if question.is_chance else (0,)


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
    """Right if it is the answer at the digits typed, fine enough, and no misconception's too."""
    if question.choices:
        if text not in question.choices:
            raise AskAgain(_("Choose an answer first."))
        met = (name for name, choice in question.traps.items() if choice == text)
        return Attempt(text, text == question.answer, next(met, None))
    answer, traps = exact(question.answer), _traps(question)
    typed = read(text, question.is_chance, answer.denominator == 1)
    if typed.value == answer and not typed.goes_on:
        return Attempt(text, True)
    step, leeway = precision(question), _leeway(question)
    is_end, is_fine = typed.value in _ends(question), typed.unit <= step
    # 0.3 is fine enough for 0.299: it is 0.30.
    is_near = abs(typed.value - answer) <= step / 2 + leeway
    fits = typed.stands_for(answer, leeway) and not is_end
    if fits and (is_fine or is_near) and not any(map(typed.stands_for, traps.values())):
        return Attempt(text, True)
    for name, trap in sorted(traps.items(), key=lambda item: abs(typed.value - item[1])):
        is_by_it = typed.unit and abs(typed.value - trap) <= step / 2
        if typed.value == trap or (not fits and (is_by_it or (is_fine and typed.stands_for(trap)))):
            return Attempt(text, False, name)
    if question.is_chance and not 0 <= typed.value <= 1:
        raise AskAgain(_("A chance lies between 0 and 1, or 0% and 100%."))
    if fits:
        raise AskAgain(_("That is close. Be more precise."))
    # Cut off instead of rounded, or rounded and then padded with zeros.
    is_padded = typed.unit and is_near and typed.value % step == 0
    if not is_end and (is_padded or (is_fine and typed.is_start_of(answer))):
        raise AskAgain(_("That is close. Check how you rounded the last digit."))
    return Attempt(text, False)
