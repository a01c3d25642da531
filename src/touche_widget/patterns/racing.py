"""Checking several detectors, and timing them on the same boards."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..drawing.pictures.bars import Bar, bars_svg
from ..engine.shapes import Shape
from ..support.errors import BadInput
from ..support.progress import Progress
from ..user_code.guard import checked_time_limit, guarded
from .answers import check_callable
from .checker.checking import check, checked_sizes
from .checker.report import Report
from .checker.right_answers import Form
from .masks import Mask, Size
from .trial_boards import seeded

BOARDS_PER_SIZE = 50
LAPS = 5


@dataclass(frozen=True, repr=False)
class Race:
    """Each detector's report, and for those that are right the seconds per board, fastest first.

    >>> result = race({"lazy": lambda mask: False}, "square", sizes=[(3, 3)])
    >>> result.winner, result.seconds, result.reports["lazy"].ok
    (None, {}, False)
    """

    shape: Shape
    reports: dict[str, Report]
    seconds: dict[str, float]

    @property
    def winner(self) -> str | None:
        """The fastest of the detectors that are right."""
        return next(iter(self.seconds), None)

    def _bars(self) -> list[Bar]:
        bars = []
        for name, seconds in self.seconds.items():
            report = self.reports[name]
            pace = "fastest" if name == self.winner else f"{seconds / min(self.seconds.values()):,.1f}× as long"
            form = f"{report.returns}, borrowed" if report.borrowed else report.returns
            note = f"{_duration(seconds)}, {pace} ({form})"
            bars.append(Bar(name, seconds, note))
        for name, report in self.reports.items():
            if name not in self.seconds:
                why = "failed while being timed" if report.ok else f"wrong: see .reports[{name!r}]"
                bars.append(Bar(name, None, why))
        return bars

    def _title(self) -> str:
        return f"Finding the shape {self.shape}: time per board"

    def __repr__(self) -> str:
        width = max(map(len, self.reports))
        return "\n".join([self._title(), *(f"  {bar.name:<{width}}  {bar.note}" for bar in self._bars())])

    def _repr_svg_(self) -> str:
        return bars_svg(self._title(), self._bars())


def race(
    detectors: Mapping[str, Callable[[Any], object]] | Sequence[Callable[[Any], object]],
    shape: Shape | str,
    returns: Form | None = None,
    sizes: Sequence[Size] = ((12, 12),),
    seed: int = 0,
    time_limit: float | None = 1.0,
) -> Race:
    """Check each detector, and time those that are right. The options are those of `check`.

    >>> def slices(mask):
    ...     return (mask[:-1, :-1] & mask[:-1, 1:] & mask[1:, :-1] & mask[1:, 1:]).sum()
    >>> race({"slices": slices, "guess": lambda mask: mask.sum() // 4}, "square").winner
    'slices'
    """
    named, shape, rng = _named(detectors), Shape.of(shape), seeded(seed)
    reports = {name: check(f, shape, returns, sizes, seed=seed, time_limit=time_limit) for name, f in named.items()}
    densities = [0.1 + 0.4 * n / BOARDS_PER_SIZE for n in range(BOARDS_PER_SIZE)]
    masks = [rng.random_sample(size) < density for size in checked_sizes(sizes, shape) for density in densities]
    laps: dict[str, list[float]] = {name: [] for name, report in reports.items() if report.ok}
    with Progress() as progress:
        # Taking turns, and keeping each one's best lap, evens out whatever else the computer is doing.
        for lap in range(LAPS):
            for name in list(laps):
                progress.show(f"Timing {name}: lap {lap + 1} of {LAPS}")
                call = guarded(_lap, named[name], masks, time_limit=checked_time_limit(time_limit) * len(masks))
                if call.error is None:
                    laps[name].append(call.value)
                else:
                    del laps[name]
    return Race(shape, reports, {name: min(laps[name]) for name in sorted(laps, key=lambda name: min(laps[name]))})


def _lap(detector: Callable[[Any], object], masks: list[Mask]) -> float:
    copies = [mask.copy() for mask in masks]
    start = time.perf_counter()
    for mask in copies:
        if isinstance(answer := detector(mask), Iterator):
            deque(answer, maxlen=0)  # A generator does its work only when it is read.
    return max(time.perf_counter() - start, 1e-9) / len(masks)


def _named(detectors: object) -> dict[str, Callable[[Any], object]]:
    if not isinstance(detectors, Mapping | list | tuple) or not detectors:
        raise BadInput(
            "bad_detectors",
            "A race needs detectors by name, as in race(dict(mine=f, other=g), shape), not {value!r}.",
            value=detectors,
        )
    pairs = (
        detectors.items()
        if isinstance(detectors, Mapping)
        else [(getattr(f, "__name__", "detector"), f) for f in detectors]
    )
    named: dict[str, Callable[[Any], object]] = {}
    for name, detector in pairs:
        check_callable(str(name), detector)
        named[f"{name} {len(named) + 1}" if str(name) in named else str(name)] = detector
    return named


def _duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.1f} µs"
    return f"{seconds * 1e3:.1f} ms"
