"""`check`: the whole examination of a detector."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...engine.shapes import Shape
from ...support.errors import BadInput
from ...support.progress import Progress
from ...user_code.guard import checked_time_limit
from ..answers import check_callable
from ..callee import Callee, LocalFunction
from ..masks import Size, as_size
from ..trial_boards import TrialBoard, placements
from .board_sets import BoardSet, board_set, lasting_board_set
from .budget import TimeBudget
from .comparing import AnswerForm
from .credit import credit_for_a_miss
from .diagnosis import diagnosis_of, too_slow
from .evidence import Evidence
from .marking import BoardMark, Marking
from .report import Group, Report
from .right_answers import FORMS, Form, form_of
from .shrinking import smallest_failure
from .sizes import LARGEST_SIDE

MOST_SIZES = 16
BUDGET_FOR_THE_REFERENCE = 0.6
BUDGET_FOR_THE_CAUSE = 0.3


def check(
    detector: Callable[[Any], object],
    shape: Shape | str | None = None,
    returns: Form | None = None,
    sizes: Sequence[Size] = ((12, 12),),
    reference: Callable[[Any], object] | None = None,
    seed: int = 0,
    time_limit: float | None = 1.0,
    budget: float | None = None,
) -> Report:
    """Try a detector on thousands of boards; if it is wrong, report the smallest such board, and what goes wrong.

    returns: demand "bool", "count", "corners" or "matches"; by default any of them will do.
    sizes: the (rows, columns) of the boards.
    reference: a function that gives the right answers, for an exercise of your own.
    time_limit: seconds for each board.
    budget: seconds for all boards together.

    >>> def squares(mask):
    ...     return [(r, c) for r in range(10) for c in range(11) if mask[r : r + 2, c : c + 2].all()]
    >>> report = check(squares, "square")
    >>> report.ok, report.missed
    (False, [<square: a11 b11 a12 b12>])
    >>> print(report.finding)
    On boards with just one match, it misses every match that starts in row 10. That is at the bottom edge.
    """
    options = _Options(shape, returns, sizes, reference, seed, time_limit, budget)
    return check_detector(detector, **options._asdict())


class _Options(NamedTuple):
    """The arguments of `check` after the detector."""

    shape: Shape | str | None
    returns: Form | None = None
    sizes: Sequence[Size] = ((12, 12),)
    reference: Callable[[Any], object] | None = None
    seed: int = 0
    time_limit: float | None = 1.0
    budget: float | None = None

    def time_budget(self) -> TimeBudget:
        return TimeBudget(checked_time_limit(self.time_limit), _checked_budget(self.budget))

    def goal_and_sizes(self) -> tuple[Shape | None, tuple[Size, ...]]:
        goal = _checked_goal(self.shape, self.returns, self.reference)
        return goal, tuple(checked_sizes(self.sizes, goal))

    def lasting_boards(self) -> BoardSet:
        return lasting_board_set(*self.goal_and_sizes(), self.seed, self.reference, checked_time_limit(self.time_limit))


def check_detector(
    detector: Callable[[Any], object], shape: Shape | str | None = None, given: Collection[str] = (), **arguments: Any
) -> Report:
    """`check` for a lesson. No hint blames a line in `given`: those were handed to the student, and are right."""
    check_callable("detector", detector)
    options = _Options(shape, **arguments)
    allowed = options.time_budget()
    with Progress() as progress:
        if options.reference is None:
            boards = options.lasting_boards()
        else:  # In a notebook, a reference may answer differently the next time: its helpers can change.
            share = TimeBudget(allowed.time_limit, BUDGET_FOR_THE_REFERENCE * allowed.seconds_left)
            boards = board_set(*options.goal_and_sizes(), options.seed, options.reference, share, progress)
            allowed.seconds_left -= boards.seconds
        return _report(LocalFunction(detector), boards, options, allowed, progress, detector, given)


def mark_detector(callee: Callee, shape: Shape | str | None = None, **arguments: Any) -> Report:
    """`check` from a detector's answers alone, so with no cause.

    The reference's answers are kept for the next call, and its time is not taken from the budget.
    """
    options = _Options(shape, **arguments)
    return _report(callee, options.lasting_boards(), options, options.time_budget(), Progress(shown=False))


def is_right_detector(detector: Callable[[Any], object], shape: Shape | str | None = None, **arguments: Any) -> bool:
    """Would `mark_detector` give it full credit? It stops at the first wrong board."""
    options, callee = _Options(shape, **arguments), LocalFunction(detector)
    boards = options.lasting_boards()
    answer_forms = list(_answer_forms(boards, options.returns).values())
    marking = Marking(callee, options.time_budget(), boards.right_answers, answer_forms, Progress(shown=False))
    marking.run(boards, kept_for_the_cause=None)
    is_wrong = marking.unsteady is not None or _form_used(marking) in marking.wrong
    return len(marking.marks) == len(boards.boards) and not is_wrong and not callee.borrowed


def _answer_forms(boards: BoardSet, returns: Form | None) -> dict[Form, AnswerForm]:
    right_answers = boards.right_answers
    forms = right_answers.forms(returns, boards.truths, complete=len(boards.truths) == len(boards.boards))
    whole = right_answers.reference is None or any(truth.kind == "matches" for truth in boards.truths)
    strict, corner_of = returns is not None or len(forms) == 1, right_answers.shape if whole else None
    return {form: AnswerForm(form, strict, corner_of) for form in forms}


def _form_used(marking: Marking) -> Form:
    used, allowed = form_of((mark.kind, mark.said) for mark in marking.marks), [f.form for f in marking.answer_forms]
    return used if used in allowed else allowed[-1]


def _report(
    callee: Callee,
    boards: BoardSet,
    options: _Options,
    budget: TimeBudget,
    progress: Progress,
    detector: Callable[[Any], object] | None = None,
    given: Collection[str] = (),
) -> Report:
    """Only with the `detector` itself is a cause looked for."""
    right_answers, total, seconds = boards.right_answers, len(boards.boards), _checked_budget(options.budget)
    answer_forms = _answer_forms(boards, options.returns)
    marking = Marking(callee, budget, right_answers, list(answer_forms.values()), progress)
    marking.run(boards, kept_for_the_cause=BUDGET_FOR_THE_CAUSE * seconds)

    marks, borrowed = marking.marks, sorted(callee.borrowed)
    form = _form_used(marking)
    complete = len(marks) == total
    groups = _groups(boards.boards, marks, form)
    report = partial(Report, detector, right_answers.shape, form, groups, borrowed, complete)
    trial = marking.unsteady or marking.wrong.get(form)
    if trial is None and complete:
        return report(credit=0.0 if borrowed else 1.0)
    if trial is None:
        return report(0.0 if borrowed else credit_for_a_miss(marks, form, total), too_slow(len(marks), total, seconds))

    failure = answer_forms[form].comparison(trial)
    if marking.unsteady is not None:
        failure, minimal = failure._replace(fault="unsteady"), not trial.mask.any()
    else:
        failure, minimal = smallest_failure(marking, answer_forms[form], failure)
    earns = not borrowed and failure.fault != "unsteady"
    credit = credit_for_a_miss(marking.counted_marks(), form, total) if earns else 0.0
    diagnosis = diagnosis_of(Evidence(marking, answer_forms[form], failure, detector, given))
    return report(credit, diagnosis, failure, minimal)


def _groups(boards: Sequence[TrialBoard], marks: list[BoardMark], form: Form) -> dict[str, Group]:
    passed = Counter(mark.board.group for mark in marks if form in mark.right_as)
    return {name: Group(passed[name], total) for name, total in Counter(board.group for board in boards).items()}


def _checked_goal(shape: Shape | str | None, returns: object, reference: object) -> Shape | None:
    if reference is not None:
        check_callable("reference", reference)
    goal = None if shape is None and reference is not None else Shape.of(shape)
    _check_returns(returns, goal if reference is None else None)
    return goal


def _checked_budget(budget: object) -> float:
    try:
        return checked_time_limit(budget)
    except BadInput:
        raise BadInput(
            "bad_budget", "budget is a number of seconds above 0, or None, not {value!r}.", value=budget
        ) from None


def _check_returns(returns: object, shape: Shape | None) -> None:
    if returns is not None and not (isinstance(returns, str) and returns in FORMS):
        raise BadInput(
            "bad_returns", 'returns is "bool", "count", "corners", "matches" or None, not {value!r}.', value=returns
        )
    if returns == "corners" and shape is not None and len(shape.orientations) > 1:
        raise BadInput(
            "corners_ambiguous",
            'The shape {shape} has {count} orientations, which a corner cannot tell apart. Use returns="matches".',
            shape=shape,
            count=len(shape.orientations),
        )


def checked_sizes(sizes: Any, shape: Shape | None) -> list[Size]:
    """Read a list of sizes, or a single one."""
    listed = list(sizes) if isinstance(sizes, list | tuple) else [sizes]
    if listed and all(isinstance(number, int | np.integer) for number in listed):
        listed = [sizes]
    if not 0 < len(listed) <= MOST_SIZES:
        raise BadInput(
            "bad_sizes", "sizes is a list of 1 to {most} sizes, such as [(12, 12), (6, 9)].", most=MOST_SIZES
        )
    checked = list(dict.fromkeys(as_size(size, LARGEST_SIDE) for size in listed))
    if shape is not None and not any(placements(shape, size) for size in checked):
        raise BadInput("shape_never_fits", "The shape '{shape}' fits on none of these sizes.", shape=shape)
    return checked
