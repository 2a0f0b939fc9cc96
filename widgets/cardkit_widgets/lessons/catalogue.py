"""The lessons that cardkit ships. Listing them imports none of them."""

from __future__ import annotations

import json
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cardkit.errors import BadInput, choose_from, quoted
from cardkit.i18n import LANGUAGES, N_, Messages, current_language

if TYPE_CHECKING:
    from cardkit_widgets.lessons.blocks import Lesson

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


MADE = {"two-dice": 11, "three-coins": 11, "spinner": 12, "put-it-back": 13, "screening": 15}
"""Those made in the explorer, each a file in `made_here`, and the age that it is for."""


def _made_file(name: str, lang: str) -> bytes:
    return (Path(__file__).with_name("made_here") / lang / f"{name}.json").read_bytes()


def made_title(name: str) -> str:
    return str(json.loads(_made_file(name, current_language()))["title"])


@cache
def _made(name: str) -> Lesson:
    from cardkit_widgets.lessons.draft import from_file
    from cardkit_widgets.lessons.made import MadeLesson

    twins = {lang: from_file(_made_file(name, lang)) for lang in LANGUAGES}
    return MadeLesson(twins["en"], name, twins)


def load(number: int | str) -> Lesson:
    """The lesson with this number, or this name."""
    if number in MADE:
        return _made(str(number))
    entries = {str(entry.number): entry for entry in LESSONS}
    entry = entries.get(str(number).strip().lstrip("0"))
    if entry is None:
        problem = _("There is no lesson {name}.", name=quoted(number))
        raise BadInput(f"{problem} {choose_from([*entries, *MADE])}")
    module = import_module(f"{__package__}.course.{entry.module}")
    lesson: Lesson = getattr(module, entry.module.title())(entry)
    return lesson
