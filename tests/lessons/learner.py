"""A learner's way through a lesson's page, without a browser."""

from cardkit_widgets.lessons.blocks import exact


def right(question):
    value = question.answer if question.choices else exact(question.answer)
    return value if question.choices else f"{value.numerator}/{value.denominator}"


def wrong(question):
    """A misconception's answer, if there is one that is wrong for these numbers."""
    if question.choices:
        return next(
            c for c in [*question.traps.values(), *question.choices] if c != question.answer
        )
    values = [*map(exact, question.traps.values()), exact(question.answer) / 3, exact(1) / 3]
    value = next(value for value in values if value != exact(question.answer))
    return f"{value.numerator}/{value.denominator}"


def reach(page, step):
    page.act("predict", {"choice": next(iter(page.lesson.predict().choices))})
    page.settle()
    page.act("deal", "all")
    for each in page.steps[1 : page.steps.index(step) + 1]:
        if each == "finish":
            for index, question in enumerate(page.questions()):
                page.act("show_question", index)
                page.act("answer", {"answer": wrong(question)})
                page.act("answer", {"answer": right(question)})
        page.act("visit", each)
        assert (page.step, page.message) == (each, None)
    return page
