"""Any list of names: finding its header, if it has one, and the columns that say who a student is."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from .names import PARTICLES, words_of
from .spreadsheet import MOST_TITLES, SheetRow, Spreadsheet

# Each is tried on a header as one word, without capitals and accents.
_FIRST = re.compile(r"(student)?(first|given|fore)(names?)?|voorna(am|men)|roepnaam|vorname|prenom|nombre|fornamn")
_MIDDLE = re.compile(r"tussenvoegsels?|voorvoegsels?|tussenv|voorv|tv|infix|prefix")
_LAST = re.compile(
    r"(student)?(last|family|sur)(name)?|(achter|familie)naam|(nach|familien)name|nomdefamille|apellidos?"
)
_WHOLE = re.compile(
    r"(full|student|students|pupil|display|volledige|leerling)?(names?|naam|namen)(student|leerling)?|nom(complet)?"
    r"|nombrecompleto|nome|na[vm]n|(student|pupil|learner|participant|eleve|etudiant|alumno)s?|studenten|leerling(en)?"
    r"|deelnemers?|schuler(in)?|lastnamefirstname|nomprenom"
)
_ID = re.compile(
    r"(student|pupil|user|sis|orgdefined|leerling|studenten|stam|matrikel)(id|number|nummer|nr|no)|s?id(number|nummer)?"
    r"|username|gebruikersnaam|benutzername|login(id)?|e?mail(address?|adres(se)?)?"
)
_LOOKS_LIKE_ID = re.compile(r"\S+@\S+|[A-Za-z]{0,4}[0-9]{5,}")
_SUMMARY = re.compile(r"(total|totaal|count|aantal|average|gemiddelde?)\b.*|\d+ (students|studenten|leerlingen)")
_TYPED_LINE = re.compile(r"(\d{1,3}[.)] *)?(?P<name>.*?)( *[(<](?P<id>\S+@\S+|[A-Za-z]{0,4}[0-9]{5,})[)>])?", re.DOTALL)


class NameList(NamedTuple):
    """The students' `rows`, the columns that together make a name, and those that hold `ids`."""

    rows: Sequence[SheetRow]
    names: Sequence[int]
    ids: Sequence[int]


def name_list_in(sheet: Spreadsheet) -> NameList:
    rows = [row for row in sheet.rows if not _is_remark(row)]
    if not rows:
        return NameList([], [], [])
    if len(rows) == 1 and sum(map(_is_whole_name, rows[0].cells)) > 1 and not _known_headers(rows[0]):
        rows = [SheetRow(place, (cell,)) for place, cell in enumerate(rows[0].cells, 1)]
    if len(rows[0].cells) == 1:
        rows = list(map(_with_id_apart, rows))
    # A title such as "Students" may stand above the header, which then has more headers that we know.
    header = max(reversed(rows[:MOST_TITLES]), key=_known_headers)
    if not _known_headers(header):
        rows = _without_titles(rows)
        ids = id_columns(None, rows)
        return NameList(rows, _columns_that_look_like_names(rows), ids)
    header = next(row for row in rows if row.labels == header.labels)
    rows = [row for row in rows if row.line > header.line and row.labels != header.labels]
    ids = id_columns(header, rows)
    return NameList(rows, _columns_of_names(header, rows, ids), ids)


def id_columns(header: SheetRow | None, rows: Sequence[SheetRow]) -> list[int]:
    """The columns of student numbers, usernames and e-mail addresses. Those that the header names come first."""
    named = _columns(_ID, header) if header else []
    others = [column for column in range(len(rows[0].cells) if rows else 0) if column not in named]
    return [*named, *(column for column in others if _look_like_ids(_cells(rows, column)))]


def _look_like_ids(cells: Sequence[str]) -> bool:
    """The code of a course or a parent's address is the same for several students."""
    return _most([bool(_LOOKS_LIKE_ID.fullmatch(cell)) for cell in cells]) and len(set(cells)) == len(cells)


def _is_remark(row: SheetRow) -> bool:
    """Brightspace puts a # before each id, so that makes a remark only of a row with nothing else in it."""
    first = next(filter(None, row.labels), "")
    is_comment = first.startswith("#") and row.filled == 1
    return is_comment or bool(_SUMMARY.fullmatch(first)) or not words_of("".join(row.cells))


def _with_id_apart(row: SheetRow) -> SheetRow:
    """A typed list has lines such as "3. Ada Li (20261001)"."""
    found = _TYPED_LINE.fullmatch(row.cells[0].strip()) if len(row.cells[0]) < 300 else None
    return SheetRow(row.line, (found["name"], found["id"] or "") if found else (row.cells[0], ""))


def _columns(pattern: re.Pattern[str], header: SheetRow) -> list[int]:
    return [column for column, cell in enumerate(header.cells) if pattern.fullmatch("".join(words_of(cell)))]


def _known_headers(row: SheetRow) -> int:
    return sum(len(_columns(pattern, row)) for pattern in (_FIRST, _LAST, _WHOLE, _ID))


def _columns_of_names(header: SheetRow, rows: Sequence[SheetRow], ids: Sequence[int]) -> list[int]:
    first, middle, last, whole = (
        [column for column in _columns(pattern, header) if column not in ids][:1]
        for pattern in (_FIRST, _MIDDLE, _LAST, _WHOLE)
    )
    if first and last:
        return first + middle + last
    if whole and (part := first or last):
        is_in_whole = all(set(words_of(row.text(part[0]))) <= set(words_of(row.text(whole[0]))) for row in rows)
        # Beside "Vorname", "Name" is the last name. Beside "Surname", it is the first.
        return whole if is_in_whole else (first or whole) + middle + (last or whole)
    if whole and not any(header.labels[whole[0] + 1 :]):
        # The comma in "Li, Ada" has cut the name in two.
        return [column for column in range(whole[0], len(header.cells)) if _has_names(rows, column)] or whole
    return whole or first or last or [column for column in _columns_that_look_like_names(rows) if column not in ids]


def _without_titles(rows: list[SheetRow]) -> list[SheetRow]:
    """A title, or a header in a language that we do not know, is unlike the rows below it."""
    start = 0
    while start < min(len(rows) - 2, MOST_TITLES) and _is_title(rows[start], rows[start + 1 :]):
        start += 1
    return rows[start:]


def _is_title(row: SheetRow, below: Sequence[SheetRow]) -> bool:
    names, ids = _columns_that_look_like_names(below), id_columns(None, below)
    if names and not _is_name(row.text(names[0])) and all(_is_name(other.text(names[0])) for other in below[-2:]):
        return not any(_LOOKS_LIKE_ID.fullmatch(row.text(column)) for column in ids)
    if ids and row.text(ids[0]) and not re.search(r"[\d@]", row.text(ids[0])):
        return True
    stands_apart = row.line == 1 and below[0].line > 2 and below[1].line == below[0].line + 1
    return row.filled == 1 and (stands_apart or all(other.filled > 1 for other in below))


def _columns_that_look_like_names(rows: Sequence[SheetRow]) -> list[int]:
    columns = [column for column in range(len(rows[0].cells) if rows else 0) if _has_names(rows, column)]
    if columns and _most(list(map(_is_whole_name, _cells(rows, columns[0])))):
        return columns[:1]
    if columns and all(PARTICLES.issuperset(words_of(cell)) for cell in _cells(rows, columns[0] + 1)):
        columns = sorted({*columns, columns[0] + 1})
    return [column for index, column in enumerate(columns[:3]) if column == columns[0] + index]


def _has_names(rows: Sequence[SheetRow], column: int) -> bool:
    """Unlike a class or a "yes", a name is not the same for most students."""
    cells = _cells(rows, column)
    return _most(list(map(_is_name, cells))) and len(set(cells)) > len(cells) / 2


def _is_whole_name(cell: str) -> bool:
    """Unlike "de Wit", it has two words that matter."""
    return _is_name(cell) and sum(not PARTICLES.issuperset(words_of(word)) for word in cell.split()) > 1


def _is_name(cell: str) -> bool:
    return bool(words_of(cell)) and not re.search(r"[\d@:]", cell)


def _cells(rows: Sequence[SheetRow], column: int) -> list[str]:
    return [row.text(column) for row in rows if row.text(column)]


def _most(claims: Sequence[bool]) -> bool:
    return sum(claims) > len(claims) / 2
