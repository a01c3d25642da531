"""Which statements of a notebook a name is made from, as far as its text tells."""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence, Set
from pathlib import PurePosixPath

from .statements import Statement, root_of

_MOVES_ON = re.compile(r"pop\w*|seed|rand\w*|integers|choices?|sample|shuffle|permutation|normal|uniform|readline")
"""Methods that change their object although they give a result, as a list's `pop` and a generator of numbers do."""


class Dependencies:
    """What each statement of a notebook may affect.

    >>> from touche_widget.hand_ins.statements import statements_in
    >>> statements = statements_in("size = 3\\nother = 1\\nrow = []\\nrow.append(size)\\nprint(row)")
    >>> [statement.source for statement in Dependencies(statements).made_from(["row"])]
    ['size = 3', 'row = []', 'row.append(size)']
    """

    def __init__(self, statements: Sequence[Statement], tools: Iterable[str] = ()) -> None:
        """Calling a method of one of the `tools` is taken to change nothing, as with a module."""
        self._statements = statements
        self._imported = {name for statement in statements if statement.is_import for name in statement.binds}
        self._imported.update(tools)
        self._definitions = {name: each for each in statements if each.is_definition for name in each.binds}
        self._shares_with = _shared_objects(statements)
        self._affected = {statement: self._affected_by(statement) for statement in statements}

    def affected_by(self, statement: Statement) -> frozenset[str]:
        """The names that a statement binds, or whose value it may change."""
        return self._affected[statement]

    def needed_for(self, names: Iterable[str], statements: Sequence[Statement] | None = None) -> set[str]:
        """These names, and all those that their values are made from, in some of the statements or in all."""
        sources: defaultdict[str, set[str]] = defaultdict(set)
        for statement in self._statements if statements is None else statements:
            for name in self._affected[statement]:
                sources[name] |= statement.reads
        return _reached(names, sources.__getitem__)

    def made_from(self, names: Iterable[str], statements: Sequence[Statement] | None = None) -> list[Statement]:
        """The statements that give these names their values, in order, with the files that those write and use."""
        statements = self._statements if statements is None else statements
        needed = self.needed_for(names, statements)
        code = {each for each in statements if needed & self._affected[each] or _prepares_imports(each)}
        if files := [each for each in statements if each.writes]:
            named = {name for statement in code for name in files_named_in(statement)}
            code.update(each for each in files if PurePosixPath(each.writes).as_posix() in named)
        return [statement for statement in statements if statement in code]

    def _affected_by(self, statement: Statement) -> frozenset[str]:
        if statement.is_definition:
            return statement.binds
        # `patterns.race(...)` changes no module.
        changed = set(statement.changes - self._imported)
        for node in ast.walk(statement.tree):
            match node:
                case ast.Attribute(ctx=ast.Store()):
                    changed.add(root_of(node))
                case ast.Call(ast.Attribute(attr=method), arguments) if _MOVES_ON.fullmatch(method):
                    changed.add(root_of(node.func))
                    if method == "shuffle":
                        changed.update(map(root_of, arguments))
                case ast.Expr(ast.Call(ast.Name(function), arguments)) if self._writes_in_arguments(function):
                    changed.update(map(root_of, arguments))
                case ast.Call(ast.Name(function)) if function in self._definitions:
                    changed |= self._changed_by_calling(function) - self._imported
        changed |= _reached(changed, lambda name: self._shares_with.get(name, set()) - self._imported)
        return statement.binds | changed - {""}

    def _changed_by_calling(self, function: str) -> set[str]:
        """The global names that a function changes, itself or through the notebook's other functions."""
        called = _reached([function], lambda name: self._definitions[name].reads & self._definitions.keys())
        return set[str]().union(*(self._definitions[name].changes for name in called))

    def _writes_in_arguments(self, function: str) -> bool:
        if function not in self._definitions:
            return False
        nodes = list(ast.walk(self._definitions[function].tree))
        parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
        stores = [node for node in nodes if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)]
        calls = [node.value.func for node in nodes if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)]
        return any(root_of(node) in parameters for node in [*stores, *calls])


def _shared_objects(statements: Sequence[Statement]) -> dict[str, set[str]]:
    """After `row = grid[0]` or `for row in grid`, a change in `row` is one in `grid`."""
    shares_with: dict[str, set[str]] = {}
    for node in (node for each in statements if not each.is_definition for node in ast.walk(each.tree)):
        match node:
            case ast.Assign([ast.Name(name)], whole) | ast.For(ast.Name(name), whole) if root_of(whole):
                shares_with.setdefault(name, set()).add(root_of(whole))
    return shares_with


def _reached(names: Iterable[str], next_to: Callable[[str], Set[str]]) -> set[str]:
    """These names, those next to them, and so on."""
    reached = set(names)
    waiting = list(reached)
    while waiting:
        new = next_to(waiting.pop()) - reached
        reached |= new
        waiting += new
    return reached


def files_named_in(statement: Statement) -> set[str]:
    """Each text in a statement that could be the name of a file, and the file of each module that it imports."""
    names = set()
    for node in ast.walk(statement.tree):
        match node:
            case ast.Constant(str(text)) if 0 < len(text) < 200 and "\n" not in text:
                names.add(PurePosixPath(text.replace("\\", "/")).as_posix())
            case ast.Import(aliases):
                names.update(f"{alias.name.replace('.', '/')}.py" for alias in aliases)
            case ast.ImportFrom(str(module)):
                names.add(f"{module.replace('.', '/')}.py")
    return names


def _prepares_imports(statement: Statement) -> bool:
    """It may define any name, or decide what a later import finds."""
    return statement.source.startswith("sys.path") or (statement.is_import and "import *" in statement.source)
