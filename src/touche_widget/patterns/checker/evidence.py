"""All that is known about a wrong detector, and ways to ask it more."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from ...engine.shapes import Shape
from ..answers import Detection, read_answer
from ..callee import Called
from ..masks import Mask, Size
from ..tracer.trace import Trace, trace
from ..trial_boards import Pawns, landmarks, mask_of
from .budget import OutOfBudget
from .comparing import AnswerForm, Comparison, Trial
from .marking import BoardMark, Marking
from .repairs.program import Program
from .repairs.retest import Case, Retest

Item = TypeVar("Item")

SECONDS_FOR_A_TRACE = 0.5


class Evidence:
    """The `failure` that the report shows, the marks of all boards, and the detector's code, if it is at hand."""

    def __init__(
        self,
        marking: Marking,
        answer_form: AnswerForm,
        failure: Comparison,
        detector: Any,
        given: Collection[str],
    ) -> None:
        self.marking = marking
        self.right_answers = marking.right_answers
        self.answer_form = answer_form
        self.failure = failure
        self.detector = detector  # None if only its answers are known
        self.given = given
        self.form = answer_form.form
        self.marks = marking.marks
        self.passed = [mark for mark in self.marks if self.form in mark.right_as]
        self.failed = [mark for mark in self.marks if self.form not in mark.right_as]
        self.size: Size = failure.mask.shape[0], failure.mask.shape[1]
        self.pawns = pawns_of(failure.mask)
        self.standing = self.right_answers.standing(failure.mask)

    @cached_property
    def shape(self) -> Shape | None:
        """The shape to find, or `None` if a reference asks for something else."""
        shape, standing = self.right_answers.shape, self.right_answers.standing
        if shape is None or self.right_answers.reference is None:
            return shape
        if self.form == "value":
            return None
        corners_apply = self.form == "corners" and len(shape.orientations) == 1
        in_form = self.answer_form._replace(shape=shape if corners_apply else None).in_form
        agree = all(in_form(Detection("matches", standing(m.mask))) == in_form(m.truth) for m in self.marks)
        return shape if agree else None

    @property
    def error_kind(self) -> str:
        """The name of the exception that it raises on the board shown, if any."""
        error = self.failure.trial.call.error
        return str(error.fields.get("kind", "")) if error else ""

    @cached_property
    def sizes(self) -> list[Size]:
        return list(dict.fromkeys(mark.size for mark in self.marks))

    @cached_property
    def program(self) -> Program:
        return Program.of(self.detector, self.given)

    @cached_property
    def trace(self) -> Trace:
        """Of the board that the report shows."""
        if self.marking.budget.seconds_left < SECONDS_FOR_A_TRACE:
            raise OutOfBudget
        return trace(self.detector, self.failure.mask, time_limit=SECONDS_FOR_A_TRACE)

    @cached_property
    def alone(self) -> dict[Pawns, BoardMark]:
        """How each placement did by itself, on a board of the failure's size."""
        return {pawns_of(mark.mask): mark for mark in self.group("alone")}

    @cached_property
    def mixed(self) -> list[BoardMark]:
        """All boards on which it ends, failed and passed ones in turn, so that an experiment soon meets both."""
        turns = [*enumerate(mark for mark in self.failed if not mark.never_ends), *enumerate(self.passed)]
        return [mark for _, mark in sorted(turns, key=lambda turn: turn[0])]

    @cached_property
    def retest(self) -> Retest:
        """The boards of `mixed`, for trying a changed detector on."""
        return Retest(
            shown=Case((self.failure.mask,), self.failure.trial.truth),
            cases=cases_of(self.mixed),
            failed=frozenset(number for number, mark in enumerate(self.mixed) if self.form not in mark.right_as),
            read=read_answer,
            new_verdict=self._new_verdict,
            budget=self.marking.budget,
            limit=self.marking.short_limit,
        )

    @cached_property
    def _possible_forms(self) -> Sequence[AnswerForm]:
        """A detector that never found anything has shown no form, so in an experiment it may turn out any."""
        return [self.answer_form] if any(mark.said for mark in self.passed) else self.marking.answer_forms

    def _new_verdict(self) -> Callable[[Called, Case], bool]:
        """A right answer must be in a form in which the earlier right ones are right too."""
        forms = choices = self._possible_forms

        def is_right(call: Called, case: Case) -> bool:
            nonlocal forms
            self.marking.progress.show("Looking for the cause …")
            trial = Trial(case.arguments[0], case.expected, call)
            fitting = [form for form in forms if form.accepts(trial)]
            if trial.answer is not None and trial.answer.kind == "number" and any(f.form == "count" for f in choices):
                fitting = [form for form in fitting if form.form == "count"]  # `check` reads 1 and 0 as a count.
            forms = fitting or forms
            return bool(fitting)

        return is_right

    def group(self, name: str) -> list[BoardMark]:
        """The marks of one group, on boards of the failure's size."""
        return [mark for mark in self.marks if mark.board.group == name and mark.size == self.size]

    def passes_group(self, name: str) -> bool:
        return all(self.form in mark.right_as for mark in self.group(name))

    def cured_by(self, experiment: Callable[[Mask], object], marks: Iterable[BoardMark] | None = None) -> bool:
        """Is this experiment right on the board that is shown, and on all the others?"""
        cases = [self.retest.shown, *(self.retest.cases if marks is None else cases_of(marks))]
        return all(self.retest.verdicts(experiment, cases, self.marking.budget.time_limit))

    def cases(self, masks: Sequence[Mask]) -> Iterator[Case]:
        """Further boards, with their right answers."""
        truths = self.right_answers.truths(masks, self.marking.budget)
        return (Case((mask,), truth) for mask, truth in zip(masks, truths, strict=True))

    def retry(self, pawns: Iterable[tuple[int, int]]) -> Comparison:
        return self.answer_form.comparison(self.marking.trial(mask_of(pawns, self.size)))

    def elsewhere(self) -> list[Comparison]:
        """The same pawns in the middle of the board, and then in each corner."""
        return [self.retry(pawns) for pawns in landmarks(self.pawns, self.size)]


def cases_of(marks: Iterable[BoardMark]) -> list[Case]:
    return [Case((mark.mask,), mark.truth) for mark in marks]


def pawns_of(mask: Mask) -> Pawns:
    return tuple((row, column) for row, column in np.argwhere(mask).tolist())


def spread(items: Sequence[Item], most: int) -> Sequence[Item]:
    """At most so many, from all over a list."""
    return items[:: len(items) // most + 1]
