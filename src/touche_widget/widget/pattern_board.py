"""`PatternBoard`: squares to paint, with no cards, turns or crowns."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..drawing.protocol import Drawn
from ..drawing.scene.layers import overlay, short_number, squares_on
from ..drawing.scene.table import mask_scene
from ..engine.sides import Side
from ..engine.tabletop import read_only
from ..game.annotations import Annotations
from ..game.changes import Changes
from ..game.request_types import Request
from ..game.scanner import Scanner, check_size
from ..game.tracer import Tracer
from ..languages.words import words_in
from ..patterns.converters import from_text, to_text
from ..patterns.masks import as_grey, as_mask, as_two_masks
from ..records.drawings import Drawings
from ..room.stages.pad_stage import PadStage
from ..support.arguments import as_whole
from ..support.errors import BadInput
from ..support.interrupts import run_to_the_end
from .base import forwarded
from .shared_board import SharedBoard
from .traits import Delegated, selection

LARGEST = 40
GREYS = ("#858b94", "#ffffff")  # The dark end is light enough for the number on it.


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


def _as_pawns(mask: object) -> NDArray[np.bool_]:
    try:
        return as_mask(mask)
    except BadInput as error:
        if error.code != "mask_values" or not isinstance(error.fields["value"], float):
            raise
        raise BadInput(
            "grey_as_mask",
            "A mask holds only True and False, but this array holds {value!r}. "
            "For grey values, write PatternBoard(values=...) or pad.values = ...",
            value=error.fields["value"],
        ) from None


class Painting(NamedTuple):
    """What is on the board. The mask is true where a value is at least a half, and no such square is blocked."""

    values: NDArray[np.float64]
    mask: NDArray[np.bool_]
    blocked: NDArray[np.bool_]

    @staticmethod
    def of(picture: object, blocked: NDArray[np.bool_] | None = None) -> Painting:
        """The `blocked` squares stay if the size does, except under a pawn of the picture."""
        values = as_grey(picture)
        if values.ndim != 2:
            raise BadInput(
                "values_stack",
                "A board holds one picture, not a stack of shape {shape}. Pick one, as in pictures[0].",
                shape=values.shape,
            )
        _checked_size(values.shape)
        check_size("values", values)
        mask = values >= 0.5
        kept = blocked & ~mask if blocked is not None and blocked.shape == mask.shape else np.zeros_like(mask)
        return Painting(read_only(values.astype(float)), read_only(mask), read_only(kept))

    @property
    def is_grey(self) -> bool:
        return not np.array_equal(self.values, self.mask)


class PatternBoard(SharedBoard):
    """A grid to paint by click and drag. Assign a new array to the trait `mask`, or grey values to `values`.

    The trait `blocked` has the other side's pawns, which are painted blue.

    >>> pad = PatternBoard(size=(2, 3))
    >>> pad.mask = [[1, 1, 0], [0, 1, 0]]
    >>> pad
    X X .
    . X .
    >>> PatternBoard(values=[[0.9, 0.2]]).mask.tolist()
    [[True, False]]
    >>> PatternBoard("XO.").blocked.tolist()
    [[False, True, False]]
    """

    mask = Delegated[NDArray[np.bool_]]("_painting", "_put_mask")
    values = Delegated[NDArray[np.float64]]("_painting", "_put_values")
    blocked = Delegated[NDArray[np.bool_]]("_painting", "_put_blocked")
    kernel = Delegated[NDArray[Any] | None]("_scanner.setting", "_scanner.set_kernel")
    threshold = Delegated[float | None]("_scanner.setting", "_scanner.set_threshold")
    selected = selection("_grid")

    _positional: ClassVar[tuple[str, ...]] = ("size",)

    mark = forwarded("_annotations", Annotations.mark)
    overlay = forwarded("_annotations", Annotations.overlay)
    clear_marks = forwarded("_annotations", Annotations.clear_marks)
    arrow = forwarded("_annotations", Annotations.arrow)
    watch = forwarded("_annotations", Annotations.watch)
    scan = forwarded("_scanner", Scanner.scan)
    trace = forwarded("_tracer", Tracer.trace)

    def __init__(
        self,
        mask: Any = None,
        size: tuple[int, int] | None = None,
        *,
        values: Any = None,
        blocked: Any = None,
        **options: Any,
    ) -> None:
        if size is None and isinstance(mask, tuple) and all(as_whole(side) is not None for side in mask):
            mask, size = None, mask  # PatternBoard((6, 7)), as in np.zeros((6, 7))
        if mask is not None and values is not None:
            raise BadInput("pad_mask_and_values", "Give a mask or values, not both: the mask follows from the values.")
        if isinstance(mask, str):
            mask, typed = from_text(mask, "XO")
            blocked = typed if blocked is None else typed | as_two_masks(mask, blocked)[1]
        if mask is None and values is None and size is None and blocked is not None:
            size = as_mask(blocked).shape
        blank = np.zeros(_checked_size(12 if size is None else size), dtype=bool)
        self._painting = Painting.of(_as_pawns(blank if mask is None else mask) if values is None else values)
        self._painting = Painting.of(self.values, as_two_masks(self.mask, blocked)[1])
        if size is not None and self._grid != blank.shape:
            raise BadInput(
                "pad_mask_and_size", "The mask is {shape}, so size={size} cannot apply.", shape=self._grid, size=size
            )
        changes = Changes()
        self._annotations = Annotations(
            changes, lambda: self._grid, self._mask_of, self, values=self._values_of, blocked=self._blocked_for
        )
        self._scanner, self._tracer = self._annotations.scanner, self._annotations.tracer
        self._scanner.listeners += [partial(self._notify, name) for name in ("kernel", "threshold")]
        super().__init__(changes, options)

    def _new_stage(self) -> PadStage:
        return PadStage(self._changes, self, lambda: self._grid, self._draw)

    def _put_mask(self, mask: object) -> None:
        self._put_values(_as_pawns(mask))

    def _put_values(self, values: object) -> None:
        self._put(Painting.of(values, self.blocked))

    def _put_blocked(self, blocked: object) -> None:
        _, squares = as_two_masks(np.zeros_like(self.mask), blocked)
        self._put(Painting.of(np.where(squares & self.mask, 0, self.values), squares))

    def _put(self, after: Painting) -> None:
        before = self._painting

        def replace() -> None:
            self._painting, self._changes.notice = after, None
            self._changes.revision += 1
            self._annotations.leave()
            if before.mask.shape != after.mask.shape:
                self._annotations.forget()

        def change() -> None:
            run_to_the_end(replace)
            self._annotations.follow()  # The observers must find the watched detector up to date.
            for name in Painting._fields:
                self._notify(name, before, after)

        if not all(map(np.array_equal, before, after)):
            self._changes.make_now(change)

    @property
    def _grid(self) -> tuple[int, int]:
        return self.mask.shape[0], self.mask.shape[1]

    def _mask_of(self, side: Side | str) -> NDArray[np.bool_]:
        return (self.blocked if Side.of(side) == Side.BLUE else self.mask).copy()

    def _values_of(self, side: Side | str) -> NDArray[np.float64]:
        return self.blocked.astype(float) if Side.of(side) == Side.BLUE else self.values

    def _blocked_for(self, side: Side | str) -> NDArray[np.bool_]:
        return self.mask if Side.of(side) == Side.BLUE else self.blocked

    def _draw(self) -> Drawn:
        screen, is_grey = words_in(self.language).screen, self._painting.is_grey
        counts = screen["pawn_and_blocked_count" if self.blocked.any() else "pawn_count"]
        text = f"{counts.format(n=self.mask.sum(), blocked=self.blocked.sum())}. {screen['paint_help']}"
        drawn: Drawn = {
            "mode": "pad",
            "status": {"text": screen["grey_help"] if is_grey else text, "tone": "plain"},
            # A pawn would hide its grey value, so only a square that is exactly 1 gets one.
            **mask_scene(self.values == 1, self.blocked),
            **self._annotations.scene(),
        }
        if is_grey and not drawn["overlay"]:
            drawn["overlay"] = overlay(self._grid, self.values, colors=GREYS)
        return drawn

    def _answer(self, request: Request, buffers: Sequence[bytes]) -> None:
        if request["type"] == "paint":
            side = None if request["side"] is None else Side.of(request["side"])
            values, blocked = self.values.copy(), self.blocked.copy()
            for square in squares_on(self._grid, request["squares"]):
                values[square.cell] = side not in (None, Side.BLUE)
                blocked[square.cell] = side == Side.BLUE
            self._put(Painting.of(values, blocked))
        elif request["type"] == "clear":
            self._put(Painting.of(np.zeros_like(self.mask)))
        else:
            self._annotations.answer(request)

    @property
    def drawings(self) -> Drawings:
        """The rings (one square) and arrows (two) on the board. Assign a list to replace them."""
        return self._annotations.drawings

    @drawings.setter
    def drawings(self, drawings: object) -> None:
        self._annotations.drawings = drawings

    def _option_values(self) -> dict[str, Any]:
        return {name: value for name, value in super()._option_values().items() if name != "mask"}

    def copy(self) -> Self:
        """An independent board with the same values, options, rings and arrows."""
        pad = type(self)(**self._option_values())
        pad.drawings = self.drawings
        return pad

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(PatternBoard, **self._option_values()), (), self.drawings

    def __setstate__(self, drawings: Any) -> None:
        self.drawings = drawings

    def __repr__(self) -> str:
        if self._painting.is_grey:
            return "\n".join(" ".join(f"{short_number(value):>6}" for value in row) for row in self.values.tolist())
        return "\n".join(" ".join(row) for row in to_text(self).splitlines())
