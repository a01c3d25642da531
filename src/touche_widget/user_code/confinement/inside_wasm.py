"""Setting up a worker in WebAssembly. Deno has confined it already, but it still needs a clock for its own time."""

from __future__ import annotations

import errno
import importlib
import os
import socket
import time
from typing import NoReturn

from .. import own_time
from ..clocks import POLL, look_at_clock


class _OwnClock:
    """It stands still while this thread neither works nor sleeps."""

    def __init__(self) -> None:
        self._deno = importlib.import_module("touche_deno")
        self._slept = self._lost = self._asked = 0.0

    def now(self) -> float:
        wall = time.perf_counter()
        if wall - self._asked > own_time.SHORT:
            self._asked, self._lost = wall, wall - self._deno.worked() - self._slept
        return wall - self._lost

    def sleep(self, seconds: float, /) -> None:
        """Pyodide's own `time.sleep` keeps a core busy, and no time limit can break it off."""
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        while seconds > 0:
            nap = min(float(seconds), POLL)
            self._deno.sleep(nap)
            self._slept, seconds = self._slept + nap, seconds - nap
            look_at_clock()


def _refuse(*_: object, **__: object) -> NoReturn:
    raise PermissionError(errno.EPERM, "Operation not permitted")


def confine(_folder: str) -> None:
    clock = _OwnClock()
    own_time.now, time.sleep = clock.now, clock.sleep  # type: ignore[assignment]
    # Deno refuses these too, but its refusal is the end of Pyodide. The rest of a notebook should still run.
    socket.socket.__init__ = _refuse  # type: ignore[method-assign]
    os.system = lambda command: -1
