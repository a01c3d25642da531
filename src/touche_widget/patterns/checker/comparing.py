"""Comparing an answer with the right one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

from ...engine.shapes import Shape
from ...engine.squares import Cell
from ..answers import Detection
from ..callee import Called
from ..masks import Mask
from ..matches import moved
from ..trial_boards import Pawns
from ..values import same
from .right_answers import Form

Fault: TypeAlias = Literal["error", "changed", "form", "wrong", "unsteady"]

_FITTING_KINDS: dict[Form, tuple[str, ...]] = {
    "bool": ("bool", "none"),
    "count": ("number",),
    "corners": ("cells", "empty"),
    "matches": ("matches", "empty"),
}


class Trial(NamedTuple):
    """One call of the detector, not yet judged."""

    mask: Mask
    truth: Detection
    call: Called

    @property
    def answer(self) -> Detection | None:
        answer: Detection | None = self.call.value
        return answer

    @property
    def never_ends(self) -> bool:
        return self.call.timed_out or (self.answer is not None and self.answer.kind == "endless")


class Comparison(NamedTuple):
    """A judged trial. `expected` and `got` are in the detector's form, with corners filled out to whole matches."""

    trial: Trial
    fault: Fault | None
    expected: Any
    got: Any = None
    missed: tuple[Pawns, ...] = ()
    extra: tuple[Pawns, ...] = ()

    @property
    def ok(self) -> bool:
        return self.fault is None

    @property
    def mask(self) -> Mask:
        return self.trial.mask

    @property
    def too_few(self) -> bool:
        return self.fault == "wrong" and amount(self.got) < amount(self.expected)

    @property
    def too_many(self) -> bool:
        return self.fault == "wrong" and amount(self.got) > amount(self.expected)


def amount(value: Any) -> float:
    """How many matches an answer claims."""
    if isinstance(value, tuple):
        return len(value)
    return float(value) if isinstance(value, (int, float)) else 0


class AnswerForm(NamedTuple):
    """One form in which a detector may answer. If it was asked for (`strict`), "nothing" must be said in it too."""

    form: Form
    strict: bool
    shape: Shape | None  # what a corner stands for; None if it is just a cell

    def accepts(self, trial: Trial) -> bool:
        answer = self._usable(trial.answer)
        if answer is None or trial.call.changed:
            return False
        if self.form == "value":
            return same(self.in_form(answer), self.in_form(trial.truth))
        if self.form == "bool":
            return bool(answer.value) == bool(trial.truth.value)
        if amount(answer.value) != amount(trial.truth.value):
            return False  # without sorting what may be thousands of matches
        if not answer.value or answer.value == trial.truth.value:
            return True
        if self.form == "corners" and sorted(answer.value) == self._corners(trial.truth):
            return True
        return bool(self.in_form(trial.truth) == self.in_form(answer))

    def comparison(self, trial: Trial) -> Comparison:
        expected = self.in_form(trial.truth)
        if trial.answer is None:
            return Comparison(trial, "error", expected)
        answer = self._usable(trial.answer)
        if answer is None:
            return Comparison(trial, "changed" if trial.call.changed else "form", expected)
        got = self.in_form(answer)
        missed: tuple[Pawns, ...] = ()
        extra: tuple[Pawns, ...] = ()
        if self.form in ("corners", "matches"):
            right, given = Counter(expected), Counter(got)
            missed, extra = tuple((right - given).elements()), tuple((given - right).elements())
        fault: Fault | None = "changed" if trial.call.changed else None if self.accepts(trial) else "wrong"
        return Comparison(trial, fault, expected, got, missed, extra)

    def _corners(self, truth: Detection) -> list[Cell] | None:
        """The corners of the right answer in order, if it is known to hold placements. It saves sorting cells."""
        if self.shape is None or truth.shape is not self.shape:
            return None
        down, right = self.shape.orientations[0][0]
        return [(match[0][0] - down, match[0][1] - right) for match in truth.value]

    def _usable(self, answer: Detection | None) -> Detection | None:
        """The answer, if it is in this form."""
        if answer is not None and self.form == "corners" and answer.kind == "nonzero" and len(answer.value) == 2:
            # Two corners as arrays look just like this. A real `nonzero` tuple shows itself on the other boards.
            return Detection("cells", tuple(zip(*answer.value, strict=True)))
        return answer if answer is not None and self._fits(answer) else None

    def _fits(self, answer: Detection) -> bool:
        if self.form == "value":
            return answer.kind != "endless"
        if answer.kind in _FITTING_KINDS[self.form]:
            return True
        if self.form == "bool" and answer.kind == "number":
            return answer.value in (0, 1)
        if self.strict:
            return False
        nothing = answer.kind in ("none", "bool", "number", "empty") and not answer.value
        return nothing or (self.form, answer.kind) in (("count", "bool"), ("corners", "cell"))

    def in_form(self, answer: Detection) -> Any:
        kind, value = answer.kind, answer.value
        if self.form == "value":
            return as_returned(answer)
        if self.form == "bool":
            return bool(value)
        if self.form == "count":
            return len(value) if isinstance(value, tuple) else value + 0 if value else 0
        if kind in ("cell", "cells"):
            cells = self.shape.orientations[0] if self.shape else ((0, 0),)
            return tuple(sorted(moved(cells, *corner) for corner in value))
        return _sorted(value or ())


def _sorted(matches: Iterable[Pawns]) -> tuple[Pawns, ...]:
    return tuple(sorted(tuple(sorted(match)) for match in matches))


def as_returned(answer: Detection) -> Any:
    """An answer as an ordinary value, in which the order of cells and matches does not matter."""
    if answer.kind == "matches":
        return _sorted(answer.value)
    if answer.kind in ("cells", "nonzero"):
        return tuple(sorted(answer.value))
    return answer.value[0] if answer.kind == "cell" else answer.raw if answer.kind == "nonsense" else answer.value
