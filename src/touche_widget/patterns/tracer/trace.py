"""`trace`: one run of a function, line by line."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...support import host
from ...support.errors import ToucheError
from ...support.messages import Message
from ...user_code.guard import Guarded, guarded
from ...user_code.short_text import ShortText
from ...user_code.stepping import Listing
from ..answers import check_callable
from ..masks import as_array, as_mask
from .collecting import Collected
from .recorder import Recorder, TracedLine
from .traced_array import TracedArray

SECONDS = 2.0


@dataclass(frozen=True, repr=False, eq=False)
class Trace:
    """What a function did on one mask. In a notebook it shows itself as a board that plays it.

    >>> run = trace(lambda mask: mask[0][-1], [[0, 0, 1]])
    >>> run.steps[0].cells, run.steps[0].wrapped, run.reads.tolist()
    (((0, 2),), ((0, 2),), [[0, 0, 1]])
    """

    name: str
    mask: NDArray[Any]
    steps: tuple[TracedLine, ...]
    reads: NDArray[np.int64]
    complete: bool  # false if more lines ran than there is room for in `steps`; `reads` counts them all
    call: Guarded
    listings: tuple[Listing, ...]  # for each step, the source of its function
    found: tuple[Collected, ...]
    lost_at: int | None

    @property
    def result(self) -> Any:
        """What the function returned; `None` if it did not get that far."""
        return self.call.value

    @property
    def error(self) -> ToucheError | None:
        """Why the function did not get to its end, or `None`."""
        return self.call.error

    @property
    def lost_sight(self) -> TracedLine | None:
        """The first step that gave squares to `tolist()` or to compiled code, where reads cannot be seen."""
        return None if self.lost_at is None or not self.steps else self.steps[self.lost_at]

    def outcome(self) -> Message | ToucheError:
        """How the run ended."""
        return self.error or Message("trace_returned", "It returned {value}.", value=ShortText(self.result).text)

    def remarks(self) -> list[Message]:
        """What the trace does not show."""
        remarks = []
        if not self.steps and self.error is None:
            remarks.append(Message("trace_no_lines", "This is library or compiled code, with no lines to follow."))
        if step := self.lost_sight:
            remarks.append(
                Message(
                    "trace_lost_sight",
                    "The tracer loses sight at line {number}: squares go to a copy or to compiled code. "
                    "They count as read once, there.",
                    number=step.number,
                )
            )
        if not self.complete:
            remarks.append(Message("trace_cut", "Only the first {count} steps are kept.", count=len(self.steps)))
        return remarks

    def __repr__(self) -> str:
        steps = "1 step" if len(self.steps) == 1 else f"{len(self.steps)} steps"
        read = f", and read {np.count_nonzero(self.reads)} of the {self.reads.size} squares" if self.reads.size else ""
        return " ".join([f"{self.name} took {steps}{read}.", *map(str, [self.outcome(), *self.remarks()])])

    def _ipython_display_(self) -> None:
        if not (host.in_notebook() and host.displays_as_new_output()):
            raise NotImplementedError  # IPython then asks for a bundle.
        from ...widget.trace_board import TraceBoard

        TraceBoard(self).display()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from ...widget.trace_board import TraceBoard

        return TraceBoard(self)._repr_mimebundle_(**options)


def trace(function: Callable[..., object], mask: object, *more: object, time_limit: float | None = SECONDS) -> Trace:
    """Run `function(mask, *more)`, and note each line that it runs, its variables and the squares that it reads.

    >>> def top_row(mask):
    ...     return sum(int(pawn) for pawn in mask[0])
    >>> trace(top_row, [[1, 1], [0, 1]]).reads
    array([[1, 1],
           [0, 0]])
    """
    check_callable("detector", function)
    board = as_array(mask)
    return trace_call(function, [board if _is_board(board) else as_mask(board), *more], time_limit)


def trace_call(
    function: Callable[..., object], arguments: Sequence[object], time_limit: float | None = SECONDS
) -> Trace:
    """Trace any call. The first argument that is a 2-D array is the board, if there is one."""
    place = next((place for place, argument in enumerate(arguments) if _is_board(argument)), None)
    mask = np.zeros((0, 0), dtype=bool) if place is None else np.array(arguments[place])
    recorder = Recorder(function, mask)
    call = guarded(recorder.run, arguments, place, time_limit=time_limit)
    steps, reads, lost_at = recorder.steps(), recorder.reads(), recorder.lost_at
    if place is not None and _may_be_our_fault(call):
        plain = [mask.copy() if number == place else argument for number, argument in enumerate(arguments)]
        again = guarded(function, *plain, time_limit=time_limit)
        if type(again.exception) is not type(call.exception) or again.line != call.line:
            reads, lost_at = np.maximum(reads, 1), len(steps) - 1
        call = again
    return Trace(
        name=str(getattr(function, "__name__", steps[0].function if steps else "function")).strip("<>"),
        mask=mask,
        steps=steps,
        reads=reads,
        complete=recorder.stepper.complete,
        call=call,
        listings=tuple(line.listing for line in recorder.stepper.lines[: len(steps)]),
        found=_found(recorder, call, len(steps) - 1),
        lost_at=lost_at,
    )


def _is_board(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype.kind in "biuf"


def _may_be_our_fault(call: Guarded) -> bool:
    """Some compiled code, such as `memoryview` or numba's, refuses anything but a real array."""
    text = str(call.error)
    return TracedArray.__name__ in text or (isinstance(call.exception, TypeError) and "array" in text.lower())


def _found(recorder: Recorder, call: Guarded, last_step: int) -> tuple[Collected, ...]:
    """Reading an answer may run the user's code, so that is guarded too."""
    collector, (rows, columns) = recorder.collector, recorder.mask.shape
    seen_to_the_end = call.error is None and recorder.stepper.complete
    reading = guarded(collector.found, call.value, last_step) if seen_to_the_end else guarded(collector.unfinished)
    found: tuple[Collected, ...] = reading.value or ()
    return tuple(match for match in found if all(0 <= r < rows and 0 <= c < columns for r, c in match.cells))
