"""The stop button raises `KeyboardInterrupt` between any two lines. These keep it from leaving a job half done."""

from _thread import RLock
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Lock(RLock):  # type: ignore[misc]
    """As `threading.RLock`, but Stop cannot leave it taken.

    Python 3.14 looks for Stop after each call of a built-in, also of the one that takes the lock in `with lock:`. The
    block has not begun then, so nothing releases the lock: https://github.com/python/cpython/issues/148874.
    """

    def __enter__(self) -> None:  # type: ignore[override]
        [_] = map(self.acquire, [True])  # `map` makes the call while it is unpacked, where Python does not look.


def run_to_the_end(step: Callable[[], object]) -> None:
    """Do a short step that is safe to do twice. If Stop breaks it off, do it again before stopping."""
    try:
        step()
    except KeyboardInterrupt:
        run_to_the_end(step)
        raise


def with_cleanup(action: Callable[[], T], cleanup: Callable[[], object]) -> T:
    """As `try: action()` and `finally: cleanup()`, but Stop cannot break off the cleanup. It may run twice."""
    try:
        try:
            return action()
        finally:
            cleanup()
    except KeyboardInterrupt:
        run_to_the_end(cleanup)
        raise
