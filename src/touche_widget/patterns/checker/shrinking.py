"""From any board on which a detector fails to one where every pawn matters."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..masks import Mask
from .verdicts import Verdict


def shrink(failure: Verdict, retry: Callable[[Mask], Verdict | None]) -> tuple[Verdict, bool]:
    """Take pawns away, many at first and then one by one, for as long as the detector still fails.

    `retry` gives `None` when its patience has run out. The result says whether the board is minimal.
    """
    at_once = int(failure.mask.sum())
    while pawns := np.flatnonzero(failure.mask).tolist():
        before = failure
        for start in range(0, len(pawns), at_once):
            smaller = failure.mask.copy()
            smaller.flat[pawns[start : start + at_once]] = False
            verdict = retry(smaller)
            if verdict is None:
                return failure, False
            if not verdict.ok:
                failure = verdict
        if at_once == 1 and failure is before:
            break
        at_once = max(1, at_once // 2)
    return failure, True
