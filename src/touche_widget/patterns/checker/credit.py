"""How much of the marks a wrong detector has earned."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from ..masks import Size
from .marking import BoardMark, is_constant
from .right_answers import Form

MOST_FOR_A_MISS = 0.9
FOR_NOTICING = 0.5


def credit_for_a_miss(marks: Sequence[BoardMark], form: Form, boards: int) -> float:
    """Each size counts equally. Boards that were not tried earn nothing."""
    by_size: dict[Size, list[BoardMark]] = defaultdict(list)
    for mark in marks:
        by_size[mark.size].append(mark)
    if is_constant(marks):
        return 0.0
    shares = [(_share(some, form), _answers_differ(some)) for some in by_size.values()]
    # On a size where every board has the same right answer, a constant would earn it all.
    usual = fmean([share for share, telling in shares if telling] or [1.0])
    earned = fmean(share if telling else min(share, usual) for share, telling in shares)
    return MOST_FOR_A_MISS * earned * len(marks) / boards


def _answers_differ(marks: list[BoardMark]) -> bool:
    return len({repr(mark.truth.value) for mark in marks[:200]}) > 1


def _share(marks: list[BoardMark], form: Form) -> float:
    """A product, so that neither saying yes too often nor saying it too seldom can earn much.

    Most boards that were made to hold no match have too few pawns for one, so the random ones count separately.
    """
    if is_constant(marks) and _answers_differ(marks):
        return 0.0
    scores: dict[str, list[float]] = defaultdict(list)
    for mark in marks:
        part = "a match" if mark.due else "none, random" if mark.board.group == "random" else "none, made"
        noticed = mark.due and mark.said and form != "value"
        scores[part].append(1.0 if form in mark.right_as else FOR_NOTICING if noticed else 0.0)
    share = 1.0
    for some in scores.values():
        share *= fmean(some)
    return share
