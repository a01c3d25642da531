"""The marks in a lesson's code that say what the students do not get."""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Collection
from typing import NamedTuple

from ..hand_ins.statements import statements_in

YOUR_CODE = "...  # your code here"

_MARKER = re.compile(r"\s*#+\s*(?:(BEGIN|END)\s+(SOLUTION|HIDDEN)(?:\s+TESTS?)?|(INSTEAD))[\s#]*", re.IGNORECASE)
_MISSPELT = re.compile(r"\s*###\s*(BEGIN|END)\b.*|.*#\W*(BEGIN|END)[\W_]*(SOLUTION|HIDDEN|MARK SCHEME).*")
_HOW_TO_MARK = "Write ### BEGIN or ### END, then SOLUTION or HIDDEN, on a line of its own."
_BETWEEN_DOLLARS = re.compile(r"\$([^$]*?)(?:\?\?([^$]*))?\$")


class BadMarker(Exception):
    def __init__(self, line: int, problem: str) -> None:
        self.line, self.problem = line, problem


class Versions(NamedTuple):
    """A cell as its `author` runs it, line for line; `solved` without what is hidden; and as the `students` get it."""

    author: str
    solved: str
    students: str


def versions_of(code: str, dollars: bool = False, needed: Collection[str] = ()) -> Versions:
    """Read the marks. `dollars` are Markdown's. What is wholly in a solution keeps its name if that is `needed`.

    >>> versions_of("size = $3 + 4$\\n### BEGIN HIDDEN\\nsecret = 1\\n### END HIDDEN", dollars=True)[1:]
    ('size = 3 + 4', 'size = ...')
    """
    if dollars:
        _check_dollars(code)
    author = _BETWEEN_DOLLARS.sub(_answer, code) if dollars else code
    blanked = _BETWEEN_DOLLARS.sub(_blank, code) if dollars else code
    return Versions(author, _visible(author, True, needed), _visible(blanked, False, needed))


def all_a_solution(cell: Versions, needed: Collection[str]) -> Versions:
    """A cell that nbgrader's metadata calls an answer, and that has no marks. Only its imports and checks are given."""
    statements = statements_in(cell.solved)
    imports = [each.source for each in statements if each.is_import]
    checks = [each.source for each in statements if "check" in each.reads and not each.is_definition]
    solution = [each.source for each in statements if each.source not in (*imports, *checks)]
    stubs = _start("\n".join(solution).split("\n"), None, "", needed) if solution else []
    return cell._replace(students="\n".join([*imports, *stubs, *checks]))


def _check_dollars(code: str) -> None:
    advice = "For a real dollar sign, write $$."
    is_between_markers = False
    for number, line in enumerate(code.replace("$$", "").split("\n"), 1):
        if (marker := _MARKER.fullmatch(line)) and marker[1]:
            is_between_markers = marker[1].upper() == "BEGIN"
        if is_between_markers and "$" in line:
            raise BadMarker(number, f"A $ marks an answer, but the students do not get this line. {advice}")
        if code.count("$") % 2 and line.count("$") % 2:
            raise BadMarker(number, f"A $ is not closed in this cell. {advice}")


def _answer(found: re.Match[str]) -> str:
    return "$" if found[0] == "$$" else found[1]


def _blank(found: re.Match[str]) -> str:
    if found[0] == "$$":
        return "$"
    if found[2] is not None:
        return found[2]
    starts_line = not found.string[: found.start()].rpartition("\n")[2].strip()
    ends_line = found.string[found.end() :][:1] in ("\n", "")
    return YOUR_CODE if starts_line and ends_line else "..."


def _visible(code: str, solved: bool, needed: Collection[str]) -> str:
    kept: list[str] = []
    region, opened_at = "", 0
    solution: list[str] = []
    instead: list[str] | None = None
    skips_blank_lines = False
    for number, line in enumerate(code.split("\n"), 1):
        marker = _MARKER.fullmatch(line)
        if marker is None:
            if _MISSPELT.fullmatch(line):
                raise BadMarker(number, f"{line.strip()} is no marker. {_HOW_TO_MARK}")
            if region == "SOLUTION":
                (solution if instead is None else instead).append(line)
            elif not region and (line.strip() or not skips_blank_lines):
                kept.append(line)
                skips_blank_lines = False
        elif marker[3]:
            if region == "SOLUTION":
                instead = []
            elif not region:  # an ordinary comment
                kept.append(line)
        elif marker[1].upper() == "BEGIN":
            if region == "HIDDEN" and marker[2].upper() == "SOLUTION":
                continue
            if region:
                raise BadMarker(opened_at, f"BEGIN {region} has no END {region} before the next BEGIN.")
            region, opened_at, solution, instead = marker[2].upper(), number, [], None
        elif region == "HIDDEN" and marker[2].upper() == "SOLUTION":
            continue
        elif marker[2].upper() != region:
            raise BadMarker(number, f"END {marker[2].upper()} has no BEGIN {marker[2].upper()} above it in this cell.")
        else:
            if region == "SOLUTION":
                kept += solution if solved else _start(solution, instead, line, needed)
            skips_blank_lines, region = region == "HIDDEN" and not (kept and kept[-1].strip()), ""
    if region:
        raise BadMarker(opened_at, f"BEGIN {region} has no END {region} in this cell.")
    return "\n".join(kept).strip("\n").rstrip()


def _start(solution: list[str], instead: list[str] | None, marker: str, needed: Collection[str]) -> list[str]:
    """What the students get in the place of a solution."""
    if instead is not None:
        return [re.sub(r"^(\s*)# ?", r"\1", line) for line in instead]
    first = next((line for line in solution if line.strip()), marker)
    if indent := first[: len(first) - len(first.lstrip())]:
        return [indent + YOUR_CODE]
    imports: dict[str, None] = {}
    stubs = {}
    for statement in statements_in(textwrap.dedent("\n".join(solution))):
        for name in sorted(statement.binds.intersection(needed)):
            match statement.tree.body:
                case [ast.FunctionDef(args=parameters)]:
                    stubs[name] = f"def {name}({ast.unparse(parameters)}):\n    {YOUR_CODE}"
                case [ast.ClassDef()]:
                    stubs[name] = f"class {name}:\n    {YOUR_CODE}"
                case [ast.Import() | ast.ImportFrom()]:
                    imports[statement.source] = None
                case _:
                    stubs[name] = f"{name} = {YOUR_CODE}"
    return [*imports, *(stubs.values() or [YOUR_CODE])]
