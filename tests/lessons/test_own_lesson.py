"""The lesson of docs/write-a-lesson.md, run from that page."""

import re
from fractions import Fraction

from cardkit_widgets.lessons.marking import mark
from tests.lessons.learner import reach
from tests.manual import python_blocks

CODE = python_blocks("write-a-lesson.md")[0]


def test_the_guide_s_lesson_runs_and_marks():
    names = {}
    exec(CODE.replace("cw.lesson(Socks)", "page = cw.lesson(Socks, seed=1)"), names)
    lesson, page = names["Socks"](), names["page"]
    assert lesson.trial().exact() == Fraction(2, 5)  # 2 of the 5 socks left match the first
    (question,) = lesson.questions_for(1)
    n = int(re.search(r"\d", question.text)[0])
    assert mark(question, f"{n - 1}/{2 * n - 1}").right
    assert mark(question, "50 %").misconception == "half"
    page.hello()
    reach(page, "answer")
    assert "40%" in page.html and "fewer of its own colour" in page.html
    reach(page, "finish")
    assert 'data-step="finish"' in page.html


def test_a_teacher_s_words_are_never_translated_or_filled_in():
    code = CODE.replace("How likely is a pair?", "A pair").replace("A drawer holds", "{n} is")
    names = {}
    exec(code.replace("cw.lesson(Socks)", "page = cw.lesson(Socks, lang='fr')"), names)
    names["page"].hello()
    assert ">A pair</legend>" in names["page"].html  # the course has French for these words
    assert "{n} is 3 red socks" in names["page"].html


def test_the_guide_s_puzzle_bears_out_its_moral():
    names = {}
    exec("\n".join(python_blocks("write-a-lesson.md")).replace("cw.lesson(Socks)", ""), names)
    earned = names["SocksAndCards"]().puzzle().earned()
    assert earned["take 0"][1][1] < earned["take 3"][1][0]
