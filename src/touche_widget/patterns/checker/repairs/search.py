"""Trying edits until a copy of the function is right."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice, product
from typing import NamedTuple, TypeAlias

from . import conditions, flow, indices, numbers
from .edit import VAGUE, Edit, Tools, with_habits
from .program import Program
from .retest import Retest

_Edits: TypeAlias = tuple[Edit, ...]

EDITORS = (*flow.EDITORS, *conditions.EDITORS, *numbers.EDITORS, *indices.EDITORS)
CPU_SECONDS = 2.5
MOST_STEPS = 4
CASES_TO_CHOOSE_BY = 80
COPIES_AT_ONCE = 16
SPARE_LAPS = 2000
SLIPS = ("number", "operator", "bound", "range")
"""Kinds of edit that mend a slip of the pen. An edit to another line can often make up for such a slip."""


class Repair(NamedTuple):
    """The record of a search. With all the `edits`, a copy is right on the case shown, and without any one it is worse.

    Of all the `cases`, it still fails those whose numbers are `left`. It spoils none. Each of the `others`,
    alone and in the place of all the edits, makes a copy right on all cases too.
    """

    edits: _Edits
    cases: int
    left: Sequence[int] = ()
    others: _Edits = ()


class RepairSearch:
    """Looks for edits of the `first` kinds before others, or with `only`, for no others.

    `pawns` is the size of a match, if the function looks for a shape.
    """

    def __init__(
        self,
        program: Program,
        retest: Retest,
        first: Collection[str] = (),
        only: bool = False,
        pawns: int | None = None,
    ) -> None:
        self.program = program
        self.retest = retest
        self.first = first
        self.only = only
        self.rivals: set[str] = set()  # kinds of edit that seemed to help, or that there was no time to try
        self._tools = Tools(pawns)
        self._most_laps = SPARE_LAPS
        self._traps: list[int] = []  # cases that earlier copies spoilt, to try first
        self._stop = time.process_time() + min(CPU_SECONDS, retest.budget.seconds_left)

    def run(self) -> Repair | None:
        """Step after step, each of which must mend a case and spoil none. If that ends short, the first step alone."""
        if not self.program.sources or not self._is_faithful():
            return None
        retest, made, left, halfway = self.retest, _Edits(), sorted(self.retest.failed), None
        for _ in range(MOST_STEPS):
            step = self._step(retest, made, left)
            # With a few edits that each mend one case, nearly anything can be made to pass.
            if step is None or ((made or step[1]) and len(left) - len(step[1]) < 2):
                break
            made, left = step
            if not left:
                needed = self._needed(made, left)
                if halfway and len(needed) > 1 and any(self._other_ways(needed, (edit,)) for edit in needed):
                    return None  # A hint with a choice for each of several edits would help nobody.
                return Repair(needed, len(retest.cases), others=self._other_ways(needed, needed))
            halfway = halfway or step
            retest = retest._replace(shown=retest.cases[left[0]])
        if halfway is None or self._could_go_further(*halfway):
            return None
        return Repair(self._needed(*halfway), len(retest.cases), halfway[1])

    @cached_property
    def _candidates(self) -> list[_Edits]:
        def is_allowed(edit: Edit) -> bool:
            fits = self._tools.pawns is not None or not edit.needs_a_shape
            return fits and (edit.kind in self.first or not self.only) and not self.program.is_given(edit.at)

        found = [edits for editor in EDITORS for edits in with_habits(filter(is_allowed, editor(self.program)))]
        return sorted(found, key=lambda edits: (edits[0].kind not in self.first, edits[0].kind in VAGUE))

    def _step(self, retest: Retest, made: _Edits, failed: list[int]) -> tuple[_Edits, list[int]] | None:
        """The best further edits that put one case right and spoil no other, and the cases that are still wrong."""
        failing, hopeful = set(failed), []
        waiting = [edits for edits in self._candidates if not self._overlap(made, edits)]
        for edits in self._mending(retest, made, waiting):
            left = self._failures(edits, failing, enough=CASES_TO_CHOOSE_BY)
            if left == []:
                return edits, left
            if left is not None:
                hopeful.append((len(left), edits))
                self.rivals.add(edits[-1].kind)
        for _, edits in sorted(hopeful, key=lambda pair: pair[0])[:3]:
            if (left := self._failures(edits, failing)) is not None:
                return edits, left
        return None

    def _mending(self, retest: Retest, made: _Edits, waiting: Sequence[_Edits]) -> Iterator[_Edits]:
        """The ways to go on from the edits that were made, with which the case that is shown comes right."""
        for start in range(0, len(waiting), COPIES_AT_ONCE):
            if time.process_time() > self._stop:
                self.rivals |= {edits[0].kind for edits in waiting[start:]}
                return
            some = [(*made, *edits) for edits in waiting[start : start + COPIES_AT_ONCE]]
            verdicts = retest.right_on_shown([self._copy(edits, self._most_laps) for edits in some])
            yield from (edits for edits, is_right in zip(some, verdicts, strict=True) if is_right)

    def _overlap(self, made: _Edits, more: _Edits) -> bool:
        """A second edit to a line might undo the first, or add to it, and then what the first says would be false."""
        place = self.program.place
        return any(place(one.at) == place(other.at) for one, other in product(made, more))

    def _failures(self, edits: _Edits, failing: Collection[int], enough: int | None = None) -> list[int] | None:
        """The cases that a copy gets wrong, or `None` if one of them was right before.

        If it gets any wrong, `enough` cases will do. That it gets none wrong is said only after all cases.
        """
        cases, traps, left = self.retest.cases, len(self._traps), list[int]()
        order = [*self._traps, *range(len(cases))]
        verdicts = self.retest.verdicts(self._copy(edits), (cases[number] for number in order))
        for count, (number, is_right) in enumerate(zip(order, verdicts, strict=True), -traps):
            if not is_right and number not in failing:
                if count >= 0:
                    self._traps.append(number)
                return None
            if not is_right and count >= 0:
                left.append(number)
            if left and enough is not None and count >= enough:
                break
        if not left and not all(self.retest.verdicts(self._copy(edits), self.retest.held_back)):
            return None
        return left

    def _needed(self, edits: _Edits, left: Collection[int]) -> _Edits:
        """Without the edits that make no difference, since their lines have no mistake."""
        for spare in edits[::-1]:
            others = tuple(edit for edit in edits if edit is not spare)
            if others and self._mends_shown(others) and self._failures(others, set(left)) == left:
                edits = others
        return edits

    def _other_ways(self, edits: _Edits, doubted: _Edits) -> _Edits:
        """Edits to other lines that each do as well as the `doubted` ones. Nothing tells then which line is wrong."""
        rest, others = tuple(edit for edit in edits if edit not in doubted), _Edits()
        waiting = [each for each in self._candidates if len(each) == 1 and each[0].kind in SLIPS]
        for tried in self._mending(self.retest, rest, [each for each in waiting if not self._overlap(edits, each)]):
            if not self._overlap(others, tried[-1:]) and self._failures(tried, ()) == []:
                others += tried[-1:]
        return others

    def _could_go_further(self, edits: _Edits, left: list[int]) -> bool:
        """Would a larger amount mend more? Then the amount of this edit is only where the search stopped."""
        for edit in edits:
            if edit.further is not None:
                others = tuple(other._replace(changes=edit.further) if other is edit else other for other in edits)
                if any(self.retest.verdicts(self._copy(others), (self.retest.cases[number] for number in left))):
                    return True
        return False

    def _is_faithful(self) -> bool:
        """Does a copy without edits do as the function does? It will not if the file was changed since it was run."""
        retest = self.retest
        twin = partial(self._tools.calling, self.program.compiled({}, {"_tools": self._tools}, whole=True), None)
        passed = (case for number, case in enumerate(retest.cases) if number not in retest.failed)
        if any(retest.verdicts(twin, [retest.shown])):
            return False
        self._most_laps += 50 * self._tools.laps
        return all(retest.verdicts(twin, islice(passed, 8)))

    def _mends_shown(self, edits: _Edits) -> bool:
        return all(self.retest.right_on_shown([self._copy(edits)]))

    def _copy(self, edits: _Edits, most_laps: int | None = None) -> Callable[..., object]:
        changes = {node: new for edit in edits for node, new in edit.changes.items()}
        try:
            function = self.program.compiled(changes, {"_tools": self._tools})
        except (SyntaxError, ValueError, RecursionError):  # Not every edit makes sense in every place.
            return _broken
        return partial(self._tools.calling, function, most_laps)


def _broken(*_arguments: object) -> None:
    raise SyntaxError
