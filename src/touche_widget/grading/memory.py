"""An answer that several students have is marked once."""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Hashable, Sequence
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

_LIBRARIES = frozenset({*sys.stdlib_module_names, "numpy", "touche_widget"})


class AnswerMemory:
    """Only for an answer that is nothing but functions and imports, so that its text decides what it does.

    Such an answer is marked in a process of its own, where the rest of no notebook can change the mark that others get.
    """

    def __init__(self, nursery: Nursery, marker: Marker) -> None:
        self._nursery, self._marker = nursery, marker
        # Where a process takes seconds to start, an answer gets one only when it comes a second time.
        self._is_cheap = CAN_FORK and nursery.way.name != "wasm"
        self._known: dict[Hashable, tuple[Hashable, ExerciseOutcome] | None] = {}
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
            is_new, known = meaning not in self._known, self._known.pop(meaning, None)
            self._known[meaning] = known
            if len(self._known) > MOST_REMEMBERED:
                del self._known[next(iter(self._known))]
        if known is not None and (known[0] == details or known[1].state == "solved"):
            return known[1]
        if (is_new or known is not None) and not self._is_cheap:
            return None
        with Rerun(self._nursery, _no_files) as rerun:
            marked = self._marker.mark_afresh(place, statements, models, reading, rerun)
            outcome = self._marker.explained(place, marked, rerun) if explains else marked.outcome
        if outcome.state == "cannot be checked":  # It may need a file of the student's.
            return None
        with self._lock:
            self._known[meaning] = details, outcome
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
