"""From what a check found to the plain values that the teacher's pages are made of."""

from __future__ import annotations

import builtins
import reprlib

from ..course.result import BLANK, Result
from ..patterns import Report
from .outcome import ExerciseOutcome

NOT_FILLED_IN = "There is still a ... in the place of the answer."
LONGEST_PRINT = 600

_short = reprlib.Repr()
_short.maxother = _short.maxstring = 400
_short.maxlist = _short.maxtuple = 12


def outcome_of(result: Result) -> ExerciseOutcome:
    if result.ok:
        return ExerciseOutcome("solved", 1.0, result.reason)
    # A page of feedback has no cell to run.
    reason = result.reason.replace(BLANK, NOT_FILLED_IN).removesuffix(" Find its bug below.")
    if result.state == "not attempted" and BLANK in result.reason:
        return ExerciseOutcome(result.state, reason=reason)
    listing, pictures, report = result.listing, result.pictures, result.report
    if report is not None:
        if result.state != "not attempted":
            reason = f"{reason} {report.hint}".strip()
        if not pictures and (board := report._repr_svg_()):
            pictures = (("It fails on this board.", board),)
        listing = listing or _answers_in(report)
    if result.state != "wrong":
        return ExerciseOutcome(result.state, reason=reason, listing=listing, pictures=pictures)
    heading = result.heading.replace(BLANK, NOT_FILLED_IN)
    return ExerciseOutcome("wrong", round(float(result.credit), 2), reason, result.mistake, heading, listing, pictures)


def _answers_in(report: Report) -> tuple[tuple[str, str], ...]:
    if report.mask is None:
        return ()
    listing = [("it should return", _short.repr(report.expected))]
    if report.error is None:
        listing.insert(0, ("it returns", _short.repr(report.got)))
    elif hasattr(
        builtins, kind := str(report.error.fields.get("kind", ""))
    ):  # A student's own error may have any name.
        listing.insert(0, ("it fails with", kind))
    if report.printed:
        listing.append(("it printed", report.printed[:LONGEST_PRINT]))
    return tuple(listing)
