"""One running call of a user's function, and how to end it whatever `except:` stands in the way."""

from __future__ import annotations

import dis
import io
import sys
import threading
import traceback
from collections.abc import Callable
from functools import lru_cache
from itertools import takewhile
from types import CodeType, FrameType
from typing import Any, NoReturn

from . import own_time
from .lines import UsersLine, is_users, users_line

MOST_PRINTED = 2000
LINES_TO_CLEAN_UP = 20
LAPS = ("line", "opcode")  # the events by which a trace function sees a loop go round


class Stopped(BaseException):
    """Ends the call on the thread that makes it. If it is caught, the user's next lines raise it again."""

    def __init__(self) -> None:
        if (call := current_call()) is not None:
            call.begin_to_end()


class Printed(io.TextIOBase):
    """The start of what was printed."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) < MOST_PRINTED:
            self.text += text[: MOST_PRINTED - len(self.text)]
        return len(text)


class Call:
    """What is known of a call so far. `seconds` is `None` until it has ended."""

    def __init__(self) -> None:
        self.started = own_time.now()
        self.seconds: float | None = None
        self.printed = Printed()
        self.value: Any = None
        self.exception: BaseException | None = None
        self.timed_out = self.for_memory = False
        self.line: UsersLine | None = None  # where it timed out or was refused
        self.look_at_clock: Callable[[], None] | None = None  # where no other thread does so
        self.refusal: BaseException | None = None
        self._spare_lines: int | None = None
        self._bottom: FrameType | None = None

    def run(self, job: Callable[[], Any]) -> None:
        outer, trace_function = current_call(), sys.gettrace()
        try:
            _thread.call, self._bottom = self, sys._getframe()
            self.value = job()
        except BaseException as exception:
            self.exception = exception
        finally:
            _thread.call, self._bottom = outer, None
            if sys.gettrace() is not trace_function:
                sys.settrace(trace_function)

    def stack(self, top: FrameType) -> list[tuple[FrameType, int]]:
        """The frames of this call and their lines, outermost first."""
        return list(takewhile(lambda place: place[0] is not self._bottom, traceback.walk_stack(top)))[::-1]

    def time_out(self, frame: FrameType, for_memory: bool = False) -> None:
        """Note that the call has to end, with its thread in this frame. It gets less time if it fills the memory."""
        if not self.timed_out:
            self.timed_out, self.for_memory = True, for_memory
            self.line = self.line or users_line(self.stack(frame))

    def refuse(self, reason: BaseException) -> NoReturn:
        """End the call from within. This stays the reason, even if the user's code catches it."""
        if not self.timed_out and self.refusal is None:
            self.refusal, self.line = reason, users_line(self.stack(sys._getframe()))
        self.begin_to_end()
        raise reason

    def begin_to_end(self) -> None:
        """The first time, a few lines may still run, so that a `with` or a `finally` can put back what it changed."""
        self._spare_lines = LINES_TO_CLEAN_UP if self._spare_lines is None else 0
        self.set_tripwires()

    def set_tripwires(self) -> None:
        """Have each of the user's frames in this call raise at its next lines."""
        if current_call() is not self:
            return
        for frame, _ in self.stack(sys._getframe(1)):
            if is_users(frame.f_code.co_filename) and not isinstance(frame.f_trace, _Tripwire):
                frame.f_trace = _Tripwire(self)
        sys.settrace(self._tripwire_for)

    def _tripwire_for(self, frame: FrameType, _event: str, _argument: object) -> _Tripwire | None:
        if not is_users(frame.f_code.co_filename):
            return None
        notice_every_lap(frame)
        return _Tripwire(self)

    def spare_a_line(self) -> bool:
        self._spare_lines = (self._spare_lines or 0) - 1
        return self._spare_lines >= 0


class _Tripwire:
    """A frame's trace function. Python drops one that raises, so as it is dropped, it sets a new one."""

    def __init__(self, call: Call) -> None:
        self.call = call

    def __call__(self, _frame: FrameType, event: str, _argument: object) -> Any:
        if event in LAPS and not self.call.spare_a_line():
            del self  # or the traceback would keep it alive
            raise Stopped
        return self

    def __del__(self) -> None:
        self.call.set_tripwires()


class _ThisThread(threading.local):
    call: Call | None = None


_thread = _ThisThread()


def current_call() -> Call | None:
    """The guarded call that this thread is making."""
    return _thread.call


def notice_every_lap(frame: FrameType) -> None:
    """Python 3.11 tells a trace function of no new line in `while True: pass`, so ask there for each instruction."""
    if sys.version_info < (3, 12) and _jumps_on_the_spot(frame.f_code):
        frame.f_trace_opcodes = True


@lru_cache(maxsize=256)
def _jumps_on_the_spot(code: CodeType) -> bool:
    return any("BACKWARD" in step.opname and step.argval == step.offset for step in dis.get_instructions(code))
