"""Scores and thresholds in few digits, but never so few that they would tell another verdict.

`js/panels/scan-numbers.js` does the same for the live board, whose slider does not wait for Python.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

ALL_DIGITS = 17


def threshold_text(threshold: float, scores: NDArray[Any], digits: int = 4) -> str:
    """A threshold that detects the same scores when it is typed in as it is shown.

    >>> import numpy as np
    >>> threshold_text(2.82567, np.array([1, 3])), threshold_text(2.82567, np.array([2.8257]))
    ('2.826', '2.8257')
    """
    count = (scores >= threshold).sum()
    return _shortest(threshold, digits, lambda shown: bool((scores >= shown).sum() == count))


def score_text(score: float, shown_threshold: float, digits: int = 3) -> str:
    """A score that reads as the threshold or more only if it is.

    >>> score_text(2.826, 2), score_text(2.826, 2.83)
    ('2.83', '2.826')
    """
    return _shortest(score, digits, lambda shown: (shown >= shown_threshold) == (score >= shown_threshold))


def _shortest(number: float, least_digits: int, is_true: Callable[[float], bool]) -> str:
    if number % 1 == 0 and abs(number) < 10**ALL_DIGITS:
        return str(int(number))
    texts = (f"{number:.{digits}g}" for digits in range(least_digits, ALL_DIGITS + 1))
    return next((text for text in texts if is_true(float(text))), str(number))
