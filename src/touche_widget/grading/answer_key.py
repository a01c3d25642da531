"""What a class is judged by: one of our lessons, or a teacher's own file."""

from __future__ import annotations

import importlib.util
import os
import shutil
from pathlib import Path
from typing import NamedTuple

from ..course import lessons
from ..course.building.notebooks import notebook_of
from ..course.check_calls import checks_call
from ..course.lesson import Lesson
from ..course.result import Number
from ..course.source import LessonFile
from ..hand_ins.download import as_path
from ..support.errors import BadFile


class AnswerKey(NamedTuple):
    """`number` is that of our lesson which it is, or was made from. `text` is all that the students were given."""

    file: LessonFile
    lesson: Lesson
    number: int | None
    text: str
    is_ours: bool

    @property
    def name(self) -> str:
        return self.file.path.stem

    @property
    def title(self) -> str:
        return self.file.title

    @property
    def titles(self) -> dict[Number, str]:
        return {number: exercise.title for number, exercise in self.lesson.exercises.items()}

    @property
    def libraries(self) -> list[str]:
        """Those that the lesson imports and that this computer has. The students' code has to get them too."""
        named = {library for key in self.lesson.keys for library in key.libraries}
        return sorted(library for library in named if importlib.util.find_spec(library) is not None)

    def lay_out(self, folder: Path) -> None:
        """Copy the teacher's data files and modules, which students will not hand in."""
        for name, path in self.file.files_used("solved").items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)


def answer_key(lesson: object) -> AnswerKey:
    """The key for the `lesson` argument of `grade`."""
    if isinstance(lesson, str) and lesson.strip().isdecimal():
        lesson = int(lesson)
    is_ours = not isinstance(lesson, str | os.PathLike)
    file = lessons.file_of(lesson) if is_ours else LessonFile(as_path(lesson).absolute())
    if not file.checks:
        raise BadFile(
            "no_checks",
            "The lesson {name} has no line that checks an exercise, such as check.equal(1, answer, 42).",
            name=file.path.name,
        )
    made = checks_call(file.statements("author"))
    text = "\n\n".join(cell["source"] for cell in notebook_of(file, solved=False)["cells"])
    return AnswerKey(file, lessons.lesson_in(file), made.lesson if made else None, text, is_ours)
