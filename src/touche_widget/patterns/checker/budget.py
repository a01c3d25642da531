"""Calling a function many times, within a time for each call and a time for all."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from ..callee import Called, Callee

BATCH = 200
SHORTEST_LIMIT = 0.1


class OutOfBudget(Exception):
    """The time for the whole check is up."""


def ample_limit(slowest: float, time_limit: float) -> float:
    """Seconds for one call of an experiment, going by the slowest call that did finish."""
    return min(time_limit, max(SHORTEST_LIMIT, 5 * slowest))


class TimeBudget:
    """Only the time that the calls themselves take is counted."""

    def __init__(self, time_limit: float, seconds: float = math.inf) -> None:
        self.time_limit = time_limit
        self.seconds_left = seconds

    def calls(
        self,
        callee: Callee,
        inputs: Iterable[Sequence[Any]],
        read: Callable[[Any], Any],
        limit: float | None = None,
        batch: int = 2,
    ) -> Iterator[Called]:
        """One call for each input. Batches grow from `batch`: keep it small if you may stop reading early."""
        remaining = iter(inputs)
        waiting: list[Sequence[Any]] = []
        seconds = limit or self.time_limit
        while waiting := waiting + list(islice(remaining, batch - len(waiting))):
            if self.seconds_left <= 0:
                raise OutOfBudget
            allowed = min(seconds, self.seconds_left)
            calls = callee.calls(waiting, allowed, read)
            for call in calls:
                self.seconds_left -= call.seconds
                if self.seconds_left < 0 or (call.timed_out and allowed < seconds):
                    raise OutOfBudget
                yield call
            del waiting[: len(calls)], calls  # Let these answers go before the next ones come.
            batch = min(BATCH, 3 * batch)
