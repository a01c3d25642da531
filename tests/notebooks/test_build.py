"""The notebooks are what their sources say."""

import json
import re
from pathlib import Path

import nbformat
import pytest

from touche_widget.course.building.build import files_of
from touche_widget.course.source import LessonFile

NOTEBOOKS = Path(__file__).resolve().parents[2] / "notebooks"
SOURCES = sorted((NOTEBOOKS / "source").glob("[0-9]*.md"))


def built():
    """play.ipynb has no source: run.py opens it where it is, and people scribble in it."""
    sources = sorted((NOTEBOOKS / "source").glob("*.md"))
    return {path: text for source in sources for path, text in files_of(LessonFile(source), NOTEBOOKS).items()}


def test_each_notebook_is_valid_and_none_is_stale():
    notebooks = built()
    assert set(notebooks) == {
        NOTEBOOKS / "demo.ipynb",
        NOTEBOOKS / "questions.ipynb",
        *NOTEBOOKS.glob("lessons/*.ipynb"),
        *NOTEBOOKS.glob("solutions/*.ipynb"),
    }
    stale = [path.name for path, text in notebooks.items() if path.read_text(encoding="utf-8") != text.decode()]
    assert not stale, "Run: touche build notebooks/source --out notebooks --quick"
    for text in notebooks.values():
        nbformat.validate(json.loads(text))


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_a_lesson_takes_45_minutes_and_the_guide_agrees(source):
    minutes = re.findall(r"^## .*\((\d+) minutes\)$", source.read_text(encoding="utf-8"), re.MULTILINE)
    guide = (NOTEBOOKS / "teachers-guide.md").read_text(encoding="utf-8")
    plan = re.search(rf"^### {int(source.name[:2])}\. .*\n\n\*\*Minutes:\*\*([^.]*)", guide, re.MULTILINE)[1]
    assert re.findall(r"\d+", plan) == minutes
    assert sum(map(int, minutes)) == 45
