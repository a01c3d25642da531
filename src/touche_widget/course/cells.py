"""What a notebook of the course holds besides code: its lesson, a name, written answers, and a record of clicks."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from ..hand_ins.notebook import Notebook
from .result import EVIDENCE

KEY = "touche"
"""Our part of the metadata of a notebook or a cell."""
NAME, ANSWER = "**Your name:**", "**Your answer:**"
PLACEHOLDER = "*(double-click here, type, and press Shift+Enter)*"
DISCUSS = "**Discuss:**"

_NOT_ATTEMPTED = re.compile(r"○ (?:Exercise (\d+)|Extension): not attempted\.")


def lesson_of(notebook: Notebook) -> int | str | None:
    """The lesson that the metadata names, the notebook's or else a cell's: our number, or the name of a teacher's."""
    lessons = (ours(part).get("lesson") for part in (notebook, *notebook["cells"]))
    return next((lesson for lesson in lessons if type(lesson) in (int, str)), None)


def name_in(notebook: Notebook) -> str:
    """The name that the student typed, or "" if there is none."""
    for cell in notebook["cells"]:
        text = cell["source"].replace("\N{NO-BREAK SPACE}", " ").strip()
        if ours(cell).get("role") == "name" or text.startswith(NAME):
            typed = text.removeprefix(NAME).replace(PLACEHOLDER, "")
            if name := " ".join(typed.split()).strip("*()_ "):
                return name
    return ""


def question_in(text: str) -> str:
    """The last question for discussion in some Markdown, on one line."""
    return " ".join(text.rpartition(DISCUSS)[2].partition("\n\n")[0].split())


def evidence_in(notebook: Notebook) -> dict[str, object]:
    """What the saved outputs say was clicked, by the exercise's number as a text. It is a claim, still to be judged."""
    found: dict[str, object] = {}
    for cell in notebook["cells"]:
        for output in outputs_of(cell):
            data = _part(output, "data")
            if nothing_done := _NOT_ATTEMPTED.search(str(data.get("text/plain"))):
                found[nothing_done[1] or "extra"] = None
            found |= _part(_part(data, EVIDENCE), "exercises")
    return found


def outputs_of(cell: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    outputs = cell.get("outputs")
    return [output for output in outputs if isinstance(output, Mapping)] if isinstance(outputs, list) else []


def ours(owner: Mapping[str, Any]) -> Mapping[str, Any]:
    """Our part of the metadata of a notebook or a cell."""
    return _part(_part(owner, "metadata"), KEY)


def _part(owner: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    part = owner.get(key)
    return part if isinstance(part, Mapping) else {}
