"""The inside of a student's process. Each public method of `_StudentsNotebook` is a request, and gives plain data.

Until a student's marks are settled, it gets no right answer, other than the model of an exercise that is settled.
"""

from __future__ import annotations

import importlib
import os
import pickle
import sys
from collections.abc import Sequence
from functools import cache, reduce
from types import ModuleType
from typing import Any

from ..course.exercise import SECONDS_FOR_A_PROGRAM, models_from, read_plainly, values_from
from ..course.key import Key
from ..course.kinds.values import SECONDS_FOR_A_CONDITION, as_it_is
from ..course.lesson import Lesson
from ..course.running import NotebookRun
from ..course.student_code import code_in_notebook
from ..hand_ins.statements import Statement
from ..patterns.callee import LocalFunction
from ..support.errors import ToucheError
from ..user_code.copying import copy_function
from ..user_code.guard import Guarded, guarded
from .dice import start_the_dice_again, take_over_the_dice
from .feedback import outcome_of
from .wire import packed


class _StudentsNotebook:
    def __init__(self) -> None:
        self._folder = os.getcwd()  # noqa: PTH109
        self._function: LocalFunction | None = None
        self._kept: dict[int, object] = {}
        take_over_the_dice()

    def begin(self, subfolder: Sequence[str]) -> None:
        """Start with no names, as after a restart of the kernel."""
        folder = os.path.join(self._folder, *subfolder)  # noqa: PTH118
        os.chdir(folder)
        if folder not in sys.path:
            sys.path.insert(0, folder)
        module = sys.modules["__main__"] = ModuleType("__main__")
        self._run, self._module = NotebookRun(names=vars(module)), module
        start_the_dice_again()

    def run(self, statement: Statement, seconds: float) -> dict[str, Any] | None:
        call = guarded(self._run.run, statement, time_limit=seconds)
        if call.timed_out:  # How many numbers it has drawn depends on the speed of this computer.
            start_the_dice_again()
        if statement.writes:
            importlib.invalidate_caches()
        return _trouble(call)

    def stand_in(self, program: str, names: tuple[str, ...]) -> None:
        """Put the model answer of an earlier exercise in the place of the student's."""
        self._run.names.update(guarded(models_from, program, names, time_limit=SECONDS_FOR_A_PROGRAM).value or {})

    def value(self, answer: str, reader: str) -> dict[str, Any]:
        read = values_from(reader)["read"] if reader else as_it_is
        start_the_dice_again()
        call = guarded(lambda: read_plainly(read, eval(answer, self._run.names)), time_limit=SECONDS_FOR_A_CONDITION)
        return {"trouble": _trouble(call), "value": packed(call.value)}

    def function(self, answer: str, handle: int) -> dict[str, Any]:
        """Get ready to call an answer. A copy is kept under the `handle`, to be explained later."""
        call = guarded(eval, answer, self._run.names, time_limit=SECONDS_FOR_A_CONDITION)
        self._function, self._kept[handle] = LocalFunction(call.value), copy_function(call.value, {})
        start_the_dice_again()
        return {"trouble": _trouble(call), "callable": callable(call.value), "blank": call.value is ...}

    def calls(self, inputs: bytes, seconds: float) -> dict[str, Any]:
        assert self._function is not None
        calls = self._function.calls(pickle.loads(inputs), seconds)
        listed = [
            [
                packed(call.value),
                call.error and _error(call.error),
                call.printed,
                call.timed_out,
                call.seconds,
                call.changed,
            ]
            for call in calls
        ]
        return {"calls": listed, "borrowed": sorted(self._function.borrowed)}

    def explain(self, handle: int, keys: Sequence[Key], place: int, seed: int) -> list[Any]:
        """Look for the cause of a wrong answer. That runs edited copies of it, so it has to happen here."""
        lesson = reduce(lambda base, key: Lesson(key, base), keys[1:], Lesson(keys[0]))
        function = self._kept[handle]
        start_the_dice_again()
        outcome = outcome_of(lesson.checks[place].judge(function, code_in_notebook(function), seed))
        return [outcome.credit, outcome.reason, outcome.mistake, outcome.heading]


def _trouble(call: Guarded) -> dict[str, Any] | None:
    return None if call.error is None else _error(call.error) | {"timed_out": call.timed_out}


def _error(error: ToucheError) -> dict[str, Any]:
    kind, said = (str(error.fields.get(field, "")) for field in ("kind", "text"))
    return {"text": str(error), "kind": kind, "said": said}


@cache
def _notebook() -> _StudentsNotebook:
    return _StudentsNotebook()


def answer(request: str, *arguments: object) -> object:
    return getattr(_notebook(), request)(*arguments)
