"""The scanner: a window that slides over the board. Stepping through its scores is left to the front end."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Collection
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..drawing.protocol import Scan
from ..engine.shapes import Shape
from ..engine.sides import Side
from ..engine.tabletop import read_only
from ..languages.words import Words
from ..patterns.evaluation import as_truth
from ..patterns.scanning import as_kernel, window_scores
from ..patterns.thresholds import without_rounding_errors
from ..support.arguments import real_number, true_or_false, whole_number
from ..support.errors import BadInput
from .changes import Changes
from .request_types import SetWeight, SteerScan

SideReader: TypeAlias = Callable[[Side | str], NDArray[Any]]

LARGEST_NUMBER = 1_000_000_000
LARGEST_KERNEL = 100  # rows or columns; each weight becomes a field in the browser
SLIDER_STEPS = 50

_ids = itertools.count()


class Setting(NamedTuple):
    """What the scanner is set to. It has a kernel for each orientation of a shape, and none when it is closed."""

    kernels: tuple[NDArray[Any], ...] = ()
    truths: tuple[NDArray[np.bool_] | None, ...] = ()
    threshold: float | None = None
    orientation: int = 0
    shape: Shape | None = None
    side: Side | str = "red"
    play: bool = False
    id: int = -1

    @property
    def kernel(self) -> NDArray[Any] | None:
        return self.kernels[self.orientation] if self.kernels else None


class Scanner:
    """The scanner of one board.

    For a side, `values` gives the numbers that it reads, and `blocked` the other squares that are not empty.
    """

    def __init__(self, changes: Changes, values: SideReader, blocked: SideReader | None) -> None:
        self._changes, self._values, self._blocked = changes, values, blocked
        self.setting = Setting()
        self.listeners: list[Callable[[Setting, Setting], None]] = []

    def scan(
        self,
        shape: Shape | str | ArrayLike | None,
        side: Side | str = "red",
        orientation: int = 0,
        play: bool = False,
        *,
        threshold: float | None = None,
        truth: ArrayLike | None = None,
    ) -> None:
        """Open the scanner, which slides a shape, or an array of weights, across the board. `None` closes it.

        A window is detected if its score is `threshold` or more; by default that is the best score on a mask.
        With `truth`, which is True or False for each window, it marks hits, misses and false alarms.

        >>> from touche_widget import PatternBoard
        >>> PatternBoard().scan("T", orientation=0)
        >>> PatternBoard().scan([[1, -1], [1, -1]], threshold=1.5)
        """
        if isinstance(side, float | np.floating):
            raise BadInput("threshold_as_side", "Give the threshold by name: scan(..., threshold={value}).", value=side)
        values = self._values(side)
        if shape is None:
            self._set(Setting())
            return
        known = Shape.of(shape) if isinstance(shape, Shape | str) else None
        kernels = tuple(map(_checked_kernel, known.kernels if known else [shape]))
        orientation = whole_number("orientation", orientation, 0, len(kernels) - 1)
        kernel = kernels[orientation]
        threshold = window_scores(kernel > 0, kernel).item() if threshold is None else _checked("threshold", threshold)
        blocked = self._blocked_for(known, side)
        truths = (None,) * len(kernels) if truth is None else _truths(truth, values, blocked, kernels, orientation)
        self._set(
            Setting(kernels, truths, threshold, orientation, known, side, true_or_false("play", play), next(_ids))
        )

    def _blocked_for(self, shape: Shape | None, side: Side | str) -> NDArray[np.bool_] | None:
        """The blocked squares, if they matter: only a shape can ask for an empty square."""
        if shape is None or not shape.empties:
            return None
        return self._blocked(side) if self._blocked else np.zeros(self._values(side).shape, dtype=bool)

    def set_kernel(self, kernel: ArrayLike | None) -> None:
        """Go on with other weights, at the same threshold. A closed scanner opens."""
        now = self.setting
        if kernel is None or now.kernel is None:
            self.scan(kernel)
        elif not np.array_equal(weights := _checked_kernel(kernel), now.kernel):
            truth = now.truths[now.orientation] if weights.shape == now.kernel.shape else None
            self._set(now._replace(kernels=(weights,), truths=(truth,), orientation=0, shape=None))

    def set_threshold(self, threshold: object) -> None:
        if self.setting.kernels:
            self._set(self.setting._replace(threshold=_checked("threshold", threshold)))
        elif threshold is not None:
            raise BadInput("no_scanner", "The scanner is closed. Open it first, with scan(kernel, threshold=...).")

    def answer(self, request: SteerScan | SetWeight) -> None:
        now = self.setting
        if now.kernel is None:
            return
        if request["type"] == "scan_weight":
            weights = now.kernel.astype(float)
            cell = tuple(
                whole_number("cell", at, 0, size - 1) for at, size in zip(request["cell"], weights.shape, strict=True)
            )
            start = weights[cell] if request["add"] else 0
            weights[cell] = _checked("weight", start + _checked("weight", request["value"]))
            self.set_kernel(weights)
        elif request["type"] == "scan_threshold":
            self.set_threshold(request["value"])
        else:
            self._set(now._replace(orientation=whole_number("orientation", request["value"], 0, len(now.kernels) - 1)))

    def leave(self, sides: Collection[Side]) -> None:
        """Close, if the side that is scanned will not be on the board."""
        if Side.of(self.setting.side) not in sides:
            self._set(Setting())

    def scene(self, words: Words) -> Scan | None:
        now = self.setting
        if now.kernel is None or now.threshold is None:
            return None
        values, blocked = self._values(now.side), self._blocked_for(now.shape, now.side)
        responses = [_scores(values, blocked, kernel) for kernel in now.kernels]
        return {
            "id": now.id,
            "orientation": now.orientation,
            "play": now.play,
            "name": words.name(now.shape) if now.shape else None,
            "values": values.astype(int if values.dtype == bool else values.dtype).tolist(),
            "blocked": None if blocked is None else blocked.tolist(),
            "kernels": [kernel.tolist() for kernel in now.kernels],
            "responses": [scores.tolist() for scores in responses],
            "truths": [
                truth.tolist() if truth is not None and truth.shape == scores.shape else None
                for truth, scores in zip(now.truths, responses, strict=True)
            ],
            "threshold": now.threshold,
            "slider": _slider(now.kernel, responses[now.orientation], now.threshold),
        }

    def _set(self, setting: Setting) -> None:
        def change() -> None:
            before, self.setting = self.setting, setting
            for listener in self.listeners:
                listener(before, setting)

        self._changes.show(change)


def check_size(name: str, numbers: ArrayLike) -> None:
    """Keep the numbers on a board so small that no sum of their products can overflow."""
    if np.abs(np.asarray(numbers, dtype=float)).max(initial=0) > LARGEST_NUMBER:
        raise BadInput(
            "number_too_large", "On a board, {name} must be from -{most:,} to {most:,}.", name=name, most=LARGEST_NUMBER
        )


def _checked(name: str, number: object) -> float:
    value = real_number(name, number)
    check_size(name, value)
    exact: float = without_rounding_errors(value).item()
    return exact


def _checked_kernel(kernel: object) -> NDArray[Any]:
    weights = as_kernel(kernel)
    if max(weights.shape) > LARGEST_KERNEL:
        raise BadInput(
            "kernel_too_large",
            "On a board, a kernel has at most {most} rows and columns. This one has the shape {shape}.",
            most=LARGEST_KERNEL,
            shape=weights.shape,
        )
    check_size("kernel", weights)
    return read_only(weights)


def _scores(values: NDArray[Any], blocked: NDArray[np.bool_] | None, kernel: NDArray[Any]) -> NDArray[Any]:
    """A blocked square costs a point where the shape wants an empty one, just as a pawn does."""
    scores = window_scores(values, kernel)
    return (
        scores if blocked is None else without_rounding_errors(scores - window_scores(blocked, kernel < 0), kernel.size)
    )


def _truths(
    truth: ArrayLike,
    values: NDArray[Any],
    blocked: NDArray[np.bool_] | None,
    kernels: tuple[NDArray[Any], ...],
    orientation: int,
) -> tuple[NDArray[np.bool_] | None, ...]:
    """The truth of each window. A kernel of 0 and 1 is a shape, so there it also follows from the clean mask."""
    windows = window_scores(values, kernels[orientation]).shape
    is_shape = blocked is not None or np.isin(kernels[orientation], (0, 1)).all()
    given = as_truth(truth, windows, values.shape) if is_shape else as_truth(truth, windows)
    if given.shape == windows:
        return tuple(given if index == orientation else None for index in range(len(kernels)))
    return tuple(_scores(given, blocked, kernel) == (kernel == 1).sum() for kernel in kernels)


def _slider(kernel: NDArray[Any], scores: NDArray[Any], threshold: float) -> tuple[float, float, float]:
    """From, to and step: every score that a mask can give or that this board gives, in round steps."""
    low = float(scores.min(initial=kernel[kernel < 0].sum()))
    high = float(scores.max(initial=kernel[kernel > 0].sum()))
    step = 1.0 if scores.dtype.kind == "i" else 10.0 ** math.floor(math.log10(max(high - low, 1e-9) / SLIDER_STEPS))
    ends = without_rounding_errors([min(low, threshold) / step, max(high, threshold) / step])
    first, last = math.floor(ends[0]), math.ceil(ends[1])
    return round(first * step, 12), round(last * step, 12), step
