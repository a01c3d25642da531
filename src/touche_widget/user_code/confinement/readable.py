"""What a confined worker may read: Python, its libraries and this package, but not the solutions of the lessons."""

from __future__ import annotations

import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...support.extras import require
from ..workers.scratch import CONFINED

PACKAGE = Path(__file__).resolve().parents[2]
HIDDEN = ("notebooks",)
"""Folders of the package."""


def cache_folder() -> Path:
    return Path(require("platformdirs", "tournament").user_cache_path("touche-widget"))


def font_cache() -> Path:
    """Where matplotlib keeps its list of fonts, which takes seconds to make."""
    return Path(os.environ["MPLCONFIGDIR"]) if CONFINED in os.environ else cache_folder() / "matplotlib"


def library_folders() -> list[str]:
    """The part of `sys.path` that is Python's own, or that pip installs into. The user's folders are on it too."""
    standard = Path(os.__file__).resolve().parent
    return [
        entry
        for entry in sys.path
        if Path(entry).name in ("site-packages", "dist-packages", "lib-dynload", "DLLs")
        or Path(entry).resolve() in (standard, Path(sysconfig.get_path("platstdlib")).resolve())
    ]


def readable_paths(of_system: Iterable[str]) -> set[Path]:
    """These files and folders of the system, and those of Python, as far as they exist. They hold `hidden_paths`."""
    # Conda keeps the compiled libraries that numpy needs in lib/. The folder above that may be the user's own.
    compiled = [Path(prefix, "lib") for prefix in (sys.base_prefix, sys.prefix) if Path(prefix, "conda-meta").is_dir()]
    paths = [*map(Path, of_system), *map(Path, library_folders()), *compiled, PACKAGE, font_cache()]
    return {path.resolve() for path in paths if os.access(path, os.R_OK)}


def hidden_paths() -> set[Path]:
    copies = [PACKAGE, *(Path(folder, PACKAGE.name) for folder in library_folders())]
    return {(copy / name).resolve() for copy in copies for name in HIDDEN if (copy / name).exists()}


def without(paths: Iterable[Path], hidden: set[Path]) -> Iterator[Path]:
    """The same files, but for the hidden ones. A folder that holds one of those is replaced by what is in it."""
    above = {folder for path in hidden for folder in path.parents}
    for path in paths:
        if path in above:
            yield from without((part for part in path.iterdir() if not part.is_symlink()), hidden)
        elif path not in hidden:
            yield path
