"""What can be drawn on any board: marks, an overlay, a selection, a live detector and the scanner."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..drawing.protocol import Overlay, SceneParts, SlideLayers, SquareMark
from ..drawing.scene import layers
from ..drawing.scene.frame import Grid, grid_size
from ..drawing.scene.slides import slide_layers
from ..engine.sides import Side
from ..engine.squares import Square
from ..languages.words import words_in
from ..records.drawings import Drawings, read_drawings
from ..records.history import Node
from ..records.slides import Slide, SlideMark, SlideOverlay
from ..support.errors import BadInput
from .changes import Changes
from .request_types import Request
from .scanner import Scanner, SideReader
from .tracer import Tracer
from .watch import Watch


class Annotations:
    """All that is pointed out on one board. `options` has its `language`, and the squares that are `selected`."""

    def __init__(
        self,
        changes: Changes,
        grid: Callable[[], Grid],
        mask: Callable[[Side | str], NDArray[np.bool_]],
        options: Any,
        node: Callable[[], Node] | None = None,
        values: SideReader | None = None,
        blocked: SideReader | None = None,
    ) -> None:
        self._changes, self._grid, self._mask, self._options = changes, grid, mask, options
        self._node = node
        self._marks: dict[tuple[str, ...], SquareMark] = {}
        self._overlay: Overlay | None = None
        self._overlay_values: object = None
        self.slide: Slide | None = None  # It is drawn only while the game is at its node.
        self._drawings: Drawings = ()  # of a board that has no history
        self._watch: Watch | None = None
        self.scanner = Scanner(changes, values or mask, blocked)
        self.tracer = Tracer(changes, lambda: mask(Side.RED))

    def mark(self, squares: Any, color: str = "gold", label: str | None = None) -> None:
        """Draw around squares, given as names, a mask or matches. Marks stay until `clear_marks`.

        >>> from touche_widget import Touche
        >>> Touche().mark("e5 f5", color="gold", label="?")
        """
        marks = {tuple(mark["squares"]): mark for mark in layers.marks(self._grid(), squares, color, label)}
        self._changes.show(lambda: self._marks.update(marks))

    def overlay(self, values: Any, label: str | None = None) -> None:
        """Colour the squares by an array of the board's size, with a legend. `None` removes it.

        >>> from touche_widget import Touche
        >>> Touche().overlay(np.arange(144).reshape(12, 12), label="reading order")
        """
        if values is None:
            self._set(_overlay=None, slide=self.slide and self.slide._replace(overlay=None))
        else:
            numbers = layers.as_numbers(values, grid_size(self._grid()))
            self._set(_overlay=layers.overlay(self._grid(), numbers, label), _overlay_values=numbers)

    def clear_marks(self) -> None:
        """Remove the marks and the overlay. Rings and arrows stay."""
        self._set(_marks={}, _overlay=None, slide=self.slide and self.slide._replace(marks=(), overlay=None))

    @property
    def slide_on_show(self) -> Slide | None:
        return self.slide if self.slide and self._node and self._node().id == self.slide.node else None

    def for_a_slide(self) -> tuple[tuple[SlideMark, ...], SlideOverlay | None]:
        """The marks and the overlay that are on show."""
        drawn, watch = self.layers(), self._watch
        marks = [SlideMark(tuple(map(Square, m["squares"])), m["color"], m["label"]) for m in drawn["marks"]]
        overlay = self.slide_on_show.overlay if self.slide_on_show else None
        for shown, values in [
            (self._overlay, self._overlay_values),
            *([(watch.overlay, watch.values)] if watch else []),
        ]:
            if shown:
                rows = layers.as_numbers(values, grid_size(self._grid())).tolist()
                overlay = SlideOverlay(tuple(" ".join(map(repr, row)) for row in rows), shown["label"])
        return tuple(dict.fromkeys(mark for mark in marks if mark.squares)), overlay

    def arrow(self, start: str, end: str | None = None) -> None:
        """Draw an arrow between two squares, or a ring on one. In a game it belongs to this move, and is saved.

        >>> from touche_widget import Touche
        >>> game = Touche()
        >>> game.arrow("a4", "d7"); game.arrow("e5")
        >>> game.drawings
        (('a4', 'd7'), ('e5',))
        """
        ends = [start] if end is None else [start, end]
        self._changes.locked(lambda: setattr(self, "drawings", [*self.drawings, ends]))

    @property
    def drawings(self) -> Drawings:
        if slide := self.slide_on_show:
            return slide.drawings
        return self._node().drawings if self._node else self._drawings

    @drawings.setter
    def drawings(self, drawings: object) -> None:
        if self._node and (slide := self.slide_on_show):
            # The slide is as it was when it is shown again. What is drawn on it now is kept with the position.
            node, wished = self._node(), self._read_drawings(drawings)
            kept = [ends for ends in node.drawings if ends in wished or ends not in slide.drawings]
            node.drawings = [*kept, *(ends for ends in wished if ends not in slide.drawings)]
            self._set(slide=slide._replace(drawings=wished))
        elif self._node:
            self._node().drawings = self._read_drawings(drawings)
        else:
            self._set(_drawings=self._read_drawings(drawings))

    def _read_drawings(self, drawings: object) -> Drawings:
        return read_drawings(drawings, lambda square: layers.squares_on(self._grid(), square)[0])

    def watch(
        self, detector: Callable[[Any], object] | None, side: Side | str = "red", time_limit: float = 1.0
    ) -> None:
        """Draw `detector(mask)` now and after every change. A new call replaces it, and `None` stops it.

        >>> from touche_widget import Touche, patterns
        >>> Touche().watch(lambda mask: patterns.find(mask, "T"), side="red")
        """
        watch = None if detector is None else Watch(detector, side, time_limit)

        def start() -> None:
            self._run(watch)
            self._watch = watch

        self._changes.show(start)

    def _set(self, **values: object) -> None:
        self._changes.show(lambda: vars(self).update(values))

    def _run(self, watch: Watch | None) -> None:
        if watch:
            self._changes.lending(lambda: watch.run(self._mask(watch.side), self._grid()))

    def leave(self, sides: Collection[Side] = tuple(Side)) -> None:
        """The pawns are about to change, and these sides will be on the board."""
        if self._watch and Side.of(self._watch.side) not in sides:
            self._watch = None
        self.scanner.leave(sides)
        self.tracer.forget()
        if self._watch:
            self._watch.forget()

    def follow(self) -> None:
        """The pawns have changed."""
        if self._watch and self._changes.answering:
            # The detector may hang. The next click must then be made on the new position, or it would be refused.
            self._changes.redraw_now()
        self._run(self._watch)
        self.tracer.follow()

    def forget(self) -> None:
        """For when another game, or a mask of another size, comes on the board."""
        self._marks, self._overlay, self._drawings, self.slide = {}, None, (), None
        self._options.selected = ()

    def layers(self) -> SlideLayers:
        """What a slide, the program and a watched detector draw together."""
        marks, overlay = list(self._marks.values()), self._overlay
        if slide := self.slide_on_show:
            under = slide_layers(slide, self._grid())
            marks, overlay = [*under["marks"], *marks], overlay or under["overlay"]
        if self._watch:
            marks, overlay = [*marks, *self._watch.marks], self._watch.overlay or overlay
        return {"marks": marks, "overlay": overlay, "drawings": self.drawings}

    def scene(self) -> SceneParts:
        drawn, watch, words = self.layers(), self._watch, words_in(self._options.language)
        return {
            "marks": drawn["marks"],
            "overlay": drawn["overlay"],
            "drawings": drawn["drawings"],
            "selected": self._options.selected,
            "watch": watch.line(words) if watch else None,
            "interim": watch is not None and watch.is_due and self._changes.answering,
            "scan": self.scanner.scene(words),
            "trace": self.tracer.scene(words),
        }

    def answer(self, request: Request) -> None:
        match request["type"]:
            case "select":
                self._options.selected = set(self._options.selected) ^ {request["square"]}
            case "draw":
                (ends,) = self._read_drawings([request["squares"]])
                others = [other for other in self.drawings if other != ends]
                self.drawings = others if ends in self.drawings else [*others, ends]
            case "clear_drawings":
                self.drawings = ()
            case "close_scan":
                self.scanner.scan(None)
            case "scan_threshold" | "scan_orientation" | "scan_weight":
                self.scanner.answer(request)
            case "close_trace":
                self.tracer.trace(None)
            case other:
                raise BadInput("unknown_request", "This board cannot do {request!r}.", request=other)
