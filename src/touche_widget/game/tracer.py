"""A trace as the front end plays it."""

from __future__ import annotations

import itertools
import textwrap
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..drawing import protocol
from ..drawing.outline import outline
from ..drawing.scene.layers import short_number
from ..engine.squares import Square, in_reading_order
from ..languages.words import Words
from ..patterns.tracer.trace import SECONDS, Trace, trace
from ..user_code.stepping import Listing
from .changes import Changes

T = TypeVar("T", bound=Hashable)

LARGEST_SIDE = 40

_numbers = itertools.count()


class Tracer:
    """The tracer of a pad. While it is open, it runs a function on the mask again after every change."""

    def __init__(self, changes: Changes, mask: Callable[[], NDArray[np.bool_]]) -> None:
        self._changes, self._mask = changes, mask
        self._record: Callable[[object], Trace] | None = None
        self._packed: PackedTrace | None = None
        self._id = 0

    def trace(self, function: Callable[[Any], object] | None, time_limit: float | None = SECONDS) -> None:
        """Step through `function(mask)` line by line, and again after every stroke. `None` closes the tracer.

        >>> from touche_widget import PatternBoard
        >>> PatternBoard().trace(lambda mask: mask[0, -1])
        """
        record = None if function is None else partial(trace, function, time_limit=time_limit)

        def start() -> None:
            self._packed, self._record, self._id = self._packed_run(record), record, next(_numbers)

        self._changes.show(start)

    def forget(self) -> None:
        """A trace belongs to the mask that it was made on."""
        self._packed = None

    def follow(self) -> None:
        self._packed = self._packed_run(self._record)

    def _packed_run(self, record: Callable[[object], Trace] | None) -> PackedTrace | None:
        return None if record is None else PackedTrace(self._changes.lending(lambda: record(self._mask())))

    def scene(self, words: Words) -> protocol.TraceScene | None:
        if self._packed is None:
            return None
        return {**self._packed.scene(words), "id": self._id, "live": True}


class PackedTrace:
    """The steps of one trace, packed once. Stepping through them is left to the front end."""

    def __init__(self, run: Trace) -> None:
        self.trace = run
        self.on_board = bool(run.mask.size) and max(run.mask.shape) <= LARGEST_SIDE
        self._id = next(_numbers)
        self._code, row_of = _code(run)
        self._functions: _Table[Listing] = _Table()
        self._looks: _Table[tuple[Any, ...]] = _Table()
        self._values: _Table[tuple[str, str | None]] = _Table()
        self._steps: list[list[int]] = []
        variables: dict[int, dict[str, str]] = {}
        for step, listing in zip(run.steps, run.listings, strict=True):
            function = self._functions[listing]
            look = (step.cells, step.wrapped, step.wrapped_from) if self.on_board else ((), (), ())
            changes = _changes(variables.get(function, {}), step.variables)
            row = [row_of[listing, step.number], function, self._looks[*look, step.clipped, step.outside]]
            self._steps.append(row + [self._values[change] for change in changes])
            variables[function] = step.variables
        self._found = [
            (match.step, outline(in_reading_order(Square.at(*cell) for cell in match.cells)))
            for match in (run.found if self.on_board else ())
        ]

    def scene(self, words: Words) -> protocol.TraceScene:
        run, columns, line = self.trace, self.trace.mask.shape[1], self.trace.call.line
        return {
            "id": self._id,
            "name": run.name,
            "live": False,
            "onBoard": self.on_board,
            "code": self._code,
            "functions": [listing.name for listing in self._functions],
            "looks": [
                {
                    "squares": [row * columns + column for row, column in cells],
                    "wraps": [(r * columns + c, *asked) for (r, c), asked in zip(wrapped, asked_for, strict=True)],
                    "clipped": clipped,
                    "outside": outside,
                }
                for cells, wrapped, asked_for, clipped, outside in self._looks
            ],
            "values": list(self._values),
            "steps": self._steps,
            "found": self._found,
            "contents": _contents(run.mask, words) if self.on_board else [],
            "reads": run.reads.ravel().tolist() if self.on_board else [],
            "outcome": {"text": words.say(run.outcome()), "tone": "plain" if run.error is None else "error"},
            "failed": bool(run.complete and run.steps and line and line.number == run.steps[-1].number),
            "remarks": [words.say(remark) for remark in run.remarks()],
        }


class _Table(dict[T, int], Generic[T]):
    """Gives each different value the next number."""

    def __missing__(self, value: T) -> int:
        self[value] = len(self)
        return self[value]


def _contents(mask: NDArray[Any], words: Words) -> list[str]:
    values = mask.ravel().tolist()
    if set(values) <= {0, 1}:
        return [words.screen["reads_pawn" if value else "reads_empty"] for value in values]
    return [short_number(value) for value in values]


def _changes(before: dict[str, str], after: dict[str, str]) -> Iterator[tuple[str, str | None]]:
    if after is not before:
        yield from ((name, None) for name in before if name not in after)
        yield from ((name, text) for name, text in after.items() if before.get(name) != text)


def _code(run: Trace) -> tuple[list[tuple[int, str, bool]], dict[tuple[Listing, int], int]]:
    """The functions' source one below the other, and the row in it of each line that ran."""
    ran = dict.fromkeys(zip(run.listings, (step.number for step in run.steps), strict=True))
    listings = list(dict.fromkeys(listing for listing, _ in ran))
    shown_in = {inner: max(filter(inner.is_within, listings), key=lambda outer: len(outer.lines)) for inner in listings}
    code: list[tuple[int, str, bool]] = []
    row_of: dict[tuple[Listing, int], int] = {}
    for outer in dict.fromkeys(shown_in.values()):
        own = [(listing, number) for listing, number in ran if shown_in[listing] == outer]
        texts = dict(enumerate(textwrap.dedent("\n".join(outer.lines)).split("\n"), outer.first))
        numbers = sorted({*texts, *(number for _, number in own)})
        row_of |= {(listing, number): len(code) + numbers.index(number) for listing, number in own}
        code += [(number, texts.get(number, ""), number == numbers[0]) for number in numbers]
    return code, row_of
