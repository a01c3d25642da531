"""Confining a worker in WebAssembly: Python is Pyodide, and Deno lets it use no folders but the ones that we name.

Pyodide is the one that the site runs. It is downloaded once, into the user's cache.
"""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ...support.extras import require
from ...support.progress import Progress
from ...support.pyodide import runtime, wheels
from ...support.pyodide.cache import cached
from ...support.pyodide.programs import run
from .readable import HIDDEN, PACKAGE, cache_folder

OWN_PYODIDE = "TOUCHE_PYODIDE"
"""A variable in which the user can name a folder with Pyodide's full distribution."""
WORKING_FOLDER = "/work"
SECONDS_TO_KEEP_A_COPY = 7 * 24 * 3600

_SCRIPT = Path(__file__).with_name("pyodide.mjs")
_LIBRARIES, _PACKAGES = "/libraries/site-packages", "/package/site-packages"
_NOTHING_FROM_ELSEWHERE = ("--no-prompt", "--no-config", "--no-lock", "--no-remote", "--no-npm", "--deny-import")
# A worker lives for seconds. By default, V8 would spend a third of that on making rarely used code faster.
_QUICK_START = ("--no-code-cache", "--v8-flags=--wasm-tiering-budget=100000000")


class WasmPython(NamedTuple):
    """A folder with Pyodide in runtime/ and libraries in site-packages/, and one with a copy of this package."""

    pyodide: Path
    package: Path

    def command(self, code: str, folder: Path, variables: Mapping[str, str]) -> list[str]:
        """A command that runs Python code, which can write only in `folder`."""
        mounts = {_LIBRARIES: self.pyodide / "site-packages", _PACKAGES: self.package, WORKING_FOLDER: folder}
        options: dict[str, object] = {"runtime": self.pyodide / "runtime", "mounts": mounts}
        options["code"] = f"import sys; sys.path[:] = [*filter(None, sys.path), {_PACKAGES!r}, {_LIBRARIES!r}]\n{code}"
        options["env"] = {**variables, "HOME": WORKING_FOLDER}
        rights = [f"--allow-read={_listed([self.pyodide, self.package, folder])}", f"--allow-write={_listed([folder])}"]
        return [
            _deno(),
            "run",
            *_NOTHING_FROM_ELSEWHERE,
            *_QUICK_START,
            *rights,
            str(_SCRIPT),
            json.dumps(options, default=str),
        ]


def deno_environment(home: Path) -> dict[str, str]:
    """Deno keeps files of its own in `home`."""
    needed = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    return needed | {"DENO_DIR": str(home), "DENO_NO_UPDATE_CHECK": "1", "DENO_NO_PACKAGE_JSON": "1", "NO_COLOR": "1"}


def installed(libraries: Iterable[str]) -> WasmPython:
    """A Pyodide with this package, and with those of the libraries that can be had for it."""
    place, source = cache_folder().resolve(), os.environ.get(OWN_PYODIDE)
    needs = wheels.own_requirements()
    always_there = {PACKAGE.name, *sys.stdlib_module_names, *wheels.FROM_PYODIDE, *(name for name, _ in needs)}
    extras = sorted({name for library in libraries if (name := library.partition(".")[0]).lower() not in always_there})
    wishes = wheels.kernel_setting("PYODIDE_VERSION"), needs, extras, source
    pyodide = cached(place, "pyodide", wishes, lambda folder: _install(folder, source, extras))
    files = {file: (file.stat().st_mtime, file.stat().st_size) for file in _package_files()}
    package = cached(place, "package", (wishes[0], files), lambda folder: _copy_package(files, folder, pyodide))
    package.touch()
    for copy in place.glob("package-*"):
        with contextlib.suppress(OSError):
            if time.time() - copy.stat().st_mtime > SECONDS_TO_KEEP_A_COPY:
                shutil.rmtree(copy.rename(copy.with_name(f"unfinished-{copy.name}")))
    return WasmPython(pyodide, package)


def _deno() -> str:
    return str(require("deno", "tournament").find_deno_bin())


def _listed(folders: Iterable[Path]) -> str:
    return ",".join(str(folder).replace(",", ",,") for folder in folders)


def _install(folder: Path, source: str | None, extras: list[str]) -> None:
    with Progress(stays=True) as bar, tempfile.TemporaryDirectory() as name:
        bar.show("Getting Python for WebAssembly, in which other people's code runs. This is needed only once.")
        scratch = Path(name).resolve()
        original = Path(source) if source else runtime.with_deno(scratch / "npm", _deno())
        found = runtime.Runtime(original).copy(folder / "runtime", extras)
        wheels.libraries(scratch / "wheels")
        for wheel in [*folder.glob("runtime/*.whl"), *scratch.glob("wheels/*.whl")]:
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder / "site-packages")
            wheel.unlink()
        _compile(WasmPython(folder, package=scratch / "wheels"), folder, f"libraries({sorted(found)!r})")
        (folder / "compiled.zip").replace(folder / "runtime" / "python_stdlib.zip")
        bar.show("Python for WebAssembly is ready.")


def _package_files() -> list[Path]:
    skipped = {"__pycache__", *HIDDEN}
    files = (file for file in sorted(PACKAGE.rglob("*")) if file.is_file())
    return [file for file in files if skipped.isdisjoint(file.relative_to(PACKAGE).parts)]


def _copy_package(files: Iterable[Path], folder: Path, pyodide: Path) -> None:
    for file in files:
        copy = folder / file.relative_to(PACKAGE.parent)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    _compile(WasmPython(pyodide, folder), folder, "package()")


def _compile(python: WasmPython, folder: Path, call: str) -> None:
    """Compiling would be half of each worker's start, and a worker may not write what it has compiled."""
    code = f"{Path(__file__).with_name('compiling.py').read_text(encoding='utf-8')}\n{call}"
    with tempfile.TemporaryDirectory() as home:
        run("start Pyodide with Deno", *python.command(code, folder, {}), environment=deno_environment(Path(home)))
