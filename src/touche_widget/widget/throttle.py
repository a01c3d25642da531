"""Doing something often enough to look live, but not so often that Jupyter drops messages."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable


class Throttle:
    """Runs an action at most once in each interval, and always once more after the last wish for it."""

    def __init__(self, action: Callable[[], None], interval: float, lock: threading.RLock) -> None:
        self._action = action
        self._interval = interval
        self._lock = lock
        self._last = -math.inf
        self._due = False
        self._timer: threading.Timer | None = None

    def now(self) -> None:
        with self._lock:
            self._due = False
            try:
                self._action()
            finally:
                self._last = time.monotonic()

    def soon(self) -> None:
        """At once if the interval has passed, or else when it has."""
        with self._lock:
            wait = self._last + self._interval - time.monotonic()
            self.now() if wait <= 0 else self._after(wait)

    def later(self) -> None:
        """After one interval, to stay out of the way of what is happening now."""
        with self._lock:
            self._after(self._interval)

    def flush(self) -> None:
        """Catch up, if anything is waiting."""
        with self._lock:
            if self._due:
                self.now()

    def cancel(self) -> None:
        self._due = False

    def _after(self, wait: float) -> None:
        self._due = True
        if self._timer is not None and self._timer.is_alive():
            return
        self._timer = threading.Timer(wait, self._ring)
        self._timer.daemon = True
        try:
            self._timer.start()
        except RuntimeError:  # Python in a browser (JupyterLite) has no threads.
            self._timer = None
            self.now()

    def _ring(self) -> None:
        with self._lock:
            self._timer = None
            if self._due:
                self.soon()
