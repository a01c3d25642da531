"""Edits to what a program asks about the board: its tests, its operators, and the libraries that it calls."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from .edit import Edit, text, varied
from .program import LONGEST_PIECE, Program

SIGNS: dict[type, str] = {
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.And: "and", ast.Or: "or", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^"},
    **{ast.Add: "+", ast.Sub: "-", ast.LShift: "<<", ast.RShift: ">>"},
}
INSTEAD: dict[type, tuple[type, ...]] = {
    **{ast.Lt: (ast.LtE,), ast.LtE: (ast.Lt,), ast.Gt: (ast.GtE,), ast.GtE: (ast.Gt, ast.Eq)},
    **{ast.Eq: (ast.GtE, ast.NotEq), ast.NotEq: (ast.Eq,), ast.And: (ast.Or,), ast.Or: (ast.And,)},
    **{ast.BitAnd: (ast.BitOr,), ast.BitOr: (ast.BitAnd,), ast.BitXor: (ast.BitOr, ast.BitAnd)},
    **{ast.Add: (ast.Sub,), ast.Sub: (ast.Add,), ast.LShift: (ast.RShift,), ast.RShift: (ast.LShift,)},
}
FILTERS = ("convolve", "correlate", "convolve1d", "correlate1d", "generic_filter", "minimum_filter", "uniform_filter")


def other_boards(program: Program) -> Iterator[Edit]:
    for name, (value, uses) in program.outside.items():
        is_table = type(value) is list and value and all(type(row) is list for row in value)
        if is_table or (isinstance(value, np.ndarray) and value.ndim == 2):
            says = f"it uses `{name}`, from outside the function, and not the mask that it is given"
            yield Edit("same_answer", uses[0], dict.fromkeys(uses, "_tools.mask"), says)


def uncalled(program: Program) -> Iterator[Edit]:
    for node in program.nodes(ast.Attribute):
        if node.attr in ("all", "any", "sum") and getattr(program.parents[node], "func", None) is not node:
            says = f"`.{node.attr}` has no brackets, so it is never called"
            if node.attr != "sum":
                says += " and is always true"
            yield Edit("statement", node, {node: f"{text(node)}()"}, says, "brackets", "brackets")


def misread(program: Program) -> Iterator[Edit]:
    """Python that does something else than it seems to."""
    for node in program.nodes(ast.Subscript):
        match node:
            case ast.Subscript(ast.Subscript(board, ast.Slice() as rows), columns) if not isinstance(
                columns, ast.Tuple
            ):
                both = f"{text(board)}[{text(rows)}, {text(columns)}]"
                says = f"both pairs of square brackets pick rows. For rows and columns, write `{both}`"
                yield Edit("statement", node, {node: both}, says, "brackets twice", "brackets")
    for chain in program.nodes(ast.BoolOp):
        match chain:
            case ast.BoolOp(ast.And(), [*others, ast.Compare(_, [ast.In()], [group])]):
                each = " and ".join(f"({text(other)}) in {text(group)}" for other in others)
                says = f"`in {text(group)}` tests only the last part. Each part needs its own `in`"
                yield Edit("statement", chain, {chain: f"{each} and {text(chain.values[-1])}"}, says, "in")
            case ast.BoolOp(ast.Or(), [ast.BoolOp(ast.And(), [*shared, first]), *others]):
                either = varied(chain, values=[first, *others])
                grouped = text(varied(chain, op=ast.And(), values=[*shared, either]))
                says = f"`and` goes before `or`, so `{text(either)}` needs brackets round it"
                yield Edit("statement", chain, {chain: grouped}, says, "or", "brackets")
    for call in program.calls("index"):
        if isinstance(call.func, ast.Attribute) and len(call.args) == 1:
            place = f"[*map(id, {text(call.func.value)})].index(id({text(call.args[0])}))"
            says = "`index` finds the first item that is equal, which need not be this one"
            yield Edit("statement", call, {call: place}, says, "index")


def empty_slices(program: Program) -> Iterator[Edit]:
    for call in program.calls("all"):
        values = call.args[0] if call.args else getattr(call.func, "value", None)
        if not call.keywords:
            says = "`all` is given an empty slice or list, and `all` of nothing is True"
            yield Edit("empty_board", call, {call: f"_tools.all_of_some({text(values)})"}, says, "all")


def kernels(program: Program) -> Iterator[Edit]:
    for call in program.calls("convolve", "convolve2d", "fftconvolve"):
        if len(call.args) > 1:
            says = "convolution flips the kernel, and correlation does not"
            flipped = f"_tools.flip({text(call.args[1])})"
            yield Edit("flipped_kernel", call, {call.args[1]: flipped}, says, "flip")
    for call in program.calls(*FILTERS):
        if all(keyword.arg != "mode" for keyword in call.keywords):
            says = 'scipy.ndimage reflects the board beyond its edge, unless you pass mode="constant"'
            yield Edit("reflected_edge", call, {call: f"{text(call)[:-1]}, mode='constant')"}, says, "mode")
    says = "the whole window is compared with the kernel, but only the kernel's own cells matter"
    for call in program.calls("array_equal"):
        for a, b in (call.args, call.args[::-1]) if len(call.args) == 2 else ():
            yield Edit("whole_window", call, {call: f"(({text(a)}) >= ({text(b)})).all()"}, says, "window")


def bits(program: Program) -> Iterator[Edit]:
    for node in program.nodes(ast.BinOp):
        left, right = text(node.left), text(node.right)
        if isinstance(node.op, ast.LShift | ast.RShift):
            says = "the shift is done in one of numpy's integers, which overflow after at most 64 bits"
            changes = {node: f"int({left}) {SIGNS[type(node.op)]} int({right})"}
            yield Edit("overflow", node, changes, f"{says}. Python's own `int(...)` has no limit", "int")
        if isinstance(node.op, ast.RShift):
            says = "this shift carries pawns from the start of one row to the end of the row before"
            yield Edit("next_row", node, {node: f"_tools.fenced({left}, {right})"}, says, "fence")


def comparisons(program: Program) -> Iterator[Edit]:
    for node in program.nodes(ast.Compare):
        for place, (old, sides) in enumerate(zip(node.ops, pairwise([node.left, *node.comparators]), strict=True)):
            for new in INSTEAD.get(type(old), ()):
                changed = text(varied(node, ops=[*node.ops[:place], new(), *node.ops[place + 1 :]]))
                kind = "operator" if {type(old), new} & {ast.Eq, ast.NotEq} else "bound"
                says = _instead(program, node, type(old), new, ast.Compare(sides[0], [old], [sides[1]]))
                yield Edit(kind, node, {node: changed}, says, f"{SIGNS[type(old)]} {SIGNS[new]} {place}", "comparison")


def operators(program: Program) -> Iterator[Edit]:
    nodes: list[ast.BoolOp | ast.BinOp | ast.AugAssign] = [
        *program.nodes(ast.BoolOp),
        *program.nodes(ast.BinOp),
        *program.nodes(ast.AugAssign),
    ]
    for node in nodes:
        for new in INSTEAD.get(old := type(node.op), ()):
            changed = text(varied(node, op=new()))
            changes = {node: [changed] if isinstance(node, ast.stmt) else changed}
            habit = "" if old in (ast.Add, ast.Sub) else SIGNS[old]
            slip = "and_or" if new in (ast.And, ast.Or, ast.BitAnd, ast.BitOr) else "operator"
            yield Edit("operator", node, changes, _instead(program, node, old, new, node), habit, slip)
    for call in program.calls("any", "all"):
        start, dot, name = text(call.func).rpartition(".")
        other = "all" if name == "any" else "any"
        says = f"it has `{name}` where `{other}` is needed"
        yield Edit("operator", call, {call.func: start + dot + other}, says, name, "and_or")


def truth_values(program: Program) -> Iterator[Edit]:
    for node in program.nodes(ast.Constant):
        parent = program.parents[node]
        if isinstance(node.value, bool) and isinstance(parent, ast.Assign) and isinstance(parent.targets[0], ast.Name):
            says = f"it has `{node.value}` where `{not node.value}` is needed"
            yield Edit("operator", node, {node: str(not node.value)}, says, slip="true_false")


def _instead(program: Program, node: ast.AST, old: type, new: type, piece: ast.AST) -> str:
    """If the line has this sign more than once, the `piece` tells which is meant."""
    has, needs = (f"{SIGNS[sign]}=" if isinstance(node, ast.AugAssign) else SIGNS[sign] for sign in (old, new))
    is_clear = program.line(node).count(has) == 1 or len(text(piece)) > LONGEST_PIECE
    return f"{'it' if is_clear else f'`{text(piece)}`'} has `{has}` where `{needs}` is needed"


def needless(program: Program) -> Iterator[Edit]:
    for node in program.nodes(ast.If):
        yield Edit("extra_condition", node, {node.test: "False"}, "what this `if` does is not needed")
        if not node.orelse:
            says = "this test is not needed: the lines under it should always run"
            yield Edit("extra_condition", node, {node.test: "True"}, says)
    for chain in program.nodes(ast.BoolOp):
        for part in chain.values:
            rest = text(varied(chain, values=[other for other in chain.values if other is not part]))
            yield _without(chain, part, rest, SIGNS[type(chain.op)])
    for pair in program.nodes(ast.BinOp):
        if isinstance(pair.op, ast.BitAnd | ast.BitOr):
            yield _without(pair, pair.right, text(pair.left), SIGNS[type(pair.op)])
            yield _without(pair, pair.left, text(pair.right), SIGNS[type(pair.op)])
    for step in program.nodes(ast.AugAssign):
        if isinstance(step.op, ast.BitAnd):
            yield Edit("extra_condition", step, {step: ["pass"]}, "it throws away matches, and is not needed")


def _without(node: ast.AST, part: ast.AST, rest: str, sign: str) -> Edit:
    says = f"`{sign} {text(part)}` makes the answer wrong, and is not needed"
    return Edit("extra_condition", part, {node: rest}, says, f"without {text(part)}")


EDITORS = (other_boards, uncalled, misread, empty_slices, kernels, bits, comparisons, operators, truth_values, needless)
