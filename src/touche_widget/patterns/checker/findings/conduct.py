"""Findings about a detector that hangs, raises, changes its input, or answers in a form that cannot be used."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from ...answers import Detection, read_answer
from ...callee import LocalFunction
from ...masks import Mask
from ..evidence import Evidence
from ..right_answers import form_of
from .finding import Finding, counted, listed, seen, sentences, shape_in_words, size_in_words

FORMS_IN_WORDS = {
    "bool": "yes or no (True or False)",
    "count": "a count (a whole number)",
    "corners": "a list of corners (each a (row, column) pair)",
    "matches": "a list of matches (each a list of (row, column) pairs)",
}
ROUNDS_THAT_PROVE_A_LOOP = 500


def unsteady(evidence: Evidence) -> Finding | None:
    if evidence.failure.fault != "unsteady":
        return None
    question = "Does it keep something from one call to the next, or use chance?"
    return seen("It gives different answers for the same board.", "unsteady", _what_is_kept(evidence) or question, True)


def _what_is_kept(evidence: Evidence) -> str:
    program = evidence.program
    if program.has("random"):
        return ""
    used = {name.id for name in program.nodes(ast.Name) if isinstance(name.ctx, ast.Load)}
    for shared in program.nodes(ast.Global):
        if kept := [name for name in shared.names if name in used]:
            return f"In {program.quote(shared)}, `{kept[0]}` is made to keep its value from one call to the next."
    for node, name, value in _containers(evidence):
        if value and program.has(rf"\b{name}(\.(append|extend|add|update)\(| [+|]= )"):
            return (
                f"`{name}` in {program.quote(node)} is made only once, so it still holds what earlier calls put in it. "
                "Make it anew in the first line of the function."
            )
    return ""


def _containers(evidence: Evidence) -> Iterator[tuple[ast.AST, str, Any]]:
    """The lists and sets that outlive a call: default arguments, and those from outside."""
    for function, tree, *_ in evidence.program.sources:
        for argument, value in zip(tree.args.args[::-1], (function.__defaults__ or ())[::-1], strict=False):
            if isinstance(value, list | set):
                yield tree, argument.arg, value
    for name, (value, uses) in evidence.program.outside.items():
        if isinstance(value, list | set):
            yield uses[0], name, value


def never_ends(evidence: Evidence) -> Finding | None:
    trial = evidence.failure.trial
    if trial.call.timed_out:
        questions = ["Is it waiting for something, or doing far more work than it needs?"]
        if evidence.program.has(r"\bwhile\b"):
            questions = ["Does each `while` come nearer to its end in every round?"]
        return Finding(
            "It does not finish in time.", "timed_out", questions, partial(_stuck_loop, evidence), settled=True
        )
    if trial.never_ends:
        text = "Its answer is far longer than any right one, or never ends."
        return seen(text, "endless", "Which loop keeps adding to it?", settled=True)
    return None


def _stuck_loop(evidence: Evidence) -> str | None:
    for loop in evidence.program.nodes(ast.While):
        rounds = [
            step for step in evidence.trace.steps if step.number == loop.lineno and step.source.startswith("while")
        ]
        names = sorted({node.id for node in ast.walk(loop.test) if isinstance(node, ast.Name)})
        last = rounds[-ROUNDS_THAT_PROVE_A_LOOP:]
        still_in_it = evidence.trace.steps and loop.lineno <= evidence.trace.steps[-1].number <= (loop.end_lineno or 0)
        same = all(step.variables.get(name) == last[0].variables.get(name) for step in last for name in names)
        if len(last) == ROUNDS_THAT_PROVE_A_LOOP and still_in_it and same:
            values = [
                f"`{name}` stays {value}" for name in names if (value := last[0].variables.get(name, "")).isdigit()
            ]
            stuck = f", and {listed(values)}" if values else ""
            return f"The loop in {evidence.program.quote(loop)} goes round and round{stuck}."
    return None


def changes_input(evidence: Evidence) -> Finding | None:
    if evidence.failure.fault != "changed":
        return None

    def where() -> str:
        def read_only(mask: Mask) -> object:
            mask.flags.writeable = False
            return evidence.detector(mask)

        error = next(
            evidence.marking.budget.calls(LocalFunction(read_only), [(evidence.failure.mask,)], read_answer)
        ).error
        place = f"That happens {error.fields['where']}. " if error and "read-only" in str(error) else ""
        return f"{place}The mask belongs to the caller, so work on a copy: mask = mask.copy()."

    return Finding("It changes the mask that it is given.", "changes_input", proof=where, settled=True)


def raises(evidence: Evidence) -> Finding | None:
    call = evidence.failure.trial.call
    if call.error is None:
        return None
    errors, said = sum(mark.kind is None for mark in evidence.marks), str(call.error.fields.get("text"))
    kind, place = evidence.error_kind, call.error.fields.get("where")
    where = f"{errors:,} of the {len(evidence.marks):,} boards"
    if errors == len(evidence.marks):
        where = "every board that was tried"
    elif not errors:  # The board was made by taking pawns from one with a wrong answer.
        where = "this board"
    text = f"It stops with an error on {where}."
    if kind == "IndexError" and re.search("out of (bounds|range)", said):
        questions = ["What is the largest index that this line asks for, and is that still on the board?"]
        proof = partial(_past_the_edge, evidence)
        return Finding(text, "past_the_edge", questions, proof, ("range", "bound"))
    if kind in ("ValueError", "IndexError") and re.search("broadcast|boolean index did not match", said):
        questions = ["Which two arrays in this line differ in size?"]
        note = "A slice that runs over the edge of the board comes out shorter."
        proof = partial(_short_slice, evidence, note)
        return Finding(text, "window_size", questions, proof, ("range", "bound"))
    if kind == "ValueError" and "truth value" in said:
        advice = "This line needs one True or False, but gets a whole array. `.all()` asks whether all of it is true."
        return seen(text, "array_as_condition", advice)
    if kind == "TypeError" and getattr(place, "code", "") == "guard_no_line" and "argument" in said:
        return seen(text, "signature", "A detector is given one argument, the mask.", settled=True)
    if kind in ("NameError", "UnboundLocalError", "SystemExit", "KeyboardInterrupt", ""):
        return seen(text, "raises", settled=True)
    if kind == "AttributeError":
        return seen(text, "raises")
    return Finding(text, "raises", ["What does each name in that line hold when it goes wrong?"])


def _past_the_edge(evidence: Evidence) -> str | None:
    """The trace tells whether it was the mask, and not another array, that was too small."""
    if not any(step.outside for step in evidence.trace.steps[-4:]):
        return None
    rows, columns = evidence.size
    return f"It reads past the edge: this board has rows 0 to {rows - 1} and columns 0 to {columns - 1}."


def _short_slice(evidence: Evidence, note: str) -> str | None:
    return note if any(step.clipped for step in evidence.trace.steps[-4:]) else None


def no_return(evidence: Evidence) -> Finding | None:
    if any(mark.kind not in (None, "none") for mark in evidence.marks):
        return None
    boards = (
        "every board that was tried" if all(mark.kind for mark in evidence.marks) else "every board that it finishes"
    )
    if any(mark.printed for mark in evidence.marks):
        text, mistake = f"It prints, but returns None on {boards}.", "prints_only"
    else:
        text, mistake = f"It returns None on {boards}.", "no_return"

    def proof() -> str | None:
        trees = [source.tree for source in evidence.program.sources if source.function is evidence.detector]
        if not trees or isinstance(trees[0], ast.Lambda) or re.search(r"\breturn \S", ast.unparse(trees[0])):
            return None
        advice = "`print` only shows a value." if mistake == "prints_only" else ""
        return sentences("It has no return statement with an answer.", advice)

    return Finding(text, mistake, ["Which line should return the answer, and is that line ever reached?"], proof)


def impossible_count(evidence: Evidence) -> Finding | None:
    got = evidence.failure.got
    if evidence.failure.fault != "wrong" or evidence.form != "count" or (got >= 0 and got % 1 == 0):
        return None
    text = f"It returns {got:g} on this board, but a count is a whole number, and never below 0."
    question = "Which line takes something off the count?" if got < 0 else "Which line makes it a fraction?"
    return Finding(text, "impossible_count", [question])


def flat_list(evidence: Evidence) -> Finding | None:
    """On a board with one match, the answer is that match's cells instead of a list that holds it."""
    shape, answer = evidence.shape, evidence.failure.trial.answer
    if shape is None or shape.size == 1 or answer is None or answer.kind != "cells":
        return None
    if evidence.standing != (tuple(sorted(answer.value)),):
        return None
    if evidence.form == "corners" and evidence.answer_form.strict:
        advice = f"The exercise asks for {FORMS_IN_WORDS['corners']}: only the top left of each match."
    else:
        advice = "Each match needs a list of its own, inside the list that you return."
    return seen(f"It returns the {shape.size} cells of a match as one flat list.", "flat_list", advice, settled=True)


def wrong_form(evidence: Evidence) -> Finding | None:
    answer, judge = evidence.failure.trial.answer, evidence.answer_form
    if evidence.failure.fault != "form" or answer is None:
        return None
    wanted = FORMS_IN_WORDS[judge.form]
    asked = (
        f"The exercise asks for {wanted}." if judge.strict else "Return True or False, a count, or a list of matches."
    )
    if found := _unfinished(answer, judge.form if judge.strict else "corners", asked):
        return found
    if answer.kind == "nonsense":
        return seen(f"It returns {answer.value}, which cannot be read as an answer.", "nonsense", asked)
    if answer.kind == "none":
        text = f"On this board it returns None, where it should return {wanted}."
        return seen(text, "sometimes_none", "Does every way through it end in a `return` with the answer?")
    given = form_of((mark.kind, mark.said) for mark in evidence.marks)
    if given == "corners" and not judge.strict and evidence.shape is not None:
        advice = (
            f"The {shape_in_words(evidence.shape)} can lie in {len(evidence.shape.orientations)} ways, "
            "which one cell cannot tell apart. Return each match as a list of all of its cells."
        )
        return seen("It returns single cells.", "corners_ambiguous", advice, settled=True)
    if given == judge.form:
        text = "On this board it answers in another form than on other boards."
        return seen(text, "mixed_forms", f"Always return {wanted}, also when there is one match or none.")
    text = f"It returns {FORMS_IN_WORDS[given]}, but the exercise asks for {wanted}."
    return seen(text, "wrong_form", settled=True)


def _unfinished(answer: Detection, form: str, asked: str) -> Finding | None:
    """A result that needs one more step."""
    step = {"bool": "`hits.any()` says whether there is one", "count": "`hits.sum()` counts them"}
    convert = step.get(form, "`np.argwhere(hits)` gives their corners")
    if answer.kind == "map" and answer.value.dtype == np.bool_:
        text = f"It returns an array of {size_in_words(answer.value.shape)} with True and False."
        return seen(text, "mask_returned", f"{asked} If an array `hits` marks the matches, {convert}.", True)
    if answer.kind == "map" and len(answer.value) == 1 and answer.value.shape[1] in (3, 4):
        text = f"It returns {answer.value.tolist()}, with {answer.value.shape[1]} numbers where a cell has two."
        return seen(text, "nonsense", asked, settled=True)
    if answer.kind == "map" or _all_of(answer.raw, lambda part: np.ndim(part) == 2 and part.shape[1] != 2, np.ndarray):
        advice = f"{asked} If they are the scores of a response map, `hits = scores == kernel.sum()` marks the matches"
        return seen("It returns whole arrays of numbers.", "response_map", f"{advice}, and {convert}.", True)
    if answer.kind == "nonzero":
        text = "It returns two arrays, as np.nonzero and np.where do: all the rows, and then all the columns."
        return seen(text, "nonzero", f"{asked} `list(zip(rows, columns))` makes pairs of them.", settled=True)
    if _all_of(answer.raw, lambda part: not getattr(part, "size", part), list, np.ndarray):
        text = f"It returns a list of {counted(len(answer.raw), 'empty list')} when there is no match."
        return seen(text, "nested_lists", "Put the matches themselves in one list: `+=` joins two lists.", True)
    return None


def _all_of(parts: object, test: Callable[[Any], bool], *types: type) -> bool:
    return isinstance(parts, list) and all(isinstance(part, types) and test(part) for part in parts)


FINDERS = (unsteady, never_ends, changes_input, raises, no_return, impossible_count, flat_list, wrong_form)
