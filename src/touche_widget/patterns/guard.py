"""Calling a user's function so that nothing it does can hang or flood the notebook.

The function runs on a thread of its own, which works on every platform and from any thread. Past its time it is
interrupted; if it is asleep or waiting, it is left behind, and ends when it wakes. Only a single endless operation
inside Python itself, such as `sum(itertools.count())`, cannot be stopped this way. This is no sandbox.
"""

from __future__ import annotations

import contextvars
import linecache
import math
import numbers
import sys
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from ..engine.errors import BadInput, ToucheError
from ..engine.messages import Message
from .console import AskedForInput, Printed, muted

SECONDS_FOR_IMPORTS = 30.0
_POLL = 0.05
_LIBRARIES = (
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
    str(Path(__file__).parents[1]),
    "<frozen",
)


class Line(NamedTuple):
    """A line of the user's code."""

    number: int
    source: str
    function: str


class Guarded(NamedTuple):
    """How a guarded call went. Unless `error` is `None`, there is no `value`."""

    value: Any
    error: ToucheError | None
    printed: str
    line: Line | None = None
    exception: BaseException | None = None
    timed_out: bool = False


def guarded(function: Callable[..., Any], *arguments: Any, time_limit: float | None = 1.0) -> Guarded:
    """Call `function(*arguments)`, and report an exception or a time-out instead of suffering it.

    >>> guarded(print, "hello").printed
    'hello\\n'
    >>> guarded(lambda number: 1 / number, 0).error.fields["kind"]
    'ZeroDivisionError'
    """
    seconds = checked_time_limit(time_limit)
    call = _Call(function, arguments)
    thread = threading.Thread(target=contextvars.copy_context().run, args=(call.run,), daemon=True)
    try:
        thread.start()
    except RuntimeError:  # Python in the browser has no threads.
        return call.run_traced(seconds)
    try:
        stack = call.wait(thread, seconds)
    except KeyboardInterrupt:
        call.stop(thread)
        raise
    if stack is None:
        return call.outcome(seconds)
    call.stop(thread)
    return _timed_out(_users_line(stack), seconds, call.printed.text)


def checked_time_limit(time_limit: object) -> float:
    """A time limit in seconds; `None` is no limit."""
    if time_limit is None:
        return math.inf
    if isinstance(time_limit, bool) or not isinstance(time_limit, numbers.Real) or not float(time_limit) > 0:
        raise BadInput(
            "bad_guard_time", "time_limit is a number of seconds above 0, or None, not {value!r}.", value=time_limit
        )
    return float(time_limit)


class _OutOfTime(BaseException):
    """Ends a call that took too long."""


class _Interrupt(_OutOfTime):
    """Sent to the call's thread, where it is created. It has the next line raise too, to get past a bare `except:`."""

    def __init__(self) -> None:
        frame: FrameType | None = sys._getframe(1)
        while frame is not None and frame.f_code is not _Call.attempt.__code__:
            frame.f_trace = _raise_at_line
            frame = frame.f_back
        sys.settrace(lambda *_: None)


def _raise_at_line(_frame: FrameType, event: str, _argument: object) -> Any:
    if event == "line":
        raise _OutOfTime
    return _raise_at_line


class _Call:
    def __init__(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        self.function = function
        self.arguments = arguments
        self.printed = Printed()
        self.value: Any = None
        self.exception: BaseException | None = None
        self.running = True
        self.interrupting = threading.Lock()

    def run(self) -> None:
        with muted(self.printed):
            try:
                self.attempt()
            except _OutOfTime as late:
                self.running, self.exception = False, late

    def attempt(self) -> None:
        try:
            self.value = self.function(*self.arguments)
        except BaseException as exception:
            self.exception = exception
        with self.interrupting:
            self.running = False

    def run_traced(self, seconds: float) -> Guarded:
        """Run on this thread, and look at the clock before each line."""
        deadline, before = time.monotonic() + seconds, sys.gettrace()

        def watch_clock(frame: FrameType, _event: str, _argument: object) -> Any:
            if frame.f_code.co_filename.startswith(_LIBRARIES):
                return None
            if time.monotonic() > deadline:
                raise _OutOfTime
            return watch_clock

        sys.settrace(watch_clock)
        try:
            self.run()
        finally:
            sys.settrace(before)
        return self.outcome(seconds)

    def wait(self, thread: threading.Thread, seconds: float) -> list[tuple[FrameType, int]] | None:
        """Wait for the end of the call. If its time runs out first, give the frames that it is in."""
        deadline, allowance = time.monotonic() + seconds, SECONDS_FOR_IMPORTS
        while True:
            # Short waits keep the notebook's stop button working on Windows.
            started = time.monotonic()
            thread.join(min(_POLL, seconds))
            frame = sys._current_frames().get(thread.ident or 0)
            if frame is None or not thread.is_alive():
                return None
            stack = list(traceback.walk_stack(frame))[::-1]
            # A first `import scipy` may take seconds, and breaking it off would leave it half loaded.
            if allowance > 0 and any("importlib._bootstrap" in f.f_code.co_filename for f, _ in stack):
                waited = time.monotonic() - started
                deadline, allowance = deadline + waited, allowance - waited
            elif time.monotonic() > deadline and self.running:
                return stack

    def stop(self, thread: threading.Thread) -> None:
        import ctypes  # Python in the browser may lack it, and never gets here.

        for _ in range(3):
            with self.interrupting:
                if self.running:
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        ctypes.c_ulong(thread.ident or 0), ctypes.py_object(_Interrupt)
                    )
            thread.join(_POLL)

    def outcome(self, seconds: float) -> Guarded:
        exception, printed = self.exception, self.printed.text
        if exception is None:
            return Guarded(self.value, None, printed)
        line = _users_line(traceback.walk_tb(exception.__traceback__))
        if isinstance(exception, _OutOfTime):
            return _timed_out(line, seconds, printed)
        return Guarded(None, _raised(exception, line), printed, line, exception)


def _users_line(stack: Iterable[tuple[FrameType, int | None]]) -> Line | None:
    """The innermost line that the user wrote, as opposed to those of numpy or Python that it called."""
    for frame, number in reversed(list(stack)):
        file = frame.f_code.co_filename
        if not file.startswith(_LIBRARIES) and "site-packages" not in file:
            number = number or frame.f_code.co_firstlineno
            return Line(number, linecache.getline(file, number, frame.f_globals).strip()[:200], frame.f_code.co_name)
    return None


def _where(line: Line | None) -> Message:
    if line is None:
        return Message("guard_no_line", "in the call itself")
    if not line.source:
        return Message("guard_line_number", "at line {number}", number=line.number)
    return Message("guard_line", "at line {number} (`{source}`)", number=line.number, source=line.source)


def _timed_out(line: Line | None, seconds: float, printed: str) -> Guarded:
    error = ToucheError(
        "guard_timed_out",
        "No answer after {seconds:g} s; it was stopped {where}.",
        seconds=seconds,
        where=_where(line),
    )
    return Guarded(None, error, printed, line, timed_out=True)


def _raised(exception: BaseException, line: Line | None) -> ToucheError:
    if isinstance(exception, AskedForInput):
        return ToucheError("guard_input", "input() was called {where}, but nobody can answer here.", where=_where(line))
    try:
        text: object = exception if isinstance(exception, ToucheError) else str(exception)[:300]
    except Exception:
        text = "?"
    return ToucheError(
        "guard_raised", "{kind} {where}: {text}", kind=type(exception).__name__, where=_where(line), text=text
    )
