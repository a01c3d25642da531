"""Marking one version of an answer: the statements that it is made from, as they stand at some point of a notebook."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..course.exercise import Exercise
from ..course.kinds import Clicks, Detector, Examples, FunctionKind
from ..course.kinds.function import Example
from ..course.lesson import Lesson
from ..course.result import Result, not_attempted, without_credit, wrong
from ..hand_ins.blanks import has_blanks
from ..hand_ins.statements import Statement
from ..patterns.checker.headings import OF_MISTAKES
from ..patterns.checker.repairs.words import HEADINGS
from ..user_code.workers.nursery import CannotStart
from ..user_code.workers.worker import WorkerEnded
from .choosing import NotebookReading
from .doubts import unseen_examples
from .feedback import outcome_of
from .given_code import NO_BETTER, GivenCode, given_code
from .obstacles import BY_HAND, defines_unseen
from .outcome import ExerciseOutcome
from .plan import code_of, still_counting
from .remote import RemoteAnswer
from .rerun import LONGEST_TEXT, GivenUp, Rerun
from .run_through import RunThrough, first_of

SECONDS_TO_EXPLAIN = 60.0


class Marked(NamedTuple):
    """With a `handle`, the student's process has kept the function, and can be asked for the cause of its failure."""

    outcome: ExerciseOutcome
    handle: int | None = None


@dataclass
class Marker:
    """The lesson and the seed by which a whole class is marked. Any number of threads may use it."""

    lesson: Lesson
    seed: int
    time_limit: float
    _handles: itertools.count[int] = field(default_factory=itertools.count)
    _unseen: dict[int, list[Example]] = field(default_factory=dict)
    _given: dict[int, GivenCode] = field(default_factory=dict)

    def mark(
        self, place: int, version: Sequence[Statement], reading: NotebookReading, run: RunThrough, rerun: Rerun
    ) -> Marked:
        """Mark the answer for `lesson.checks[place]` as the notebook has it now."""
        exercise, handle = reading.plan.exercises[place], next(self._handles)
        code, answer = code_of(exercise, version), RemoteAnswer(rerun, exercise, handle)
        if exercise.is_untouched(code) and not exercise.is_a_repair:
            return Marked(outcome_of(not_attempted()))
        if place not in self._unseen:
            self._given[place] = given_code(self.lesson.checks[place], self.seed)
            self._unseen[place] = unseen_examples(self.lesson.checks[place])
        result = answer.mark(code, self.seed, self._unseen[place], self._given[place])
        if exercise.on_a_board and not result:
            return Marked(outcome_of(_by_the_clicks(exercise, result, reading)))
        if result or exercise.is_untouched(code) or any(map(has_blanks, code.own)):
            return Marked(outcome_of(result))
        if obstacle := _obstacle(exercise, version, result, answer, reading, run):
            return Marked(ExerciseOutcome("cannot be checked", reason=obstacle))
        own = [
            each for each in still_counting(version) if reading.plan.dependencies.affected_by(each) & {*exercise.names}
        ]
        if fault := first_of(run.faults, own):
            heading = "Its code cannot run."
            return Marked(outcome_of(wrong(f"{heading} {fault}", heading=heading)))
        has_cause = isinstance(exercise.kind, Examples | Detector) and result.state == "wrong" and not result.mistake
        return Marked(outcome_of(result), handle if has_cause and result.example is not None else None)

    def mark_afresh(
        self, place: int, version: Sequence[Statement], models: Sequence[int], reading: NotebookReading, rerun: Rerun
    ) -> Marked:
        """Run only the statements of a version, with the model answers of some earlier exercises."""
        run, earlier = RunThrough(reading, rerun, self.time_limit), [reading.plan.exercises[each] for each in models]
        for exercise in earlier:
            rerun.change("stand_in", exercise.model, exercise.names)
        for statement in version:
            run.run([statement])
            for exercise in (each for each in earlier if statement.binds.intersection(each.names)):
                rerun.change("stand_in", exercise.model, exercise.names)
        return self.mark(place, version, reading, run, rerun)

    def explained(self, place: int, marked: Marked, rerun: Rerun) -> ExerciseOutcome:
        """With the cause, if one is proven. This sends the lesson in, so the student's marks must be settled."""
        outcome = marked.outcome
        if marked.handle is None:
            return outcome
        try:
            reply = rerun.ask("explain", marked.handle, self.lesson.keys, place, self.seed, seconds=SECONDS_TO_EXPLAIN)
        except (GivenUp, CannotStart):
            return outcome
        except WorkerEnded as ended:
            if ended.cause == "stopped":
                raise
            return outcome
        is_no_better = outcome.reason.startswith(NO_BETTER)
        match reply:
            # With another credit it did not do as before, so the cause may be that of something else.
            case [credit, str(reason), str(mistake), str(heading)] if is_no_better or credit == outcome.credit:
                # A heading goes on the projector, so the student's process may only choose among ours.
                is_ours = heading in (*HEADINGS.values(), *OF_MISTAKES.values())
                reason = f"{NO_BETTER} {reason}" if is_no_better else reason
                return replace(
                    outcome,
                    reason=reason[:LONGEST_TEXT],
                    mistake=mistake[:40],
                    heading=heading if is_ours else outcome.heading,
                )
        return outcome


def _obstacle(
    exercise: Exercise,
    version: Sequence[Statement],
    result: Result,
    answer: RemoteAnswer,
    reading: NotebookReading,
    run: RunThrough,
) -> str:
    """Why this computer may be the cause of an answer's failure, or ""."""
    lacks_a_name = answer.trouble is not None and answer.trouble.kind == "NameError"
    # A function that ran without an error did not miss the library that it might have used.
    misses_imports = answer.trouble is not None or not isinstance(exercise.kind, FunctionKind)
    statements = [each for each in still_counting(version) if misses_imports or not each.is_import]
    if lacks_a_name or any(each in run.faults for each in statements):
        statements += filter(defines_unseen, run.obstacles)
    in_the_call = reading.obstacles.in_an_answer(answer.trouble, exercise.number) if answer.trouble else ""
    return first_of(run.obstacles, statements) or in_the_call


def _by_the_clicks(exercise: Exercise, result: Result, reading: NotebookReading) -> Result:
    """A notebook that is run again has lost what was clicked, but the output of its check has a record."""
    if not isinstance(exercise.kind, Clicks):
        return without_credit(result, "cannot be checked", f"It is solved by clicking, which is not kept. {BY_HAND}")
    if str(exercise.number) in reading.evidence:
        return exercise.kind.mark(reading.evidence[str(exercise.number)])
    if result.state == "wrong":
        return result
    reason = "The notebook has no record of what was clicked. Ask the student to run the check, and to save its output."
    return without_credit(result, "cannot be checked", reason)
