"""Finding what is wrong with a lesson by reading it, before any of it runs."""

from __future__ import annotations

import ast
import builtins
import re
from collections import Counter

from ...hand_ins.dependencies import files_named_in
from ...hand_ins.statements import Statement
from ..check_calls import checks_call, names_in
from ..source import LessonFile

_MAKES_CHECKS = re.compile(r"^ *\w+ = Checks\(", re.MULTILINE)


def check_the_text(file: LessonFile) -> None:
    author = file.statements("author")
    for statement in author:
        if statement.error:
            line = statement.error.partition(":")[0].rpartition(" ")[2]
            problem = statement.error.replace(f" at line {line}", "")
            raise file.error(statement, problem, int(line) if line.isdecimal() else None)
    if not file.checks:
        for number, code in file.code.items():
            if code.solved != code.students:
                raise file.error_at(number, 1, "It has a solution, but no line such as check.function(1, answer).")
        _check_no_code_is_text(file)
        return
    made = checks_call(author)
    if made is None:
        raise file.error(file.checks[0].statement, "Start the lesson with: check = Checks(exercises=1)")
    if made.key is not None:
        raise file.error(made.statement, "This notebook was built already. Build the file that it was built from.")
    if checks_call(file.statements("students")) is None:
        raise file.error(made.statement, "The students need this line. Move it out of the hidden part.")
    _check_numbers(file, made.exercises)
    _check_nothing_hidden_is_needed(file)


def hidden_asserts(file: LessonFile) -> list[Statement]:
    """The first of each cell. nbgrader would run them on a student's answer, but here only a check gives marks."""
    visible = {(each.cell, each.source) for each in file.statements("solved")}
    hidden = [each for each in file.statements("author") if (each.cell, each.source) not in visible]
    tests = [each for each in hidden if not each.is_definition and _has_an_assert(each)]
    return sorted({each.cell: each for each in reversed(tests)}.values())


def _has_an_assert(statement: Statement) -> bool:
    return any(isinstance(node, ast.Assert) for node in ast.walk(statement.tree))


def _check_no_code_is_text(file: LessonFile) -> None:
    """It would be copied as it is, with its answers."""
    for number, cell in enumerate(file.cells, 1):
        if not cell.is_code and (found := _MAKES_CHECKS.search(cell.text)):
            advice = "Start its block with ```python." if file.is_markdown else "Make its cell a code cell."
            raise file.error_at(
                number, cell.text.count("\n", 0, found.start()) + 1, f"This code is only text. {advice}"
            )


def _check_numbers(file: LessonFile, count: int | None) -> None:
    seen: Counter[object] = Counter()
    for call in file.checks:
        seen[call.number] += 1
        if seen[call.number] > 1:
            raise file.error(call.statement, f"There is a check with the number {call.number} already.")
        if isinstance(call.number, int) and not 1 <= call.number <= (count or call.number):
            raise file.error(call.statement, f"The lesson has Checks(exercises={count}), so there is no {call.number}.")
    for number in range(1, (count or 0) + 1):
        if number not in seen:
            problem = f"The lesson has Checks(exercises={count}), but no check with the number {number}."
            raise file.error(file.checks[-1].statement, problem)


def _check_nothing_hidden_is_needed(file: LessonFile) -> None:
    """The students' notebook has to work alone."""
    author, visible = file.statements("author"), file.statements("solved")
    hidden = {name for each in author for name in each.binds} - {name for each in visible for name in each.binds}
    hidden -= set(vars(builtins))
    calls, shown = {call.statement: call for call in file.checks}, {(each.cell, each.source) for each in visible}
    for statement in (each for each in author if (each.cell, each.source) in shown or _is_solution(file, each)):
        call = calls.get(statement)
        reads = statement.reads if call is None or call.method == "that" else names_in(call.answer)
        if names := sorted(hidden.intersection(reads)):
            raise file.error(statement, f"This uses {names[0]}, which is hidden, so the students will not have it.")
    for call in file.checks:
        secret = [each for each in call.arguments.values() if call.method == "function" or each is not call.answer]
        if written := [each.writes for each in file.made_from(names_in(*secret), call) if each.writes]:
            raise file.error(call.statement, f"A check cannot use {written[0]}, since each student writes that file.")
    public = {name for each in visible if each.source not in {c.source for c in calls} for name in _files(file, each)}
    for statement in author:
        if private := sorted(_files(file, statement) - public):
            problem = f"The checks need {private[0]}, but the students do not get it. Put what it holds in the lesson."
            raise file.error(statement, problem)


def _is_solution(file: LessonFile, statement: Statement) -> bool:
    """Is it visible, though not to the letter, since it has markers in it?"""
    return any(each.cell == statement.cell and each.binds & statement.binds for each in file.statements("solved"))


def _files(file: LessonFile, statement: Statement) -> set[str]:
    return files_named_in(statement) & file.files_used("author").keys()
