"""Building lessons, and telling their author what the tests found."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...support.errors import BadFile
from ...support.progress import Progress
from ..result import title_of
from ..source import LessonFile
from .mutants import GLOBAL
from .notebooks import notebook_of
from .proofing import Proof, proofs
from .reading import check_the_text, hidden_asserts
from .writing import as_bytes, check_none_is_edited, write_new


def build(sources: Sequence[Path], out: Path, tries_mutants: bool = True) -> Iterator[str]:
    """Test each lesson, and then write them all. It yields the lines of its report."""
    lessons = [LessonFile(path) for source in sources for path in _files_at(source)]
    files: dict[Path, bytes] = {}
    for lesson in lessons:
        check_the_text(lesson)
        for path, content in files_of(lesson, out).items():
            if files.setdefault(path, content) != content:
                raise BadFile("built_twice", "Two of the lessons would write {path}. Rename one.", path=str(path))
    if own := [path for path in files if path.exists() and any(path.samefile(each.path) for each in lessons)]:
        raise BadFile(
            "built_over_source", "This would write over the lesson {path}. Use another --out.", path=str(own[0])
        )
    check_none_is_edited(files)
    for lesson in (each for each in lessons if each.checks):
        with Progress() as progress, _plotting_unseen():
            found = list(proofs(lesson, tries_mutants, progress))
        yield f"{lesson.path.name}: each model answer passes, and the untouched version earns 0."
        yield from _report(found)
        for statement in hidden_asserts(lesson):
            place = lesson.place(statement.cell, statement.line)
            yield f"  {place}: this assert was run on your answer only. To mark students on it, make it an input."
    written = write_new(files)
    yield from (f"{'wrote' if path in written else 'same '} {path}" for path in files)


def files_of(lesson: LessonFile, out: Path) -> dict[Path, bytes]:
    """Where each file of a lesson belongs, and what it holds."""
    name = f"{lesson.path.stem}.ipynb"
    folders = {out / "lessons": False, out / "solutions": True} if lesson.checks else {out: True}
    data = {name: path.read_bytes() for name, path in lesson.files_used("solved").items()}
    files = {folder / name: as_bytes(notebook_of(lesson, solved), data) for folder, solved in folders.items()}
    return files | {folder / name: content for folder in folders for name, content in data.items()}


@contextlib.contextmanager
def _plotting_unseen() -> Iterator[None]:
    """Or a lesson's plot would open a window, and wait for it to be closed."""
    before = os.environ.get("MPLBACKEND")
    os.environ["MPLBACKEND"] = before or "agg"
    try:
        yield
    finally:
        if before is None:
            del os.environ["MPLBACKEND"]


def _files_at(source: Path) -> list[Path]:
    if not source.is_dir():
        return [source]
    files = sorted(path for path in source.iterdir() if path.suffix in (".md", ".ipynb") and path.name[0] != ".")
    if not files:
        raise BadFile("no_lessons", "There is no notebook and no Markdown file in {path}.", path=str(source))
    return files


def _report(found: Sequence[Proof]) -> Iterator[str]:
    for proof in found:
        title, passing = title_of(proof.number), len(proof.passing)
        if proof.mutants:
            verdict = (
                f"{passing} of them still pass:" if passing > 1 else "1 still passes:" if passing else "None passes."
            )
            changes = "1 small change was" if proof.mutants == 1 else f"{proof.mutants} small changes were"
            yield f"  {title}: {changes} made to the model answer. {verdict}"
        yield from (f"    {place}: {mutant.label}" for place, mutant in proof.passing)
        if proof.has_one_answer:
            yield f"  {title} has the same answer for every input, so a constant passes. Add other inputs."
        if proof.has_fixed_inputs:
            yield (
                f"  {title} has only inputs that students can see. "
                "With check.function and inputs that use rng, it is marked on new ones."
            )
    labels = [mutant.label for proof in found for _, mutant in proof.passing]
    if labels:
        yield "  A change that passes may still be right. If it is wrong, add an input that shows it."
    if any(GLOBAL in label for label in labels):
        yield f"  {GLOBAL}x is a variable of the notebook, used in the place of the argument x."
