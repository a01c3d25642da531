"""Why a person should look at one student's marks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

from ..course.result import title_of
from .entry import BookEntry
from .outline import LessonOutline

HOW_TO_NAME = "In grades.csv, type the right name over this one, or type skip as its total to leave it out."


def concerns_about(entry: BookEntry, lesson: LessonOutline, marked: Collection[str]) -> list[str]:
    """`marked` are the columns that the teacher has filled in for some student of the class."""
    score, student, found = entry.score(lesson), entry.student, []
    if columns := entry.overtaken():
        found.append(f"There is a new hand-in since you filled in {', '.join(columns)}. What you typed still counts.")
    if entry.is_left_out:
        return found
    if student.note and (student.outcomes or score.total is None):
        found.append(student.note)
    if score.total is not None and score.out_of is not None and score.total > score.out_of:
        found.append(f"The total, {score.total:g}, is more than the {score.out_of:g} that it is out of.")
    if score.out_of == 0 and not score.undecided:
        found.append("No exercise is left that counts.")
    forgotten = [column for column in lesson.discuss_columns if column in marked and column not in entry.corrections]
    if forgotten and student.outcomes:
        found.append(f"Others have a mark for {', '.join(forgotten)}. Without one, it is left out of this total.")
    if student.is_nameless and entry.enrolled is None:
        found.append(f"No name was found in the notebook, or in the name of its file. {HOW_TO_NAME}")
    elif entry.doubt:
        found.append(f"{entry.doubt} {HOW_TO_NAME}" if student.file else entry.doubt)
    return list(filter(None, (*_undecided(entry, lesson), *found, student.caution, entry.remark)))


def _undecided(entry: BookEntry, lesson: LessonOutline) -> list[str]:
    titles: defaultdict[str, list[str]] = defaultdict(list)
    for number in entry.score(lesson).undecided:
        outcome = entry.outcome(number)
        why = f"cannot be checked. {outcome.reason}".strip() if outcome else "cannot count without a credit."
        titles[why].append(title_of(number))
    return [f"{', '.join(alike)} {why}" for why, alike in titles.items()]
