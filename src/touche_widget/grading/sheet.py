"""Writing `grades.csv`. Each row ends in a code, by which `corrections` later finds what the row said."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping, Sequence

from ..hand_ins.uploads import as_id
from ..support.table import to_csv
from .book import Book, WrittenRow
from .entry import OUT_OF, TOTAL, BookEntry
from .outline import LessonOutline

FILE = "grades.csv"
NAME, NOTE, COMMENT, PROJECTOR, CODE = "name", "note", "comment", "projector", "row code"
LEFT_OUT = "skip"
MISSING = "Nothing was handed in."


def columns_of(lesson: LessonOutline) -> list[str]:
    facts = ["id", NAME, "late", "handed in"]
    marks = [*lesson.exercise_columns, TOTAL, OUT_OF]
    return [*facts, *marks, NOTE, "file", *lesson.discuss_columns, COMMENT, PROJECTOR, CODE]


def write_sheet(book: Book) -> bytes:
    """The bytes of `grades.csv`, with the separator that the teacher last saved it with. The book notes each row."""
    own = dict.fromkeys(column for entry in book.entries for column in entry.own_cells)
    columns = list(dict.fromkeys([*columns_of(book.lesson), *own]))
    rows: list[list[str | float | None]] = [list(columns)]
    concerns = book.to_look_at()
    for name, entry in book.by_name().items():
        cells = cells_of(book.lesson, name, entry, concerns.get(name, ""))
        cells[CODE] = note_row(book, entry, cells)
        rows.append([cells.get(column) for column in columns])
    return csv_bytes(rows, book)


def csv_bytes(rows: Sequence[Sequence[str | float | None]], book: Book) -> bytes:
    # Without the mark at the start, Excel misreads the é in a name.
    return to_csv(rows, book.separator, book.decimal_sign).encode("utf-8-sig", "backslashreplace")


def note_row(book: Book, entry: BookEntry, cells: Mapping[str, str | float | None]) -> str:
    """Remember a row as it is written, and return its code."""
    texts = {column: "" if cell is None else str(cell) for column, cell in cells.items()}
    row = WrittenRow(entry.number, entry.hand_in, texts)
    code = "r" + hashlib.sha256(ascii((book.lesson.name, row)).encode()).hexdigest()[:10]
    book.written.pop(code, None)
    book.written[code] = row
    book.seen.pop(f"{FILE} {code}", None)
    return code


def cells_of(lesson: LessonOutline, name: str, entry: BookEntry, concerns: str) -> dict[str, str | float | None]:
    student, score = entry.student, entry.score(lesson)
    cells: dict[str, str | float | None] = {column: _own_cell(text) for column, text in entry.own_cells.items()}
    for column in (*lesson.exercise_columns, *lesson.discuss_columns):
        cells[column] = score.points.get(column, LEFT_OUT if column in entry.corrections else None)
    notes = [concerns, "" if student.file else MISSING, "Handed in more than once." if entry.replaced else ""]
    if corrected := [column for column in entry.corrections if column not in lesson.discuss_columns]:
        notes.append(f"Set by you: {', '.join(corrected)}.")
    return cells | {
        "id": as_id(entry.id),
        NAME: name,
        "late": {True: "yes", False: "no", None: ""}[student.late],
        "handed in": student.time,
        TOTAL: LEFT_OUT if entry.is_left_out else score.total,
        OUT_OF: score.out_of,
        NOTE: " ".join(filter(None, notes)),
        "file": student.file,
        COMMENT: entry.comment,
        PROJECTOR: " ".join(column.replace("discuss ", "D") for column in entry.on_projector(lesson)),
    }


def _own_cell(text: str) -> str | float:
    """A number in a teacher's own column must stay one."""
    if re.fullmatch(r"0|-?[1-9]\d{0,14}", text):
        return int(text)
    return float(text.replace(",", ".")) if re.fullmatch(r"-?(0|[1-9]\d{0,9})[.,]\d\d?", text) else text
