"""Hints for a detector that misses matches."""

from __future__ import annotations

from ...engine.messages import Message
from ...engine.shapes import Orientation, Shape
from ...engine.squares import Cell
from ..matches import corner_of, extent, in_corner, moved
from ..practice import flips, on_board, positions, step_of
from .evidence import Evidence
from .verdicts import amount


def flipped_kernel(evidence: Evidence, shape: Shape) -> Message | None:
    """Does the mirror image of a missed match get the answer that the match itself should have had?"""
    if evidence.standing != (evidence.pawns,):
        return None
    for image in flips(in_corner(evidence.pawns)):
        pawns = on_board(moved(image, *corner_of(evidence.pawns)), evidence.size)
        if pawns != evidence.pawns and len(pawns) == shape.size:
            verdict = evidence.retry(pawns)
            if verdict.fault == "wrong" and verdict.got == evidence.failure.expected:
                return Message(
                    "hint_flipped_kernel",
                    "It looks for a flipped kernel: it reports this match when its mirror image stands. Convolution "
                    "flips the kernel, so use correlate instead of convolve, or pass kernel[::-1, ::-1].",
                )
    return None


def misses_a_lone_match(evidence: Evidence, shape: Shape) -> Message | None:
    if not evidence.failure.too_few or evidence.standing != (evidence.pawns,):
        return None
    cells = in_corner(evidence.pawns)
    found = [pawns for pawns, verdict in evidence.alone.items() if amount(verdict.got)]
    corners = {corner_of(pawns) for pawns in found if in_corner(pawns) == cells}
    if not found:
        return Message(
            "hint_finds_nothing",
            "It finds no {shape} that stands alone, wherever that is. Check the condition (a match has {size} pawns), "
            "and that what it finds is kept: count += 1, not count + 1.",
            shape=shape,
            size=shape.size,
        )
    places = {each: positions(each, evidence.size) for each in shape.orientations}
    for end in (0, -1):
        if set(found) <= {some[end] for some in places.values() if len(some) > 2}:
            return _one_pass_only(first=end == 0)
    if not corners:
        return _missing_orientations(
            shape, {in_corner(pawns) for pawns in found}, {in_corner(p) for p in evidence.alone}
        )
    (top, left), (bottom, right) = corner_of(corners), extent(corners)
    rows, columns = (room - needed + 1 for room, needed in zip(evidence.size, extent(cells), strict=True))
    block = len(corners) == (bottom - top) * (right - left)
    from_an_edge = (top <= 2 or bottom == rows) and (left <= 2 or right == columns)
    if not block:
        return _skips_places(cells, corners)
    if not from_an_edge:
        return None
    for start, stop, room in ((top, bottom, rows), (left, right, columns)):
        if stop - start == 1 and room > 2 and (start == 0 or stop == room):
            return _one_pass_only(first=start == 0)
    edges = [
        (top > 0, Message("edge_top", "top")),
        (bottom < rows, Message("edge_bottom", "bottom")),
        (left > 0, Message("edge_left", "left")),
        (right < columns, Message("edge_right", "right")),
    ]
    return Message(
        "hint_off_by_one",
        "It misses matches at the {edges:and} edge, and finds them elsewhere: probably an off-by-one. On n squares, a "
        "window of k can start at range(n - k + 1). If you count runs, also look at the run that ends at the edge.",
        edges=[name for skipped, name in edges if skipped],
    )


def _skips_places(cells: Orientation, corners: set[Cell]) -> Message | None:
    """Is there a system in the few corners at which an orientation is found?"""
    step, (height, width) = step_of(cells), extent(cells)
    if step and all(step) and len({row * step[1] - column * step[0] for row, column in corners}) == 1:
        return Message(
            "hint_one_diagonal",
            "It looks along one diagonal only in this direction, but a match can lie on any diagonal that is long "
            "enough. Try every square as a start, or give np.diagonal each offset.",
        )
    if all(row % height == 0 and column % width == 0 for row, column in corners):
        return Message(
            "hint_jumps",
            "Its window jumps by its own size, as if the board were cut into tiles, so it misses matches that lie "
            "across two. Move the window one square at a time.",
        )
    return None


def _one_pass_only(first: bool) -> Message:
    if first:
        return Message(
            "hint_returns_early",
            "It only reports what it comes across first, so it returns too early. Move the return (or break) out of "
            "the loops: only after the last window is the answer complete.",
        )
    return Message(
        "hint_overwrites",
        "It only reports what it comes across last, so the result is overwritten in the loop. Start it once, before "
        "the loops, and add to it: append, += or |=, instead of =.",
    )


def _missing_orientations(shape: Shape, found: set[Orientation], tried: set[Orientation]) -> Message:
    missing = [number for number, cells in enumerate(shape.orientations) if cells in tried - found]
    if len(found) == 1:
        return Message(
            "hint_one_orientation",
            "It finds only one orientation of the {total}, and is missing shape.kernels {missing:and}. If you do loop "
            "over them all, the result is overwritten in that loop, or returned too early.",
            total=len(shape.orientations),
            missing=missing,
        )
    return Message(
        "hint_missing_orientation",
        "An orientation is missing: it finds {found} of the {total}, but never the one on this board. "
        "Compare yours with shape.kernels {missing:and}.",
        found=len(found),
        total=len(shape.orientations),
        missing=missing,
    )


def keeps_one_of_several(evidence: Evidence, _shape: Shape) -> Message | None:
    failure = evidence.failure
    if not failure.too_few or len(evidence.standing) < 2 or not amount(failure.got):
        return None
    lost = [verdict for verdict in evidence.groups.get("several", []) if verdict.too_few]
    if not lost and max(amount(verdict.got) for verdict in evidence.verdicts) > 1:
        return None
    # Two matches in one orientation are met in reading order, however the loops are nested.
    for verdict in lost:
        if verdict.missed and len({in_corner(match) for match in verdict.expected}) == 1:
            return _one_pass_only(first=verdict.missed[0] != verdict.expected[0])
    return Message(
        "hint_one_of_several",
        "It finds each match alone, but not all of them together: the result is returned too early, or overwritten in "
        "a loop. Add to it, and return it after the loops. If you mean yes or no, return True or False.",
    )


def misses_a_long_run(evidence: Evidence, shape: Shape) -> Message | None:
    if not evidence.failure.too_few or len(evidence.pawns) <= shape.size or not step_of(evidence.pawns):
        return None
    return Message(
        "hint_long_run",
        "It goes wrong on a run that is too long: {length} in a row hold {matches} matches of {size}. "
        "Test run >= {size}, not run == {size}, at every pawn, and let the run go on after a match.",
        length=len(evidence.pawns),
        matches=len(evidence.standing),
        size=shape.size,
    )


def minds_bystanders(evidence: Evidence, shape: Shape) -> Message | None:
    if not evidence.failure.too_few or not evidence.standing or len(evidence.pawns) == shape.size:
        return None
    if len(evidence.standing) > 1 and amount(evidence.failure.got):
        if len(evidence.pawns) == shape.size * len(evidence.standing):
            return None
        return Message(
            "hint_overlaps",
            "It misses a match that overlaps another. Here every placement counts, also if it shares pawns: "
            "move the window one square at a time, and do not set pawns aside as used.",
        )
    match = evidence.standing[0]
    if corner_of(match) == corner_of(evidence.pawns) and extent(match) == extent(evidence.pawns):
        return Message(
            "hint_whole_window",
            "Another pawn in the window hides the match, so the whole window is compared with the kernel. "
            "Only the kernel's own cells matter: window[kernel == 1].all().",
        )
    return Message(
        "hint_bystander",
        "It finds this match alone, but not with another pawn on the board. A match needs its own cells only; "
        "the others may hold anything.",
    )
