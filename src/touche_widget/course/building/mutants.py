"""Small changes to a model answer: an operator, a constant, two names swapped, or a global for an argument."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from ...hand_ins.statements import Statement

GLOBAL = "GLOBAL_"
"""`GLOBAL_mask` stands for a variable of the notebook that is used in the place of the argument `mask`."""

OPERATORS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
    ast.BitAnd: [ast.BitOr, ast.BitXor],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
TWINS = {"min": "max", "max": "min", "any": "all", "all": "any", "sum": "any", "mean": "sum", "argmax": "argmin"}


class Mutant(NamedTuple):
    """The `source` of a changed statement. `label` has the lines that differ, of which the first is `line`."""

    line: int
    label: str
    source: str


def mutants_of(statement: Statement) -> list[Mutant]:
    """Each mutant once, in the order of the lines.

    >>> [mutant.label for mutant in mutants_of(Statement(1, 1, "last = size - 1"))]
    ['last = 1', 'last = size', 'last = size + 1', 'last = size - 0', 'last = size - 2']
    """
    tree = statement.tree
    original, found = ast.unparse(tree).splitlines(), {}
    for line, changed in _trees(tree):
        source = ast.unparse(changed)
        if lines := [new.strip() for old, new in zip(original, source.splitlines(), strict=False) if new != old]:
            found[source] = Mutant(line, " … ".join(lines), source)
    return sorted(found.values())


def _trees(tree: ast.Module) -> Iterator[tuple[int, ast.AST]]:
    nodes = list(ast.walk(tree))
    for index, node in enumerate(nodes):
        yield from ((getattr(node, "lineno", 1), _with(tree, index, new)) for new in _replacements(node))
    for one, other in (pair for group in _bound_together(nodes) for pair in combinations(group, 2)):
        swapped = {one: other, other: one}
        yield from _renamed(tree, swapped)
        for line in sorted({node.lineno for node in _reads(tree) if node.id in swapped}):
            for names in (swapped, {one: other}, {other: one}):
                yield from _renamed(tree, names, line)
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        for parameter in function.args.args:
            yield from _renamed(tree, {parameter.arg: GLOBAL + parameter.arg})


def _bound_together(nodes: list[ast.AST]) -> Iterator[list[str]]:
    """Names such as `height, width`, or two parameters, are the ones that get mixed up."""
    for node in nodes:
        if isinstance(node, ast.arguments):
            yield [each.arg for each in node.args]
        elif isinstance(node, ast.Tuple) and isinstance(node.ctx, ast.Store):
            yield [each.id for each in node.elts if isinstance(each, ast.Name)]
    yield [node.target.id for node in nodes if isinstance(node, ast.For) and isinstance(node.target, ast.Name)]


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    """What one node may turn into."""

    def changed(**fields: Any) -> ast.AST:
        return type(node)(**{name: getattr(node, name) for name in node._fields} | fields)

    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (changed(op=other()) for other in OPERATORS.get(type(node.op), []))
        case ast.Compare(ops=[op]):
            yield from (changed(ops=[other()]) for other in OPERATORS.get(type(op), []))
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool(truth)):
            yield changed(value=not truth)
        case ast.Constant(value=int(whole)):
            yield from (changed(value=whole + step) for step in (1, -1))
        case ast.Constant(value=float(number)):
            yield changed(value=number * 2)
        case ast.Attribute(attr=name) if name in TWINS:
            yield changed(attr=TWINS[name])
        case ast.Name(id="min" | "max"):
            yield changed(id=TWINS[node.id])
    match node:
        case ast.BoolOp():
            yield from node.values
        case ast.BinOp():
            yield from (node.left, node.right)


def _with(tree: ast.Module, index: int, new: ast.AST) -> ast.AST:
    """A copy of a tree with another node in the place of the one that `ast.walk` gives at this index."""
    twin = copy.deepcopy(tree)
    old = list(ast.walk(twin))[index]

    class Replace(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return new if node is old else self.generic_visit(node)

    return ast.fix_missing_locations(Replace().visit(twin))


def _renamed(tree: ast.Module, names: Mapping[str, str], line: int | None = None) -> Iterator[tuple[int, ast.AST]]:
    """A copy in which these names are read as others, on one line or on all. There is none if nothing changes."""
    twin = copy.deepcopy(tree)
    reads = [node for node in _reads(twin) if node.id in names and line in (None, node.lineno)]
    for node in reads:
        node.id = names[node.id]
    if reads:
        yield min(node.lineno for node in reads), twin


def _reads(tree: ast.AST) -> list[ast.Name]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)]
