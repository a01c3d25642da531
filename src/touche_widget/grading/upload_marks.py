"""Which marks go back to the school's system."""

from __future__ import annotations

from collections.abc import Mapping

from ..hand_ins.uploads import MARKS_FILE, Mark, Uploads, uploads
from ..support.errors import ToucheError
from .book import Book


def uploads_of(book: Book, pages: Mapping[str, str]) -> Uploads:
    """`pages` has the feedback, by name. A mark that waits for the teacher stays empty."""
    if book.kept is None:
        return Uploads({}, [])
    out_of, marks, waiting = book.usual_out_of(), {}, []
    for name, entry in book.by_name().items():
        share, student = entry.score(book.lesson).share, entry.student
        if student.file and not entry.is_left_out and (share is None or entry.enrolled is None):
            waiting.append(name)
        if entry.enrolled is not None:
            moodle_id = student.id if student.system == "Moodle" and student.outcomes else ""
            total = None if share is None else round(share * out_of, 6)
            marks[entry.enrolled] = Mark(total, entry.comment, pages.get(name, ""), moodle_id)
    try:
        made = uploads(book.kept.roster, marks, book.lesson.title, out_of, book.kept.column)
    except ToucheError as error:
        return Uploads({}, [f"There is no {MARKS_FILE}. {error}"])
    if waiting and MARKS_FILE in made.files:
        made.notes.append(f"{MARKS_FILE} has no mark yet for: {'; '.join(waiting)}.")
    return made
