"""Hints for a detector that gives no usable answer: it hangs, raises, changes its input or returns the wrong thing."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...engine.messages import Message
from .evidence import Evidence, pawns_of
from .exercise import form_of


def unsteady(evidence: Evidence) -> Message | None:
    if evidence.failure.fault != "unsteady":
        return None
    return Message(
        "hint_unsteady",
        "It gives different answers for the same board, so it remembers earlier calls or uses chance. Make the list or "
        "counter inside the function: not outside it, and not as a default argument such as found=[].",
    )


def never_ends(evidence: Evidence) -> Message | None:
    trial = evidence.failure.trial
    if trial.call.timed_out:
        return Message(
            "hint_timed_out",
            "{error} Look for a loop that never ends, such as a while whose counter does not always move on. "
            "If it is only slow, pass a larger time_limit.",
            error=trial.call.error,
        )
    if trial.never_ends:
        return Message("hint_endless", "Its answer never ends. Look for a loop that keeps yielding or appending.")
    return None


def changes_input(evidence: Evidence) -> Message | None:
    if evidence.failure.fault != "changed":
        return None
    return Message(
        "hint_changes_input",
        "It changes the mask that it is given, which belongs to the caller. Start with mask = mask.copy().",
    )


def raises(evidence: Evidence) -> Message | None:
    call = evidence.failure.trial.call
    if call.error is None:
        return None
    if isinstance(call.exception, IndexError) and any(text in str(call.error) for text in ("of bounds", "of range")):
        return Message(
            "hint_past_the_edge",
            "It reads past the edge of the board, probably off by one: on n squares, a window of k can start at "
            "range(n - k + 1), and no further. {error}",
            error=call.error,
        )
    if isinstance(call.exception, ValueError) and "broadcast" in str(call.error):
        return Message(
            "hint_window_size",
            "Two arrays differ in size. A slice that runs over the edge is cut short, so look for an "
            "off-by-one: on n squares, a window of k can start at range(n - k + 1), and no further. {error}",
            error=call.error,
        )
    if isinstance(call.exception, ValueError) and "truth value" in str(call.error):
        return Message(
            "hint_array_as_condition",
            "An if needs one answer, not an array: write window.all() for a pawn on every cell. {error}",
            error=call.error,
        )
    if isinstance(call.exception, TypeError) and call.line is None:
        return Message(
            "hint_signature",
            "A detector takes one argument, the mask. Fill in any others, as in lambda mask: f(mask, shape). {error}",
            error=call.error,
        )
    return Message("hint_raises", "It breaks off. {error}", error=call.error)


def no_return(evidence: Evidence) -> Message | None:
    if any(v.trial.answer is not None and v.trial.answer.kind != "none" for v in evidence.verdicts):
        return None
    if any(verdict.trial.call.printed for verdict in evidence.verdicts):
        return Message("hint_prints_only", "It prints, but returns None on every board. Use return instead of print.")
    return Message(
        "hint_no_return", "It returns None on every board. Either it has no return statement, or that is never reached."
    )


def wrong_form(evidence: Evidence) -> Message | None:
    answer, judge = evidence.failure.trial.answer, evidence.examiner.judge
    if evidence.failure.fault != "form" or answer is None:
        return None
    if answer.kind == "map" and answer.value.dtype == np.bool_:
        return Message(
            "hint_mask_returned",
            "It returns an array of True and False, a response map, as it is. Convert it: np.argwhere(hits) gives the "
            "corners, hits.sum() the count, and hits.any() yes or no.",
        )
    if answer.kind == "map" or _all_of(
        answer.raw, lambda part: isinstance(part, np.ndarray) and part.ndim == 2 and part.shape[1] != 2
    ):
        return Message(
            "hint_response_map",
            "It returns a response map, the score of each window, as it is. Convert it: np.argwhere(response == "
            "kernel.sum()) gives the corners, and (response == kernel.sum()).sum() the count.",
        )
    if answer.kind == "nonzero":
        return Message(
            "hint_nonzero",
            "It returns the tuple of np.nonzero or np.where as it is: all the rows, and then all the columns. "
            "Convert it to pairs with list(zip(*np.nonzero(hits))), or use np.argwhere(hits).",
        )
    if _all_of(answer.raw, lambda part: isinstance(part, list | np.ndarray) and not getattr(part, "size", part)):
        return Message(
            "hint_nested_lists",
            "It returns a list of lists, perhaps one for each kernel, even when there is no match. Put all matches in "
            "one list, each as the list of its cells: matches.extend(found), not matches.append(found).",
        )
    if answer.kind == "nonsense":
        return Message(
            "hint_nonsense",
            "It returns {answer}, which is no answer. Return True or False, a count, or a list of matches, each a "
            "list of (row, column) pairs or square names.",
            answer=answer.value,
        )
    if answer.kind == "none":
        return Message(
            "hint_sometimes_none",
            "On this board it returns None, where it should return {wanted}. Is the return inside an if or a loop, "
            "and not after them? Or is the list lost, as in found = found.append(...), since append returns None?",
            wanted=_in_words(judge.form),
        )
    given = form_of(v.trial.answer for v in evidence.verdicts if v.trial.answer is not None)
    if given == "corners" and not judge.strict and evidence.shape is not None:
        return Message(
            "hint_corners_ambiguous",
            "It returns single cells, but the shape {shape} has {count} orientations, which a corner cannot tell "
            "apart. Return each match as a list of all of its cells.",
            shape=evidence.shape,
            count=len(evidence.shape.orientations),
        )
    if given == judge.form:
        return Message(
            "hint_mixed_forms",
            "On this board it answers in another form than on the others. Always return {wanted}, "
            "also when there is one match or none.",
            wanted=_in_words(judge.form),
        )
    return Message(
        "hint_wrong_form",
        "It returns {given}, but the exercise asks for {wanted}.",
        given=_in_words(given),
        wanted=_in_words(judge.form),
    )


def flat_list(evidence: Evidence) -> Message | None:
    """On a board with one match, the answer is that match's cells instead of a list that holds it."""
    shape = evidence.shape
    lone = [v for v in evidence.alone.values() if v.trial.answer is not None and v.trial.answer.kind == "cells"]
    if shape is None or shape.size == 1 or not lone:
        return None
    if any(v.trial.answer is None or sorted(v.trial.answer.value) != list(pawns_of(v.mask)) for v in lone):
        return None
    return Message(
        "hint_flat_list",
        "It returns one flat list of cells, not a list of matches. Keep the cells of each match together: "
        "matches.append(cells), not matches.extend(cells) or return cells.",
    )


def _all_of(parts: object, test: Callable[[object], bool]) -> bool:
    return isinstance(parts, list) and all(map(test, parts))


def _in_words(form: str) -> Message:
    if form == "bool":
        return Message("form_bool", "yes or no (True or False)")
    if form == "count":
        return Message("form_count", "a count (a whole number)")
    if form == "corners":
        return Message("form_corners", "a list of corners (each a (row, column) pair)")
    return Message("form_matches", "a list of matches (each a list of (row, column) pairs)")
