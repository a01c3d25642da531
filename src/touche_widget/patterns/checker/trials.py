"""Asking the detector."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ..answers import Answer, ask
from ..borrowing import noting_borrowed
from ..guard import Guarded, guarded_batch
from ..masks import Mask

BATCH = 200


class Trial(NamedTuple):
    """One call of the detector, not yet judged."""

    mask: Mask
    truth: Answer
    call: Guarded
    changed: bool  # the detector wrote in its argument

    @property
    def answer(self) -> Answer | None:
        answer: Answer | None = self.call.value
        return answer

    @property
    def never_ends(self) -> bool:
        return self.call.timed_out or (self.answer is not None and self.answer.kind == "endless")


class Candidate:
    """The detector that is being checked, and the ready-made detectors that it has called so far."""

    def __init__(self, detector: Callable[[Any], object], time_limit: float) -> None:
        self.detector = detector
        self.time_limit = time_limit
        self.borrowed: set[str] = set()

    def attempts(
        self, questions: Iterable[tuple[Mask, Answer]], dtypes: tuple[type, ...] = (), limit: float | None = None
    ) -> Iterator[Trial]:
        """Ask about a copy of each mask, converted to each of `dtypes` in turn."""
        remaining = iter(questions)
        waiting: list[tuple[Mask, Answer, Mask]] = []
        while waiting := waiting + [_copied(*question, dtypes) for question in islice(remaining, BATCH - len(waiting))]:
            with noting_borrowed(self.borrowed):
                jobs = [partial(ask, self.detector, given) for _, _, given in waiting]
                calls = guarded_batch(jobs, limit or self.time_limit)
            for (mask, truth, given), call in zip(waiting, calls, strict=False):
                if call.exception is not None:
                    call.exception.__traceback__ = None  # or thousands of failures would each keep their frames alive
                yield Trial(mask, truth, call, changed=not np.array_equal(given, mask))
            del waiting[: len(calls)]

    def attempt(self, mask: Mask, truth: Answer, limit: float | None = None) -> Trial:
        return next(self.attempts([(mask, truth)], limit=limit))


def _copied(mask: Mask, truth: Answer, dtypes: tuple[type, ...]) -> tuple[Mask, Answer, Mask]:
    given = mask.copy()
    for dtype in dtypes:
        given = given.astype(dtype)
    return mask, truth, given
