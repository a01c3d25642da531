"""Reading what the teacher has changed in `grades.csv`.

A cell is a correction if it differs from what its row said before, and not from what the marks are now. So a table
that stayed open during a later run, and was saved afterwards, undoes nothing.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from ..hand_ins.spreadsheet import SheetRecord, Spreadsheet, number_in, read_spreadsheet
from ..support.errors import BadFile
from .book import Book, WrittenRow
from .entry import OUT_OF, TOTAL, BookEntry, Correction
from .sheet import CODE, COMMENT, FILE, LEFT_OUT, NAME, NOTE, PROJECTOR, columns_of
from .student import Student

OWN_NOTE = "your note"
_BOTTOM_LINES = ("", "total", "sum", "average", "mean", "totaal", "som", "gemiddelde")
TOTAL_STANDS = "You changed a mark after you had set the total. That total still counts: empty it to add up again."


def read_corrections(book: Book, path: Path) -> None:
    """Put the changes in a table into the book. After a `BadFile`, the book may have some of them."""
    sheet = read_spreadsheet(path)
    records = _with_margin_notes(sheet, sheet.records(NAME, TOTAL))
    reading = _Reading(book, path.name)
    for record, (code, row) in zip(records, reading.rows_behind(records), strict=True):
        reading.read(record, code, row)
    reading.rename()
    book.match_roster()
    if path.name == FILE:
        marks = [record.cells.get(c, "") for record in records for c in (*book.lesson.exercise_columns, TOTAL)]
        signs = {sign for text in marks for sign in re.findall(r"\d([.,])\d", text)}
        book.separator = sheet.separator
        # A decimal comma wins, since a spreadsheet that wants one leaves our "0.5" as it is.
        book.decimal_sign = min(signs, default="," if sheet.separator == ";" else book.decimal_sign)


def _with_margin_notes(sheet: Spreadsheet, records: list[SheetRecord]) -> list[SheetRecord]:
    """What is typed in a column with no header goes to the column of the teacher's notes."""
    header = next(row for row in sheet.rows if {NAME, TOTAL} <= set(row.labels))
    margin = [column for column, label in enumerate(header.labels) if not label]
    rows = {row.line: row for row in sheet.rows}
    for record in records:
        if notes := list(filter(None, map(rows[record.line].text, margin))):
            record.cells[OWN_NOTE] = " ".join([record.cells.get(OWN_NOTE, ""), *notes]).strip()
    return records


class _Reading:
    def __init__(self, book: Book, file: str) -> None:
        self._book, self._file = book, file
        self._entries = {entry.number: entry for entry in book.entries}
        self._latest = {row.entry: row for row in book.written.values() if row.entry in self._entries}
        self._new_names: dict[BookEntry, SheetRecord] = {}

    def rows_behind(self, records: list[SheetRecord]) -> list[tuple[str, WrittenRow | None]]:
        """The code of each record and the row that it was. A row that the teacher has added was none."""
        codes = [record.cells.get(CODE, "").strip().lower() for record in records]
        times, found = Counter(codes), []
        lines: dict[str, int] = {}
        for record, code in zip(records, codes, strict=True):
            row = self._book.written.get(code)
            if code and row is None and self._book.written:
                raise _refusal(record, f"The row code {code!r} is not one of this lesson. Empty it, or remove the row.")
            if row is None or (times[code] > 1 and not _are_same(record.cells[NAME], row.cells[NAME])):
                row = self._row_without_code(record)
                code = f"entry {row.entry}" if row else ""
            if row is not None and lines.setdefault(code, record.line) != record.line:
                raise _refusal(record, f"It is the same student as line {lines[code]}. Remove one of the two.")
            found.append((code, row))
        return found

    def _row_without_code(self, record: SheetRecord) -> WrittenRow | None:
        # A row that was copied to make a new one may still have the id and the file of the first.
        for column in (NAME,) if record.cells.get(CODE, "").strip() else ("file", "id", NAME):
            text = record.cells.get(column, "").strip()
            rows = [row for row in self._latest.values() if text and _are_same(text, row.cells.get(column, ""))]
            if len(rows) == 1:
                return rows[0]
        return None

    def read(self, record: SheetRecord, code: str, row: WrittenRow | None) -> None:
        book, cells = self._book, {column: text.strip() for column, text in record.cells.items()}
        if row is None and cells[NAME].casefold().rstrip(":") in _BOTTOM_LINES:
            return
        before = [book.seen.get(f"{self._file} {code}") or (row.cells if row else {})]
        if row is not None and code not in book.written:
            before.append(row.cells)  # Without a code, it may also be the row as it was last written.
        changed = {c: text for c, text in cells.items() if not any(_are_same(text, b.get(c, "")) for b in before)}
        if not changed:
            book.seen.setdefault(f"{self._file} {code}", cells)
            return
        entry = self._entries.get(row.entry) if row else None
        if entry is None:
            entry = book.new_entry(Student(cells[NAME], cells.get("id", "")))
            code = code if row else f"entry {entry.number}"
            book.written[code] = WrittenRow(entry.number, "", cells)
        elif changed.get(NAME):
            self._new_names[entry] = record
        book.seen[f"{self._file} {code}"] = cells
        self._read_marks(entry, record, changed, row.hand_in if row else "")
        self._read_texts(entry, record, changed, before[0].get(NOTE, ""))

    def _read_marks(self, entry: BookEntry, record: SheetRecord, changed: Mapping[str, str], hand_in: str) -> None:
        lesson = self._book.lesson

        def correct(column: str, value: float | None, otherwise: float | None) -> None:
            entry.corrections.pop(column, None)
            if changed[column] and (
                value is None or otherwise is None or not math.isclose(value, otherwise, abs_tol=0.004)
            ):
                entry.corrections[column] = Correction(value, hand_in)

        for column in (*lesson.exercise_columns, *lesson.discuss_columns):
            if column in changed:
                number = lesson.exercise_columns.get(column)
                correct(column, _credit(record, column), None if number is None else entry.own_credit(number))
                if TOTAL in entry.corrections and number != "extra":
                    entry.remark = TOTAL_STANDS
        if TOTAL in changed and entry.remark == TOTAL_STANDS:
            entry.remark = ""
        for column in (TOTAL, OUT_OF):
            if column in changed:
                entry.corrections.pop(column, None)
                score = entry.score(lesson)
                # A teacher who adds up the row again, by hand or with a formula, has not fixed the total.
                otherwise = score.total if column == TOTAL else score.out_of
                correct(column, _points(record, column), None if score.undecided else otherwise)

    def _read_texts(self, entry: BookEntry, record: SheetRecord, changed: Mapping[str, str], note: str) -> None:
        lesson = self._book.lesson
        if COMMENT in changed:
            entry.comment = _unguarded(changed[COMMENT])
        if PROJECTOR in changed:
            chosen = _chosen(record, lesson.questions)
            entry.projected = {c: entry.student.answer_to(q) for c, q in lesson.discuss_columns.items() if q in chosen}
        own = {column: text for column, text in changed.items() if column not in columns_of(lesson)}
        if added := changed.get(NOTE, "").replace(note, "").strip():
            own[OWN_NOTE] = f"{entry.own_cells.get(OWN_NOTE, '')} {added}".strip()
        entry.own_cells = {column: text for column, text in (entry.own_cells | own).items() if text}

    def rename(self) -> None:
        """A name that is typed over another says whose the hand-in is."""
        book, named = self._book, self._book.by_name()
        shown_as = {entry: name for name, entry in named.items()}
        for entry, record in self._new_names.items():
            name = " ".join(record.cells[NAME].split())
            others = {shown: other for shown, other in named.items() if other is not entry and other in book.entries}
            alike = [others[name]] if name in others else [other for other in others.values() if other.goes_by(name)]
            if len(alike) > 1:
                raise _refusal(record, f"More than one student is called {name}. Copy the whole name from their row.")
            if alike and alike[0] in self._new_names:
                raise _refusal(record, f"{name} has the row code of another student. Sort all columns, or none.")
            if alike:
                book.join(entry, alike[0])
                alike[0].student, alike[0].remark = alike[0].student._replace(doubt="", origin=None), ""
            elif not _is_garbled(name, shown_as[entry]):
                entry.known_as.append(entry.student.name)
                entry.student, entry.remark = (
                    entry.student._replace(name=name, on_roster_as="", doubt="", is_nameless=False, origin=None),
                    "",
                )


def _are_same(text: str, before: str) -> bool:
    """Whether a cell is unchanged, but for what a spreadsheet does to it on the way."""
    text, before = (" ".join(_unguarded(each).lstrip("'").split()) for each in (text, before))
    if text in (before, before.encode("cp1252", "replace").decode("cp1252")):
        return True
    # Where 0,5 is a half, "0.125" is read as a number with a mark after its thousands. And the other way round.
    if re.fullmatch(r"\d{1,3}[.,]\d{3}", before) and text == str(int(re.sub(r"\D", "", before))) and len(text) > 1:
        return True
    return number_in(text) is not None and number_in(text) == number_in(before)


def _is_garbled(text: str, name: str) -> bool:
    """Whether a text differs from a name only where a spreadsheet may fail to save it: in a letter such as Ł."""
    parts = re.findall(r"([ -~]+)|([^ -~]+)", name)
    pattern = "".join(re.escape(plain) or f".{{0,{3 * len(other)}}}" for plain, other in parts)
    return bool(re.fullmatch(pattern, text))


def _unguarded(text: str) -> str:
    """Without the apostrophes that kept a part of it from being a formula."""
    return re.sub(r""";'(?=[\s"]*[=+\-@])""", ";", text)


def _credit(record: SheetRecord, column: str) -> float | None:
    text = record.cells[column].strip()
    if text.lower() in ("", LEFT_OUT):
        return None
    is_percent = text.endswith("%")
    number = number_in(text.removesuffix("%").strip())
    if number is not None and is_percent:
        number /= 100
    if number is None or not 0 <= number <= 1:
        raise _refusal(record, f"{column.capitalize()} is {text!r}. Type a number from 0 to 1, or {LEFT_OUT}.")
    return round(number, 4)


def _points(record: SheetRecord, column: str) -> float | None:
    text = record.cells[column].strip()
    if column == TOTAL and text.lower() == LEFT_OUT:
        return None
    number = None if text.endswith("%") else number_in(text)
    if text and (number is None or not 0 <= number < math.inf or (column == OUT_OF and number == 0)):
        raise _refusal(record, f"{column.capitalize()} is {text!r}. Type a number of points, or empty the cell.")
    return None if number is None else round(number, 4)


def _chosen(record: SheetRecord, questions: tuple[str, ...]) -> list[str]:
    text = record.cells[PROJECTOR].strip()
    if text.lower() in ("x", "all", "yes"):
        return list(questions)
    numbers = [int(number) for number in re.findall(r"\d{1,4}", text)]
    if text.lower() != "no" and (
        re.search(r"[^\dDd\s,.;+&]", text) or not all(0 < n <= len(questions) for n in numbers)
    ):
        raise _refusal(record, f"Projector is {text!r}. Type the numbers of Discuss questions, such as 1 3, or all.")
    return [questions[number - 1] for number in numbers]


def _refusal(record: SheetRecord, cause: str) -> BadFile:
    name = record.cells[NAME].strip()
    return BadFile("bad_correction", "Line {line} ({name}): {cause}", line=record.line, name=name, cause=cause)
