"""A repair in words. Each sentence is made from its record, and names every edit that the copy had."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from .edit import VAGUE, Edit
from .program import Program
from .search import Repair

HEADINGS = {
    "range_too_short": "A range is too short.",
    "range_too_long": "A range is too long.",
    "slice_too_short": "A slice is too short.",
    "slice_too_long": "A slice is too long.",
    "step": "A range jumps over places.",
    "limit": "A limit in a comparison is a little off.",
    "comparison": "A comparison has the wrong sign, such as < for <=.",
    "and_or": "It mixes up and with or, or all with any.",
    "operator": "A sum or a shift has the wrong sign, such as + for -.",
    "wrong_line": "A small change to the code mends it.",
    "true_false": "It mixes up True and False.",
    "number": "A number in the code is wrong.",
    "other_name": "An index has the wrong name.",
    "swapped": "Rows and columns are swapped.",
    "height_as_width": "It mixes up the height and the width.",
    "wraps_round": "An index below 0 reads from the other side.",
    "returns_early": "It stops too early.",
    "overwrites": "It overwrites what it had found.",
    "gap": "A counter is not reset when a test is false.",
    "next_row": "It runs on from one row or line into the next.",
    "not_reset": "A variable is not reset before a loop.",
    "last_run": "It forgets the run at the end of a line.",
    "past_the_edge": "A try hides an index that is too large.",
    "prints_only": "It prints where it should return.",
    "no_return": "A return is missing.",
    "result_lost": "A result is worked out, but not kept.",
    "indentation": "A line is indented wrongly.",
    "elif": "It has elif where if is needed.",
    "brackets": "Brackets are missing, or in the wrong place.",
    "statement": "A line does something else than it seems to.",
    "extra_condition": "It has a test too many.",
    "same_answer": "It uses a board from outside the function.",
    "empty_board": "It asks all() about nothing, which is True.",
    "flipped_kernel": "Convolution flips the kernel.",
    "reflected_edge": "scipy.ndimage mirrors the board beyond its edge.",
    "whole_window": "It compares the whole window with the kernel.",
    "overflow": "The bits do not fit in numpy's integers.",
}
"""For each slip that an edit can mend. They hold nothing that a student wrote."""


def slip_of(repair: Repair) -> str:
    """A read below 0, say, does happen, in whichever way it is mended. But which number is wrong is left open."""
    first = repair.edits[0]
    slips = {edit.slip or edit.kind for edit in (first, *(repair.others if first.kind in VAGUE else ()))}
    return slips.pop() if len(slips) == 1 else "wrong_line"


def in_words(repair: Repair, program: Program, case: str) -> str:
    """`case` is what a student calls one, such as "board"."""
    ways = [_edits_in_words(edits, program) for edits in (repair.edits, *((edit,) for edit in repair.others))]
    result = f"all {repair.cases:,} {case}s"
    if repair.others:
        choice = " ".join([ways[0], *(way.replace("Look", "Or look", 1) for way in ways[1:])])
        return f"There is more than one way to mend it. {choice} Either way, a copy is right on {result}."
    if repair.left:
        result = f"this {case}, but still wrong on {len(repair.left):,} of the {repair.cases:,} {case}s"
    changed = {1: "that", 2: "both"}.get(len(repair.edits), f"all {len(repair.edits)}")
    return f"{ways[0]} A copy with {changed} changed is right on {result}."


def _edits_in_words(edits: Sequence[Edit], program: Program) -> str:
    lines: dict[str, Counter[str]] = {}
    for edit in edits:
        where = program.pinpoint(edit.at) if len(edit.changes) == 1 else ""
        lines.setdefault(program.quote(edit.at), Counter())[f"{edit.says}, {where}" if where else edit.says] += 1
    sentences, before = [], ""
    for quote, said in lines.items():
        text = "; and ".join(words if times == 1 else f"{words}, in {times} places" for words, times in said.items())
        sentences.append(f"The same goes for {quote}." if text == before else f"Look at {quote}: {text}.")
        before = text
    return " ".join(sentences)
