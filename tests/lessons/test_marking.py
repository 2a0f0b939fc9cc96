"""Reading and marking what a learner types."""

from fractions import Fraction

import pytest

import cardkit as ck
from cardkit_widgets.lessons.blocks import Question, exact
from cardkit_widgets.lessons.catalogue import load
from cardkit_widgets.lessons.marking import AskAgain, how_to_answer, mark, precision

EIGHTHS = Question("", Fraction(3, 8), "", "", {"odds": Fraction(3, 5)})
COUNT = Question("", 1330, "", "", is_chance=False)


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(
    "text",
    [
        *["3/8", "6/16", "0.375", "0,375", "37.5%", "37,5 %", "3 in 8", "3 sur 8", "37,5\u00a0%"],
        *[" 3 / 8 ", ".375", "38%", "37 %", "0.38", "= 3/8", "3 chances sur 8", "3 OUT OF 8", "⅜"],
    ],
)
def test_every_way_to_write_it_is_right(text, lang):
    with ck.language(lang):
        assert mark(EIGHTHS, text).right


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "could not read"),
        ("three eighths", "could not read"),
        ("1/8 + 2/8", "could not read"),
        ("1e999999999", "could not read"),
        ("9" * 5000, "could not read"),
        ("3:5", "two ways"),
        ("37.5", "add the % sign"),
        ("3/0", "0 underneath"),
        ("8/3", "between 0 and 1"),
        ("0.4", "more precise"),
    ],
)
def test_what_is_unreadable_or_ambiguous_is_asked_again(text, words):
    with pytest.raises(AskAgain, match=words):
        mark(EIGHTHS, text)


@pytest.mark.parametrize(
    ("text", "misconception"), [("3/5", "odds"), ("60 %", "odds"), ("1/2", None), ("39%", None)]
)
def test_a_wrong_answer_names_its_misconception(text, misconception):
    assert mark(EIGHTHS, text) == (text, False, misconception)


def test_a_comma_between_thousands_is_ambiguous_in_english_only():
    assert mark(COUNT, "1 330").right
    with pytest.raises(AskAgain, match="two ways"):
        mark(COUNT, "1,330")
    with ck.language("fr"):
        assert not mark(COUNT, "1,330").right


def test_the_tolerance_is_stated_and_tightens_beside_a_misconception():
    close = Question("", Fraction(1, 48), "", "", {"near": Fraction(1, 49)})
    assert "nearest 1%" in how_to_answer(EIGHTHS)
    assert "nearest 0.01%" in how_to_answer(close)
    assert mark(close, "2.08%").right
    assert mark(close, "2.04%").misconception == "near"


@pytest.mark.parametrize("number", range(1, 14))
def test_each_question_takes_its_rounded_answer_and_spots_its_misconceptions(number):
    lesson = load(number)
    for seed in range(25):
        for question in lesson.questions_for(seed):
            assert set(question.traps) <= set(lesson.misconceptions())
            if question.choices:
                assert [key for key in question.choices if mark(question, key).right] == [
                    question.answer
                ]
                continue
            digits = len(str(precision(question).denominator)) - 1
            assert mark(question, f"{float(exact(question.answer)):.{digits}f}").right
            for value in map(exact, question.traps.values()):
                attempt = mark(question, f"{value.numerator}/{value.denominator}")
                assert attempt.misconception or value == exact(question.answer)
