"""Making sense of whatever a detector returns."""

from __future__ import annotations

import numbers
import re
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from ..engine.shapes import Shape
from ..engine.squares import Cell, Square
from ..support.errors import BadInput
from .masks import Mask
from .values import MOST_ITEMS, OtherObject, plain

DetectionKind: TypeAlias = Literal[
    "none", "bool", "number", "empty", "cell", "cells", "matches", "nonzero", "map", "endless", "nonsense"
]

_short = reprlib.Repr()
_short.maxother = _short.maxstring = 70


class Detection(NamedTuple):
    """An answer as plain data.

    The `value` of "cell", "cells" and "nonzero" is a tuple of cells, of "matches" a tuple of those, of "map" a 2-D
    array, and of "endless" and "nonsense" a short text that shows it. Only "nonsense" keeps the `raw` answer, made
    plain. A right answer that is known to hold placements has their `shape`.
    """

    kind: DetectionKind
    value: Any
    raw: Any = None
    shape: Shape | None = None


def check_callable(name: str, function: object) -> None:
    """Refuse `check(detector(mask))` where `check(detector)` was meant."""
    if not callable(function):
        raise BadInput(
            "not_a_detector",
            "{name} must be a function that takes a mask, not {value!r}. Pass its name, without brackets after it.",
            name=name,
            value=function,
        )


def ask(detector: Callable[[Any], object], mask: Mask) -> Detection:
    """Call a detector and read its answer. A generator only runs when it is read, so guard the two together."""
    return read_answer(detector(mask))


def read_answer(raw: Any) -> Detection:
    """Sort an answer by its form.

    >>> read_answer([["a1", (0, 1)]])[:2]
    ('matches', (((0, 0), (0, 1)),))
    """
    if isinstance(raw, np.generic) or (isinstance(raw, np.ndarray) and raw.ndim == 0):
        raw = raw.item()
    if type(raw) is Detection:  # An experiment has read it already.
        return raw
    if raw is None:
        return Detection("none", None)
    if isinstance(raw, bool):
        return Detection("bool", raw)
    if isinstance(raw, numbers.Real) and abs(raw) < 2**63:  # type: ignore[operator]
        return Detection("number", raw if _whole(raw) is None else _whole(raw))
    if isinstance(raw, np.ndarray) and raw.ndim == 2 and raw.dtype.kind in "biuf" and raw.size:
        if raw.shape[1] != 2 or raw.dtype.kind == "b":
            return Detection("map", np.array(raw))
    elif _is_nonzero_tuple(raw):
        return Detection("nonzero", tuple(zip(raw[0].tolist(), raw[1].tolist(), strict=True)))
    items = _items(raw)
    if items is not None and len(items) > MOST_ITEMS:
        return Detection("endless", _show(plain(items[:10])))
    answer = None if items is None else _read_items(items)
    if answer is not None:
        return answer
    kept = plain(items if isinstance(raw, Iterator | tuple | np.ndarray) else raw)
    return Detection("nonsense", _show(kept), kept)


def _show(raw: object) -> str:
    try:
        return " ".join(_short.repr(raw).split())
    except ValueError:  # Python refuses to write an integer of thousands of digits.
        return type(raw).__name__


def _is_nonzero_tuple(raw: object) -> bool:
    return (
        isinstance(raw, tuple | list)
        and len(raw) == 2
        and all(isinstance(part, np.ndarray) and part.ndim == 1 and part.dtype.kind == "i" for part in raw)
        and len(raw[0]) == len(raw[1])
        and (isinstance(raw, tuple) or len(raw[0]) != 2)  # A list of two pairs is two cells.
    )


def _read_items(items: list[Any]) -> Detection | None:
    if not items:
        return Detection("empty", ())
    if _are_plain_cells(items):
        return Detection("cells", tuple(items))
    if set(map(type, items)) <= {list, tuple, set, frozenset} and all(items) and _are_plain_cells([*chain(*items)]):
        return Detection("matches", tuple(map(tuple, items)))
    if cell := _cell(items):
        return Detection("cell", (cell,))
    parts = [_items(item) for item in items]
    if any(part is None for part in parts):
        return None
    rows = [part or [] for part in parts]
    cells = [
        _cell(row[0] if isinstance(item, str) and len(row) == 1 else row) for item, row in zip(items, rows, strict=True)
    ]
    if None not in cells:
        return Detection("cells", tuple(cells))
    if (
        len(set(map(len, rows))) == 1
        and rows[0]
        and all(isinstance(x, numbers.Real | np.bool_) for r in rows for x in r)
    ):
        table = np.array(rows)
        return Detection("map", table) if table.dtype.kind in "biuf" else None
    matches = tuple(tuple(map(_cell, row)) for row in rows)
    return Detection("matches", matches) if all(match and None not in match for match in matches) else None


def _are_plain_cells(values: list[Any]) -> bool:
    """Pairs of Python's integers need no converting. Most answers are made of them, and a wrong one of thousands."""
    are_pairs = set(map(type, values)) == {tuple} and set(map(len, values)) == {2}
    return are_pairs and set(map(type, chain.from_iterable(values))) == {int}


def _items(value: Any) -> list[Any] | None:
    """The parts of a collection; of an endless one, only more than any answer may have."""
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, str):
        return re.findall(r"[^\s,;]+", value) or None
    if isinstance(value, np.ndarray):
        return list(value.tolist()) if value.ndim else None
    if isinstance(value, Iterable) and not isinstance(value, Mapping | bytes):
        return list(islice(value, MOST_ITEMS + 1))
    is_described = isinstance(value, OtherObject) and isinstance(value.contents, dict)
    squares = value.contents.get("squares") if is_described else getattr(value, "squares", None)
    return list(squares) if isinstance(squares, tuple | list) else None


def _cell(value: Any) -> Cell | None:
    if isinstance(value, str):
        try:
            return Square(value).cell
        except BadInput:
            return None
    pair = value if type(value) is tuple else None if isinstance(value, set | frozenset) else _items(value)
    if pair is None or len(pair) != 2:
        return None
    row, column = _whole(pair[0]), _whole(pair[1])
    return None if row is None or column is None else (row, column)


def _whole(value: object) -> int | None:
    if type(value) is int or isinstance(value, np.integer):
        return int(value)
    return int(value) if isinstance(value, float | np.floating) and float(value).is_integer() else None
