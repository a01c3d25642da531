"""Four classic ways to find a shape, written to be read. Each gives the same matches, as lists of (row, column) pairs.

In a kernel, 1 is a pawn and -1 a square that must be empty. A square is empty if it has no pawn and is not `blocked`.

>>> mask = [[0, 1, 1], [0, 1, 1]]
>>> nested_loops(mask, "square") == sliding_windows(mask, "square") == correlation(mask, "square")
True
"""

from __future__ import annotations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..engine.shapes import Shape
from ..engine.squares import Cell
from .borrowing import ready_made
from .converters import from_bitboard, to_bitboard
from .masks import as_two_masks

__all__ = ["bitboard_shifts", "correlation", "nested_loops", "sliding_windows"]


@ready_made
def nested_loops(mask: object, shape: Shape | str, *, blocked: object = None) -> list[list[Cell]]:
    """Put the shape at each place where it fits, and look at its cells one by one.

    >>> nested_loops([[0, 1, 1], [0, 1, 1]], "square")
    [[(0, 1), (0, 2), (1, 1), (1, 2)]]
    """
    mask, blocked = as_two_masks(mask, blocked)
    shape, empty = Shape.of(shape), ~mask & ~blocked
    height, width = mask.shape
    matches = []
    for (cells, empty_cells), kernel in zip(shape.windows, shape.kernels, strict=True):
        for top in range(height - kernel.shape[0] + 1):
            for left in range(width - kernel.shape[1] + 1):
                has_pawns = all(mask[top + row, left + column] for row, column in cells)
                if has_pawns and all(empty[top + row, left + column] for row, column in empty_cells):
                    matches.append([(top + row, left + column) for row, column in cells])
    return matches


@ready_made
def sliding_windows(mask: object, shape: Shape | str, *, blocked: object = None) -> list[list[Cell]]:
    """Cut out every window at once, and keep those that have a pawn wherever the kernel has one.

    >>> sliding_windows([[0, 1, 1], [0, 1, 1]], "square")
    [[(0, 1), (0, 2), (1, 1), (1, 2)]]
    """
    mask, blocked = as_two_masks(mask, blocked)
    shape, empty = Shape.of(shape), ~mask & ~blocked
    matches = []
    for cells, kernel in zip(shape.orientations, shape.kernels, strict=True):
        if kernel.shape[0] <= mask.shape[0] and kernel.shape[1] <= mask.shape[1]:
            windows = sliding_window_view(mask, kernel.shape)  # windows[top, left] is the window at that corner
            stands = windows[:, :, kernel == 1].all(axis=-1)  # the other cells of a window may hold anything
            stands &= sliding_window_view(empty, kernel.shape)[:, :, kernel == -1].all(axis=-1)
            for top, left in np.argwhere(stands).tolist():
                matches.append([(top + row, left + column) for row, column in cells])
    return matches


@ready_made
def correlation(mask: object, shape: Shape | str, *, blocked: object = None) -> list[list[Cell]]:
    """Score each window by multiplying it with the kernel and adding up. A match has the full score.

    >>> correlation([[0, 1, 1], [0, 1, 1]], "square")
    [[(0, 1), (0, 2), (1, 1), (1, 2)]]
    """
    mask, blocked = as_two_masks(mask, blocked)
    pawns, taken = mask.astype(int), (mask | blocked).astype(int)  # as bools, True + True would stay True
    shape = Shape.of(shape)
    matches = []
    for cells, kernel in zip(shape.orientations, shape.kernels, strict=True):
        rows = max(0, pawns.shape[0] - kernel.shape[0] + 1)
        columns = max(0, pawns.shape[1] - kernel.shape[1] + 1)
        response = np.zeros((rows, columns), dtype=int)
        for (row, column), weight in np.ndenumerate(kernel):
            values = taken if weight < 0 else pawns  # anything on a square that must be empty costs a point
            response += weight * values[row : row + rows, column : column + columns]
        for top, left in np.argwhere(response == shape.size).tolist():
            matches.append([(top + row, left + column) for row, column in cells])
    return matches


@ready_made
def bitboard_shifts(mask: object, shape: Shape | str, *, blocked: object = None) -> list[list[Cell]]:
    """Hold the board in one integer, and shift each cell of the shape onto its window's corner.

    >>> bitboard_shifts([[0, 1, 1], [0, 1, 1]], "square")
    [[(0, 1), (0, 2), (1, 1), (1, 2)]]
    """
    mask, blocked = as_two_masks(mask, blocked)
    shape, empty = Shape.of(shape), ~mask & ~blocked
    height, width = mask.shape
    board = to_bitboard(mask)  # a Python integer, which cannot overflow
    empty_board = to_bitboard(empty)
    matches = []
    for (cells, empty_cells), kernel in zip(shape.windows, shape.kernels, strict=True):
        # Start from the corners where the window fits, or a shape could run on into the next row.
        one_row = (1 << max(0, width - kernel.shape[1] + 1)) - 1
        corners = sum(one_row << (top * width) for top in range(height - kernel.shape[0] + 1))
        for row, column in cells:
            corners &= board >> (row * width + column)
        for row, column in empty_cells:
            corners &= empty_board >> (row * width + column)
        for top, left in np.argwhere(from_bitboard(corners, (height, width))).tolist():
            matches.append([(top + row, left + column) for row, column in cells])
    return matches
