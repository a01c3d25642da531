"""Reading a notebook as students hand it in. Only its cells must be in order: Colab's would fail a strict check."""

from __future__ import annotations

import json
from typing import Any, TypeAlias

from ..support.errors import BadFile
from ..support.files import FileName, read_text
from .unpacking import LARGEST_FILE

Notebook: TypeAlias = dict[str, Any]


def may_be_notebook(name: str) -> bool:
    """Browsers and mail programs add to a notebook's name, as in `lesson.ipynb.json`, or they take its ending away."""
    return ".ipynb" in name.lower() or name.lower().endswith(".json") or "." not in name


def read_notebook(path: FileName) -> Notebook:
    """A notebook as parsed JSON, in which each cell has a `cell_type`, `metadata` and one text as its `source`."""
    text = read_text(path, LARGEST_FILE).strip()
    if not text:
        raise BadFile("empty_notebook", "The file is empty.")
    if text.startswith("<"):
        raise BadFile("web_page", "It is a web page, and not a notebook. Download the notebook as an .ipynb file.")
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError) as error:
        if not text.startswith("{"):
            raise _no_notebook() from None
        raise BadFile("damaged_notebook", "It is damaged or cut short ({error}).", error=str(error)) from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list):
        raise _no_notebook()
    return {**_with_metadata(notebook), "cells": [_cell(cell, number) for number, cell in enumerate(cells, 1)]}


def _cell(cell: object, number: int) -> dict[str, Any]:
    if isinstance(cell, dict) and isinstance(cell.get("cell_type"), str):
        source = cell.get("source") or ""
        if isinstance(source, str | list) and all(isinstance(line, str) for line in source):
            return {**_with_metadata(cell), "source": "".join(source)}
    raise BadFile("damaged_cell", "It is damaged: cell {number} cannot be read.", number=number)


def _with_metadata(part: dict[str, Any]) -> dict[str, Any]:
    return part if isinstance(part.get("metadata"), dict) else {**part, "metadata": {}}


def _no_notebook() -> BadFile:
    return BadFile("not_a_notebook", "It is not a notebook.")
