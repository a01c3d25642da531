"""`PatternBoard`: squares to paint, with no cards, turns or crowns."""

from __future__ import annotations

from functools import partial
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from ..drawing.frame import Data
from ..drawing.layers import squares_on
from ..drawing.scene import mask_scene
from ..engine.arguments import as_whole
from ..engine.errors import BadInput
from ..engine.sides import Side
from ..engine.tabletop import read_only
from ..patterns.masks import as_mask
from .annotated import AnnotatedBoard
from .traits import Option
from .wire import Handler

LARGEST = 40


def _checked_size(size: Any) -> tuple[int, int]:
    sides = [as_whole(side) or 0 for side in (size if isinstance(size, tuple | list) else (size, size))]
    if len(sides) != 2 or not all(1 <= side <= LARGEST for side in sides):
        raise BadInput(
            "pad_size",
            "A PatternBoard has 1 to {most} rows and columns, as in size=(6, 7), not {size!r}.",
            most=LARGEST,
            size=size,
        )
    return sides[0], sides[1]


def _checked_mask(_pad: object, value: Any) -> NDArray[np.bool_]:
    mask = as_mask(value)
    _checked_size(mask.shape)
    return read_only(mask.copy())


class PatternBoard(AnnotatedBoard):
    """A grid to paint by click and drag. `mask` is a trait: assign a new array to change it from a cell.

    >>> pad = PatternBoard(size=(2, 3))
    >>> pad.mask = [[1, 1, 0], [0, 1, 0]]
    >>> pad
    X X .
    . X .
    """

    mask = Option(read_only(np.zeros((12, 12), dtype=bool)), _checked_mask)

    _options: ClassVar[tuple[str, ...]] = ("mask", *AnnotatedBoard._options)
    _positional: ClassVar[tuple[str, ...]] = ("size",)

    def __init__(self, mask: Any = None, size: tuple[int, int] | None = None, **options: Any) -> None:
        if size is None and isinstance(mask, tuple) and all(as_whole(side) is not None for side in mask):
            mask, size = None, mask  # PatternBoard((6, 7)), as in np.zeros((6, 7))
        blank = np.zeros(_checked_size(12 if size is None else size), dtype=bool)
        mask = _checked_mask(self, blank if mask is None else mask)
        if size is not None and mask.shape != blank.shape:
            raise BadInput(
                "pad_mask_and_size", "The mask is {shape}, so size={size} cannot apply.", shape=mask.shape, size=size
            )
        super().__init__(mask=mask, **options)

    def notify_change(self, change: Any) -> None:
        # This runs before any observer, which must find the marks and the watched detector up to date.
        if change["name"] == "mask" and self.comm is not None:
            if change["old"].shape != change["new"].shape:
                self._forget_annotations()
            self._revision += 1
            self._after_change()
        super().notify_change(change)

    @property
    def _grid(self) -> tuple[int, int]:
        return self.mask.shape[0], self.mask.shape[1]

    def _mask_of(self, side: Side | str) -> NDArray[np.bool_]:
        Side.of(side)
        return self.mask.copy()

    def _draw(self) -> Data:
        screen = self._words.screen
        text = f"{screen['pawn_count'].format(n=self.mask.sum())}. {screen['paint_help']}"
        return {"mode": "pad", **mask_scene(self.mask), "status": {"text": text, "tone": "plain"}} | self._annotations()

    def _handlers(self) -> dict[str, Handler]:
        return super()._handlers() | {"paint": Handler(self._paint), "clear": Handler(self._clear)}

    def _paint(self, request: Data) -> None:
        mask = self.mask.copy()
        for square in squares_on(self._grid, request["squares"]):
            mask[square.cell] = request["side"] is not None
        self.mask = mask

    def _clear(self, _request: Data) -> None:
        self.mask = np.zeros_like(self.mask)

    def copy(self) -> Self:
        """An independent board with the same mask and options."""
        return type(self)(**self._option_values())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(PatternBoard, **self._option_values()), ()

    def __repr__(self) -> str:
        return "\n".join(" ".join(".X"[pawn] for pawn in row) for row in self.mask.tolist())
