"""Picking the notebook to grade from a student's files."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..course import cells, lessons
from ..course.check_calls import checks_call
from ..course.lesson import Lesson
from ..hand_ins.blanks import has_blanks
from ..hand_ins.download import HandedFile, HandIn
from ..hand_ins.notebook import Notebook, may_be_notebook, read_notebook
from ..hand_ins.statements import Statement, statements_of
from ..support.errors import BadFile
from ..user_code.confinement.way import Confinement
from .answer_key import AnswerKey
from .discussion import discussed_in
from .obstacles import Obstacles
from .plan import Plan


class NotebookReading(NamedTuple):
    """All that judging needs of a notebook. The notebook itself, with its outputs, can be large and is not kept."""

    plan: Plan
    obstacles: Obstacles
    evidence: Mapping[str, object]
    in_text_cells: Mapping[str, int]  # the name of an answer -> the text cell that has its code


class Work(NamedTuple):
    file: HandedFile
    reading: NotebookReading
    share: float  # of the exercises that are in it
    blanks: int
    name: str
    discussed: list[tuple[str, str]]


def choose(hand_in: HandIn, key: AnswerKey, way: Confinement) -> tuple[Work | None, dict[str, str]]:
    """The last attempt at the lesson, and why each other file is not graded. Of one attempt, the fullest counts."""
    works, skipped = [], {}
    for file in hand_in.files:
        if file.path is not None:
            try:
                works.append(_work_in(file, key, way))
            except BadFile as error:
                skipped[file.label] = str(error)
            except RecursionError:
                skipped[file.label] = "Its code is nested too deeply to read."
    if not works:
        return None, skipped
    best = max(works, key=lambda work: (work.share >= 0.5, work.file.sender.attempt, work.share, -work.blanks))
    for work in works:
        if work is not best:
            is_earlier = work.file.sender.attempt < best.file.sender.attempt
            cause = "A later attempt counts" if is_earlier else "Another notebook of this student counts"
            skipped[work.file.label] = f"{cause}: {best.file.name}."
    return best, skipped


def reading_of(
    notebook: Notebook, statements: Sequence[Statement], lesson: Lesson, way: Confinement
) -> NotebookReading:
    in_text_cells = {
        name: index
        for index, cell in enumerate(notebook["cells"], 1)
        for exercise in lesson.checks
        for name in exercise.names
        if cell["cell_type"] != "code" and re.search(rf"^(def {name}\(|{name} = )", cell["source"], re.MULTILINE)
    }
    plan = Plan(notebook, statements, lesson.checks)
    return NotebookReading(plan, Obstacles(notebook, way), cells.evidence_in(notebook), in_text_cells)


def _work_in(file: HandedFile, key: AnswerKey, way: Confinement) -> Work:
    if file.path is None or not may_be_notebook(file.name):
        raise BadFile("not_a_notebook", "It is not a notebook.")
    notebook = read_notebook(file.path)
    statements = statements_of(notebook)
    share = _share(key.lesson, statements)
    made = checks_call(statements)
    named = cells.lesson_of(notebook) or (made.lesson if made else None)
    if share < 0.5 and (named is None or named not in (key.number, key.name)):
        if (other := named or _closest_of_ours(statements, share)) is not None:
            raise BadFile("other_lesson", "It is a notebook of lesson {lesson}.", lesson=str(other)[:60])
        if not share:
            raise BadFile("no_exercises", "It has none of this lesson's exercises.")
    blanks = sum(has_blanks(statement.tree) for statement in statements if "..." in statement.source)
    reading = reading_of(notebook, statements, key.lesson, way)
    return Work(file, reading, share, blanks, cells.name_in(notebook), discussed_in(notebook, key.text))


def _closest_of_ours(statements: Sequence[Statement], share: float) -> int | None:
    """Two lessons may use one name, so a notebook without metadata is of the lesson that it has most of."""
    shares = {number: _share(lessons.get(number), statements) for number in lessons.numbers()}
    closest = max(shares, key=shares.__getitem__)
    return closest if shares[closest] > max(share, 0.5) else None


def _share(lesson: Lesson, statements: Sequence[Statement]) -> float:
    defined = {name for statement in statements for name in statement.binds}
    return sum(bool(defined.intersection(exercise.names)) for exercise in lesson.checks) / len(lesson.checks)
