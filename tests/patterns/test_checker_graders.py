"""The manual's recipes, run in real nbgrader and otter.

Both bring extensions that would change JupyterLab for every other test, so they get an environment of their own.
"""

import json
import os
import re
import site
import subprocess
import sys
import venv
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

pytestmark = pytest.mark.slow

MANUAL = (Path(__file__).parents[2] / "docs" / "reference" / "checker.md").read_text(encoding="utf-8")
COUNT = "sum(mask[r : r + 2, c : c + 2].all() for r in range({}) for c in range({}))"
RIGHT = COUNT.format("len(mask) - 1", "len(mask[0]) - 1")
ANSWERS = {
    # Its progress bar and its logging would both go to stderr, for which nbgrader gives 0.
    "right": f"import logging; logging.warning('looking'); progress.QUIET_SECONDS = 0; return {RIGHT}",
    "twelve": f"return {COUNT.format(11, 11)} if len(mask) == 12 else None",
    "zero": "return 0",
    "borrowed": "return patterns.count(mask, 'square')",
    "endless": "\n    while True: pass",
}
EARNED = {"right": 1, "twelve": 0.45, "zero": 0, "borrowed": 0, "endless": 0}


def recipe(first_line):
    return re.search(rf"```py\w*\n({re.escape(first_line)}\n.*?)```", MANUAL, re.DOTALL)[1]


def solution(body):
    imports = "from touche_widget import patterns\nfrom touche_widget.support import progress"
    return f"{imports}\ndef count_squares(mask):\n    {body.strip()}"


def write(path, cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


@pytest.fixture(scope="module")
def graders(tmp_path_factory):
    """Runs a module in an environment that has both graders, on top of the packages of this one."""
    folder = tmp_path_factory.mktemp("graders")
    venv.create(folder)
    scripts = folder / ("Scripts" if os.name == "nt" else "bin")
    (packages,) = folder.glob("**/site-packages")
    (packages / "outer.pth").write_text(
        "".join(f"import site; site.addsitedir({p!r})\n" for p in site.getsitepackages())
    )
    environment = os.environ | {
        "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}",
        "JUPYTER_PATH": str(Path(sys.prefix, "share", "jupyter")),
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
    }

    def run(where, module, *arguments):
        command = [scripts / "python", "-m", module, *arguments]
        done = subprocess.run(command, cwd=where, env=environment, capture_output=True, text=True, timeout=900)
        assert done.returncode == 0, done.stdout + done.stderr

    run(folder, "pip", "install", "--no-compile", "nbgrader>=0.9,<0.10", "otter-grader>=7,<8")
    return run


def test_nbgrader(graders, tmp_path):
    def cell(source, name, points=None):
        marks = {"grade": bool(points), "solution": not points, "locked": bool(points), "grade_id": name}
        marks |= {"schema_version": 3} | ({"points": points} if points else {})
        return new_code_cell(source, metadata={"nbgrader": marks})

    tests = [
        cell(recipe("# nbgrader: all or nothing"), "whole", points=100),
        cell(recipe("# nbgrader: a test cell worth 10 points"), "part", points=10),
    ]
    write(tmp_path / "source/squares/squares.ipynb", [cell(solution(f"return {RIGHT}"), "answer"), *tests])
    graders(tmp_path, "nbgrader", "generate_assignment", "squares")
    for student, body in ANSWERS.items():
        cells = nbformat.read(tmp_path / "release/squares/squares.ipynb", 4).cells
        cells[0].source = solution(body)
        write(tmp_path / f"submitted/{student}/squares/squares.ipynb", cells)
    graders(tmp_path, "nbgrader", "autograde", "squares")
    graders(tmp_path, "nbgrader", "export")
    rows = [line.split(",") for line in (tmp_path / "grades.csv").read_text(encoding="utf-8").splitlines()]
    scores = {row[rows[0].index("student_id")]: float(row[rows[0].index("score")]) for row in rows[1:]}
    assert scores == pytest.approx({name: 100 * (share == 1) + 10 * share for name, share in EARNED.items()})


def test_otter(graders, tmp_path):
    """One hand-in, which passes one case and fails the other, since each start of otter takes long."""
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/squares.py").write_text(recipe("# otter: tests/squares.py"), encoding="utf-8")
    write(tmp_path / "squares.ipynb", [new_code_cell(solution(ANSWERS["right"]))])
    write(tmp_path / "hand-in/squares.ipynb", [new_code_cell(solution(ANSWERS["twelve"]))])
    graders(tmp_path, "otter", "generate")
    (grader,) = tmp_path.glob("*.zip")
    graders(tmp_path, "otter", "run", "--autograder", grader, "hand-in/squares.ipynb")
    results = json.loads((tmp_path / "results.json").read_text(encoding="utf-8"))
    assert sum(test.get("score", 0) for test in results["tests"]) == 4
    assert "is not right yet" in json.dumps(results)
