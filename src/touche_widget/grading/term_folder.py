"""A folder with the marks of several lessons: where each lesson is, and bringing all up to date."""

from __future__ import annotations

import itertools
import re
from functools import partial
from pathlib import Path

from ..support.errors import BadInput
from ..support.files import MissingFile, write_atomically
from .book import Book
from .folder import (
    EARLIER,
    FEEDBACK,
    book_in,
    check_folder,
    file_names,
    holds_marks,
    holds_our_marks,
    keep_earlier,
    move_marks,
)
from .outline import LessonOutline
from .term_table import is_term_table, term_table

TERM = "term.csv"


def folder_for(run: Book, root: Path, directly: bool) -> tuple[Path, list[str]]:
    """Where to write a run: in its lesson's folder in `root`, or `directly` in it. The notes say what had to move.

    Other marks that are in the way move to a folder of their own. A root that has only such folders stays like that.
    """
    if not holds_marks(root):
        is_term = any(_is_named_after(book_in(folder).lesson, folder) for folder in _folders_in(root))
        return root if directly and not is_term else _own_folder(run, root) or _free_folder(run.lesson, root), []
    own, there = _own_folder(run, root), book_in(root).lesson
    if directly and own == root:
        return root, []
    move_marks(root, moved := _free_folder(there, root))
    notes = [f"The marks that were in {root} are now in {moved}."]
    if not directly:
        return moved if own == root else own or _free_folder(run.lesson, root), notes
    if own is not None:
        move_marks(own, root)
    return root, notes


def books_in(root: Path) -> list[Book]:
    return [book_in(folder) for folder in (root, *_folders_in(root)) if holds_our_marks(folder)]


def check_before_grading(root: Path, lesson: str) -> None:
    """`lesson` is as the teacher gave it: a number, or a path."""
    check_folder(root)
    start = f"{int(lesson):02}-" if lesson.strip().isdecimal() else file_names([Path(lesson).stem])[0]
    for folder in _folders_in(root):
        if folder.name.startswith(start):
            check_folder(folder)


def check_apart(hand_ins: Path, folder: Path) -> None:
    """Loose among the hand-ins, the marks could replace a file of the download, and would be read as a student's."""
    if (path := folder.resolve()) == hand_ins.resolve():
        raise BadInput(
            "marks_among_hand_ins",
            "{path} holds the hand-ins. Give the marks a folder of their own, such as {other}.",
            path=str(path),
            other=str(path / "marks"),
        )


def lesson_folders(root: Path) -> list[Path]:
    folders = [root, *_folders_in(root)] if holds_marks(root) else _folders_in(root)
    if not folders:
        raise MissingFile(
            "no_marks",
            "There are no marks in {path}. Name the folder that touche grade wrote.",
            path=str(root.absolute()),
        )
    return folders


def write_term(root: Path, books: list[Book]) -> None:
    table = term_table(books)
    keep_earlier(root, {TERM: table})
    write_atomically(root / TERM, table)


def refresh_term(folder: Path) -> None:
    """A term's table that counts this lesson's folder must not keep the old marks."""
    for root in (folder, folder.absolute().parent):
        if is_term_table(root / TERM):
            write_term(root, books_in(root))


def _own_folder(run: Book, root: Path) -> Path | None:
    """The folder that has this lesson for this class. Late work goes to the one that knows its students."""
    known = {}
    for folder in filter(holds_marks, (root, *filter(partial(_is_named_after, run.lesson), _folders_in(root)))):
        book = book_in(folder)
        if run.lesson.is_version_of(book.lesson) and not run.is_of_another_class(book):
            known[folder] = book.students_known_of(run)
    return max(known, key=known.__getitem__, default=None)


def _free_folder(lesson: LessonOutline, root: Path) -> Path:
    [name] = file_names([lesson.name])
    names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    folders = (root / each for each in names if each.lower() not in (EARLIER, FEEDBACK))
    return next(folder for folder in folders if not (folder.is_file() or holds_marks(folder)))


def _is_named_after(lesson: LessonOutline, folder: Path) -> bool:
    return bool(re.fullmatch(rf"{re.escape(file_names([lesson.name])[0])}(-\d+)?", folder.name, re.IGNORECASE))


def _folders_in(root: Path) -> list[Path]:
    """A table alone does not make a lesson's folder. It may be the school's."""
    return sorted(folder for folder in root.glob("*/") if holds_our_marks(folder))
