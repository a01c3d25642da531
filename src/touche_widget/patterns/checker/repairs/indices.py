"""Edits to which square is meant: rows for columns, one name for another, and indices below 0.

Swapping a right line can cancel a swap elsewhere. So a line whose names keep to "rows first" is left alone.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from itertools import pairwise

from .edit import Edit, text
from .program import Program

ROWS, COLUMNS = 0, 1
SIDES = ("height", "width")
WORDS = {
    ROWS: re.compile(r"[dnr]?r|n?rows?|h|height|top|rij|rijen|hoogte"),
    COLUMNS: re.compile(r"[dnc]?c|n?cols?|columns?|w|width|left|kolom|kolommen|breedte"),
}


def _axis_of(*nodes: ast.AST) -> int | None:
    """Whether the names in some code speak of rows or of columns. `None` if of neither, or of both."""
    names = " ".join(part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name))
    words = re.findall("[a-z]+", names.lower())
    axes = [axis for axis, pattern in WORDS.items() if any(map(pattern.fullmatch, words))]
    return axes[0] if len(axes) == 1 else None


def _is_rows_first(first: ast.AST, second: ast.AST) -> bool:
    one, other = _axis_of(first), _axis_of(second)
    return one == ROWS or other == COLUMNS


def _axis_served(program: Program, size: ast.AST) -> int | None:
    """Whether a size is used for rows or for columns, going by the name that it is for."""
    inner = size
    for outer in program.around(size):
        match outer:
            case ast.For(target) | ast.comprehension(target) | ast.Assign([target]):
                return _axis_of(target)
            case ast.Compare(left, _, others):
                return _axis_of(*(part for part in (left, *others) if part is not inner))
            case ast.stmt():
                break
        inner = outer
    return None


def _size_axis(node: ast.AST) -> int | None:
    """Which side of the board an expression measures."""
    match node:
        case ast.Subscript(ast.Attribute(_, "shape"), ast.Constant(0 | 1 as axis)):
            return COLUMNS if axis else ROWS
        case ast.Call(ast.Name("len"), [ast.Subscript(_, ast.Constant(0))]):
            return COLUMNS
        case ast.Call(ast.Name("len"), [ast.Name()]):
            return ROWS
    return None


def _size_names(program: Program) -> dict[str, int]:
    """The names that hold the height or the width, and do not say otherwise."""
    names = {}
    for assignment in program.nodes(ast.Assign):
        pairs = [(assignment.targets[0], _size_axis(assignment.value))]
        match assignment:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                pairs = list(zip(targets, map(_size_axis, values), strict=False))
            case ast.Assign([ast.Tuple([first, second])], size) if "shape" in text(size):
                pairs = [(first, ROWS), (second, COLUMNS)]
        for name, axis in pairs:
            if isinstance(name, ast.Name) and axis is not None and _axis_of(name) in (axis, None):
                names[name.id] = axis
    return names


def heights_for_widths(program: Program) -> Iterator[Edit]:
    for assignment in program.nodes(ast.Assign):
        match assignment:
            case ast.Assign([ast.Tuple([ast.Name(a) as first, ast.Name(b) as second])], size):
                if re.search(r"shape|len\(", text(size)) and (_axis_of(first) == COLUMNS or _axis_of(second) == ROWS):
                    says = f"`{a}` and `{b}` are the wrong way round: the number of rows comes first"
                    yield Edit("height_as_width", assignment, {assignment: [f"{b}, {a} = {text(size)}"]}, says)
    names = _size_names(program)
    for node in program.nodes(ast.expr):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in names:
            if _axis_served(program, node) != names[node.id]:
                yield from _other_size_names(node, names)
        elif (axis := _size_axis(node)) is not None and _axis_served(program, node) != axis:
            other = _other_side(node)
            yield Edit(
                "height_as_width", node, {node: other}, f"it has `{text(node)}` where `{other}` is needed", "sizes"
            )


def _other_size_names(size: ast.Name, names: dict[str, int]) -> Iterator[Edit]:
    axis = names[size.id]
    others = [name for name in names if names[name] != axis]
    for other in others:
        yield Edit("height_as_width", size, {size: other}, f"it has `{size.id}` where `{other}` is needed", "sizes")
    if not others:
        says = f"`{size.id}` is the {SIDES[axis]} of the board, but the {SIDES[1 - axis]} is needed"
        yield Edit("height_as_width", size, {size: f"_tools.mask.shape[{1 - axis}]"}, says, "sizes")


def _other_side(size: ast.expr) -> str:
    match size:
        case ast.Subscript(shape, ast.Constant(int(axis))):
            return f"{text(shape)}[{1 - axis}]"
        case ast.Call(_, [ast.Subscript(board)]):
            return f"len({text(board)})"
    return f"{text(size)[:-1]}[0])"


def rows_for_columns(program: Program) -> Iterator[Edit]:
    for node in program.nodes(ast.expr):
        match node:
            case ast.Subscript(ast.Subscript(_, row), column):
                pairs = [(row, column)]
            case ast.Tuple([row, column]):
                pairs = [(row, column)]
            case ast.Call(_, arguments) if text(node.func) != "range":
                pairs = list(pairwise(arguments))[-2:]
            case _:
                continue
        for row, column in pairs:
            are_indices = isinstance(node, ast.Subscript) or isinstance(program.parents[node], ast.Subscript)
            are_named = _axis_of(row) == COLUMNS and _axis_of(column) == ROWS
            if (are_indices or are_named) and not _is_rows_first(row, column) and text(row) != text(column):
                says = f"`{text(row)}` and `{text(column)}` are the wrong way round: the row comes first"
                habit = "indices" if are_indices else "pairs"
                kind = "swapped" if are_named else "operator"
                yield Edit(kind, node, {row: column, column: row}, says, habit, "swapped")


def indices_in(program: Program) -> Iterator[ast.expr]:
    for node in program.nodes(ast.Subscript):
        yield from node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]


def other_names(program: Program) -> Iterator[Edit]:
    """One index in the place of another, as when a line was copied."""
    names = [
        node
        for index in indices_in(program)
        for node in ast.walk(index)
        if isinstance(node, ast.Name) and not isinstance(program.parents[node], ast.Call | ast.Attribute)
    ]
    tested = [test.left for test in program.nodes(ast.Compare)]
    names += [node for node in tested if isinstance(node, ast.Name) and node.id in {name.id for name in names}]
    for name in dict.fromkeys(names):
        for other in dict.fromkeys(n.id for n in names if n.id != name.id and abs(n.lineno - name.lineno) <= 2):
            says = f"it has `{name.id}` where `{other}` is needed"
            yield Edit("operator", name, {name: other}, says, slip="other_name")


def lower_limits(program: Program) -> Iterator[Edit]:
    """A test that keeps an index from being too large, but not from being below 0."""
    for test in program.nodes(ast.Compare):
        if len(test.ops) > 1 or not program.has(rf"[\[,] ?{re.escape(index := text(test.left))}[\],]"):
            continue
        says = f"nothing keeps `{index}` from going below 0, and a negative index counts back from the other side"
        if isinstance(test.ops[0], ast.Lt | ast.LtE):
            yield Edit("wraps_round", test, {test: f"0 <= {text(test)}"}, says, "lower limit")
        elif isinstance(test.ops[0], ast.Gt | ast.GtE) and text(test.comparators[0]) not in ("0", "-1"):
            yield Edit("wraps_round", test, {test: f"{index} < 0 or {text(test)}"}, says, "lower limit")


def negative_indices(program: Program) -> Iterator[Edit]:
    """Reading nothing where an index is below 0. One that is written as a number, such as -1, is meant."""
    for node in program.nodes(ast.Subscript):
        parent = program.parents[node]
        if not isinstance(node.ctx, ast.Load) or (isinstance(parent, ast.Subscript) and parent.value is node):
            continue
        parts, inner = list[ast.expr](), node
        while isinstance(inner, ast.Subscript):
            parts += inner.slice.elts if isinstance(inner.slice, ast.Tuple) else [inner.slice]
            inner = inner.value  # type: ignore[assignment]
        for piece in parts:
            if isinstance(piece, ast.Slice) and piece.lower is not None and _has_a_name(piece.lower):
                says = (
                    f"the start of the slice, `{text(piece.lower)}`, goes below 0, and then counts from the other side"
                )
                yield Edit("wraps_round", piece.lower, {piece.lower: f"max(0, {text(piece.lower)})"}, says, "slice")
        if whole := [text(part) for part in parts if not isinstance(part, ast.Slice) and _has_a_name(part)]:
            says = f"an index in `{text(node)}` goes below 0, and a negative index counts back from the other side"
            guarded = f"False if _tools.is_negative({', '.join(whole)}) else {text(node)}"
            yield Edit("wraps_round", node, {node: guarded}, says, "negative")


def _has_a_name(node: ast.AST) -> bool:
    return any(isinstance(part, ast.Name) for part in ast.walk(node))


EDITORS = (rows_for_columns, heights_for_widths, other_names, lower_limits, negative_indices)
