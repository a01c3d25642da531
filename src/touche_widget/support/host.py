"""What the host offers: IPython, a notebook's kernel, threads. No other file asks."""

from __future__ import annotations

import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any

IN_BROWSER = sys.platform == "emscripten"
"""Python in a browser (Pyodide) has no threads and no processes."""


def running_shell() -> Any:
    """IPython's shell, or `None` outside it. It is found without importing it: a script should not pay for that."""
    ipython = sys.modules.get("IPython")
    return getattr(ipython, "get_ipython", lambda: None)()


def in_notebook() -> bool:
    return getattr(running_shell(), "kernel", None) is not None


def show(bundle: dict[str, Any], name: str, update: bool = False) -> None:
    """Put a MIME bundle in the notebook under a name, or replace the ones that have that name."""
    running_shell().display_pub.publish(bundle, {}, transient={"display_id": name}, update=update)


def displays_as_new_output() -> bool:
    """Is IPython formatting a value as a cell's result or for a plain `display`? Then it may add outputs of its own.

    An `Output` widget or a display handle needs the value as one bundle. IPython does not tell these apart for us.
    """
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if frame.f_code.co_qualname == "DisplayFormatter.format" and (caller := frame.f_back):
            name = caller.f_code.co_name
            return name == "compute_format_data" or (name == "display" and not caller.f_locals.get("display_id"))
    return True


def call_at(event: str, callback: Callable[..., None]) -> None:
    """Have IPython call a function at each event of a kind, such as "post_run_cell"."""
    if in_notebook() and callback not in running_shell().events.callbacks[event]:
        running_shell().events.register(event, callback)


def stop_calling(event: str, callback: Callable[..., None]) -> None:
    if in_notebook() and callback in running_shell().events.callbacks[event]:
        running_shell().events.unregister(event, callback)


def started(thread: threading.Thread) -> bool:
    """Start a thread, unless this host has none."""
    try:
        thread.start()
    except RuntimeError as error:
        if isinstance(error.__context__, KeyboardInterrupt):  # Stop, in the middle of the wait for the thread.
            raise error.__context__ from None
        return False
    return True
