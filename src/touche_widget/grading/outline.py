"""What the marks need to know of a lesson."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..course.result import Number, title_of
from .discussion import questions_in


class LessonOutline(NamedTuple):
    """`name` is that of its folder, `exercises` has their titles, and `questions` are those for discussion.

    `parameters` are the names that the lesson's own functions give their arguments.
    """

    name: str
    title: str
    exercises: Mapping[Number, str]
    questions: tuple[str, ...] = ()
    parameters: tuple[str, ...] = ()

    @property
    def exercise_columns(self) -> dict[str, Number]:
        return {title_of(number).lower(): number for number in self.exercises}

    @property
    def discuss_columns(self) -> dict[str, str]:
        return {f"discuss {place}": question for place, question in enumerate(self.questions, 1)}

    @property
    def points(self) -> int:
        """What the exercises are worth together. The extension is not in the total."""
        return sum(number != "extra" for number in self.exercises)

    def heading(self, number: Number) -> str:
        return f"{title_of(number)}: {self.exercises[number]}" if self.exercises[number] else title_of(number)

    def is_version_of(self, other: LessonOutline) -> bool:
        """A lesson may be edited between two runs. But a teacher may also call each week's file `lesson.ipynb`."""
        if self.name.casefold() != other.name.casefold():
            return False
        mine, theirs = (set(filter(None, each.exercises.values())) for each in (self, other))
        if mine and theirs:
            share = len(mine & theirs) / min(len(mine), len(theirs))
            return share >= (0.5 if self.title == other.title else 1)
        return self.title == other.title or self.name in (self.title, other.title)  # Version 0.1 knew only the name.


def outline_of(name: str, title: str, exercises: Mapping[Number, str], text: str) -> LessonOutline:
    """`text` is all that the students were given."""
    parameters = re.findall(r"\w+", " ".join(re.findall(r"\bdef \w+\((.*?)\)", text, re.DOTALL)))
    return LessonOutline(name, title, exercises, questions_in(text), tuple(sorted(set(parameters))))
