"""The course in real Pyodide. `python -m tests.hosts.lessons` prints each lesson's slowest check."""

import json

from tests.hosts.pyodide import run_in_pyodide
from touche_widget.course import handouts
from touche_widget.website.notebooks import SiteNotebook

FILES = handouts.course(solutions=True, guide=False)
NUMPY_ONLY = [
    str(name)
    for name, file in FILES.items()
    if name.parts[0] != "lessons" and SiteNotebook(file).imports() <= {"touche_widget", "numpy"}
]
SOLUTIONS = [name for name in NUMPY_ONLY if name.startswith("solutions/")]


def sources(name):
    cells = json.loads((handouts.NOTEBOOKS / name).read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def run_in_the_kernel(notebooks):
    """See `lite_kernel.run_notebooks`."""
    program = f"import json, tests.hosts.lite_kernel as kernel; print(json.dumps(kernel.run_notebooks({notebooks!r})))"
    return json.loads(run_in_pyodide(program, timeout=1500).splitlines()[-1])


def checks(cells):
    return [cell for cell in cells if cell["source"].splitlines()[-1].startswith("check.exercise(")]


if __name__ == "__main__":
    for name, cells in run_in_the_kernel({name: sources(name) for name in SOLUTIONS}).items():
        slowest = max(checks(cells), key=lambda cell: cell["seconds"])
        total = sum(cell["seconds"] for cell in cells)
        print(f"{name:40} {total:5.1f} s in all, {slowest['seconds']:4.1f} s for {slowest['source'].splitlines()[-1]}")
