"""Headings by which a class's mistakes can be grouped. Each is true of all who get it, and holds nothing they wrote.

A cause that a repair has proven has its heading in `repairs.words`.
"""

from __future__ import annotations

import builtins

from .comparing import Comparison

OF_MISTAKES = {
    "missing_orientation": "It misses some orientations of the shape.",
    "one_orientation": "It finds only one orientation of the shape.",
    "off_by_one": "It misses the matches in some places.",
    "one_diagonal": "It finds matches on one diagonal only.",
    "skips_diagonals": "It misses the matches on some diagonals.",
    "jumps": "It finds matches only at even distances.",
    "past_the_edge": "It reads past the edge of the board.",
    "window_size": "A slice runs over the edge of the board.",
    "cut_off": "It accepts a shape that the edge cuts off.",
    "wraps_round": "It joins opposite edges of the board.",
    "next_row": "It runs on from one row or line into the next.",
    "gap": "It counts pawns across a gap.",
    "long_run": "It goes wrong on a line that is longer than a match.",
    "overlaps": "It loses matches that share pawns.",
    "whole_window": "Another pawn in the window hides a match.",
    "swapped": "Rows and columns are swapped.",
    "shifted": "It reports each match in a shifted place.",
    "other_cells": "It finds the matches, but reports other cells.",
    "height_as_width": "It mixes up the height and the width.",
    "fixed_size": "It works for one size of board only.",
    "small_board": "It goes wrong on a board that is too small for the shape.",
    "mirror_image": "It accepts a mirror image of the shape.",
    "adds_bools": "It needs 1 and 0 where the mask has True and False.",
    "adds_bools_and_more": "It needs 1 and 0 where the mask has True and False.",
    "overflow": "The bits do not fit in numpy's integers.",
    "is_true": "It takes numpy's True for Python's own.",
    "other_symbols": "It is written for a board with other values than True and False.",
    "wants_lists": "It is written for a list of lists.",
    "inverted": "It has yes and no, or pawns and empty squares, the wrong way round.",
    "duplicates": "It counts a match more than once.",
    "one_of_several": "It returns 1 however many matches there are.",
    "too_few_pawns": "It accepts a match with a pawn missing.",
    "not_empty": "It accepts a pawn on a square that must be empty.",
    "no_room": "It takes a place off the board for an empty square.",
    "other_shape": "It accepts another shape.",
    "finds_nothing": "It answers without reading the mask.",
    "same_answer": "It answers without reading the mask.",
    "no_return": "A return is missing.",
    "prints_only": "It prints where it should return.",
    "sometimes_none": "It returns None on some boards.",
    "array_as_condition": "It tests a whole array where one True or False is needed.",
    "signature": "It does not take the mask as its only argument.",
}
"""For mistakes that an experiment or further boards have proven."""


def of_failure(failure: Comparison) -> str:
    """What went wrong on the board that is shown, whatever the cause."""
    call = failure.trial.call
    if failure.fault == "unsteady":
        return "It gives different answers for the same board."
    if failure.trial.never_ends:
        return "It gives no answer in time."
    if call.error is not None:
        kind = str(call.error.fields.get("kind"))  # A student may have named the exception.
        return f"It stops with {kind}." if hasattr(builtins, kind) else "It stops with an error."
    if failure.fault == "changed":
        return "It changes the mask that it is given."
    if failure.fault == "form":
        return "Its answer is not in the form that is asked for."
    if failure.trial.truth.kind == "matches" and failure.too_few:
        return "It finds too few matches."
    if failure.trial.truth.kind == "matches" and failure.too_many:
        return "It finds too many matches."
    return "It gives a wrong answer."
