"""Reading the grid of a diagram: which pawn stands on which square."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from .errors import BadFile
from .files import plain
from .layout import BoardLayout
from .sides import Side
from .squares import Square

_SIDES = {"r": Side.RED, "b": Side.BLUE, "g": Side.GREEN}
_EMPTY = ".*-_#·•–—"
_NUMBERED = re.compile(r"[\s,;|]*([0-9]{1,4}) *[:)]? *[,;|\t]?(.*)")
_MARK = re.compile(r"[\[(] *[rbg] *[\])]|[^\s,;|]")
_HEADER = re.compile(r"abcd[e-z]*|0?1234[0-9]*")
_LONGEST_ROW = 400


class Line(NamedTuple):
    number: int
    text: str


class Pawn(NamedTuple):
    side: Side
    crowned: bool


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


def read_pawns(lines: Sequence[Line], layout: BoardLayout) -> dict[Square, Pawn]:
    """The pawns in the rows of a grid."""
    height, width = layout.size
    if len(lines) != height:
        raise BadFile(
            "diagram_height",
            "The diagram has {count} rows of squares, but the board has {height}. Is it cut short? "
            "Write . for an empty square and R, B or G for a pawn. For a board of your own, pass rules=.",
            count=len(lines),
            height=height,
        )
    pawns = {}
    for row, line in enumerate(lines):
        number, rest = _without_number(_bare(line.text))
        if number not in (None, row + 1):
            raise BadFile(
                "diagram_row_number",
                "Line {line} is numbered {found}, but it is row {number}. Rows count from 1 at the top.",
                line=line.number,
                found=number,
                number=row + 1,
            )
        frame = [Square.at(row, column) for column in range(width)]
        for square, mark in _placed(Line(line.number, rest), frame, layout):
            if pawn := _pawn(mark):
                pawns[layout.square(square)] = pawn
    return pawns


def _bare(text: str) -> str:
    return re.sub("[\"'“”‘’]", "", plain(text).lower())


def _without_number(text: str) -> tuple[int | None, str]:
    """The number of a row, which may be on both of its ends, and the rest."""
    match = _NUMBERED.fullmatch(text)
    if match is None:
        return None, text
    return int(match[1]), match[2].rstrip(" ").removesuffix(match[1])


def _pawn(mark: str) -> Pawn | None:
    side = _SIDES.get(mark.strip("[]() "))
    return None if side is None else Pawn(side, crowned=len(mark) > 1)


def _placed(line: Line, frame: list[Square], layout: BoardLayout) -> list[tuple[Square, str]]:
    """Give each mark its square. A row has marks for its squares only, or for the whole width of the frame."""
    marks = _MARK.findall(line.text[: 100 * _LONGEST_ROW])
    for mark in marks:
        if mark not in _EMPTY and _pawn(mark) is None:
            raise BadFile(
                "diagram_mark",
                "Line {line} has {mark!r}. Write . for an empty square, R, B or G for a pawn, "
                "and [R] for a crowned one.",
                line=line.number,
                mark=mark,
            )
    squares = [square for square in frame if square in layout.bit]
    for places in (squares, frame):
        if len(marks) == len(places):
            return list(zip(places, marks, strict=True))
    # In a spreadsheet an empty cell is an empty square, so there the separators tell the columns.
    cells = [_MARK.findall(cell) for cell in re.split("[,;|\t]", line.text)]
    if len(cells) >= len(frame) and not any(cells[len(frame) :]) and all(len(cell) <= 1 for cell in cells):
        return [(square, cell[0]) for square, cell in zip(frame, cells, strict=False) if cell]
    raise BadFile(
        "diagram_width",
        "Line {line} has {count} squares, but row {row} of the board has {squares}. Write . for each empty square.",
        line=line.number,
        count=len(marks),
        row=frame[0].row + 1,
        squares=len(squares),
    )
