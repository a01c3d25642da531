"""Telling what fails because of this computer from what fails because of the student. Each text ends in the remedy."""

from __future__ import annotations

import builtins
import re
import sys

from ..course.cells import outputs_of
from ..hand_ins.notebook import Notebook
from ..hand_ins.statements import Statement
from .rerun import Trouble

THIS_PYTHON, NEWEST_PYTHON = sys.version_info[:2], (3, 14)
BY_HAND = "Run the notebook yourself, and give the mark by hand."

_DEFINING_MAGICS = ("%load", "%pylab", "%recall", "%store")
"""These may define any name."""
_NEWER_SYNTAX = {
    (3, 12): re.compile(r"""\b[rR]?[fF][rR]?["']|^\s*type +\w+.*=|^\s*(def|class) +\w+\[""", re.MULTILINE),
    (3, 14): re.compile(r"""\br?tr?["']|^\s*except\*? +[\w.]+ *,""", re.MULTILINE),
}
_MODULE = re.compile(r"No module named '([\w.]+)'")
_LACKING_NAME = re.compile(r"module '(\w+)[\w.]*' has no attribute|cannot import name '\w+' from '(\w+)")


class Obstacles:
    """Of one notebook. `is_confined` says whether its code is kept from files and the network."""

    def __init__(self, notebook: Notebook, is_confined: bool) -> None:
        self._is_confined = is_confined
        self._python = _version_in(notebook)
        self._errors_seen = {
            number: {output.get("ename") for output in outputs_of(cell) if isinstance(output.get("ename"), str)}
            for number, cell in enumerate(notebook["cells"], 1)
        }

    def before_running(self, statement: Statement) -> str:
        """Why a statement that may be right is not run, or ""."""
        magic = statement.needs_ipython
        if statement.error and self._may_be_newer(statement):
            theirs = _called(self._python) if self._is_newer() else "a newer Python"
            return (
                f"Cell {statement.cell} may need {theirs}, and this computer has {_called(THIS_PYTHON)} "
                f"({statement.error}). Grade it again with {_called(max(self._python, NEWEST_PYTHON))}."
            )
        if magic.startswith("%%") or magic == "await" or (magic and statement.binds) or defines_unseen(statement):
            return f"Cell {statement.cell} uses {magic}, which the grader does not run. {BY_HAND}"
        return ""

    def in_trouble(self, trouble: Trouble, cell: int | None = None) -> str:
        """Why an exception may not be the student's doing, or ""."""
        if cell is not None and trouble.kind in self._errors_seen[cell]:
            return ""  # The student saw it too.
        if trouble.kind == "ModuleNotFoundError" and (found := _MODULE.search(trouble.said)):
            return (
                f"It needs the module {found[1]}, which the grader does not have. "
                "Install that, or ask for the file if it is the student's own, and grade it again."
            )
        kind = getattr(builtins, trouble.kind, None)
        if (isinstance(kind, type) and issubclass(kind, OSError)) or trouble.kind in ("URLError", "gaierror"):
            means = "a file that was not handed in"
            if self._is_confined:
                means = "a file that was not handed in, the network or another program, and it is confined"
            return f"It tries to use {means} ({trouble.kind}: {trouble.said}). {BY_HAND}"
        found = _LACKING_NAME.search(trouble.said)
        if found and (found[1] or found[2]) in sys.stdlib_module_names and self._is_newer():
            return (
                f"It may need {_called(self._python)}, and this computer has {_called(THIS_PYTHON)} ({trouble.said}). "
                "Grade it again with that Python."
            )
        return ""

    def _is_newer(self) -> bool:
        return self._python > THIS_PYTHON

    def _may_be_newer(self, statement: Statement) -> bool:
        if "SyntaxError" in self._errors_seen[statement.cell] or self._python == THIS_PYTHON:
            return False
        number = re.search(r"at line (\d+)", statement.error)
        lines = statement.source.split("\n")
        line = lines[min(int(number[1]) - statement.line, len(lines) - 1)] if number else ""
        return any(version > THIS_PYTHON and syntax.search(line) for version, syntax in _NEWER_SYNTAX.items())


def defines_unseen(statement: Statement) -> bool:
    """Could it give a value to a name that its text does not show?"""
    magic = statement.needs_ipython
    return magic in _DEFINING_MAGICS or (magic == "%run" and ".ipynb" in statement.source)


def _called(python: tuple[int, int]) -> str:
    return f"Python {python[0]}.{python[1]}"


def _version_in(notebook: Notebook) -> tuple[int, int]:
    about = notebook["metadata"].get("language_info")
    found = re.match(r"(\d)\.(\d{1,2})", str(about.get("version"))) if isinstance(about, dict) else None
    return (int(found[1]), int(found[2])) if found else (0, 0)
