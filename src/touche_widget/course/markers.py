"""The marks in a lesson's code that say what the students do not get."""

from __future__ import annotations

import ast
import re
import textwrap
from collections.abc import Collection
from typing import NamedTuple

from ..hand_ins.statements import statements_in

YOUR_CODE = "...  # your code here"

_MARKER = re.compile(r"\s*#+ *(?:(BEGIN|END) +(SOLUTION|HIDDEN)(?: +TESTS?)?|(INSTEAD))[ #]*", re.IGNORECASE)
_MISSPELT = re.compile(r"\s*### *(BEGIN|END)\b.*")
_BETWEEN_DOLLARS = re.compile(r"\$([^$]*?)(?:\?\?([^$]*))?\$")


class BadMarker(Exception):
    def __init__(self, line: int, problem: str) -> None:
        self.line, self.problem = line, problem


class Versions(NamedTuple):
    """A cell as its `author` runs it, line for line; `solved` without what is hidden; and as the `students` get it."""

    author: str
    solved: str
    students: str


def versions_of(code: str, dollars: bool = False, answers: Collection[str] = ()) -> Versions:
    """Read the marks. `dollars` are Markdown's. An answer that is wholly in a solution keeps its name.

    >>> versions_of("size = $3 + 4$\\n### BEGIN HIDDEN\\nsecret = 1\\n### END HIDDEN", dollars=True)[1:]
    ('size = 3 + 4', 'size = ...')
    """
    if dollars and code.count("$") % 2:
        line = next(number for number, text in enumerate(code.split("\n"), 1) if text.count("$") % 2)
        raise BadMarker(line, "A $ is not closed in this cell. For a real dollar sign, write $$.")
    author = _BETWEEN_DOLLARS.sub(_answer, code) if dollars else code
    blanked = _BETWEEN_DOLLARS.sub(_blank, code) if dollars else code
    return Versions(author, _visible(author, True, answers), _visible(blanked, False, answers))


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


def _visible(code: str, solved: bool, answers: Collection[str]) -> str:
    kept: list[str] = []
    region, opened_at = "", 0
    solution: list[str] = []
    instead: list[str] | None = None
    skips_blank_lines = False
    for number, line in enumerate(code.split("\n"), 1):
        marker = _MARKER.fullmatch(line)
        if marker is None:
            if _MISSPELT.fullmatch(line):
                raise BadMarker(number, f"{line.strip()} is no marker. They end in SOLUTION or in HIDDEN.")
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
                kept += solution if solved else _start(solution, instead, line, answers)
            skips_blank_lines, region = region == "HIDDEN" and not (kept and kept[-1].strip()), ""
    if region:
        raise BadMarker(opened_at, f"BEGIN {region} has no END {region} in this cell.")
    return "\n".join(kept).strip("\n").rstrip()


def _start(solution: list[str], instead: list[str] | None, marker: str, answers: Collection[str]) -> list[str]:
    """What the students get in the place of a solution."""
    if instead is not None:
        return [re.sub(r"^(\s*)# ?", r"\1", line) for line in instead]
    first = next((line for line in solution if line.strip()), marker)
    if indent := first[: len(first) - len(first.lstrip())]:
        return [indent + YOUR_CODE]
    stubs = {}
    for statement in statements_in(textwrap.dedent("\n".join(solution))):
        for name in sorted(statement.binds.intersection(answers)):
            match statement.tree.body:
                case [ast.FunctionDef(args=parameters)]:
                    stubs[name] = f"def {name}({ast.unparse(parameters)}):\n    {YOUR_CODE}"
                case _:
                    stubs[name] = f"{name} = {YOUR_CODE}"
    return list(stubs.values()) or [YOUR_CODE]
