"""A board layout as a CSV file, with all that spreadsheets and people put around the table."""

from __future__ import annotations

import csv
import string
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple

from .cards import Card
from .errors import BadFile, BadInput
from .files import check_column_order, plain

OFF_BOARD = "."
JOKER_SQUARE = "*"
LARGEST_FILE = 1  # megabytes

_SEPARATORS = ",;\t| "
_MOST_LINES = 500
_MOST_CELLS = 20_000  # more than a spreadsheet has columns


class _Row(NamedTuple):
    line: int
    cells: list[str]


def layout_text(rows: Sequence[Sequence[str]]) -> str:
    return "".join(",".join(row) + "\n" for row in rows)


def layout_rows(text: str) -> list[list[str]]:
    """The cells of the board in a file, without its title, its column letters and its row numbers.

    >>> layout_rows("My board\\n;a;b;c\\n1;;AS;2S\\n2;*;3S\\n")
    [['.', 'AS', '2S'], ['*', '3S', '.']]
    """
    everything = _split(plain(text))
    for row in everything:
        check_column_order(row.line, " ".join(row.cells))
    lines = [row.line for row in everything if _is_board_row(row.cells)]
    if not lines:
        raise BadFile("layout_empty", "The file holds no rows of cards, such as .,.,AS,2S,*,3S.")
    header = next((row.cells for row in everything if _is_header(row.cells)), [])
    rest = [row for row in everything if not _is_header(row.cells) and not "".join(row.cells).startswith("#")]
    table = [row for row in rest if lines[0] <= row.line <= lines[-1] or _is_only_a_number(row.cells)]
    rows = [row for row in table if any(row.cells)]
    has_dots = any(OFF_BOARD in row.cells for row in rows)

    left = min(_indent(row.cells) for row in rows)
    if sum(_first(row.cells).isdecimal() for row in rows) > len(rows) / 2:
        rows = _without_numbers(rows)
    else:
        if not has_dots:
            _refuse_gaps(table)
        left = min(left, _indent(header)) if header else left
        rows = [_Row(line, cells[left:]) for line, cells in rows]

    width = max(sum(len(cell) == 1 or cell.isdecimal() for cell in header), *(_length(row.cells) for row in rows))
    if has_dots or not any("" in row.cells for row in rows):
        _refuse_uneven(rows, width)
    return [[cell or OFF_BOARD for cell in (row.cells + [""] * width)[:width]] for row in rows]


def _split(text: str) -> list[_Row]:
    """Split the lines at the separator that gives the most cells of a board."""
    numbered = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip(" "))
    lines: list[tuple[int, str]] = []
    # A spreadsheet can add empty rows by the thousand, and the first of them says as much as all.
    for is_filled, run in groupby(numbered, key=lambda pair: _is_filled(pair[1])):
        lines += islice(run, None if is_filled else 1)
    filled = [line for _, line in lines if _is_filled(line)]
    if len(filled) > _MOST_LINES or any(len(line) > _MOST_CELLS for _, line in lines):
        raise BadFile("layout_too_long", "The file holds far more than a board, which is at most 26 × 26.")
    sample = [line[:400] for line in filled[:60]]
    best = max(_SEPARATORS, key=lambda mark: sum(_is_cell(cell) for line in sample for cell in _cells(line, mark)))
    return [_Row(number, _cells(line, best) if _is_filled(line) else []) for number, line in lines]


def _is_filled(line: str) -> bool:
    return bool(line.strip(_SEPARATORS + '"'))


def _cells(line: str, separator: str) -> list[str]:
    # A line at a time, so that a stray quote in the title cannot swallow the rows below it.
    cells = line.split() if separator == " " else next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip().strip("\"'“”‘’").strip() for cell in cells]


def _is_cell(text: str) -> bool:
    try:
        return text in (OFF_BOARD, JOKER_SQUARE) or bool(text and Card(text))
    except BadInput:
        return False


def _is_board_row(cells: list[str]) -> bool:
    """Tell a row of the board, even one with slips of the pen, from a title or a note."""
    filled = [cell for cell in cells if cell and not cell.isdecimal()][:60]
    words = [cell for cell in filled if len(cell) > 3 and not _is_cell(cell)]
    return sum(map(_is_cell, filled)) > len(words) and not _is_header(cells)


def _is_header(cells: list[str]) -> bool:
    """Column letters or column numbers, perhaps after a word in the corner."""
    filled = [cell.lower() for cell in cells if cell]
    counts = [list(string.ascii_lowercase), list(map(str, range(26))), list(map(str, range(1, 27)))]
    return any(len(names) > 3 and names == count[: len(names)] for count in counts for names in (filled, filled[1:]))


def _is_only_a_number(cells: list[str]) -> bool:
    """A numbered row that is wholly off the board. Without any separator it is a title, such as a year."""
    return len(cells) > 1 and _first(cells).isdecimal() and len("".join(cells)) <= 2


def _without_numbers(rows: list[_Row]) -> list[_Row]:
    start = 0 if _first(rows[0].cells) == "0" else 1
    for number, row in enumerate(rows, start):
        if _first(row.cells).lstrip("0") != str(number).lstrip("0"):
            raise BadFile(
                "layout_row_number",
                "Line {line} starts with {found!r} where row number {number} belongs. Rows count from the top.",
                line=row.line,
                found=_first(row.cells),
                number=number,
            )
    return [_Row(line, cells[_indent(cells) + 1 :]) for line, cells in rows]


def _refuse_gaps(table: list[_Row]) -> None:
    """Where empty cells are off the board, a row of them could be either a part of it or a blank line."""
    if any("" in cells[: _length(cells)] for _, cells in table):
        for row in table:
            if not any(row.cells):
                raise BadFile(
                    "layout_gap",
                    "Line {line} has only empty cells, in the middle of the board. "
                    "Delete it, or put a . in it if the board has a gap there.",
                    line=row.line,
                )


def _refuse_uneven(rows: list[_Row], width: int) -> None:
    """A cell too few or too many would shift the rest of its row."""
    lengths = [min(len(row.cells), width) for row in rows]
    if min(lengths) < width:
        usual = Counter(lengths).most_common(1)[0][0] if len(set(lengths)) > 1 else width
        odd = next(index for index, length in enumerate(lengths) if length != usual)
        raise BadFile(
            "layout_uneven",
            "Line {line} has {count} cells where the board has {usual} columns. Is the file cut short? "
            "Write . for each place that is off the board.",
            line=rows[odd].line,
            count=lengths[odd],
            usual=usual,
        )


def _first(cells: list[str]) -> str:
    return next(filter(None, cells), "")


def _indent(cells: list[str]) -> int:
    return cells.index(_first(cells))


def _length(cells: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if cell), default=0)
