"""Reading the one file of a lesson: a notebook, or Markdown."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from ..hand_ins.dependencies import Dependencies, files_named_in
from ..hand_ins.notebook import read_notebook
from ..hand_ins.statements import Statement, statements_in
from ..hand_ins.unpacking import LARGEST_FILE
from ..support.errors import BadFile
from ..support.files import read_text
from .check_calls import CheckCall, check_calls, checkers_in, names_in
from .key import Key
from .markers import BadMarker, Versions, all_a_solution, versions_of
from .text_markers import MARKER

Version: TypeAlias = Literal["author", "solved", "students"]

_FENCE = re.compile(r"^```+ *(?:python3?|py) *\n(.*?)^```+ *$", re.MULTILINE | re.DOTALL | re.IGNORECASE)
_OPEN_FENCE = re.compile(r"^```+ *(?:python3?|py) *$", re.MULTILINE | re.IGNORECASE)
_HEADING = re.compile(r"^#+ +(.*)", re.MULTILINE)
_EXERCISE_PREFIX = re.compile(r"(?:Exercise \d+|Extension)\b[:.]? *", re.IGNORECASE)
_ALWAYS_THERE = frozenset({*sys.stdlib_module_names, "numpy", "touche_widget", "IPython", "ipywidgets"})


class SourceCell(NamedTuple):
    """`content` is the cell as a notebook has it. In Markdown, its text starts at `line`."""

    content: dict[str, Any]
    line: int = 0

    @property
    def text(self) -> str:
        return re.sub(r"\r\n?", "\n", self.content["source"])

    @property
    def is_an_answer(self) -> bool:
        """Does nbgrader's metadata say that students write this cell?"""
        return bool(self.content["metadata"].get("nbgrader", {}).get("solution"))

    @property
    def is_code(self) -> bool:
        return bool(self.content["cell_type"] == "code")


class LessonFile:
    """A lesson as its author wrote it. A solved notebook without markers is one too."""

    def __init__(self, path: Path, markdown: str | None = None) -> None:
        """`markdown` is the file's text, if that has been read already."""
        self.path = path
        self.is_markdown = path.suffix.lower() in (".md", ".markdown")
        try:
            if self.is_markdown:
                text = read_text(path, LARGEST_FILE) if markdown is None else markdown
            else:
                notebook = read_notebook(path)
        except BadFile as error:
            raise BadFile(
                "bad_lesson", "The lesson {name} cannot be used. {error}", name=path.name, error=error
            ) from None
        self.cells = list(self._cut(text)) if self.is_markdown else [SourceCell(cell) for cell in notebook["cells"]]
        self._statements: dict[Version, list[Statement]] = {}
        self.code = self._read_markers(needed=())
        self.checks = check_calls(self.statements("author"))
        for call in self.checks:
            if call.problem:
                raise self.error(call.statement, call.problem)
        self.code = self._read_markers(self._names_to_define())
        for call in self.checks:
            self._give_to_students(call)
        self._statements.clear()
        self.dependencies = Dependencies(self.statements("author"), checkers_in(self.statements("author")))

    def statements(self, version: Version) -> list[Statement]:
        if version not in self._statements:
            cut = (statements_in(getattr(code, version), number) for number, code in self.code.items())
            self._statements[version] = [statement for statements in cut for statement in statements]
        return self._statements[version]

    def place(self, cell: int, line: int) -> str:
        if self.is_markdown:
            return f"{self.path.name}, line {self.cells[cell - 1].line + line - 1}"
        return f"{self.path.name}, cell {cell}, line {line}"

    def error(self, statement: Statement, problem: object, line: int | None = None) -> BadFile:
        return self.error_at(statement.cell, line or statement.line, problem)

    def error_at(self, cell: int, line: int, problem: object) -> BadFile:
        return _broken(self.place(cell, line), problem)

    @cached_property
    def title(self) -> str:
        first = next((cell.text.lstrip() for cell in self.cells if not cell.is_code), "")
        return found[1].strip() if (found := _HEADING.match(first)) else self.path.stem

    @cached_property
    def key(self) -> Key:
        """The checks, with no more of the lesson than they need."""
        author = self.statements("author")
        needed = {call.statement for call in self.checks}
        for call in self.checks:
            needed.update(self.made_from(names_in(call.node), call))
        cells: dict[int, list[str]] = {}
        for statement in (each for each in author if each in needed and not each.writes and not each.error):
            cells.setdefault(statement.cell, []).append(statement.source)
        imports = [each.source for each in self._only_in("students", "solved") if each.is_import]
        starts = ["\n".join(each.source for each in self.changed(call, "students")) for call in self.checks]
        return Key(
            tuple("\n".join(sources) for sources in cells.values()),
            tuple(map(self._title_of, self.checks)),
            tuple("\n".join([*imports, start]) if _is_python(start) else "" for start in starts),
            self.libraries,
        )

    @cached_property
    def modules(self) -> list[str]:
        """All that it imports outside its functions and blocks."""
        nodes = [node for each in self.statements("author") if each.is_import for node in each.tree.body]
        whole = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        return sorted({*whole, *(node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module)})

    @cached_property
    def libraries(self) -> tuple[str, ...]:
        """The libraries that it imports and that not everyone has."""
        own = {*self.files_used("author"), *(each.writes for each in self.statements("author"))}
        local = {name.partition("/")[0].removesuffix(".py") for name in own}
        return tuple(sorted({module.partition(".")[0] for module in self.modules} - _ALWAYS_THERE - local))

    def files_used(self, version: Version) -> dict[str, Path]:
        """The files beside the lesson that its code names or imports. Those that it writes are answers."""
        statements = self.statements(version)
        names = {name for each in statements for name in files_named_in(each)} - {each.writes for each in statements}
        inside = (name for name in sorted(names) if not Path(name).anchor and ".." not in Path(name).parts)
        paths = {name: self.path.parent / name for name in inside}
        # The lesson's own file has the answers in it.
        return {name: path for name, path in paths.items() if _is_file(path) and not path.samefile(self.path)}

    def made_from(self, names: set[str], call: CheckCall) -> list[Statement]:
        """The author's statements above a check that give these names their values."""
        author = self.statements("author")
        return self.dependencies.made_from(names, author[: author.index(call.statement)])

    def changed(self, call: CheckCall, version: Literal["solved", "students"]) -> list[Statement]:
        """The statements of an exercise that only this version has: its model answer, or what students start with."""
        other: Version = "students" if version == "solved" else "solved"
        return [each for each in self._only_in(version, other) if not each.is_import and self._owner(each) is call]

    def _only_in(self, version: Version, other: Version) -> list[Statement]:
        cells = {number for number, code in self.code.items() if code.solved != code.students}
        shared = {(each.cell, each.source) for each in self.statements(other)}
        return [
            each for each in self.statements(version) if each.cell in cells and (each.cell, each.source) not in shared
        ]

    def _owner(self, statement: Statement) -> CheckCall | None:
        """The first check below a statement that needs it, or else the first below it."""
        below = [call for call in self.checks if call.statement.cell >= statement.cell]
        needing = (call for call in below if statement.binds & self._needs[call.statement])
        return next(needing, below[0] if below else None)

    @cached_property
    def _needs(self) -> dict[Statement, set[str]]:
        return {call.statement: self.dependencies.needed_for(names_in(call.answer)) for call in self.checks}

    def _title_of(self, call: CheckCall) -> str:
        """The last heading between the check before it and this one, without "Exercise 1:"."""
        after = max(
            (other.statement.cell for other in self.checks if other.statement.cell < call.statement.cell), default=0
        )
        texts = [MARKER.sub("", cell.text) for cell in self.cells[after : call.statement.cell] if not cell.is_code]
        headings = [each.strip() for text in texts for each in _HEADING.findall(text) if each.strip() != self.title]
        title = _EXERCISE_PREFIX.sub("", headings[-1], count=1) if headings else ""
        return title or (call.answer.id if isinstance(call.answer, ast.Name) else "")

    def _give_to_students(self, call: CheckCall) -> None:
        """Also if it stands between two markers, as nbgrader's tests do. Its arguments get sealed like any other's."""
        code, line = self.code[call.statement.cell], call.statement.source
        if call.method == "that":
            return
        solved, students = (
            text if _has_check(text, call) else f"{text}\n{line}".lstrip("\n") for text in (code.solved, code.students)
        )
        self.code[call.statement.cell] = Versions(code.author, solved, students)

    def _names_to_define(self) -> set[str]:
        """The answers, and what else the students' code uses and does not define."""
        checks, given = {call.statement.source for call in self.checks}, self.statements("students")
        used = {name for each in given if each.source not in checks for name in each.reads}
        defined = {name for each in given for name in each.binds}
        return (used - defined).union(*(names_in(call.answer) for call in self.checks))

    def _read_markers(self, needed: Collection[str]) -> dict[int, Versions]:
        code = {}
        for number, cell in enumerate(self.cells, 1):
            try:
                if cell.is_code:
                    code[number] = versions_of(cell.text, self.is_markdown, needed)
                    if cell.is_an_answer and code[number].solved == code[number].students:
                        code[number] = all_a_solution(code[number], needed)
            except BadMarker as error:
                raise self.error_at(number, error.line, error.problem) from None
        return code

    def _cut(self, text: str) -> Iterator[SourceCell]:
        """Each python block is a code cell, and the text between them is split at its headings."""
        line = 1
        for index, part in enumerate(_FENCE.split(text)):
            if index % 2:
                yield SourceCell({"cell_type": "code", "metadata": {}, "source": part}, line + 1)
                line += part.count("\n") + 1
                continue
            if unclosed := _OPEN_FENCE.search(part):
                number = line + part.count("\n", 0, unclosed.start())
                raise _broken(f"{self.path.name}, line {number}", "This block of code has no ``` at its end.")
            for section in _sections(part):
                if section.strip():
                    yield SourceCell({"cell_type": "markdown", "metadata": {}, "source": section}, line)
                line += section.count("\n")


def _has_check(code: str, call: CheckCall) -> bool:
    return any(each.number == call.number for each in check_calls(statements_in(code), [call.checker]))


def _sections(text: str) -> list[str]:
    """Cut before each heading, but not inside a block of code, nor between two markers."""
    sections = [""]
    for line in re.findall(".*\n?", text):
        if _HEADING.match(line) and not MARKER.match(line):
            fences = len(re.findall("^```", sections[-1], re.MULTILINE))
            if fences % 2 == 0 and len(MARKER.findall(sections[-1])) % 2 == 0:
                sections.append("")
        sections[-1] += line
    return sections


def _broken(place: str, problem: object) -> BadFile:
    return BadFile("broken_lesson", "{place}: {problem}", place=place, problem=problem)


def _is_python(code: str) -> bool:
    return bool(code) and not any(statement.error for statement in statements_in(code))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):  # Any text in the code is tried.
        return False
