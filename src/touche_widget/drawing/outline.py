"""One smooth line around a group of squares, also where they touch only at a corner."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..engine.squares import Cell, Square
from .art import SQUARE

Point = complex
"""A corner of the grid as x + yj, so that multiplying a step by -1j turns it left."""

RADIUS = 0.12
NECK = 0.2
_STEPS = (1, 1j, -1, -1j)


def outline(squares: Iterable[Square]) -> str:
    """The SVG path around some squares.

    >>> outline([Square("a1")]).count("Q")
    4
    """
    return _outline(frozenset(square.cell for square in squares))


def bridges(squares: Iterable[Square]) -> str:
    """The SVG path that fills the necks of an outline, where two squares touch only at a corner.

    >>> bridges([Square("a1"), Square("b2")]), bridges([Square("a1"), Square("b1")])
    ('M72 60L60 72L48 60L60 48Z', '')
    """
    return _bridges(frozenset(square.cell for square in squares))


@lru_cache(maxsize=256)
def _bridges(cells: frozenset[Cell]) -> str:
    return "".join(f"M{'L'.join(_at(neck + step * NECK) for step in _STEPS)}Z" for neck in _necks(cells))


def _necks(cells: frozenset[Cell]) -> list[Point]:
    """The points that the line passes twice."""
    return [point for point, edges in Counter(point for point, _ in _edges(cells)).items() if edges == 2]


@lru_cache(maxsize=2048)
def _outline(cells: frozenset[Cell]) -> str:
    necks = set(_necks(cells))
    return "".join(_rounded(corners, necks) for corners in _loops(_edges(cells)))


def _edges(cells: frozenset[Cell]) -> dict[tuple[Point, Point], None]:
    """Each outer edge as a start and a step, clockwise. A dict, because its order must not vary."""
    edges: dict[tuple[Point, Point], None] = {}
    for row, column in sorted(cells):
        corner = complex(column, row)
        for step in _STEPS:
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


def _rounded(corners: list[tuple[Point, Point, Point]], necks: set[Point]) -> str:
    parts = []
    for point, step, onward in corners:
        if point not in necks:
            parts.append(f"{_at(point - step * RADIUS)}Q{_at(point)} {_at(point + onward * RADIUS)}")
        else:
            parts += [_at(point - step * NECK), _at(point + onward * NECK)]
    return f"M{'L'.join(parts)}Z"


def _at(point: Point) -> str:
    return f"{point.real * SQUARE:.0f} {point.imag * SQUARE:.0f}"
