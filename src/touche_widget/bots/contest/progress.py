"""A progress bar that needs no widget: an updated display in a notebook, and a line of text elsewhere."""

from __future__ import annotations

import sys
import time
from typing import Any

from ...engine.shell import running_shell

_WIDTH = 30


class Progress:
    """Shows how many of the games are played."""

    def __init__(self, total: int, shown: bool) -> None:
        self._total, self._shown = total, shown
        self._started = self._drawn = time.monotonic()
        self._display: Any = None
        self._in_place = sys.stderr is not None and sys.stderr.isatty()
        if shown and hasattr(running_shell(), "kernel"):
            self._display = sys.modules["IPython.display"].display(self._bundle(0), raw=True, display_id=True)
        elif self._in_place:
            self._draw(0)

    def update(self, played: int) -> None:
        # A log file gets a line for each update, so it gets fewer.
        if time.monotonic() - self._drawn > (0.2 if self._display or self._in_place else 15):
            self._draw(played)

    def finish(self, played: int) -> None:
        self._draw(played, last=True)

    def _draw(self, played: int, last: bool = False) -> None:
        self._drawn = time.monotonic()
        if self._display is not None:
            self._display.update(self._bundle(played), raw=True)
        elif self._shown:
            start, end = ("\r", "\n" * last) if self._in_place else ("", "\n")
            print(start + self._bundle(played)["text/plain"], end=end, file=sys.stderr, flush=True)

    def _bundle(self, played: int) -> dict[str, str]:
        minutes, seconds = divmod(int(time.monotonic() - self._started), 60)
        text = f"{played:,} of {self._total:,} games, {minutes}:{seconds:02}"
        return {
            "text/plain": f"[{'#' * (_WIDTH * played // self._total):.<{_WIDTH}}] {text}",
            "text/html": f'<progress value="{played}" max="{self._total}" style="width:20em"></progress> {text}',
        }
