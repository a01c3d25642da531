"""A line of progress that appears only when a job takes long, and goes away afterwards."""

from __future__ import annotations

import sys
import time
from typing import Any

from ..engine.shell import running_shell

QUIET_SECONDS = 2.0
SECONDS_BETWEEN_UPDATES = 0.25


class Progress:
    """Use it in a `with`, and call `show` as often as you like. It never writes to stdout, which graders compare."""

    def __init__(self) -> None:
        self._due = time.monotonic() + QUIET_SECONDS
        self._output: Any = None
        self._width = 0

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        if self._output is not None:
            self._output.update({"text/plain": ""}, raw=True)
        elif self._width:
            print("\r" + " " * self._width, end="\r", file=sys.stderr, flush=True)

    def show(self, text: str) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + SECONDS_BETWEEN_UPDATES
        if self._output is not None:
            self._output.update({"text/plain": text}, raw=True)
        elif hasattr(running_shell(), "kernel"):
            self._output = sys.modules["IPython.display"].display({"text/plain": text}, raw=True, display_id=True)
        else:
            self._width = max(self._width, len(text))
            print("\r" + text.ljust(self._width), end="", file=sys.stderr, flush=True)
