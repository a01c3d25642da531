"""A still picture under the widget, for a notebook that is opened without its kernel.

It has to be an output of its own: beside the widget in one MIME bundle, Jupyter would never choose it.
The live widget hides it.
"""

from __future__ import annotations

import base64
import threading
import uuid
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from .throttle import Throttle

SECONDS_BETWEEN_UPDATES = 0.5


class Picture:
    """Shows `draw()` in each output of one widget, and keeps it current."""

    def __init__(self, draw: Callable[[], str], lock: threading.RLock) -> None:
        self.name = f"touche-picture-{uuid.uuid4().hex}"
        self._draw = draw
        self._updates = Throttle(self._update, SECONDS_BETWEEN_UPDATES, lock)
        self._shell: Any = None
        self._shown = ""

    def display(self, widget_bundle: tuple[dict[str, Any], dict[str, Any]]) -> None:
        """Display the widget and, in a notebook, the picture."""
        display(widget_bundle[0], metadata=widget_bundle[1], raw=True)  # type: ignore[no-untyped-call]
        shell: Any = get_ipython()
        if getattr(shell, "kernel", None) is None:
            return
        if self._shell is None:
            self._shell = shell
            # A program that runs a notebook stops listening when a cell ends, so the timer would be too late.
            shell.events.register("post_run_cell", self._after_cell)
        self._shown = self._draw()
        self._publish(update=False)

    def changed(self) -> None:
        if self._shell is not None:
            self._updates.later()

    def close(self) -> None:
        if self._shell is not None:
            self._updates.cancel()
            self._shell.events.unregister("post_run_cell", self._after_cell)
            self._shell = None

    def _after_cell(self, _result: object) -> None:
        self._updates.flush()

    def _update(self) -> None:
        if (svg := self._draw()) != self._shown:
            self._shown = svg
            self._publish(update=True)

    def _publish(self, update: bool) -> None:
        source = "data:image/svg+xml;base64," + base64.b64encode(self._shown.encode()).decode()
        data = {"text/html": f'<img class="{self.name}" alt="Touché" src="{source}">', "text/plain": ""}
        self._shell.display_pub.publish(data, {}, transient={"display_id": self.name}, update=update)
