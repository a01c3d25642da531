"""The source of a function and its helpers, and edited copies of them. The student's own functions stay as they are."""

from __future__ import annotations

import ast
import copy
import linecache
import re
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from types import CodeType, FunctionType
from typing import Any, NamedTuple, TypeAlias, TypeVar

from ....user_code.copying import closure_of, copy_function, functions_used_by

SomeNode = TypeVar("SomeNode", bound=ast.AST)
Function: TypeAlias = ast.FunctionDef | ast.Lambda
Replacements: TypeAlias = Mapping[Any, str | ast.expr | Sequence[str | ast.stmt]]
"""What is to stand in the place of each node: an expression, or a list of statements that may hold the node itself."""

MOST_FUNCTIONS = 30
LONGEST_QUOTE = 160
LONGEST_PIECE = 60
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


class Source(NamedTuple):
    function: Any  # a FunctionType, which mypy would take for a method here
    tree: Function
    lines: Sequence[str]


class Program:
    """It has no `sources` if the text of the function cannot be found. The lines in `given` are known to be right."""

    def __init__(self, function: Callable[..., object], sources: Sequence[Source], given: Collection[str]) -> None:
        self.function = function
        self.sources = sources
        self.given = given

    @classmethod
    def of(cls, function: Callable[..., object], given: Collection[str] = ()) -> Program:
        return cls(function, list(filter(None, map(_source_of, functions_used_by(function)[:MOST_FUNCTIONS]))), given)

    @cached_property
    def _homes(self) -> dict[ast.AST, Source]:
        """Each node that runs when its function is called, in the order of the text."""
        return {node: source for source in self.sources for node in _walk(source.tree)}

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in self._homes for child in ast.iter_child_nodes(node)}

    @cached_property
    def _open_loops(self) -> list[ast.AST]:
        return list(filter(_might_not_end, self._homes))

    @cached_property
    def outside(self) -> dict[str, tuple[Any, list[ast.Name]]]:
        """The value of each name that it takes from outside its functions, and the places where it does."""
        found: dict[str, tuple[Any, list[ast.Name]]] = {}
        for source in self.sources:
            function, names = source.function, [node for node in _walk(source.tree) if isinstance(node, ast.Name)]
            values = {**function.__globals__, **closure_of(function)}
            own = {*function.__code__.co_varnames, *function.__code__.co_cellvars}
            own |= {node.arg for node in ast.walk(source.tree) if isinstance(node, ast.arg)}
            own |= {name.id for name in names if not isinstance(name.ctx, ast.Load)}
            for name in names:
                if name.id in values and name.id not in own:
                    found.setdefault(name.id, (values[name.id], []))[1].append(name)
        return found

    @cached_property
    def constants(self) -> list[tuple[Any, ast.AST]]:
        """The numbers and texts that it uses, written in place or through a name from outside."""
        named = [(value, uses[0]) for value, uses in self.outside.values() if type(value) in (int, str)]
        return [*((node.value, node) for node in self.nodes(ast.Constant)), *named]

    def nodes(self, kind: type[SomeNode]) -> list[SomeNode]:
        return [node for node in self._homes if isinstance(node, kind)]

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """What a node stands in, from the inside out, up to and including its function."""
        while node in self.parents:
            node = self.parents[node]
            yield node
            if isinstance(node, Function):
                return

    def calls(self, *names: str) -> list[ast.Call]:
        """The calls of functions or methods with one of these names."""
        return [call for call in self.nodes(ast.Call) if ast.unparse(call.func).rpartition(".")[2] in names]

    @cached_property
    def _text(self) -> str:
        return "\n".join(ast.unparse(source.tree) for source in self.sources)

    def has(self, pattern: str) -> bool:
        """Does its code, without comments, match a regular expression?"""
        return bool(re.search(pattern, self._text))

    def place(self, node: ast.AST) -> tuple[str, int]:
        """The file and the line of a node."""
        return self._homes[node].function.__code__.co_filename, getattr(node, "lineno", 1)

    def line(self, node: ast.AST) -> str:
        return self._homes[node].lines[getattr(node, "lineno", 1) - 1].strip()

    def is_given(self, node: ast.AST) -> bool:
        return self.line(node) in self.given

    def quote(self, node: ast.AST) -> str:
        function = self._homes[node].function
        helper = function.__name__ if function is not self.function else ""
        return quoted(getattr(node, "lineno", 1), self.line(node), helper)

    def pinpoint(self, node: ast.AST) -> str:
        """Words that tell a node from others like it on its line, or "" if there are none."""
        if not isinstance(node, ast.expr):
            return ""
        line = [other for other in self.nodes(ast.expr) if self.place(other) == self.place(node)]
        texts, code = [ast.unparse(other) for other in line], ast.unparse(node)
        if texts.count(code) == 1:
            return ""
        for part in self.around(node):
            piece = ast.unparse(part)
            if texts.count(piece) == 1 and len(piece) <= LONGEST_PIECE and not self._is_pair_of_indices(part):
                return f"in `{piece}`"
        before = sum(other.col_offset < node.col_offset for other in line if ast.unparse(other) == code)
        return f"at the {ORDINALS[before]} `{code}`" if before < len(ORDINALS) else ""

    def _is_pair_of_indices(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Tuple | ast.Slice) and isinstance(self.parents[node], ast.Subscript | ast.Tuple)

    def compiled(self, changes: Replacements, names: Mapping[str, object], whole: bool = False) -> Any:
        """A copy with these changes and some more global names. `whole` also compiles what is not changed."""
        touched = [self._homes[node].tree for node in changes]
        sources = [source for source in self.sources if whole or source.tree in touched]
        alike = set(self.parents)
        for node in (*changes, *self._open_loops):
            while node in alike:
                alike.remove(node)
                node = self.parents[node]
        codes = {s.function: _compiled(s.function, _rebuilt(s.tree, changes, alike)) for s in sources}
        return copy_function(self.function, names, codes)


def quoted(number: int, text: str, function: str = "") -> str:
    text = text.strip()
    shown = text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]} …"
    place = f"line {number} of {function}" if function.isidentifier() else f"line {number}"
    return f"{place} (`{shown}`)" if shown else place


def _source_of(function: FunctionType) -> Source | None:
    code = function.__code__
    linecache.checkcache(code.co_filename)
    lines = linecache.getlines(code.co_filename, function.__globals__)
    trees = _functions_in("".join(lines)).get((code.co_name, code.co_firstlineno), [])
    if len(trees) > 1:  # Several lambdas on one line: which one ends where this code does?
        ends = {(line, column) for _, line, _, column in code.co_positions()}
        trees = [t for t in trees if isinstance(t, ast.Lambda) and (t.body.end_lineno, t.body.end_col_offset) in ends]
    if not trees:
        return None
    tree = copy.deepcopy(trees[0])
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.copy_location(ast.Pass(), node)]
    return Source(function, tree, lines)


@lru_cache(maxsize=4)
def _functions_in(text: str) -> dict[tuple[str, int], list[Function]]:
    found: dict[tuple[str, int], list[Function]] = {}
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Lambda):
                found.setdefault(("<lambda>", node.lineno), []).append(node)
            elif isinstance(node, ast.FunctionDef):
                found.setdefault((node.name, min([node.lineno, *(d.lineno for d in node.decorator_list)])), []).append(
                    node
                )
    return found


def _walk(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if isinstance(node, ast.FunctionDef):
        children: Sequence[ast.AST] = node.body
    else:
        children = [node.body] if isinstance(node, ast.Lambda) else list(ast.iter_child_nodes(node))
    for child in children:
        yield from _walk(child)


def _might_not_end(node: ast.AST) -> bool:
    """A `for` over a list does not end if its body adds to that list."""
    return isinstance(node, ast.While) or (isinstance(node, ast.For) and isinstance(node.iter, ast.Name))


def _rebuilt(node: Any, changes: Replacements, alike: Collection[ast.AST]) -> Any:
    """A tree with the changes made, which shares the nodes that stay `alike` with the old one.

    New code gets the line number of what it replaces. Loops that might not end count their laps.
    """
    if isinstance(node, list):
        parts = (_rebuilt(part, changes, alike) for part in node)
        return [each for part in parts for each in (part if isinstance(part, list) else [part])]
    if not isinstance(node, ast.AST) or node in alike or not (node._fields or node in changes):
        return node
    if node not in changes:
        twin: Any = type(node)(**{name: _rebuilt(value, changes, alike) for name, value in ast.iter_fields(node)})
        if _might_not_end(node):
            twin.body.insert(0, _placed(ast.parse("_tools.lap()").body[0], node))
        return ast.copy_location(twin, node)
    change, others = changes[node], {old: new for old, new in changes.items() if old is not node}
    if isinstance(change, ast.expr):
        return change
    if isinstance(change, str):
        return _placed(ast.parse(change, mode="eval").body, node)
    statements = [_placed(ast.parse(new).body[0], node) if isinstance(new, str) else new for new in change]
    return _rebuilt(statements, others, alike)


def _placed(new: SomeNode, old: ast.AST) -> SomeNode:
    for node in ast.walk(new):
        ast.copy_location(node, old)
    return new


def _compiled(function: FunctionType, tree: Function) -> CodeType:
    """The function is compiled inside another, whose arguments stand for the variables of its closure."""
    code = function.__code__
    if isinstance(tree, ast.FunctionDef):
        tree.name = "_edited"  # Its own name must go on meaning the global one.
    module: Any = ast.parse(f"def outer({', '.join(code.co_freevars)}): pass")
    module.body[0].body = [tree if isinstance(tree, ast.FunctionDef) else ast.copy_location(ast.Expr(tree), tree)]
    with warnings.catch_warnings(action="ignore"):
        outer = next(c for c in compile(module, code.co_filename, "exec").co_consts if isinstance(c, CodeType))
    name = getattr(tree, "name", "<lambda>")
    return [inner for inner in outer.co_consts if isinstance(inner, CodeType) and inner.co_name == name][-1]
