"""A teacher's own lesson, on flood fill, and ways to hand it to `touche build`."""

import json

from tests.hand_ins.files import code
from tests.notebooks.course import run
from touche_widget import cli

START = "from touche_widget.exercises import Checks\n\ncheck = Checks(exercises=3)"
HIDDEN = """\
### BEGIN HIDDEN
def boards(rng):
    for size in [(3, 3), (4, 6), (6, 4), (8, 8)] * 10:
        yield (rng.random(size) < 0.45,)


def eight_ways(mask):
    todo, count = {(r, c) for r, c in zip(*mask.nonzero())}, 0
    while todo:
        count, stack = count + 1, [todo.pop()]
        while stack:
            r, c = stack.pop()
            near = todo & {(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)}
            todo -= near
            stack += near
    return count
### END HIDDEN"""
FILL = """\
        if 0 <= r < height and 0 <= c < width and mask[r, c] and (r, c) not in seen:
            seen.add((r, c))
            for down, right in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
                fill(r + down, c + right)"""
COUNT = f"""\
def count_groups(mask):
    height, width = mask.shape
    seen = set()

    def fill(r, c):
        ### BEGIN SOLUTION
{FILL}
        ### END SOLUTION

    groups = 0
    for r in range(height):
        for c in range(width):
            if mask[r, c] and (r, c) not in seen:
                groups += 1
                fill(r, c)
    return groups


check.function(1, count_groups, inputs=boards, mistakes={{eight_ways: "Do corners belong together?"}})"""
SHIFT = """\
def shifted(mask):
    moved = mask & False
    for r in range(mask.shape[0]):
        ### BEGIN SOLUTION
        for c in range(1, mask.shape[1]):
        ### INSTEAD
        # for c in range(mask.shape[1]):
        ### END SOLUTION
            moved[r, c] = mask[r, c - 1]
    return moved


check.function(2, shifted)"""
MOST = """\
import numpy as np

### BEGIN SOLUTION
most = count_groups(np.indices((5, 5)).sum(axis=0) % 2 == 0)
### END SOLUTION

check.equal(3, most, 13, mistakes={12: "Did you start in a corner?"})"""


def text(source):
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def cells():
    return [
        text("# Groups\n\nPawns that touch at a side belong together."),
        code(START),
        code(HIDDEN),
        text("## Exercise 1: count them"),
        code(COUNT),
        text("**Discuss:** is an empty board a group?\n\n> **Answer.** It has none."),
        code(SHIFT),
        code(MOST),
    ]


def written(folder, *changes, name="groups.ipynb"):
    """The lesson's file, in which the first of each pair of texts is replaced by the second."""
    listed = cells()
    for old, new in changes:
        cell = next(cell for cell in listed if old in cell["source"])
        cell["source"] = cell["source"].replace(old, new)
    path = folder / name
    if path.suffix == ".md":
        parts = [f"```python\n{c['source']}\n```" if c["cell_type"] == "code" else c["source"] for c in listed]
        path.write_text("\n\n".join(parts) + "\n", encoding="utf-8")
    else:
        path.write_text(json.dumps({"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}), "utf-8")
    return path


def build(source, *options):
    """The students' version."""
    cli.main(["build", str(source), "--out", str(source.parent / "course"), *options])
    return source.parent / "course" / "lessons" / f"{source.stem}.ipynb"


def code_of(path):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def lesson_of(folder, *cells, exercises=1):
    """The students' version of a lesson that has these cells. A text is a code cell."""
    listed = [code(cell) if isinstance(cell, str) else cell for cell in (START.replace("3", str(exercises)), *cells)]
    path = folder / "own.ipynb"
    path.write_text(json.dumps({"cells": listed, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}), "utf-8")
    return build(path, "--quick")


def results(sources):
    """What each check says when these cells run. The notebook's names are under "names"."""
    names, said = {"__name__": "__main__"}, {}
    for source in sources:
        run(source.replace("\ncheck.exercise(", "\nresult = check.exercise("), names)
        if "result" in names:
            said[len(said) + 1] = names.pop("result")
    return said | {"names": names}
