"""The students' version of a lesson, and its solution."""

from __future__ import annotations

import ast
import base64
import mimetypes
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from ...hand_ins.notebook import Notebook
from ...hand_ins.statements import statements_in
from .. import cells, lessons
from ..check_calls import check_calls, checks_call
from ..key import sealed
from ..source import LessonFile, SourceCell
from ..text_markers import ANSWER, HIDDEN, LIKE_A_MARKER, MARKER

LEAVE_IT = "# The long text after key= holds the checks. Leave it as it is."
KEPT_METADATA = ("tags", "slideshow")

_KERNEL = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
_PICTURE = re.compile(r"(!\[[^\]]*\]\()([^):\s]+)")


def notebook_of(file: LessonFile, solved: bool) -> Notebook:
    """A notebook without outputs. A file without checks only has its Markdown made into cells."""
    lesson = lessons.number_if_ours(file) or file.path.stem
    listed = []
    for index, (cell, ours) in enumerate(_cells(file, solved)):
        metadata = {name: value for name, value in cell["metadata"].items() if name in KEPT_METADATA}
        if ours and file.checks:
            metadata[cells.KEY] = {"lesson": lesson, **ours}
        listed.append(cell | {"id": f"cell-{index}", "metadata": metadata})
    about = {cells.KEY: {"lesson": lesson, "libraries": list(file.libraries)}} if file.checks else {}
    return {"cells": listed, "metadata": _KERNEL | about, "nbformat": 4, "nbformat_minor": 5}


def _cells(file: LessonFile, solved: bool) -> Iterator[tuple[dict[str, Any], dict[str, object]]]:
    """Each cell, and our metadata for it."""
    exercises = {each.cell: call.number for call in file.checks for each in file.changed(call, "students")}
    exercises |= {call.statement.cell: call.number for call in file.checks}
    needs_name = bool(file.checks) and not any(cell.text.lstrip().startswith(cells.NAME) for cell in file.cells)
    if needs_name and not (file.cells[0].text.lstrip().startswith("#") and not file.cells[0].is_code):
        needs_name = False
        yield _text(f"{cells.NAME} {cells.PLACEHOLDER}"), {"role": "name"}
    question, questions = "", 0
    for number, cell in enumerate(file.cells, 1):
        if cell.is_code:
            if code := _sealed_code(file, file.code[number].solved if solved else file.code[number].students):
                unrun: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
                ours: dict[str, object] = {"exercise": exercises[number]} if number in exercises else {}
                yield unrun | {"metadata": cell.content["metadata"], "source": code}, ours
            continue
        for is_answer, text in _parts(file, number):
            if is_answer:
                questions += 1
                written = text if solved and text else f"{cells.ANSWER} {cells.PLACEHOLDER}"
                yield _text(written), {"role": "discuss", "discuss": questions, "question": question}
                continue
            if needs_name:
                needs_name, (title, _, text) = False, text.partition("\n")
                yield _text(title), {}
                yield _text(f"{cells.NAME} {cells.PLACEHOLDER}"), {"role": "name"}
            question = cells.question_in(text) if cells.DISCUSS in text else " ".join(text.split("\n\n")[-1].split())
            if text.strip():
                yield _with_pictures(file, cell, text.strip()), {"role": "name"} if text.startswith(cells.NAME) else {}


def _parts(file: LessonFile, number: int) -> Iterator[tuple[bool, str]]:
    """The pieces of a text cell, each with whether it is the answer to a question."""
    cell = file.cells[number - 1]
    text = HIDDEN.sub("", cell.text)
    if cell.is_an_answer and not ANSWER.search(text):
        yield True, text.strip()
        return
    for index, part in enumerate(ANSWER.split(text)):
        if index % 2:
            yield True, MARKER.sub("", part).strip()
        elif stray := LIKE_A_MARKER.search(part):
            line = cell.text.count("\n", 0, cell.text.index(stray[0])) + 1
            raise file.error_at(number, line, f"{stray[0].strip()} has no partner in this cell, or is no marker.")
        elif part.strip():
            yield False, part.strip()
    if cells.DISCUSS in text and not _is_answered(file.cells[number - 1 :]):
        yield True, ""


def _is_answered(rest: list[SourceCell]) -> bool:
    """Is there an answer, or room for one, between the last question of the first cell and the next question?"""
    texts = [cell for cell in rest[1:] if not cell.is_code]
    below = "\n".join([rest[0].text.rpartition(cells.DISCUSS)[2], *(cell.text for cell in texts)])
    until_next = below.partition(cells.DISCUSS)[0]
    return bool(ANSWER.search(until_next) or cells.ANSWER in until_next or (texts and texts[0].is_an_answer))


def _text(text: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def _with_pictures(file: LessonFile, cell: SourceCell, text: str) -> dict[str, Any]:
    """A text cell that carries its pictures, so that the notebook can be copied without them."""
    own = cell.content.get("attachments") or {}
    attachments = {name: data for name, data in own.items() if f"attachment:{name}" in unquote(text)}

    def attached(found: re.Match[str]) -> str:
        path = file.path.parent / unquote(found[2])
        kind = mimetypes.guess_type(path.name)[0] or ""
        if not (kind.startswith("image/") and path.is_file()):
            return found[0]
        data = base64.b64encode(path.read_bytes()).decode()
        if kind == "image/svg+xml":  # JupyterLab shows no attachment of this kind.
            return f"{found[1]}data:{kind};base64,{data}"
        name = f"picture-{len(attachments) + 1}{path.suffix}"
        attachments[name] = {kind: data}
        return f"{found[1]}attachment:{name}"

    source = _PICTURE.sub(attached, text)
    made = {"cell_type": cell.content["cell_type"], "metadata": cell.content["metadata"], "source": source}
    return made | {"attachments": attachments} if attachments else made


def _sealed_code(file: LessonFile, code: str) -> str:
    """Each check becomes `check.exercise`, and what it was given goes into the key."""
    statements = statements_in(code)
    checkers = {call.checker for call in file.checks}
    edits = []
    for call in check_calls(statements, checkers):
        if call.method not in ("exercise", "that"):
            number = '"extra"' if call.number == "extra" else call.number
            answer = ast.get_source_segment(code, call.answer)
            edits.append((call.node, f"{call.checker}.exercise({number}, {answer})"))
    made = checks_call(statements)
    needs_key = made is not None and file.checks and lessons.number_if_ours(file) is None
    if made and needs_key:
        count = max(made.exercises or 1, *(call.number for call in file.checks if isinstance(call.number, int)), 1)
        is_built_on_ours = any(call.method == "exercise" for call in file.checks)
        lesson = f", lesson={made.lesson}" if is_built_on_ours else ""
        edits.append((made.node, f'{ast.unparse(made.node.func)}(exercises={count}{lesson}, key="{sealed(file.key)}")'))
    lines = code.split("\n")
    for node, text in sorted(edits, key=lambda edit: (edit[0].lineno, edit[0].col_offset), reverse=True):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        before, after = lines[first].encode()[: node.col_offset], lines[last].encode()[node.end_col_offset :]
        comment = [LEAVE_IT] if made and node is made.node else []
        lines[first : last + 1] = [*comment, before.decode() + text + after.decode()]
    return "\n".join(lines)
