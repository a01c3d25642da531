"""What only a real Jupyter kernel shows: its own streams, `input`, `display` and the source of its cells."""

import re

import nbclient
import nbformat

CELLS = [
    "from touche_widget import patterns\n"
    "patterns.progress.QUIET_SECONDS = 3600\n"
    "def hint(detector):\n"
    "    return patterns.check(detector, 'square', sizes=[(2, 3)], time_limit=0.5).hint",
    "def spins(mask):\n    while True: pass\nprint(hint(spins))",
    "print(hint(lambda mask: input('?')))",
    "def floods(mask):\n    print(mask)\n    display(mask)\nprint(hint(floods))",
    "patterns.progress.QUIET_SECONDS = 0\nhint(len);",
]


def test_a_cell_shows_the_report_and_nothing_else():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in CELLS])
    nbclient.NotebookClient(notebook, timeout=120, kernel_name="python3").execute()
    (spins,), (asks,), (floods,), (progress,) = (cell.outputs for cell in notebook.cells[1:])
    assert "line 2 (`while True: pass`)" in spins.text
    assert "input() was called at line 1" in asks.text
    assert floods.text.startswith("It prints, but returns None")
    assert progress.data == {"text/plain": ""}


def test_a_refusal_shows_the_users_lines_and_none_of_ours():
    source = "from touche_widget import Touche\ndef mine():\n    Touche(seed=7).play('g4')\nmine()"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)])
    nbclient.NotebookClient(notebook, timeout=120, kernel_name="python3", allow_errors=True).execute()
    text = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(notebook.cells[0].outputs[0].traceback))
    assert re.search(r"line 4.*line 3, in mine.*CardNotInHand: g4 takes 7♠", text, re.DOTALL)
    assert ".py" not in text
