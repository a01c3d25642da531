"""All that is known about a failing detector, and the means to ask it more."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from types import FrameType
from typing import Any

import numpy as np

from ...engine.shapes import Shape
from ..answers import ask
from ..guard import guarded
from ..masks import Mask, Size
from ..practice import Pawns, landmarks, mask_of
from ..progress import Progress
from .exercise import Exercise, Form, fitting_form
from .trials import Candidate, Trial
from .verdicts import Judge, Verdict, amount


@dataclass
class Examiner:
    """Tries one more board."""

    candidate: Candidate
    exercise: Exercise
    judge: Judge
    forms: tuple[Form, ...]
    progress: Progress

    def retry(self, mask: Mask, limit: float | None = None) -> Verdict:
        return self.judge.verdict(next(self._trials([mask], (), limit)))

    def passes(self, masks: Iterable[Mask], *dtypes: type) -> bool:
        """Is it right on all these boards, in any allowed form? One that never found anything has shown no form."""
        first, *others = masks
        trials = chain(self._trials([first], dtypes), self._trials(others, dtypes))  # Mostly the first one tells.
        return all(self.judge._replace(form=fitting_form([t.answer], self.forms)).verdict(t).ok for t in trials)

    def _trials(self, masks: list[Mask], dtypes: tuple[type, ...], limit: float | None = None) -> Iterator[Trial]:
        for trial in self.candidate.attempts(zip(masks, self.exercise.truths(masks), strict=True), dtypes, limit):
            self.progress.show("Looking for the cause …")
            yield trial


@dataclass
class Evidence:
    """The minimal `failure`, and the verdicts of each group. `shape` is `None` if a reference asks for more."""

    examiner: Examiner
    failure: Verdict
    shape: Shape | None
    groups: dict[str, list[Verdict]] = field(repr=False)

    @property
    def size(self) -> Size:
        return self.failure.mask.shape[0], self.failure.mask.shape[1]

    @cached_property
    def pawns(self) -> Pawns:
        """Those of the minimal board."""
        return pawns_of(self.failure.mask)

    @cached_property
    def standing(self) -> tuple[Pawns, ...]:
        """The matches on the minimal board."""
        return self.examiner.exercise.standing(self.failure.mask)

    @cached_property
    def verdicts(self) -> list[Verdict]:
        return [verdict for verdicts in self.groups.values() for verdict in verdicts]

    @cached_property
    def some_failures(self) -> list[Verdict]:
        """The minimal failure, and a spread of the others."""
        failures = [verdict for verdict in self.verdicts if not verdict.ok and not verdict.trial.never_ends]
        return [self.failure, *failures[:: len(failures) // 20 + 1]]

    def cured_by(self, failures: list[Verdict], *dtypes: type) -> bool:
        """Are these boards right with a mask of another type, and not just because it then finds nothing at all?"""
        finds = [verdict for verdict in self.verdicts if verdict.ok and amount(verdict.expected)]
        return self.examiner.passes((v.mask for v in failures + finds[:: len(finds) // 10 + 1]), *dtypes)

    @cached_property
    def alone(self) -> dict[Pawns, Verdict]:
        """How each placement did by itself, on a board of the failure's size."""
        return {pawns_of(v.mask): v for v in self.groups.get("alone", []) if v.mask.shape == self.size}

    def retry(self, pawns: Pawns) -> Verdict:
        return self.examiner.retry(mask_of(pawns, self.size))

    def handles(self, size: Size) -> bool:
        """Does the detector pass a few plain boards of some size?"""
        shape = self.examiner.exercise.shape or Shape.of("square")
        placed = [pawns for cells in shape.orientations for pawns in landmarks(cells, size)]
        return self.examiner.passes([*(mask_of(pawns, size) for pawns in [(), *placed]), np.ones(size, dtype=bool)])

    def modules_called(self) -> set[str]:
        """The modules whose functions run when the detector is given the minimal board."""
        names: set[str] = set()

        def note(frame: FrameType, _event: str, _argument: Any) -> None:
            names.add(str(frame.f_globals.get("__name__")))

        def profiled() -> None:
            before = sys.getprofile()
            sys.setprofile(note)
            try:
                ask(self.examiner.candidate.detector, self.failure.mask.copy())
            finally:
                sys.setprofile(before)

        guarded(profiled, time_limit=self.examiner.candidate.time_limit)
        return set(names)


def pawns_of(mask: Mask) -> Pawns:
    return tuple((row, column) for row, column in np.argwhere(mask).tolist())
