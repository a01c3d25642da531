"""Shapes as data. This one table feeds the rules, the detectors, the bots and the pictures."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import repeat
from types import MappingProxyType
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..support.arguments import true_or_false
from ..support.errors import BadInput
from .squares import Cell

Orientation: TypeAlias = tuple[Cell, ...]
"""Cells of a shape, in reading order, counted from the top left of its window."""

LARGEST = 26
UNNAMED = "shape"
MARK_OF_WEIGHT = {1: "X", -1: "o", 0: "."}
_LONGEST_TEXT = 20_000
_PAWN_MARKS = "Xx#1"
_GAP_MARKS = ".-_0"
_EMPTY_MARK = "o"


class ShapeWindow(NamedTuple):
    """One orientation of a shape: the cells that need a pawn, and those that must be empty."""

    pawns: Orientation
    empty: Orientation

    @property
    def size(self) -> tuple[int, int]:
        """The height and the width."""
        rows, columns = zip(*self.pawns, *self.empty, strict=True)
        return max(rows) + 1, max(columns) + 1

    @property
    def kernel(self) -> NDArray[np.int64]:
        kernel = np.zeros(self.size, dtype=np.int64)
        for cell in self.pawns:
            kernel[cell] = 1
        for cell in self.empty:
            kernel[cell] = -1
        return kernel

    def moved(self, down: int, right: int) -> ShapeWindow:
        """The same cells at another place."""
        return ShapeWindow(*(tuple((row + down, column + right) for row, column in cells) for cells in self))


@dataclass(frozen=True, repr=False)
class Shape:
    """A pattern of pawns, in each of the orientations in which it counts.

    >>> ell = Shape.from_text("X.\\nX.\\nXX", name="L")
    >>> str(ell), ell.size, len(ell.kernels)
    ('L', 4, 4)
    >>> Shape.from_text("oXXXo").kernels[0].tolist()  # o: this square must be empty
    [[-1, 1, 1, 1, -1]]
    """

    name: str
    orientations: tuple[Orientation, ...]
    empties: tuple[Orientation, ...] = ()  # for each orientation the cells that must be empty, if the shape has any

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip() or not self.name.isprintable():
            raise BadInput("bad_shape_name", "A shape's name is one line of text, not {name!r}.", name=self.name)
        try:
            pawns = list(self.orientations)
            windows = tuple(
                dict.fromkeys(_in_corner(*w) for w in zip(pawns, self.empties or [()] * len(pawns), strict=True))
            )
        except (TypeError, ValueError):
            raise BadInput(
                "bad_orientations",
                "{orientations!r} is not a list of lists of (row, column) pairs. To draw a shape, use Shape.from_text.",
                orientations=self.orientations,
            ) from None
        if len({len(window.pawns) for window in windows}) != 1 or not windows[0].pawns:
            raise BadInput("uneven_shape", "A shape needs at least one X, and as many in each of its drawings.")
        if any(max(window.size) > LARGEST for window in windows):
            raise _too_large()
        if any(set(window.pawns) & set(window.empty) for window in windows):
            raise BadInput("pawn_and_empty", "A square of a shape cannot both need a pawn and be empty.")
        orientations, empties = zip(*windows, strict=True)
        object.__setattr__(self, "orientations", orientations)
        object.__setattr__(self, "empties", empties if any(empties) else ())

    @classmethod
    def from_text(cls, text: str, name: str = UNNAMED, rotate: bool = True, mirror: bool = False) -> Shape:
        """Read a drawing: `X` is a pawn, `o` must be empty, and `.` may be anything.

        An empty line starts another drawing of the same shape.
        """
        rotate, mirror = true_or_false("rotate", rotate), true_or_false("mirror", mirror)
        drawings = _drawings(text)
        orientations = [image for pawns, _ in drawings for image in _images(pawns, rotate, mirror)]
        empties = [image for _, empty in drawings for image in _images(empty, rotate, mirror)]
        return cls(name, tuple(orientations), tuple(empties))

    @classmethod
    def of(cls, shape: object) -> Shape:
        """Take a shape, or the name of one of `SHAPES`."""
        if isinstance(shape, Shape):
            return shape
        for name, known in SHAPES.items():
            if isinstance(shape, str) and shape.strip().lower() == name.lower():
                return known
        raise BadInput(
            "unknown_shape",
            '{shape!r} is not a shape. Use "square", "row", "cross", "T", or make one with Shape.from_text.',
            shape=shape,
        )

    @property
    def size(self) -> int:
        """The number of pawns."""
        return len(self.orientations[0])

    @property
    def windows(self) -> tuple[ShapeWindow, ...]:
        """Each orientation, with the cells that must be empty."""
        return tuple(map(ShapeWindow, self.orientations, self.empties or repeat(())))

    @property
    def kernels(self) -> tuple[NDArray[np.int64], ...]:
        """Each orientation as an array: 1 for a pawn, -1 for a square that must be empty, and 0 for anything."""
        return tuple(window.kernel for window in self.windows)

    def without_empties(self) -> Shape:
        """The shape that asks for the same pawns, and for nothing else."""
        return Shape(self.name, self.orientations) if self.empties else self

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        kernels = self.kernels
        orientations = "1 orientation" if len(kernels) == 1 else f"{len(kernels)} orientations"
        pawns = "1 pawn" if self.size == 1 else f"{self.size} pawns"
        lines = [f"Shape {self.name!r}: {pawns}, {orientations}"]
        for row in range(max(len(kernel) for kernel in kernels)):
            parts = ("".join(MARK_OF_WEIGHT[x] for x in k[row]) if row < len(k) else " " * k.shape[1] for k in kernels)
            lines.append("   ".join(parts).rstrip())
        return "\n".join(lines)

    def _repr_svg_(self) -> str:
        from ..drawing.pictures.grids import shape_svg

        return shape_svg(self)


def _too_large() -> BadInput:
    return BadInput("huge_shape", "A shape is at most {most} squares high and wide.", most=LARGEST)


def _in_corner(pawns: Iterable[Cell], empty: Iterable[Cell]) -> ShapeWindow:
    window = ShapeWindow(_in_reading_order(pawns), _in_reading_order(empty))
    top = min((row for row, _ in window.pawns + window.empty), default=0)
    left = min((column for _, column in window.pawns + window.empty), default=0)
    return window.moved(-top, -left)


def _in_reading_order(cells: Iterable[Cell]) -> Orientation:
    return tuple(sorted({(operator.index(row), operator.index(column)) for row, column in cells}))


def _images(drawn: Orientation, rotate: bool, mirror: bool) -> list[Orientation]:
    """The cells as they were drawn, and then turned and mirrored."""
    images = []
    mirrored = tuple((row, -column) for row, column in drawn)
    for cells in (drawn, mirrored) if mirror else (drawn,):
        for _ in range(4 if rotate else 1):
            images.append(cells)
            cells = tuple((column, -row) for row, column in cells)
    return images


def _drawings(text: object) -> list[ShapeWindow]:
    if not isinstance(text, str) or set("".join(text.split())) - set(_PAWN_MARKS + _GAP_MARKS + _EMPTY_MARK + "O"):
        raise BadInput(
            "bad_shape_text",
            "{text!r} is not a drawing of a shape. Use X for a pawn and . for a gap, one line for each row. "
            "A square that must be empty is an o.",
            text=text,
        )
    if "O" in text:
        raise BadInput(
            "capital_o_in_shape",
            "Write a small o for a square that must be empty. "
            "A capital O is the other side's pawn on a board, and a shape cannot ask for one.",
        )
    if len(text) > _LONGEST_TEXT:
        raise _too_large()
    return [_cells(drawing.splitlines()) for drawing in re.split(r"\n\s*\n", text) if drawing.strip()]


def _cells(lines: list[str]) -> ShapeWindow:
    rows = ["".join(line.split()) for line in lines if line.strip()]
    places = {tuple(c for c, mark in enumerate(line) if not mark.isspace()) for line in lines if line.strip()}
    # Spaces may indent or space out a drawing. They stood for gaps if its rows then differ in length,
    # or if it has no gaps and its marks do not line up.
    has_spaces = any(columns[-1] >= len(columns) for columns in places)
    no_gaps = not set("".join(rows)) & set(_GAP_MARKS)
    if has_spaces and (len({len(row) for row in rows}) > 1 or (no_gaps and len(places) > 1)):
        raise BadInput("spaces_in_shape", "In the drawing of a shape, write each gap as a dot, not as a space.")
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    return ShapeWindow(
        pawns=tuple(cell for cell, mark in marks.items() if mark in _PAWN_MARKS),
        empty=tuple(cell for cell, mark in marks.items() if mark == _EMPTY_MARK),
    )


SHAPES: Mapping[str, Shape] = MappingProxyType(
    {
        name: Shape.from_text(text, name)
        for name, text in {
            "square": "XX\nXX",
            "row": "XXXXX\n\nX....\n.X...\n..X..\n...X.\n....X",
            "cross": ".X.\nXXX\n.X.\n\nX.X\n.X.\nX.X",
            "T": "XXX\n.X.\n.X.\n\n..X.\n.X..\nX.X.\n...X",
        }.items()
    }
)
