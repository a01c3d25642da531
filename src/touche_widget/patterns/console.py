"""Keeps one thread's `print`, `display` and `input` away from the notebook, while all other threads go on as usual."""

from __future__ import annotations

import builtins
import io
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ..engine.shell import running_shell

MOST_PRINTED = 2000


class AskedForInput(BaseException):
    """Raised by `input()` in a muted thread. It is no `Exception`, so that a loop that asks again ends too."""


class Printed(io.TextIOBase):
    """The start of what was printed."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) < MOST_PRINTED:
            self.text += text[: MOST_PRINTED - len(self.text)]
        return len(text)


_muted: dict[int, Printed] = {}
_lock = threading.Lock()


class _Stream:
    def __init__(self, original: Any) -> None:
        self.original = original

    def write(self, text: str) -> Any:
        stream = _muted.get(threading.get_ident(), self.original)
        return len(text) if stream is None else stream.write(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        if threading.get_ident() not in _muted and self.original is not None:
            self.original.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.original, name)


class _Input:
    def __init__(self, original: Any) -> None:
        self.original = original

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if threading.get_ident() in _muted:
            raise AskedForInput
        return self.original(*args, **kwargs)


_PLACES = ((sys, "stdout", _Stream), (sys, "stderr", _Stream), (builtins, "input", _Input))
# Python 3.11's print() holds no reference to sys.stdout, so a stand-in that another thread is using must stay alive.
_stand_ins: dict[str, list[Any]] = {name: [] for _, name, _ in _PLACES}
_KEPT = 8


@contextmanager
def muted(printed: Printed) -> Iterator[None]:
    """Send this thread's prints to `printed`, and refuse its `input()`."""
    thread = threading.get_ident()
    outer = _muted.get(thread)
    try:
        with _lock:
            _muted[thread] = printed
            _put_in_stand_ins()
        with _without_display():
            yield
    finally:
        with _lock:
            _muted.pop(thread, None)
            if outer is not None:
                _muted[thread] = outer
            if not _muted:
                _take_out_stand_ins()


@contextmanager
def _without_display() -> Iterator[None]:
    """A Jupyter kernel lets each thread filter its own `display` calls."""
    publisher: Any = getattr(running_shell(), "display_pub", None)
    if not hasattr(publisher, "register_hook"):
        yield
        return
    publisher.register_hook(_drop)
    try:
        yield
    finally:
        publisher.unregister_hook(_drop)


def _drop(_message: object) -> None:
    return None


def _put_in_stand_ins() -> None:
    for module, name, kind in _PLACES:
        current, kept = getattr(module, name), _stand_ins[name]
        if not isinstance(current, kind):
            if not kept or kept[-1].original is not current:
                kept[:] = [*kept[-_KEPT:], kind(current)]
            setattr(module, name, kept[-1])


def _take_out_stand_ins() -> None:
    for module, name, kind in _PLACES:
        if isinstance(current := getattr(module, name), kind):
            setattr(module, name, current.original)
