"""Experiments with boards of other sizes."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cache, partial
from itertools import product

import numpy as np

from ...engine.shapes import SHAPES
from ...support.errors import BadInput
from ..masks import Mask, Size
from ..matches import extent
from ..trial_boards import boards_for, landmarks, mask_of, placements, seeded
from .causes import Cause
from .evidence import Evidence, spread
from .findings.finding import size_in_words
from .repairs.retest import Case

STANDARD = (12, 12)
CONNECT_FOUR = ((6, 7), (7, 6))
WELL_KNOWN = (STANDARD, *CONNECT_FOUR, (3, 3), (8, 8), (15, 15))
LARGEST_SIDE = 32
MOST_BOARDS = 4000
MOST_NUMBERS = 6


def other_sizes(evidence: Evidence) -> Cause | None:
    copes = cache(partial(_copes, evidence))
    rows, columns = size = evidence.size
    if copes(size):  # A mistake that needs a special board might go unseen on another size by luck.
        return None
    here, squares = size_in_words(size), [(side, side) for side in (rows, columns, max(size) + 1)]
    if (
        rows != columns
        and _fits(evidence, (columns, rows))
        and copes((columns, rows))
        and not all(map(copes, squares))
        and _is_right(evidence, (columns, rows))
    ):
        return Cause(
            "height_as_width",
            f"It is right on {columns} × {rows}, but this board has {rows} rows and {columns} columns. So it has rows "
            "and columns swapped: the row comes first, as in mask[row][column]. mask.T is the board turned that way.",
        )
    # Both squares, and a larger one, since one of them may be too small to show anything.
    if rows != columns and all(map(copes, squares)) and _is_right(evidence, squares[-1]):
        text = f"It is right on square boards, but not on {here}, so it mixes up the height and the width."
        # Using the longer side for both would pass on this size too.
        turned = _plain_cases(evidence, (columns, rows))
        return Cause("height_as_width", text, mended_by=("swapped", "height_as_width"), held_back=turned)
    for other in _candidates(evidence):
        # A size that is written into the code is the largest that works, and as a rule also the smallest.
        taller, wider = (other[0] + 1, other[1]), (other[0], other[1] + 1)
        larger = [each for each, differs in ((taller, other[0] != rows), (wider, other[1] != columns)) if differs]
        grows = any if other[0] <= rows and other[1] <= columns else all
        if not copes(other) or grows(map(copes, larger)):
            continue
        if (_is_written(evidence, other) or not copes((other[0] - 1, other[1] - 1))) and _is_right(evidence, other):
            return Cause(
                "fixed_size",
                f"It is right on {size_in_words(other)}, but not on {here}, so that size is written into the code."
                f"{_where_written(evidence, other)} Take the size from the mask: height, width = mask.shape.",
            )
    height, width = _room_needed(evidence)
    roomy = max(rows, height), max(columns, width)
    if roomy != size and copes(roomy) and _is_right(evidence, (roomy[0] + 1, roomy[1] + 2)):
        text = f"It is right on larger boards. On {here} the shape does not fit in every orientation: skip those."
        return Cause("small_board", text)
    return None


def _fits(evidence: Evidence, size: Size) -> bool:
    """On a board with no room for the shape, being right shows nothing."""
    shape = evidence.right_answers.shape
    return shape is None or bool(placements(shape, size))


def _room_needed(evidence: Evidence) -> Size:
    shape = evidence.right_answers.shape or SHAPES["square"]
    return extent(cell for pawns, empty in shape.windows for cell in pawns + empty)


def _numbers(evidence: Evidence) -> list[int]:
    numbers = {value for value, _ in evidence.program.constants if type(value) is int and 3 <= value <= LARGEST_SIDE}
    return sorted(numbers, reverse=True)


def _candidates(evidence: Evidence) -> Iterator[Size]:
    """The sizes that it may be written for. A range that is a little short also suits some size, which is not meant."""
    numbers, size, needed = _numbers(evidence), evidence.size, _room_needed(evidence)
    pairs = sorted(product(numbers[:MOST_NUMBERS], numbers[:MOST_NUMBERS]), key=lambda pair: -pair[0] * pair[1])
    found = [cell for pawns, mark in evidence.alone.items() if mark.said for cell in pawns]
    for other in dict.fromkeys([*evidence.sizes, STANDARD, *pairs, *WELL_KNOWN, extent(found or [(0, 0)])]):
        near = all(abs(a - b) <= 2 for a, b in zip(size, other, strict=True))
        apart = all(a != b and a not in numbers for a, b in zip(size, other, strict=True))
        meant = _is_written(evidence, other) and (apart or other in CONNECT_FOUR)
        # On a board that the shape just fills, even a detector that looks in one place only is right.
        spare = 0 if other == needed and not evidence.program.has(r"\.shape|len\(") and other in WELL_KNOWN else 1
        fits = all(
            room >= least + (spare if room != own else 0) for room, least, own in zip(other, needed, size, strict=True)
        )
        if other != size and fits and (other in (*evidence.sizes, STANDARD) or meant or not near):
            yield other


def _is_written(evidence: Evidence, size: Size) -> bool:
    """Are both numbers in the code? Those of the shape itself, such as a length of 5, say nothing."""
    return set(size) <= set(_numbers(evidence)) and min(size) > max(_room_needed(evidence))


def _where_written(evidence: Evidence, size: Size) -> str:
    program = evidence.program
    near = [(value, node) for value, node in program.constants if type(value) is int and 0 <= max(size) - value <= 1]
    near = [(value, node) for value, node in near if not program.is_given(node)]
    if not near:
        return ""
    value, node = max(near, key=lambda pair: pair[0])
    number = f"`{node.id}`, which is {value}" if isinstance(node, ast.Name) else f"the number {value}"
    return f" In {program.quote(node)} it has {number}."


def _plain_cases(evidence: Evidence, size: Size) -> list[Case]:
    shape = evidence.right_answers.shape or SHAPES["square"]
    placed = [pawns for cells in shape.orientations for pawns in reversed(landmarks(cells, size))]
    return _cases(evidence, [*(mask_of(pawns, size) for pawns in [*placed, ()]), np.ones(size, dtype=bool)])


def _copes(evidence: Evidence, size: Size) -> bool:
    """Does it pass a few plain boards of some size?"""
    return _passes(evidence, _plain_cases(evidence, size))


def _is_right(evidence: Evidence, size: Size) -> bool:
    boards = boards_for(evidence.right_answers.shape, [size], seeded(0))
    return _passes(evidence, _cases(evidence, [board.mask for board in spread(boards, MOST_BOARDS)]))


def _cases(evidence: Evidence, masks: list[Mask]) -> list[Case]:
    try:
        return list(evidence.cases(masks))
    except BadInput:  # A teacher's reference need not work on other sizes.
        return []


def _passes(evidence: Evidence, cases: list[Case]) -> bool:
    return bool(cases) and all(evidence.retest.verdicts(evidence.detector, cases))
