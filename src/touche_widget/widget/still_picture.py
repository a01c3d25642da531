"""A still picture under the widget, for a notebook that is opened without its kernel.

It has to be an output of its own: beside the widget in one MIME bundle, Jupyter would never choose it.
The live widget hides it.
"""

from __future__ import annotations

import base64
from collections.abc import Callable
from typing import Any

from IPython.display import display

from ..game.changes import Changes
from ..support import host
from .throttle import Throttle

SECONDS_BETWEEN_UPDATES = 0.5


class StillPicture:
    """Shows `draw()` under each output of one widget, and keeps it current."""

    def __init__(
        self, model_id: str, draw: Callable[[], str], changes: Changes, send: Callable[[dict[str, str]], None]
    ) -> None:
        self.name = f"touche-picture-{model_id}"  # anywidget hides that id, and js/connection.js takes it from here
        self._draw, self._send = draw, send
        self._updates = Throttle(self._update, SECONDS_BETWEEN_UPDATES, changes, "post_run_cell")
        self._shown = ""

    def display(self, widget_bundle: Any) -> None:
        """Display the widget and, in a notebook, the picture."""
        display(widget_bundle[0], metadata=widget_bundle[1], raw=True)  # type: ignore[no-untyped-call]
        if host.in_notebook():
            self._publish(self._draw(), update=False)

    def changed(self) -> None:
        if self._shown:
            self._updates.later()

    def close(self) -> None:
        self._shown = ""
        self._updates.cancel()

    def _update(self) -> None:
        if (svg := self._draw()) != self._shown:
            self._publish(svg, update=True)

    def _publish(self, svg: str, update: bool) -> None:
        source = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
        image = f'<img class="{self.name}" alt="Touché" src="{source}">'
        host.show({"text/html": image, "text/plain": ""}, self.name, update)
        if update:  # A page that was reloaded ignores that update, so the front end puts the picture in place.
            self._send({"type": "picture", "html": image})
        self._shown = svg
