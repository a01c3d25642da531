"""The files that take marks back to Moodle or Canvas. They are made from the teacher's own export."""

from __future__ import annotations

import csv
import html
import io
import re
import zipfile
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..support.table import to_csv
from .canvas import CanvasExport, assignment_column, assignments, export_in
from .moodle import Worksheet, participant_id, worksheet_in
from .roster import Enrolled, Roster
from .spreadsheet import number_in

MARKS_FILE = "upload.csv"
FEEDBACK_FILE = "feedback.zip"


class Mark(NamedTuple):
    """A `total` of `None` gives no mark. `page` is HTML, and `moodle_id` is the student's id in the download."""

    total: float | None
    comment: str = ""
    page: str = ""
    moodle_id: str = ""


class Uploads(NamedTuple):
    """The `files` by their names, and `notes` for the teacher."""

    files: dict[str, bytes]
    notes: list[str]


def uploads(
    roster: Roster, marks: Mapping[Enrolled, Mark], title: str, out_of: float, column: str | None = None
) -> Uploads:
    """The uploads of the lesson `title`, with totals `out_of` some number. `column` chooses Canvas's assignment."""
    chosen = assignment_column(roster.sheet, title, column)
    if export := export_in(roster.sheet):
        return _for_canvas(export, marks, title, out_of, chosen)
    if worksheet := worksheet_in(roster.sheet):
        return _for_moodle(worksheet, marks, out_of)
    given = [(student, marks.get(student, Mark(None))) for student in roster.students]
    rows = [(as_id(student.id), student.written, mark.total, out_of, mark.comment) for student, mark in given]
    table = to_csv([("id", "name", "total", "out of", "comment"), *rows])
    return Uploads({MARKS_FILE: table.encode("utf-8-sig", "replace")}, [])


def _for_moodle(worksheet: Worksheet, marks: Mapping[Enrolled, Mark], out_of: float) -> Uploads:
    renumbered = {student: mark.moodle_id for student, mark in marks.items() if mark.moodle_id not in ("", student.id)}
    notes = [
        f"{student.name} is {student.id} on the worksheet, and {its_id} in the download."
        for student, its_id in renumbered.items()
    ]
    is_of_another_assignment = bool(renumbered) and (
        not any(mark.moodle_id == student.id for student, mark in marks.items())
        or any(participant_id(row) in renumbered.values() for row in worksheet.rows)
    )
    pages = {student: mark.page for student, mark in marks.items() if mark.page}
    files = {FEEDBACK_FILE: _feedback_zip(pages, renumbered if is_of_another_assignment else {})} if pages else {}
    if is_of_another_assignment:
        problem = f"the worksheet is of another assignment. {notes[0]} Give this assignment's worksheet as the roster"
        return Uploads(files, [f"There is no {MARKS_FILE}: {problem}."])
    if worksheet.grade is None or worksheet.modified is None:
        problem = "the worksheet lacks columns that Moodle needs. Download it again, and leave its columns as they are"
        return Uploads(files, [f"There is no {MARKS_FILE}: {problem}."])
    if not worksheet.maximum:
        problem = "the worksheet has no maximum grade for all students. Grade with points, and download it again"
        return Uploads(files, [f"There is no {MARKS_FILE}: {problem}."])
    notes = [f"{note} That hand-in was matched by its name." for note in notes]
    rows = {row.line: list(row.cells) for row in worksheet.rows}
    for student, mark in marks.items():
        cells = rows[student.line]
        if mark.total is not None:
            # Moodle passes over a grade that is out of its range.
            total = min(max(mark.total, 0), out_of)
            if total != mark.total:
                notes.append(f"{student.name} has {mark.total:g} of {out_of:g}. Moodle gets that as {total:g}.")
            notes += _fill_in(cells, worksheet.grade, _scaled(total, out_of, worksheet.maximum), student)
        if mark.comment and worksheet.comments is not None:
            comment = "<p>" + html.escape(mark.comment, quote=False).replace("\n", "<br>") + "</p>"
            if comment not in cells[worksheet.comments]:
                cells[worksheet.comments] += comment
    if worksheet.comments is None and any(mark.comment for mark in marks.values()):
        notes.append("The worksheet has no column for feedback comments, so yours are only on the feedback pages.")
    return Uploads(
        {MARKS_FILE: _as_csv([map(str.strip, worksheet.header.cells), *rows.values()], "utf-8-sig"), **files}, notes
    )


def _feedback_zip(pages: Mapping[Enrolled, str], other_ids: Mapping[Enrolled, str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for student, page in pages.items():
            # Moodle cuts the folder's name at each _, and takes the second part for the id.
            name = " ".join(re.sub(r"[\W_]", " ", student.written).split())[:60] or "Student"
            place = f"{name}_{other_ids.get(student, student.id)}_assignsubmission_file/feedback.html"
            # A ZipInfo has a fixed date, so the same marks make the same file.
            archive.writestr(zipfile.ZipInfo(place), page.encode("utf-8", "replace"), zipfile.ZIP_DEFLATED)
    return data.getvalue()


def _for_canvas(
    export: CanvasExport, marks: Mapping[Enrolled, Mark], title: str, out_of: float, column: int | None
) -> Uploads:
    """The other assignments are left out. Canvas would set them back to what they were on the day of the export."""
    who = export.section + 1
    maximum = number_in(export.points.text(column)) if export.points and column is not None else None
    if column is None:
        # Canvas would take a number in brackets at the end for the id of an assignment.
        heading, points = re.sub(r"^[=+@\s-]+|[()]", "", title), f"{out_of:g}"
        notes = [f'{MARKS_FILE} makes a new assignment in Canvas, "{heading}", of {out_of:g} points.']
        if others := "; ".join(assignments(export).values()):
            notes.append(f"To fill one that is there, choose it with --column: {others}.")
    else:
        heading, points = export.header.cells[column], export.points.cells[column] if export.points else ""
        notes = [f'{MARKS_FILE} fills the assignment "{assignments(export)[column]}" in Canvas.']
        if not maximum:
            notes.append(f"The gradebook gives it no points, so the marks are out of {out_of:g}.")
    rows = {row.line: [*row.cells[:who], "" if column is None else row.cells[column]] for row in export.rows}
    for row in export.rows:
        rows[row.line][export.id] = row.id(export.id)  # Canvas would take "1,234" for user 1.
    for student, mark in marks.items():
        cells = rows[student.line]
        if mark.total is not None and cells[who].strip().upper() == "EX":
            notes.append(f"{student.name} is excused in Canvas, and stays so.")
        elif mark.total is not None:
            notes += _fill_in(cells, who, _scaled(mark.total, out_of, maximum or out_of), student)
    if any(mark.comment for mark in marks.values()):
        notes.append("Canvas imports no comments, so yours are only on the feedback pages.")
    lead = export.points.cells[:who] if export.points else ["Points Possible", *[""] * export.section]
    table = [[*map(str.strip, export.header.cells[:who]), heading.strip()], [*lead, points], *rows.values()]
    # With a byte-order mark before it, Canvas would not know the header "LastName".
    return Uploads({MARKS_FILE: _as_csv(table, "utf-8")}, notes)


def _fill_in(cells: list[str], column: int, grade: str, student: Enrolled) -> list[str]:
    """Gives a note if another grade was there."""
    before, cells[column] = cells[column].strip(), grade
    if before and number_in(before) != number_in(grade):
        return [f"{student.name} had {before} in the gradebook. The upload makes that {grade}."]
    return []


def _scaled(total: float, out_of: float, maximum: float) -> str:
    """Both systems read a decimal point in every language."""
    return f"{total / out_of * maximum if out_of else 0:.2f}"


def as_id(its_id: str) -> int | str:
    """As a text, an id of digits would get an apostrophe, and a gradebook would not know it."""
    return int(its_id) if re.fullmatch(r"[1-9][0-9]{0,14}", its_id) else its_id


def _as_csv(rows: Iterable[Iterable[str]], encoding: str) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(encoding, "replace")
