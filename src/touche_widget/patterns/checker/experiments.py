"""Experiments on the whole detector: give it another kind of mask, or read its answer in another way."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from ...engine.squares import Cell
from ..answers import Detection, ask
from ..masks import Mask
from .causes import Cause
from .evidence import Evidence, cases_of, spread
from .findings.finding import listed

MOST_SYMBOLS = 4
AS_TEXT = r"""\b(str|repr|format)\b|\bf['"]"""


class _Symbol:
    """Equal to one value, and good for nothing else. A detector that is right with it only asks for that value."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Symbol) or other == self.value

    def __hash__(self) -> int:
        return hash(self.value)


def _given(evidence: Evidence, convert: Callable[[Mask], Any]) -> Callable[[Mask], object]:
    return lambda mask: evidence.detector(convert(mask))


def _cured_with(evidence: Evidence, pawn: object, blank: object) -> bool:
    """Is it right on boards that hold these two objects in place of True and False?"""

    def experiment(mask: Mask) -> object:
        answer = evidence.detector(np.array([blank, pawn], dtype=object)[mask.astype(int)])
        names_the_winner = isinstance(answer, str) and answer in (pawn, blank)
        return answer == pawn if names_the_winner else answer

    return evidence.cured_by(experiment)


def _needs_symbols(evidence: Evidence, pawn: object, blank: object) -> bool:
    """Is it right with these values because it asks for them? A pawn of 2 might also mend a sum, by accident."""
    if not _cured_with(evidence, pawn, blank):
        return False
    if isinstance(pawn, int) and pawn != 1 and not _cured_with(evidence, _Symbol(pawn), blank):
        return False
    other_pawn = "Q" if isinstance(pawn, str) else pawn if pawn == 1 else 7
    return not _cured_with(evidence, other_pawn, "q" if isinstance(blank, str) else 0)


def _line(evidence: Evidence, nodes: list[Any]) -> str:
    own = [node for node in nodes if not evidence.program.is_given(node)]
    return f" See {evidence.program.quote(own[0])}." if own else ""


def other_symbols(evidence: Evidence) -> Cause | None:
    """Was it written for a board of letters or digits?"""
    program = evidence.program
    texts = [(value, node) for value, node in program.constants if isinstance(value, str) and value]
    texts = [(value[0] if len(set(value)) == 1 else value, node) for value, node in texts]
    tested = [(v, node) for v, node in program.constants if isinstance(program.parents[node], ast.Compare)]
    defaults = [(v, source.tree) for source in program.sources for v in source.function.__defaults__ or ()]
    written: dict[Any, ast.AST] = {}
    for value, node in (*tested, *texts, *defaults):
        if value is None or type(value) is int or (isinstance(value, str) and len(value) < 10):
            written.setdefault(value, node)
    pawns = [value for value in written if isinstance(value, str) or value in (2, -1)][:MOST_SYMBOLS]
    blanks = [value for value in written if isinstance(value, str) or value is None][:MOST_SYMBOLS]
    pairs = [*product(pawns or ["X"], [0, ".", *blanks]), *product([1], blanks), ("1", "0")]
    for pawn, blank in dict.fromkeys(pairs):
        likely = pawn in written or blank in written or pawn == "1" or not program.sources
        if likely and pawn != blank and _needs_symbols(evidence, pawn, blank):
            kind = "letters" if str(pawn).isalpha() else "digits" if isinstance(pawn, str) else "other values"
            return Cause(
                "other_symbols",
                f"It is written for a board of {kind}: it is right when a pawn is {pawn!r} and an empty square is "
                f"{blank!r}. But a mask holds True for a pawn, and False for an empty square."
                + _line(evidence, [written[value] for value in (pawn, blank) if value in written]),
            )
    if evidence.cured_by(_given(evidence, np.logical_not)):
        text = "It is right when pawns and empty squares change places, so it looks for empty squares."
        return Cause("inverted", text, mended_by=("operator",))
    return None


def integers(evidence: Evidence) -> Cause | None:
    program = evidence.program
    as_integers, as_floats = (_given(evidence, partial(np.array, dtype=kind)) for kind in (int, float))
    advice = "Start with mask = mask.astype(int)."
    sums = f"In numpy, True + True is True, not 2. {advice}"
    if not evidence.cured_by(as_integers):
        finds, misses = (spread([mark for mark in some if mark.due], 20) for some in (evidence.passed, evidence.failed))
        # Integers also change what `~` does, which is no sum.
        helps = evidence.standing and evidence.cured_by(as_integers, finds) and evidence.cured_by(as_floats, finds)
        if not helps or sum(evidence.retest.verdicts(as_integers, cases_of(misses))) <= 2:
            return None
        if program.has(AS_TEXT + "|<<"):
            return None
        text = f"With 1 and 0 in the mask, it is right on this board, but not on all. {sums}"
        return Cause("adds_bools_and_more", text)
    # Floats and Python's own bools add up as integers do, but they are written differently.
    adds = evidence.cured_by(as_floats) or _cured_with(evidence, True, False)
    if program.has(AS_TEXT) and not adds and not program.has("<<"):
        text = "It is right when the mask holds 1 and 0. But as text, a mask's values are 'True' and 'False'."
        return Cause("other_symbols", text + _line(evidence, program.calls("str", "map", "join")))
    if program.has("<<") and not program.has(r"\] \+ \w+\["):
        text = "It is right when the mask holds 1 and 0 as large integers. In a smaller type, shifted bits overflow."
        return Cause("overflow", text, mended_by=("overflow",))
    text = "It is right when the mask holds 1 and 0 in place of True and False."
    return Cause("adds_bools", f"{text} {sums if adds and not evidence.error_kind else advice}")


def pythons_own_types(evidence: Evidence) -> Cause | None:
    program = evidence.program
    shifts, unread = program.has("<<"), not program.sources
    tests = [node for node in program.nodes(ast.Compare) if re.search(" is (not )?(True|False)$", ast.unparse(node))]
    never_finds = unread and not any(mark.said for mark in evidence.marks)
    if (tests or never_finds) and not shifts and _needs_pythons_own(evidence, np.True_, np.False_):
        text = (
            "It is right when the mask holds Python's own True and False. "
            "numpy's True is another object, so `is True` never holds."
        )
        return Cause("is_true", text + _line(evidence, tests))
    if (shifts or unread or program.has(r"\*")) and _needs_pythons_own(evidence, np.int64(1), np.int64(0)):
        text = "It is right when the mask holds Python's own integers. Those have no limit, but numpy's overflow."
        return Cause("overflow", text, mended_by=("overflow",))
    if evidence.cured_by(_given(evidence, lambda mask: mask.tolist())):
        text = "It is right on a list of lists, but a mask is a numpy array. Start with mask = mask.tolist()."
        return Cause("wants_lists", text)
    return None


def _needs_pythons_own(evidence: Evidence, pawn: np.generic, blank: np.generic) -> bool:
    """An array of objects differs in more ways, so numpy's own values in such an array must not help."""
    return _cured_with(evidence, pawn.item(), blank.item()) and not _cured_with(evidence, pawn, blank)


def equal_cells(evidence: Evidence) -> Cause | None:
    """On a board where no two empty squares are equal, is it right?"""
    if evidence.pawns or not evidence.failure.too_many:
        return None
    # Values of one sign might also mend a sum, by accident.
    if not all(evidence.cured_by(_given(evidence, partial(_all_different, sign))) for sign in (-1, 1)):
        return None
    tests = [node for node in evidence.program.nodes(ast.Compare) if isinstance(node.ops[0], ast.Eq | ast.NotEq)]
    between_cells = [
        test for test in tests if not isinstance(test.comparators[0], ast.Constant) or "set(" in ast.unparse(test)
    ]
    if evidence.program.sources and not between_cells:
        return None
    return Cause(
        "empty_board",
        "It asks whether cells equal each other, but not whether they hold a pawn: empty squares are equal too. "
        "With a different value on each empty square, it is right."
        + _line(
            evidence,
            [test for test in between_cells if re.search(r"\] [=!]= \w+\[|== \w+ ==|set\(", ast.unparse(test))],
        ),
    )


def _all_different(sign: int, mask: Mask) -> Any:
    return np.where(mask, 1, sign * (2 + np.arange(mask.size).reshape(mask.shape)))


def bits_past_a_word(evidence: Evidence) -> Cause | None:
    """Are the lone matches that it gets wrong just those that reach past bit 8, 32 or 64, in some numbering?"""
    text = "The bits overflow: numpy's integers hold at most 64 of them, and Python's own `int` has no limit."
    if evidence.error_kind == "OverflowError" and evidence.program.has(r"<<|\*\*"):
        return Cause("overflow", text, mended_by=("overflow",))
    if evidence.shape is None or (evidence.program.sources and not evidence.program.has(r"<<|\*\*|packbits")):
        return None
    right = {pawns: evidence.form in mark.right_as for pawns, mark in evidence.alone.items()}
    in_bytes = right and evidence.size[1] > 10 and evidence.program.has("int8|packbits")
    if in_bytes and all(ok == (max(column for _, column in pawns) < 8) for pawns, ok in right.items()):
        return Cause("overflow", "It finds matches in the first 8 columns only. A byte holds 8 bits.")
    for bits, padding, axis in product((64, 32), (0, 1), (0, 1)):
        stride = evidence.size[1 - axis] + padding
        reach = {pawns: max(cell[axis] * stride + cell[1 - axis] for cell in pawns) for pawns in right}
        # The last bit of a word is its sign, and may go either way.
        before = [ok for pawns, ok in right.items() if reach[pawns] < bits - 1]
        after = [ok for pawns, ok in right.items() if reach[pawns] >= bits]
        fits = before and all(before) and sum(after) < len(after) / 10 and bits // stride < evidence.size[axis] - 2
        # A loop that stops too soon also loses all from some line on, but never from the middle of a line.
        good, bad = ({pawns[-1][axis] for pawns, ok in right.items() if ok == wanted} for wanted in (True, False))
        if fits and good & bad:
            return Cause("overflow", f"It goes wrong from square number {bits} on. {text}", mended_by=("overflow",))
    return None


def other_readings(evidence: Evidence) -> Cause | None:
    for cause, change in _readings(evidence):
        if evidence.cured_by(partial(_read_as, evidence.detector, change)):
            return cause
    names_no_cells = evidence.shape is not None and evidence.form in ("bool", "count")
    if names_no_cells and evidence.size[0] == evidence.size[1] and evidence.cured_by(_given(evidence, np.transpose)):
        text = (
            "It is right on mask.T, so it has rows and columns swapped: the row comes first, as in mask[row, column]."
        )
        return Cause("swapped", text)
    return None


def _readings(evidence: Evidence) -> Iterator[tuple[Cause, Callable[[Detection], Detection]]]:
    failure = evidence.failure
    if evidence.form == "bool":
        yield (
            Cause("inverted", "Its answer is always the opposite of the right one."),
            lambda answer: Detection("bool", not answer.value),
        )
    if not failure.missed or not failure.extra:
        return
    text = "Its answers are right with rows and columns swapped. A cell is (row, column): first down, and then across."
    yield Cause("swapped", text), partial(_each_cell, lambda cell: (cell[1], cell[0]))
    down, right = (given - true for given, true in zip(failure.extra[0][0], failure.missed[0][0], strict=True))
    ways = [
        f"{abs(by)} too far {far if by > 0 else near}"
        for by, near, far in ((down, "up", "down"), (right, "left", "right"))
        if by
    ]
    advice = "Count from 0" + (", and report the top left of a match." if evidence.form == "corners" else ".")
    cause = Cause("shifted", f"It finds every match, but always reports it {listed(ways)}. {advice}")
    yield cause, partial(_each_cell, lambda cell: (cell[0] - down, cell[1] - right))


def _read_as(detector: Callable[[Any], object], change: Callable[[Detection], Detection], mask: Mask) -> Detection:
    return change(ask(detector, mask))


def _each_cell(change: Callable[[Cell], Cell], answer: Detection) -> Detection:
    if answer.kind == "matches":
        return answer._replace(value=tuple(tuple(map(change, match)) for match in answer.value))
    return answer._replace(value=tuple(map(change, answer.value))) if answer.kind in ("cell", "cells") else answer
