"""A call's own time is what it works and sleeps. Waiting for a core is not, so a busy computer costs no mark.

Linux tells how long each thread has waited. On Windows and macOS that is an estimate, and a browser has only a clock.
"""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterable

from ..support import host

SHORT = 0.001
"""Seconds. A wait that is shorter than this is not worth asking the system about."""

now: Callable[[], float] = time.perf_counter
"""A worker under WebAssembly puts a clock here that stands still while it waits for a core."""


def this_thread() -> int:
    return threading.get_native_id() if sys.platform == "linux" else 0


def waited_for_core(threads: Iterable[int]) -> float | None:
    """How long these threads of this process have waited for a core so far; `None` where the system does not tell."""
    if sys.platform != "linux":
        return None
    try:
        return sum(map(_nanoseconds_waited, threads)) / 1e9
    except OSError:
        return None


def _nanoseconds_waited(thread: int) -> int:
    # Each guarded call asks this, and `pathlib` would take several times as long.
    with open(f"/proc/self/task/{thread}/schedstat", "rb", buffering=0) as file:  # noqa: PTH123
        return int(file.read(100).split()[1])


def estimated_sleep(passed: float, worked: float) -> float:
    """Where the system does not tell: what works for less than a tenth of the time is asleep for the rest of it.

    >>> estimated_sleep(1.0, worked=0.0), estimated_sleep(1.0, worked=0.25)
    (1.0, 0.0)
    """
    return passed - worked if worked < passed / 10 else 0.0


class Stopwatch:
    """Times one call after another on this thread.

    Only one thread at a time runs Python. So a call also stands still while the `watcher` thread waits for a core.
    """

    def __init__(self, watcher: int) -> None:
        self._threads = {this_thread(), watcher}
        self._waited = waited_for_core(self._threads)
        self._work_clock = now if host.IN_BROWSER else time.thread_time
        self._started = self._worked = 0.0

    def start(self) -> None:
        self._started, self._worked = now(), self._work_clock()

    def seconds(self) -> float:
        passed, worked = max(0.0, now() - self._started), self._work_clock() - self._worked
        if passed - worked < SHORT:
            return passed
        before, self._waited = self._waited, waited_for_core(self._threads)
        if before is None or self._waited is None:
            return worked + estimated_sleep(passed, worked)
        return max(worked, passed - (self._waited - before))
