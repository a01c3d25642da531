"""Telling when a call has had its own time or its memory. An import does not count, and neither does a pause."""

from __future__ import annotations

import gc
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from . import own_time
from .calls import LAPS, Call, Stopped, current_call, notice_every_lap
from .lines import is_users

# A first `import scipy` may take seconds, and breaking it off would leave it half loaded.
SECONDS_FOR_IMPORTS = 30.0
# An endless loop that appends would take gigabytes before its time is up. This is about 40 MB.
OBJECTS_PER_SECOND = 600_000
POLL = 0.05  # Short waits also keep the notebook's stop button working on Windows.
# A look at the clock costs ten laps of a simple loop. So while laps are quick, some go by without one.
QUICK_SECONDS = 0.002
MOST_LAPS_WITHOUT_A_LOOK = 15
_laps_without_a_look = 0


class _Appetite:
    """How many more objects there are than when a call was first looked at."""

    def __init__(self, limit: float) -> None:
        self._most = OBJECTS_PER_SECOND * max(1, limit)
        self._objects = self._modules = 0

    def is_too_great(self) -> bool:
        objects = sys.getallocatedblocks()
        if self._modules != len(sys.modules):
            self._objects, self._modules = objects, len(sys.modules)
        return objects - self._objects > self._most


class _Collector:
    """Python's garbage collector. Now and then it goes through everything in the notebook, and all threads wait."""

    def __init__(self) -> None:
        self._ended = self._due = 0
        self.has_run()

    def has_run(self) -> bool:
        """Has such a round ended since the last look, or begun? As it begins, the count towards the next one drops."""
        ended, due = self._ended, self._due
        self._ended, self._due = gc.get_stats()[-1]["collections"], gc.get_count()[-1]
        return self._ended > ended or self._due < due


class OutsideClock:
    """Watches calls from another thread, which looks every `interval` seconds.

    `waited` is how long the two threads have waited for a core so far, if the system tells.
    """

    def __init__(self, limit: float, waited: float | None) -> None:
        self.limit, self.interval = limit, min(POLL, limit / 4)
        self._appetite = _Appetite(limit)
        self._collector = _Collector()
        self._call: Call | None = None
        self._wall, self._cpu = time.perf_counter(), time.process_time()
        self._waited = waited or 0.0
        self._worked = self._slept = self._importing = 0.0

    def look(self, call: Call, frame: FrameType, waited: float | None) -> None:
        """Time the call out if it has to end."""
        now, cpu_now = time.perf_counter(), time.process_time()
        if call is not self._call:
            self._call, self._worked, self._slept, self._appetite = call, 0.0, 0.0, _Appetite(self.limit)
        wall = now - max(self._wall, call.started)
        if self._collector.has_run():
            wall = min(wall, self.interval)
        worked = min(cpu_now - self._cpu, wall)
        if waited is None:
            slept = own_time.estimated_sleep(wall, worked)
        else:
            # A wait is told only when it is over, so this is below 0 if an earlier look took a wait for sleep.
            slept, self._waited = wall - worked - (waited - self._waited), waited
        self._wall, self._cpu = now, cpu_now
        if self._importing < SECONDS_FOR_IMPORTS and _is_importing(call, frame):
            self._importing += wall
            return
        self._worked += worked
        self._slept = max(0.0, self._slept + min(slept, self.interval))  # If this thread overslept, all stood still.
        is_late = self._worked + self._slept > self.limit
        if is_late or self._appetite.is_too_great():
            call.time_out(frame, for_memory=not is_late)


class InsideClock:
    """Where there are no threads, the call itself has to `look` at the clock."""

    def __init__(self, call: Call, limit: float) -> None:
        self.call, self.limit = call, limit
        self._start = self._looked = self._weighed = call.started
        self._appetite = _Appetite(limit)
        self._pause = 0.0  # the longest time between two looks, which is not counted
        self._modules = len(sys.modules)
        self._let_by(0)

    def _let_by(self, laps: int) -> None:
        global _laps_without_a_look
        self._laps = _laps_without_a_look = laps

    def look(self) -> None:
        now = own_time.now()
        is_quick = now - self._looked < QUICK_SECONDS
        if now - self._looked > self._pause:
            self._pause = now - self._looked
        self._looked = now
        if now - self._weighed > POLL and not self.call.timed_out:
            self._weighed = now
            if self._appetite.is_too_great():
                self.call.time_out(sys._getframe(), for_memory=True)
        if now - self._start - self._pause <= self.limit and not self.call.timed_out:
            self._let_by(min(self._laps + 1, MOST_LAPS_WITHOUT_A_LOOK) if is_quick else 0)
            return
        self._let_by(0)
        frame = sys._getframe(1)
        imported = len(sys.modules) != self._modules or _is_importing(self.call, frame)
        if imported and not self.call.timed_out and now - self.call.started < SECONDS_FOR_IMPORTS:
            self._start, self._pause, self._modules = now, 0.0, len(sys.modules)
            return
        self.call.time_out(frame)
        raise Stopped


def _is_importing(call: Call, frame: FrameType) -> bool:
    return any(place.f_code.co_filename.startswith("<frozen importlib") for place, _ in call.stack(frame))


def look_at_clock() -> None:
    """End the current call if it has to keep its own time, and is late."""
    call = current_call()
    if call is not None and call.look_at_clock is not None:
        call.look_at_clock()


if sys.version_info >= (3, 12):
    _NAME = "touche time limit"

    @contextmanager
    def looking_at_clock() -> Iterator[None]:
        """In this block, the user's code looks at the clock as its loops go round and its functions are called."""
        monitoring, events = sys.monitoring, sys.monitoring.events
        holders = [monitoring.get_tool(tool) for tool in range(6)]
        if _NAME in holders:
            yield
            return
        tool = next(tool for tool in (4, 3, 2, 1, 0, 5) if holders[tool] is None)  # 3 and 4 are reserved for nobody.
        monitoring.use_tool_id(tool, _NAME)
        try:
            monitoring.register_callback(tool, events.JUMP, _on_event)
            monitoring.register_callback(tool, events.PY_START, _on_event)
            monitoring.set_events(tool, events.JUMP | events.PY_START)
            yield
        finally:
            monitoring.set_events(tool, 0)
            monitoring.free_tool_id(tool)

    def _on_event(code: CodeType, *_offsets: int) -> Any:
        global _laps_without_a_look
        if _laps_without_a_look:
            _laps_without_a_look -= 1
            return None
        if not is_users(code.co_filename):
            return sys.monitoring.DISABLE
        return look_at_clock()

else:

    @contextmanager
    def looking_at_clock() -> Iterator[None]:
        """In this block, the user's code looks at the clock at each line."""
        before = sys.gettrace()
        sys.settrace(_on_line)
        try:
            yield
        finally:
            sys.settrace(before)

    def _on_line(frame: FrameType, event: str, _argument: object) -> Any:
        if event == "call":
            if not is_users(frame.f_code.co_filename):
                return None
            notice_every_lap(frame)
        elif event in LAPS:
            look_at_clock()
        return frame.f_trace or _on_line
