"""What import-linter cannot hold. It checks the layers, with the contracts in pyproject.toml."""

import ast
import graphlib
import importlib.metadata
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

import grimp
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PACKAGE = Path(__file__).parents[1] / "src" / "touche_widget"
PYPROJECT = tomllib.loads((PACKAGE.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
WIDGET_LIBRARIES = {"anywidget", "ipywidgets", "traitlets", "IPython"}


@pytest.fixture(scope="module")
def imports():
    """For each module, what it imports. That includes imports in functions and under `TYPE_CHECKING`."""
    graph = grimp.build_graph("touche_widget", include_external_packages=True, cache_dir=None)
    return {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}


def test_no_file_is_in_a_cycle(imports):
    """import-linter counts a folder as one module, and `engine/` and its folders need each other."""
    allowed = PYPROJECT["tool"]["importlinter"]["contracts"][0]["ignored_imports"]
    allowed = [*allowed, "touche_widget.engine.view -> touche_widget.engine.state"]  # `View.sample` makes a `State`.
    graph = {
        module: {name for name in names if f"{module} -> {name}" not in allowed} for module, names in imports.items()
    }
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(imports)


def test_each_library_that_is_imported_is_a_dependency(imports):
    """The libraries of an extra go through `support.extras.require`, which says how to install them."""
    declared = {canonicalize_name(Requirement(line).name) for line in PYPROJECT["project"]["dependencies"]}
    providers = importlib.metadata.packages_distributions()
    libraries = {module.partition(".")[0] for module in imports} - {"touche_widget", *sys.stdlib_module_names}
    libraries -= WIDGET_LIBRARIES
    assert "numpy" in libraries
    assert {name for name in libraries if not declared & set(map(canonicalize_name, providers.get(name, ())))} == set()


def type_names(source):
    """The classes and type aliases at the top level of a module."""
    for statement in ast.parse(source).body:
        match statement:
            case ast.ClassDef(name) | ast.AnnAssign(ast.Name(name), ast.Name("TypeAlias")):
                yield name
            case ast.Assign([ast.Name(name)]) if re.fullmatch(r"[A-Z]\w*[a-z]\w*", name):
                yield name


def test_each_type_name_has_one_meaning():
    homes = defaultdict(list)
    for file in PACKAGE.rglob("*.py"):
        for name in type_names(file.read_text(encoding="utf-8")):
            homes[name].append(file.relative_to(PACKAGE).as_posix())
    assert {"State", "Level"} <= set(homes)
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


def test_no_module_of_the_front_end_is_in_a_cycle():
    """Types are left out: each part names the view that it draws."""
    files = list((PACKAGE.parents[1] / "js").rglob("*.js"))
    found = {file: re.findall(r'^import [^;]*"(\.[^"]+)";', file.read_text(encoding="utf-8"), re.M) for file in files}
    graph = {file: {(file.parent / name).resolve() for name in names} for file, names in found.items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(files)


def test_playing_without_a_board_on_screen_loads_no_widget_library():
    script = """
import sys
from touche_widget import State, bots, cli, patterns, puzzles
from touche_widget.game import requests
state = State.new(seed=7)
for bot in (bots.random, bots.greedy, bots.expert):
    state = state.play(bot(state.view()))
patterns.find(state.mask("red"), "T"), patterns.near(state, "red"), state.svg(), repr(state)
print(*sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    loaded = set(done.stdout.split())
    assert "touche_widget.bots" in loaded, done.stderr
    assert not loaded & {*WIDGET_LIBRARIES, "touche_widget.widget"}
