"""The guide's own lesson, in an empty folder with only the installed wheel: built, solved in a browser, and graded."""

import csv
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.browser.lab import open_lab
from tests.browser.screenshots import example

ROOT = Path(__file__).parents[2]
PAGE = "guide/write-your-own.md"
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle cx="10" cy="10" r="9"/></svg>'
SOURCE_OF = "index => window.jupyterapp.shell.currentWidget.content.widgets[index].model.sharedModel.getSource()"


@pytest.mark.slow
def test_the_guides_lesson_is_built_solved_and_graded(browser, tmp_path, monkeypatch):
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--quiet"]
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "--target", tmp_path / "site", ROOT], check=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    teacher, student = tmp_path / "teacher", tmp_path / "student"
    for folder in (teacher / "handed-in", student):
        folder.mkdir(parents=True)

    def touche(*arguments):
        command = [
            shutil.which("touche", path=tmp_path / "site" / ("Scripts" if os.name == "nt" else "bin")),
            *arguments,
        ]
        return subprocess.run(command, cwd=teacher, check=True, capture_output=True, text=True).stdout

    exercise = example(PAGE, "count_groups")
    (teacher / "dot.svg").write_text(DOT)
    cells = [new_code_cell(example(PAGE, "Checks(")), new_code_cell(exercise), new_markdown_cell("![a dot](dot.svg)")]
    nbformat.write(new_notebook(cells=cells), teacher / "groups.ipynb")
    assert "each model answer passes" in touche("build", "groups.ipynb", "--out", "course")

    right = re.search(r"BEGIN SOLUTION\n(.*)\n +### END SOLUTION", exercise, re.DOTALL)[1].strip()
    tries = {"Ada": (right.replace("0 <= row", "-1 <= row"), "not yet"), "Bo": (right, "solved")}
    with open_lab(browser, student) as lab:
        assert lab.value("__import__('touche_widget').__file__").startswith(str(tmp_path / "site"))
        shutil.copy(teacher / "course/lessons/groups.ipynb", student)
        lab.command("docmanager:open", {"path": "groups.ipynb"})
        lab.page.wait_for_function("window.jupyterapp.shell.currentWidget.context?.path === 'groups.ipynb'")
        lab.wait_until_ready()
        lab.page.wait_for_function("""document.querySelector('img[alt="a dot"]')?.naturalWidth === 20""")
        start, untouched = (lab.page.evaluate(SOURCE_OF, index) for index in (1, 2))
        lab.run(start, cell=1)
        assert "not attempted" in str(lab.run(untouched, cell=2))
        for name, (answer, verdict) in tries.items():
            assert f"Exercise 1: {verdict}." in str(lab.run(untouched.replace("...  # your code here", answer), cell=2))
            lab.save()
            shutil.copy(student / "groups.ipynb", teacher / "handed-in" / f"{name}.ipynb")

    touche("grade", "handed-in", "--lesson", "groups.ipynb")
    with (teacher / "grades/groups/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        marks = {row["name"]: float(row["total"]) for row in csv.DictReader(file)}
    assert 0 < marks["Ada"] < marks["Bo"] == 1
    assert "goes below 0" in (teacher / "grades/groups/feedback/Ada.html").read_text(encoding="utf-8")
