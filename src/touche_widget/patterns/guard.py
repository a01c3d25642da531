"""Calling a user's function so that nothing it does can hang or flood the notebook.

The function runs on a thread of its own, which works on every platform and from any thread. Past its time it is
interrupted; if it is asleep or waiting, it is left behind, and ends when it wakes. Only a single endless operation
inside Python itself, such as `sum(itertools.count())`, cannot be stopped this way. This is no sandbox.
"""

from __future__ import annotations

import contextvars
import math
import numbers
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from functools import partial
from types import FrameType
from typing import Any, NamedTuple

from ..engine.errors import BadInput, ToucheError
from .blame import Line, is_users, raised, too_slow, users_line
from .console import Printed, muted

SECONDS_FOR_IMPORTS = 30.0
SECONDS_PER_BATCH = 0.2
_POLL = 0.05  # Short waits keep the notebook's stop button working on Windows.


class Guarded(NamedTuple):
    """How a guarded call went. Unless `error` is `None`, there is no `value`."""

    value: Any
    error: ToucheError | None
    printed: str
    line: Line | None = None
    exception: BaseException | None = None
    timed_out: bool = False
    seconds: float = 0.0


def guarded(function: Callable[..., Any], *arguments: Any, time_limit: float | None = 1.0) -> Guarded:
    """Call `function(*arguments)`, and report an exception or a time-out instead of suffering it.

    >>> guarded(print, "hello").printed
    'hello\\n'
    >>> guarded(lambda number: 1 / number, 0).error.fields["kind"]
    'ZeroDivisionError'
    """
    return guarded_batch([partial(_apply, function, arguments)], time_limit)[0]


def guarded_batch(jobs: Iterable[Callable[[], Any]], time_limit: float | None) -> list[Guarded]:
    """Guard the first job, and as many of the next as fit in a moment. The time limit is for each.

    On a busy computer, starting a thread takes longer than most detectors do.
    """
    batch = _Batch(jobs, checked_time_limit(time_limit))
    thread = threading.Thread(target=contextvars.copy_context().run, args=(batch.run,), daemon=True)
    try:
        try:
            thread.start()
        except RuntimeError:  # Python in the browser has no threads.
            batch.run_traced()
        else:
            batch.supervise(thread)
    except KeyboardInterrupt:
        batch.stop(thread)
        raise
    return [call.outcome(batch.limit) for call in batch.calls]


def checked_time_limit(time_limit: object) -> float:
    """A time limit in seconds; `None` is no limit."""
    if time_limit is None:
        return math.inf
    if isinstance(time_limit, bool) or not isinstance(time_limit, numbers.Real) or not float(time_limit) > 0:
        raise BadInput(
            "bad_guard_time", "time_limit is a number of seconds above 0, or None, not {value!r}.", value=time_limit
        )
    return float(time_limit)


def _apply(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    return function(*arguments)


class _OutOfTime(BaseException):
    """Ends a call that took too long."""


class _Interrupt(_OutOfTime):
    """Sent to the call's thread, where it is created. It has the next line raise too, to get past a bare `except:`."""

    def __init__(self) -> None:
        frame: FrameType | None = sys._getframe(1)
        while frame is not None and frame.f_globals is not globals():
            if is_users(frame):
                frame.f_trace = _raise_at_line
            frame = frame.f_back
        sys.settrace(lambda *_: None)


def _raise_at_line(_frame: FrameType, event: str, _argument: object) -> Any:
    if event == "line":
        raise _OutOfTime
    return _raise_at_line


class _Call:
    def __init__(self) -> None:
        self.started = time.perf_counter()
        self.seconds: float | None = None  # until it has ended
        self.printed = Printed()
        self.value: Any = None
        self.exception: BaseException | None = None
        self.stopped_in: list[tuple[FrameType, int]] | None = None

    def outcome(self, limit: float) -> Guarded:
        exception, printed, seconds = self.exception, self.printed.text, self.seconds or 0.0
        if exception is None and self.stopped_in is None:
            return Guarded(self.value, None, printed, seconds=seconds)
        line = users_line(self.stopped_in or traceback.walk_tb(getattr(exception, "__traceback__", None)))
        if exception is None or self.stopped_in is not None or isinstance(exception, _OutOfTime):
            return Guarded(None, too_slow(limit, line), printed, line, timed_out=True, seconds=limit)
        return Guarded(None, raised(exception, line), printed, line, exception, seconds=seconds)


class _Batch:
    def __init__(self, jobs: Iterable[Callable[[], Any]], limit: float) -> None:
        self.jobs = jobs
        self.limit = limit
        self.calls: list[_Call] = []
        self.stopped = False
        self.interrupting = threading.Lock()

    def run(self) -> None:
        for job in self.jobs:
            call = _Call()
            with muted(call.printed):
                try:
                    self.calls.append(call)
                    self._attempt(job, call)
                except _OutOfTime:  # It came just as the call ended.
                    call.seconds = self.limit
            if self.stopped or time.perf_counter() - self.calls[0].started > min(SECONDS_PER_BATCH, self.limit):
                return

    def _attempt(self, job: Callable[[], Any], call: _Call) -> None:
        try:
            call.value = job()
        except BaseException as exception:
            call.exception = exception
        with self.interrupting:
            call.seconds = time.perf_counter() - call.started

    def run_traced(self) -> None:
        """Run on this thread, and look at the clock before each step of the user's code."""

        def watch_clock(frame: FrameType, _event: str, _argument: object) -> Any:
            if not is_users(frame):
                return None
            if time.perf_counter() - self.calls[-1].started > self.limit:
                raise _OutOfTime
            frame.f_trace_opcodes = True  # A loop on one line never comes to a new line.
            return watch_clock

        before = sys.gettrace()
        sys.settrace(watch_clock)
        try:
            self.run()
        finally:
            sys.settrace(before)

    def supervise(self, thread: threading.Thread) -> None:
        """Wait for the end of the batch, or stop the call whose time runs out."""
        importing = 0.0
        while thread.is_alive():
            before = time.perf_counter()
            thread.join(min(_POLL, self.limit))
            call = self.calls[-1] if self.calls else None
            frame = sys._current_frames().get(thread.ident or 0)
            if call is None or frame is None or call.seconds is not None:
                continue
            stack, now = list(traceback.walk_stack(frame))[::-1], time.perf_counter()
            # A first `import scipy` may take seconds, and breaking it off would leave it half loaded.
            if importing < SECONDS_FOR_IMPORTS and any("<frozen importlib" in f.f_code.co_filename for f, _ in stack):
                importing += now - before
            elif now - call.started > self.limit + importing and call.seconds is None:
                call.stopped_in = stack
                self.stop(thread)
                return

    def stop(self, thread: threading.Thread) -> None:
        self.stopped = True
        for _ in range(3):
            if not thread.is_alive():
                return
            import ctypes  # Python in the browser may lack it, and never gets here.

            with self.interrupting:
                if self.calls and self.calls[-1].seconds is None:
                    ident = ctypes.c_ulong(thread.ident or 0)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_Interrupt))
            thread.join(_POLL)
