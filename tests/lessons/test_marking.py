"""Reading and marking what a learner types."""

from decimal import ROUND_HALF_UP, Decimal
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
        *["p = 3/8", "P(X=2) ≈ 0,38", "37½ %", "37 1/2%", "³⁄₈", "3 000/8 000", "0.3750", "3/8."],
        *["38/100", "about 38%", "environ 38 %", "37.500%"],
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
        ("0.3…", "more precise"),
        ("0.380", "how you rounded"),
        ("3/2³", "power"),
        ("3/2^3", "power"),
        ("3/8.000", "two ways"),
        ("0.3.75", "could not read"),
        ("0 9/8", "could not read"),
        ("p < 0.375", "could not read"),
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


def verdict(question, text):
    try:
        attempt = mark(question, text)
    except AskAgain:
        return "again"
    return "right" if attempt.right else attempt.misconception or "wrong"


def chance(answer, **traps):
    return Question("", answer, "", "", traps)


def number(answer):
    return Question("", answer, "", "", is_chance=False)


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize(
    ("question", "expected", "texts"),
    [
        (chance(Fraction(2, 11)), "right", "18%; 18.2%; 0,182; 18.18 %; 0.1818…; 0.181..."),
        (chance(Fraction(2, 11)), "wrong", "17.8%; 0.178; 8/45; 18.4%; 19%; 9/50; 178/1000"),
        (chance(Fraction(2, 11)), "again", "0.2; 18.1%; 18.0%"),
        (chance(Fraction(2, 11), off=Fraction(8, 45)), "again", "18%; 0.18"),
        (chance(Fraction(2, 11), off=Fraction(8, 45)), "off", "17.8%; 0.177…; 8/45"),
        (chance(Fraction(2, 3)), "right", "0.666…; 0,66...; 66.6…%; 0.667; 66⅔ %"),
        (chance(Fraction(2, 3)), "again", "0.666; 0.66; 0.7"),
        (chance(Fraction(33, 100), third=Fraction(1, 3)), "third", "0.333…; 33.3%"),
        (chance(Fraction(299, 1000)), "right", "0.3; 30%"),
        (chance(Fraction(299, 1000), slip=Fraction(27, 100)), "again", "0.3"),
        (chance(Fraction(1, 300)), "wrong", "0; 0%; 0.00; 0,0 %; -0; 0/7; 0/100; 0.00…; p = 0"),
        (chance(Fraction(1, 300)), "right", "0.3%; 0.003"),
        (chance(Fraction(9996, 10000)), "wrong", "1; 100%; 1.00; 1.000; 100/100; 0.999…; 99,9…%"),
        (chance(0), "right", "0; 0%; 0/5"),
        (chance(1), "right", "1; 100 %; 1.000; 0.999…"),
        (chance(1 / 3), "right", "1/3; 33.3%"),
        (number(Fraction(21, 2)), "right", "10½; 10 ½; 10 1/2; 10 et 1/2; 10 and 1/2; 21/2; 10,50"),
        (number(Fraction(21, 2)), "again", "10; 11; 10 500/1000"),
        (number(Fraction(101, 2)), "wrong", "10½"),
        (number(Fraction(-3, 2)), "right", "−1½; -1 1/2; E = -1.5"),
        (number(29), "wrong", "29.04; 28.96; -29"),
        (number(102), "again", "10²; 10^2; 10**2"),
        (number(10), "again", "10.000; 10,000"),
        (number(10000), "again", "10.000; 10,000; 10⁴"),
        (number(10000), "right", "10000; 10 000; 10\u202f000; 10,000.0; 10.000,0"),
        (number(10**6), "right", "1,000,000; 1.000.000; 1 000 000"),
    ],
)
def test_verdicts(question, expected, texts, lang):
    with ck.language(lang):
        found = {text: verdict(question, text) for text in texts.split("; ")}
    assert found == dict.fromkeys(found, expected)


@pytest.mark.parametrize(("lang", "own", "other"), [("en", ".", ","), ("fr", ",", ".")])
def test_three_decimals_are_read_where_the_answer_is_not_whole(lang, own, other):
    with ck.language(lang):
        assert verdict(number(Fraction(10, 3)), f"3{own}333") == "right"
        assert verdict(number(Fraction(10, 3)), f"3{other}333") == "again"


def test_an_estimated_key_takes_the_true_value():
    hand = ck.position("gabo", me="? ?")["me"]
    key = ck.P(hand.count(suit="H") == 0, method="sample")
    question = chance(key, replaced=Fraction(9, 16))
    assert key.exact is None
    # 39/52 × 38/51 = 19/34 = 0.55882…
    assert [verdict(question, text) for text in ("19/34", "55.88%", "9/16", "50%")] == [
        *["right", "right", "replaced", "wrong"]
    ]


def test_the_tolerance_is_stated_and_tightens_beside_a_misconception():
    close = Question("", Fraction(1, 48), "", "", {"near": Fraction(1, 49)})
    assert "nearest 1%" in how_to_answer(EIGHTHS)
    assert "nearest 0.01%" in how_to_answer(close)
    assert mark(close, "2.08%").right
    assert mark(close, "2.04%").misconception == "near"


@pytest.mark.parametrize("n", range(1, 14))
def test_each_question_takes_its_rounded_answer_and_spots_its_misconceptions(n):
    lesson = load(n)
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


def roundings(value, is_chance):
    """`value` to each number of decimals, by the decimal module: the text, and what it is worth."""
    for scale, sign in [(1, ""), (100, "%")][: 1 + is_chance]:
        for digits in range(6):
            full = Decimal(value.numerator * scale) / value.denominator
            figure = full.quantize(Decimal(10) ** -digits, ROUND_HALF_UP)
            yield f"{figure:f}{sign}", Fraction(figure) / scale, Fraction(1, scale * 10**digits)


@pytest.mark.parametrize("n", range(1, 14))
def test_no_slip_is_right_at_any_number_of_digits_and_the_key_is_never_wrong(n):
    asked = {q.text: q for seed in range(60) for q in load(n).questions_for(seed) if not q.choices}
    for question in asked.values():
        key = exact(question.answer)
        for text, worth, unit in roundings(key, question.is_chance):
            if unit <= precision(question):
                assert verdict(question, text) == "right" or text.endswith(".000"), question.text
            for near in (worth - 2 * unit, worth + 2 * unit):
                for other, other_worth, other_unit in roundings(near, question.is_chance):
                    if other_unit == unit and other_worth != key:
                        assert verdict(question, other) != "right", (question.text, other)
        for slip in {*map(exact, question.traps.values()), 0, 1} - {key}:
            for text, worth, _unit in roundings(Fraction(slip), question.is_chance):
                # A slip rounded to the very key cannot be told from it.
                assert verdict(question, text) != "right" or worth == key, (question.text, text)
