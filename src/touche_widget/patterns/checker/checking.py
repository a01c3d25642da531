"""`check`: the whole examination of a detector."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from ...engine.errors import BadInput
from ...engine.shapes import Shape
from ..answers import Answer, check_callable
from ..guard import checked_time_limit
from ..masks import Mask, Size, as_size
from ..practice import Board, boards_for, placements, seeded
from ..progress import Progress
from .evidence import Evidence, Examiner
from .exercise import FORMS, Exercise, Form, fitting_form
from .hints import hint_for
from .report import Group, Report
from .shrinking import shrink
from .trials import Candidate, Trial
from .verdicts import Judge, Verdict, plain, same

LARGEST_SIDE = 32
MOST_SIZES = 16
MOST_HANGS = 2
MOST_HANGS_WHILE_SHRINKING = 30


def check(
    detector: Callable[[Any], object],
    shape: Shape | str | None = None,
    returns: Form | None = None,
    sizes: Sequence[Size] = ((12, 12),),
    reference: Callable[[Any], object] | None = None,
    seed: int = 0,
    time_limit: float | None = 1.0,
) -> Report:
    """Try a detector on thousands of boards; if it is wrong, report the smallest such board and the likely mistake.

    returns: demand "bool", "count", "corners" or "matches"; by default any of them will do.
    sizes: the (rows, columns) of the boards.
    reference: a function that gives the right answers, for an exercise of your own.
    time_limit: seconds for each board.

    >>> def squares(mask):
    ...     return [(r, c) for r in range(10) for c in range(11) if mask[r : r + 2, c : c + 2].all()]
    >>> report = check(squares, "square")
    >>> report.ok, report.missed
    (False, [<square: a11 b11 a12 b12>])
    >>> print(report.hint)
    It misses matches at the bottom edge, and finds them elsewhere: probably an off-by-one. ...
    """
    check_callable("detector", detector)
    if reference is not None:
        check_callable("reference", reference)
    goal = None if shape is None and reference is not None else Shape.of(shape)
    _check_returns(returns, goal if reference is None else None)
    seconds = checked_time_limit(time_limit)
    boards = boards_for(goal, checked_sizes(sizes, goal), seeded(seed))
    exercise, candidate = Exercise(goal, reference, seconds), Candidate(detector, seconds)

    with Progress() as progress:
        truths: list[Answer] = []
        for truth in exercise.truths([board.mask for board in boards]):
            progress.show(f"Preparing: {len(truths):,} of {len(boards):,} boards")
            truths.append(truth)
        forms = exercise.forms(returns, truths)
        trials, unsteady = _try_all(candidate, boards, truths, progress)
        form = fitting_form((trial.answer for _, trial in trials), forms)
        whole = any(truth.kind == "matches" for truth in truths)
        judge = Judge(form, returns is not None or len(forms) == 1, goal if whole else None)
        examiner = Examiner(candidate, exercise, judge, forms, progress)

        totals = Counter(board.group for board in boards)
        verdicts: dict[str, list[Verdict]] = {group: [] for group in totals}
        for group, trial in trials:
            verdicts[group].append(judge.verdict(trial))
        groups = {name: Group(sum(v.ok for v in verdicts[name]), total) for name, total in totals.items()}
        failures = [verdict for group in verdicts.values() for verdict in group if not verdict.ok]
        if unsteady is not None:
            failure, minimal = judge.verdict(unsteady)._replace(fault="unsteady"), not unsteady.mask.any()
        elif failures:
            failure, minimal = _smallest(examiner, failures, [trial for _, trial in trials])
        else:
            return Report(goal, form, groups, sorted(candidate.borrowed))
        geometry = goal if reference is None or _finds_the_shape(exercise, judge, verdicts) else None
        hint = hint_for(Evidence(examiner, failure, geometry, verdicts))
        return Report(goal, form, groups, sorted(candidate.borrowed), failure, hint, minimal)


def _try_all(
    candidate: Candidate, boards: list[Board], truths: list[Answer], progress: Progress
) -> tuple[list[tuple[str, Trial]], Trial | None]:
    """The trials with their groups, and the one that shows the detector to be unsteady, if any.

    A board on which it hangs ends that group, and a second one ends the check. So does being unsteady, since a list
    that is kept between calls would grow without end.
    """
    trials: list[tuple[str, Trial]] = []
    hangs = 0
    for group, members in groupby(zip(boards, truths, strict=True), key=lambda pair: pair[0].group):
        for trial in candidate.attempts((board.mask, truth) for board, truth in members):
            progress.show(f"Checking: {len(trials):,} of {len(boards):,} boards")
            trials.append((group, trial))
            if trial.never_ends:
                hangs += 1
                break
        first = trials[0][1]
        if first.answer is not None and not first.never_ends:
            again = candidate.attempt(first.mask, first.truth)
            if not _alike(first, again):
                return trials, again
        if hangs == MOST_HANGS:
            break
    return trials, None


def _alike(first: Trial, second: Trial) -> bool:
    a, b = first.answer, second.answer
    if a is None or b is None:
        return second.call.timed_out
    return a.kind == b.kind and (a.kind == "nonsense" or same(plain(a), plain(b)))


def _smallest(examiner: Examiner, failures: list[Verdict], trials: list[Trial]) -> tuple[Verdict, bool]:
    """A minimal failure, grown from the one with the fewest pawns."""
    start = min(failures, key=lambda verdict: int(verdict.mask.sum()))
    if not start.trial.never_ends and examiner.retry(start.mask).ok:
        return start._replace(fault="unsteady"), False
    # Each hang costs the whole time limit, so shrink with a shorter one, and confirm the result with the real one.
    full_limit = examiner.candidate.time_limit
    usual = max((trial.call.seconds for trial in trials if not trial.never_ends), default=0)
    for limit in (min(full_limit, max(0.1, 5 * usual)), full_limit):
        hangs = 0

        def retry(mask: Mask, limit: float = limit) -> Verdict | None:
            nonlocal hangs
            if hangs == MOST_HANGS_WHILE_SHRINKING:
                return None
            verdict = examiner.retry(mask, limit=limit)
            hangs += verdict.trial.never_ends
            return verdict

        failure, minimal = shrink(start, retry)
        if limit < full_limit and failure is not start and failure.trial.call.timed_out:
            failure = examiner.retry(failure.mask)
        if not failure.ok:
            break
    return failure, minimal


def _finds_the_shape(exercise: Exercise, judge: Judge, verdicts: dict[str, list[Verdict]]) -> bool:
    """Does the reference just find the shape? Only then do the hints about shapes apply."""
    if exercise.shape is None or judge.form == "value":
        return False
    corners_apply = judge.form == "corners" and len(exercise.shape.orientations) == 1
    judge = judge._replace(shape=exercise.shape if corners_apply else None)
    return all(
        judge.in_form(Answer("matches", exercise.standing(verdict.mask))) == judge.in_form(verdict.trial.truth)
        for group in verdicts.values()
        for verdict in group
    )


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
        raise BadInput("shape_never_fits", "The shape {shape} fits on none of these sizes.", shape=shape)
    return checked
