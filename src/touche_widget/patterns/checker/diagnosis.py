"""The hint of a report: what was seen, and then the cause if it can be proven, or else questions."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from . import experiments, headings
from .budget import OutOfBudget
from .causes import Cause
from .evidence import Evidence
from .findings import conduct, empty_squares, extra, missed
from .findings.finding import Finding, listed, sentences
from .repairs import words
from .repairs.edit import VAGUE
from .repairs.search import Repair, RepairSearch
from .sizes import other_sizes

EXPERIMENTS = (
    experiments.integers,
    experiments.pythons_own_types,
    experiments.other_symbols,
    experiments.equal_cells,
    experiments.bits_past_a_word,
    experiments.other_readings,
    other_sizes,
)


class Diagnosis(NamedTuple):
    """After the `finding` comes the `rest`. `option` is advice about the arguments of `check`."""

    finding: str
    rest: str
    mistake: str
    proven: bool
    option: str = ""
    heading: str = "It is not right yet."


def too_slow(tried: int, boards: int, budget: float) -> Diagnosis:
    finding = f"It is too slow: in {budget:g} s it answered {tried:,} of the {boards:,} boards."
    rest, option = "Those answers were right." if tried else "", "A larger budget gives it more time."
    return Diagnosis(finding, rest, "too_slow", False, option, "It is too slow to be checked.")


def borrowing(names: tuple[str, ...]) -> Diagnosis:
    finding = f"It hands the work to the package's own {listed(names)}."
    heading = "It hands the work to the package."
    return Diagnosis(finding, "For an exercise, find the matches yourself.", "borrowed", True, heading=heading)


def diagnosis_of(evidence: Evidence) -> Diagnosis:
    finding, cause = _only_the_count(evidence), None
    with suppress(OutOfBudget):
        finding = _finding(evidence) or finding
        if evidence.detector is not None:
            cause = _cause(evidence, finding)
    # The error quotes the student's line, which stays out of the finding: a teacher may show that to the class.
    error = evidence.failure.trial.call.error if evidence.failure.fault == "error" else None
    rest = f"{str(error).rstrip('. ')}." if error else ""
    symptom = headings.of_failure(evidence.failure)
    if cause is None:
        option = "If it is only slow, pass a larger time_limit." if finding.mistake == "timed_out" else ""
        return Diagnosis(finding.text, sentences(rest, *finding.questions), finding.mistake, False, option, symptom)
    one_size = cause.mistake == "fixed_size" and len(evidence.sizes) == 1
    option = "To check it on its own size only, pass sizes=[(rows, columns)]." if one_size else ""
    heading = cause.heading or headings.OF_MISTAKES.get(cause.mistake, symptom)
    return Diagnosis(finding.text, sentences(rest, cause.text), cause.mistake, True, option, heading)


def _finding(evidence: Evidence) -> Finding | None:
    for find in conduct.FINDERS:
        if finding := find(evidence):
            return finding
    if evidence.shape is None:
        return None
    for find_for_a_shape in empty_squares.FINDERS if evidence.shape.empties else (*missed.FINDERS, *extra.FINDERS):
        if finding := find_for_a_shape(evidence, evidence.shape):
            return finding
    return None


def _only_the_count(evidence: Evidence) -> Finding:
    text = f"It is wrong on {max(1, len(evidence.failed)):,} of the {len(evidence.marks):,} boards that were tried."
    return Finding(
        text, "unknown", ["Work out the answer for this board by hand. Where does your function go another way?"]
    )


def _cause(evidence: Evidence, finding: Finding) -> Cause | None:
    """An experiment that makes the whole detector right says most, then a repair, and then further boards."""
    if finding.settled:
        return _by_further_boards(finding)
    for experiment in EXPERIMENTS:
        if cause := experiment(evidence):
            return _with_its_line(evidence, cause)
    # A range that is too long only makes it miss matches if a `try` hides the error, so that is the better story.
    first = ("past_the_edge", *(finding.confirmed_by if finding.confirmed_by != VAGUE else ()))
    pawns = None if evidence.shape is None else evidence.shape.size
    search = RepairSearch(evidence.program, evidence.retest, first, pawns=pawns)
    repair = search.run()
    if repair is not None and (not repair.left or _is_no_accident(evidence, finding, repair, first)):
        return _by_a_repair(evidence, finding, repair)
    # These look like other mistakes from the outside, so further boards cannot rule them out.
    rivals = search.rivals & ({"returns_early", "overwrites", "next_row", "not_reset"} - {finding.mistake})
    in_doubt = rivals and evidence.failure.fault == "wrong" and finding.mistake != "duplicates"
    return None if in_doubt else _by_further_boards(finding)


def _with_its_line(evidence: Evidence, cause: Cause) -> Cause:
    if not cause.mended_by:
        return cause
    retest = evidence.retest._replace(held_back=cause.held_back)
    repair = RepairSearch(evidence.program, retest, cause.mended_by, only=True).run()
    if repair is None or repair.left:
        return cause
    return cause._replace(text=sentences(cause.text, words.in_words(repair, evidence.program, "board")))


def _is_no_accident(evidence: Evidence, finding: Finding, repair: Repair, first: Collection[str]) -> bool:
    """Does half a repair show a cause? Any edit that makes it find less mends some false matches."""
    kind = repair.edits[0].kind
    if evidence.failure.too_few:
        expected = kind in first or kind not in VAGUE
    else:
        expected = kind in (finding.mistake, "empty_board", "flipped_kernel", "reflected_edge", "overflow")
    left = set(repair.left)
    return expected and sum(bool(mark.due) for number, mark in enumerate(evidence.mixed) if number not in left) > 1


def _by_a_repair(evidence: Evidence, finding: Finding, repair: Repair) -> Cause:
    kind, text = repair.edits[0].kind, words.in_words(repair, evidence.program, "board")
    slip = words.slip_of(repair)
    heading = "" if slip == "wrong_line" else words.HEADINGS[slip]  # What was seen makes a better heading then.
    if kind not in VAGUE:
        return Cause(kind, text, heading)
    if borne_out := _by_further_boards(finding):
        seen = re.sub(r"[^.?]*\?", "", borne_out.text)  # The repair answers its questions.
        return Cause(finding.mistake, sentences(seen, text), heading)
    if kind in finding.confirmed_by:
        return Cause(finding.repaired or finding.mistake, sentences(text, finding.note), heading)
    return Cause(kind if kind == "extra_condition" else "wrong_line", text, heading)


def _by_further_boards(finding: Finding) -> Cause | None:
    text = finding.proof()
    return None if text is None else Cause(finding.mistake, text)
