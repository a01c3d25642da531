"""From a cell in IPython's syntax to Python. IPython reads it; here the magics that only wrap code are taken off."""

from __future__ import annotations

import ast
import re
import shlex
from typing import NamedTuple

from ..support.extras import require

_WRAPPERS = ("time", "capture", "prun")
"""These run their code, and keep what it defines."""
_CELL_MAGIC = re.compile(r"get_ipython\(\)\.run_cell_magic\((.*)\)\n*")
_WRAPPED_LINE = re.compile(r"get_ipython\(\)\.run_line_magic\('(?:time|prun)', (.*)\)$", re.MULTILINE)
_OPTIONS = re.compile(r"\A(?:(?:-[qr]|--no-raise-error|-[lsTD] *\S+) +)*")
_WITHOUT_PERCENT = re.compile(r"\A(\s*)(?=(?:(?:pip|conda|cd|run|time|timeit) +[\w./-].*|ls|pwd)\s*\Z)")
_CALL = re.compile(r"get_ipython\(\)\.(?:run_line_magic\('(\w+)'|(system|getoutput)\()")


class PythonCell(NamedTuple):
    """The `code` of a cell, with each line in its old place. Other magics are left in as calls of `get_ipython()`.

    writes: the file to which `%%writefile` writes the code, in place of running it.
    magic: any other cell magic. It gets the code, so that does not run.
    captures: the names that `%%capture` would define.
    """

    code: str
    writes: str = ""
    appends: bool = False
    magic: str = ""
    captures: tuple[str, ...] = ()


def as_python(source: str) -> PythonCell:
    """Read a cell that may have magics.

    >>> as_python("%%capture out\\n%%time\\n%time total = 1 + 1")
    PythonCell(code='\\n\\ntotal = 1 + 1\\n', writes='', appends=False, magic='', captures=('out',))
    """
    captures: tuple[str, ...] = ()
    while True:
        blank_lines = "\n" * source[: len(source) - len(source.lstrip())].count("\n")
        code = _transformed(source)
        if not (found := _CELL_MAGIC.fullmatch(code)):
            return PythonCell(blank_lines + _WRAPPED_LINE.sub(_unwrapped, code), captures=captures)
        name, arguments, body = ast.literal_eval(found[1])
        if name in ("writefile", "file") and (words := _words(arguments)):
            return PythonCell(body, writes=words[-1], appends=bool({"-a", "--append"} & set(words)))
        if name not in _WRAPPERS:
            return PythonCell(body, magic=f"%%{name}")
        if name == "capture":
            captures += tuple(word for word in _words(arguments) if word.isidentifier())
        source = f"{blank_lines}\n{body}"


def may_have_magics(source: str) -> bool:
    """Of a cell that is valid Python too, such as `pwd`."""
    return bool(_WITHOUT_PERCENT.match(source))


def magic_in(statement: str) -> str:
    """The first line magic or shell command that a statement of `as_python` calls: "%pip", "!" or ""."""
    found = _CALL.search(statement)
    if found is None:
        return ""
    return f"%{found[1]}" if found[1] else "!"


def _transformed(source: str) -> str:
    transformer = require("IPython.core.inputtransformer2", "grading").TransformerManager()
    try:
        return str(transformer.transform_cell(_WITHOUT_PERCENT.sub(r"\1%", source)))
    except Exception:  # It gives up on some broken code, which is then reported as Python sees it.
        return source.lstrip("\n")


def _unwrapped(call: re.Match[str]) -> str:
    try:
        return _OPTIONS.sub("", str(ast.literal_eval(call[1])).strip()) or "None"
    except (SyntaxError, ValueError):  # Someone has typed the call themselves.
        return call[0]


def _words(arguments: str) -> list[str]:
    try:
        return shlex.split(arguments.replace("\\", "/"))
    except ValueError:
        return []
