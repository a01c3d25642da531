"""From any board on which a detector fails to one where every pawn matters."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from ..masks import Mask
from .budget import OutOfBudget
from .comparing import AnswerForm, Comparison
from .marking import Marking

MOST_HANGS = 30


def smallest_failure(marking: Marking, answer_form: AnswerForm, start: Comparison) -> tuple[Comparison, bool]:
    """A failure with fewer pawns, and whether its board is minimal."""

    def retry(mask: Mask, limit: float | None = None) -> Comparison:
        return answer_form.comparison(marking.trial(mask, limit))

    try:
        if not start.trial.never_ends and retry(start.mask).ok:
            return start._replace(fault="unsteady"), False
        # Each hang costs the whole time limit, so shrink with a shorter one, and confirm the result with the real one.
        failure, minimal = _shrink(partial(retry, limit=marking.short_limit), start)
        if failure is not start and failure.trial.call.timed_out:
            failure = retry(failure.mask)
        return _shrink(retry, start) if failure.ok else (failure, minimal)
    except OutOfBudget:
        return start, False


def _shrink(retry: Callable[[Mask], Comparison], failure: Comparison) -> tuple[Comparison, bool]:
    """Take pawns away, many at first and then one by one, for as long as the detector still fails."""
    at_once, hangs = int(failure.mask.sum()), 0
    while pawns := np.flatnonzero(failure.mask).tolist():
        before = failure
        for start in range(0, len(pawns), at_once):
            if hangs == MOST_HANGS:
                return failure, False
            smaller = failure.mask.copy()
            smaller.flat[pawns[start : start + at_once]] = False
            comparison = retry(smaller)
            hangs += comparison.trial.never_ends
            if not comparison.ok:
                failure = comparison
        if at_once == 1 and failure is before:
            break
        at_once = max(1, at_once // 2)
    return failure, True
