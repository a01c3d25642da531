"""Edits to where a program looks: its ranges, slices and other numbers."""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Iterator
from itertools import product

from .edit import Edit, text
from .indices import indices_in
from .program import Program

LONGEST_TABLE = 400


def _moved(kind: str, node: ast.expr, by: int, habit: str, what: str = "", slip: str = "") -> Edit:
    code = text(node)
    says = f"{what or f'`{code}`'} is {abs(by)} too {'low' if by > 0 else 'high'}"
    further = {node: f"({code}) + {by + 1 if by > 0 else by - 1}"}
    return Edit(kind, node, {node: f"({code}) + {by}"}, says, habit and f"{habit} {by}", slip, further)


def _length(thing: str, grows: bool) -> str:
    return f"{thing}_too_short" if grows else f"{thing}_too_long"


def ranges(program: Program) -> Iterator[Edit]:
    calls = [call for call in program.calls("range") if call.args]
    for by, call in product((1, -1, 2, -2, 3, -3, 4, -4), calls):
        start, stop = call.args[:2] if len(call.args) > 1 else (None, call.args[0])
        longer = (by > 0) != (len(call.args) == 3 and text(call.args[2]).startswith("-"))
        yield _moved("range", stop, by, "stop", f"the end of the range, `{text(stop)}`,", _length("range", longer))
        if start is not None:
            what = f"the start of the range, `{text(start)}`,"
            yield _moved("range", start, by, "start", what, _length("range", not longer))
        elif by > 0:
            says = f"`{text(call)}` starts at 0, which is {by} too low"
            changes, further = ({call: f"range({first}, {text(stop)})"} for first in (by, by + 1))
            yield Edit("range", call, changes, says, f"start {by}", "range_too_long", further)
    for call in calls:
        if len(call.args) == 3:
            says = f"the range takes steps of `{text(call.args[2])}`, and so jumps over places"
            yield Edit("step", call, {call.args[2]: "1"}, says, "step")
        else:
            says, stop = "the range starts too high: it needs negative numbers too", call.args[-1]
            yield Edit("number", call, {call: f"range(-32, {text(stop)})"}, says, "negative", "range_too_short")


def _width(piece: ast.Slice) -> float:
    """As far as the text tells. A slice that is cut down to one square, or none, would prove nothing."""
    match piece:
        case ast.Slice(None, ast.Constant(int(stop))):
            return stop
        case ast.Slice(ast.Constant(int(start)), ast.Constant(int(stop))):
            return stop - start
        case ast.Slice(lower, ast.BinOp(left, ast.Add(), ast.Constant(int(more)))) if text(left) == text(lower):
            return more
    return math.inf


def limits(program: Program) -> Iterator[Edit]:
    for by in (1, -1, 2, -2):
        for piece in program.nodes(ast.Slice):
            for end, side, longer in ((piece.upper, "end", by > 0), (piece.lower, "start", by < 0)):
                if end is not None and (longer or _width(piece) - abs(by) > 1):
                    what = f"the {side} of the slice, `{text(end)}`,"
                    yield _moved("bound", end, by, side, what, _length("slice", longer))
        for test in program.nodes(ast.Compare):
            limit = test.comparators[-1]
            if isinstance(test.ops[-1], ast.Eq):
                if not isinstance(limit, ast.Subscript):
                    yield _moved("number", limit, by, f"== {text(limit)}")
            elif isinstance(test.ops[-1], ast.Lt | ast.LtE | ast.Gt | ast.GtE):
                yield _moved("bound", limit, by, f"limit {text(limit)}", slip="limit")


def thresholds(program: Program) -> Iterator[Edit]:
    for test in program.nodes(ast.Compare):
        limit = test.comparators[-1]
        if isinstance(test.ops[-1], ast.Eq | ast.GtE) and not isinstance(limit, ast.Subscript):
            says = f"`{text(limit)}` is not the number of pawns in a match"
            yield Edit("number", limit, {limit: "_tools.pawns"}, says, f"pawns {text(limit)}", needs_a_shape=True)


def shifts(program: Program) -> Iterator[Edit]:
    amounts = [node.right for node in program.nodes(ast.BinOp) if isinstance(node.op, ast.LShift | ast.RShift)]
    for by, amount in product((1, -1, 2, -2), amounts):
        yield _moved("number", amount, by, f"shift {text(amount)}", f"the shift by `{text(amount)}`")


def strides(program: Program) -> Iterator[Edit]:
    """A bitboard needs a spare bit between its rows."""
    for node in program.nodes(ast.Assign):
        if program.has("<<") and re.fullmatch(r"len\(\S+\)|\w+\.shape\[\d\]", text(node.value)):
            yield _moved("number", node.value, 1, "")


def constants(program: Program) -> Iterator[Edit]:
    for by in (1, -1):
        for node in program.nodes(ast.Constant):
            in_a_pair = any(isinstance(part, ast.Slice) and _width(part) <= 2 for part in program.around(node))
            if type(node.value) is int and not _starts_a_count(program, node) and not (in_a_pair and by < 0):
                yield _moved("number", node, by, f"number {node.value}", f"the number {node.value}")
        for name, (value, uses) in program.outside.items():
            if type(value) is int:
                changes, further = (dict.fromkeys(uses, f"{name} + {amount}") for amount in (by, 2 * by))
                what = f"`{name}` is set outside the function, and there it"
                yield _moved("number", uses[0], by, "", what)._replace(changes=changes, further=further)
        for index in indices_in(program):
            if isinstance(index, ast.Name):
                yield _moved("number", index, by, "", f"the index `{index.id}`")
    for sign in program.nodes(ast.UnaryOp):
        if isinstance(sign.op, ast.USub):
            yield Edit("number", sign, {sign: text(sign.operand)}, f"`{text(sign)}` has the wrong sign")


def sums_in_use(program: Program) -> Iterator[Edit]:
    """A sum that seems 1 off may be right, and the line that uses it wrong."""
    sums = set()
    for assignment in program.nodes(ast.Assign):
        match assignment:
            case ast.Assign([ast.Name(name)], ast.BinOp(_, ast.Add() | ast.Sub())):
                sums.add(name)
    for by, use in product((1, -1), program.nodes(ast.Name)):
        if use.id in sums and isinstance(program.parents[use], ast.BinOp):
            yield _moved("number", use, by, "")


def _starts_a_count(program: Program, number: ast.Constant) -> bool:
    """A count starts at 0. Another start would only make up for a mistake elsewhere."""
    match program.parents[number]:
        case ast.Assign([ast.Name(name)], ast.Constant(0)):
            return not any(text(part) == name for index in indices_in(program) for part in ast.walk(index))
    return False


def tables(program: Program) -> Iterator[Edit]:
    """The numbers in a list of steps or cells, or in a kernel, that is kept outside the function."""
    for name, (value, uses) in program.outside.items():
        listed = value.tolist() if type(value).__name__ == "ndarray" and value.size < LONGEST_TABLE else value
        if type(listed) not in (list, tuple, set) or len(listed) > LONGEST_TABLE or len(repr(listed)) > LONGEST_TABLE:
            continue
        try:
            ast.literal_eval(table := ast.parse(repr(listed), mode="eval"))
        except (SyntaxError, ValueError):
            continue
        for node in ast.walk(table):
            if isinstance(node, ast.Constant) and type(old := node.value) is int:
                for node.value in {old + 1, old - 1, -old} - {old}:
                    new = text(table) if listed is value else f"_tools.array({text(table)})"
                    says = f"`{name}` is set outside the function, and a number in it is wrong"
                    yield Edit("number", uses[0], dict.fromkeys(uses, new), says)
                node.value = old


EDITORS = (ranges, limits, shifts, strides, constants, sums_in_use, thresholds, tables)
