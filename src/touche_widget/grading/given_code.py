"""The code that students start with is often right on many inputs. An answer earns nothing for just that."""

from __future__ import annotations

from typing import NamedTuple

from ..course.exercise import SECONDS_FOR_A_PROGRAM, Exercise, values_from
from ..course.kinds import Detector, Examples
from ..course.kinds.function import SECONDS_PER_EXAMPLE
from ..course.student_code import Signature
from ..patterns.callee import Arguments, Callee, LocalFunction
from ..patterns.values import same
from ..user_code.guard import guarded

NO_BETTER = "It does no better than the code that you were given."


class GivenCode(NamedTuple):
    """The `credit` that it would earn, and an `example` to which it gives a wrong `answer`."""

    credit: float = 0.0
    example: Arguments = ()
    answer: object = None

    def is_as_good_as(self, function: Callee, credit: float) -> bool:
        """Does a function with this credit only repeat it, or keep its fault and add another?"""
        if not 0 < credit < self.credit:
            return 0 < credit == self.credit
        [call] = function.calls([self.example], SECONDS_PER_EXAMPLE)
        return same(call.value, self.answer)


def given_code(exercise: Exercise, seed: int) -> GivenCode:
    if not (exercise.start and isinstance(exercise.kind, Examples | Detector)):
        return GivenCode()
    names = guarded(values_from, f"{exercise.model}\n{exercise.start}", time_limit=SECONDS_FOR_A_PROGRAM).value or {}
    if not callable(names.get(exercise.answer)):
        return GivenCode()
    function = LocalFunction(names[exercise.answer])
    result = exercise.kind.mark(function, Signature(), seed)
    if not result.credit or result.example is None:
        return GivenCode()
    [call] = function.calls([result.example], SECONDS_PER_EXAMPLE)
    return GivenCode(result.credit, result.example, call.value)
