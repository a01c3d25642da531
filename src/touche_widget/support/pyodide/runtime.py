"""Pyodide itself, for a site that needs no network: the runtime, and those of its packages that the notebooks use."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import tarfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..errors import BadInput
from . import wheels
from .programs import ProgramFailed, run

LOCK = "pyodide-lock.json"
RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCK)
FOR_THE_KERNEL = ("micropip", "ipython", "jedi")


def from_npm(folder: Path) -> Path:
    """Fetch the runtime. It comes with the list of Pyodide's packages, but with none of them."""
    wish = f"pyodide@{wheels.kernel_setting('PYODIDE_VERSION')}"
    if not (npm := shutil.which("npm")):
        raise BadInput(
            "site_no_npm",
            "--offline gets Pyodide with npm, which is not installed. Install Node.js, "
            "or unpack Pyodide {version} in a folder, and name that with --pyodide.",
            version=wheels.kernel_setting("PYODIDE_VERSION"),
        )
    folder.mkdir(parents=True)
    run(f"download {wish} with npm", npm, "pack", wish, folder=folder)
    with tarfile.open(next(folder.glob("*.tgz"))) as archive:
        for member in archive:
            name = member.name.removeprefix("package/")
            if name in RUNTIME_FILES and (content := archive.extractfile(member)):
                (folder / name).write_bytes(content.read())
    return folder


def with_deno(folder: Path, deno: str) -> Path:
    """As `from_npm`, for a computer that has no Node.js."""
    wish = f"pyodide@{wheels.kernel_setting('PYODIDE_VERSION')}"
    # A school's network may have a certificate of its own, which only the system knows.
    settings = {"DENO_TLS_CA_STORE": "mozilla,system", **os.environ, "DENO_DIR": str(folder / "deno"), "NO_COLOR": "1"}
    folder.mkdir(parents=True)
    command = deno, "cache", "--no-config", "--no-lock", "--node-modules-dir=auto", f"npm:{wish}"
    run(f"download {wish} with Deno", *command, folder=folder, environment=settings)
    return folder / "node_modules" / "pyodide"


class Runtime:
    """A Pyodide in one folder, from which `copy` makes a smaller one in another."""

    def __init__(self, source: Path) -> None:
        # Pyodide's own archive unpacks to pyodide/, and npm's to package/.
        places = [source, source / "pyodide", source / "package"]
        self._source = next((place for place in places if (place / LOCK).is_file()), source)
        needed = {"folder": source, "version": wheels.kernel_setting("PYODIDE_VERSION")}
        if absent := [name for name in RUNTIME_FILES if not (self._source / name).is_file()]:
            raise BadInput(
                "site_no_pyodide", "{folder} is not Pyodide {version}: it has no {file}.", file=absent[0], **needed
            )
        try:
            lock = json.loads((self._source / LOCK).read_bytes())
            self._info, python = lock["info"], lock["info"]["python"]
            self._packages: dict[str, Any] = {wheels.canonical(name): entry for name, entry in lock["packages"].items()}
            self._providers = {module: name for name, entry in self._packages.items() for module in entry["imports"]}
        except (ValueError, KeyError, TypeError, AttributeError):
            raise BadInput("site_bad_lock", "{file} is damaged.", file=self._source / LOCK) from None
        if not str(python).startswith(f"{wheels.kernel_setting('PYODIDE_PYTHON_VERSION')}."):
            raise BadInput(
                "site_other_pyodide",
                "The Pyodide in {folder} has Python {python}. The site needs Pyodide {version}.",
                python=python,
                **needed,
            )

    def copy(self, folder: Path, imports: Iterable[str] = ()) -> set[str]:
        """Write a runtime with all that the kernel and the board need. Gives those of `imports` that it has too."""
        folder.mkdir(parents=True)
        for name in RUNTIME_FILES:
            shutil.copyfile(self._source / name, folder / name)
        kept = self._fetch({*FOR_THE_KERNEL, *wheels.FROM_PYODIDE}, folder, {})
        for name in sorted(set(map(self.library_of, imports)) & self._packages.keys()):
            try:
                kept |= self._fetch({name}, folder, kept)
            except ProgramFailed:
                continue  # Most compiled libraries are in Pyodide's full distribution only. The caller reports it.
        (folder / LOCK).write_text(json.dumps({"info": self._info, "packages": kept}), encoding="utf-8")
        return {module for module in imports if self.library_of(module) in kept}

    def library_of(self, module: str) -> str:
        return self._providers.get(module, module)

    def _fetch(self, names: set[str], folder: Path, kept: dict[str, Any]) -> dict[str, Any]:
        """Bring packages and all that they need, from the source or else with pip. Gives their entries for the lock."""
        entries = {name: self._packages[name] for name in sorted(self._with_needs(names) - set(kept))}
        files = {name: self._source / entry["file_name"] for name, entry in entries.items()}
        absent = [name for name, file in files.items() if not file.is_file()]
        # Pyodide compiles its own wheels, so pip can have another version of those at best.
        pins = {
            name: f"=={entries[name]['version']}" if files[name].name.endswith("-any.whl") else "" for name in absent
        }
        platform = f"pyemscripten_{self._info['abi_version']}_wasm32"
        fetched = wheels.download([name + pin for name, pin in pins.items()], folder, platform) if absent else {}
        for name in entries.keys() - fetched.keys():
            shutil.copyfile(files[name], folder / files[name].name)
        for name, wheel in fetched.items():
            digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
            entries[name] = entries[name] | {
                "file_name": wheel.name,
                "version": wheel.name.split("-")[1],
                "sha256": digest,
            }
        return entries

    def _with_needs(self, names: set[str]) -> set[str]:
        needs = {wheels.canonical(need) for name in names for need in self._packages[name]["depends"]}
        return names if needs <= names else self._with_needs(names | needs)
