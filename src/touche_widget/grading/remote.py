"""Marking one answer that is in a student's process. The inputs go in, plain data comes out, and is judged here."""

from __future__ import annotations

import builtins
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..course.exercise import Exercise
from ..course.kinds import ValueKind
from ..course.kinds.function import Example
from ..course.kinds.values import SECONDS_FOR_A_CONDITION
from ..course.result import Result, not_attempted, without_credit, wrong
from ..course.student_code import AnswerCode
from ..patterns.callee import Arguments, Called
from ..patterns.values import plain
from ..support.errors import ToucheError
from ..support.extras import require
from ..user_code.workers.worker import WorkerEnded
from .doubts import doubt_of_borrowing, doubt_of_examples
from .given_code import NO_BETTER, GivenCode
from .rerun import LONGEST_TEXT, SECONDS_TO_SPARE, Rerun, Trouble, last_words
from .wire import unpacked

SECONDS_TO_JUDGE = 180.0
_NONSENSE = (AttributeError, KeyError, OverflowError, RecursionError, TypeError, ValueError)


class _CannotGoOn(Exception):
    def __init__(self, result: Result) -> None:
        self.result = result


class RemoteAnswer:
    """An answer as the notebook has it now. `trouble` is the first exception that it raised, if any."""

    def __init__(self, rerun: Rerun, exercise: Exercise, handle: int) -> None:
        self._rerun, self._exercise, self._handle = rerun, exercise, handle
        self._seconds = 0.0
        self.borrowed: set[str] = set()
        self.trouble: Trouble | None = None

    def mark(self, code: AnswerCode, seed: int, unseen: Sequence[Example], given: GivenCode) -> Result:
        try:
            result = self._marked(code, seed)
            if result and (doubt := doubt_of_borrowing(self._exercise, code) or doubt_of_examples(self, unseen)):
                result = without_credit(wrong(""), "cannot be checked", doubt)
            elif result.state == "wrong" and not self._exercise.is_untouched(code):
                result = self._beyond(given, result)
        except _CannotGoOn as end:
            result = end.result
        except WorkerEnded as ended:
            if ended.cause == "stopped":
                raise
            result = wrong(last_words(ended), heading="It brings Python down.")
        return self._exercise.in_view_of(code, result)

    def calls(self, inputs: Sequence[Arguments], time_limit: float, read: Callable[[Any], Any] = plain) -> list[Called]:
        if self._seconds > SECONDS_TO_JUDGE:
            reason = f"It needs more than {SECONDS_TO_JUDGE:g} s to answer. Look at it yourself."
            raise _CannotGoOn(without_credit(wrong(""), "cannot be checked", reason))
        # The inputs may be of the lesson's own classes.
        pickled = require("cloudpickle", "grading").dumps(list(inputs))
        limit = min(time_limit, SECONDS_TO_JUDGE)
        reply = self._rerun.ask("calls", pickled, limit, seconds=2 * limit, stuck=limit + SECONDS_TO_SPARE)
        try:
            self.borrowed.update(str(name)[:40] for name in reply["borrowed"][:10])
            calls = [self._called(read, *call) for call in reply["calls"][: len(inputs)]]
        except _NONSENSE:
            calls = []
        if not calls:
            raise _nonsense()
        return calls

    def _marked(self, code: AnswerCode, seed: int) -> Result:
        exercise, kind = self._exercise, self._exercise.kind
        if isinstance(kind, ValueKind):
            reply = self._rerun.ask("value", exercise.answer, exercise.reader, seconds=2 * SECONDS_FOR_A_CONDITION)
        else:
            reply = self._rerun.change("function", exercise.answer, self._handle, seconds=SECONDS_FOR_A_CONDITION)
        try:
            self.trouble, value = Trouble.read(reply["trouble"]), unpacked(reply.get("value"))
        except _NONSENSE:
            raise _nonsense() from None
        if self.trouble is not None:
            missing = [name for name in exercise.names if f"name '{name}' is not defined" in self.trouble.said]
            return not_attempted(f"There is no {missing[0]}.") if missing else exercise.unreadable(_error(self.trouble))
        if isinstance(kind, ValueKind):
            return not_attempted() if value is ... else kind.mark(value)
        if not reply.get("callable"):
            return exercise.no_function(is_blank=bool(reply.get("blank")))
        return kind.mark(self, code.signature(exercise.answer), seed)

    def _beyond(self, given: GivenCode, result: Result) -> Result:
        if given.is_as_good_as(self, result.credit):
            return replace(result, reason=f"{NO_BETTER} {result.reason}".strip(), share=0.0)
        return result

    def _called(
        self,
        read: Callable[[Any], Any],
        value: Any,
        error: Any,
        printed: str,
        timed_out: bool,
        seconds: float,
        changed: bool,
    ) -> Called:
        trouble, seconds = Trouble.read(error), float(seconds)
        if not 0 <= seconds < math.inf:
            raise ValueError
        self._seconds += seconds
        self.trouble = self.trouble or trouble
        answer = None if trouble else read(unpacked(value))
        text = str(printed)[:LONGEST_TEXT]
        return Called(answer, trouble and _error(trouble), text, bool(trouble and timed_out), seconds, bool(changed))


def _error(trouble: Trouble) -> ToucheError:
    # The class's name ends up in headings, which must hold nothing that a student wrote.
    kind = trouble.kind if isinstance(getattr(builtins, trouble.kind, None), type) or not trouble.kind else "an error"
    return ToucheError("in_students_process", "{whole}", whole=trouble.text, kind=kind, text=trouble.said)


def _nonsense() -> _CannotGoOn:
    return _CannotGoOn(wrong("It sent something that is no answer.", heading="It brings Python down."))
