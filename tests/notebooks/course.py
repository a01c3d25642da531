"""Running a lesson's cells in this process, which is much faster than in a kernel.

Each lesson has a file in `answers/`, with these tables:

- CLAIMS: what the text says about the outputs, as expressions that hold once the solution has run.
- WRONG: for each exercise, pairs of a piece of the solution and what someone writes instead. For a bot: weak bots.
- RIGHT: for each exercise that asks for a function, at least two answers that are written differently.
- HARMLESS: the mutants of a model answer that still do what the exercise asks, each with the reason.
"""

import ast
import contextlib
import importlib
import io
import itertools
import linecache
import tempfile
from functools import cache
from pathlib import Path
from unittest.mock import Mock

from touche_widget.course import lessons
from touche_widget.hand_ins.notebook import read_notebook

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
NAMES = {int(path.name[:2]): path.stem for path in sorted((NOTEBOOKS / "source").glob("[0-9]*.md"))}
EXERCISES = [(lesson, number) for lesson in NAMES for number in lessons.get(lesson).exercises]
_runs = itertools.count()


class CellFailed(Exception):
    """A cell raised before it came to its check."""


def answers(lesson):
    return importlib.import_module(f"tests.notebooks.answers.lesson{lesson:02}")


def exercise(lesson, number):
    return lessons.get(lesson).exercises[number]


def notebook(lesson, folder="solutions"):
    return read_notebook(NOTEBOOKS / folder / f"{NAMES[lesson]}.ipynb")


def code(lesson, folder="solutions"):
    """Each code cell's exercise, or None, and its source."""
    cells = [cell for cell in notebook(lesson, folder)["cells"] if cell["cell_type"] == "code"]
    return [(cell["metadata"].get("touche", {}).get("exercise"), "".join(cell["source"])) for cell in cells]


def cell_of(lesson, number, folder="solutions"):
    """The cell of an exercise, without its check."""
    return dict(code(lesson, folder))[number].rpartition("check.exercise(")[0]


def run(source, namespace):
    if source.startswith("%%writefile"):
        magic, _, text = source.partition("\n")
        Path(magic.split()[1]).write_text(text + "\n", encoding="utf-8")
        return
    name = f"<cell {next(_runs)}>"
    linecache.cache[name] = (len(source), None, (source + "\n").splitlines(True), name)
    with contextlib.redirect_stdout(io.StringIO()):
        exec(compile(source, name, "exec"), namespace)


@cache
def _folder():
    return tempfile.TemporaryDirectory()


def _defined(sources):
    """The names that cells define. What a cell only shows, a check included, is left out."""
    namespace = {"__name__": "__main__"}
    with contextlib.chdir(_folder().name):
        for source in sources:
            if not source.startswith("%%"):
                last = ast.parse(source).body[-1]
                if isinstance(last, ast.Expr) and not source.startswith("Path("):
                    source = "".join(source.splitlines(True)[: last.lineno - 1])
            run(source, namespace)
            namespace["tournament"] = Mock(side_effect=lambda *_, **__: Mock(games=[None]))
    return namespace


@cache
def solution(lesson):
    """The namespace at the end of a lesson's solution."""
    return _defined(source for _, source in code(lesson))


def with_mistake(lesson, number, right, wrong):
    """The namespace of a solution in which one exercise has a mistake."""
    return _defined(source.replace(right, wrong) if n == number else source for n, source in code(lesson))


def judged(lesson, number, source, seed=0):
    """What the check says if this code takes the place of the model answer."""
    namespace = dict(solution(lesson))
    with contextlib.chdir(_folder().name):
        try:
            run(source, namespace)
        except Exception as error:
            raise CellFailed from error
        return lessons.get(lesson).judge(number, namespace, seed)
