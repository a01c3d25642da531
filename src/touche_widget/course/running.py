"""Running the statements of a notebook outside Jupyter, where its checks and its magics do nothing."""

from __future__ import annotations
import __future__

import ast
import os
import runpy
import shlex
import sys
import warnings
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from ..hand_ins.statements import Statement, parsed, remember_source
from .result import Result, solved

_MAKES_CHECKS = "__make_checks__"


class SilentChecks:
    """Takes the place of a notebook's `Checks`. All is solved, so a cell that waits for an exercise goes on."""

    def solved(self, number: object) -> bool:
        return True

    def __getattr__(self, method: str) -> Any:
        if method.startswith("_"):
            raise AttributeError(method)
        return self._solved_result

    def _solved_result(self, *_: object, **__: object) -> Result:
        return solved()


class NotebookRun:
    """A notebook's `names`. Whoever asks for `Checks(...)` in it gets `checks`.

    A `secret` one's code is quoted by no traceback and no trace, and writes no file.
    """

    def __init__(self, checks: object = None, names: dict[str, Any] | None = None, secret: bool = False) -> None:
        self.names: dict[str, Any] = {"__name__": "__main__"} if names is None else names
        self._secret = secret
        checks = checks or SilentChecks()
        self.names.update(display=_nothing, get_ipython=lambda: _Shell(self.names), breakpoint=_nothing, check=checks)
        self.names[_MAKES_CHECKS] = lambda *_, **__: checks

    def run(self, statement: Statement) -> None:
        if statement.writes:
            if not self._secret:
                _write(statement)
            return
        # Files whose name starts like this count as a library's.
        file = "<frozen lesson>"
        if not self._secret:
            file = f"<cell {statement.cell}, from line {statement.line}, {hash(statement.source):x}>"
            remember_source(file, statement.python + "\n")
        tree = parsed(statement.python)
        for node in ast.walk(tree):
            if makes_checks(node):
                assert isinstance(node, ast.Call)
                node.func = ast.copy_location(ast.Name(_MAKES_CHECKS, ast.Load()), node.func)
        # From Python 3.14 on, an annotation may name something that is not imported.
        with warnings.catch_warnings(action="ignore"):
            code = compile(tree, file, "exec", __future__.annotations.compiler_flag, dont_inherit=True)
        exec(code, self.names)


@contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """In this block, code finds the files and the modules in a folder, as a notebook that lies there does."""
    path = str(folder.resolve())
    sys.path.insert(0, path)
    try:
        with chdir(path):
            yield
    finally:
        sys.path.remove(path)
        for name, module in list(sys.modules.items()):
            if os.path.dirname(getattr(module, "__dict__", {}).get("__file__") or "") == path:  # noqa: PTH120 - of any text
                del sys.modules[name]


def makes_checks(node: ast.AST) -> bool:
    """Is this a call of `Checks`?"""
    match node:
        case ast.Call(ast.Name("Checks") | ast.Attribute(attr="Checks")):
            return True
    return False


def _write(statement: Statement) -> None:
    file = Path(statement.writes).resolve()
    if not file.is_relative_to(Path.cwd().resolve()):
        raise PermissionError(f"{statement.writes} is outside the notebook's folder.")
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("a" if statement.appends else "w", encoding="utf-8") as stream:
        stream.write(statement.source)


class _Shell:
    """Stands in for `get_ipython()`, which is what shell lines and magics call. Only `%run` of a script works."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names

    def run_line_magic(self, magic: str, line: str) -> None:
        words = [word for word in shlex.split(line) if not word.startswith("-")] if magic == "run" else []
        if words and not words[0].endswith(".ipynb"):
            script = words[0] if words[0].endswith(".py") else f"{words[0]}.py"
            defined = runpy.run_path(script, self._names if "-i" in line.split() else None, "__main__")
            self._names.update({name: value for name, value in defined.items() if not name.startswith("__")})

    def __getattr__(self, name: str) -> Any:
        return _nothing


def _nothing(*_: object, **__: object) -> None:
    return None
