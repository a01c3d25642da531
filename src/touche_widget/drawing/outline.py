"""One smooth line around a group of squares, also where they touch only at a corner."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..engine.squares import Cell, Square
from .art import SQUARE

Point = complex
"""A corner of the grid as x + yj, so that multiplying a step by -1j turns it left."""

OUTER_RADIUS = 0.16
INNER_RADIUS = 0.3


def outline(squares: Iterable[Square]) -> str:
    """The SVG path around some squares.

    >>> outline([Square("a1")]).count("Q")
    4
    """
    return _outline(frozenset(square.cell for square in squares))


@lru_cache(maxsize=2048)
def _outline(cells: frozenset[Cell]) -> str:
    return "".join(_rounded(corners) for corners in _loops(_edges(cells)))


def _edges(cells: frozenset[Cell]) -> dict[tuple[Point, Point], None]:
    """Each outer edge as a start and a step, clockwise. A dict, because its order must not vary."""
    edges: dict[tuple[Point, Point], None] = {}
    for row, column in sorted(cells):
        corner = complex(column, row)
        for step in (1, 1j, -1, -1j):
            outside = step * -1j
            if (row + outside.imag, column + outside.real) not in cells:
                edges[corner, step] = None
            corner += step
    return edges


def _loops(edges: dict[tuple[Point, Point], None]) -> Iterator[list[tuple[Point, Point, Point]]]:
    """Each closed line as its corners: the point, the step in and the step out."""
    waiting = dict(edges)
    while waiting:
        point, step = next(iter(waiting))
        corners = []
        while (point, step) in waiting:
            del waiting[point, step]
            point += step
            # Turning left first carries the line over to a square that touches diagonally.
            onward = next(turned for turned in (step * -1j, step, step * 1j) if (point, turned) in edges)
            if onward != step:
                corners.append((point, step, onward))
            step = onward
        yield corners


def _rounded(corners: list[tuple[Point, Point, Point]]) -> str:
    def at(point: Point) -> str:
        return f"{point.real * SQUARE:.0f} {point.imag * SQUARE:.0f}"

    curves = []
    for point, step, onward in corners:
        radius = OUTER_RADIUS if onward == step * 1j else INNER_RADIUS
        curves.append(f"{at(point - step * radius)}Q{at(point)} {at(point + onward * radius)}")
    return f"M{'L'.join(curves)}Z"
