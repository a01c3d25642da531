"""A proven cause, for a detector or for any other function."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..callee import Called, LocalFunction
from ..values import plain
from .budget import OutOfBudget, TimeBudget, ample_limit
from .repairs import words
from .repairs.program import Program
from .repairs.retest import Case, Retest
from .repairs.search import RepairSearch

FEWEST_CASES = 8  # On fewer, a wrong copy passes by luck too easily.
FEWEST_FAILURES = 2  # Many edits mend a single case.
SECONDS = 2.0
SECONDS_FOR_A_CASE = 0.25


class Cause(NamedTuple):
    """A mistake that is proven: its code, and the sentences for the student.

    The `heading` is true of all who get it, and holds nothing that they wrote.
    """

    mistake: str
    text: str
    heading: str = ""
    mended_by: tuple[str, ...] = ()  # the kinds of repair that would show its line
    held_back: Sequence[Case] = ()  # further cases that such a repair must pass


def proven_cause(
    function: Callable[..., object],
    cases: Iterable[tuple[Sequence[Any], Any]],
    is_right: Callable[[Any, Any, Sequence[Any]], bool],
    shown: tuple[Sequence[Any], Any],
    given: Collection[str] = (),
) -> Cause | None:
    """Why a function is wrong on the case `shown`, if a copy with a small edit is right on that and on all `cases`.

    A case is the arguments and the expected answer. `is_right` gets the plain answer, the expected one and the
    arguments. No line in `given` is blamed.
    """

    def verdict(call: Called, case: Case) -> bool:
        try:
            return call.error is None and bool(is_right(call.value, case.expected, case.arguments))
        except Exception:  # An edited copy may return what no teacher's comparison expects.
            return False

    listed, program = [Case(*case) for case in cases], Program.of(function, given)
    if len(listed) < FEWEST_CASES or not program.sources:
        return None
    budget, failed, slowest = TimeBudget(SECONDS_FOR_A_CASE, SECONDS), set(), 0.0
    with suppress(OutOfBudget):
        calls = budget.calls(LocalFunction(function), [case.arguments for case in listed], plain, batch=len(listed))
        for number, call in enumerate(calls):
            if call.timed_out:
                return None
            slowest = max(slowest, call.seconds)
            if not verdict(call, listed[number]):
                failed.add(number)
        if len(failed) < FEWEST_FAILURES:
            return None
        limit = ample_limit(slowest, SECONDS_FOR_A_CASE)
        retest = Retest(Case(*shown), listed, frozenset(failed), plain, lambda: verdict, budget, limit)
        repair = RepairSearch(program, retest, first=("wraps_round",)).run()
        if repair is not None and not repair.left:
            slip = words.slip_of(repair)
            return Cause(slip, words.in_words(repair, program, "example"), words.HEADINGS[slip])
    return None
