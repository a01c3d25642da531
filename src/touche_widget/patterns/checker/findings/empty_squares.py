"""Findings for a shape with squares that must be empty. There, one more pawn can spoil a match."""

from __future__ import annotations

from functools import partial

from ....engine.shapes import Shape, ShapeWindow
from ...matches import corner_of, in_corner
from ...trial_boards import on_board, placements, round_the_edge, window_positions
from ..comparing import amount
from ..evidence import Evidence
from ..repairs.edit import VAGUE
from . import extra
from .finding import Finding, counted, listed, pawns_in_words, sentences, shape_in_words


def filled_square(evidence: Evidence, shape: Shape) -> Finding | None:
    if not evidence.failure.too_many or evidence.standing or len(evidence.pawns) != shape.size + 1:
        return None
    pawns = set(evidence.pawns)
    for window in shape.windows:
        for placed in window_positions(window, evidence.size):
            if set(placed.pawns) < pawns <= {*placed.pawns, *placed.empty}:
                return _filled(evidence, placed)
    return None


def _filled(evidence: Evidence, placed: ShapeWindow) -> Finding:
    (cell,) = set(evidence.pawns) - set(placed.pawns)

    def proof() -> str | None:
        filled = evidence.group("one filled")
        ignores_all = len(filled) > 1 and all(mark.said > mark.due for mark in filled)
        return "It accepts a match with a pawn on any one of the squares that must be empty." if ignores_all else None

    text = (
        f"It {extra.claim(evidence)} on this board. But there is a pawn at {cell}, which must be empty "
        f"for a match with {pawns_in_words(placed.pawns, evidence.size)}."
    )
    return Finding(text, "not_empty", [f"Does it look at {cell}, and ask that no pawn is there?"], proof, VAGUE)


def no_room(evidence: Evidence, shape: Shape) -> Finding | None:
    pawns = evidence.pawns
    if not evidence.failure.too_many or evidence.standing or not pawns:
        return None
    window = next((window for window in shape.windows if in_corner(window.pawns) == in_corner(pawns)), None)
    if window is None:
        return None
    down, right = (here - there for here, there in zip(corner_of(pawns), corner_of(window.pawns), strict=True))
    outside = next(cell for cell in window.moved(down, right).empty if not on_board([cell], evidence.size))

    def proof() -> str | None:
        if evidence.passes_group("alone") and evidence.passes_group("one filled"):
            return "It takes a place off the board for an empty square."
        return None

    text = (
        f"It {extra.claim(evidence)} with only {pawns_in_words(pawns, evidence.size)}. But a match also needs an "
        f"empty square at {outside}, which is off the board."
    )
    questions = ["Does it look at the squares that must be empty, and are those on the board?"]
    opposite = round_the_edge((outside,), evidence.size)
    if evidence.retry([*pawns, *opposite]).ok:  # Then the place off the board is not simply taken to be empty.
        wraps = partial(extra.negative_read, evidence, opposite)
        return Finding(text, "wraps_round", questions, wraps, ("range", "bound"))
    return Finding(text, "no_room", questions, proof, ("range", "bound"))


def missed_match(evidence: Evidence, shape: Shape) -> Finding | None:
    if not evidence.failure.too_few or not evidence.standing:
        return None
    if len(evidence.standing) > 1:
        said = amount(evidence.failure.got)
        outcome = "says no" if evidence.form == "bool" else f"finds {counted(said, 'match')}"
        text = f"It {outcome} on this board, which has {len(evidence.standing)} matches."
        questions = ["Which match does it miss, and which of its tests is false there?"]
        return Finding(sentences(text, extra.same_pawns(evidence)), "unknown", questions)
    (match,) = evidence.standing
    text = f"It misses the match with {pawns_in_words(match, evidence.size)}"
    if others := [cell for cell in evidence.pawns if cell not in match]:
        text += f" when there {'is' if len(others) == 1 else 'are'} also {pawns_in_words(others, evidence.size)}."
        questions = [f"The shape does not ask for {listed(others[:1])} to be empty. Why does it matter to your code?"]
        return Finding(text, "bystander", questions, confirmed_by=VAGUE)
    found = {in_corner(pawns) for pawns, mark in evidence.alone.items() if mark.said >= 1}
    if in_corner(match) not in found and len(evidence.alone) == len(set(placements(shape, evidence.size))):
        text += ", wherever on the board those pawns stand."
        questions = ["Which part of your code should find a match that lies this way?"]
        return Finding(text, "missing_orientation" if found else "finds_nothing", questions, confirmed_by=VAGUE)
    return Finding(f"{text}.", "unknown", ["Does it look in that place, and which of its tests is false there?"])


def no_match(evidence: Evidence, shape: Shape) -> Finding | None:
    if not evidence.failure.too_many or evidence.standing:
        return None
    text = f"It {extra.claim(evidence)} with {pawns_in_words(evidence.pawns, evidence.size)}"
    return Finding(
        f"{text}, which is not the {shape_in_words(shape)}.", "unknown", ["Which test is true for these pawns?"]
    )


FINDERS = (extra.nothing_there, extra.other_cells, missed_match, extra.too_often, filled_square, no_room, no_match)
