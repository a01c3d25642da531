"""What a notebook's text tells of its answers. Cells get copied, split and moved, so each may have versions."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..course import cells
from ..course.check_calls import CheckCall, check_calls, checkers_in
from ..course.exercise import Exercise
from ..course.lesson import renamed
from ..course.student_code import AnswerCode
from ..hand_ins.dependencies import Dependencies
from ..hand_ins.notebook import Notebook
from ..hand_ins.statements import Statement, statements_in


class Piece(NamedTuple):
    """The statements of a cell up to its end, or up to a `check`. That is among them only if it defines a name."""

    statements: tuple[Statement, ...]
    check: CheckCall | None


class Plan:
    """`exercises` have the names that this notebook uses, and `needs` has the names that each is made from."""

    def __init__(self, notebook: Notebook, statements: Sequence[Statement], exercises: Sequence[Exercise]) -> None:
        self.statements = statements
        self.checkers = checkers_in(statements)
        self.dependencies = Dependencies(statements, self.checkers)
        self.defined = {name for statement in statements for name in statement.binds}
        self._calls = {call.statement: call for call in check_calls(statements) if not call.problem}
        self._counts = {number: cell.get("execution_count") for number, cell in enumerate(notebook["cells"], 1)}
        self._marked = {number: cells.ours(cell).get("exercise") for number, cell in enumerate(notebook["cells"], 1)}
        self.exercises = [self._as_named(exercise, exercises) for exercise in exercises]
        self.needs = [self.dependencies.needed_for(names_of(exercise)) for exercise in self.exercises]

    def pieces(self, statements: Sequence[Statement]) -> Iterator[Piece]:
        for _, of_cell in groupby(statements, key=lambda statement: statement.cell):
            waiting: list[Statement] = []
            for statement in of_cell:
                if statement not in self._calls or statement.binds:
                    waiting.append(statement)
                if statement in self._calls:
                    yield Piece(tuple(waiting), self._calls[statement])
                    waiting = []
            if waiting:
                yield Piece(tuple(waiting), None)

    def as_they_were_run(self) -> list[Statement]:
        """The statements of the cells that have an execution count, in the order of those counts."""
        counts = {cell: count for cell, count in self._counts.items() if type(count) is int}
        return sorted((each for each in self.statements if each.cell in counts), key=lambda each: counts[each.cell])

    def is_anothers(self, piece: Piece, exercise: Exercise) -> bool:
        """Does this piece give the answer's name a value for another exercise? A teacher may call each `answer`."""
        if piece.check is None or piece.check.number == exercise.number:
            return False
        others = (other for other in self.exercises if other.number == piece.check.number)
        return any(set(other.names) & set(exercise.names) for other in others)

    def _as_named(self, exercise: Exercise, all_exercises: Sequence[Exercise]) -> Exercise:
        """If the answer's name is nowhere, it is what its check is given, or what its marked cell defines."""
        if not exercise.answer.isidentifier() or exercise.answer in self.defined:
            return exercise
        own = [each for each in self.statements if not each.is_import]
        marked = [each for each in own if each.is_definition and self._marked[each.cell] == exercise.number]
        checked = [call.answer_source for call in self._calls.values() if call.number == exercise.number]
        free = {name for each in own for name in each.binds}.difference(*(other.names for other in all_exercises))
        candidates = [name for name in [*(name for each in marked for name in each.binds), *checked] if name in free]
        return renamed(exercise, candidates[-1]) if candidates else exercise


def names_of(exercise: Exercise) -> set[str]:
    """All the names in an exercise's answer, also those that the student does not define."""
    return {node.id for node in ast.walk(ast.parse(exercise.answer)) if isinstance(node, ast.Name)}


def still_counting(version: Sequence[Statement]) -> list[Statement]:
    """Without the definitions and assignments that a later statement has replaced before anything used them."""
    kept: list[Statement] = []
    replaced: set[str] = set()
    for statement in reversed(version):
        if not (statement.binds and statement.binds <= replaced):
            kept.append(statement)
            replaced |= statement.binds
            if not statement.is_definition and statement.reads:  # Through a function, it may use any name.
                replaced = set(statement.binds - statement.reads)
    return kept[::-1]


def code_of(exercise: Exercise, version: Sequence[Statement]) -> AnswerCode:
    own: list[ast.stmt] = []
    helpers: list[ast.stmt] = []
    statements = still_counting(version)
    for statement in statements:
        parts = statements_in(statement.source) if statement.writes else [statement]
        trees = own if statement.binds.intersection(exercise.names) else helpers
        trees += [node for part in parts for node in part.tree.body]
    return AnswerCode(own, helpers, frozenset().union(*(statement.reads for statement in statements)))
