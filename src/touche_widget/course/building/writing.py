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

BUILT = "built"
"""In our metadata of a notebook: a digest of its cells as they were built."""


def as_bytes(notebook: Notebook) -> bytes:
    ours = {**notebook["metadata"].get(cells.KEY, {}), BUILT: _digest(notebook)}
    listed = [cell | {"source": cell["source"].splitlines(keepends=True)} for cell in notebook["cells"]]
    whole = notebook | {"cells": listed, "metadata": notebook["metadata"] | {cells.KEY: ours}}
    return (json.dumps(whole, indent=1, sort_keys=True, ensure_ascii=False) + "\n").encode()


def check_none_is_edited(files: Mapping[Path, bytes]) -> None:
    if edited := [str(path) for path, content in files.items() if _is_edited(path, content)]:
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


def _is_edited(path: Path, content: bytes) -> bool:
    """Running a notebook and saving it is no edit."""
    if not path.exists() or path.read_bytes() == content:
        return False
    try:
        notebook = read_notebook(path)
    except BadFile:
        return True
    return _digest(notebook) not in (cells.ours(notebook).get(BUILT), cells.ours(json.loads(content)).get(BUILT))


def _digest(notebook: Notebook) -> str:
    # JupyterLab adds an empty cell when the last one is run.
    written = [(cell["cell_type"], cell["source"]) for cell in notebook["cells"] if cell["source"].strip()]
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:16]
