"""The lessons of the course, and the lesson that any file holds. Ours are files like a teacher's own."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from ..support.arguments import as_whole
from ..support.errors import BadInput
from .check_calls import checks_call
from .handouts import NOTEBOOKS
from .key import unsealed
from .lesson import Lesson
from .source import LessonFile


def numbers() -> list[int]:
    return list(_paths())


def get(number: object) -> Lesson:
    """A lesson of the course.

    >>> get(2).exercises[3].answer
    'count_squares'
    """
    return _lesson(file_of(number))


def file_of(number: object) -> LessonFile:
    if (whole := as_whole(number)) is None or whole not in numbers():
        raise BadInput(
            "unknown_lesson", "There is no lesson {number!r}. Choose {known:or}.", number=number, known=numbers()
        )
    return _file(whole)


def named(lesson: int | None, key: str | None) -> Lesson | None:
    """The lesson that the arguments of `Checks` name. With both, the key is of a lesson made from one of ours."""
    ours = None if lesson is None else get(lesson)
    return ours if key is None else Lesson(unsealed(key), ours)


def lesson_in(file: LessonFile) -> Lesson:
    """The exercises that a file checks. They may be its own, or those of the lesson that its `Checks` names."""
    made = checks_call(file.statements("author"))
    inherited = [call for call in file.checks if call.method == "exercise"]
    try:
        return Lesson(file.key, named(made.lesson, made.key) if made and inherited else None)
    except BadInput as error:
        wrong = [call for call in inherited if call.number == error.fields.get("number")]
        raise file.error((wrong[0] if wrong else made or inherited[0]).statement, error) from None


def number_if_ours(file: LessonFile) -> int | None:
    """The lesson of the course whose checks a file has, all unchanged."""
    made = checks_call(file.statements("author"))
    if made is None or made.key is not None or made.lesson not in numbers():
        return None
    ours = file_of(made.lesson)
    if file.key == ours.key:
        return made.lesson
    is_a_copy = all(call.method == "exercise" for call in file.checks)
    return made.lesson if is_a_copy and [c.number for c in file.checks] == [c.number for c in ours.checks] else None


@cache
def _paths() -> dict[int, Path]:
    return {int(path.name[:2]): path for path in sorted((NOTEBOOKS / "source").glob("[0-9][0-9]-*.md"))}


@cache
def _file(number: int) -> LessonFile:
    path = _paths()[number]
    return LessonFile(path, path.read_text(encoding="utf-8"))  # No student's check waits for a guess at the encoding.


@cache
def _lesson(file: LessonFile) -> Lesson:
    return lesson_in(file)
