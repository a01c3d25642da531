"""Our own extension of JupyterLite, which is built from js/site/. It keeps students apart, and stops a cell."""

from __future__ import annotations

import hashlib
import json
import shutil
from pathlib import Path

NAME = "touche-site"
BUNDLES = Path(__file__).parents[1] / "static" / "site"
REPLACED = "@jupyterlite/services-extension:default-drive"


def write(extensions: Path) -> None:
    """Put it among the extensions that JupyterLite is built with."""
    shutil.copytree(BUNDLES, extensions / NAME)
    build = {"load": _versioned("extension.js"), "extension": "./extension"}
    package = {"name": NAME, "version": "1.0.0", "jupyterlab": {"_build": build, "disabledExtensions": [REPLACED]}}
    (extensions / NAME / "package.json").write_text(json.dumps(package), encoding="utf-8")


def worker_address() -> str:
    """What the kernel loads in place of Pyodide."""
    return f"./extensions/{NAME}/{_versioned('worker.js')}"


def _versioned(name: str) -> str:
    """Other code gets another address, or a browser would go on with the file in its cache."""
    code = b"".join(file.read_bytes() for file in sorted(BUNDLES.iterdir()))
    return f"{name}?{hashlib.sha256(code).hexdigest()[:8]}"
