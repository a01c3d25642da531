"""One exercise. The student's check, the builder of lessons and the grader all judge with it."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..hand_ins.blanks import has_blanks
from ..hand_ins.statements import parsed, statements_in
from ..patterns.borrowing import own_work
from ..patterns.callee import LocalFunction
from ..patterns.values import plain
from ..user_code.guard import guarded
from .kinds import Clicks, Detector, FunctionKind, ValueKind
from .kinds.function import MODEL_ANSWER, borrowed
from .kinds.inputs import STUDENTS_SEED
from .kinds.values import SECONDS_FOR_A_CONDITION, unusable
from .result import BLANK, Number, Result, not_attempted, without_credit, wrong
from .running import NotebookRun
from .student_code import AnswerCode, fingerprint, signature_in_notebook

MARKING_SEED = 4711
SECONDS_FOR_A_PROGRAM = 120.0


@dataclass(frozen=True)
class Exercise:
    """How an answer is judged, and where it is in a notebook. All but the first two fields come from a lesson's file.

    make_kind: gives the way of judging. It may run a part of the lesson, so it waits until that is needed.
    answer: the expression that a notebook checks, which is mostly just a name.
    names: the names in that expression which the student defines.
    builds_on: the names from which the model answer is made.
    model: a program that gives the `names` their model values.
    start: the code that the students get in the place of the model answer.
    given: the lines that they get and that are right.
    reader: a program that defines the kind's `read`, and nothing secret.
    off_limits: names in the notebook that hold the reference.
    on_a_board: it is solved by clicking.
    """

    number: Number
    make_kind: Callable[[], FunctionKind | ValueKind]
    title: str = ""
    answer: str = ""
    names: tuple[str, ...] = ()
    builds_on: frozenset[str] = frozenset()
    model: str = ""
    start: str = ""
    given: frozenset[str] = frozenset()
    reader: str = ""
    off_limits: frozenset[str] = frozenset()
    on_a_board: bool = False

    @cached_property
    def kind(self) -> FunctionKind | ValueKind:
        return self.make_kind()

    @cached_property
    def start_statements(self) -> list[ast.stmt]:
        return [node for node in parsed(self.start).body if not isinstance(node, ast.Import | ast.ImportFrom)]

    def judge(self, answer: Any, code: AnswerCode, seed: int = STUDENTS_SEED, explains: bool = True) -> Result:
        """Judge an answer that is in this process, without a look at other exercises."""
        if isinstance(self.kind, ValueKind):
            call = guarded(read_plainly, self.kind.read, answer, time_limit=SECONDS_FOR_A_CONDITION)
            result = self.kind.mark(call.value) if call.error is None else self.unreadable(call.error)
        elif not callable(answer):
            result = self.no_function(is_blank=answer is ...)
        elif explains and not self.is_untouched(code) and not any(map(has_blanks, code.own)):
            result = self.kind.explain(answer, signature_in_notebook(answer, code), seed, self.given)
        else:
            result = self.kind.mark(LocalFunction(answer), signature_in_notebook(answer, code), seed)
        return self.in_view_of(code, result)

    def in_view_of(self, code: AnswerCode, result: Result) -> Result:
        """What a verdict comes to, once the answer's code is read too."""
        if code.uses & self.off_limits:
            return borrowed([MODEL_ANSWER], result.example)
        if result:
            must_use = self.kind.must_use if isinstance(self.kind, Detector) else ""
            if must_use and must_use not in code.uses:
                reason = f"Its answers are right, but it does not use {must_use}, as the exercise asks."
                return wrong(reason, example=result.example, heading=reason)
            return result
        if self.is_untouched(code):
            return self._untouched(result)
        if not any(map(has_blanks, code.own)) or result.state == "not attempted":
            return result
        if not self.start:
            return not_attempted(BLANK, result.example)
        return wrong(f"It is not finished. {BLANK}", example=result.example, heading="It is not finished.")

    def is_untouched(self, code: AnswerCode) -> bool:
        found = set(map(fingerprint, [*code.own, *code.helpers]))
        return bool(self.start_statements) and found.issuperset(map(fingerprint, self.start_statements))

    @cached_property
    def is_a_repair(self) -> bool:
        """Do the students get whole code that is wrong, and not code with gaps?"""
        # Line by line too, since in a whole function a `...` that has code beside it counts as left over.
        lines = [node for each in self.start_statements for node in ast.walk(each) if isinstance(node, ast.stmt)]
        return bool(lines) and not any(map(has_blanks, lines))

    def no_function(self, is_blank: bool) -> Result:
        if is_blank:
            return not_attempted()
        return wrong(
            f"{self.answer or 'The answer'} is not a function. Run its def again.", heading="It is no function."
        )

    def unreadable(self, error: Any) -> Result:
        if isinstance(self.kind, Clicks):
            return not_attempted("That is not the board of this exercise. Run the cell with the board again.")
        return unusable(error)

    def _untouched(self, result: Result) -> Result:
        if not self.is_a_repair:
            return not_attempted(result.reason if result.state == "not attempted" else BLANK, result.example)
        # The student sees where it fails, and has yet to find out why.
        reason = f"This is still the code that you were given. {result.reason}".strip()
        return replace(without_credit(result, "not attempted", reason), error="")


def read_plainly(read: Callable[[Any], object], answer: object) -> object:
    """Plain data of what a kind reads from an answer. A blank stays a blank."""
    return answer if answer is ... else plain(read(answer))


def values_from(program: str) -> dict[str, Any]:
    """The names that a program of an exercise defines."""
    run = NotebookRun(secret=True)
    for statement in statements_in(program):
        run.run(statement)
    return run.names


def models_from(program: str, names: tuple[str, ...]) -> dict[str, object]:
    """What to put in a student's notebook in the place of a wrong answer."""
    values = values_from(program)
    models = {name: values[name] for name in names if name in values}
    return {name: own_work(value) if inspect.isfunction(value) else value for name, value in models.items()}
