"""Sliding a kernel over a mask."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.errors import BadInput
from .borrowing import ready_made
from .masks import as_mask


@ready_made
def response(mask: object, kernel: ArrayLike) -> NDArray[np.int64]:
    """The score of the window at each top-left position where the kernel fits ("valid" correlation).

    >>> response([[1, 1, 0], [1, 1, 1]], [[1, 1], [1, 1]]).tolist()
    [[4, 3]]
    """
    pawns, weights = as_mask(mask), _as_kernel(kernel)
    rows, columns = (max(0, room - needed + 1) for room, needed in zip(pawns.shape, weights.shape, strict=True))
    scores = np.zeros((rows, columns), dtype=np.int64)
    for row, column in np.argwhere(weights).tolist():
        scores += weights[row, column] * pawns[row : row + rows, column : column + columns].astype(np.int64)
    return scores


def _as_kernel(kernel: ArrayLike) -> NDArray[np.int64]:
    try:
        given = np.asarray(kernel)
    except ValueError:
        given = np.empty(0)
    if given.ndim == 2 and given.size and given.dtype.kind in "biuf" and (abs(given.astype(float)) < 2**31).all():
        weights = given.astype(np.int64)
        if (weights == given).all():
            return weights
    raise BadInput(
        "bad_kernel",
        'A kernel is a 2-D array of whole numbers, such as SHAPES["T"].kernels[0], not {kernel!r}.',
        kernel=kernel,
    )
