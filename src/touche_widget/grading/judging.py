"""Going through one notebook: running its code, and marking each answer as soon as it is there."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from dataclasses import replace

from ..course.exercise import Exercise
from ..course.result import Number, title_of
from ..hand_ins.statements import Statement
from ..user_code.workers.worker import WorkerEnded
from .choosing import NotebookReading
from .memory import AnswerMemory
from .obstacles import BY_HAND
from .outcome import ExerciseOutcome
from .plan import Piece, names_of, still_counting
from .rerun import GivenUp, Rerun
from .run_through import RunThrough
from .versions import Marked, Marker

MOST_VERSIONS = 10
"""An answer is marked at most so often in one run, and always as it is at the end."""
MOST_VERSIONS_WITH_MODELS = 3

_WORST_TO_BEST = ("not attempted", "wrong", "cannot be checked", "solved")


class Judging:
    """The best version of an answer counts, and one slip costs once.

    The notebook runs from top to bottom, and if that leaves something unsolved, in the order in which the student ran
    it. Then what builds on an unsolved exercise is tried with the model answer in that place. Causes come last.
    """

    def __init__(self, reading: NotebookReading, rerun: Rerun, marker: Marker, memory: AnswerMemory | None) -> None:
        self._reading, self._rerun, self._marker, self._memory = reading, rerun, marker, memory
        self._plan = reading.plan
        self._places = range(len(self._plan.exercises))
        self._best: dict[int, Marked] = {}
        self._tried: dict[int, list[list[Statement]]] = {place: [] for place in self._places}
        self._notes: dict[int, str] = {}
        self.faults: list[str] = []

    def outcomes(self) -> dict[Number, ExerciseOutcome]:
        """Of several checks for one exercise, the worst counts."""
        try:
            self._mark_all()
        except Exception as error:  # Whatever one notebook sets off, the rest of the class gets its marks.
            if isinstance(error, WorkerEnded) and error.cause == "stopped":
                raise
            cause = (
                str(error) if isinstance(error, GivenUp) else f"The grader failed on this notebook ({error!r:.300})."
            )
            for place in self._unsolved():
                self._keep(place, Marked(ExerciseOutcome("cannot be checked", reason=f"{cause} {BY_HAND}")))
        outcomes: dict[Number, ExerciseOutcome] = {}
        for place, exercise in enumerate(self._plan.exercises):
            outcome = self._marker.explained(place, self._best[place], self._rerun)
            outcome = replace(outcome, reason=self._reason(place, outcome))
            outcomes[exercise.number] = min(outcomes.get(exercise.number, outcome), outcome, key=_credit)
        return outcomes

    def _mark_all(self) -> None:
        self.faults = self._go_through(self._plan.statements).own_faults()
        as_run = self._plan.as_they_were_run()
        if as_run and any(self._version(place, as_run) not in self._tried[place] for place in self._unsolved()):
            faults = self._go_through(as_run).own_faults()
            self.faults = [fault for fault in self.faults if fault in faults]
        for place in self._places:
            for version in self._tried[place][::-1][:MOST_VERSIONS_WITH_MODELS]:
                if place in self._unsolved() and (models := self._models_for(place, version)):
                    self._mark_with_models(place, version, models)

    def _go_through(self, statements: Sequence[Statement]) -> RunThrough:
        run = RunThrough(self._reading, self._rerun, self._marker.time_limit)
        marked: dict[int, list[list[Statement]]] = {place: [] for place in self._places}
        for piece in self._plan.pieces(statements):
            run.run(piece.statements)
            self._mark_what_is_new(piece, run, marked)
            while again := run.ready_again():
                run.run(again)
                self._mark_what_is_new(Piece(tuple(again), None), run, marked)
        for place in self._unsolved():  # An `import *` may have brought it, and clicks need no code.
            is_anothers = marked[place] and self._is_shared(place)
            if not is_anothers and (version := self._version(place, run.done)) not in marked[place][-1:]:
                self._mark(place, version, run)
        return run

    def _mark_what_is_new(self, piece: Piece, run: RunThrough, marked: dict[int, list[list[Statement]]]) -> None:
        affected = set[str]().union(*map(self._plan.dependencies.affected_by, piece.statements))
        for place in self._unsolved():
            exercise = self._plan.exercises[place]
            is_checked_here = piece.check is not None and piece.check.number == exercise.number
            if not (is_checked_here or affected & self._plan.needs[place]) or self._plan.is_anothers(piece, exercise):
                continue
            version = self._version(place, run.done)
            if version in marked[place] or len(marked[place]) >= MOST_VERSIONS - 1:
                continue
            if is_checked_here or not self._waits_for_a_name(exercise, run):
                marked[place].append(version)
                self._mark(place, version, run)

    def _waits_for_a_name(self, exercise: Exercise, run: RunThrough) -> bool:
        to_come = self._plan.defined.difference(vars(builtins), *(statement.binds for statement in run.done))
        return bool(to_come & self._plan.dependencies.needed_for(names_of(exercise), run.done))

    def _is_shared(self, place: int) -> bool:
        exercise = self._plan.exercises[place]
        return any(e.number != exercise.number and set(e.names) & set(exercise.names) for e in self._plan.exercises)

    def _version(self, place: int, statements: Sequence[Statement]) -> list[Statement]:
        return self._plan.dependencies.made_from(names_of(self._plan.exercises[place]), statements)

    def _mark(self, place: int, version: list[Statement], run: RunThrough) -> None:
        self._tried[place].append(version)
        # If it builds on an unsolved exercise, a cause is looked for with the model answer in that place.
        explains = not self._models_for(place, version)
        marked = self._recalled(place, version, [], explains) or self._marker.mark(
            place, version, self._reading, run, self._rerun
        )
        self._keep(place, marked if explains else Marked(marked.outcome))

    def _models_for(self, place: int, version: Sequence[Statement]) -> list[int]:
        """The earlier exercises that a version uses and that are not solved."""
        exercise, exercises = self._plan.exercises[place], self._plan.exercises
        used = self._plan.dependencies.needed_for(names_of(exercise), still_counting(version))
        return [
            earlier
            for earlier in self._unsolved()
            if earlier < place and exercises[earlier].number != exercise.number and not exercises[earlier].on_a_board
            if used.intersection(exercises[earlier].names) and set(exercise.names).isdisjoint(exercises[earlier].names)
        ]

    def _mark_with_models(self, place: int, version: Sequence[Statement], models: list[int]) -> None:
        """The marks of those earlier exercises must be settled."""
        replaced = {name for earlier in models for name in self._plan.exercises[earlier].names}
        affected_by = self._plan.dependencies.affected_by
        own = self._version(place, [each for each in version if not affected_by(each) or affected_by(each) - replaced])
        marked = self._recalled(place, own, models, explains=True) or self._marker.mark_afresh(
            place, own, models, self._reading, self._rerun
        )
        if self._keep(place, marked) and marked.outcome.state in ("solved", "wrong"):
            numbers = dict.fromkeys(self._plan.exercises[earlier].number for earlier in models)
            self._notes[place] = (
                f"It was judged with the model answer of {' and '.join(title_of(n).lower() for n in numbers)}."
            )

    def _recalled(
        self, place: int, version: Sequence[Statement], models: Sequence[int], explains: bool
    ) -> Marked | None:
        outcome = self._memory and self._memory.outcome_of(place, version, models, self._reading, explains)
        return Marked(outcome) if outcome else None

    def _keep(self, place: int, marked: Marked) -> bool:
        is_best = place not in self._best or _worth(marked.outcome) >= _worth(self._best[place].outcome)
        if is_best:
            self._best[place] = marked
        return is_best

    def _unsolved(self) -> list[int]:
        return [
            place for place in self._places if place not in self._best or self._best[place].outcome.state != "solved"
        ]

    def _reason(self, place: int, outcome: ExerciseOutcome) -> str:
        names, in_text = self._plan.exercises[place].names, self._reading.in_text_cells
        cell = next((in_text[name] for name in names if name in in_text and name not in self._plan.defined), None)
        if outcome.state == "not attempted" and cell:
            return f"Its code is in cell {cell}, a text cell, so it does not run."
        return f"{outcome.reason} {self._notes.get(place, '')}".strip()


def _worth(outcome: ExerciseOutcome) -> tuple[int, float]:
    return _WORST_TO_BEST.index(outcome.state), outcome.credit


def _credit(outcome: ExerciseOutcome) -> float:
    return outcome.credit
