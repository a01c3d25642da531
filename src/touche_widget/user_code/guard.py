"""Calling a user's function so that nothing it does can hang, flood or shut down the notebook.

The function runs on a thread of its own. Past its time it is interrupted; if it is asleep or waiting, it is left
behind, and ends when it wakes. Python in the browser has no threads, so there it runs on the caller's, and looks at the
clock itself. Only a single endless operation inside Python, such as `sum(itertools.count())`, cannot be stopped. The
function has all the rights of its caller: other people's files belong in a worker.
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
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import Any, NamedTuple

from ..support import host
from ..support.errors import BadInput, ToucheError
from ..support.interrupts import Lock
from . import own_time
from .calls import Call, Stopped
from .clocks import POLL, InsideClock, OutsideClock, looking_at_clock
from .lines import UsersLine, is_users, raised, too_greedy, too_slow, users_line
from .output import held_back

SECONDS_PER_BATCH = 0.05  # A batch keeps all its answers, and in this time a function can make 10 MB of them.


class Guarded(NamedTuple):
    """How a guarded call went. Unless `error` is `None`, there is no `value`. `seconds` is its own time."""

    value: Any
    error: ToucheError | None
    printed: str
    line: UsersLine | None = None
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
        if host.started(thread):
            batch.supervise()
        else:
            batch.run_without_thread()
    except BaseException:  # the stop button, or the end of a guarded call that made this one
        batch.stop()
        raise
    return [_outcome(call, batch.limit) for call in batch.calls]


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


def _outcome(call: Call, limit: float) -> Guarded:
    exception, printed, seconds = call.refusal or call.exception, call.printed.text, call.seconds or 0.0
    if call.timed_out and call.refusal is None:
        error = too_greedy(call.line) if call.for_memory else too_slow(limit, call.line)
        return Guarded(None, error, printed, call.line, timed_out=True, seconds=limit)
    if exception is None:
        return Guarded(call.value, None, printed, seconds=seconds)
    line = call.line or users_line(traceback.walk_tb(exception.__traceback__))
    return Guarded(None, raised(exception, line), printed, line, exception, seconds=seconds)


class _Batch:
    def __init__(self, jobs: Iterable[Callable[[], Any]], limit: float) -> None:
        self.jobs = jobs
        self.limit = limit
        self.calls: list[Call] = []
        self._stopped = False
        self._thread = 0
        self._native_threads = [own_time.this_thread()]  # the one that watches, and then the one that calls
        self._interrupting = Lock()
        # Before Python 3.13, a Ctrl-C during Thread.join marks a thread as ended while it still runs.
        self._ended = threading.Event()

    def run(self) -> None:
        self._thread = threading.get_ident()
        self._native_threads.append(own_time.this_thread())
        try:
            with held_back():
                self._make_calls(own_clock=False)
        finally:
            self._ended.set()

    def run_without_thread(self) -> None:
        self._ended.set()
        with held_back(), looking_at_clock():
            self._make_calls(own_clock=self.limit < math.inf)
        if self.calls and isinstance(self.calls[-1].exception, KeyboardInterrupt):
            raise self.calls[-1].exception

    def _make_calls(self, own_clock: bool) -> None:
        stopwatch = own_time.Stopwatch(watcher=self._native_threads[0])
        for job in self.jobs:
            call = Call()
            call.look_at_clock = InsideClock(call, self.limit).look if own_clock else None
            with suppress(Stopped):  # It may come just as the call ends.
                with self._interrupting:
                    if self._stopped:
                        return
                    self.calls.append(call)
                stopwatch.start()
                call.run(job)
                with self._interrupting:
                    call.seconds = stopwatch.seconds()
            call.look_at_clock = None
            if call.timed_out:
                call.value = call.exception = None  # Its frames may hold a list that grew without end.
            late = own_time.now() - self.calls[0].started > min(SECONDS_PER_BATCH, self.limit)
            if late or isinstance(call.exception, KeyboardInterrupt):
                return

    def supervise(self) -> None:
        """Wait for the end of the batch, or stop the call whose time runs out."""
        clock = OutsideClock(self.limit, own_time.waited_for_core(self._native_threads))
        while not self._ended.wait(clock.interval):
            waited = own_time.waited_for_core(self._native_threads)
            with self._interrupting:
                if (frame := self._running_frame()) is not None:
                    clock.look(self.calls[-1], frame, waited)
                    self._stopped = self.calls[-1].timed_out
            if self._stopped:
                self.stop()
                return

    def stop(self) -> None:
        self._stopped = True
        for _ in range(3):
            if self._ended.is_set():
                return
            self._interrupt()
            self._ended.wait(POLL)

    def _running_frame(self) -> FrameType | None:
        return sys._current_frames().get(self._thread) if self.calls and self.calls[-1].seconds is None else None

    def _interrupt(self) -> None:
        import ctypes  # Python in the browser may lack it, and never gets here.

        for tries_left in reversed(range(100)):
            with self._interrupting:
                if (frame := self._running_frame()) is None:
                    return
                if not (tries_left and _handles_a_lock(frame)):
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._thread), ctypes.py_object(Stopped))
                    return
            time.sleep(0.001)


def _handles_a_lock(frame: FrameType) -> bool:
    """An exception just as a library takes a lock would leave it taken, and hang the next one who logs."""
    code = frame.f_code
    return not is_users(code.co_filename) and any("lock" in name.lower() for name in code.co_names)
