"""What a program draws over the board: marks on squares, and an overlay of numbers."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ...engine.layout import BoardLayout
from ...engine.squares import Square, column_name, in_reading_order, read_squares
from ...support.arguments import is_collection
from ...support.colors import DIVERGING, RISING, blend, checked_color
from ...support.errors import BadInput
from ..outline import outline
from ..protocol import Overlay, SquareMark
from .frame import Grid, grid_size, grid_squares


def squares_on(grid: Grid, squares: object) -> tuple[Square, ...]:
    """Read squares in any form, and check that they are in the frame of the board."""
    rows, columns = grid_size(grid)
    read = in_reading_order(read_squares(squares, (rows, columns)))
    for square in read:
        if square.row >= rows or square.column >= columns:
            raise BadInput(
                "outside_frame",
                "{square} is outside the board, which has columns a–{column} and rows 1–{rows}. "
                "As (row, column) it is {cell}: those count from 0, so the last is {last}.",
                square=square,
                column=column_name(columns - 1),
                rows=rows,
                cell=square.cell,
                last=(rows - 1, columns - 1),
            )
    return read


def mark(squares: Iterable[Square], color: str, label: str = "") -> SquareMark:
    """One line around a group of squares."""
    group = in_reading_order(squares)
    return {"squares": group, "outline": outline(group), "color": color, "label": label}


def marks(grid: Grid, what: Any, color: object, label: object) -> list[SquareMark]:
    """A mark around each match or figure in `what`, or else around each of its squares."""
    if isinstance(what, Iterator):  # It is looked at twice.
        what = list(what)
    items = list(what) if is_collection(what) and not hasattr(what, "squares") else [what]
    if items and all(hasattr(item, "squares") for item in items):
        groups = [squares_on(grid, item) for item in items]
    else:
        squares = squares_on(grid, what)
        if isinstance(grid, BoardLayout) and isinstance(what, str):
            squares = tuple(map(grid.square, squares))
        # A mask such as ~game.mask("red") is also true in the corners, where there is nothing to mark.
        is_mask = getattr(what, "shape", None) == grid_size(grid)
        groups = [(square,) for square in squares if not is_mask or square in grid_squares(grid)]
    css, text = checked_color(color), "" if label is None else str(label)
    # Long labels on neighbouring squares would cover each other, so one call writes such a label once.
    return [mark(group, css, text if len(text) <= 3 or group is groups[-1] else "") for group in groups]


def overlay(grid: Grid, values: object, label: object = None, colors: tuple[str, ...] | None = None) -> Overlay:
    """A colour and a number for each square, with a legend. NaN leaves a square as it is.

    `colors` is a scale of one's own, which spans at least 0 to 1.
    """
    array = as_numbers(values, grid_size(grid))
    numbers = {square: float(array[square.cell]) for square in grid_squares(grid)}
    finite = [number for number in numbers.values() if math.isfinite(number)]
    low, high = min(finite, default=0.0), max(finite, default=0.0)
    scale: tuple[str, ...] = RISING
    if colors:
        scale, low, high = colors, min(low, 0.0), max(high, 1.0)
    elif low < 0 < high:
        scale, low, high = DIVERGING, min(low, -high), max(high, -low)
    elif low == high:
        scale = (RISING[0 if low == 0 else 1],) * 2
    # Halves, because the difference of two huge numbers can overflow.
    span = (high / 2 - low / 2) or 1.0
    return {
        "cells": {
            square: (blend(scale, (number / 2 - low / 2) / span), short_number(number))
            for square, number in numbers.items()
            if not math.isnan(number)
        },
        "label": "" if label is None else str(label),
        "scale": scale,
        "low": short_number(low) if finite else "",
        "high": short_number(high) if finite else "",
    }


def short_number(number: float) -> str:
    """A number in the few characters that fit on a square.

    >>> [short_number(n) for n in (3.0, 0.256, -12.34, 25000, 0.00004)]
    ['3', '0.26', '-12.3', '25k', '4e-5']
    """
    size = abs(number)
    if size in (0, math.inf):
        return "0" if size == 0 else "∞" if number > 0 else "-∞"
    if size < 0.001 or size >= 999_500:
        return f"{number:.0e}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
    if size >= 9_999.5:
        return f"{number / 1000:.0f}k"
    return f"{number:.0f}" if size >= 100 else f"{round(number, 3 if size < 0.1 else 2 if size < 10 else 1):g}"


def as_numbers(values: Any, size: tuple[int, int]) -> np.ndarray[Any, np.dtype[np.float64]]:
    try:
        array = np.ma.asarray(values)
        if array.dtype.kind not in "biufO":
            raise TypeError(array.dtype)
        numbers: np.ndarray[Any, np.dtype[np.float64]] = np.ma.filled(array.astype(float), np.nan)
    except (TypeError, ValueError):
        raise BadInput(
            "overlay_not_numbers", "An overlay is an array of numbers, not {values!r}.", values=values
        ) from None
    if numbers.shape != size:
        raise BadInput(
            "overlay_size",
            "An overlay has the size of the board, {size}, but this one has {shape}. "
            "np.pad with constant_values=np.nan fills up a smaller one.",
            size=size,
            shape=numbers.shape,
        )
    return numbers
