"""A worker, as seen from outside. Nothing that it sends is trusted."""

from __future__ import annotations

import contextlib
import json
import math
import pickle
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias

from ...support.errors import ToucheError
from ...support.files import MEGABYTE
from ...support.interrupts import Lock, run_to_the_end
from .janitor import kill, remove
from .launchers import Launched
from .serving import SECONDS_BETWEEN_PULSES
from .usage import SECONDS_BETWEEN_LOOKS, Usage, megabytes_in

MOST_MEMORY = 2000  # megabytes
MOST_WRITTEN = 500  # megabytes
LONGEST_REPLY = 16  # megabytes
LOOKS_BETWEEN_WEIGHINGS = 5

EndCause: TypeAlias = Literal["late", "stuck", "memory", "disk", "exit", "nonsense", "raised", "stopped"]
_SENTENCES: dict[EndCause, str] = {
    "late": "It had not ended after {amount:g} s.",
    "stuck": "It was stuck in one operation for {amount:g} s.",
    "memory": "It took more than {amount:,} MB of memory.",
    "disk": "It wrote more than {amount:,} MB of files.",
    "exit": "It ended Python itself.",
    "nonsense": "It sent something that is no answer, or that is longer than {amount} MB.",
    "raised": "The program that runs it failed.\n{details}",
    "stopped": "It was stopped.",
}


class WorkerEnded(ToucheError):
    """A worker is gone, for this `cause`."""

    @staticmethod
    def because(cause: EndCause, **fields: object) -> WorkerEnded:
        return WorkerEnded("worker_ended", "{reason}", cause=cause, reason=_SENTENCES[cause].format(**fields))

    @property
    def cause(self) -> str:
        return str(self.fields["cause"])


@dataclass(slots=True)
class _Waiting:
    """A request that has no reply yet. The watch fills in the worker's own time when it first saw or last heard it."""

    seconds: float
    stuck: float
    has_pulse: bool = True
    heard: float = 0.0
    first_seen: tuple[float, float] | None = None  # in the worker's own time, and by the clock


class Worker:
    """A `Nursery` starts it. One thread at a time may `ask`, and any may `close` it, which also deletes its `folder`.

    `python` is the version that it runs, such as `(3, 14)`. Only one that `has_limits` is held to memory and disk.
    """

    def __init__(self, process: Launched, folder: Path, has_limits: bool, on_end: Callable[[Worker], None]) -> None:
        self.pid, self.folder, self.python = process.pid, folder, (0, 0)
        self._process, self._has_limits, self._on_end = process, has_limits, on_end
        self._usage, self._given = Usage(self.pid), megabytes_in(folder)
        self._waiting: _Waiting | None = None
        self._reason: WorkerEnded | None = None
        self._ending, self._ended = Lock(), threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_alive(self) -> bool:
        return self._reason is None

    def wait_for_start(self, seconds: float) -> None:
        major, minor = self._exchange(b"", _Waiting(seconds, math.inf))
        self.python = major, minor

    def ask(self, *request: object, seconds: float, stuck: float = math.inf) -> Any:
        """What the program's `answer(*request)` returns, as JSON carries it. Or else it raises `WorkerEnded`.

        The worker may take `seconds` of its own time, of which `stuck` in one operation that Python cannot interrupt.
        """
        data = pickle.dumps(request, protocol=5)
        return self._exchange(len(data).to_bytes(8, "big") + data, _Waiting(seconds, stuck))

    def close(self) -> None:
        run_to_the_end(lambda: self._end(WorkerEnded.because("stopped")))

    def _exchange(self, data: bytes, waiting: _Waiting) -> Any:
        self._waiting = waiting
        try:
            self._process.requests.write(data)
            self._process.requests.flush()
            value = _value_in(self._next_line(waiting, is_first=not data))
        except WorkerEnded as reason:
            self._end(reason)
        except (OSError, ValueError):  # A pipe is closed.
            self._end(WorkerEnded.because("exit"))
        except BaseException:  # After Stop, this reply would be taken for that of the next request.
            self.close()
            raise
        else:
            self._waiting = None
            return value
        assert self._reason is not None
        raise self._reason.with_traceback(None) from None

    def _next_line(self, waiting: _Waiting, is_first: bool) -> bytes:
        while line := self._process.replies.readline(LONGEST_REPLY * MEGABYTE):
            # Before the first reply, a start-up script of this Python may have printed something.
            if line.startswith(b"{") or not (is_first or line == b"\n"):
                return line
            waiting.has_pulse = True
        raise WorkerEnded.because("exit")

    def _watch(self) -> None:
        looks = 0
        while not self._ended.wait(SECONDS_BETWEEN_LOOKS):
            looks += 1
            waiting = self._waiting
            self._usage.look(count_sleep=waiting is not None and waiting.first_seen is not None)
            reason = self._lateness(waiting) if waiting is not None and waiting is self._waiting else None
            if reason is None and self._has_limits:
                reason = self._excess(weigh_folder=looks % LOOKS_BETWEEN_WEIGHINGS == 0)
            if reason is not None:
                self._end(reason)

    def _lateness(self, waiting: _Waiting) -> WorkerEnded | None:
        own, now = self._usage.seconds, time.monotonic()
        waiting.first_seen = waiting.first_seen or (own, now)
        if waiting.has_pulse:
            waiting.has_pulse, waiting.heard = False, own
        # The own time is an estimate, but it cannot be more than the time that has passed.
        if min(own - waiting.first_seen[0], now - waiting.first_seen[1]) > waiting.seconds:
            return WorkerEnded.because("late", amount=waiting.seconds)
        if own - waiting.heard > waiting.stuck + 2 * SECONDS_BETWEEN_PULSES:
            return WorkerEnded.because("stuck", amount=waiting.stuck)
        return None

    def _excess(self, weigh_folder: bool) -> WorkerEnded | None:
        if self._usage.megabytes > MOST_MEMORY:
            return WorkerEnded.because("memory", amount=MOST_MEMORY)
        if weigh_folder and megabytes_in(self.folder) - self._given > MOST_WRITTEN:
            return WorkerEnded.because("disk", amount=MOST_WRITTEN)
        return None

    def _end(self, reason: WorkerEnded) -> None:
        with self._ending:
            if self._ended.is_set():
                return
            if self._reason is None:
                self._reason = reason
                kill(self.pid)
                self._on_end(self)
                with contextlib.suppress(OSError):
                    self._process.wait()
            for pipe in (self._process.requests, self._process.replies):
                with contextlib.suppress(OSError):
                    pipe.close()
            remove(self.folder)
            self._ended.set()


def _value_in(line: bytes) -> Any:
    with contextlib.suppress(ValueError, RecursionError):
        match json.loads(line):
            case {"value": value}:
                return value
            case {"raised": str(details)}:
                raise WorkerEnded.because("raised", details=details[-2000:].strip())
    raise WorkerEnded.because("nonsense", amount=LONGEST_REPLY)
