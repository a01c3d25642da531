"""An answer that several students have is marked once."""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..course.kinds import FunctionKind
from ..hand_ins.statements import Statement
from ..support.interrupts import Lock
from ..user_code.workers.nursery import CAN_FORK, Nursery
from .choosing import NotebookReading
from .outcome import ExerciseOutcome
from .plan import still_counting
from .rerun import Rerun
from .versions import Marker

MOST_REMEMBERED = 1000
ANSWERS_FOR_A_SLOW_START = 8
"""Where a process cannot be forked, starting one takes about as long as marking this many answers."""

_LIBRARIES = frozenset({*sys.stdlib_module_names, "numpy", "touche_widget"})


@dataclass
class _Remembered:
    """How many `times` an answer has come, and its last `outcome`, which holds for a notebook with these `details`."""

    times: int = 0
    details: Hashable = None
    outcome: ExerciseOutcome | None = None


class AnswerMemory:
    """Only for an answer that is nothing but functions and imports, so that its text decides what it does.

    Such an answer is marked in a process of its own, where the rest of no notebook can change the mark that others get.
    """

    def __init__(self, nursery: Nursery, marker: Marker) -> None:
        self._nursery, self._marker = nursery, marker
        self._is_cheap = CAN_FORK and nursery.way.name != "wasm"
        self._known: dict[Hashable, _Remembered] = {}
        self._lock = Lock()

    def outcome_of(
        self, place: int, version: Sequence[Statement], models: Sequence[int], reading: NotebookReading, explains: bool
    ) -> ExerciseOutcome | None:
        """Its outcome, with the cause if it `explains`. `None` says that it has to be marked in its own notebook."""
        exercises, statements = reading.plan.exercises, still_counting(version)
        if not self._stands_alone(place, statements, models, reading):
            return None
        names = tuple(exercises[each].answer for each in (place, *models))
        meaning = place, explains, names, *(ast.dump(each.tree) for each in statements)
        # The feedback on a failure quotes lines, and whose fault it is depends on the notebook's saved outputs.
        lines = tuple((each.line, each.source) for each in statements)
        details = lines, reading.obstacles.signs_for(exercises[place].number, statements)
        with self._lock:
            known = self._known[meaning] = self._known.pop(meaning, _Remembered())  # The last one used stays longest.
            known.times += 1
            if len(self._known) > MOST_REMEMBERED:
                del self._known[next(iter(self._known))]
            if known.outcome is not None and (known.details == details or known.outcome.state == "solved"):
                return known.outcome
            if not self._is_cheap and known.times != ANSWERS_FOR_A_SLOW_START:
                return None
        with Rerun(self._nursery, _no_files) as rerun:
            marked = self._marker.mark_afresh(place, statements, models, reading, rerun)
            outcome = self._marker.explained(place, marked, rerun) if explains else marked.outcome
        if outcome.state == "cannot be checked":  # It may need a file of the student's.
            return None
        with self._lock:
            known.details, known.outcome = details, outcome
        return outcome

    def _stands_alone(
        self, place: int, statements: Sequence[Statement], models: Sequence[int], reading: NotebookReading
    ) -> bool:
        exercises = reading.plan.exercises
        exercise = exercises[place]
        if not isinstance(exercise.kind, FunctionKind) or not all(map(_is_plain, statements)):
            return False
        defined = set(vars(builtins)).union(*(s.binds for s in statements), *(exercises[each].names for each in models))
        return exercise.answer in defined and all(statement.reads <= defined for statement in statements)


def _is_plain(statement: Statement) -> bool:
    if statement.reads & {"globals", "vars", "eval", "exec", "open"} or statement.changes - statement.reads:
        return False
    match statement.tree.body:
        case [ast.FunctionDef(decorator_list=[], args=parameters)]:
            defaults = [*parameters.defaults, *filter(None, parameters.kw_defaults)]
            return all(isinstance(default, ast.Constant) for default in defaults)
        case [ast.Import(aliases)]:
            return all(alias.name.partition(".")[0] in _LIBRARIES for alias in aliases)
        case [ast.ImportFrom(str(module))]:
            return module.partition(".")[0] in _LIBRARIES and bool(statement.binds)
    return False


def _no_files(folder: Path) -> tuple[str, ...]:
    return ()
