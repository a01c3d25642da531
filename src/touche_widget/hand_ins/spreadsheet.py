"""Reading a table as people save it: CSV with any separator, or a workbook from Excel."""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..support.errors import BadFile
from ..support.extras import require
from ..support.files import MEGABYTE, FileName, as_text, file_path, read_bytes

LARGEST_FILE = 20  # megabytes
LARGEST_WORKBOOK = 100  # megabytes, unpacked
MOST_ROWS = 20_000
MOST_COLUMNS = 2_000
COVER_ROWS = 3
MOST_TITLES = 20  # rows above a header

_SEPARATORS = "\t;|,"  # The comma is last, because names and numbers have commas too.
_STATED_SEPARATOR = re.compile(r'\s*"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_QUOTED_OR_DECIMAL = re.compile(r'"[^"]*"|(?<=\d),(?=\d)')
# `support.table` puts one at the start and after a semicolon. That of the Dutch "'t Hart" is part of the name.
_APOSTROPHE = re.compile(r"""^'(?![ts](?:[ -]|$))|(?<=;)'(?=[\s"]*[=+\-@])""")
_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)")
_GROUPED = re.compile(r"\d{1,3}([.,\s]\d{3})+")
_THOUSANDS = re.compile(r"(?<=\d)(,(?=\d{3}\.\d)|\.(?=\d{3},\d))")


class SheetRow(NamedTuple):
    """The `cells` as they were saved. `line` is the row's number in a spreadsheet."""

    line: int
    cells: tuple[str, ...]

    def text(self, column: int) -> str:
        """A cell without the spaces around it, and without the apostrophe that keeps it from being a formula."""
        return _APOSTROPHE.sub("", self.cells[column].strip()) if column < len(self.cells) else ""

    def id(self, column: int) -> str:
        """A cell that holds an id, which a spreadsheet may have written as "1,234,567" or as "12.0"."""
        text = self.text(column)
        return re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else re.sub(r"^(\d+)[.,]0+$", r"\1", text)

    @property
    def filled(self) -> int:
        """How many cells are not empty."""
        return sum(bool(cell.strip()) for cell in self.cells)

    @property
    def labels(self) -> list[str]:
        """The cells as headers: in lower case, with single spaces."""
        return [" ".join(self.text(column).casefold().split()) for column in range(len(self.cells))]


class SheetRecord(NamedTuple):
    """A row's texts, by their headers in lower case."""

    line: int
    cells: dict[str, str]


class Spreadsheet(NamedTuple):
    """The `rows` that are not empty, all of one length. `name` is the file's."""

    name: str
    rows: tuple[SheetRow, ...]
    separator: str

    def records(self, *headers: str) -> list[SheetRecord]:
        """The rows below the first one that has these headers."""
        wanted = {header.casefold() for header in headers}
        start = next((index for index, row in enumerate(self.rows) if wanted <= set(row.labels)), None)
        if start is None:
            raise BadFile(
                "no_header", "{name} has no row with the headers {headers}.", name=self.name, headers=", ".join(headers)
            )
        labels = self.rows[start].labels
        if twice := [label for label in labels if label and labels.count(label) > 1]:
            raise BadFile("header_twice", "{name} has two columns called {header!r}.", name=self.name, header=twice[0])
        return [
            SheetRecord(row.line, {label: row.text(column) for column, label in enumerate(labels) if label})
            for row in self.rows[start + 1 :]
            if row.labels != labels
        ]


def read_spreadsheet(path: FileName) -> Spreadsheet:
    """Read CSV or xlsx, whatever the file's name ends in."""
    name, data = file_path(path).name, read_bytes(path, LARGEST_FILE)
    try:
        is_workbook = data.startswith(b"PK\x03\x04")
        rows, separator = (_workbook_rows(data), ",") if is_workbook else _text_rows(as_text(data, LARGEST_FILE))
        if len(rows) > 1 and all(row.cells[0].count(",") > 4 for row in rows[:2]):
            raise BadFile(
                "rows_in_one_cell",
                "Each row is saved in one cell, as Excel shows it where 0,5 is a half. "
                "Split that column at its commas with Data, Text to Columns, and save it again.",
            )
        return Spreadsheet(name, rows, separator)
    except BadFile as error:
        raise BadFile("bad_spreadsheet", "{name}: {reason}", name=name, reason=str(error)) from None


def number_in(text: str) -> float | None:
    """The number in a cell, with a decimal point or a decimal comma.

    >>> number_in("0,5"), number_in(" 7 "), number_in("1.000,00"), number_in("EX")
    (0.5, 7.0, 1000.0, None)
    """
    text = _THOUSANDS.sub("", text.strip())
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def _text_rows(text: str) -> tuple[tuple[SheetRow, ...], str]:
    """The rows, and their separator."""
    if stated := _STATED_SEPARATOR.match(text):
        separator, text = stated[1], text[stated.end() :]
    else:
        separator = _separator_of(text)
    return _filled(_csv_rows(text, separator)), separator


def _separator_of(text: str) -> str:
    """The one that the most lines have."""
    lines = _QUOTED_OR_DECIMAL.sub("", text).split("\n")
    counts = {separator: sum(separator in line for line in lines) for separator in _SEPARATORS}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else ","


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    # Moodle's worksheet holds what students typed online, which can be longer than Python's own limit for a cell.
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_FILE * MEGABYTE))
    is_spaced = f'{separator} "' in text
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=is_spaced, strict=True)
    line = 1
    try:
        for cells in reader:
            yield cells
            line = reader.line_num + 1
    except csv.Error:
        raise BadFile(
            "open_quote", "Line {line} has a quotation mark that is not closed at the end of its cell.", line=line
        ) from None


def _workbook_rows(data: bytes) -> tuple[SheetRow, ...]:
    """Of the sheet that was on show, unless that is only a cover for a longer one."""
    openpyxl = require("openpyxl", "grading")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_WORKBOOK * MEGABYTE:
                raise BadFile(
                    "workbook_too_large", "It is over the limit of {most} MB, unpacked.", most=LARGEST_WORKBOOK
                )
        with warnings.catch_warnings(action="ignore"):  # They are about styles, which we do not read.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            tables = []
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
                sheet.reset_dimensions()  # Some programs state a wrong size.
                tables.append(_filled(list(map(_as_typed, values)) for values in sheet.iter_rows(values_only=True)))
                if len(tables[-1]) > COVER_ROWS:
                    break
            return max(tables, key=len)
    except BadFile:
        raise
    except Exception:  # A damaged workbook can fail in the zip, in the XML or in any cell.
        raise BadFile("bad_workbook", "It is damaged, or not a workbook. Save it as .xlsx or as CSV.") from None


def _as_typed(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)


def _filled(rows: Iterable[list[str]]) -> tuple[SheetRow, ...]:
    """Without the empty rows, and without the empty columns at either side."""
    filled, first, end = [], MOST_COLUMNS, 0
    for line, cells in enumerate(rows, 1):
        if columns := [column for column, cell in enumerate(cells) if cell.strip()]:
            filled.append((line, cells))
            first, end = min(first, columns[0]), max(end, columns[-1] + 1)
        if len(filled) > MOST_ROWS or end > MOST_COLUMNS:
            raise BadFile(
                "table_too_large",
                "It is over the limit of {rows:,} rows and {columns:,} columns.",
                rows=MOST_ROWS,
                columns=MOST_COLUMNS,
            )
    return tuple(SheetRow(line, tuple((cells + [""] * (end - len(cells)))[first:end])) for line, cells in filled)
