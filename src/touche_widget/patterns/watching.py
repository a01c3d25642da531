"""One run of a live detector, turned into something that a board can draw."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.squares import Cell
from ..support.errors import ToucheError
from ..user_code.guard import guarded
from .answers import Detection, ask
from .masks import Mask, Size, as_mask

WIDEST_WINDOW = 7


class Watched(NamedTuple):
    """What to draw. A corner or a single cell is a match of one cell; `mask` and `values` have the board's size."""

    matches: tuple[tuple[Cell, ...], ...] = ()
    mask: Mask | None = None
    values: NDArray[np.float64] | None = None
    text: str = ""
    error: ToucheError | None = None


def watch_once(detector: Callable[[Any], object], mask: object, time_limit: float | None = 1.0) -> Watched:
    """Run a detector on a copy of the mask. Whatever goes wrong is returned as `error`, never raised.

    >>> watch_once(np.argwhere, [[0, 1, 0]]).matches
    (((0, 1),),)
    """
    try:
        pawns = as_mask(mask)
        call = guarded(ask, detector, pawns.copy(), time_limit=time_limit)
        if call.error is not None:
            return Watched(error=call.error)
        answer = call.value
        if answer.kind == "cells" and _gives_scores(detector, pawns, answer.value, time_limit):
            answer = Detection("map", np.array(answer.value))
        return _drawable(answer, (pawns.shape[0], pawns.shape[1]))
    except ToucheError as error:
        return Watched(error=error)


def _gives_scores(
    detector: Callable[[Any], object], mask: Mask, pairs: tuple[Cell, ...], time_limit: float | None
) -> bool:
    """Are these pairs a table of scores with two columns, and no cells?

    Such a table has other numbers on an empty board than on a full one, but just as many. A list of cells has not.
    """
    rows, columns = mask.shape
    if len(pairs) > rows or (columns > WIDEST_WINDOW + 1 and len(set(pairs)) == len(pairs)):
        return False
    answers = [guarded(ask, detector, np.full(mask.shape, pawn), time_limit=time_limit).value for pawn in (False, True)]
    if not all(answer and answer.kind in ("cells", "map") and len(answer.value) == len(pairs) for answer in answers):
        return False
    return not np.array_equal(answers[0].value, answers[1].value) or len(set(pairs)) < len(pairs)


def _drawable(answer: Detection, size: Size) -> Watched:
    kind, value = answer.kind, answer.value
    if kind in ("nonsense", "endless"):
        raise ToucheError(
            "watch_nonsense",
            "The detector returned {answer}, which cannot be drawn. Return matches, a mask or numbers.",
            answer=value,
        )
    if kind in ("none", "bool", "number"):
        return Watched(text=f"{value:g}" if isinstance(value, float) else str(value))
    if kind == "map":
        return _padded(value, size)
    matches = value if kind == "matches" else tuple((cell,) for cell in value)
    for row, column in (cell for match in matches for cell in match):
        if not (0 <= row < size[0] and 0 <= column < size[1]):
            raise ToucheError(
                "watch_outside",
                "The detector returned the cell {cell!r}, which is outside the board of {rows} × {columns}.",
                cell=(row, column),
                rows=size[0],
                columns=size[1],
            )
    return Watched(matches=matches)


def _padded(table: NDArray[Any], size: Size) -> Watched:
    rows, columns = table.shape
    if rows > size[0] or columns > size[1]:
        raise ToucheError(
            "watch_too_large",
            "The detector returned an array of {shape}, which is larger than the board of {rows} × {columns}. "
            'For a correlation, use mode="valid" or mode="same".',
            shape=f"{rows} × {columns}",
            rows=size[0],
            columns=size[1],
        )
    padding = ((0, size[0] - rows), (0, size[1] - columns))
    if table.dtype == np.bool_:
        return Watched(mask=np.pad(table, padding))
    values = np.pad(table.astype(np.float64), padding, constant_values=np.nan)
    return Watched(values=np.where(np.isfinite(values), values, np.nan))
