"""What the detectors return."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from ..drawing.pictures import grids
from ..engine.shapes import LARGEST, Shape, ShapeWindow
from ..engine.squares import Cell, Square
from .masks import Mask

MOST_IN_A_REPR = 20


@dataclass(frozen=True, repr=False)
class Match:
    """A shape at a place. It iterates over its `cells`, which are its pawns as (row, column) pairs in reading order.

    `empty` has the cells that the shape wants empty.

    >>> from touche_widget import patterns
    >>> match = patterns.find([[0, 1, 1], [0, 1, 1]], "square")[0]
    >>> match.squares, match.corner, list(match)
    (('b1', 'c1', 'b2', 'c2'), (0, 1), [(0, 1), (0, 2), (1, 1), (1, 2)])
    """

    shape: Shape
    cells: tuple[Cell, ...]
    empty: tuple[Cell, ...] = field(default=(), kw_only=True)

    @property
    def squares(self) -> tuple[Square, ...]:
        """The names of the cells."""
        return tuple(Square.at(row, column) for row, column in self.cells)

    @property
    def corner(self) -> Cell:
        """The top left of the shape's window, which need not hold a pawn."""
        return corner_of(self.cells + self.empty)

    @property
    def orientation(self) -> int:
        """Which of `shape.kernels` this is."""
        top, left = self.corner
        return self.shape.windows.index(ShapeWindow(tuple(sorted(self.cells)), self.empty).moved(-top, -left))

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, index: int) -> Cell:
        return self.cells[index]

    def __repr__(self) -> str:
        # A wrong detector's match may lie outside any board, where squares have no names.
        return f"<{self.shape}: {' '.join(self.squares if self._drawable else map(str, self.cells))}>"

    def _repr_svg_(self) -> str | None:
        return grids.cells_svg(self.cells, self.empty, lacking=(), title=repr(self)[1:-1]) if self._drawable else None

    @property
    def _drawable(self) -> bool:
        return min(self.corner) >= 0 and max(extent(in_corner(self.cells))) <= LARGEST


@dataclass(frozen=True, repr=False)
class NearMatch(Match):
    """A placement that does not stand yet; `missing` names the squares that it lacks.

    >>> from touche_widget import patterns
    >>> patterns.near([[1, 1], [1, 0]], "square")[0]
    <square: a1 b1 a2 b2, missing b2>
    """

    missing: tuple[Square, ...]

    def __repr__(self) -> str:
        return f"<{self.shape}: {' '.join(self.squares)}, missing {' '.join(self.missing) or 'nothing'}>"

    def _repr_svg_(self) -> str:
        return grids.cells_svg(
            self.cells, self.empty, lacking=[square.cell for square in self.missing], title=repr(self)[1:-1]
        )


AnyMatch = TypeVar("AnyMatch", bound=Match)


class Matches(list[AnyMatch]):
    """A list of matches that draws itself on the mask in which they were found.

    >>> from touche_widget import patterns
    >>> patterns.find([[1, 1, 1], [1, 1, 1]], "square")
    [<square: a1 b1 a2 b2>, <square: b1 c1 b2 c2>]
    """

    _blocked: Sequence[Cell] = ()

    def __init__(self, matches: Iterable[AnyMatch], searched: Mask, blocked: Mask | None = None) -> None:
        super().__init__(matches)
        self._searched = np.array(searched)
        if blocked is not None:
            self._blocked = [(row, column) for row, column in np.argwhere(blocked).tolist()]

    def __repr__(self) -> str:
        shown = [repr(match) for match in self[:MOST_IN_A_REPR]]
        rest = [f"… {len(self) - len(shown)} more"] if len(self) > len(shown) else []
        return f"[{', '.join(shown + rest)}]"

    def _repr_svg_(self) -> str | None:
        if not 0 < self._searched.size <= grids.MOST_CELLS:
            return None
        lacking = {square.cell for match in self if isinstance(match, NearMatch) for square in match.missing}
        noun = "match" if len(self) == 1 else "matches"
        caption = f"{len(self)} near {noun}" if lacking else f"{len(self)} {noun}"
        return grids.mask_svg(
            self._searched,
            found=[match.cells for match in self],
            lacking=lacking,
            empty={cell for match in self for cell in match.empty} - lacking,
            blocked=self._blocked,
            caption=caption,
        )


def match_on(shape: Shape, pawns: tuple[Cell, ...]) -> Match:
    """The match with these pawns. Its empty squares are those of the first orientation that has them."""
    for window in shape.windows if shape.empties and pawns else ():
        placed = window.moved(pawns[0][0] - window.pawns[0][0], pawns[0][1] - window.pawns[0][1])
        if placed.pawns == pawns:
            return Match(shape, pawns, empty=placed.empty)
    return Match(shape, pawns)


def corner_of(cells: Iterable[Cell]) -> Cell:
    """The top left of the smallest window around some cells."""
    rows, columns = zip(*cells, strict=True)
    return min(rows), min(columns)


def moved(cells: Iterable[Cell], down: int, right: int) -> tuple[Cell, ...]:
    return tuple((row + down, column + right) for row, column in cells)


def in_corner(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """The cells in reading order, pushed against the top and the left."""
    top, left = corner_of(cells)
    return moved(sorted(cells), -top, -left)


def extent(cells: Iterable[Cell]) -> tuple[int, int]:
    """The height and width of an orientation."""
    rows, columns = zip(*cells, strict=True)
    return max(rows) + 1, max(columns) + 1
