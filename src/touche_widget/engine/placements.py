"""Every place where a shape fits on a board, worked out once."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from .bits import Bits, singles
from .layout import BoardLayout
from .shapes import Shape
from .sides import Side
from .squares import Square


class Placement(NamedTuple):
    """A shape at a place on the board."""

    shape: Shape
    squares: tuple[Square, ...]
    bits: Bits


@dataclass(frozen=True, slots=True, repr=False)
class Figure:
    """A placement that has been crowned: its `side`, its `shape`, and its `squares` in reading order."""

    side: Side
    shape: Shape
    squares: tuple[Square, ...]
    bits: Bits = field(compare=False)

    def __repr__(self) -> str:
        return f"<{self.side} {self.shape}: {' '.join(self.squares)}>"


class PlacementTable:
    """The placements of some shapes in reading order, and for each square those that run through it."""

    def __init__(self, layout: BoardLayout, shapes: tuple[Shape, ...]) -> None:
        self.layout = layout
        self.shapes = shapes
        found = [placement for shape in shapes for placement in _placements(layout, shape)]
        self.placements = tuple(sorted(found, key=lambda placement: list(singles(placement.bits))))
        self.by_bits = {placement.bits: placement for placement in self.placements}
        self.through: dict[Bits, list[Bits]] = {bit: [] for bit in layout.bit.values()}
        for placement in self.placements:
            for bit in singles(placement.bits):
                self.through[bit].append(placement.bits)
        # A placement matters to the rules when it lacks nothing, or lacks one joker square to claim.
        self.last_gaps = frozenset([0, *singles(layout.joker_bits)])

    def __reduce__(self) -> tuple[Any, ...]:
        return placement_table, (self.layout, self.shapes)


@lru_cache(maxsize=256)
def placement_table(layout: BoardLayout, shapes: tuple[Shape, ...]) -> PlacementTable:
    """The table for these shapes, shared by all games on this layout."""
    return PlacementTable(layout, shapes)


@lru_cache(maxsize=64)
def _placements(layout: BoardLayout, shape: Shape) -> tuple[Placement, ...]:
    return tuple(Placement(shape, squares, layout.bits_of(squares)) for squares in _fits(layout, shape))


def _fits(layout: BoardLayout, shape: Shape) -> Iterator[tuple[Square, ...]]:
    square_at = {square.cell: square for square in layout.squares}
    height, width = layout.size
    for orientation in shape.orientations:
        for top in range(height):
            for left in range(width):
                cells = [(top + row, left + column) for row, column in orientation]
                if all(cell in square_at for cell in cells):
                    yield tuple(square_at[cell] for cell in cells)
