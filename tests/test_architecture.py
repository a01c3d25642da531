"""Imports point one way, and only the widgets need the widget libraries."""

import ast
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "src" / "touche_widget"
FILES = sorted(file for file in PACKAGE.rglob("*.py") if file != PACKAGE / "__init__.py")
FLOORS = [
    "engine",
    "errors",
    "records",
    "drawing",
    "patterns",
    "bots",
    "puzzles rl",
    "exercises",
    "widget",
    "cli",
    "__main__",
]
FLOOR_OF = {room: floor for floor, rooms in enumerate(FLOORS) for room in rooms.split()}
WIDGET_LIBRARIES = {"anywidget", "ipywidgets", "traitlets"}


def imports(node, package, in_function=False):
    """Each name that is imported at run time, in full, and whether that waits until a function is called."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, in_function) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
        yield from ((f"{module}.{alias.name}", in_function) for alias in node.names)
    only_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in node.orelse if only_for_types else ast.iter_child_nodes(node):
        yield from imports(child, package, in_function or isinstance(node, ast.FunctionDef))


def trespasses(path, source):
    """What a file, given by its path within the package, imports but may not."""
    room = path.parts[0].removesuffix(".py")
    allowed = {"numpy", *sys.stdlib_module_names}
    if room == "widget":
        allowed |= WIDGET_LIBRARIES | {"IPython"}  # ipywidgets brings IPython
    for name, in_function in imports(ast.parse(source), ".".join(["touche_widget", *path.parts[:-1]])):
        library, other, *_ = *name.split("."), ""
        if library == "touche_widget":
            is_display_hook = other == "drawing" and in_function
            if not (other == room or FLOOR_OF.get(other, len(FLOORS)) < FLOOR_OF[room] or is_display_hook):
                yield name
        elif library not in allowed:
            yield name


def test_imports_point_one_way_and_extras_go_through_require():
    paths = [file.relative_to(PACKAGE) for file in FILES]
    assert {path.parts[0].removesuffix(".py") for path in paths} == set(FLOOR_OF)
    found = [(str(p), name) for p in paths for name in trespasses(p, (PACKAGE / p).read_text(encoding="utf-8"))]
    assert found == []


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("engine/state.py", "from ..drawing import svg"),
        ("engine/state.py", "def best():\n from .. import bots"),
        ("patterns/finding.py", "import touche_widget.bots"),
        ("rl.py", "from . import puzzles"),
        ("bots/expert.py", "from touche_widget import Touche"),
        ("bots/expert.py", "def show():\n import traitlets"),
        ("widget/game.py", "import scipy.signal"),
    ],
)
def test_a_trespass_is_noticed(path, source):
    assert list(trespasses(Path(path), source))


def test_playing_without_a_board_on_screen_loads_no_widget_library():
    script = """
import sys
from touche_widget import State, bots, cli, patterns, puzzles
state = State.new(seed=7)
for bot in (bots.random, bots.greedy, bots.expert):
    state = state.play(bot(state.view()))
patterns.find(state.mask("red"), "T"), patterns.near(state, "red"), state.svg(), repr(state)
print(*sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    loaded = set(done.stdout.split())
    assert "touche_widget.bots" in loaded, done.stderr
    assert not loaded & {*WIDGET_LIBRARIES, "IPython", "touche_widget.widget"}
