"""The one rule for "this score reaches this threshold".

A computer makes 3.5999999999999996 of 1 + 1 + 1 + 1 - 0.2 - 0.2, or 3.6, by the order in which it adds. So scores and
thresholds are rid of such rounding errors first. `response` gives its scores that way, and the board its threshold,
so a student's own `scores >= threshold` is this very rule.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

PARTS = 7 * 9 * 10**8  # of one. They hold eight decimals, and the thirds, sevenths and ninths of an average.
ROUNDING_ERROR = 1e-13  # as a share of the numbers that were added; one addition can be off by 1e-16


def without_rounding_errors(numbers: ArrayLike, size: ArrayLike | None = None) -> NDArray[Any]:
    """A number that is only a rounding error away from a whole number of `PARTS` becomes that one. The others stay.

    The error of a sum grows with its terms, so for sums give the `size` that those can add up to.

    >>> without_rounding_errors([0.1 + 0.2, 5 * (1 / 6), 1e-20]).tolist() == [0.3, 5 / 6, 1e-20]
    True
    """
    array = np.asarray(numbers)
    if array.dtype.kind != "f":
        return array
    with np.errstate(over="ignore", invalid="ignore"):
        rounded = np.rint(array * PARTS) / PARTS + 0.0  # Adding 0 turns -0 into 0.
        is_error = np.abs(rounded - array) <= ROUNDING_ERROR * np.abs(array if size is None else size)
    return np.where(is_error & np.isfinite(rounded), rounded, array)
