"""Edits to the order in which things happen: returns, resets, and what is kept from one round of a loop to the next."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from .edit import Edit, statement, text, varied
from .program import Program, Replacements

NOTHING = ("False", "None", "0", "[]")
STARTS = (*NOTHING, "1", "True", "''", "set()")


def _loops(program: Program, node: ast.AST) -> list[ast.For | ast.While]:
    """The loops round a node, from the inside out."""
    return [outer for outer in program.around(node) if isinstance(outer, ast.For | ast.While)]


def _function(program: Program, node: ast.AST) -> Any:
    return list(program.around(node))[-1]


def _assignments(program: Program) -> Iterator[tuple[str, ast.Assign]]:
    for node in program.nodes(ast.Assign):
        if len(node.targets) == 1 and isinstance(node.targets[0], ast.Name):
            yield node.targets[0].id, node


def _mentions(node: ast.AST, name: str) -> bool:
    return any(isinstance(part, ast.Name) and part.id == name for part in ast.walk(node))


def early_returns(program: Program) -> Iterator[Edit]:
    says = "this `return` ends the function too early, before it has looked everywhere"
    for node in program.nodes(ast.Return):
        last, loops, value = _function(program, node).body[-1], _loops(program, node), text(node.value)
        parent = program.parents[node]
        if node is last:
            continue
        ending: Replacements = {last: [last, f"return {value if value in NOTHING else False}"]}
        if value not in NOTHING:
            yield Edit("returns_early", node, {node: [f"if {value}: return {value}"], **ending}, says, "only if")
            for loop in reversed(loops):
                yield Edit("returns_early", node, {node: ["pass"], loop: [loop, f"return {value}"]}, says)
            if loops:
                yield from (Edit("returns_early", node, changes, says) for changes in _collecting(program, node))
        elif loops:
            for instead in ("continue", "break"):
                yield Edit("returns_early", node, {node: [instead], **ending}, says, instead)
        elif isinstance(parent, ast.If) and node in parent.body:
            sooner = f"when this is true, it returns {value} too early, before it has looked everywhere"
            yield Edit("returns_early", parent, {node: ["pass"], **ending}, sooner)
        else:
            yield Edit("returns_early", node, {node: ["pass"], **ending}, says, "continue")
    for stop in program.nodes(ast.Break):
        says = "this `break` leaves the loop too early, before it has looked everywhere"
        yield Edit("returns_early", stop, {stop: ["continue"]}, says, "no break")


def _collecting(program: Program, node: ast.Return) -> Iterator[Replacements]:
    """Ways to hand back all that the function finds, and not only the first."""
    function = _function(program, node)
    others = {other: ["return"] for other in program.nodes(ast.Return) if _function(program, other) is function}
    if isinstance(node.value, ast.Tuple | ast.List):
        yield {**others, node: [f"yield {text(node.value)}"]}
        yield {**others, node: [f"yield from {text(node.value)}"]}


def overwritten(program: Program) -> Iterator[Edit]:
    assignments = list(_assignments(program))
    for name, node in assignments:
        function, value = _function(program, node), text(node.value)
        earlier = [
            a for n, a in assignments if n == name and a.lineno < node.lineno and _function(program, a) is function
        ]
        if not (earlier or _loops(program, node)) or _mentions(node.value, name):
            continue
        if name in (argument.arg for argument in function.args.args):
            continue
        first = function.body[0]
        says = f"it overwrites `{name}`, so what was in it before is lost"
        if value in NOTHING and _loops(program, node):
            says = f"`{name}` starts again in each round of the loop, which overwrites what it had found"
        if value.startswith("+"):
            says = f"`=+` overwrites `{name}`. To add to it, write `+=`"
        for keep in (f"_tools.either({name}, {value})", f"_tools.both({name}, {value})"):
            changes: Replacements = {first: [f"{name} = None", first], node: [f"{name} = {keep}"]}
            yield Edit("overwrites", node, changes, says, f"{keep[:11]} {name}")
        if earlier:
            yield Edit("overwrites", node, {node: [f"{name} = {name} and ({value})"]}, says, f"and {name}")
        if isinstance(node.value, ast.Constant):
            continue
        for loop in _loops(program, node)[:1]:
            says = f"it overwrites `{name}` in each round of the loop, so only the last round counts"
            changes = {loop: [f"{name} = True", loop], node: [f"{name} = {name} and ({value})"]}
            yield Edit("overwrites", node, changes, says)


def _grows(node: ast.AST) -> str | None:
    """The name of the counter or list that a statement adds to."""
    match node:
        case ast.AugAssign(target=ast.Name(name), op=ast.Add()) | ast.Expr(
            ast.Call(ast.Attribute(ast.Name(name), "append"))
        ):
            return name
        case ast.Assign([ast.Name(name)], ast.BinOp() | ast.IfExp() as value) if _mentions(value, name):
            return name
    return None


def _starts(program: Program) -> Iterator[tuple[str, str, ast.Assign]]:
    """Where a counter, a flag or a list gets its first value: the name, that value, and the statement."""
    for node in program.nodes(ast.Assign):
        for target in node.targets:
            pairs = [(target, node.value)]
            if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
                pairs = list(zip(target.elts, node.value.elts, strict=False))
            for name, value in pairs:
                if isinstance(name, ast.Name) and text(value) in STARTS:
                    yield name.id, text(value), node


def missing_resets(program: Program) -> Iterator[Edit]:
    all_starts = list(_starts(program))
    flags: dict[ast.stmt, str] = {node: name for name, value, node in all_starts if value in ("True", "False")}
    for node in program.nodes(ast.stmt):
        name, loops = _grows(node) or flags.get(node), _loops(program, node)
        starts = [
            (value, start)
            for other, value, start in all_starts
            if other == name and start is not node and _function(program, start) is _function(program, node)
        ]
        before = [value for value, start in starts if start.lineno < node.lineno]
        if not before or not loops:
            continue
        reset, parent = f"{name} = {before[-1]}", program.parents[node]
        if isinstance(parent, ast.If) and node in parent.body and not parent.orelse and node not in flags:
            says = f"`{name}` is not reset when the test before it is false, so it counts on across a gap"
            yield Edit("gap", node, {parent: [varied(parent, orelse=[statement(reset, parent)])]}, says, "gap")
        goes_back = " else " in text(node) or any(loops[0] in _loops(program, start) for _, start in starts)
        for loop in loops:
            if goes_back and node not in flags:
                kind, says = "next_row", f"`{name}` is not reset before this loop, so it counts on from the line before"
            else:
                kind, says = "not_reset", f"`{name}` is not reset before this loop, so it keeps its value from before"
            yield Edit(kind, loop, {loop: [reset, loop]}, says, f"reset {loops.index(loop)}")


def swallowed_errors(program: Program) -> Iterator[Edit]:
    for node in program.nodes(ast.Try):
        tests = [part for part in program.nodes(ast.If) if node in program.around(part)]
        template = statement("try: pass\nexcept IndexError: pass", node)
        changes = {test: [varied(template, body=[test])] for test in tests}
        says = "a read past the edge of the board jumps out of this `try` too early, and the rest of it is skipped"
        if changes:
            yield Edit("past_the_edge", node, changes, says, "try")


def lost_results(program: Program) -> Iterator[Edit]:
    for node in program.nodes(ast.Expr):
        match node.value:
            case ast.BinOp(ast.Name(name)):
                says = f"the result is not kept, so `{name}` stays as it was"
                yield Edit("statement", node, {node: [f"{name} = {text(node)}"]}, says, "kept", "result_lost")
            case ast.Compare(ast.Name(name), [ast.Eq()], [value]):
                says = f"`==` only compares, so `{name}` stays as it was"
                yield Edit("statement", node, {node: [f"{name} = {text(value)}"]}, says, "assigned", "result_lost")
            case ast.Call(ast.Name("print"), [*_, value]):
                yield Edit("prints_only", node, {node: [f"return {text(value)}"]}, "it prints, but does not return")
            case ast.Call() if node is _function(program, node).body[-1]:
                yield Edit("no_return", node, {node: [f"return {text(node)}"]}, "the result is not returned")
    for name, assignment in _assignments(program):
        match assignment.value:
            case ast.Call(ast.Attribute(ast.Name(same), "append" | "extend" | "add" as method)) if same == name:
                says = f"`{method}` returns None, and that takes the place of `{name}`"
                yield Edit(
                    "statement", assignment, {assignment: [text(assignment.value)]}, says, "method", "result_lost"
                )
    for function in program.nodes(ast.FunctionDef):
        last = function.body[-1]
        own = [name for name, node in _assignments(program) if _function(program, node) is function]
        for name in dict.fromkeys(own) if not isinstance(last, ast.Return) else ():
            yield Edit("no_return", function, {last: [last, f"return {name}"]}, f"it ends without returning `{name}`")


def misplaced(program: Program) -> Iterator[Edit]:
    for node in program.nodes(ast.If):
        if (
            len(node.orelse) == 1
            and isinstance(other := node.orelse[0], ast.If)
            and other.col_offset == node.col_offset
        ):
            says = "this `elif` is skipped whenever the test before it is true"
            yield Edit("statement", other, {node: [varied(node, orelse=[]), other]}, says, "elif", "elif")
    for loop in program.nodes(ast.For):
        if any((isinstance(part, ast.If) and part.orelse) or isinstance(part, ast.IfExp) for part in ast.walk(loop)):
            says = "the run that ends at the edge of the board is never looked at"
            if isinstance(loop.target, ast.Name) and not text(loop.iter).startswith("range("):
                yield Edit("range", loop, {loop.iter: f"[*{text(loop.iter)}, False]"}, says, "last run", "last_run")
    for block in program.nodes(ast.stmt):
        body = getattr(block, "body", [])
        for inner, after in pairwise(body):
            if isinstance(inner, ast.For) and isinstance(after, ast.If):
                says = "this test comes only after the loop, and not in each round of it"
                changes: Replacements = {
                    inner: [varied(inner, body=[*inner.body, statement(text(after), after)])],
                    after: [],
                }
                yield Edit("statement", after, changes, says, "indent", "indentation")
        if isinstance(block, ast.For | ast.If) and len(body) > 1 and _loops(program, block):
            changes = {block: [varied(block, body=body[:-1]), body[-1]]}
            yield Edit("statement", body[-1], changes, "it is indented too far", "dedent", "indentation")


EDITORS = (early_returns, overwritten, missing_resets, swallowed_errors, lost_results, misplaced)
