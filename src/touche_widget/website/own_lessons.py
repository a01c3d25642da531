"""What belongs to a lesson that `touche build` has made: its solution, and the files that its code uses."""

from __future__ import annotations

import re
from pathlib import Path, PurePosixPath

from ..course import cells, handouts
from ..course.building.writing import FILES
from ..course.handouts import Files
from ..hand_ins.notebook import Notebook
from ..support.errors import BadInput
from ..support.files import read_text
from .notebooks import MEGABYTES, SiteNotebook

_MARKER = re.compile(r"^\s*#+ *BEGIN +(SOLUTION|HIDDEN)", re.MULTILINE | re.IGNORECASE)


def solution_of(lesson: Path) -> Path | None:
    solution = lesson.parent.parent / "solutions" / lesson.name
    return solution if lesson.parent.name == "lessons" and solution.is_file() else None


def completed(files: Files) -> Files:
    """These files, and those that the teacher's lessons among them need. The source of a lesson is refused."""
    ours, whole = handouts.course(solutions=True, guide=True).values(), dict(files)
    for name, file in files.items():
        if file in ours:
            continue
        if file.suffix == ".md":
            text = read_text(file, MEGABYTES)
            _refuse_source(file, text, has_other_marks="$" in text)
        elif file.suffix == ".ipynb":
            notebook = SiteNotebook(file)
            _refuse_source(file, notebook.text, has_other_marks=_has_nbgraders_answers(notebook.content))
            for used in _files_built_with(notebook.content):
                if name.parent / used not in files:
                    _bring_along(whole, name, file, used)
    return whole


def _refuse_source(file: Path, text: str, has_other_marks: bool) -> None:
    if "Checks(" in text and (has_other_marks or _MARKER.search(text)):
        raise BadInput(
            "site_source",
            "{file} has its model answers in it. Make the students' version with `touche build`, and give that one.",
            file=file,
        )


def _has_nbgraders_answers(notebook: Notebook) -> bool:
    """nbgrader adds a checksum when it takes an answer out."""
    marks = (cell["metadata"].get("nbgrader", {}) for cell in notebook["cells"])
    return any(each.get("solution") and "checksum" not in each for each in marks)


def _files_built_with(notebook: Notebook) -> list[str]:
    """Not all that its code names: a teacher's notebook may well name a private file."""
    names = cells.ours(notebook).get(FILES, {})
    return [name for name in names if not Path(name).anchor and ".." not in Path(name).parts]


def _bring_along(files: Files, name: PurePosixPath, lesson: Path, used: str) -> None:
    original = lesson.parent / used
    if not original.is_file():
        raise BadInput("site_needs_file", "{lesson} needs {used}, which is not beside it.", lesson=lesson, used=used)
    handouts.put(files, name.parent / used, original)
    if name.parent.name == "lessons":  # A copy that a student uploads lands outside that folder.
        handouts.put(files, PurePosixPath(used), original)
