"""Colab's versions of the libraries, in an environment of their own. Colab's own page is not tested."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import Board
from tests.browser.servers import launch, offline_page, serving, write_notebook

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
CELLS = [
    'from touche_widget import *\ngame = Touche.setup(pawns={"blue": "g4"}, hands=["7S", "8S"])\ngame',
    'game.play("h2"); game.undo(); game.play("f4")',
    'patterns.check(lambda mask: True, "square")',
]


def output_of(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-2000:]
    return done.stdout


def installed(python):
    return {
        (each["name"], each["version"]) for each in json.loads(output_of(python, "-m", "pip", "list", "--format=json"))
    }


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    """The Python of that environment, and what installing our wheel there has changed."""
    folder = tmp_path_factory.mktemp("colab")
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONPATH", raising=False)
        output_of(sys.executable, "-m", "venv", folder)
        output_of(python, "-m", "pip", "install", "--no-compile", "-r", Path(__file__).with_name("colab.txt"))
        output_of(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder)
        before = installed(python)
        output_of(python, "-m", "pip", "install", "--no-compile", *folder.glob("*.whl"))
        yield python, installed(python) ^ before


def test_installing_adds_segno_and_upgrades_only_chardet(colab):
    assert sorted(name for name, _ in colab[1]) == ["chardet", "chardet", "segno", "touche-widget"]


def test_the_widget_tests_pass(colab):
    output_of(colab[0], "-m", "pytest", "-q", "-p", "no:cacheprovider", "tests/widget")


def test_clicks_cells_and_a_check_in_the_old_notebook(colab, tmp_path):
    write_notebook(tmp_path / "x.ipynb", *CELLS)
    flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port={port}", "--NotebookApp.token=touche"]
    with (
        serving(tmp_path, "notebook", *flags, python=colab[0]) as address,
        sync_playwright() as playwright,
        offline_page(launch(playwright)) as page,
    ):
        page.goto(f"{address}/notebooks/x.ipynb?token=touche")
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.info_reply.status && !!Jupyter.WidgetManager")
        page.evaluate("Jupyter.notebook.execute_cells([0])")
        board = Board(page.locator(".touche"))
        board.play("7S@g4!")
        board.expect_pawns("red", "g4")
        page.evaluate("Jupyter.notebook.execute_cells([1, 2])")
        board.expect_pawns("blue", "f4")
        expect(page.locator(".code_cell").nth(2).locator(".output svg, .output img").first).to_be_visible()
        expect(page.locator(".output_error")).to_have_count(0)
