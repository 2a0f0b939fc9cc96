"""The thirteen lessons. Listing them imports none of them."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from cardkit.errors import BadInput, choose_from, quoted
from cardkit.i18n import N_, Messages

if TYPE_CHECKING:
    from cardkit_widgets.lessons.course import CourseLesson

_ = Messages(__file__)


class Entry(NamedTuple):
    number: int
    age: int
    game: str
    module: str
    """In `course`. Its class has the same name, with a capital."""
    english_title: str
    english_topic: str

    @property
    def title(self) -> str:
        return _(self.english_title)

    @property
    def topic(self) -> str:
        return _(self.english_topic)


LESSONS = (
    Entry(
        1, 11, "animalia", "medals", N_("Which score comes up most?"), N_("Outcomes and chances")
    ),
    Entry(2, 11, "perlin", "kings", N_("Will I get a king?"), N_("Frequency and sample size")),
    Entry(3, 12, "ane", "overlap", N_("Blue or night?"), N_("One event or another")),
    Entry(4, 12, "ane", "waiting", N_("Is a cap due?"), N_("With and without replacement")),
    Entry(5, 14, "gabo", "information", N_("Is it a red king?"), N_("Chance and information")),
    Entry(6, 15, "animalia", "owl", N_("Was it the owl?"), N_("Two-way tables and conditions")),
    Entry(7, 15, "ane", "independence", N_("Does night tell you about blue?"), N_("Independence")),
    Entry(8, 15, "ane", "bet", N_("Is the bet fair?"), N_("Expected value")),
    Entry(9, 15, "gabo", "miaou", N_("Miaou at once?"), N_("Distributions and decisions")),
    Entry(10, 16, "perlin", "combinations", N_("A pair or an addition?"), N_("Combinations")),
    Entry(11, 16, "gabo", "bayes", N_("Why did she keep that card?"), N_("Bayes’ rule")),
    Entry(12, 16, "animalia", "duels", N_("Skill or luck?"), N_("Experiments and intervals")),
    Entry(
        13,
        17,
        "perlin",
        "binomial",
        N_("Should we suspect the shuffle?"),
        N_("The binomial distribution"),
    ),
)


def load(number: int | str) -> CourseLesson:
    """The lesson with this number."""
    entries = {str(entry.number): entry for entry in LESSONS}
    entry = entries.get(str(number).strip().lstrip("0"))
    if entry is None:
        problem = _("There is no lesson {name}.", name=quoted(number))
        raise BadInput(f"{problem} {choose_from(entries)}")
    module = import_module(f"{__package__}.course.{entry.module}")
    lesson: CourseLesson = getattr(module, entry.module.title())(entry)
    return lesson
