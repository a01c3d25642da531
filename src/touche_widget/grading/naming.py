"""From hand-ins and their marked notebooks to students."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..course.result import Number
from ..hand_ins.download import HandedFile, HandIn
from ..hand_ins.names import is_nobodys
from .book import NOT_REACHED, KeptRoster
from .grades import GradingRun
from .outcome import ExerciseOutcome
from .outline import LessonOutline
from .student import Student

EARLIER_ATTEMPT = "The last attempt has no notebook that can be graded, so an earlier one counts."


class MarkedNotebook(NamedTuple):
    """The notebook of a hand-in that counted. `faults` say which lines failed."""

    file: HandedFile
    typed_name: str
    outcomes: Mapping[Number, ExerciseOutcome]
    discussed: tuple[tuple[str, str], ...]
    faults: tuple[str, ...]


def run_of(
    lesson: LessonOutline,
    hand_ins: Sequence[HandIn],
    marked: Mapping[int, MarkedNotebook],
    skipped: Mapping[str, str],
    roster: KeptRoster | None,
) -> GradingRun:
    """Everyone who handed something in, and why each other file was not graded. The files must still be there."""
    graded = {notebook.file.label for notebook in marked.values()}
    skipped = {f.label: NOT_REACHED for each in hand_ins for f in each.files if f.label not in graded} | dict(skipped)
    students, strays = [], []
    for index, hand_in in enumerate(hand_ins):
        notebook = marked.get(index)
        file = notebook.file if notebook else max(hand_in.files, key=lambda file: ".ipynb" in file.name.lower())
        student = _student(hand_in, file, lesson)
        if notebook is not None:
            is_last = file.sender.attempt == hand_in.files[0].sender.attempt or hand_in.system == "Canvas"
            student = student._replace(
                typed_name=notebook.typed_name,
                note="" if is_last else EARLIER_ATTEMPT,
                outcomes=notebook.outcomes,
                discussed=notebook.discussed,
                faults=notebook.faults,
                is_nameless=student.is_nameless and not notebook.typed_name,
            )
        elif hand_in.is_loose and ".ipynb" not in file.name.lower():
            strays.append(file.label)  # Such a file is nobody's.
            continue
        else:
            student = student._replace(note=f"Not graded. {skipped.get(file.label, NOT_REACHED)}")
        students.append(student)
    return GradingRun(lesson, students, skipped, sorted(strays), roster)


def _student(hand_in: HandIn, file: HandedFile, lesson: LessonOutline) -> Student:
    return Student(
        hand_in.name,
        hand_in.id if hand_in.system else "",
        file.sender.late,
        file.sender.time,
        file=file.label,
        system=hand_in.system,
        digest=hashlib.sha256(file.path.read_bytes()).hexdigest()[:20] if file.path else "",
        caution=hand_in.doubt,
        is_nameless=hand_in.is_loose and is_nobodys(hand_in.name, f"{lesson.name} {lesson.title}"),
        origin=hand_in.origin,
    )
