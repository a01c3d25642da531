"""What a worker takes of the computer, as seen from outside: time, memory and disk."""

from __future__ import annotations

import contextlib
import os
import sys
import time
from pathlib import Path
from typing import Any

from ...support.extras import require
from ...support.files import MEGABYTE
from ..own_time import estimated_sleep

SECONDS_BETWEEN_LOOKS = 0.1
SMALLEST_FILE = 16_384  # bytes. An empty file is counted as this much, so that a million of them are noticed too.


class Usage:
    """`seconds` is the time that a process has worked or slept. Waiting for a core does not count."""

    def __init__(self, pid: int) -> None:
        self._psutil, self._pid = require("psutil", "tournament"), pid
        self._process: Any = None
        self.seconds = self.megabytes = self._worked = 0.0
        self._looked = time.monotonic()

    def look(self, count_sleep: bool) -> None:
        """Between requests a worker only waits for the next, so there is no need to `count_sleep`."""
        looked, worked_before = self._looked, self._worked
        self._looked = time.monotonic()
        self._measure()
        # If the look comes very late, the whole computer stood still.
        passed, worked = min(self._looked - looked, 3 * SECONDS_BETWEEN_LOOKS), self._worked - worked_before
        if not count_sleep:
            self.seconds += worked
        elif sys.platform != "linux":
            self.seconds += worked + estimated_sleep(passed, worked)
        else:
            # A process that sleeps a third of its time is found asleep at a third of the looks.
            self.seconds += worked + (passed if self._is_asleep() else 0)

    def _measure(self) -> None:
        with contextlib.suppress(self._psutil.Error):
            process = self._process = self._process or self._psutil.Process(self._pid)
            # On Windows, the python.exe of a virtual environment leaves the work to a child.
            family = [process, *(process.children() if sys.platform == "win32" else ())]
            self.megabytes = sum(member.memory_info().rss for member in family) / MEGABYTE
            self._worked = max(self._worked, sum(sum(member.cpu_times()[:2]) for member in family))

    def _is_asleep(self) -> bool:
        """Is none of its threads running, or waiting for a core (R) or for the disk (D)?"""
        with contextlib.suppress(OSError):
            for thread in Path(f"/proc/{self._pid}/task").iterdir():
                if (thread / "stat").read_bytes().rpartition(b") ")[2][:1] in (b"R", b"D"):
                    return False
        return True


def megabytes_in(folder: Path) -> float:
    size, folders = 0, [str(folder)]
    while folders:
        with contextlib.suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                size += max(entry.stat(follow_symlinks=False).st_size, SMALLEST_FILE)
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
    return size / MEGABYTE
