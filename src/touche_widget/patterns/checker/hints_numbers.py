"""Hints for a detector whose idea is right, but whose numbers are not: their type, their order or the board's size."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product

from ...engine.messages import Message
from ...engine.squares import Cell
from ..matches import extent
from .evidence import Evidence

STANDARD_SIZE = (12, 12)


def adds_bools(evidence: Evidence) -> Message | None:
    if not evidence.cured_by([evidence.failure], int):
        return None
    if evidence.examiner.passes((verdict.mask for verdict in evidence.verdicts), int):
        return Message(
            "hint_adds_bools",
            "It passes every board when the mask holds integers, so it does arithmetic on numpy bools, where "
            "True + True is True, not 2. Start with mask = mask.astype(int).",
        )
    return Message(
        "hint_adds_bools_and_more",
        "It passes this board when the mask holds integers, so it does arithmetic on numpy bools, where True + True "
        "is True, not 2. Start with mask = mask.astype(int), and check again: there is another mistake too.",
    )


def overflows(evidence: Evidence) -> Message | None:
    if (
        isinstance(evidence.failure.trial.call.exception, OverflowError)
        or _fails_past_a_word(evidence)
        or evidence.cured_by(evidence.some_failures, int, object)
    ):
        return Message(
            "hint_overflow",
            "The bits seem to overflow: numpy's integers hold 8 to 64 bits, so a shift loses the squares after "
            "that. Python's own integers have no limit: write int(mask[row, column]) << int(index).",
        )
    return None


def _fails_past_a_word(evidence: Evidence) -> bool:
    """Are the placements that fail those that reach past bit 32 or 64, for some way to number the squares?"""
    if evidence.shape is None or not evidence.alone:
        return False
    if evidence.size[1] > 10 and all(v.ok == (extent(pawns)[1] <= 8) for pawns, v in evidence.alone.items()):
        return True  # Each row was packed into a byte.
    for bits, padding, axis in product((64, 32), (0, 1), (0, 1)):
        stride = evidence.size[1 - axis] + padding
        reach = {pawns: max(cell[axis] * stride + cell[1 - axis] for cell in pawns) for pawns in evidence.alone}
        # The last bit of a word is its sign, and may go either way.
        before = [verdict.ok for pawns, verdict in evidence.alone.items() if reach[pawns] < bits - 1]
        after = [verdict.ok for pawns, verdict in evidence.alone.items() if reach[pawns] >= bits]
        more_than_an_edge = bits // stride < evidence.size[axis] - 2
        if before and all(before) and sum(after) < len(after) / 10 and more_than_an_edge:
            return True
    return False


def is_true(evidence: Evidence) -> Message | None:
    if not evidence.cured_by(evidence.some_failures, object):
        return None
    return Message(
        "hint_is_true",
        "It passes when the mask holds Python's own True and False. numpy's True is another object, so "
        "`mask[row, column] is True` never holds. Write `if mask[row, column]:`.",
    )


def assumes_a_size(evidence: Evidence) -> Message | None:
    rows, columns = size = evidence.size
    if size == STANDARD_SIZE or evidence.handles(size):
        return None
    if rows != columns and evidence.handles((rows, rows)) and evidence.handles((columns, columns)):
        return Message(
            "hint_height_as_width",
            "It works on square boards, but not on {rows} × {columns}, so the height is used as the width, or the "
            "other way round. Take both from the mask: height, width = mask.shape. len(mask) is the height only.",
            rows=rows,
            columns=columns,
        )
    if evidence.handles(STANDARD_SIZE) and not evidence.handles((13, 13)):
        return Message(
            "hint_fixed_size",
            "It works on 12 × 12, but not on {rows} × {columns}, so the size seems to be written into the code. "
            "Take it from the mask: height, width = mask.shape.",
            rows=rows,
            columns=columns,
        )
    if min(size) < 5 and evidence.handles((max(5, rows), max(5, columns))):
        return Message(
            "hint_small_board",
            "It works on larger boards, but not on {rows} × {columns}. Skip a kernel that does not fit on the board.",
            rows=rows,
            columns=columns,
        )
    return None


def swaps_rows_and_columns(evidence: Evidence) -> Message | None:
    if not _right_after(evidence, lambda cell: (cell[1], cell[0])):
        return None
    return Message(
        "hint_swapped",
        "Its answers are right with rows and columns swapped. A cell is (row, column), as in mask[row, column]: "
        "first down and then across, not (x, y).",
    )


def is_shifted(evidence: Evidence) -> Message | None:
    failure = evidence.failure
    if not failure.missed or not failure.extra:
        return None
    down, right = (given - true for given, true in zip(failure.extra[0][0], failure.missed[0][0], strict=True))
    if not _right_after(evidence, lambda cell: (cell[0] - down, cell[1] - right)):
        return None
    return Message(
        "hint_shifted",
        "It finds the matches, but reports them {down} down and {right} to the right of where they are. Count from 0, "
        "and from the window's top-left corner. scipy.ndimage puts each score at the window's centre.",
        down=down,
        right=right,
    )


def _right_after(evidence: Evidence, repair: Callable[[Cell], Cell]) -> bool:
    """Would this change to each reported cell put the minimal board right, and most other failures?"""
    cured = []
    for trial in (verdict.trial for verdict in evidence.some_failures):
        answer = trial.answer
        if answer is not None and answer.kind == "matches":
            answer = answer._replace(value=tuple(tuple(map(repair, match)) for match in answer.value))
        elif answer is not None and answer.kind in ("cell", "cells"):
            answer = answer._replace(value=tuple(map(repair, answer.value)))
        cured.append(evidence.examiner.judge.verdict(trial._replace(call=trial.call._replace(value=answer))).ok)
    return cured[0] and sum(cured) > len(cured) / 2
