"""What is solved in a real kernel is solved in the grader, however a student has rearranged the notebook."""

import itertools
import random
import re

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from tests.hand_ins.files import as_folder
from tests.notebooks import course
from touche_widget.exercises import grade

WRAPPERS = ["%%time\n", "%%capture\n%%time\n", "%%time\n%%capture out\n", "%%prun -q\n"]
STRAY = [
    "%matplotlib inline",
    "!echo hello",
    "print(undefined_name)",
    "1 / 0",
    "print('a'",
    "%timeit -n1 -r1 1 + 1",
    "%time total = sum(range(9))",
    "len?",
    "row = column = height = 3",
]


def rearranged(lesson, rng):
    """The cells of a solution, in the order in which they are run, each with its place in the notebook."""
    cells = [
        source for _, source in course.code(lesson) if re.search(r"^(def |[A-Z_]+ =|from |check\.ex)", source, re.M)
    ]
    cells = [re.sub(r"^(?!check|def |from |import |return)[a-z]\S*(\(.*)?\Z", "", cell, flags=re.M) for cell in cells]
    run = []
    for cell in cells:
        code, _, check = cell.partition("\ncheck.exercise(")
        habit = rng.choice(["as it is", "split", "wrapped", "a wrong try first", "a copy", "spoilt later"])
        if not check or habit == "as it is":
            run.append(cell)
        elif habit == "split":
            run += [*code.split("\n\n\n"), f"check.exercise({check}"]
        elif habit == "wrapped":
            run += [rng.choice(WRAPPERS) + code, f"check.exercise({check}"]
        elif habit == "a wrong try first":
            run += [cell.replace("return ", "return not "), cell]
        elif habit == "a copy":
            run += [cell, cell]
        else:
            run += [cell, code.replace("return ", "return not ")]
        if rng.random() < 0.3:
            run.append(rng.choice(STRAY))
    places = list(range(len(run)))
    for _ in range(rng.choice([0, 2, len(run)])):
        places.insert(rng.randrange(len(run)), places.pop(rng.randrange(len(run))))
    return list(zip(run, places, strict=True))


@pytest.mark.parametrize(
    ("lesson", "count"),
    [(5, 3), pytest.param(2, 4, marks=pytest.mark.slow), pytest.param(3, 8, marks=pytest.mark.slow)],
)
def test_what_is_solved_in_a_kernel_is_solved_here(tmp_path, lesson, count):
    students = {f"s{seed}": rearranged(lesson, random.Random(seed)) for seed in range(count)}
    cells = {name: [new_code_cell(source) for source, _ in work] for name, work in students.items()}
    all_in_one = new_notebook(cells=[c for own in cells.values() for c in [new_code_cell("%reset -f"), *own]])
    NotebookClient(
        all_in_one, kernel_name="python3", allow_errors=True, resources={"metadata": {"path": tmp_path}}
    ).execute()
    ran = iter(all_in_one.cells)
    files, solved = {}, {}
    for name, work in students.items():
        _, *own = itertools.islice(ran, len(work) + 1)
        shown = " ".join(output.get("data", {}).get("text/plain", "") for cell in own for output in cell.outputs)
        solved[name] = {
            int(number) if number else "extra" for number in re.findall(r"✓ (?:Exercise (\d)|Extension)", shown)
        }
        placed = [cell for _, cell in sorted(zip((place for _, place in work), own, strict=True), key=lambda p: p[0])]
        files[f"{name}.ipynb"] = nbformat.writes(new_notebook(cells=placed))
    assert sum(map(len, solved.values())) >= 4 * count
    outcomes = grade(as_folder(tmp_path, files), lesson, progress=False).outcomes
    lost = {
        (name, n): outcomes[name][n] for name in solved for n in solved[name] if outcomes[name][n].state != "solved"
    }
    assert lost == {}
