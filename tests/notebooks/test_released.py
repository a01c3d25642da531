"""Copies of the released solutions still pass their own checks, and today's exercises can judge them."""

import json
from pathlib import Path

import pytest

from tests.notebooks import course
from touche_widget.course import lessons

CELLS = json.loads(Path(__file__).with_name("released-solutions.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", [pytest.param(name, marks=[pytest.mark.slow] * ("bots" in name)) for name in CELLS])
def test_a_released_solution_is_solved(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace, lesson = {"__name__": "__main__"}, lessons.get(int(name[:2]))
    for source in CELLS[name]:
        course.run(source, namespace)
    assert repr(namespace["check"].summary()) == "Solved 5 of 5, and the extension."
    assert [each.answer for each in lesson.checks if each.answer not in namespace] == []
    assert lesson.judge(1, namespace, seed=4711)
