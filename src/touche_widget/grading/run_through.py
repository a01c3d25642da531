"""One run of a notebook's statements: which have run, which failed, and whose fault that is."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from ..hand_ins.blanks import has_blanks
from ..hand_ins.statements import Statement
from .choosing import NotebookReading
from .obstacles import defines_unseen
from .rerun import Rerun, Trouble

SECONDS_FOR_AN_IMPORT = 30.0
SECONDS_FOR_SHOW = 1.0
"""A statement from which no answer is made gets no longer. If it needs more, that is nobody's fault."""

_PLAYS = re.compile(r"\b(tournament|simulate|race)\(")
_UNDEFINED = re.compile(r"name '(\w+)' is not defined")


class RunThrough:
    """`done` are the statements so far. `faults` and `obstacles` say of some why they failed or were not run."""

    def __init__(self, reading: NotebookReading, rerun: Rerun, time_limit: float) -> None:
        self._plan, self._obstacles = reading.plan, reading.obstacles
        self._rerun, self._time_limit = rerun, time_limit
        self._needed = set[str]().union(*self._plan.needs)
        self._unreliable = set(self._plan.checkers)  # names that the student's own kernel may have had otherwise
        self._excused: set[Statement] = set()
        self._waiting: dict[Statement, str] = {}  # for a name that a lower cell defines
        self.done: list[Statement] = []
        self.faults: dict[Statement, str] = {}
        self.obstacles: dict[Statement, str] = {}
        rerun.begin()

    def run(self, statements: Iterable[Statement]) -> None:
        for statement in statements:
            affected = self._plan.dependencies.affected_by(statement)
            self._waiting = {each: name for each, name in self._waiting.items() if not each.binds & statement.binds}
            self.done.append(statement)
            self.faults.pop(statement, None)
            is_left_out = self._run(statement, is_for_show=not (affected & self._needed or statement.writes))
            depends = (
                self._unreliable and self._plan.dependencies.needed_for(statement.reads, self.done) & self._unreliable
            )
            if depends or is_left_out:
                self._unreliable |= affected
                self._excused.add(statement)

    def ready_again(self) -> list[Statement]:
        """The statements that lacked a name which is there now. The student will have run that lower cell first."""
        defined = {name for each in self.done if each not in self.faults for name in each.binds}
        ready = [statement for statement, name in self._waiting.items() if name in defined]
        for statement in ready:
            del self._waiting[statement]
        return ready

    def own_faults(self) -> list[str]:
        """The first in each cell that would have failed in the student's own kernel too."""
        first: dict[int, str] = {}
        for statement, fault in self.faults.items():
            if statement not in self._excused and not self._has_blank(statement):
                first.setdefault(statement.cell, f"Cell {statement.cell}: {fault}")
        return [first[cell] for cell in sorted(first)]

    def _has_blank(self, statement: Statement) -> bool:
        version = self._plan.dependencies.made_from(statement.reads, self.done)
        return any("..." in each.source and has_blanks(each.tree) for each in [*version, statement])

    def _run(self, statement: Statement, is_for_show: bool) -> bool:
        """Run a statement. It tells whether that was not run to its end, through no fault of the student."""
        if obstacle := self._obstacles.before_running(statement):
            self.obstacles[statement] = obstacle
            return True
        if statement.error:
            self.faults[statement] = f"{statement.error}."
            return False
        if is_for_show and not statement.is_definition and _PLAYS.search(statement.source):
            return True
        seconds = self._seconds_for(statement, is_for_show)
        trouble = self._rerun.run(statement, seconds)
        if trouble is None:
            return False
        if trouble.timed_out and seconds < self._time_limit:
            return True
        if obstacle := self._obstacles.in_a_cell(trouble, statement.cell):
            self.obstacles[statement] = obstacle
            return True
        self._note(statement, trouble)
        return False

    def _seconds_for(self, statement: Statement, is_for_show: bool) -> float:
        if statement.is_import:
            return max(self._time_limit, SECONDS_FOR_AN_IMPORT)
        is_unknown = statement.needs_ipython == "%run" or bool(statement.reads & {"exec", "globals", "open"})
        has_limit = self._time_limit < float("inf")
        return (
            min(self._time_limit, SECONDS_FOR_SHOW)
            if is_for_show and has_limit and not is_unknown
            else self._time_limit
        )

    def _note(self, statement: Statement, trouble: Trouble) -> None:
        self.faults[statement] = trouble.text
        if trouble.kind == "NameError" and (found := _UNDEFINED.search(trouble.said)):
            if found[1] not in {name for each in self.done for name in each.binds}:
                self._waiting[statement] = found[1]
            if any(defines_unseen(each) for each in self.obstacles):
                self._excused.add(statement)


def first_of(texts: dict[Statement, str], statements: Sequence[Statement]) -> str:
    return next((texts[statement] for statement in statements if statement in texts), "")
