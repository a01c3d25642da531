"""Every notebook, run in a real kernel."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from tests.notebooks.claims import CLAIMS
from tests.notebooks.mistakes import MISTAKES

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(path.stem for path in (NOTEBOOKS / "source").glob("[0-9]*.md"))
EXERCISES = [1, 2, 3, 4, 5, "extra"]
CHECK = re.compile(r'^check\.\w+\((\d|"extra"),', re.MULTILINE)
BOARD = "application/vnd.jupyter.widget-view+json"
# What a student does on the boards between two tries: take a mistake back, or idly play on, which must not matter.
BETWEEN_TRIES = {
    (1, 1): "drill.undo()",
    (1, 4): "position.play(position.legal_moves()[0])",
    (1, 5): "position.edit(empty='d4')",
    (6, 2): "game.edit(empty='d2')",
    (6, 5): "position.play('10C@i9')",
}


def code_cells(name):
    return [cell for cell in nbformat.read(NOTEBOOKS / f"{name}.ipynb", 4).cells if cell.cell_type == "code"]


def run(cells, folder):
    """Run cells in a new kernel. An exception or a warning in any of them fails the test."""
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, kernel_name="python3", timeout=300, resources={"metadata": {"path": folder}}).execute()
    warnings = [out.text for cell in cells for out in cell.outputs if "Warning" in out.get("text", "")]
    assert warnings == []


def claims(name):
    return [new_code_cell(f"assert {claim}") for claim in CLAIMS[name]]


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


def test_the_course_has_eight_lessons():
    assert [int(name[:2]) for name in LESSONS] == list(MISTAKES) == list(range(1, 9))


@pytest.mark.parametrize("name", ["play", "demo"])
def test_a_notebook_opens_with_the_board_and_runs(name, tmp_path):
    cells = code_cells(name)
    run(cells + claims(name), tmp_path)
    assert BOARD in cells[0].outputs[0].data


@pytest.mark.parametrize("name", LESSONS)
def test_the_students_version_runs_to_the_end_with_nothing_solved(name, tmp_path):
    cells = code_cells(f"lessons/{name}")
    run(cells, tmp_path)
    assert verdicts(cells) == [(exercise, "not yet") for exercise in EXERCISES]
    assert summary(cells).startswith("Solved 0 of 5.")


@pytest.mark.parametrize("name", LESSONS)
def test_each_check_refuses_a_mistake_and_then_accepts_the_solution(name, tmp_path):
    lesson, cells = int(name[:2]), []
    for cell in code_cells(f"solutions/{name}"):
        if exercise := exercise_of(cell):
            right, wrong = MISTAKES[lesson][exercise]
            assert right in cell.source
            cells.append(new_code_cell(cell.source.replace(right, wrong)))
            cells.append(new_code_cell(BETWEEN_TRIES.get((lesson, exercise), "")))
        cells.append(cell)
    run(cells + claims(name), tmp_path)
    assert verdicts(cells) == [(exercise, verdict) for exercise in EXERCISES for verdict in ("not yet", "solved")]
    assert summary(cells) == "Solved 5 of 5."


def test_the_code_in_the_guide_runs(tmp_path):
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "first.py").write_text("def bot(view):\n    return view.legal_moves()[0]\n")
    guide = (NOTEBOOKS / "teachers-guide.md").read_text(encoding="utf-8")
    cells = [new_code_cell(code) for code in re.findall(r"```python\n(.*?)```", guide, re.DOTALL)]
    run([*cells, new_code_cell("assert 0 <= share < 1 and not report.ok")], tmp_path)
    assert "first" in (tmp_path / "ranking.csv").read_text(encoding="utf-8")
