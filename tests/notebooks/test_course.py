"""Every notebook, run in a real kernel."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from tests.notebooks import course
from tests.notebooks.course import NOTEBOOKS
from touche_widget.course import cells as saved
from touche_widget.course import lessons

CLAIMS = {
    "play": [
        "len(practice.moves) >= 2 and not game.moves",
        "pairs(patterns.from_squares('d1 e1 g1')) == [[(0, 3), (0, 4)]]",
    ],
    "demo": [
        "[m for m in game.legal_moves() if len(game.state.play(m).figures) == 2] == ['JS@e5']",
        "any(found.orientation == 0 for found in find_ts(crowd))",
    ],
}
EXERCISES = [1, 2, 3, 4, 5, "extra"]
CHECK = re.compile(r'^check\.exercise\((\d|"extra"),', re.MULTILINE)
BOARD = "application/vnd.jupyter.widget-view+json"
# What a student does on a board between two tries.
BETWEEN_TRIES = {(1, 1): "drill.undo()"}


def code_cells(name):
    return [cell for cell in nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4).cells if cell.cell_type == "code"]


def run(cells, folder):
    """Run cells in a new kernel. An exception or a warning in any of them fails the test."""
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, kernel_name="python3", timeout=300, resources={"metadata": {"path": folder}}).execute()
    warnings = [out.text for cell in cells for out in cell.outputs if "Warning" in out.get("text", "")]
    assert warnings == []


def asserting(claims):
    return [new_code_cell(f"assert {claim}") for claim in claims]


def exercise_of(cell):
    found = CHECK.search(cell.source)
    return found and ("extra" if "extra" in found[1] else int(found[1]))


def shown(cell):
    return cell.outputs[-1].data["text/plain"]


def verdicts(cells):
    """For each check, in order, its exercise and what it said."""
    checks = [cell for cell in cells if exercise_of(cell)]
    return [(exercise_of(cell), re.match(r". [\w ]+: ([\w ]+)\.", shown(cell))[1]) for cell in checks]


def summary(cells):
    return next(shown(cell) for cell in cells if cell.source == "check.summary()")


def test_each_lesson_has_its_notebook():
    assert list(course.NAMES) == lessons.numbers() == list(range(1, len(course.NAMES) + 1))


@pytest.mark.parametrize("name", ["play", "demo"])
def test_a_notebook_opens_with_the_board_and_runs(name, tmp_path):
    cells = code_cells(name)
    run(cells + asserting(CLAIMS[name]), tmp_path)
    assert BOARD in cells[0].outputs[0].data


@pytest.mark.parametrize("lesson", course.NAMES)
def test_the_students_version_runs_to_the_end_with_nothing_attempted(lesson, tmp_path):
    cells = code_cells(f"lessons/{course.NAMES[lesson]}")
    run(cells, tmp_path)
    assert verdicts(cells) == [(exercise, "not attempted") for exercise in EXERCISES]
    assert summary(cells).startswith("Solved 0 of 5.")
    assert saved.evidence_in({"cells": cells}) == dict.fromkeys(map(str, EXERCISES))


@pytest.mark.parametrize("lesson", course.NAMES)
def test_each_check_refuses_a_mistake_and_then_accepts_the_solution(lesson, tmp_path):
    answers, cells = course.answers(lesson), []
    for cell in code_cells(f"solutions/{course.NAMES[lesson]}"):
        if exercise := exercise_of(cell):
            right, wrong = answers.WRONG[exercise][0]
            assert right in cell.source
            cells.append(new_code_cell(cell.source.replace(right, wrong)))
            cells.append(new_code_cell(BETWEEN_TRIES.get((lesson, exercise), "")))
        cells.append(cell)
    run(cells + asserting(answers.CLAIMS), tmp_path)
    assert verdicts(cells) == [(exercise, verdict) for exercise in EXERCISES for verdict in ("not yet", "solved")]
    assert summary(cells) == "Solved 5 of 5."
    evidence = saved.evidence_in({"cells": cells})
    assert list(evidence) == [str(number) for number in EXERCISES if course.exercise(lesson, number).on_a_board]
    assert all(course.exercise(lesson, int(number)).kind.mark(clicks) for number, clicks in evidence.items())


def test_the_code_in_the_guide_runs(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "first.py").write_text("def bot(view):\n    return view.legal_moves()[0]\n")
    guide = (NOTEBOOKS / "teachers-guide.md").read_text(encoding="utf-8")
    cells = [new_code_cell(code) for code in re.findall(r"```python\n(.*?)```", guide, re.DOTALL)]
    run([*cells, new_code_cell("assert 0 < report.credit < 1")], tmp_path)
    assert "first" in (tmp_path / "ranking.csv").read_text(encoding="utf-8")
