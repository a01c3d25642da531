"""Every place where a shape fits on a board, worked out once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from .bits import Bits, reading_order, singles
from .layout import BoardLayout
from .shapes import Shape
from .sides import Side
from .squares import Square

_Group: TypeAlias = tuple[Bits, list[tuple[Bits, Bits]]]
"""An anchor and its placements: each as all its squares, and as those that are not joker squares."""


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
        self.placements = tuple(sorted(found, key=lambda placement: reading_order(placement.bits)))
        self.by_bits = {placement.bits: placement for placement in self.placements}
        self.through: dict[Bits, list[Bits]] = {bit: [] for bit in layout.bit.values()}
        for placement in self.placements:
            for bit in singles(placement.bits):
                self.through[bit].append(placement.bits)
        # A placement matters to the rules when it lacks nothing, or lacks one joker square to claim.
        self.last_gaps = frozenset([0, *singles(layout.joker_bits)])
        self._ordinary_bits = layout.all_bits & ~layout.joker_bits
        self._groups: dict[Bits, list[_Group]] = {}

    def nearly_standing(self, square: Bits, pawns: Bits) -> list[Bits]:
        """The placements through a square that stand, or lack only one joker square. `pawns` includes that square."""
        found = []
        for anchor, members in self._groups.get(square) or self._group(square):
            if anchor & pawns:
                for placement, ordinary in members:
                    if ordinary & pawns == ordinary and placement & ~pawns in self.last_gaps:
                        found.append(placement)
        return found

    def _group(self, square: Bits) -> list[_Group]:
        """Group the placements through a square by an anchor: another ordinary square that they share.

        With no pawn on the anchor, one look rules out the whole group.
        """
        others = {p: list(singles(p & self._ordinary_bits & ~square)) for p in self.through[square]}
        uses = Counter(other for squares in others.values() for other in squares)
        groups: dict[Bits, list[tuple[Bits, Bits]]] = {}
        for placement, squares in others.items():
            anchor = max(squares, key=uses.__getitem__, default=square)
            groups.setdefault(anchor, []).append(_member(placement, self._ordinary_bits))
        self._groups[square] = list(groups.items())
        return self._groups[square]

    def __reduce__(self) -> tuple[Any, ...]:
        return placement_table, (self.layout, self.shapes)


@lru_cache(maxsize=256)
def placement_table(layout: BoardLayout, shapes: tuple[Shape, ...]) -> PlacementTable:
    """The table for these shapes, shared by all games on this layout."""
    return PlacementTable(layout, shapes)


@lru_cache(maxsize=8192)
def _member(placement: Bits, ordinary_bits: Bits) -> tuple[Bits, Bits]:
    # Level 5 has fifteen tables. Sharing their members keeps them in the processor's cache.
    return placement, placement & ordinary_bits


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
