"""From the key of a lesson to its exercises."""

from __future__ import annotations

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ..hand_ins.dependencies import Dependencies
from ..hand_ins.statements import Statement, statements_in
from ..support.errors import BadInput, ToucheError
from ..support.extras import require
from ..user_code.guard import guarded
from .check_calls import CheckCall, check_calls, checkers_in, names_in
from .earlier import judge_in_notebook, missing
from .exercise import SECONDS_FOR_A_PROGRAM, Exercise
from .key import Key
from .kinds import FunctionKind, ValueKind
from .kinds.inputs import STUDENTS_SEED, all_dice_seeded
from .methods import CheckMethods
from .result import Number, Result, numbered, solved, title_of
from .running import NotebookRun, SilentChecks

_BOARDS = frozenset({"Touche", "PatternBoard", "PuzzleBoard"})
_EXTRAS = {"scipy": "lessons", "sklearn": "lessons", "pandas": "lessons", "matplotlib": "lessons"}


class Lesson:
    """An `Exercise` for each of a key's `checks`. Those that call `check.exercise` are taken from the `base` lesson."""

    def __init__(self, key: Key, base: Lesson | None = None) -> None:
        self.key = key
        self.keys: tuple[Key, ...] = (key,) if base is None else (*base.keys, key)
        self._statements = [each for cell, code in enumerate(key.cells, 1) for each in statements_in(code, cell)]
        self._dependencies = Dependencies(self._statements, checkers_in(self._statements))
        self._replaced = {name for start in key.starts for each in statements_in(start) for name in each.binds}
        calls = check_calls(self._statements)
        self.checks = [
            _inherited(call, base) if call.method == "exercise" else self._exercise(call, title, start)
            for call, title, start in zip(calls, key.titles, key.starts, strict=True)
        ]
        self.exercises = {exercise.number: exercise for exercise in self.checks}

    def judge(self, number: Number, notebook: dict[str, Any], seed: int = STUDENTS_SEED) -> Result:
        """Judge an exercise by the names that a notebook has now."""
        exercise = self.exercises[number]
        if not notebook.keys() >= set(exercise.names):
            return numbered(missing(exercise), number)
        answer = eval(exercise.answer, notebook)
        return numbered(judge_in_notebook(exercise, answer, notebook, self.before(exercise), seed), number)

    def before(self, exercise: Exercise) -> list[Exercise]:
        return self.checks[: self.checks.index(exercise)]

    def _exercise(self, call: CheckCall, title: str, start: str) -> Exercise:
        assert call.number is not None
        above = self._statements[: self._statements.index(call.statement)]
        used = names_in(call.answer)
        names = self._names(used, above, call.statement.cell)
        builds_on = self._dependencies.needed_for(used, above)
        model = self._dependencies.made_from(names, above)
        answer, reader = call.answer_source, ""
        if call.method == "that":
            answer = f"({answer}, {ast.unparse(call.arguments['todo'])})"
            reader = f"from {__package__}.kinds.values import as_claim as read"
        elif read := call.arguments.get("read"):
            reader = f"{_program(self._dependencies.made_from(names_in(read), above))}\nread = {ast.unparse(read)}"
        reference = call.arguments.get("reference")
        return Exercise(
            call.number,
            partial(self._kind, call, above),
            title,
            answer,
            names,
            frozenset(builds_on),
            _program(model),
            start,
            self._given(model, start),
            reader,
            frozenset({reference.id} - set(names) if isinstance(reference, ast.Name) else ()),
            on_a_board=call.method == "clicks" or (call.method == "that" and bool(builds_on & _BOARDS)),
        )

    def _names(self, used: set[str], above: Sequence[Statement], cell: int) -> tuple[str, ...]:
        """Of the names in an answer, those that its own cell defines, or else all that the notebook does."""
        defining = [each for each in above if each.binds & used and not each.is_import]
        in_its_cell = [each for each in defining if each.cell == cell]
        return tuple(sorted({name for each in in_its_cell or defining for name in each.binds & used}))

    def _given(self, model: Sequence[Statement], start: str) -> frozenset[str]:
        started = {line.strip() for line in start.splitlines()}
        return frozenset(
            line.strip()
            for statement in model
            for line in statement.source.splitlines()
            if line.strip() in started or not statement.binds & self._replaced
        )

    def _kind(self, call: CheckCall, above: Sequence[Statement]) -> FunctionKind | ValueKind:
        """Run the check's own line, in a namespace of its own, with a `check` that only notes what it is asked."""
        for library in self.key.libraries:
            if library in _EXTRAS:
                require(library, _EXTRAS[library])
        node = ast.Call(call.node.func, list(call.node.args), list(call.node.keywords))
        if call.method != "function":  # Only there is the model answer needed, to be the reference.
            answers = [call.answer, call.arguments["todo"]] if call.method == "that" else [call.answer]
            node.args = [ast.Constant(None) if each in answers else each for each in node.args]
            node.keywords = [ast.keyword(k.arg, ast.Constant(None)) if k.value in answers else k for k in node.keywords]
        program = self._dependencies.made_from(names_in(node) - {call.checker}, above)
        with all_dice_seeded(STUDENTS_SEED):
            outcome = guarded(noted_kind, program, call.checker, node, {}, time_limit=SECONDS_FOR_A_PROGRAM)
        if isinstance(outcome.exception, ToucheError):
            raise outcome.exception
        if outcome.error is not None:
            assert call.number is not None
            raise BadInput(
                "check_failed",
                "The check of {exercise} cannot be made. {error}",
                exercise=title_of(call.number).lower(),
                error=outcome.error,
            )
        kind: FunctionKind | ValueKind = outcome.value
        return kind


class _NotingChecks(CheckMethods, SilentChecks):
    kind: FunctionKind | ValueKind

    def _check(self, number: Number, kind: FunctionKind | ValueKind, answer: object) -> Result:
        self.kind = kind
        return solved()


def noted_kind(
    program: Sequence[Statement], checker: str, call: ast.Call, names: Mapping[str, Any]
) -> FunctionKind | ValueKind:
    """How a check would judge, if it were called after a program that starts with these names."""
    checks = _NotingChecks()
    run = NotebookRun(checks, {"__name__": "__main__", **names}, secret=True)
    run.names[checker] = checks
    for statement in (*program, *statements_in(ast.unparse(call))):
        run.run(statement)
    return checks.kind


def _inherited(call: CheckCall, base: Lesson | None) -> Exercise:
    exercises: Mapping[Any, Exercise] = {} if base is None else base.exercises
    if call.number not in exercises:
        raise BadInput(
            "not_our_exercise",
            "It calls check.exercise({number!r}, …), which its lesson does not have.",
            number=call.number,
        )
    exercise = exercises[call.number]
    if not isinstance(call.answer, ast.Name) or not exercise.answer.isidentifier():
        return exercise
    return renamed(exercise, call.answer.id)


def renamed(exercise: Exercise, name: str) -> Exercise:
    """The same exercise, for a notebook in which the answer has another name."""
    if name == exercise.answer:
        return exercise
    model = f"{exercise.model}\n{name} = {exercise.answer}"
    return replace(exercise, make_kind=lambda: exercise.kind, answer=name, names=(name,), model=model)


def _program(statements: Sequence[Statement]) -> str:
    return "\n".join(statement.source for statement in statements)
