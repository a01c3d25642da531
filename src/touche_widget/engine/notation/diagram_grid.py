"""The grid of a diagram: which pawn stands on which square."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...support.errors import BadFile
from ..layout import BoardLayout
from ..position import Position
from ..sides import Side
from ..squares import Square, column_name
from .typed_text import TypedLine, without_typography

_SIDES = {"r": Side.RED, "b": Side.BLUE, "g": Side.GREEN}
_EMPTY = ".*-_#·•–—"
_NUMBERED = re.compile(r"[\s,;|]*([0-9]{1,4}) *[:)]? *[,;|\t]?(.*)")
_MARK = re.compile(r"[\[(] *[rbg] *[\])]|[^\s,;|]")
_HEADER = re.compile(r"abcd[e-z]*|0?1234[0-9]*")
_LONGEST_ROW = 400


class GridRow(NamedTuple):
    """A line of the grid, without its number. Under a header, the first cell is that of column a."""

    line: int
    number: int | None
    cells: list[str]
    under_header: bool


class Pawn(NamedTuple):
    side: Side
    crowned: bool


def grid_lines(position: Position) -> list[str]:
    """The lines that `read_pawns` reads back."""
    layout = position.terms.layout
    marks = dict.fromkeys(layout.squares, " . ") | dict.fromkeys(layout.joker_squares, " * ")
    for holding in position.holdings:
        letter = str(holding.side)[0].upper()
        marks |= dict.fromkeys(layout.squares_in(holding.pawns), f" {letter} ")
        marks |= dict.fromkeys(layout.squares_in(holding.crowns), f"[{letter}]")
    height, width = layout.size
    lines = ["   " + "".join(f" {column_name(column)} " for column in range(width))]
    for row in range(height):
        lines.append(f"{row + 1:>2} " + "".join(marks.get(Square.at(row, column), "   ") for column in range(width)))
    return [line.rstrip() for line in lines]


def is_grid_row(text: str) -> bool:
    """Tell a row of the grid, even one with a slip of the pen, from the other lines."""
    marks = _MARK.findall(_without_number(_bare(text))[1][:_LONGEST_ROW])
    known = sum(mark in _EMPTY or _pawn(mark) is not None for mark in marks)
    if not marks:
        return _NUMBERED.fullmatch(_bare(text)) is not None and len(re.findall("[0-9]", text)) <= 2
    is_ruler = set(marks) <= set("-+=_#*") and (len(marks) > 26 or not set(marks).isdisjoint("+="))
    is_comment = marks[0] == "#" and known < len(marks)
    is_word = known < len(marks) and sum(mark in _EMPTY for mark in marks) < 2  # such as "Greg"
    return known > len(marks) / 2 and not (is_ruler or is_comment or is_word)


def is_header(text: str) -> bool:
    return _HEADER.fullmatch(re.sub(r"\W", "", _bare(text))) is not None


def is_marks(cell: str) -> bool:
    """Does this cell of a table hold marks of the grid, and nothing else?"""
    marks = _MARK.findall(_bare(cell))
    return bool(marks) and all(mark in _EMPTY or _pawn(mark) for mark in marks)


def plain_row(line: TypedLine) -> GridRow:
    """A row that no header gives columns to."""
    number, rest = _without_number(_bare(line.text))
    if number is None and rest.lstrip().startswith("|"):
        rest = rest.strip()[1:].removesuffix("|")
    return GridRow(line.number, number, re.split("[,;|\t]", rest), under_header=False)


def read_pawns(rows: Sequence[GridRow], layout: BoardLayout) -> dict[Square, Pawn]:
    """The pawns in the rows of a grid, one for each row of the board."""
    pawns = {}
    for y, row in enumerate(rows):
        number = y if rows[0].number == 0 and row.under_header else y + 1
        if row.number not in (None, number):
            raise BadFile(
                "diagram_row_number",
                "Line {line} is numbered {found}, but it is row {number}. Rows count from 1 at the top.",
                line=row.line,
                found=row.number,
                number=number,
            )
        frame = [Square.at(y, x) for x in range(layout.size[1])]
        # A last row that is the only short one may well be cut off.
        may_be_short = row is not rows[-1] or any(len(other.cells) < len(frame) for other in rows[:-1])
        for square, mark in _placed(row, frame, layout, may_be_short):
            if pawn := _pawn(mark):
                pawns[layout.square(square)] = pawn
    return pawns


def _bare(text: str) -> str:
    return re.sub("[\"'“”‘’]", "", without_typography(text).lower())


def _without_number(text: str) -> tuple[int | None, str]:
    """The number of a row, which may be on both of its ends, and the rest."""
    match = _NUMBERED.fullmatch(text)
    if match is None:
        return None, text
    return int(match[1]), match[2].rstrip(" ").removesuffix(match[1])


def _pawn(mark: str) -> Pawn | None:
    side = _SIDES.get(mark.strip("[]() "))
    return None if side is None else Pawn(side, crowned=len(mark) > 1)


def _placed(row: GridRow, frame: list[Square], layout: BoardLayout, may_be_short: bool) -> list[tuple[Square, str]]:
    """Give each mark its square: by the cell that it is in, or else by counting the marks."""
    cells = [_MARK.findall(_bare(cell)) for cell in row.cells]
    marks = [mark for cell in cells for mark in cell]
    for mark in marks:
        if mark not in _EMPTY and _pawn(mark) is None:
            raise BadFile(
                "diagram_mark",
                "Line {line} has {mark!r}. Write . for an empty square, R, B or G for a pawn, "
                "and [R] for a crowned one.",
                line=row.line,
                mark=mark,
            )
    squares = [square for square in frame if square in layout.bit]
    in_cells = [(square, cell[0]) for square, cell in zip(frame, cells, strict=False) if cell]
    fits = len(in_cells) == len(marks) and (may_be_short or len(cells) >= len(frame))
    if row.under_header and fits and not all(cells):
        return in_cells
    for places in (squares, frame):
        if len(marks) == len(places):
            return list(zip(places, marks, strict=True))
    if row.under_header:
        is_known = all(map(_pawn, marks))  # Among dots, one too few would shift the pawns after it.
    else:
        is_known = len(cells) == len(frame) or (len(cells) > len(frame) and (row.number is not None or not marks))
    if fits and is_known:
        return in_cells
    raise BadFile(
        "diagram_width",
        "Line {line} has {count} squares, but row {row} of the board has {squares}. Write . for each empty square, "
        "or use a table with the letters a, b, c … above its columns.",
        line=row.line,
        count=len(marks),
        row=frame[0].row + 1,
        squares=len(squares),
    )
