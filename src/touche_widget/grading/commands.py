"""What `touche grade` and `touche gradebook` do once their arguments are read."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path

from ..hand_ins.canvas import assignment_column
from ..hand_ins.download import as_path
from ..support.errors import BadFile, BadInput
from .book import Book, KeptRoster
from .folder import FEEDBACK, WrittenFolder, update
from .grades import Grades, as_text
from .term_folder import TERM, check_apart, check_before_grading, lesson_folders, refresh_term, write_term

DEFAULT_FOLDER = Path("grades")


def check_first(hand_ins: str, lesson: str, out: Path | None, roster: Path | None, column: str | None) -> None:
    """Refuse before the grading what would be refused after it."""
    check_apart(as_path(hand_ins), out or DEFAULT_FOLDER)
    check_before_grading(out or DEFAULT_FOLDER, lesson)
    if column is not None:
        if roster is None:
            raise BadInput("column_without_roster", "To choose a column, give Canvas's gradebook as the roster.")
        assignment_column(KeptRoster.read(roster).roster.sheet, "", column)


def write_and_tell(grades: Grades, out: Path | None, column: str | None) -> None:
    try:
        written = grades.run.write(out or DEFAULT_FOLDER, directly=out is not None, column=column)
    except (BadFile, OSError):
        _say(repr(grades))
        raise
    _say(f"{as_text(written.book)}\n")
    _tell_of(written)


def gradebook(root: Path, roster: Path | None, column: str | None) -> None:
    """Bring each lesson in a folder up to date with its corrections, and write the term's table."""
    folders = lesson_folders(root)
    change = _new_roster(roster, column)
    if change is not None and len(folders) > 1:
        raise BadInput(
            "roster_for_one_lesson",
            "A roster or a column is for one lesson. Name that lesson's folder, such as {folder}.",
            folder=str(folders[-1]),
        )
    books, problems = [], []
    for folder in folders:
        try:
            written = update(folder, change)
        except BadFile as error:
            problems.append(str(error))
            continue
        books.append(written.book)
        _say(f"{written.book.lesson.title}. {written.book.summary()}")
        for name, why in written.book.to_look_at().items():
            _say(f"  {name}: {why}")
        _tell_of(written)
        _say("")
    if problems:
        raise BadFile("term_not_written", "{causes}\n{term} is not written.", causes="\n".join(problems), term=TERM)
    write_term(root, books)
    refresh_term(root)
    _say(f"Wrote {(root / TERM).resolve()}")


def _new_roster(roster: Path | None, column: str | None) -> Callable[[Book], None] | None:
    if roster is None and column is None:
        return None
    kept = None if roster is None else KeptRoster.read(roster)

    def change(book: Book) -> None:
        if kept is not None:
            book.use_roster(kept)
        book.use_column(column)

    return change


def _tell_of(written: WrittenFolder) -> None:
    for note in written.notes:
        _say(note)
    _say(f"Wrote {', '.join(written.files)} and {FEEDBACK}/ in {written.path.resolve()}")


def _say(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"  # A pipe on Windows cannot take every name.
    print(text.encode(encoding, "replace").decode(encoding))
