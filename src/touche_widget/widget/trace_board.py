"""The board on which a `Trace` shows itself."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

import numpy as np

from ..drawing.pictures.board import scene_svg
from ..drawing.protocol import Drawn
from ..drawing.scene import layers
from ..drawing.scene.table import mask_scene
from ..game.annotations import Annotations
from ..game.changes import Changes
from ..game.request_types import Request
from ..game.tracer import PackedTrace
from ..languages.words import words_in
from ..patterns.tracer.trace import Trace
from .base import BoardWidget
from .traits import selection


class TraceBoard(BoardWidget):
    """Steps, plays and scrubs through one trace, on a mask that cannot be painted."""

    selected = selection("_grid")

    def __init__(self, trace: Trace, **options: Any) -> None:
        self._packed = PackedTrace(trace)
        # Without a mask to show, the front end hides the board.
        self._values = trace.mask if self._packed.on_board else np.zeros((1, 1))
        changes = Changes()
        self._annotations = Annotations(changes, lambda: self._grid, lambda _: self._values != 0, self)
        super().__init__(changes, options)

    @property
    def _grid(self) -> tuple[int, int]:
        return self._values.shape[0], self._values.shape[1]

    def _draw(self) -> Drawn:
        trace = self._packed.scene(words_in(self.language))
        is_mask = np.isin(self._values, (0, 1)).all()
        return {
            "mode": "trace",
            "status": trace["outcome"],
            **mask_scene((self._values == 1) & is_mask),
            **self._annotations.scene(),
            "overlay": None if is_mask else layers.overlay(self._grid, self._values),
            "trace": trace,
        }

    def svg(self) -> str:
        """A still picture of how often each square was read."""
        return self._exported("screen")

    def _exported(self, style: str) -> str:
        drawn, trace = self._draw(), self._packed.trace
        drawn["caption"] = trace.name
        if self._packed.on_board:
            drawn["overlay"] = layers.overlay(self._grid, trace.reads, words_in(self.language).screen["times_read"])
        return scene_svg(self._current_frame(), drawn, style)

    def display(self) -> None:
        """Put the board in the notebook, with its still picture."""
        self._ipython_display_()

    def _answer(self, request: Request, buffers: Sequence[bytes]) -> None:
        self._annotations.answer(request)

    def copy(self) -> Self:
        return type(self)(self._packed.trace, **self._option_values())

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(TraceBoard, self._packed.trace, **self._option_values()), ()

    def __repr__(self) -> str:
        return repr(self._packed.trace)
