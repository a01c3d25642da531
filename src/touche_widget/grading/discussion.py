"""The students' answers to the questions for discussion, wherever they typed them."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from ..course.cells import ANSWER, DISCUSS, KEY, NAME, PLACEHOLDER

ALIKE = 0.85
"""How much of a paragraph must be the lesson's for it to be the lesson's. A student may have an older copy."""

_LABEL = re.compile(rf"^\W*{ANSWER.strip('*:')}[*_]*:[*_]*", re.IGNORECASE)
_PROSE = re.compile(r"[^\W\d]+,? [^\W\d]+,? [^\W\d]+")


def questions_in(lesson_text: str) -> tuple[str, ...]:
    """The questions for discussion in a lesson's Markdown, each on one line.

    >>> questions_in("Look. **Discuss:** why\\nnot?\\n\\nGo on.")
    ('why not?',)
    """
    asked = (paragraph.partition(DISCUSS)[2] for paragraph in _paragraphs(lesson_text) if DISCUSS in paragraph)
    return tuple(dict.fromkeys(map(_one_line, asked)))


def discussed_in(notebook: Mapping[str, Any], lesson_text: str) -> list[tuple[str, str]]:
    """Each question of the lesson, with the student's answer or "".

    An answer is all that follows its question and is not the lesson's own text. It ends at the lesson's next heading,
    or at code. Only a question's own board may stand between the two.
    """
    answers: dict[str, list[str]] = {question: [] for question in questions_in(lesson_text)}
    given = [_one_line(paragraph) for paragraph in _paragraphs(lesson_text)]
    question, is_open = "", False
    for cell in notebook["cells"]:
        text = "".join(cell["source"]).replace("\N{NO-BREAK SPACE}", " ").strip()
        ours = cell.get("metadata", {}).get(KEY)
        is_for_answer = bool(_LABEL.match(text))
        if isinstance(ours, Mapping) and ours.get("role") == "discuss":
            question, is_for_answer = _asked(str(ours.get("question")), list(answers))[0] or question, True
        if is_for_answer:
            is_open = bool(question)
        elif cell["cell_type"] == "code":
            words = _words_in_code(text) if is_open else ""
            if words is None and answers[question]:
                is_open = False
            text = words or ""
        for paragraph in _paragraphs(text):
            if paragraph.startswith(NAME):
                typed = ""
            elif is_for_answer:
                typed = paragraph
            elif DISCUSS in paragraph:
                question, typed = _asked(paragraph.partition(DISCUSS)[2], list(answers))
                is_open = bool(question)
            elif is_open and get_close_matches(_one_line(paragraph), given, 1, ALIKE):
                typed, is_open = "", not paragraph.startswith("#")
            else:
                typed = paragraph
            if is_open and typed.strip():
                answers[question].append(_typed(typed))
    return [(question, "\n\n".join(dict.fromkeys(filter(None, parts)))) for question, parts in answers.items()]


def _asked(text: str, questions: Sequence[str]) -> tuple[str, str]:
    """The lesson's question with which a text starts, or "", and what was typed after it."""
    for question in sorted(questions, key=len, reverse=True):
        if found := re.match(r"\s*" + r"\s+".join(map(re.escape, question.split())), text):
            return question, text[found.end() :]
    return next(iter(get_close_matches(_one_line(text), questions, 1)), ""), ""


def _typed(paragraph: str) -> str:
    text = _LABEL.sub("", paragraph).replace(PLACEHOLDER, "").replace(PLACEHOLDER.strip("*()"), "").strip()
    # Some type over the words of the placeholder, and leave its stars and brackets.
    return text.removeprefix("*(").removesuffix(")*").strip() if text.startswith("*(") else text


def _words_in_code(source: str) -> str | None:
    """A new cell is a code cell, so answers come as comments, as a string, or as plain words. Real code has none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return (
            source if _PROSE.search(source) and not re.search(r"^\s*([%!]|def |for |import )", source, re.M) else None
        )
    texts = [line.strip().lstrip("# ") for line in source.splitlines() if line.lstrip().startswith("#")]
    for statement in statements:
        match statement:
            case ast.Expr(ast.Constant(str(text))):
                texts.append(text)
            case _:
                return None
    return "\n".join(texts)


def _paragraphs(text: str) -> Iterator[str]:
    # The builder of lessons starts a new cell at a heading, with or without an empty line before it.
    return filter(None, map(str.strip, re.split(r"\n\s*\n|\n(?=#+ )", text)))


def _one_line(text: str) -> str:
    return " ".join(text.split())
