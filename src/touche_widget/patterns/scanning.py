"""Sliding a kernel over a mask, a grey picture, or a stack of them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..support.arguments import real_number
from ..support.errors import BadInput
from .borrowing import ready_made
from .masks import as_grey, check_finite
from .thresholds import without_rounding_errors

CELLS_PER_CHUNK = 30_000  # few enough to stay in the processor's cache
LARGEST_WHOLE = 2**62


@ready_made
def response(mask: object, kernel: ArrayLike, bias: float = 0) -> NDArray[Any]:
    """The score of each window where the kernel fits: the sum of weight × value, plus `bias` ("valid" correlation).

    `mask` may hold grey values, and may be a stack. If all numbers are whole, so are the scores.

    >>> response([[1, 1, 0], [1, 1, 1]], [[1, 1], [1, 1]]).tolist()
    [[4, 3]]
    >>> response([[1, 1]], [[0.1, 0.2]]).tolist()  # with no rounding error
    [[0.3]]
    >>> response([[0.0, 0.25, 1.0]], [[-1, 1]], bias=-0.5).tolist()
    [[-0.25, 0.25]]
    """
    return window_scores(as_grey(mask), as_kernel(kernel), real_number("bias", bias))


def window_scores(values: NDArray[Any], weights: NDArray[Any], bias: float = 0) -> NDArray[Any]:
    """`response`, for arrays that have been checked."""
    *stack, height, width = values.shape
    rows, columns = max(0, height - weights.shape[0] + 1), max(0, width - weights.shape[1] + 1)
    boards = values.reshape(math.prod(stack), height, width)
    dtype = np.int64 if _stays_whole(boards, weights, bias) else np.float64
    scores = np.empty((len(boards), rows, columns), dtype=dtype)
    weights = weights.astype(dtype)
    places = np.argwhere(weights).tolist() if scores.size else []
    for some in _chunks(boards):
        # With the boards on the last axis, numpy works on long runs of numbers, and not on rows of ten.
        chunk = boards[some].transpose(1, 2, 0).astype(dtype, order="C")
        sums = np.full((rows, columns, chunk.shape[2]), bias, dtype=dtype)
        for row, column in places:
            sums += weights[row, column] * chunk[row : row + rows, column : column + columns]
        if dtype is np.float64 and places:
            size = np.abs(chunk).max(axis=(0, 1)) * np.abs(weights).sum() + abs(bias)
            sums = without_rounding_errors(sums, size)
        scores[some] = sums.transpose(2, 0, 1)
    return scores.reshape(*stack, rows, columns)


def as_kernel(kernel: object) -> NDArray[Any]:
    """A new array of the weights: whole numbers if they all are, and else floats."""
    try:
        weights = np.array(kernel)
    except ValueError:
        raise BadInput("ragged_kernel", "The rows of a kernel must all have the same length.") from None
    if not weights.size:
        raise BadInput("empty_kernel", "This kernel is empty. It needs at least one weight, as in [[1]].")
    if weights.ndim != 2 or weights.dtype.kind not in "biuf":
        raise BadInput(
            "bad_kernel",
            'A kernel is a 2-D array of numbers, such as [[1, -1]] or SHAPES["T"].kernels[0], not {kernel!r}.',
            kernel=kernel,
        )
    check_finite("kernel", weights)
    return weights.astype(np.int64 if _is_whole(weights) and _largest(weights) < LARGEST_WHOLE else np.float64)


def _stays_whole(boards: NDArray[Any], weights: NDArray[Any], bias: float) -> bool:
    """Are all numbers whole, and small enough that no sum can overflow?"""
    if weights.dtype.kind != "i" or bias % 1 or not all(_is_whole(boards[some]) for some in _chunks(boards)):
        return False
    return _largest(boards) * max(1.0, float(np.abs(weights).sum(dtype=float))) + abs(bias) < LARGEST_WHOLE


def _chunks(boards: NDArray[Any]) -> Iterator[slice]:
    step = max(1, CELLS_PER_CHUNK // max(1, math.prod(boards.shape[1:])))
    return (slice(start, start + step) for start in range(0, len(boards), step))


def _is_whole(array: NDArray[Any]) -> bool:
    return array.dtype.kind != "f" or bool((array == np.floor(array)).all())


def _largest(array: NDArray[Any]) -> float:
    return max(float(array.max(initial=0)), -float(array.min(initial=0)))
