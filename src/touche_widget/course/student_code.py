"""What an exercise needs to know of the code of an answer. A notebook's check and the grader each find it."""

from __future__ import annotations

import ast
import inspect
import linecache
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from types import FrameType
from typing import Any, NamedTuple

from ..hand_ins.blanks import unused_parameters
from ..hand_ins.statements import bound_and_read, parsed
from ..user_code.copying import functions_used_by
from ..user_code.parameters import parameters


class Signature(NamedTuple):
    """How to speak of a function. `unused` are the parameters that it never reads."""

    name: str = "It"
    parameters: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()


class AnswerCode(NamedTuple):
    """The statements that define an answer (`own`), those that it builds on (`helpers`), and the names they use."""

    own: Sequence[ast.stmt] = ()
    helpers: Sequence[ast.stmt] = ()
    uses: frozenset[str] = frozenset()

    def signature(self, name: str) -> Signature:
        for node in reversed(self.own):
            if isinstance(node, ast.FunctionDef):
                unused = [each for each in unused_parameters(node) if not each.startswith("_")]
                return Signature(node.name, tuple(each.arg for each in node.args.args), tuple(unused))
        return Signature(name)


def code_in_notebook(answer: object, defined: Sequence[object] = (), caller: FrameType | None = None) -> AnswerCode:
    """The code of a function that is in this process. Other functions and the caller's cell may be the answer's too."""
    used = functions_used_by(answer)
    trees = [tree for function in (*used[1:], *defined) for tree in _syntax(function)]
    cell = [node for node in _cell_of(caller) if not isinstance(node, ast.FunctionDef)]
    return AnswerCode(_syntax(used[0]) if used else [], [*trees, *cell], frozenset(globals_used(answer)))


def signature_in_notebook(function: object, code: AnswerCode) -> Signature:
    name = str(getattr(function, "__name__", "It"))
    return Signature(name, tuple(parameters(function)), code.signature(name).unused)


def globals_used(function: object) -> dict[str, Any]:
    """What a function takes from its notebook, itself or through the notebook's other functions."""
    return {
        name: user.__globals__[name]
        for user in functions_used_by(function)
        for name in sorted(bound_and_read(user.__code__)[1])
        if name in user.__globals__ and user.__globals__[name] is not function
    }


def fingerprint(node: ast.stmt) -> str:
    """The same for two statements that differ only in layout, comments, or the name and docstring of a function."""
    if not isinstance(node, ast.FunctionDef):
        return ast.dump(node)
    body = node.body[1:] if ast.get_docstring(node) is not None else node.body
    return "".join(map(ast.dump, [node.args, *body]))


def functions_named(namespace: Mapping[str, Any], statements: Sequence[ast.stmt]) -> Iterator[object]:
    """What a namespace has under the name of each function that these statements define."""
    for node in statements:
        if isinstance(node, ast.FunctionDef) and node.name in namespace:
            yield namespace[node.name]


def _syntax(function: Any) -> list[ast.stmt]:
    try:
        nodes = parsed(textwrap.dedent(inspect.getsource(function))).body
    except (OSError, TypeError, SyntaxError):
        return []
    return [node for node in nodes if isinstance(node, ast.FunctionDef)]  # A lambda's line holds other code too.


def _cell_of(caller: FrameType | None) -> list[ast.stmt]:
    if caller is None or caller.f_locals is not caller.f_globals:
        return []
    try:
        return parsed("".join(linecache.getlines(caller.f_code.co_filename))).body
    except SyntaxError:
        return []
