"""An exercise that the checker of `patterns.check` judges."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ... import patterns
from ...engine.shapes import Shape
from ...patterns.callee import Callee, LocalFunction
from ...patterns.checker.checking import check_detector, checked_sizes, is_right_detector, mark_detector
from ...patterns.checker.report import Report, in_a_lesson
from ...patterns.trial_boards import seeded
from ..result import Result, solved, without_credit, wrong
from ..showing import shown
from ..student_code import Signature

LARGE = (14, 13)
SECONDS = 60.0
"""Far more than a right answer needs on a slow computer. In a browser, nothing else would end a very slow one."""
_DEFAULTS = {"returns": None, "sizes": ((12, 12),), "reference": None, "seed": 0, "time_limit": 1.0, "budget": SECONDS}
OPTIONS = tuple(_DEFAULTS)


@dataclass(frozen=True)
class Detector:
    """Solved by a detector that is right on every board, and its author's own work. See `Checks.detector`."""

    shape: Shape | str | None
    options: Mapping[str, Any]
    spot_check: bool = False
    must_use: str = ""

    def mark(self, callee: Callee, signature: Signature, seed: int) -> Result:
        return self._result(mark_detector(callee, self.shape, **self._options(seed)), callee, seed)

    def explain(
        self, function: Callable[..., object], signature: Signature, seed: int, given: frozenset[str]
    ) -> Result:
        report = check_detector(function, self.shape, **self._options(seed), given=given)
        return self._result(report, LocalFunction(function), seed)

    def passes(self, function: Callable[..., object], seed: int) -> bool:
        """The verdict alone, as quickly as it can be had."""
        if not is_right_detector(function, self.shape, **self._options(seed)):
            return False
        return not self.spot_check or self._miss_on_a_large_board(LocalFunction(function), seed) is None

    def _options(self, seed: int) -> dict[str, Any]:
        options: dict[str, Any] = {**_DEFAULTS, **self.options}
        if seed:
            options["seed"] = (options["seed"] + seed) % 2**32
        return options

    def _result(self, report: Report, callee: Callee, seed: int) -> Result:
        report = in_a_lesson(report, "")
        size = min(checked_sizes(self._options(seed)["sizes"], None), key=math.prod)
        example = [seeded(0).random_sample(size) < 0.7 if report.mask is None else report.mask]
        if report.ok and not report.borrowed:
            if self.spot_check and (miss := self._miss_on_a_large_board(callee, seed)) is not None:
                return miss
            return solved(
                f"It is right on all {sum(group.total for group in report.groups.values()):,} boards.", example
            )
        if report.mask is None and not report.borrowed:
            return without_credit(wrong("", example=example, report=report), "cannot be checked", "")
        mistake = report.mistake if report.proven or report.ok else None
        # The report's finding quotes the line of an error, which no other student shares.
        error = str(report.error.fields.get("kind", "")) if report.error else ""
        finding = f"It fails with {error}." if error else report.finding or report.hint
        details = {"finding": finding, "heading": report.heading, "mistake": mistake, "error": error}
        return wrong("", report.credit, example, report=report, **details)

    def _miss_on_a_large_board(self, callee: Callee, seed: int) -> Result | None:
        for mask in seeded(seed).random_sample((3, *LARGE)) < 0.6:
            [call] = callee.calls([(mask,)], SECONDS)
            found = len(call.value) if hasattr(call.value, "__len__") else call.value
            if found != (expected := int(patterns.count(mask, Shape.of(self.shape)))):
                finding = f"It is right on the small boards, but not on one of {LARGE[0]} × {LARGE[1]}."
                seen = call.error or f"There are {expected} matches, and it finds {found}."
                reason = f"{finding} {seen} Does it take the size from mask.shape?"
                return wrong(reason, 0.5, [mask], listing=(("mask", shown(mask)),), finding=finding, heading=finding)
        return None
