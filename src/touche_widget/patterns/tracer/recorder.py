"""Putting the lines that ran and the squares that were read together."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine.squares import Cell
from ...user_code.short_text import ShortText
from ...user_code.stepping import RunLine, Stepper
from ..values import MOST_ITEMS
from .collecting import Collector
from .traced_array import COLUMN_WRAPS, NO_SQUARE, PLACE, ROW_WRAPS, TracedArray, untraced


class TracedLine(NamedTuple):
    """One line that ran, the variables as it left them, and the (row, column) of each square that it read."""

    number: int
    source: str
    variables: dict[str, str]
    cells: tuple[Cell, ...]
    wrapped: tuple[Cell, ...]  # those of `cells` that a negative index reached
    function: str
    depth: int  # 0 in the traced function, 1 in a helper that it calls, and so on
    clipped: bool  # a slice ran over the edge, or came out empty
    wrapped_from: tuple[Cell, ...]  # for each of `wrapped`, where it was asked for, such as (-1, 3)
    outside: tuple[int | None, int | None] | None = None  # asked for past the edge; None is a whole row or column


class Recorder:
    """Runs a function once, with a `TracedArray` in place of the mask."""

    def __init__(self, function: Callable[..., object], mask: NDArray[Any]) -> None:
        self.function = function
        self.mask = mask
        self.stepper = Stepper(function, self._describe)
        self.collector = Collector()
        self.lost_at: int | None = None
        self._counts = [0] * (mask.size + 1)  # The last one is for padding.
        self._tags: dict[int, dict[int, None]] = {}  # for each step that read any, in order
        self._clipped: set[int] = set()
        self._outside: dict[int, tuple[int | None, int | None]] = {}
        self._describing = False  # Showing a variable's value is no read.
        self._texts: dict[str, ShortText] = {}

    def run(self, arguments: Sequence[object], place: int | None) -> object:
        """Call the function, with the mask for the argument at `place`."""
        given = list(arguments)
        if place is not None:
            given[place] = TracedArray(self.mask.copy(), self)
        with self.stepper.following():
            result = self.function(*given)
            if isinstance(result, Iterator):
                result = self._drain(result)
        return untraced(result)

    def _drain(self, items: Iterator[Any]) -> list[Any]:
        drained: list[Any] = []
        self.collector.see("yield", drained, 0)
        for item in islice(items, MOST_ITEMS + 1):
            drained.append(item)
            self.collector.see("yield", drained, len(self.stepper.lines) - 1)
        return drained

    def read(self, tags: list[int]) -> None:
        if self._describing:
            return
        for tag in tags:
            self._counts[tag // PLACE] += 1
        if self.stepper.complete:
            self._tags.setdefault(self._step, {}).update(dict.fromkeys(tags))

    def lose_sight(self) -> None:
        if self.lost_at is None and self.stepper.complete and not self._describing:
            self.lost_at = self._step

    def clip(self) -> None:
        if self.stepper.complete:
            self._clipped.add(self._step)

    def miss(self, cell: tuple[int | None, int | None]) -> None:
        if self.stepper.complete:
            self._outside[self._step] = cell

    @property
    def _step(self) -> int:
        line = self.stepper.current
        return len(self.stepper.lines) - 1 if line is None else line.index

    def _describe(self, line: RunLine, variables: dict[str, Any]) -> dict[str, str]:
        texts, self._describing = {}, True
        for name, value in variables.items():
            kind = type(value)
            if kind is list or kind is set:
                self.collector.see((line.listing.name, name), value, len(self.stepper.lines) - 1)
            known = self._texts.get(name)
            if known is None or not known.still_says(value):
                known = self._texts[name] = ShortText(value)
            texts[name] = known.text
        self._describing = False
        return texts

    def reads(self) -> NDArray[np.int64]:
        return np.array(self._counts[:-1], dtype=np.int64).reshape(self.mask.shape)

    def steps(self) -> tuple[TracedLine, ...]:
        squares_of = cache(self._squares)
        steps = []
        for line in self.stepper.lines[:]:
            cells, wrapped, wrapped_from = squares_of(tuple(self._tags.get(line.index, ())))
            source, name, clipped = line.listing.source(line.number), line.listing.name, line.index in self._clipped
            reads = clipped, wrapped_from, self._outside.get(line.index)
            steps.append(TracedLine(line.number, source, line.variables, cells, wrapped, name, line.depth, *reads))
        return tuple(steps)

    def _squares(self, tags: tuple[int, ...]) -> tuple[tuple[Cell, ...], ...]:
        rows, columns = self.mask.shape
        flagged = [(divmod(tag // PLACE, columns), tag % PLACE) for tag in tags if tag != NO_SQUARE]
        wrapped = {
            (row, column): (
                row - rows if flags & ROW_WRAPS else row,
                column - columns if flags & COLUMN_WRAPS else column,
            )
            for (row, column), flags in flagged
            if flags
        }
        return tuple(dict.fromkeys(cell for cell, _ in flagged)), tuple(wrapped), tuple(wrapped.values())
