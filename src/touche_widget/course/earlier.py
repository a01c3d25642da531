"""An answer may be wrong only because it builds on an earlier one that is. Then the student is sent back to that."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from types import FrameType
from typing import Any

from ..hand_ins.blanks import has_blanks
from ..user_code.copying import copy_function
from ..user_code.guard import guarded
from .exercise import SECONDS_FOR_A_PROGRAM, Exercise, models_from
from .result import BLANK, Result, not_attempted, title_of, wrong
from .student_code import AnswerCode, code_in_notebook, functions_named, globals_used


def judge_in_notebook(
    exercise: Exercise,
    answer: object,
    notebook: Mapping[str, Any],
    earlier: Sequence[Exercise],
    seed: int,
    caller: FrameType | None = None,
) -> Result:
    """Judge an answer as it is now. If it builds on one that is not solved, or on a blank, say so."""
    code = _code_of(exercise, answer, notebook, caller)
    result = exercise.judge(answer, code, seed)
    if result.state != "wrong" or any(map(has_blanks, code.own)):
        return result
    used = globals_used(answer)
    # A value such as a list may have been worked out by any earlier exercise.
    has_data = not callable(answer) or any(isinstance(value, int | Collection) for value in used.values())
    beneath = used.keys() | exercise.builds_on if has_data else used.keys()
    unsolved = [
        each
        for each in earlier
        if each.answer in beneath and each.answer != exercise.answer and not _is_solved(each, notebook, seed)
    ]
    if culprits := [each for each in unsolved if each.answer in used and each.model]:
        models = guarded(_models, culprits, time_limit=SECONDS_FOR_A_PROGRAM).value or {}
        if exercise.judge(copy_function(answer, models), code, seed, explains=False):
            return _right_in_itself(exercise, culprits[0], result)
    if unsolved:
        number = (culprits or unsolved)[0].number
        advice = f"Do {title_of(number).lower()} first: this one builds on it, and it is not solved yet."
        return replace(result, reason=f"{advice} {result.reason}".strip(), through=number, mistake=None)
    for name, value in used.items():
        if value is ...:
            return wrong(f"It uses {name}, which is not filled in yet. {BLANK}", example=result.example)
        if any(map(has_blanks, code_in_notebook(value).own)):
            todo = f"It uses {name}, which still has a ... in it. Finish that, and run its cell again."
            return wrong(todo, example=result.example)
    return result


def missing(exercise: Exercise) -> Result:
    return not_attempted(f"There is no {' and no '.join(exercise.names)}.")


def _code_of(
    exercise: Exercise, answer: object, notebook: Mapping[str, Any], caller: FrameType | None = None
) -> AnswerCode:
    # The function that the students start with need not be the answer itself: it may work the answer out.
    others = [] if callable(answer) else list(functions_named(notebook, exercise.start_statements))
    return code_in_notebook(answer, others, caller)


def _is_solved(exercise: Exercise, notebook: Mapping[str, Any], seed: int) -> bool:
    if exercise.answer not in notebook:
        return False
    answer = notebook[exercise.answer]
    return bool(exercise.judge(answer, _code_of(exercise, answer, notebook), seed, explains=False))


def _models(exercises: Sequence[Exercise]) -> dict[str, object]:
    return {name: value for each in exercises for name, value in models_from(each.model, each.names).items()}


def _right_in_itself(exercise: Exercise, culprit: Exercise, result: Result) -> Result:
    other = title_of(culprit.number).lower()
    reason = (
        f"{exercise.answer} itself is right. It uses {culprit.answer} from {other}, which is not solved yet. "
        "Solve that one, and then run this cell again."
    )
    finding = f"It is right, but fails through {other}."
    return wrong(reason, example=result.example, finding=finding, heading=finding, through=culprit.number)
