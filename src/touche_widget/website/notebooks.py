"""The notebooks of a site: what they are called, what they import, and what a student in a browser must be told."""

from __future__ import annotations

import ast
import hashlib
import json
import re
import sys
from pathlib import Path, PurePosixPath
from typing import Any

from ..support.errors import BadFile
from ..support.extras import require
from ..support.files import read_text

MEGABYTES = 50
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
WORK_IS_KEPT = "*Your work is saved in this browser only. Press **Download** to keep a copy, or to hand it in.*"
LACKS = "This notebook needs {libraries}, which this site does not have. Ask your teacher where to run it."
STOP = """\
try:
    import {modules}
except ImportError:
    raise ImportError("{reason}") from None"""

KEY = "touche_site"
"""The metadata by which js/site/ tells a student's work from the teacher's text, and one edition from another."""

Lacking = dict[PurePosixPath, dict[str, str]]
"""For each notebook that cannot run: the modules that it misses and their libraries, as {"sklearn": "scikit-learn"}."""


def in_words(lacking: dict[str, str]) -> str:
    return " and ".join(sorted(set(lacking.values())))


class SiteNotebook:
    def __init__(self, file: Path) -> None:
        nbformat = require("nbformat", "site")
        text = read_text(file, MEGABYTES)
        try:
            self.content = nbformat.reads(text, as_version=4)
            self._cells = [(cell["cell_type"], str(cell["source"])) for cell in self.content["cells"]]
            for part in (self.content, *self.content["cells"]):
                part["metadata"] = dict(part.get("metadata", {}))
        except (ValueError, TypeError, KeyError, AttributeError, nbformat.ValidationError):
            raise BadFile("site_no_notebook", "{file} cannot be read as a notebook.", file=file) from None
        prose = "\n".join(source for kind, source in self._cells if kind == "markdown")
        heading = re.search(r"^# +(\S.*)", prose, re.MULTILINE)
        self.title = heading[1].strip() if heading else file.stem
        self.text = "\n".join(source for _, source in self._cells)

    def imports(self) -> set[str]:
        """The libraries that its cells import, apart from Python's own."""
        found = {module for kind, source in self._cells if kind == "code" for module in _imports(source)}
        return found - sys.stdlib_module_names

    def for_the_browser(self, name: PurePosixPath, lacking: dict[str, str]) -> str:
        """The text of the site's copy, which starts by saying where work is kept, and which libraries it lacks."""
        notices = [self._cell("markdown", WORK_IS_KEPT)]
        if lacking:
            reason = LACKS.format(libraries=in_words(lacking))
            stop = STOP.format(modules=", ".join(lacking), reason=reason)
            notices = [
                self._cell("markdown", f"**{reason}**\n\n{WORK_IS_KEPT}"),
                self._cell("code", stop) | {"execution_count": None, "outputs": []},
            ]
        cells = [
            {**cell, "metadata": {**cell["metadata"], KEY: {"given": cell["source"]}}}
            for cell in notices + self.content["cells"]
        ]
        given = [
            (cell["cell_type"], cell["source"], cell.get("attachments"), cell["metadata"].get("touche"))
            for cell in cells
        ]
        stamp = {"file": str(name), "edition": hashlib.sha256(json.dumps(given).encode()).hexdigest()[:12]}
        metadata = {**self.content["metadata"], "kernelspec": KERNEL, KEY: stamp}
        return json.dumps({**self.content, "cells": cells, "metadata": metadata}, indent=1)

    def _cell(self, kind: str, source: str) -> dict[str, Any]:
        has_ids = self.content.get("nbformat_minor", 0) >= 5
        return {"cell_type": kind, "metadata": {}, "source": source} | ({"id": f"site-{kind}"} if has_ids else {})


def _imports(source: str) -> set[str]:
    """What a cell cannot do without. An import inside a `try`, an `if` or a function may never be needed."""
    plain = require("IPython.core.inputtransformer2", "site").TransformerManager().transform_cell(source)
    try:
        statements = ast.parse(plain).body
    except (SyntaxError, ValueError):
        return set()  # An exercise may be to repair this cell.
    names = [alias.name for each in statements if isinstance(each, ast.Import) for alias in each.names]
    names += [each.module for each in statements if isinstance(each, ast.ImportFrom) and each.module and not each.level]
    return {name.partition(".")[0] for name in names}
