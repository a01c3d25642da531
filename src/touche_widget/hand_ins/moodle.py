"""Moodle's grading worksheet. Its headers are in the teacher's language, so its columns are found by their order."""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from ..support.errors import BadFile
from .spreadsheet import MOST_TITLES, SheetRow, Spreadsheet, number_in

_IDENTIFIER = re.compile(r"(?P<word>\D+?)\s*(?P<id>[0-9]+)")
_LAST_MODIFIED = re.compile(r".+[(（].+[)）]")
_DASH_OR_DATE = re.compile(r"^-$|20\d\d")
_MAXIMUM = re.compile(r"maximum|bestwertung|(scale|schaal|skala)$")
_STATUS = re.compile(r"stat(us|ut|o)|estado|état")


class Worksheet(NamedTuple):
    """The rows of a worksheet, and the numbers of its columns. A column that it lacks is `None`.

    Moodle's order is: identifier, name (not under blind marking), e-mail and the like, status, group, grade, maximum
    or scale, and some more; then "Last modified (grade)", and the feedback comments.
    """

    header: SheetRow
    rows: tuple[SheetRow, ...]
    name: int | None
    grade: int | None
    maximum: float | None
    modified: int | None
    comments: int | None


def participant_id(row: SheetRow) -> str:
    """The 101 of "Participant 101", which is also in the name of that student's folder."""
    found = _IDENTIFIER.fullmatch(row.text(0))
    return found["id"] if found else ""


def worksheet_in(sheet: Spreadsheet) -> Worksheet | None:
    """`None` for another table. A worksheet that Moodle would not take back is refused."""
    for start, header in enumerate(sheet.rows[:MOST_TITLES]):
        # A note below the table is no student.
        rows = tuple(row for row in sheet.rows[start + 1 :] if row.filled > 1 and row.labels != header.labels)
        identifiers = _column_of_identifiers(rows) if _is_header(header, rows) else None
        if identifiers is None:
            continue
        if identifiers != 0:
            raise BadFile(
                "worksheet_rearranged",
                "{name} is a worksheet from Moodle whose columns were moved. Download it again, and leave it as it is.",
                name=sheet.name,
            )
        if damaged := next((row for row in rows if not participant_id(row)), None):
            raise BadFile(
                "worksheet_row",
                'Row {row} of {name} starts with {cell!r}, where Moodle has a number such as "Participant 12". '
                "Delete that row, or download the worksheet again.",
                row=damaged.line,
                name=sheet.name,
                cell=damaged.text(0),
            )
        return _worksheet(header, rows)
    return None


def _is_header(row: SheetRow, below: tuple[SheetRow, ...]) -> bool:
    return "identifier" in row.labels or (row.filled > 3 and _column_of_last_change(row.labels, below) is not None)


def _column_of_identifiers(rows: tuple[SheetRow, ...]) -> int | None:
    """Most of its cells are one word, each with another number. A student number such as "s123" has no word."""
    for column in range(len(rows[0].cells) if rows else 0):
        found = filter(None, (_IDENTIFIER.fullmatch(row.text(column)) for row in rows))
        words = Counter(word for word, _ in {each.groups() for each in found})
        if any(count > len(rows) / 2 and (len(word) > 4 or not word.isascii()) for word, count in words.items()):
            return column
    return None


def _column_of_last_change(labels: list[str], rows: tuple[SheetRow, ...]) -> int | None:
    """In every language its header ends with a word in brackets. Its cells are dashes and dates."""
    if "last modified (grade)" in labels:
        return labels.index("last modified (grade)")
    columns = [column for column, label in enumerate(labels) if _LAST_MODIFIED.fullmatch(label)]
    if not columns:
        return None
    has_dates = any(_DASH_OR_DATE.search(row.text(columns[-1])) for row in rows)
    return columns[-1] if has_dates or _has_twin(labels, columns) else None


def _worksheet(header: SheetRow, rows: tuple[SheetRow, ...]) -> Worksheet:
    labels = header.labels
    modified = _column_of_last_change(labels, rows)
    limit = _column_of_limit(labels, rows, modified)
    grade = labels.index("grade") if "grade" in labels else None
    if grade is None and limit is not None:
        grade = limit - 1
    comments = labels.index("feedback comments") if "feedback comments" in labels else None
    if comments is None and modified is not None and labels[0] != "identifier" and any(labels[modified + 1 :]):
        comments = modified + 1
    maxima = set() if limit is None else {number_in(row.text(limit)) for row in rows}
    maximum = maxima.pop() if len(maxima) == 1 else None
    return Worksheet(header, rows, _column_of_names(labels, rows, grade), grade, maximum, modified, comments)


def _column_of_limit(labels: list[str], rows: tuple[SheetRow, ...], modified: int | None) -> int | None:
    """The maximum is one number for all students. So may be a text that they typed online, but that comes later."""
    if named := [column for column, label in enumerate(labels) if _MAXIMUM.match(label)]:
        return named[0]
    dates = [column for column, label in enumerate(labels) if _LAST_MODIFIED.fullmatch(label)]
    end = dates[-2] if len(dates) > 1 and _has_twin(labels, dates[-2:]) else modified or 0
    alike = [column for column in range(2, end) if len({row.text(column) for row in rows}) == 1]
    # A scale is a list of words, each on its own line.
    return max((c for c in alike if number_in(rows[0].text(c)) is not None or "\n" in rows[0].text(c)), default=None)


def _has_twin(labels: list[str], columns: list[int]) -> bool:
    """Whether two of these headers differ only between their brackets."""
    return len({re.split("[(（]", labels[column])[0] for column in columns}) < len(columns)


def _column_of_names(labels: list[str], rows: tuple[SheetRow, ...], grade: int | None) -> int | None:
    """Under blind marking the status comes second, and many students have the same status."""
    if "full name" in labels:
        return labels.index("full name")
    is_repeated = len({row.text(1) for row in rows}) <= len(rows) / 2 and len(rows) > 2
    return None if _STATUS.fullmatch(labels[1]) or grade == 1 or is_repeated else 1
