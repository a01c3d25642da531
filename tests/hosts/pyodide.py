"""Run Python code in real Pyodide, under Node. `python -m tests.hosts.pyodide < program.py` does it by hand."""

import shutil
import subprocess
import sys
import textwrap
import zipfile
from importlib.metadata import version
from pathlib import Path

from tests.hosts.cache import cached, program
from touche_widget.support.pyodide import runtime, wheels
from touche_widget.website import building

ROOT = Path(__file__).parents[2]


def download():
    """A folder with an offline site's Pyodide in runtime/, and its libraries and kernel unpacked in site-packages/."""

    def fill(folder):
        runtime.Runtime(runtime.from_npm(folder / "npm")).copy(folder / "runtime")
        shutil.rmtree(folder / "npm")
        wheels.libraries(folder / "wheels")
        for wheel in [*folder.glob("*/*.whl"), *building.kernel_extension().glob("static/*/*kernel-*.whl")]:
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder / "site-packages")

    return cached("pyodide", [version("jupyterlite-pyodide-kernel"), wheels.own_requirements()], fill)


def run_in_pyodide(code, timeout=600):
    """What the program prints. It can import `touche_widget` and `tests`, and it fails the test if it raises."""
    command = [program("node"), Path(__file__).with_suffix(".mjs"), download(), ROOT]
    done = subprocess.run(command, input=textwrap.dedent(code), capture_output=True, encoding="utf-8", timeout=timeout)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


if __name__ == "__main__":
    print(run_in_pyodide(sys.stdin.read()), end="")
