"""The scanner in a still picture. Only the browser knows where its window is, so here it stands on the best score."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...support.colors import DIVERGING, blend
from ..art import SQUARE
from ..protocol import Scan
from ..scene.layers import short_number
from ..scene.scores import score_text, threshold_text
from .elements import label, line_with_edge
from .styles import Colors

CELL = 44
HEADING = 48

# As on the live board, a detection is a circle, a false alarm a diamond, and a miss a hollow square.
_FORMS = {
    "hit": '<rect width="41" height="41" rx="21" fill="#0a7d32"/>',
    "false": '<path d="M20.5-2 43 20.5 20.5 43-2 20.5Z" fill="#b8290f"/>',
    "miss": '<rect x="3" y="3" width="35" height="35" fill="#fff" stroke="#0b5cc4" stroke-width="5"/>',
    "": "",
}


def scanner_size(scan: Scan) -> tuple[int, int]:
    """The width and height of the part beside the board."""
    kernel, scores = _arrays(scan)
    key_lines = 1 if scan["truths"][scan["orientation"]] is None else 4
    columns = max(kernel.shape[1], scores.shape[1], 6)
    return (columns + 1) * CELL, (2 + key_lines) * HEADING + (len(kernel) + len(scores)) * CELL


def scanner_svg(scan: Scan, words: Mapping[str, str], left: int, colors: Colors) -> Iterator[str]:
    """The window on the board and, from `left` on, the kernel, its response map and what the threshold detects."""
    kernel, scores = _arrays(scan)
    truth, detected = scan["truths"][scan["orientation"]], scores >= scan["threshold"]
    real = detected if truth is None else np.array(truth, dtype=bool).reshape(scores.shape)
    outcomes = np.select([detected & real, detected, real], ["hit", "false", "miss"], "")
    if scores.size:
        row, column = divmod(int(scores.argmax()), scores.shape[1])
        height, width = (side * SQUARE for side in kernel.shape)
        yield line_with_edge(
            f"M{column * SQUARE} {row * SQUARE}h{width}v{height}h{-width}Z", colors["window"], colors["ink"], 5
        )

    def text(line: str, x: int, top: int) -> str:
        return label(line, x, top + HEADING - 14, 22, colors["caption"], ' text-anchor="start"')

    top = 0
    name = words["kernel"] if scan["name"] is None else f"{words['kernel']}: {scan['name']}"
    threshold = threshold_text(scan["threshold"], scores)
    tables: list[tuple[str, NDArray[Any], NDArray[Any], Callable[[float], str]]] = [
        (name, kernel, np.full(kernel.shape, ""), short_number),
        (words["response"], scores, outcomes, lambda score: score_text(score, float(threshold))),
    ]
    for title, numbers, forms, written in tables:
        yield text(title, left, top)
        yield from _table(numbers, forms, written, left, top + HEADING, colors)
        top += HEADING + len(numbers) * CELL
    yield text(f"{words['threshold']}: {threshold}", left, top)
    for outcome in () if truth is None else ("hit", "miss", "false"):
        top += HEADING
        yield f'<g transform="translate({left} {top + 4})">{_FORMS[outcome]}</g>'
        yield text(words[f"scan_{outcome}"].format(n=(outcomes == outcome).sum()), left + CELL + 8, top)


def _arrays(scan: Scan) -> tuple[NDArray[Any], NDArray[Any]]:
    return np.array(scan["kernels"][scan["orientation"]]), np.array(scan["responses"][scan["orientation"]], ndmin=2)


def _table(
    numbers: NDArray[Any], outcomes: NDArray[Any], written: Callable[[float], str], left: int, top: int, colors: Colors
) -> Iterator[str]:
    """Numbers in a grid, coloured by their sign."""
    most = float(np.abs(numbers).max(initial=0)) or 1.0
    for (row, column), number in np.ndenumerate(numbers):
        outcome, text = str(outcomes[row, column]), written(float(number))
        paint = f'fill="{blend(DIVERGING, (1 + number / most) / 2)}" fill-opacity="{colors["overlay-opacity"]}"'
        yield f'<g transform="translate({left + column * CELL} {top + row * CELL})">'
        yield f'<rect width="41" height="41" rx="5" {paint} stroke="{colors["tile-edge"]}"/>{_FORMS[outcome]}'
        ink = "#fff" if outcome in ("hit", "false") else colors["ink"]
        yield label(text, 20.5, 27, min(20, 60 // len(text)), ink) + "</g>"
