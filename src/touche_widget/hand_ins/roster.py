"""The students of a class, from Moodle's worksheet, Canvas's gradebook or any list of names."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..support.errors import BadFile
from ..support.files import FileName
from .canvas import CanvasExport, export_in
from .moodle import Worksheet, participant_id, worksheet_in
from .name_list import NameList, id_columns, name_list_in
from .names import name_key, unique_names, words_of
from .spreadsheet import SheetRow, Spreadsheet, read_spreadsheet


class Enrolled(NamedTuple):
    """A student on a roster. `name` is theirs alone: a namesake's has an id after the `written` name.

    `id` is Moodle's, Canvas's or the list's first. Moodle's is for one assignment, but `lasting_id` holds for the term.
    `other_ids` are student numbers, usernames and e-mail addresses. One of `groups` may be the group that they hand in
    with. `line` is their row in the roster.
    """

    name: str
    id: str
    lasting_id: str
    written: str
    other_ids: tuple[str, ...]
    groups: tuple[str, ...]
    line: int


@dataclass(frozen=True, eq=False)
class Roster:
    """`system` is "Moodle", "Canvas", or "" for a plain list."""

    system: str
    students: tuple[Enrolled, ...]
    sheet: Spreadsheet


def read_roster(path: FileName) -> Roster:
    sheet = read_spreadsheet(path)
    if export := export_in(sheet):
        system, students = "Canvas", _of_canvas(export)
    elif worksheet := worksheet_in(sheet):
        system, students = "Moodle", _of_moodle(worksheet)
    else:
        system, students = "", _of_list(name_list_in(sheet))
    once = _each_once(list(students), sheet)
    if not once:
        raise BadFile(
            "no_names",
            '{name} has no list of names. Put each student on a row, below the header "name".',
            name=sheet.name,
        )
    names = unique_names([(student.name, student.id) for student in once])
    return Roster(system, tuple(student._replace(name=name) for student, name in zip(once, names, strict=True)), sheet)


def _of_canvas(export: CanvasExport) -> Iterator[Enrolled]:
    for row in export.rows:
        name = _joined(row, range(export.id)[::-1])
        others = _ids(row, range(export.id + 1, export.section))
        # Canvas adds this one itself, for a teacher who looks at the course as a student.
        if name_key(name) != "student test":
            yield Enrolled(name, row.id(export.id), row.id(export.id), name, others, (), row.line)


def _of_moodle(worksheet: Worksheet) -> Iterator[Enrolled]:
    about_student = [
        column for column in range(1, worksheet.grade or len(worksheet.header.cells)) if column != worksheet.name
    ]
    ids = [column for column in id_columns(worksheet.header, worksheet.rows) if column in about_student]
    for row in worksheet.rows:
        name = ("" if worksheet.name is None else _joined(row, [worksheet.name])) or row.text(0)
        others = _ids(row, ids)
        groups = _texts(row, [column for column in about_student if column not in ids])
        lasting = max(others, key=lambda its_id: "@" in its_id, default="")
        yield Enrolled(name, participant_id(row), lasting, name, others, groups, row.line)


def _of_list(listed: NameList) -> Iterator[Enrolled]:
    for row in listed.rows:
        ids = _ids(row, listed.ids)
        its_id = ids[0] if ids else ""
        if name := _joined(row, listed.names) or its_id:
            yield Enrolled(name, its_id, its_id, name, ids, (), row.line)


def _each_once(students: list[Enrolled], sheet: Spreadsheet) -> list[Enrolled]:
    """A student who is in two groups may be listed twice. Without an id, two rows are two students."""
    first: dict[str | int, Enrolled] = {}
    for student in students:
        earlier = first.setdefault(student.id or student.line, student)
        if name_key(earlier.name) != name_key(student.name):
            raise BadFile(
                "id_twice",
                "In {name}, rows {first} and {second} have the id {id}, but different names.",
                name=sheet.name,
                first=earlier.line,
                second=student.line,
                id=student.id,
            )
    return list(first.values())


def _ids(row: SheetRow, columns: Sequence[int]) -> tuple[str, ...]:
    """A dash stands for an id that is not known."""
    return tuple(filter(words_of, map(row.id, columns)))


def _texts(row: SheetRow, columns: Sequence[int]) -> tuple[str, ...]:
    return tuple(filter(None, map(row.text, columns)))


def _joined(row: SheetRow, columns: Sequence[int]) -> str:
    return unicodedata.normalize("NFC", " ".join(" ".join(_texts(row, columns)).split()))
