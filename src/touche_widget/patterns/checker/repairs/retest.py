"""The cases on which a function was judged, for trying a changed one on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import tee
from typing import Any, NamedTuple

from ...callee import Called, LocalFunction
from ..budget import TimeBudget


class Case(NamedTuple):
    arguments: Sequence[Any]
    expected: Any


class Retest(NamedTuple):
    shown: Case  # the failure that the student sees
    cases: Sequence[Case]
    failed: frozenset[int]  # the numbers of the cases that the student's own function gets wrong
    read: Callable[[Any], Any]  # makes an answer fit to be judged
    new_verdict: Callable[[], Callable[[Called, Case], bool]]  # One verdict judges all calls of one function.
    budget: TimeBudget
    limit: float  # ample seconds for one case
    held_back: Sequence[Case] = ()  # A copy that is right on all cases must pass these too, or it was luck.

    def verdicts(
        self, function: Callable[..., object], cases: Iterable[Case], limit: float | None = None
    ) -> Iterator[bool]:
        """For each case, whether the function is right."""
        asked, answered = tee(cases)
        inputs = (case.arguments for case in asked)
        calls = self.budget.calls(LocalFunction(function), inputs, self.read, limit or self.limit)
        return map(self.new_verdict(), calls, answered)

    def right_on_shown(self, functions: Sequence[Callable[..., object]]) -> Iterator[bool]:
        """For each function, whether it is right on the case that is shown."""
        one_of_them = LocalFunction(lambda number, *arguments: functions[number](*arguments))
        inputs = [(number, *self.shown.arguments) for number in range(len(functions))]
        for call in self.budget.calls(one_of_them, inputs, self.read, self.limit, len(inputs)):
            yield self.new_verdict()(call, self.shown)
