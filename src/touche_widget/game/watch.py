"""A user's detector at work on a board."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..drawing.protocol import Overlay, SquareMark, WatchLine
from ..drawing.scene import layers
from ..drawing.scene.frame import Grid
from ..engine.sides import Side
from ..engine.squares import Square
from ..languages.words import Words
from ..patterns.watching import watch_once
from ..support.errors import BadInput, ToucheError
from ..support.messages import Message
from ..user_code.guard import checked_time_limit

FOUND_COLOR = "#19e0e8"
MOST_MATCHES_DRAWN = 300


class Watch:
    """A function that is run on the mask after every change, and what it last returned."""

    def __init__(self, detector: Callable[[Any], object], side: Side | str, time_limit: float) -> None:
        if not callable(detector):
            raise BadInput(
                "watch_not_function",
                "watch takes the function itself, as in watch(f) and not watch(f(mask)). It got {value!r}.",
                value=detector,
            )
        checked_time_limit(time_limit)
        self.detector = detector
        self.side = side
        self.time_limit = time_limit
        self.marks: list[SquareMark] = []
        self.overlay: Overlay | None = None
        self.values: object = None  # those of the overlay
        self._summary: Message | ToucheError | str = ""
        self.is_due = True  # it has not run on this mask yet

    @property
    def name(self) -> str:
        return str(getattr(self.detector, "__name__", "f")).strip("<>")

    def forget(self) -> None:
        """What was found belongs to the mask that it was found on."""
        self.marks, self.overlay, self._summary = [], None, "…"
        self.is_due = True

    def run(self, mask: NDArray[np.bool_], grid: Grid) -> None:
        answer = watch_once(self.detector, mask, self.time_limit)
        self.is_due = False
        groups = [[Square.at(*cell) for cell in match] for match in answer.matches[:MOST_MATCHES_DRAWN]]
        self.marks = [layers.mark(group, FOUND_COLOR) for group in groups if group]
        self._summary = (
            answer.error or answer.text or Message("watch_found", "{count} found", count=len(answer.matches))
        )
        if answer.mask is not None:
            self.marks = layers.marks(grid, answer.mask, FOUND_COLOR, None)
            self._summary = Message("watch_found", "{count} found", count=int(answer.mask.sum()))
        if answer.values is not None:
            self.overlay, self.values = layers.overlay(grid, answer.values, self.name), answer.values
            self._summary = Message("watch_numbers", "a number for each square")

    def line(self, words: Words) -> WatchLine:
        return {"name": self.name, "text": words.name(self._summary), "failed": isinstance(self._summary, ToucheError)}
