"""Small pictures of masks, shapes and matches. Each lies on its own light card, to suit any notebook theme."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...engine.shapes import Shape
from ...engine.squares import Cell, column_name
from .elements import escaped

_Cells: TypeAlias = Sequence[Cell]

MOST_CELLS = 64 * 64
MOST_OUTLINES = 400
UNIT = 30
MARGIN = 10
RIM = 26
LINE = 24
LETTER = 9.2  # about the width of a letter in a caption

PAPER, SQUARE, GRID, INK, PAWN = "#f7f3ea", "#ffffff", "#cfc7b4", "#22262b", "#39414d"
FOUND = ("#00875a", "#a23fb5", "#b58500", "#00838f", "#c2185b", "#6b7a12")
BLOCKED = "#5b9be6"
MISSED, EXTRA = "#0b6bcb", "#d9480f"


def card(width: float, height: float, body: str, title: str) -> str:
    """A whole SVG document around `body`."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" style="max-width:100%;height:auto" font-family="system-ui, sans-serif">'
        f"<title>{escaped(title)}</title>"
        f'<rect width="{width:g}" height="{height:g}" rx="8" fill="{PAPER}"/>{body}</svg>'
    )


def label(x: float, y: float, text: str, size: int = 16, anchor: str = "start", color: str = INK) -> str:
    """A line of text, which stays text whatever it holds."""
    return f'<text x="{x:g}" y="{y:g}" font-size="{size}" text-anchor="{anchor}" fill="{color}">{escaped(text)}</text>'


def shape_svg(shape: Shape, caption: str = "") -> str:
    """Every orientation of a shape, numbered as in `shape.kernels`."""
    kernels = shape.kernels
    orientations = "1 orientation" if len(kernels) == 1 else f"{len(kernels)} orientations"
    caption = caption or f"{shape}: {shape.size} pawns, {orientations}"
    parts = [label(MARGIN, MARGIN + 16, caption)]
    width = 2 * MARGIN + LETTER * len(caption)
    top = MARGIN + LINE + 4
    for first in range(0, len(kernels), 4):
        left = MARGIN
        some = kernels[first : first + 4]
        for number, kernel in enumerate(some, first):
            rows, columns = kernel.shape
            parts.append(label(left, top + 14, str(number), size=14))
            cells, empty = shape.windows[number]
            drawing = _squares(rows, columns) + _outline(cells, FOUND[0], 0) + _pawns(cells) + _rings(empty)
            parts.append(_at(left, top + 20, drawing))
            width = max(width, left + columns * UNIT + MARGIN)
            left += (max(kernel.shape[1] for kernel in kernels[number % 4 :: 4]) + 1) * UNIT
        top += max(map(len, some)) * UNIT + 20 + MARGIN
    if shape.empties:
        parts += [_at(MARGIN, top - 6, _rings([(0, 0)])), label(MARGIN + UNIT, top + 14, "must be empty")]
        top += LINE + 4
    return card(width, top, "".join(parts), caption)


def cells_svg(cells: _Cells, empty: _Cells, lacking: Collection[Cell], title: str) -> str:
    """One placement, in a window just large enough, with the board's coordinates on the rim."""
    rows, columns = zip(*cells, *empty, strict=True)
    top, left = min(rows), min(columns)
    window = np.zeros((max(rows) - top + 1, max(columns) - left + 1), dtype=bool)
    for row, column in set(cells) - set(lacking):
        window[row - top, column - left] = True
    return mask_svg(window, found=[cells], lacking=lacking, empty=empty, caption=title, origin=(top, left))


def mask_svg(
    mask: NDArray[np.bool_],
    *,
    found: Sequence[_Cells] = (),
    missed: Sequence[_Cells] = (),
    extra: Sequence[_Cells] = (),
    lacking: Collection[Cell] = (),
    empty: Collection[Cell] = (),
    blocked: Collection[Cell] = (),
    caption: str = "",
    origin: Cell = (0, 0),
    indices: bool = False,
) -> str:
    """A mask with matches outlined. `indices` puts row and column numbers on the rim instead of square names."""
    rows, columns = mask.shape
    top, left = origin

    def visible(cells: Iterable[Cell]) -> list[Cell]:
        # A negative index is drawn where Python reads it: at the other end.
        places = ((row - top, column - left) for row, column in cells)
        return [(r % rows, c % columns) for r, c in places if -rows <= r < rows and -columns <= c < columns]

    outlines = [_outline(visible(m), FOUND[n % len(FOUND)], n) for n, m in enumerate(found[:MOST_OUTLINES])]
    outlines += [_outline(visible(m), MISSED, n, dashed=True) for n, m in enumerate(missed[:MOST_OUTLINES])]
    outlines += [_outline(visible(m), EXTRA, n + bool(missed)) for n, m in enumerate(extra[:MOST_OUTLINES])]
    pawns = _pawns((row, column) for row, column in np.argwhere(mask).tolist()) + _pawns(visible(lacking), hollow=True)
    pawns += _rings(visible(empty)) + _diamonds(visible(blocked))
    board = _squares(rows, columns) + _rim(rows, columns, origin, indices) + "".join(outlines) + pawns
    parts = [_at(RIM + 4, RIM, board)]
    bottom = RIM + rows * UNIT
    legend = [(caption, ""), ("missed" if missed else "", MISSED), ("extra" if extra else "", EXTRA)]
    for text, color in legend:
        if text:
            bottom += LINE
            parts.append(_key(text, color, bottom) if color else label(MARGIN, bottom, text))
    width = max(RIM + 4 + columns * UNIT + MARGIN, 2 * MARGIN + LETTER * len(caption), 130 if missed or extra else 0)
    return card(width, bottom + MARGIN, "".join(parts), caption or f"{rows} × {columns}, {mask.sum()} pawns")


def tables_svg(tables: Mapping[str, Sequence[Sequence[bool | str]]], marked: Collection[Cell]) -> str:
    """Tables side by side under their titles, with the same squares marked in each. `True` is drawn as a pawn."""
    parts, left, bottom = [], 0.0, 0
    for title, table in tables.items():
        rows, columns = len(table), len(table[0])
        items = {(row, column): item for row, line in enumerate(table) for column, item in enumerate(line)}
        frames = "".join(_outline([cell], EXTRA, 0) for cell in marked if cell in items)
        pawns = _pawns(cell for cell, item in items.items() if item is True)
        texts = "".join(_in_square(cell, item) for cell, item in items.items() if isinstance(item, str))
        board = _squares(rows, columns) + _rim(rows, columns, (0, 0), indices=True) + frames + pawns + texts
        parts += [label(left + RIM + 4, LINE, title), _at(left + RIM + 4, LINE + RIM, board)]
        left += RIM + 4 + max(columns * UNIT, LETTER * len(title)) + MARGIN
        bottom = max(bottom, 2 * LINE + RIM + rows * UNIT)
    return card(left, bottom + MARGIN, "".join(parts) + _key("differs", EXTRA, bottom), " and ".join(tables))


def _in_square(cell: Cell, text: str) -> str:
    text = text if len(text) <= 6 else f"{text[:5]}…"
    size = min(15, 44 // len(text))
    return label((cell[1] + 0.5) * UNIT, (cell[0] + 0.5) * UNIT + size // 3, text, size, "middle")


def _key(text: str, color: str, baseline: int) -> str:
    box = f'<rect x="{RIM + 4}" y="{baseline - 14}" width="24" height="16" {_paint(color, color == MISSED)}/>'
    return box + label(RIM + 36, baseline, text, color=color)


def _at(x: float, y: float, body: str) -> str:
    return f'<g transform="translate({x:g} {y:g})">{body}</g>'


def _squares(rows: int, columns: int) -> str:
    width, height = columns * UNIT, rows * UNIT
    lines = [f"M0 {row * UNIT}h{width}" for row in range(rows + 1)]
    lines += [f"M{column * UNIT} 0v{height}" for column in range(columns + 1)]
    return f'<rect width="{width}" height="{height}" fill="{SQUARE}"/><path d="{"".join(lines)}" stroke="{GRID}"/>'


def _rim(rows: int, columns: int, origin: Cell, indices: bool) -> str:
    top, left = origin
    name = str if indices else column_name
    across = (label((c + 0.5) * UNIT, -7, name(left + c), 18, "middle") for c in range(columns))
    down = (label(-5, (r + 0.5) * UNIT + 6, str(top + r + (not indices)), 18, "end") for r in range(rows))
    return "".join(across) + "".join(down)


def _pawns(cells: Iterable[Cell], hollow: bool = False) -> str:
    circles = "".join(f'<circle cx="{(c + 0.5) * UNIT:g}" cy="{(r + 0.5) * UNIT:g}" r="8"/>' for r, c in cells)
    paint = f'fill="{SQUARE}" stroke="{PAWN}" stroke-width="2" stroke-dasharray="3 2"' if hollow else f'fill="{PAWN}"'
    return f"<g {paint}>{circles}</g>" if circles else ""


def _rings(cells: Iterable[Cell]) -> str:
    """A small o on each square that must be empty, as in a typed shape."""
    circles = "".join(f'<circle cx="{(c + 0.5) * UNIT:g}" cy="{(r + 0.5) * UNIT:g}" r="4.5"/>' for r, c in cells)
    return f'<g fill="none" stroke="{FOUND[0]}" stroke-width="2">{circles}</g>' if circles else ""


def _diamonds(cells: Iterable[Cell]) -> str:
    """The blocked squares. They differ from pawns in form too, for print in grey."""
    path = "".join(f"M{(c + 0.5) * UNIT:g} {r * UNIT + 5}l10 10-10 10-10-10Z" for r, c in cells)
    return f'<path d="{path}" fill="{BLOCKED}" stroke="{PAWN}"/>' if path else ""


def _paint(color: str, dashed: bool) -> str:
    dashes = ' stroke-dasharray="5 3"' if dashed else ""
    return f'fill="{color}" fill-opacity="0.2" stroke="{color}" stroke-width="2.5"{dashes}'


def _outline(cells: _Cells, color: str, number: int, dashed: bool = False) -> str:
    """A frame round each cell, and a link to each neighbour. Frames differ in size, so that overlaps show."""
    inset = 2 + 2 * (number % 2)
    side = UNIT - 2 * inset
    frames = [
        f'<rect x="{c * UNIT + inset}" y="{r * UNIT + inset}" width="{side}" height="{side}" rx="6"/>' for r, c in cells
    ]
    own = set(cells)
    links = [
        f"M{(c + 0.5) * UNIT:g} {(r + 0.5) * UNIT:g}l{right * UNIT} {down * UNIT}"
        for r, c in cells
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        if (r + down, c + right) in own and not (down and right and own & {(r + down, c), (r, c + right)})
    ]
    path = f'<path d="{"".join(links)}" stroke-width="5" stroke-dasharray="none"/>'
    return f"<g {_paint(color, dashed)}>{''.join(frames)}{path}</g>"
