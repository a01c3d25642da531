"""Writing what was built, without losing what someone has changed in it since."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from ...hand_ins.notebook import Notebook, read_notebook
from ...support.errors import BadFile
from ...support.files import write_atomically
from .. import cells
from .notebooks import KEPT_METADATA

BUILT = "built"
"""In our metadata of a notebook: a digest of its cells as they were built."""
FILES = "files"
"""In the same place: a digest of each file that was copied beside it."""


def as_bytes(notebook: Notebook, data: Mapping[str, bytes]) -> bytes:
    ours = {**notebook["metadata"].get(cells.KEY, {}), BUILT: _digest_of_cells(notebook)}
    if data:
        ours[FILES] = {name: _digest(content) for name, content in data.items()}
    listed = [cell | {"source": cell["source"].splitlines(keepends=True)} for cell in notebook["cells"]]
    whole = notebook | {"cells": listed, "metadata": notebook["metadata"] | {cells.KEY: ours}}
    return (json.dumps(whole, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()


def check_none_is_edited(files: Mapping[Path, bytes]) -> None:
    differing = [path for path, content in files.items() if path.exists() and path.read_bytes() != content]
    copied = {copy for path in files if path.suffix == ".ipynb" for copy in _unchanged_copies(path)}
    if edited := [str(path) for path in differing if path not in copied and _is_edited(path, files[path])]:
        raise BadFile(
            "edited_by_hand",
            "Nothing was written, because this would lose the changes in {files:and}. "
            "Make those changes in the lesson's own file. Then move or delete the edited copy, or use another --out.",
            files=edited,
        )


def write_new(files: Mapping[Path, bytes]) -> list[Path]:
    """Write the files that differ from those on the disk, and return them."""
    check_none_is_edited(files)
    changed = [path for path, content in files.items() if not path.exists() or path.read_bytes() != content]
    for path in changed:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, files[path])
    return changed


def _unchanged_copies(path: Path) -> list[Path]:
    """The files that were copied beside a notebook when it was built, and that are still as they were."""
    try:
        digests = cells.ours(read_notebook(path)).get(FILES, {})
    except BadFile:
        return []
    copies = {path.parent / name: digest for name, digest in digests.items()}
    return [copy for copy, digest in copies.items() if copy.is_file() and _digest(copy.read_bytes()) == digest]


def _is_edited(path: Path, content: bytes) -> bool:
    """Running a notebook and saving it is no edit."""
    if path.suffix != ".ipynb":
        return True
    try:
        notebook = read_notebook(path)
    except BadFile:
        return True
    return _digest_of_cells(notebook) not in [cells.ours(each).get(BUILT) for each in (notebook, json.loads(content))]


def _digest_of_cells(notebook: Notebook) -> str:
    written = []
    for cell in notebook["cells"]:
        if cell["source"].strip():  # JupyterLab adds an empty cell when the last one is run.
            set_by_hand = [cell["metadata"][name] for name in KEPT_METADATA if _is_set(cell["metadata"].get(name))]
            written.append([cell["cell_type"], cell["source"], *set_by_hand])
    return _digest(json.dumps(written, sort_keys=True).encode())


def _is_set(metadata: object) -> bool:
    """JupyterLab writes empty tags and an empty kind of slide for a cell whose properties were only looked at."""
    return any(metadata.values()) if isinstance(metadata, dict) else bool(metadata)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
