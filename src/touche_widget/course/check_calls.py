"""Finding the lines of a notebook that make its `Checks`, and those that check an exercise."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ..hand_ins.statements import Statement
from .methods import CheckMethods
from .result import Number
from .running import makes_checks

_ANSWERS = {
    "exercise": "answer",
    "function": "function",
    "examples": "function",
    "detector": "detector",
    "bot": "bot",
    "equal": "answer",
    "puzzle": "answer",
    "value": "answer",
    "clicks": "board",
    "that": "condition",
}
"""For each method, the argument that is the student's."""


class CheckCall(NamedTuple):
    """A call such as `check.equal(2, stops, 121)`. It has a `problem` if it can only be understood by running it."""

    statement: Statement
    node: ast.Call
    checker: str
    method: str
    number: Number | None = None
    arguments: dict[str, ast.expr] = {}  # noqa: RUF012 - never changed
    problem: str = ""

    @property
    def answer(self) -> ast.expr:
        return self.arguments[_ANSWERS[self.method]]

    @property
    def answer_source(self) -> str:
        return ast.unparse(self.answer)


class ChecksCall(NamedTuple):
    """The call `Checks(...)`, with those of its arguments that are written out."""

    statement: Statement
    node: ast.Call
    exercises: int | None
    lesson: int | None
    key: str | None


def check_calls(statements: Sequence[Statement], checkers: Iterable[str] = ()) -> list[CheckCall]:
    """The calls on `check`, on what these statements make with `Checks`, and on the other `checkers`."""
    checkers = {*checkers, *checkers_in(statements)}
    found = []
    for statement in (each for each in statements if each.reads & checkers):
        tree = statement.tree
        is_plain = len(tree.body) == 1 and isinstance(tree.body[0], ast.Expr | ast.Assert | ast.Assign)
        for node in ast.walk(tree):
            match node:
                case ast.Call(ast.Attribute(ast.Name(checker), method)) if checker in checkers and method in _ANSWERS:
                    call = CheckCall(statement, node, checker, method)
                    in_a_block = "Put this check on a line of its own, outside any block."
                    found.append(_with_arguments(call) if is_plain else call._replace(problem=in_a_block))
    return found


def checkers_in(statements: Sequence[Statement]) -> set[str]:
    """The names under which a notebook may have its `Checks`."""
    making = (each for each in statements if "Checks(" in each.source and not each.is_definition)
    return {"check"}.union(*(statement.binds for statement in making))


def checks_call(statements: Sequence[Statement]) -> ChecksCall | None:
    for statement in (each for each in statements if "Checks" in each.source):
        for node in ast.walk(statement.tree):
            if isinstance(node, ast.Call) and makes_checks(node):
                given = {"exercises": node.args[0] if node.args else None} | {k.arg: k.value for k in node.keywords}
                exercises, lesson = _constant(given["exercises"], int), _constant(given.get("lesson"), int)
                return ChecksCall(statement, node, exercises, lesson, _constant(given.get("key"), str))
    return None


def names_in(*nodes: ast.AST) -> set[str]:
    return {part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)}


def _constant(node: ast.expr | None, kind: type) -> Any:
    return node.value if isinstance(node, ast.Constant) and type(node.value) is kind else None


def _with_arguments(call: CheckCall) -> CheckCall:
    method: Callable[..., object] = getattr(CheckMethods, call.method, lambda self, number, answer: None)
    keywords = {keyword.arg or "**": keyword.value for keyword in call.node.keywords}
    try:
        arguments = inspect.signature(method).bind(None, *call.node.args, **keywords).arguments
    except TypeError as error:
        return call._replace(problem=f"The arguments of {call.checker}.{call.method} do not fit: {error}.")
    del arguments["self"]
    arguments |= arguments.pop("options", {})
    written = arguments.pop("number")
    number: Number | None = "extra" if _constant(written, str) == "extra" else _constant(written, int)
    problem = 'Give this check a plain number, or "extra", as its first argument.' if number is None else ""
    return call._replace(number=number, arguments=dict(arguments), problem=problem)
