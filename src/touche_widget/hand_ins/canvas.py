"""The gradebook that Canvas exports: the students' columns, and then one for each assignment."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..support.errors import BadFile, BadInput
from .names import words_of
from .spreadsheet import MOST_TITLES, SheetRow, Spreadsheet

_ASSIGNMENT = re.compile(r"(?P<title>.+) \((?P<id>\d+)\)", re.DOTALL)
_LESSON = re.compile(r"\b(?:lesson|les|lektion|lecon|leccion) ?0*(\d+)\b")


class CanvasExport(NamedTuple):
    """`id` is the number of the column of Canvas's own ids, and `section` that of the students' last column.

    `points` is the row "Points Possible".
    """

    header: SheetRow
    points: SheetRow | None
    rows: tuple[SheetRow, ...]
    id: int
    section: int


def export_in(sheet: Spreadsheet) -> CanvasExport | None:
    for start, header in enumerate(sheet.rows):
        labels = header.labels
        if "section" in labels and (labels[:2] == ["student", "id"] or labels[:3] == ["lastname", "firstname", "id"]):
            below, its_id = sheet.rows[start + 1 :], labels.index("id")
            points = next((row for row in below if row.labels[0] == "points possible"), None)
            rows = tuple(row for row in below if row.id(its_id).isdecimal())
            return CanvasExport(header, points, rows, its_id, labels.index("section")) if rows else None
    at_top = {label for row in sheet.rows[:MOST_TITLES] for label in row.labels}
    if {"points possible", "section", "id"} <= at_top:
        raise BadFile(
            "gradebook_rearranged",
            "{name} is a gradebook from Canvas whose columns were moved. Export it again, and leave it as it is.",
            name=sheet.name,
        )
    return None


def assignment_column(sheet: Spreadsheet, title: str, wish: str | None = None) -> int | None:
    """The column for a lesson's marks: the one that the teacher wishes, or else the one named like the lesson.

    It is `None` if there is no such column, so that the marks make a new assignment.
    """
    export = export_in(sheet)
    if export is None:
        if wish is not None:
            raise BadInput(
                "column_without_canvas",
                "A column can be chosen only in Canvas's gradebook. {name} is not one.",
                name=sheet.name,
            )
        return None
    titles = assignments(export)
    if wish is None:
        alike = [column for column, its_title in titles.items() if _is_named_like(its_title, title)]
        return alike[0] if len(alike) == 1 else None
    wished = words_of(wish)
    chosen = [column for column in titles if wished in (words_of(titles[column]), words_of(export.header.text(column)))]
    if len(chosen) != 1:
        raise BadInput(
            "no_such_column",
            "{name} has {count} assignments called {wish!r}. Choose one of these: {titles}.",
            name=sheet.name,
            count=len(chosen) or "no",
            wish=wish,
            titles="; ".join(map(export.header.text, chosen or titles)) or "(there are none)",
        )
    return chosen[0]


def assignments(export: CanvasExport) -> dict[int, str]:
    """The title of each assignment, by its column. The totals that Canvas adds are no assignments."""
    return {
        column: found["title"]
        for column in range(export.section + 1, len(export.header.cells))
        if (found := _ASSIGNMENT.fullmatch(export.header.text(column)))
        and not (export.points and "read only" in export.points.text(column))
    }


def _is_named_like(assignment: str, lesson: str) -> bool:
    """Both "Les 2" and "Loops" are named like "Lesson 2: Loops". "Week 2" may be any lesson, so it is not."""
    numbers = [_LESSON.findall(" ".join(words_of(title))) for title in (assignment, lesson)]
    if all(numbers):
        return numbers[0] == numbers[1]
    return words_of(assignment) in (words_of(lesson), words_of(lesson.partition(":")[2] or lesson))
