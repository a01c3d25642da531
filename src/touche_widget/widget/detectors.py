"""Detectors at work on a board: a user's own, and the sliding window."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..drawing import layers
from ..drawing.frame import Data, Grid
from ..drawing.words import Words
from ..engine.errors import BadInput, ToucheError
from ..engine.messages import Message
from ..engine.shapes import Shape
from ..engine.sides import Side
from ..engine.squares import Square
from ..patterns.guard import checked_time_limit
from ..patterns.scanning import response
from ..patterns.watching import watch_once

FOUND_COLOR = "#19e0e8"
MOST_MATCHES_DRAWN = 300

_scan_numbers = itertools.count()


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
        self.marks: list[Data] = []
        self.overlay: Data | None = None
        self._summary: Message | ToucheError | str = ""

    @property
    def name(self) -> str:
        return str(getattr(self.detector, "__name__", "f")).strip("<>")

    def run(self, mask: NDArray[np.bool_], grid: Grid) -> None:
        answer = watch_once(self.detector, mask, self.time_limit)
        groups = [[Square.at(*cell) for cell in match] for match in answer.matches[:MOST_MATCHES_DRAWN]]
        self.marks = [layers.mark(group, FOUND_COLOR) for group in groups if group]
        self.overlay = None
        self._summary = (
            answer.error or answer.text or Message("watch_found", "{count} found", count=len(answer.matches))
        )
        if answer.mask is not None:
            self.marks = layers.marks(grid, answer.mask, FOUND_COLOR, None)
            self._summary = Message("watch_found", "{count} found", count=int(answer.mask.sum()))
        if answer.values is not None:
            self.overlay = layers.overlay(grid, answer.values, self.name)
            self._summary = Message("watch_numbers", "a number for each square")

    def line(self, words: Words) -> Data:
        return {"name": self.name, "text": words.name(self._summary), "failed": isinstance(self._summary, ToucheError)}


class Scan:
    """The numbers behind the scanner. Stepping through them is left to the front end."""

    def __init__(self, shape: Shape, side: Side | str, orientation: int, play: bool) -> None:
        self.shape = shape
        self.side = side
        self._start = {"id": next(_scan_numbers), "orientation": orientation, "play": play}

    def scene(self, mask: NDArray[np.bool_], words: Words) -> Data:
        return self._start | {
            "name": words.name(self.shape),
            "size": self.shape.size,
            "mask": ["".join("01"[pawn] for pawn in row) for row in mask.tolist()],
            "kernels": self.shape.orientations,
            "responses": [response(mask, kernel).tolist() for kernel in self.shape.kernels],
        }
