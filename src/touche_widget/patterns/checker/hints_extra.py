"""Hints for a detector that sees matches that are not there."""

from __future__ import annotations

from ...engine.messages import Message
from ...engine.shapes import Shape
from ..matches import corner_of, extent, in_corner
from ..practice import (
    flips,
    into_next_column,
    into_next_row,
    landmarks,
    overhanging,
    placements,
    round_the_edge,
    step_of,
)
from .evidence import Evidence
from .verdicts import amount


def duplicates(evidence: Evidence) -> Message | None:
    failure = evidence.failure
    if failure.extra:
        repeated = not failure.missed and set(failure.extra) <= set(failure.expected)
    else:
        lone = evidence.shape is not None and evidence.standing == (evidence.pawns,)
        repeated = lone and failure.too_many and isinstance(failure.got, int) and not _only_at_an_edge(evidence)
    if not repeated:
        return None
    return Message(
        "hint_duplicates",
        "It reports the same match more than once. Such duplicates come from rotations that give the same kernel, "
        "from walking a line in both directions, or from starting at each of a match's pawns.",
    )


def ignores_the_mask(evidence: Evidence, _shape: Shape) -> Message | None:
    failure = evidence.failure
    if not failure.too_many or any(verdict.got != failure.got for verdict in evidence.verdicts):
        return None
    return Message(
        "hint_same_answer",
        "It gives the same answer on every board, even the empty one. Does it use its own argument, and not a mask "
        "from outside the function? Is a condition always true, such as .all without brackets, or all() of an empty "
        "slice?",
    )


def sees_something_in_nothing(evidence: Evidence, _shape: Shape) -> Message | None:
    if evidence.pawns or not evidence.failure.too_many:
        return None
    return Message(
        "hint_empty_board",
        "It finds a match on the empty board. Cells that equal each other may all be empty, and all() of an empty "
        "slice is True. Check that each cell holds a pawn.",
    )


def forgets_to_reset(evidence: Evidence, shape: Shape) -> Message | None:
    pawns = evidence.pawns
    if not evidence.failure.too_many or evidence.standing or len(pawns) != shape.size:
        return None
    for down, right in filter(None, map(step_of, shape.orientations)):
        on_one_line = len({row * right - column * down for row, column in pawns}) == 1
        # Pawns at both ends of a line may be a wrap instead, but then a gap in the middle would not fool it.
        if on_one_line and any(not verdict.ok for verdict in evidence.groups.get("gaps", [])):
            return Message(
                "hint_gap",
                "It counts pawns across a gap, so the counter is not reset. Set it back to 0 at each empty square.",
            )
    return None


def wraps(evidence: Evidence, shape: Shape) -> Message | None:
    failure, pawns = evidence.failure, set(evidence.pawns)
    if not failure.too_many:
        return None
    for placed in overhanging(shape, evidence.size, every=True) if len(pawns) == shape.size else ():
        if pawns == set(round_the_edge(placed, evidence.size)):
            return _wraps_round()
        if pawns in (set(into_next_row(placed, evidence.size)), set(into_next_column(placed, evidence.size))):
            return Message(
                "hint_next_row",
                "It lets a match wrap from the end of one row or column into the next. Reset the counter at each "
                "row's end; in a flattened board or a bitboard, leave out the starts that are too close to the edge.",
            )
    negative = any(min(cell) < 0 for match in failure.extra for cell in match)
    return _wraps_round() if negative and evidence.standing else None


def _wraps_round() -> Message:
    return Message(
        "hint_wraps_round",
        "It lets a match wrap around the edge of the board. A negative index, as in mask[row - 1] when row is 0, "
        "reads from the other side, and so do np.roll and %. Check that each cell is on the board.",
    )


def fills_in_the_edge(evidence: Evidence, _shape: Shape) -> Message | None:
    if not evidence.failure.too_many or not _only_at_an_edge(evidence):
        return None
    if any(name.startswith(("scipy.ndimage", "scipy.signal")) for name in evidence.modules_called()):
        return Message(
            "hint_reflected_edge",
            "It sees pawns beyond the edge: scipy.ndimage reflects the board there unless told otherwise. "
            'Pass mode="constant", or use scipy.signal.correlate2d with mode="valid".',
        )
    return Message(
        "hint_cut_off",
        "It accepts a shape that is cut off by the edge, probably an off-by-one. A slice over the edge just comes out "
        "shorter, and cells that are skipped or padded are no pawns. "
        "On n squares, a window of k starts at range(n - k + 1).",
    )


def _only_at_an_edge(evidence: Evidence) -> bool:
    """Do the pawns touch an edge, and get the right answer in the middle of the board?"""
    pawns, (rows, columns) = evidence.pawns, evidence.size
    if not pawns or not (0 in corner_of(pawns) or extent(pawns)[0] == rows or extent(pawns)[1] == columns):
        return False
    return evidence.retry(landmarks(pawns, evidence.size)[0]).ok and not _ignores_a_cell(evidence)


def _ignores_a_cell(evidence: Evidence) -> bool:
    """Is a placement with a pawn missing accepted away from the edges too?"""
    return any(
        verdict.too_many and verdict.mask[1:-1, 1:-1].sum() == verdict.mask.sum()
        for verdict in evidence.groups.get("one missing", [])
    )


def accepts_a_look_alike(evidence: Evidence, shape: Shape) -> Message | None:
    pawns = evidence.pawns
    if not evidence.failure.too_many or evidence.standing or not pawns:
        return None
    if any(set(pawns) < set(placed) for placed in placements(shape, evidence.size)):
        return Message(
            "hint_too_few_pawns",
            "It is content with {count} of the {size} pawns. One of the cells is never looked at, or the score that "
            "it asks for is too low.",
            count=len(pawns),
            size=shape.size,
        )
    images = {image for flip in flips(in_corner(pawns)) for image in (flip, *flips(flip))}
    if images & set(shape.orientations):
        return Message(
            "hint_mirror_image",
            "It accepts a flipped or turned kernel that is not one of shape.kernels. If you convolve, correlate "
            "instead: convolution flips the kernel.",
        )
    if len(pawns) == shape.size:
        return Message(
            "hint_other_shape",
            "It takes these {size} pawns for the shape {shape}. Either a kernel has a cell in the wrong place, or "
            "it counts the pawns without looking at where they are.",
            size=shape.size,
            shape=shape,
        )
    return None


def names_other_cells(evidence: Evidence, _shape: Shape) -> Message | None:
    failure = evidence.failure
    if not failure.missed or amount(failure.got) != amount(failure.expected):
        return None
    return Message(
        "hint_other_cells",
        "It notices the match, but reports other cells. Each cell is the window's corner plus that cell's place in "
        "the kernel: (top + row, left + column).",
    )
