"""Testing a lesson for its author, by the key that the students will get."""

from __future__ import annotations

import ast
import contextlib
import shutil
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...hand_ins.dependencies import Dependencies
from ...hand_ins.statements import Statement
from ...patterns.values import as_key, plain
from ...support.errors import ToucheError
from ...support.progress import Progress
from ...user_code.guard import Guarded, guarded
from ...user_code.parameters import parameters
from ...user_code.workers.scratch import Scratch
from .. import lessons
from ..check_calls import CheckCall, checkers_in, names_in
from ..checks import Checks
from ..exercise import MARKING_SEED, SECONDS_FOR_A_PROGRAM, Exercise
from ..kinds import Clicks, Detector, Duel, Examples, FunctionKind, PuzzleMove, ValueKind
from ..kinds.inputs import STUDENTS_SEED
from ..lesson import noted_kind
from ..result import Number, Result, title_of
from ..running import NotebookRun, SilentChecks, working_in
from ..source import LessonFile
from ..student_code import AnswerCode, code_in_notebook
from .mutants import GLOBAL, Mutant, mutants_of

SEEDS = (STUDENTS_SEED, MARKING_SEED)
SECONDS_FOR_A_MUTANT = 2.0
_NAME_THE_FILE = 'A file has to lie beside the lesson or below it, and be named in one text, as in "data/marks.csv".'


class Proof(NamedTuple):
    """What the tests of one exercise found that does not stop the build. `passing` has the place of each mutant."""

    number: Number
    mutants: int
    passing: list[tuple[str, Mutant]]
    has_fixed_inputs: bool
    has_one_answer: bool


def proofs(file: LessonFile, tries_mutants: bool, progress: Progress) -> Iterator[Proof]:
    """Run the lesson. It is an error if a model answer fails, or if an untouched exercise earns anything."""
    lesson = lessons.lesson_in(file)
    own = {c.statement: (c, e) for c, e in zip(file.checks, lesson.checks, strict=True) if c.method != "exercise"}
    with in_a_copy_of_its_folder(file):
        run = NotebookRun(_AuthorsChecks({call.number for call, _ in own.values()}))
        for statement in file.statements("author"):
            progress.show(f"running {file.path.name}")
            _must_work(file, statement, guarded(run.run, statement, time_limit=SECONDS_FOR_A_PROGRAM))
            if statement in own:
                call, exercise = own[statement]
                result = _check_model(file, call, exercise, run.names)
                mutants = _mutants(file, call, exercise) if tries_mutants else []
                passing = []
                for done, (original, mutant) in enumerate(mutants):
                    progress.show(f"mutants of {title_of(exercise.number).lower()}", done, len(mutants))
                    if _passes(file, call, exercise, _with_globals(run.names, exercise, result), original, mutant):
                        passing.append((file.place(original.cell, mutant.line), mutant))
                kind = exercise.kind
                yield Proof(exercise.number, len(mutants), passing, _has_fixed_inputs(kind), _has_one_answer(kind))
    with in_a_copy_of_its_folder(file):
        for call, exercise in own.values():
            _check_untouched(file, call, exercise)


class _AuthorsChecks(SilentChecks):
    """An exercise that is taken over from our lesson need not be solved in the author's file."""

    def __init__(self, own: set[Number | None]) -> None:
        self._own = own

    def solved(self, number: object) -> bool:
        return number in self._own

    def __getattr__(self, method: str) -> Any:
        getattr(Checks, method)  # A misspelt one would fail for the students.
        return super().__getattr__(method)


@contextlib.contextmanager
def in_a_copy_of_its_folder(file: LessonFile) -> Iterator[None]:
    """So that running a lesson leaves no files beside it."""
    with Scratch() as scratch:
        for name, path in file.files_used("author").items():
            (scratch.path / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, scratch.path / name)
        with working_in(scratch.path):
            yield


def _must_work(file: LessonFile, statement: Statement, call: Guarded) -> Any:
    if call.error is not None:
        problem: object = call.exception if isinstance(call.exception, ToucheError) else call.error
        if isinstance(call.exception, FileNotFoundError):
            problem = f"{problem}. {_NAME_THE_FILE}"
        is_on_its_lines = call.line is not None and call.line.function == "<module>"
        raise file.error(statement, problem, call.line.number if call.line and is_on_its_lines else None)
    return call.value


def _judged(
    file: LessonFile, call: CheckCall, exercise: Exercise, answer: object, code: AnswerCode, seed: int
) -> Result:
    try:
        return exercise.judge(answer, code, seed, explains=False)
    except ToucheError as error:
        raise file.error(call.statement, error) from None


def _check_untouched(file: LessonFile, call: CheckCall, exercise: Exercise) -> None:
    above = [each for each in file.statements("students") if each.cell <= call.statement.cell]
    statements, run = Dependencies(above, checkers_in(above)).made_from(names_in(call.answer)), NotebookRun()
    for statement in statements:  # Some of it has blanks, and may fail.
        guarded(run.run, statement, time_limit=SECONDS_FOR_A_PROGRAM)
    answer = guarded(eval, exercise.answer, run.names, time_limit=SECONDS_FOR_A_PROGRAM)
    if answer.error is not None:
        return
    code = code_in_notebook(answer.value)._replace(helpers=exercise.start_statements)
    result = _judged(file, call, exercise, answer.value, code, MARKING_SEED)
    if result.credit > 0:
        markers = "between two $" if file.is_markdown else "between ### BEGIN SOLUTION and ### END SOLUTION"
        advice = "Is what they start with really wrong?" if exercise.start else f"Put the answer {markers}."
        problem = f"{title_of(exercise.number)} earns {result.credit:.2g} before a student has done anything. {advice}"
        raise file.error(call.statement, problem)


def _check_model(file: LessonFile, call: CheckCall, exercise: Exercise, names: dict[str, Any]) -> Result:
    answer = _must_work(file, call.statement, guarded(eval, exercise.answer, names, time_limit=SECONDS_FOR_A_PROGRAM))
    if call.method == "function":
        _check_model_runs(file, call, names)
    for seed in SEEDS:
        result = _judged(file, call, exercise, answer, code_in_notebook(answer), seed)
        if not result:
            said = f"{result.reason} {result.report.hint if result.report is not None else ''}".strip()
            dice = " Does it use random numbers, or remember its last call?" if call.method == "function" else ""
            raise file.error(call.statement, f"The model answer does not pass its own check. {said}{dice}")
        if isinstance(exercise.kind, Duel | ValueKind):  # These have no inputs that follow the seed.
            break
    if isinstance(exercise.kind, Examples):
        for mistake in exercise.kind.mistakes:
            if any(exercise.kind.passes(mistake, seed) for seed in SEEDS):
                name = getattr(mistake, "__name__", "A known mistake")
                raise file.error(call.statement, f"{name} passes the check. Add an input on which it is wrong.")
    return result


def _check_model_runs(file: LessonFile, call: CheckCall, names: dict[str, Any]) -> None:
    """With the author's own functions, since an error in those of the key names no line."""
    kind = _must_work(file, call.statement, guarded(noted_kind, [], call.checker, call.node, names, time_limit=None))
    for seed in SEEDS:
        _must_work(file, call.statement, guarded(kind.examples_for, seed, time_limit=SECONDS_FOR_A_PROGRAM))


def _has_fixed_inputs(kind: FunctionKind | ValueKind) -> bool:
    return isinstance(kind, Examples) and len({as_key(plain(kind.examples_for(seed))) for seed in SEEDS}) == 1


def _has_one_answer(kind: FunctionKind | ValueKind) -> bool:
    examples = kind.examples_for(MARKING_SEED) if isinstance(kind, Examples) else ()
    return len(examples) > 1 and len({as_key(expected) for _, expected in examples}) == 1


def _mutants(file: LessonFile, call: CheckCall, exercise: Exercise) -> list[tuple[Statement, Mutant]]:
    """Of each statement that has a part of the model answer in it."""
    if isinstance(exercise.kind, Duel | PuzzleMove | Clicks):
        return []
    model = {(each.cell, ast.dump(each.tree)) for each in file.changed(call, "solved")}
    own = [each for each in file.made_from(names_in(call.answer), call) if (each.cell, ast.dump(each.tree)) in model]
    return [(statement, mutant) for statement in own for mutant in mutants_of(statement)]


def _with_globals(names: dict[str, Any], exercise: Exercise, result: Result) -> dict[str, Any]:
    """Such a global has the value of the example that a student is shown first, so it is right at least once."""
    arguments = zip(parameters(names.get(exercise.answer)), result.example or (), strict=False)
    return names | {GLOBAL + name: value for name, value in arguments}


def _passes(
    file: LessonFile, call: CheckCall, exercise: Exercise, names: dict[str, Any], original: Statement, mutant: Mutant
) -> bool:
    """Would a student get a tick for it, or full marks?"""
    needed = file.made_from(names_in(call.answer), call)
    again = [each for each in needed if each.is_definition or each.cell >= original.cell]
    program = [each._replace(source=mutant.source) if each == original else each for each in again]
    answer = guarded(_answer_of, program, names, exercise.answer, time_limit=SECONDS_FOR_A_MUTANT)
    if answer.error is not None:
        return False
    if isinstance(exercise.kind, Examples | Detector):
        return callable(answer.value) and any(exercise.kind.passes(answer.value, seed) for seed in SEEDS)
    return bool(exercise.judge(answer.value, AnswerCode()))


def _answer_of(program: Sequence[Statement], names: dict[str, Any], answer: str) -> object:
    run = NotebookRun(names=names)
    for statement in program:
        run.run(statement)
    return eval(answer, run.names)
