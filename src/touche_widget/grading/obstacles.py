"""Telling what fails because of this computer from what fails because of the student. Each text ends in the remedy."""

from __future__ import annotations

import builtins
import re
import sys
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from ..course.cells import outputs_of
from ..course.result import Number, title_of
from ..hand_ins.notebook import Notebook
from ..hand_ins.statements import Statement
from ..user_code.confinement.way import Confinement
from .rerun import Trouble

THIS_PYTHON, NEWEST_PYTHON = sys.version_info[:2], (3, 14)
BY_HAND = "Run the notebook yourself, and give the mark by hand."

_FOR_A_MODULE = "Install that, or ask for the file if it is the student's own, and grade it again."
_FOR_A_MODULE_IN_WASM = (
    "It runs in WebAssembly, which has none of the libraries that you install. If it is the student's own file, "
    "ask for that. Or else grade it on Linux (on Windows, WSL 2 is one), or run it yourself and give the mark by hand."
)
_DEFINING_MAGICS = ("%load", "%pylab", "%recall", "%store")
"""These may define any name."""
_NEWER_SYNTAX = {
    (3, 12): re.compile(r"""\b[rR]?[fF][rR]?["']|^\s*type +\w+.*=|^\s*(def|class) +\w+\[""", re.MULTILINE),
    (3, 14): re.compile(r"""\br?tr?["']|^\s*except\*? +[\w.]+ *,""", re.MULTILINE),
}
_SOLVED = re.compile(r"✓ (Exercise \d+|Extension): solved")
_MODULE = re.compile(r"No module named '([\w.]+)'")
_LACKING_NAME = re.compile(
    r"has no attribute '(\w+)'|cannot import name '(\w+)'"
    r"|unexpected keyword argument '(\w+)'|`(?:np\.)?(\w+)` was removed .*NumPy 2"
)
_OWNER_OF_A_NAME = re.compile(r"^(?:module|cannot import name '\w+' from) '(\w+)")
_OF_OTHER_VERSIONS = frozenset(
    """
    batched sumprod binomialvariate fma Placeholder heapify_max heappush_max heappop_max
    product cumproduct alltrue sometrue in1d trapz row_stack bitwise_count trapezoid concat unstack
    """.split()  # noqa: SIM905
)
"""Names that only some versions of Python (the first line) or of numpy have."""
_EARLIER_OUTPUT = re.compile(r"name '(_{1,3}|_\d+|Out|In)' is not defined")


class Obstacles:
    """Of one notebook, whose code is confined in this `way`."""

    def __init__(self, notebook: Notebook, way: Confinement) -> None:
        self._way = way
        self._python = _version_in(notebook)
        self._errors_seen = {
            number: {output.get("ename") for output in outputs_of(cell) if isinstance(output.get("ename"), str)}
            for number, cell in enumerate(notebook["cells"], 1)
        }
        self._cells_run = {n for n, cell in enumerate(notebook["cells"], 1) if type(cell.get("execution_count")) is int}
        texts = [_text_of(output) for cell in notebook["cells"] for output in outputs_of(cell)]
        self._seen_solved = {title for text in texts for title in _SOLVED.findall(text)}
        self._seen_lacking = frozenset(name for text in texts for name in _lacking_names(text))

    def signs_for(self, number: Number, statements: Sequence[Statement]) -> Hashable:
        """All that this notebook has a say in. Another with the same code and the same signs gets the same mark."""
        cells = [(each.cell in self._cells_run, frozenset(self._errors_seen[each.cell])) for each in statements]
        return self._python, title_of(number) in self._seen_solved, self._seen_lacking, *cells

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

    def in_a_cell(self, trouble: Trouble, cell: int) -> str:
        """Why the exception of a statement may not be the student's doing, or ""."""
        if trouble.kind in self._errors_seen[cell]:
            return ""  # The student saw it too.
        return self._cause_of(trouble, has_worked=cell in self._cells_run and not self._errors_seen[cell])

    def in_an_answer(self, trouble: Trouble, number: Number) -> str:
        """The same for an exception that an answer raised when it was called."""
        return self._cause_of(trouble, has_worked=title_of(number) in self._seen_solved)

    def _cause_of(self, trouble: Trouble, has_worked: bool) -> str:
        """`has_worked` says that the notebook's saved outputs show no such failure on the student's computer."""
        if trouble.kind == "ModuleNotFoundError" and (found := _MODULE.search(trouble.said)):
            remedy = _FOR_A_MODULE_IN_WASM if self._way.name == "wasm" else _FOR_A_MODULE
            return f"It needs the module {found[1]}, which the grader does not have. {remedy}"
        kind = getattr(builtins, trouble.kind, None)
        if (isinstance(kind, type) and issubclass(kind, OSError)) or trouble.kind in ("URLError", "gaierror"):
            means = "a file that was not handed in"
            if self._way.name != "none":
                means = "a file that was not handed in, the network or another program, and it is confined"
            return f"It tries to use {means} ({trouble.kind}: {trouble.said}). {BY_HAND}"
        if found := _EARLIER_OUTPUT.search(trouble.said):
            return f"It uses {found[1]}, an earlier output of Jupyter, which the grader does not keep. {BY_HAND}"
        return self._other_version(trouble, has_worked)

    def _other_version(self, trouble: Trouble, has_worked: bool) -> str:
        """A name that is lacking may be misspelt, so there has to be a sign that another version has it."""
        name = next(_lacking_names(trouble.said), None)
        if name is None or name in self._seen_lacking:
            return ""
        is_of_a_library = trouble.said.startswith(("module ", "cannot import ", "`"))
        owner = _OWNER_OF_A_NAME.search(trouble.said)
        is_pythons_own = owner is not None and owner[1] in sys.stdlib_module_names
        may_be_the_library = is_of_a_library and (has_worked or name in _OF_OTHER_VERSIONS)
        may_be_python = self._is_newer() and (has_worked or is_pythons_own)
        if not (may_be_the_library or may_be_python):
            return ""
        theirs = f" The student had {_called(self._python)}." if self._is_newer() else ""
        return (
            f"It uses {name}, which may need another version of Python or of a library ({trouble.said.rstrip('.')}). "
            f"The grader ran it with {_called(self._way.python)}.{theirs} "
            "Grade it again with other versions, or give the mark by hand."
        )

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


def _lacking_names(text: str) -> Iterator[str]:
    return (next(filter(None, groups)) for groups in _LACKING_NAME.findall(text))


def _text_of(output: Mapping[str, Any]) -> str:
    data = output.get("data")
    text = data.get("text/plain", "") if isinstance(data, Mapping) else ""
    return "".join(map(str, text)) if isinstance(text, list) else str(text)


def _called(python: tuple[int, int]) -> str:
    return f"Python {python[0]}.{python[1]}"


def _version_in(notebook: Notebook) -> tuple[int, int]:
    about = notebook["metadata"].get("language_info")
    found = re.match(r"(\d)\.(\d{1,2})", str(about.get("version"))) if isinstance(about, dict) else None
    return (int(found[1]), int(found[2])) if found else (0, 0)
