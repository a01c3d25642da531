"""Trying a detector on every board. Only a small mark is kept of each answer, since a wrong one can be huge."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...support.progress import Progress
from ..answers import Detection, DetectionKind, read_answer
from ..callee import Callee
from ..masks import Mask, Size
from ..trial_boards import TrialBoard
from ..values import same
from .board_sets import BoardSet
from .budget import OutOfBudget, TimeBudget, ample_limit
from .comparing import AnswerForm, Trial, amount, as_returned
from .right_answers import Form, RightAnswers

MOST_HANGS = 2
COUNTED_IF_LATE = 100


class BoardMark(NamedTuple):
    """How the detector did on one board."""

    number: int  # of the board, in the order in which they were made
    board: TrialBoard
    truth: Detection
    kind: DetectionKind | None  # None if it gave no answer
    said: float  # how many matches the answer claims
    digest: int  # the same for equal answers
    right_as: tuple[Form, ...]
    never_ends: bool
    printed: bool
    seconds: float

    @property
    def mask(self) -> Mask:
        return self.board.mask

    @property
    def size(self) -> Size:
        return self.mask.shape[0], self.mask.shape[1]

    @property
    def due(self) -> float:
        """How many matches there are."""
        return amount(self.truth.value)


class Marking:
    """The `marks` so far, and the trial that showed the detector to be `unsteady`, if any."""

    def __init__(
        self,
        callee: Callee,
        budget: TimeBudget,
        right_answers: RightAnswers,
        answer_forms: Sequence[AnswerForm],
        progress: Progress,
    ) -> None:
        self.callee = callee
        self.budget = budget
        self.right_answers = right_answers
        self.answer_forms = answer_forms
        self.progress = progress
        self.marks: list[BoardMark] = []
        self.unsteady: Trial | None = None
        self.wrong: dict[Form, Trial] = {}  # in each form, the failure with the fewest pawns
        self._ranks: dict[Form, tuple[int, int]] = {}
        self._ran_out = False

    def run(self, boards: BoardSet, kept_for_the_cause: float | None) -> None:
        """Try the boards. Once it is known to be wrong, stop while so many seconds are left, or with `None`, at once.

        A second hang ends the check. So does being unsteady, since a list that is kept between calls would grow
        without end.
        """
        turns = list(_with_repeats(len(boards.truths)))
        inputs = ((boards.boards[boards.order[turn]].mask,) for turn in turns)
        first: Trial | None = None
        hangs = 0
        try:
            for turn, call in zip(turns, self.budget.calls(self.callee, inputs, read_answer, batch=8), strict=True):
                number = boards.order[turn]
                trial = Trial(boards.boards[number].mask, boards.truths[turn], call)
                if turn or first is None:
                    self.progress.show("boards checked", len(self.marks), len(boards.boards))
                    self._mark(number, boards.boards[number], trial)
                    first = first or trial
                elif first.answer is not None and not first.never_ends and not _alike(first.answer, trial):
                    self.unsteady = trial
                    return
                hangs += trial.never_ends
                if hangs == MOST_HANGS:
                    return
                is_wrong = len(self.wrong) == len(self.answer_forms)
                if is_wrong and (kept_for_the_cause is None or self.budget.seconds_left < kept_for_the_cause):
                    raise OutOfBudget
        except OutOfBudget:
            self._ran_out = len(self.marks) < len(boards.boards)

    def counted_marks(self) -> list[BoardMark]:
        """Those that earn credit. How far it got before the time ran out is partly luck, so then only the first do."""
        if not self._ran_out:
            return self.marks
        return self.marks[:COUNTED_IF_LATE] if len(self.marks) >= COUNTED_IF_LATE else []

    @cached_property
    def short_limit(self) -> float:
        slowest = max((mark.seconds for mark in self.marks if not mark.never_ends), default=0)
        return ample_limit(slowest, self.budget.time_limit)

    def trial(self, mask: Mask, limit: float | None = None) -> Trial:
        """Ask about one more board."""
        (truth,) = self.right_answers.truths([mask], self.budget)
        return Trial(mask, truth, next(self.budget.calls(self.callee, [(mask,)], read_answer, limit)))

    def _mark(self, number: int, board: TrialBoard, trial: Trial) -> None:
        right_as = tuple([each.form for each in self.answer_forms if each.accepts(trial)])
        if len(right_as) < len(self.answer_forms):
            rank = int(np.count_nonzero(board.mask)), number
            for form in (each.form for each in self.answer_forms if each.form not in right_as):
                if form not in self._ranks or rank < self._ranks[form]:
                    self._ranks[form], self.wrong[form] = rank, trial
        answer, call = trial.answer, trial.call
        kind, value = (answer.kind, answer.value) if answer else (None, None)
        digest = hash(value.tobytes() if isinstance(value, np.ndarray) else value)
        conduct = trial.never_ends, bool(call.printed), call.seconds
        self.marks.append(BoardMark(number, board, trial.truth, kind, amount(value), digest, right_as, *conduct))


def _with_repeats(boards: int) -> Iterator[int]:
    """0, 1, 2 and so on, with the first board again after 1, 2, 4, 8, ... boards, and at the end."""
    for turn in range(boards):
        yield turn
        if (turn + 1).bit_count() == 1 or turn + 1 == boards:
            yield 0


def _alike(answer: Detection, again: Trial) -> bool:
    if again.answer is None:
        return again.call.timed_out
    return answer.kind == again.answer.kind and (
        answer.kind == "nonsense" or same(as_returned(answer), as_returned(again.answer))
    )


def is_constant(marks: Iterable[BoardMark]) -> bool:
    """Are all the answers the same? Boards on which it gave none do not count."""
    return len({mark.digest for mark in marks if mark.kind is not None}) <= 1
