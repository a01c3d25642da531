"""How a table of values differs from the right one, in words and in a picture."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from ..drawing.pictures import grids
from ..engine.squares import Cell
from .values import plain, same, scale_of

_Rows: TypeAlias = list[list[Any]]

MOST_NAMED = 3
LONGEST_VALUE = 20


def difference_in_words(answer: object, expected: object) -> str:
    """The sizes of two 2-D arrays or nested lists, or else the first squares that differ. "" for any other values.

    >>> difference_in_words([[1, 2], [3, 4]], np.array([[1, 2], [0, 4]]))
    '1 square differs: (1, 0) is 3 but should be 0.'
    >>> difference_in_words([[1, 2]], [[1], [2]])
    'It returns 1 row and 2 columns, but should return 2 rows and 1 column.'
    """
    got, wanted = _rows(answer), _rows(expected)
    if not got or not wanted:
        return ""
    if _size(got) != _size(wanted):
        return f"It returns {_size(got)}, but should return {_size(wanted)}."
    cells = _differing(got, wanted)
    if not cells:
        return ""
    named = []
    for row, column in cells[:MOST_NAMED]:
        one, other = _told_apart(got[row][column], wanted[row][column])
        named.append(f"({row}, {column}) is {one} but should be {other}")
    count = "1 square differs" if len(cells) == 1 else f"{len(cells):,} squares differ"
    first = f". The first {MOST_NAMED}" if len(cells) > MOST_NAMED else ""
    return f"{count}{first}: {'; '.join(named)}."


def difference_svg(answer: object, expected: object) -> str:
    """Both tables side by side, with the squares that differ marked. "" if they are no tables, equal, or huge."""
    got, wanted = _rows(answer), _rows(expected)
    if not got or not wanted or any(len(rows) * len(rows[0]) > grids.MOST_CELLS for rows in (got, wanted)):
        return ""
    cells = _differing(got, wanted)
    if not cells:
        return ""
    return grids.tables_svg({"expected": _drawn(wanted), "got": _drawn(got)}, cells)


def _rows(value: Any) -> _Rows:
    """The rows of a table of numbers or texts, and none for anything else. Tuples in a list are cells, not rows."""
    rows = plain(value) if isinstance(value, np.ndarray | list) else None
    if not isinstance(rows := _unpacked(rows), list):
        return []
    is_table = all(isinstance(row, list) and row and len(row) == len(rows[0]) for row in rows)
    if is_table and all(isinstance(item, int | float | np.float32 | str | None) for row in rows for item in row):
        return rows
    return []


def _unpacked(value: Any) -> Any:
    """With lists in the place of arrays. A float32 stays one, since it is compared more mildly."""
    if isinstance(value, np.ndarray):
        if value.dtype != np.float32:
            return value.tolist()
        value = list(value) if value.ndim else value[()]
    return [_unpacked(item) for item in value] if isinstance(value, list) else value


def _size(rows: _Rows) -> str:
    height, width = len(rows), len(rows[0])
    return f"{height} {'row' if height == 1 else 'rows'} and {width} {'column' if width == 1 else 'columns'}"


def _differing(got: _Rows, wanted: _Rows) -> list[Cell]:
    """In reading order. A square that only one of them has differs too."""
    one, other = (
        {(row, column): item for row, items in enumerate(rows) for column, item in enumerate(items)}
        for rows in (got, wanted)
    )
    scale = scale_of(plain(wanted))
    alike = {cell for cell in one.keys() & other.keys() if same(one[cell], other[cell], scale)}
    return sorted((one.keys() | other.keys()) - alike)


def _told_apart(one: object, other: object) -> tuple[str, str]:
    """Two values that differ, with as many digits as it takes to see that."""
    for digits in (4, 8, 12):
        if _written(one, digits) != _written(other, digits):
            break
    return _written(one, digits), _written(other, digits)


def _written(value: object, digits: int) -> str:
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if isinstance(value, float | np.float32):
        whole_digits = len(f"{abs(value):.0f}")
        return f"{value:.{max(digits, min(whole_digits, 15))}g}"
    text = repr(value)
    return text if len(text) <= LONGEST_VALUE else f"{text[: LONGEST_VALUE - 1]}…"


def _drawn(rows: _Rows) -> list[list[bool | str]]:
    return [[item if isinstance(item, bool) else _written(item, 2) for item in row] for row in rows]
