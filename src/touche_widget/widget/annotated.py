"""What can be drawn on any board: marks, an overlay, a selection, a live detector and the scanner."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ..drawing import layers
from ..drawing.frame import Data
from ..engine.arguments import true_or_false, whole_number
from ..engine.shapes import Shape
from ..engine.sides import Side
from ..engine.squares import Square
from .detectors import Scan, Watch
from .traits import Option
from .wire import Handler, Wire

NO_SQUARES: tuple[Square, ...] = ()


class AnnotatedBoard(Wire):
    """A board to point things out on. A subclass gives `_mask_of`, and calls `_after_change`."""

    selected = Option(NO_SQUARES, lambda board, what: layers.squares_on(board._grid, () if what is None else what))

    _options: ClassVar[tuple[str, ...]] = (*Wire._options, "selected")

    def __init__(self, **options: Any) -> None:
        self._marks: dict[tuple[Square, ...], Data] = {}
        self._overlay: Data | None = None
        self._drawings: list[tuple[Square, ...]] = []
        self._watch: Watch | None = None
        self._scan: Scan | None = None
        super().__init__(**options)

    def _mask_of(self, side: Side | str) -> NDArray[np.bool_]:
        raise NotImplementedError

    def mark(self, squares: Any, color: str = "gold", label: str | None = None) -> None:
        """Draw around squares, given as names, a mask or matches. Marks stay until `clear_marks`.

        >>> from touche_widget import Touche
        >>> Touche().mark("e5 f5", color="gold", label="?")
        """
        with self._lock:
            self._marks |= {mark["squares"]: mark for mark in layers.marks(self._grid, squares, color, label)}
            self._redraw()

    def overlay(self, values: Any, label: str | None = None) -> None:
        """Colour the squares by an array of the board's size, with a legend. `None` removes it.

        >>> from touche_widget import Touche
        >>> Touche().overlay(np.arange(144).reshape(12, 12), label="reading order")
        """
        with self._lock:
            self._overlay = None if values is None else layers.overlay(self._grid, values, label)
            self._redraw()

    def clear_marks(self) -> None:
        """Remove the marks and the overlay. What people drew with the mouse stays."""
        with self._lock:
            self._marks, self._overlay = {}, None
            self._redraw()

    def watch(
        self, detector: Callable[[Any], object] | None, side: Side | str = "red", time_limit: float = 1.0
    ) -> None:
        """Draw `detector(mask)` now and after every change. A new call replaces it, and `None` stops it.

        >>> from touche_widget import Touche, patterns
        >>> Touche().watch(lambda mask: patterns.find(mask, "T"), side="red")
        """
        with self._lock:
            watch = None if detector is None else Watch(detector, side, time_limit)
            if watch:
                self._run_watch(watch)
            self._watch = watch
            self._redraw()

    def scan(
        self, shape: Shape | str | None, side: Side | str = "red", orientation: int = 0, play: bool = False
    ) -> None:
        """Open the scanner, which slides a window across the board. `None` closes it.

        >>> from touche_widget import Touche
        >>> Touche().scan("T", side="red", orientation=0)
        """
        with self._lock:
            if shape is None:
                self._scan = None
            else:
                shape = Shape.of(shape)
                self._mask_of(side)
                orientation = whole_number("orientation", orientation, 0, len(shape.orientations) - 1)
                self._scan = Scan(shape, side, orientation, true_or_false("play", play))
            self._redraw()

    def _after_change(self) -> None:
        self._notice = None
        if self._watch:
            self._run_watch(self._watch)

    def _run_watch(self, watch: Watch) -> None:
        with self._lending_lock():
            watch.run(self._mask_of(watch.side), self._grid)

    def _forget_annotations(self) -> None:
        """For when another game, or a mask of another size, comes on the board."""
        self._marks, self._overlay, self._drawings = {}, None, []
        self.selected = NO_SQUARES

    def _annotations(self) -> Data:
        watch = self._watch
        return {
            "marks": [*self._marks.values(), *(watch.marks if watch else ())],
            "overlay": (watch and watch.overlay) or self._overlay,
            "drawings": list(self._drawings),
            "selected": self.selected,
            "watch": watch and watch.line(self._words),
            "scan": self._scan and self._scan.scene(self._mask_of(self._scan.side), self._words),
        }

    def _handlers(self) -> dict[str, Handler]:
        return super()._handlers() | {
            "select": Handler(self._toggle_selected),
            "draw": Handler(self._toggle_drawing),
            "clear_drawings": Handler(lambda _: self._drawings.clear()),
            "close_scan": Handler(lambda _: self.scan(None)),
        }

    def _toggle_selected(self, request: Data) -> None:
        self.selected = set(self.selected) ^ {request["square"]}

    def _toggle_drawing(self, request: Data) -> None:
        """A ring is one square, and an arrow is two."""
        drawing = tuple(layers.squares_on(self._grid, name)[0] for name in request["squares"])
        self._drawings.remove(drawing) if drawing in self._drawings else self._drawings.append(drawing)
