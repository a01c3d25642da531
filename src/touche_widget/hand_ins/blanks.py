"""Finding the `...` that a student has still to fill in."""

from __future__ import annotations

import ast
from collections.abc import Iterator


def has_blanks(tree: ast.AST) -> bool:
    """Does a `...` wait to be filled in? Numpy's, in square brackets, does not, nor one that is left beside an answer.

    >>> [has_blanks(ast.parse(code)) for code in ("x = ...", "x = mask[..., 0]", "def f(x):\\n  ...\\n  return x")]
    [True, False, False]
    """
    nodes = list(ast.walk(tree))
    no_blanks = {part for node in nodes if isinstance(node, ast.Subscript) for part in ast.walk(node.slice)}
    no_blanks.update(dots for node in nodes if isinstance(node, ast.FunctionDef) for dots in _left_over(node))
    return any(_is_dots(node) and node not in no_blanks for node in nodes)


def unused_parameters(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    """The parameters without a default that a function never reads."""
    parameters = [*function.args.posonlyargs, *function.args.args]
    required = parameters[: len(parameters) - len(function.args.defaults)]
    used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    return [parameter.arg for parameter in required if parameter.arg not in used]


def _left_over(function: ast.FunctionDef) -> Iterator[ast.expr]:
    """Each `...` on a line of its own that has code beside it, in a function that looks written."""
    if unused_parameters(function):
        return
    returns = any(isinstance(node, ast.Return) for node in ast.walk(function))
    for node in ast.walk(function):
        for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
            lines = [line for line in block if not _is_docstring(line)] if isinstance(block, list) else []
            for line in lines if returns and len(lines) > 1 else lines[:-1]:
                if isinstance(line, ast.Expr) and _is_dots(line.value):
                    yield line.value


def _is_dots(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value is ...


def _is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)
