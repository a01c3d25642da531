"""The commands in Windows' own Python, under Wine. That has Windows' paths, encodings, processes and locks on files."""

import csv
import importlib.metadata
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.hosts.cache import cached, program
from touche_widget.support.pyodide import wheels
from touche_widget.website import folder

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PYTHON = ROOT / ".ci" / "tools" / "windows" / "python.exe"
# Wine 8 lacks some functions of Windows, which Python and the newer versions of these two libraries call.
OLD_ENOUGH = ["numpy==1.26.4", "rpds-py==0.13.2"]
WITHOUT_WHAT_WINE_LACKS = """\
import _winapi, os, site, sys
sys.modules["_wmi"] = None
del _winapi.CopyFile2
site.addsitedir(os.path.dirname(__file__))
"""


def on_drive_z(path):
    return "Z:" + str(path).replace("/", "\\")


def install(place):
    """The libraries for Windows in libraries/, and the wheels that a site downloads in wheels/."""
    uv = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--system-certs", "--target", place / "libraries"]
    windows = ["--python-platform=x86_64-pc-windows-msvc", "--python-version=3.12", "--only-binary=:all:"]
    wishes = ["-r", ROOT / "pyproject.toml", "--extra=site", "--extra=grading", *OLD_ENOUGH]
    subprocess.run([*uv, *windows, *wishes], check=True)
    (place / "libraries" / "sitecustomize.py").write_text(WITHOUT_WHAT_WINE_LACKS)
    wheels.libraries(place / "wheels")


@pytest.fixture(scope="module")
def touche(tmp_path_factory):
    """Runs the command in its `.folder`, with no network."""
    assert PYTHON.exists(), "This test needs Windows' Python. .ci/install gets it."
    installed = cached("windows", [importlib.metadata.requires("touche-widget"), OLD_ENOUGH], install)
    home = tmp_path_factory.mktemp("windows")
    metadata = home / "metadata" / "touche_widget-0.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text(importlib.metadata.distribution("touche-widget").read_text("METADATA"))
    settings = {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "LANG": "C.UTF-8",
        "WINEPREFIX": str(home / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "PYTHONPATH": ";".join(map(on_drive_z, [ROOT / "src", installed / "libraries", metadata.parent])),
        "JUPYTER_PATH": on_drive_z(installed / "libraries" / "share" / "jupyter"),
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": on_drive_z(installed / "wheels"),
    }

    def run(*arguments, may_fail=False):
        command = [program("wine"), PYTHON, "-m", "touche_widget", *arguments]
        done = subprocess.run(command, cwd=run.folder, env=settings, input=b"", capture_output=True, timeout=900)
        said = (done.stdout + done.stderr).decode("cp1252", "replace")
        assert may_fail or done.returncode == 0, said
        assert "Traceback" not in said
        return said

    run.folder = home / "klas 4é"
    run.folder.mkdir()
    yield run
    subprocess.run([program("wineserver"), "--kill"], env=settings)  # This ends only the Wine in our own prefix.
    shutil.rmtree(home / "wine")


def test_the_course_is_handed_out_and_made_into_a_site(touche):
    assert "0 kept" in touche("lessons", "course", "--solutions")
    touche("site", "www", "--lessons", "2", "--add", r"course\solutions")
    site = touche.folder / "www"
    assert {"lessons/02-loops.ipynb", "solutions/02-loops.ipynb"} < folder.published(site)
    assert "Touché" in (site / "index.html").read_text(encoding="utf-8")
    assert '"../course/solutions"' in (site / "touche-site.json").read_text(encoding="utf-8")


def test_a_class_is_graded_and_never_unconfined_by_default(touche):
    (touche.folder / "week2").mkdir()
    for student, part in {"Zoë": "solutions", "Bo": "lessons"}.items():
        shutil.copy(ROOT / "notebooks" / part / "02-loops.ipynb", touche.folder / "week2" / f"{student}.ipynb")
    said = touche("grade", "week2", "--lesson", "2", "--out", "marks", may_fail=True)
    if not (touche.folder / "marks" / "grades.csv").exists():
        assert "Nothing was run, because other people's code cannot be confined here" in said
        touche("grade", "week2", "--lesson", "2", "--out", "marks", "--confine", "none")
    with (touche.folder / "marks" / "grades.csv").open(encoding="utf-8-sig", newline="") as table:
        assert {row["name"]: float(row["total"]) for row in csv.DictReader(table)} == {"Zoë": 5, "Bo": 0}
