"""What each threshold costs: precision and recall of a detector's scores."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..drawing.pictures.curve import curve_svg
from ..drawing.scene.scores import threshold_text
from ..support.errors import BadInput
from .masks import check_finite
from .thresholds import without_rounding_errors

MOST_ROWS = 12


@dataclass(frozen=True, eq=False, repr=False)
class Curve:
    """For each of the `thresholds`, from low to high, how good `scores >= threshold` is as a detector.

    `precision` is the share of its detections that are real, and `recall` the share of the real ones that it detects.

    >>> evaluate([1, 2, 2, 3], [False, True, False, True])
    threshold  precision  recall
            1       0.50    1.00
            2       0.67    1.00
            3       1.00    0.50
    """

    thresholds: NDArray[Any]
    precision: NDArray[np.float64]
    recall: NDArray[np.float64]

    def svg(self) -> str:
        """The curve as a picture, with recall across and precision up."""
        return curve_svg(self.thresholds, self.precision, self.recall)

    _repr_svg_ = svg

    def __repr__(self) -> str:
        count = len(self.thresholds)
        shown = np.unique(np.linspace(0, count - 1, MOST_ROWS).round().astype(int))
        lines = ["threshold  precision  recall"]
        for i in shown:
            threshold = threshold_text(self.thresholds[i], self.thresholds)
            lines.append(f"{threshold:>9} {self.precision[i]:10.2f} {self.recall[i]:7.2f}")
        if len(shown) < count:
            lines.append(f"({len(shown)} of {count:,} thresholds)")
        return "\n".join(lines)


def evaluate(scores: ArrayLike, truth: ArrayLike) -> Curve:
    """Try each score as the threshold. `truth` has the shape of `scores`, and is True where the pattern really is.

    >>> curve = evaluate([[4, 3], [3, 1]], [[True, True], [False, False]])
    >>> curve.thresholds.tolist(), curve.recall.tolist()
    ([1, 3, 4], [1.0, 1.0, 0.5])
    """
    numbers = _numbers("scores", scores)
    real = as_truth(truth, numbers.shape)
    if not real.any():
        raise BadInput(
            "truth_all_false", "The truth has no True in it, so there is nothing to find, and recall has no meaning."
        )
    ordered = np.sort(numbers.astype(int) if numbers.dtype == bool else numbers, axis=None)
    # Scores that differ by a rounding error reach the same thresholds, so the lowest of them stands for all.
    _, firsts = np.unique(without_rounding_errors(ordered), return_index=True)
    thresholds, detections = ordered[firsts], len(ordered) - firsts
    real_scores = np.sort(numbers[real])
    hits = len(real_scores) - np.searchsorted(real_scores, thresholds)
    return Curve(thresholds, hits / detections, hits / len(real_scores))


def as_truth(truth: object, *shapes: tuple[int, ...]) -> NDArray[np.bool_]:
    """Check that `truth` says True or False for each score. It may have any of the shapes; the first is the scores'."""
    array = _numbers("truth", truth)
    if array.shape not in shapes:
        raise BadInput(
            "truth_size",
            "The scores have the shape {scores}, but the truth has {truth}. It needs True or False for each window, "
            "as in patterns.response(clean, kernel) == kernel.sum(), with a kernel of 0 and 1.",
            scores=shapes[0],
            truth=array.shape,
        )
    if (other := array[(array != 0) & (array != 1)]).size:
        raise BadInput(
            "truth_values",
            "The truth holds only True and False, but this one holds {value!r}. Are scores and truth swapped?",
            value=other[0].item(),
        )
    return array.astype(bool)


def _numbers(name: str, value: object) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise BadInput("ragged_numbers", "The rows of {name} must all have the same length.", name=name) from None
    if array.dtype.kind not in "biuf" or not array.ndim:
        raise BadInput("not_numbers", "{name} must be an array of numbers, not {value!r}.", name=name, value=value)
    check_finite(name, array)
    return array
