"""Cutting a notebook's code into statements, so that one that fails need not take the rest of its cell along."""

from __future__ import annotations

import ast
import dis
import inspect
import linecache
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import NamedTuple

from ..support.errors import BadFile
from . import magics
from .notebook import Notebook

MOST_LINES = 10_000
_LONGEST_RETRY = 20

_STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
_DEFINES = re.compile(r"^(?:def|class) +(\w+)|^(\w+)[^\S\n]*=(?!=)", re.MULTILINE)


class Statement(NamedTuple):
    """Python `source` that starts at `line` of `cell` (both count from 1), and the global names that it uses.

    changes: names whose value it may alter, as `model.fit()` does. For a `def`, it may do so when it is called.
    error: why it cannot run.
    writes: for the cell of a `%%writefile`, which is one statement, the file that gets its source.
    needs_ipython: what it does that only a real kernel can, such as "%%timeit", "%store", "!" or "await".
    """

    cell: int
    line: int
    source: str
    binds: frozenset[str] = frozenset()
    reads: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()
    error: str = ""
    writes: str = ""
    appends: bool = False
    needs_ipython: str = ""

    @property
    def is_import(self) -> bool:
        return not self.writes and self.source.startswith(("import ", "from "))

    @property
    def is_definition(self) -> bool:
        return not self.writes and self.source.startswith(("def ", "async def ", "class ", "@"))

    @property
    def tree(self) -> ast.Module:
        """Its syntax, which is empty if it is no Python that runs. Others share it, so do not change it."""
        return _shared_tree(self.python)

    @property
    def python(self) -> str:
        """What there is to run, on its own lines."""
        if self.error or self.writes or self.needs_ipython.startswith("%%"):
            return ""
        return "\n" * (self.line - 1) + self.source


def statements_of(notebook: Notebook) -> list[Statement]:
    """The statements of all code cells."""
    cells = {n: cell["source"] for n, cell in enumerate(notebook["cells"], 1) if cell["cell_type"] == "code"}
    if sum(source.count("\n") + 1 + len(source) // 1000 for source in cells.values()) > MOST_LINES:
        raise BadFile("too_much_code", "It has more than the limit of {most:,} lines of code.", most=MOST_LINES)
    return [statement for number, source in cells.items() for statement in statements_in(source, number)]


def statements_in(source: str, cell: int = 1) -> list[Statement]:
    """The statements of one cell. Shell lines and line magics are left in as calls of `get_ipython()`."""
    source = re.sub("\r\n?", "\n", source)
    if not _fault(source) and not magics.may_have_magics(source):
        return list(_statements(cell, 0, source))
    python = magics.as_python(source)
    if python.writes:
        return [Statement(cell, 1, python.code, writes=python.writes, appends=python.appends)]
    if python.magic:
        return [Statement(cell, 1, python.code, _seemingly_bound(python.code), needs_ipython=python.magic)]
    statements = list(_around_errors(cell, python.code))
    if python.captures:
        statements.append(Statement(cell, 1, "", frozenset(python.captures), needs_ipython="%%capture"))
    return statements


def remember_source(file: str, source: str) -> None:
    """Let tracebacks and hints quote code that is in no file."""
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)


def parsed(source: str) -> ast.Module:
    """`ast.parse`, without its warnings about someone else's code."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


_shared_tree = lru_cache(maxsize=500)(parsed)


def _around_errors(cell: int, source: str) -> Iterator[Statement]:
    lines = source.split("\n")
    starts = [0, *(n for n, line in enumerate(lines) if n and _STARTS_STATEMENT.match(line)), len(lines)]
    index = 0
    while index < len(starts) - 1:
        # What follows a syntax error may be sound, so the cell is tried whole, and then in ever smaller parts.
        ends = [len(starts) - 1, *range(min(index + _LONGEST_RETRY, len(starts) - 2), index, -1)]
        end = next((end for end in ends if not _fault("\n".join(lines[starts[index] : starts[end]]))), index + 1)
        part = "\n".join(lines[starts[index] : starts[end]])
        if error := _fault("\n" * starts[index] + part):
            yield Statement(cell, starts[index] + 1, part, _seemingly_bound(part), error=error)
        else:
            yield from _statements(cell, starts[index], part)
        index = end


def _seemingly_bound(text: str) -> frozenset[str]:
    return frozenset(function or variable for function, variable in _DEFINES.findall(text))


def _statements(cell: int, lines_before: int, source: str) -> Iterator[Statement]:
    lines, spans = source.split("\n"), list[tuple[int, int]]()
    for node in parsed(source).body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        if spans and spans[-1][1] >= first:  # Statements with a ; between them stay together.
            first = spans.pop()[0]
        spans.append((first, node.end_lineno or first))
    for first, last in spans:
        yield _with_names(Statement(cell, lines_before + first, "\n".join(lines[first - 1 : last])))


@lru_cache(maxsize=500)  # The versions of a lesson, and a class's notebooks, have most statements in common.
def _with_names(statement: Statement) -> Statement:
    tree = statement.tree
    try:
        with warnings.catch_warnings(action="ignore"):
            code = compile(tree, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except (SyntaxError, RecursionError) as error:  # such as a `return` outside a function
        return statement._replace(binds=_seemingly_bound(statement.source), error=_described(error))
    binds, reads = bound_and_read(code)
    declared = {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}
    needs_ipython = "await" if code.co_flags & inspect.CO_COROUTINE else magics.magic_in(statement.source)
    changes = reads & _changed_in(tree) | declared
    return statement._replace(binds=binds, reads=reads, changes=changes, needs_ipython=needs_ipython)


def bound_and_read(code: CodeType) -> tuple[frozenset[str], frozenset[str]]:
    """The global names that some code binds itself, and those that it or its functions read."""
    steps = list(dis.get_instructions(code)) if code.co_names else []
    inner = (bound_and_read(part)[1] for part in code.co_consts if isinstance(part, CodeType))
    binds = frozenset(step.argval for step in steps if step.opname in ("STORE_NAME", "STORE_GLOBAL"))
    return binds, frozenset(step.argval for step in steps if step.opname in ("LOAD_NAME", "LOAD_GLOBAL")).union(*inner)


def _changed_in(tree: ast.AST) -> set[str]:
    """The `x` of each `x[0] = 1`, `x.a = 1` and `del x[0]`, and of each `x.method()` whose result is not used."""
    changed: list[ast.AST] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            changed.append(node.value.func)
        elif isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            changed.append(node)
    return {root_of(node) for node in changed if isinstance(node, ast.Attribute | ast.Subscript)}


def root_of(node: ast.AST) -> str:
    """The `x` of `x.a[0].b`, or "" if it does not start with a name."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _fault(source: str) -> str:
    try:
        parsed(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return _described(error)
    return ""


def _described(error: Exception) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__} at line {error.lineno}: {error.msg}"
    return f"{type(error).__name__}: {error}"
