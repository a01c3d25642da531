"""Findings about a detector that sees matches that are not there."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import partial

from ....engine.shapes import Shape
from ....engine.squares import Cell
from ...answers import Detection, ask
from ...masks import Mask
from ...matches import corner_of, extent, in_corner, match_on
from ...trial_boards import (
    Pawns,
    flips,
    into_next_column,
    into_next_row,
    landmarks,
    on_board,
    overhanging,
    placements,
    round_the_edge,
    step_of,
)
from ..comparing import amount
from ..evidence import Evidence
from ..marking import is_constant
from ..repairs.edit import VAGUE
from ..repairs.program import quoted
from .finding import Finding, counted, direction_of, listed, never_read, pawns_in_words, sentences, shape_in_words


def claim(evidence: Evidence) -> str:
    said = amount(evidence.failure.got)
    return "says yes" if evidence.form == "bool" else f"finds {counted(said, 'match')}"


def _fooled(evidence: Evidence, remark: str) -> str:
    return f"It {claim(evidence)} with only {pawns_in_words(evidence.pawns, evidence.size)}{remark}."


def nothing_there(evidence: Evidence, _shape: Shape) -> Finding | None:
    if evidence.pawns or not evidence.failure.too_many:
        return None
    if len(evidence.sizes) == 1 and is_constant(evidence.marks) and all(mark.kind for mark in evidence.marks):
        text = f"It gives the same answer on every board that was tried: even on the empty board it {claim(evidence)}."
        questions = ["Which test is true on the empty board?", "Does it look at the mask that it is given?"]
        return Finding(text, "same_answer", questions, partial(never_read, evidence), VAGUE)
    questions = ["Which test is true there, although no square has a pawn?"]
    return Finding(f"It {claim(evidence)} on the empty board.", "empty_board", questions, confirmed_by=VAGUE)


def too_often(evidence: Evidence, shape: Shape) -> Finding | None:
    failure = evidence.failure
    if not failure.too_many or not evidence.standing or failure.missed:
        return None
    text = f"It {claim(evidence)} on this board, which has {counted(len(evidence.standing), 'match')}."
    if len(shape.without_empties().orientations) < len(shape.orientations):  # Two matches can have the same pawns.
        return Finding(sentences(text, same_pawns(evidence)), "unknown", ["Which empty squares does each match need?"])
    if failure.extra and set(failure.extra) <= set(failure.expected):
        text, questions = "It reports the same match more than once.", ["Does it come across that match twice?"]
        return Finding(text, "duplicates", questions, partial(_right_without_repeats, evidence))
    if failure.extra or evidence.standing != (evidence.pawns,):
        return Finding(text, "unknown", ["Which pawns does it take for the extra match?"])

    questions = ["Does it come across the same match more than once?"]
    return Finding(text, "duplicates", questions, partial(_counted_too_often, evidence, shape))


def same_pawns(evidence: Evidence) -> str:
    """Why a board has more matches than it seems to, if it does."""
    if len(set(evidence.standing)) == len(evidence.standing):
        return ""
    return "The same pawns count once for each orientation whose squares are empty."


def _right_without_repeats(evidence: Evidence) -> str | None:
    def experiment(mask: Mask) -> Detection:
        answer = ask(evidence.detector, mask)
        if answer.kind == "matches":
            return answer._replace(value=tuple({tuple(sorted(match)) for match in answer.value}))
        return answer._replace(value=tuple(set(answer.value))) if answer.kind == "cells" else answer

    return "With each match listed only once, it is right on every board." if evidence.cured_by(experiment) else None


def _counted_too_often(evidence: Evidence, shape: Shape) -> str | None:
    """How often it counts each orientation by itself must explain its count on every board."""
    times = {in_corner(pawns): mark.said for pawns, mark in evidence.alone.items()}
    if not times or any(number < 1 or number % 1 for number in times.values()):
        return None
    for mark in (mark for mark in evidence.marks if mark.size == evidence.size):
        if mark.said != sum(times.get(in_corner(match), 0) for match in evidence.right_answers.standing(mark.mask)):
            return None
    often = times[in_corner(evidence.pawns)]
    which = "each match" if len(set(times.values())) == 1 else "each match of this orientation"
    advice = "Count it only once."
    if often == shape.size:
        advice = "Is it counted once for each of its pawns?"
    elif often == 2 and step_of(evidence.pawns):
        advice = "Is it found from both ends?"
    return f"On every board of this size, it counts {which} {often:g} times. {advice}"


def across_the_edge(evidence: Evidence, shape: Shape) -> Finding | None:
    pawns, size = set(evidence.pawns), evidence.size
    if not evidence.failure.too_many or evidence.standing or len(pawns) != shape.size:
        return None
    if _line_of(evidence.pawns, shape) and not evidence.passes_group("gaps"):
        return None  # Pawns at both ends of a line fool it, but so does a gap in the middle.
    for placed in overhanging(shape, size, every=True):
        if pawns == set(round_the_edge(placed, size)):
            text = _fooled(evidence, ": those make a match only if it may wrap around the edge of the board")
            questions = ["Can an index be below 0, or start again at 0?"]
            return Finding(text, "wraps_round", questions, partial(_wraps, evidence), ("range", "bound", "number"))
        for line, wrap in (("row", into_next_row), ("column", into_next_column)):
            if pawns == set(wrap(placed, size)):
                text = _fooled(evidence, f": those make a match only if one {line} runs on into the next {line}")
                cause = f"It lets a match wrap from the end of one {line} into the start of the next."
                proof = partial(_only_here, evidence, cause)
                return Finding(text, "next_row", [f"What happens at the end of a {line}?"], proof)
    return None


def _only_here(evidence: Evidence, cause: str) -> str | None:
    """The cause, if it only ever goes wrong where there are pawns at two opposite edges."""
    masks = (mark.mask for mark in evidence.failed)
    at_edges = all((m[0].any() and m[-1].any()) or (m[:, 0].any() and m[:, -1].any()) for m in masks)
    return cause if at_edges and evidence.passes_group("gaps") and evidence.passes_group("one missing") else None


def negative_read(evidence: Evidence, cells: Collection[Cell]) -> str | None:
    """Where it reads one of these cells through a negative index, if it does."""
    for step in evidence.trace.steps:
        if wrapped := [cell for cell in step.wrapped if cell in cells]:
            helper = step.function if step.depth else ""
            return (
                f"In {quoted(step.number, step.source, helper)} it reads {wrapped[0]} through a negative index, "
                "which counts back from the other side of the board."
            )
    return None


def _wraps(evidence: Evidence) -> str | None:
    cause = "It treats opposite edges of the board as neighbours."
    if evidence.program.calls("roll"):
        cause += " Where does `roll` put the squares that it pushes over an edge?"
    return negative_read(evidence, evidence.pawns) or _only_here(evidence, cause)


def _line_of(pawns: Pawns, shape: Shape) -> Cell | None:
    """The step of the shape's line on which all these pawns lie, if they do."""
    steps = filter(None, map(step_of, shape.orientations))
    return next((s for s in steps if len({row * s[1] - column * s[0] for row, column in pawns}) == 1), None)


def across_a_gap(evidence: Evidence, shape: Shape) -> Finding | None:
    pawns = evidence.pawns
    if not evidence.failure.too_many or evidence.standing or len(pawns) < shape.size:
        return None
    if not (step := _line_of(pawns, shape)):
        return None

    def with_the_gap_moved() -> Iterator[Pawns]:
        for cut in range(2, len(pawns) - 1) if len(pawns) > shape.size else range(1, len(pawns)):
            line = [(n * step[0], n * step[1]) for n in range(len(pawns) + 1) if n != cut]
            yield from landmarks(line, evidence.size)[:1]

    def proof() -> str | None:
        fooled = [evidence.retry(line).too_many for line in with_the_gap_moved()]
        if not fooled or not all(fooled):
            return None
        return "It counts pawns across a gap, wherever in the line that is. The pawns of a match must touch."

    text = _fooled(evidence, ", which lie in one line but have a gap between them")
    return Finding(text, "gap", ["What does it do at the empty square between them?"], proof, VAGUE, "other_shape")


def too_few_pawns(evidence: Evidence, shape: Shape) -> Finding | None:
    pawns, size = evidence.pawns, evidence.size
    if not evidence.failure.too_many or len(pawns) >= shape.size:
        return None
    at_an_edge = 0 in corner_of(pawns) or extent(pawns)[0] == size[0] or extent(pawns)[1] == size[1]
    inside = [m for m in evidence.group("one missing") if m.mask[1:-1, 1:-1].sum() == m.mask.sum()]
    lenient = any(mark.said > mark.due for mark in inside)
    if at_an_edge and not lenient and evidence.retry(landmarks(pawns, size)[0]).ok:
        cut_off = any(pawns == on_board(placed, size) for placed in overhanging(shape, size, every=True))
        text = _fooled(evidence, ", at the edge of the board. In the middle of the board it gets that right")
        questions = ["What does it do with the cells of a match that would lie outside the board?"]
        if not cut_off:
            return Finding(text, "unknown", questions)
        return Finding(text, "cut_off", questions, partial(_cut_off, evidence), ("range",))
    around = [placed for placed in placements(shape, size) if set(pawns) < set(placed)]
    if not around:
        return None

    def proof() -> str | None:
        if not evidence.elsewhere()[0].too_many:
            return None
        for placed in around[:12]:
            spare = [cell for cell in placed if evidence.retry(set(placed) - {cell}).too_many]
            if len(spare) == shape.size and all(mark.said >= mark.due for mark in evidence.marks):
                which = "that match" if len(around) == 1 else "a match here"
                return f"It accepts {which} with any one of its {shape.size} pawns missing."
            if len(around) == 1 and spare == [cell for cell in placed if cell not in pawns]:
                return f"They are part of one match. It accepts that match without a pawn at {listed(spare)}."
        return None

    text = (
        f"It {claim(evidence)} when only {len(pawns)} of the {shape.size} pawns "
        f"{'is' if len(pawns) == 1 else 'are'} there: {listed(pawns)}."
    )
    questions = [f"Does it look at all {shape.size} cells of a match, and ask for a pawn on each?"]
    return Finding(text, "too_few_pawns", questions, proof, VAGUE)


def _cut_off(evidence: Evidence) -> str | None:
    """The pawns must be read through a slice that is too short, and no board without a pawn at an edge may fail."""
    if any(mark.mask[1:-1, 1:-1].sum() == mark.mask.sum() or mark.said < mark.due for mark in evidence.failed):
        return None
    for step in evidence.trace.steps:
        if step.clipped and set(evidence.pawns) <= set(step.cells):
            where = quoted(step.number, step.source, step.function if step.depth else "")
            return f"In {where} it reads the board through a slice that runs over the edge, and so comes out shorter."
    return None


def look_alike(evidence: Evidence, shape: Shape) -> Finding | None:
    pawns = evidence.pawns
    if not evidence.failure.too_many or evidence.standing:
        return None
    text = _fooled(evidence, f", which is not the {shape_in_words(shape)}")
    questions = ["Which test is true for these pawns?"]
    if len(pawns) != shape.size:
        return Finding(text, "unknown", questions)

    def anywhere(cause: str) -> str | None:
        elsewhere = evidence.elsewhere()
        return cause if len(elsewhere) > 1 and all(comparison.too_many for comparison in elsewhere) else None

    images = {image for flip in flips(in_corner(pawns)) for image in (flip, *flips(flip))}
    if images & set(shape.orientations):
        cause = "They are the shape, flipped or turned. It accepts them in the middle and in each corner."
        return Finding(text, "mirror_image", questions, partial(anywhere, cause), VAGUE)
    cause = "It takes these pawns for a match in the middle of the board, and in each corner."
    if direction := direction_of(pawns):
        cause = f"It accepts {direction} lines, but the drawing of the {shape_in_words(shape)} has none."
    return Finding(text, "other_shape", questions, partial(anywhere, cause), VAGUE)


def other_cells(evidence: Evidence, shape: Shape) -> Finding | None:
    failure = evidence.failure
    if not failure.missed or amount(failure.got) != amount(failure.expected):
        return None
    right, given = (
        match_on(shape, m[0]).corner if evidence.form == "corners" else listed(m[0][:9])
        for m in (failure.missed, failure.extra)
    )
    text = f"It notices the match at {right}, but reports {given}."

    def proof() -> str | None:
        counts_right = all(mark.said == mark.due for mark in evidence.marks)
        return (
            "The number of matches is right on every board, so only the cells that it reports are wrong."
            if counts_right
            else None
        )

    return Finding(text, "other_cells", ["How does it work out the cells that it reports?"], proof, VAGUE)


FINDERS = (nothing_there, other_cells, too_often, across_the_edge, across_a_gap, too_few_pawns, look_alike)
