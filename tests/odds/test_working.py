"""The working picks the simplest account, and its arithmetic leads to the answer."""

import re
from fractions import Fraction
from math import comb
from random import Random

import pytest

import cardkit as ck
from cardkit.games.animalia import most_medals
from tests.odds import brute

GABO = ck.position("gabo", me="3S 5H ? ?", rival="? ? ? ?", discard="9D")
PERLIN = ck.position("perlin", me="? ? ? ? ?")["me"]
ANIMALS = ck.position("animalia", me="? ? ? ? ?")["me"]
URN = ck.position({"red": 3, "blue": 2}, drawn="? ?")["drawn"]
MEDALS = ANIMALS.map(most_medals, by="kind")


@pytest.mark.parametrize(
    ("answer", "lines"),
    [
        (lambda: ck.P(GABO["pile"][0].points == 0), ["[K♥]", " K♠", "2 out of 49", "1 in 25"]),
        (lambda: ck.P(PERLIN.count("king") >= 1), ["59/67 × 58/66", "1 − 32509/62712", "48.2%"]),
        (lambda: ck.P(URN.count("red") == 1), ["red (3/5)", "blue (2/4) → 6/20 ✓", "= 12/20"]),
        (lambda: ck.P(PERLIN.count("king") == 2), ["C(8, 2) × C(59, 3) = 910,252", "9,657,648"]),
        (lambda: ck.P(MEDALS == 5), ["20 × C(7, 3) × C(7, 2) = 14,700"]),
        (lambda: ck.P(ANIMALS.count("owl") == 1, given=MEDALS == 5), ["9,485 of those 24,290"]),
        (lambda: ck.P(GABO["me"].total() <= 9), ["✓ 9     8", "9 out of 1,176"]),
        (lambda: ck.E(GABO["me"].total()), ["8 + 2 × 321 ÷ 49 = 1034/49"]),
        (lambda: ck.E(GABO["pile"].wait("K", suit="H") * 0 + 1), ["E(X) = 1"]),
        (lambda: ck.E(ck.position("gabo")["pile"].wait("K")), ["48 ÷ 5 + 1 = 53/5"]),
        (lambda: ck.P(GABO["me"][0] == "3S"), ["nothing is left to chance", "certain"]),
        (lambda: MEDALS.distribution(), ["156,065", "41.4%"]),
        (lambda: MEDALS.distribution().chance(0), ["16,807 out of 376,992"]),
    ],
)
def test_the_account_fits_the_question(answer, lines):
    text = str(answer().explain()).replace("\u00a0", " ")
    assert "Known:" in text and "not what anyone chose to do" in text
    for line in lines:
        assert line in text


def test_french_has_its_comma_and_its_conditional():
    working = ck.P(MEDALS == 5, given=ANIMALS.count("owl") == 1).explain("fr")
    assert "P_A(B) = 271/1496 ≈ 18,1\u00a0%, environ 1 chance sur 5,5" in str(working)
    assert working.__html__() == working._repr_html_() and "52\u202f360" in working
    assert "P<sub>A</sub>(B)" in working._repr_html_() and "chouette" in str(working)


def test_a_learner_reads_names_and_no_codes():
    view = ck.new_game("gabo", setup={"hand 0": "? ? 3S 5H", "discard": "9D"}).view(0)
    event = (view["hand 0"].total().named("your total") < 20) & (view["pile"][0].suit == "H")
    text = str(ck.P(event).explain())
    assert "your total is less than 20 and the suit of the top card of the pile is “hearts”" in text
    assert "9 of diamonds" in text and "9D" not in text and "hand 0" not in text


def test_users_words_stay_text():
    pile = ck.position({"<i>": 1, "{x}": 2})["pile"].named("<b>")
    for shown in (ck.P(pile[0] == "<i>"), ck.P(pile[:2].count("<i>") == 0), pile[0].distribution()):
        page = shown.explain().__html__() + shown._repr_html_()
        assert "&lt;i&gt;" in page and "<i>" not in page and "<b>" not in page


def worked_out(line):
    """The value of each side of a line of the working's arithmetic."""
    line = re.sub(r"(?<=\d),(?=\d)", "", line).replace("\u00a0", " ")
    line = re.sub(r"C\((\d+), (\d+)\)", lambda c: str(comb(int(c[1]), int(c[2]))), line)
    line = line.translate(str.maketrans("×÷−", "*/-"))
    sides = [re.sub(r"[\d.]+", r"F('\g<0>')", side) for side in line.split("=")]
    return {eval(side, {"F": Fraction}) for side in sides}


def test_generated_workings_add_up():
    sums = 0
    for seed in range(200):
        rng = Random(seed)
        source = brute.table(rng)
        number, event = (
            brute.number(rng, source, seed % 2)[0],
            brute.event(rng, source, seed % 3)[0],
        )
        chance, mean = ck.P(event), ck.E(number)
        answers = [chance, mean, ck.variance(number), ck.two_way(event, number)]
        answers += [number.distribution(), number.distribution().chance(0)]
        if chance.exact:
            answers += [ck.E(number, given=event), ck.P(number > 1, given=event)]
        for answer in answers:
            assert answer.explain("fr").__html__() and repr(answer)
            text = str(answer.explain())
            last = None
            for line in re.findall(r"^  ([-−\d(C][\d,.\sC()×÷/+−]*=[\d,/ −]*)$", text, re.M):
                assert len(last := worked_out(line)) == 1, (seed, line)
                sums += 1
            if found := re.search(
                r"(?:Favourable \w+:|happens in) ([\d,]+) \D+ ([\d,]+)$", text, re.M
            ):
                rough = "expect about" in text
                (share,) = worked_out(f"{found[1]} / {found[2]}")
                assert abs(share - answer.exact) <= 0.005 * rough, seed
            elif last and re.search("opposite|to be no|on average", text):
                assert last == {answer.exact}, seed
            elif "ticked paths" in text:
                paths = re.findall(r"→ (\d+/\d+) ✓", text)
                assert sum(map(Fraction, paths)) == answer.exact, seed
    assert sums > 200


def test_trials_deal_for_real_and_close_in():
    answer = ck.P(PERLIN.count("king") >= 1)
    hits = [int(re.search(r"(\d+)/1,000", str(answer.trials(seed=seed)))[1]) for seed in range(3)]
    assert len(set(hits)) > 1 and all(abs(n - 481.6) < 64 for n in hits)
    assert "<polyline" in answer.trials(seed=0).__html__()
    rare = ck.P(PERLIN[0] == "king", given=PERLIN.count("jester") == 5)
    assert "0 out of 10" in str(rare.trials(10, seed=0))


def test_an_answer_stands_for_its_number():
    answer = ck.P(URN[0] == "red")
    assert answer == Fraction(3, 5) and 1 - answer == Fraction(2, 5) and 0.5 < answer < 0.7
    assert (f"{answer:.0%}", f"{answer}", answer.interval) == ("60%", str(answer), (0.6, 0.6))


def test_distributions_follow_the_deck_and_become_pandas():
    assert list(GABO["pile"][0].rank.distribution())[:4] == ["A", "2", "3", "4"]
    assert URN.count("red").distribution().to_pandas().to_dict() == {0: 0.1, 1: 0.6, 2: 0.3}
    assert ck.two_way(URN[0].kind, URN[1].kind).to_pandas().loc["blue", "red"] == 0.3
