"""A PatternBoard in a room: guests tap squares, and the teacher's board counts the taps."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...drawing.protocol import Drawn, OwnParts, SceneParts
from ...drawing.scene import layers
from ...drawing.scene.frame import Grid, grid_size
from ...engine.squares import Square, in_reading_order
from ...game.changes import Changes
from ...game.request_types import RoomRequest
from .stage import BoardStage


class PadStage(BoardStage):
    def __init__(self, changes: Changes, options: Any, grid: Callable[[], Grid], draw: Callable[[], Drawn]) -> None:
        super().__init__(changes, options, grid)
        self._draw = draw
        self._by_grid: dict[Grid, dict[str, tuple[Square, ...]]] = {}
        self._shows_taps = True

    @property
    def answers(self) -> dict[str, tuple[Square, ...]]:
        """The squares of each guest. Taps belong to one size of board."""
        return self._by_grid.setdefault(self.grid(), {})

    @property
    def taps(self) -> NDArray[np.int64]:
        counts = np.zeros(grid_size(self.grid()), dtype=np.int64)
        for squares in self.answers.values():
            for square in squares:
                counts[square.cell] += 1
        return counts

    def clear(self) -> None:
        self._by_grid.clear()

    def forget(self, name: str) -> None:
        for answers in self._by_grid.values():
            answers.pop(name, None)

    def steer(self, request: RoomRequest) -> None:
        if request["action"] == "clear":
            self.clear()
        elif request["action"] == "show_taps":
            self._shows_taps = not self._shows_taps

    def teachers_parts(self) -> SceneParts:
        parts: SceneParts = {"taps": {"guests": len(self.answers), "shown": self._shows_taps}}
        if self.answers and self._shows_taps:
            taps = self.taps
            parts["overlay"] = layers.overlay(self.grid(), np.where(taps, taps, np.nan), self.words.screen["taps"])
        return parts

    def viewpoint(self, name: str) -> None:
        return None

    def scene(self, viewpoint: None) -> Drawn:
        drawn, screen = self._draw(), self.words.screen
        return {
            "mode": "pad",
            "pawns": drawn["pawns"],
            "figures": [],
            "last": None,
            "marks": drawn["marks"],
            "overlay": drawn["overlay"],
            "drawings": drawn["drawings"],
            "status": {"text": screen["tap_help"], "tone": "plain"},
            "task": {"kind": "tap", "text": screen["you_tap"], "due": True},
        }

    def own_parts(self, name: str) -> OwnParts:
        return {"selected": self.answers.get(name, ())}

    def answer(self, name: str, request: Any) -> None:
        squares = set(self.answers.get(name, ()))
        if request["type"] == "select":
            squares ^= set(layers.squares_on(self.grid(), request["square"]))
        elif request["type"] == "again":
            squares = set()
        if squares:
            self.answers[name] = in_reading_order(squares)
        else:
            self.answers.pop(name, None)
        self.changes.redraw()
