"""Exercises that check themselves. A check never raises for a wrong answer: it says "not yet", and why.

>>> check = Checks(exercises=2)
>>> check.equal(1, 11 * 11, 121)
✓ Exercise 1: solved.
>>> check.summary()
Solved 1 of 2. Still open: 2.
"""

from __future__ import annotations

import copy
import sys
from collections.abc import Callable
from dataclasses import replace
from types import FrameType
from typing import Any

from ..patterns.own_classes import classes_beside, in_classes
from ..patterns.tracer.trace import Trace, trace_call
from ..support.arguments import whole_number
from ..support.errors import BadInput
from . import lessons
from .earlier import judge_in_notebook
from .exercise import Exercise
from .kinds import Detector, Examples, FunctionKind, ValueKind
from .kinds.inputs import STUDENTS_SEED
from .methods import CheckMethods
from .result import Number, Result, numbered, solved, title_of

MOST_EXERCISES = 100


class Checks(CheckMethods):
    """The checks of a lesson of the course, or of so many exercises of your own. The extension is called `"extra"`.

    `touche build` adds the `key`, which holds the checks of your lesson in the students' notebook.

    >>> check = Checks(exercises=1)
    >>> check.examples(1, abs, [(-2, 2), (3, 3)]).ok, check.solved(1)
    (True, True)
    """

    def __init__(self, exercises: int | None = None, *, lesson: int | None = None, key: str | None = None) -> None:
        self._lesson, self._key = lesson, key
        self._known = self._exercises_of_the_lesson()
        if exercises is None and self._known:
            exercises = max((number for number in self._known if number != "extra"), default=1)
        self._exercises = whole_number("exercises", exercises, 1, MOST_EXERCISES)
        self._results: dict[Number, Result] = {}
        self._checked: dict[Number, Exercise] = {}
        self._functions: dict[Number, Callable[..., object]] = {}

    def exercise(self, number: Number, answer: object) -> Result:
        """Solved by a right answer to that exercise of the lesson.

        >>> Checks(lesson=2).exercise(2, 144)
        ○ Exercise 2: not yet. 144 is not the answer. Can a corner be in the last row?
        """
        number = self._valid(number)
        if number not in self._known:
            raise BadInput(
                "not_of_the_course",
                "{name} is not one of the course. check.exercise needs a lesson, as in Checks(lesson=2).",
                name=title_of(number),
            )
        return self._judged(self._known[number], answer, sys._getframe(1))

    def trace(self, number: Number) -> Trace:
        """Step through a function, line by line, on the example that its last check failed on, or else on any.

        >>> check = Checks(1)
        >>> check.examples(1, lambda number: number + 1, [(3, 6)]).ok, check.trace(1).result
        (False, 4)
        """
        number = self._valid(number)
        result = self._results.get(number)
        if result is None or result.example is None or number not in self._functions:
            raise BadInput(
                "nothing_to_trace",
                "{name} {why}. To watch any function on a mask, use patterns.trace(function, mask).",
                name=title_of(number),
                why="has not been checked yet: run its cell first" if result is None else "has no example to trace",
            )
        function = self._functions[number]
        return trace_call(function, in_classes(copy.deepcopy(list(result.example)), classes_beside(function)))

    def solved(self, number: Number) -> bool:
        """Did the last check of this exercise pass?

        >>> Checks(3).solved(2)
        False
        """
        return bool(self._results.get(self._valid(number)))

    def summary(self) -> Result:
        """How many exercises are solved, and which are still open.

        >>> Checks(3).summary()
        Solved 0 of 3. Still open: 1, 2, 3.
        """
        numbers = range(1, self._exercises + 1)
        still_open = [str(number) for number in numbers if not self.solved(number)]
        extra = ", and the extension" if self.solved("extra") else ""
        headline = f"Solved {self._exercises - len(still_open)} of {self._exercises}{extra}."
        reason = f"Still open: {', '.join(still_open)}." if still_open else ""
        share = sum(self._results[number].credit for number in numbers if number in self._results) / len(numbers)
        return Result(not still_open, headline, reason, share=share)

    def __getstate__(self) -> dict[str, Any]:
        # A function that a notebook has defined cannot be pickled.
        return {name: vars(self)[name] for name in ("_lesson", "_key", "_exercises", "_results")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._lesson, self._key, self._exercises = state.get("_lesson"), state.get("_key"), state["_exercises"]
        self._known, self._checked, self._functions = self._exercises_of_the_lesson(), {}, {}
        # A pickle may have only the numbers of the solved exercises.
        self._results = dict(state.get("_results") or {n: numbered(solved(), n) for n in state.get("_solved", ())})

    def _exercises_of_the_lesson(self) -> dict[Number, Exercise]:
        lesson = lessons.named(self._lesson, self._key)
        return {} if lesson is None else lesson.exercises

    def _valid(self, number: Number) -> Number:
        is_extra = isinstance(number, str) and number == "extra"
        return "extra" if is_extra else whole_number("number", number, 1, self._exercises)

    def _check(self, number: Number, kind: FunctionKind | ValueKind, answer: object) -> Result:
        name = str(getattr(answer, "__name__", "")) if isinstance(kind, FunctionKind) else ""
        reference = kind.options.get("reference") if isinstance(kind, Detector) else None
        off_limits = frozenset({str(getattr(reference, "__name__", name))} - {name})
        exercise = Exercise(self._valid(number), lambda: kind, answer=name, names=(name,), off_limits=off_limits)
        result = self._judged(exercise, answer, sys._getframe(2))
        if result and isinstance(kind, Examples) and kind.reference is not None:
            count = len(kind.examples_for(STUDENTS_SEED))
            reason = f"This is the model answer. It runs on {count} inputs. touche build makes the students' version."
            return replace(result, reason=reason)
        return result

    def _judged(self, exercise: Exercise, answer: object, caller: FrameType) -> Result:
        number, all_exercises = exercise.number, self._known | self._checked
        self._checked[number] = exercise
        earlier = [each for other, each in all_exercises.items() if _place(other) < _place(number)]
        notebook = getattr(answer, "__globals__", caller.f_globals)
        result = judge_in_notebook(exercise, answer, notebook, earlier, STUDENTS_SEED, caller)
        self._functions.pop(number, None)
        if callable(answer):
            self._functions[number] = answer
        if result.evidence:
            footer = "This output keeps your clicks for your teacher, until you run the cell again." if result else ""
            evidence = {"exercises": {str(number): result.evidence}}
            result = replace(result, evidence=evidence, footer=footer)
        is_blank = result.state == "not attempted" and not exercise.is_a_repair
        if not (result or is_blank or result.example is None):
            call = 'check.trace("extra")' if number == "extra" else f"check.trace({number})"
            result = replace(result, footer=f"To watch it line by line, run {call} in a new cell.")
        self._results[number] = numbered(result, number)
        return self._results[number]


def _place(number: Number) -> int:
    return MOST_EXERCISES + 1 if number == "extra" else number
