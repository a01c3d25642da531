"""Taking turns at a folder, between threads and between programs. The system frees the lock of a killed program."""

from __future__ import annotations

import contextlib
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from .files import FileProblem
from .interrupts import with_cleanup

SECONDS_TO_WAIT = 5.0

if sys.platform == "win32":
    import msvcrt

    def _open(folder: Path) -> int:
        """Windows cannot lock a folder, so one file stands for all of them."""
        return os.open(Path(tempfile.gettempdir(), "touche.lock"), os.O_CREAT | os.O_RDWR)

    def _set_lock(descriptor: int, locked: bool) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK if locked else msvcrt.LK_UNLCK, 1)

elif sys.platform == "emscripten":

    def _open(folder: Path) -> int:
        raise OSError("Python in a browser has no locks.")

else:
    import fcntl

    def _open(folder: Path) -> int:
        return os.open(folder, os.O_RDONLY)

    def _set_lock(descriptor: int, locked: bool) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if locked else fcntl.LOCK_UN)


def alone_in(folder: Path, action: Callable[[], None]) -> None:
    """Do something while no one else who asks is at work in this folder. Where nothing can be locked, just do it."""
    try:
        descriptor = _open(folder)
    except OSError:
        action()  # If the folder is missing, this says so.
        return

    def work() -> None:
        _wait_for_lock(descriptor, folder)
        action()

    def unlock() -> None:
        with contextlib.suppress(OSError):
            _set_lock(descriptor, False)

    try:
        with_cleanup(work, unlock)
    finally:
        os.close(descriptor)


def _wait_for_lock(descriptor: int, folder: Path) -> None:
    deadline = time.monotonic() + SECONDS_TO_WAIT
    while _is_taken(descriptor):
        if time.monotonic() > deadline:
            raise FileProblem("folder_busy", "Another board is still writing in {folder}.", folder=str(folder))
        time.sleep(0.002)


def _is_taken(descriptor: int) -> bool:
    """Take the lock, unless someone else has it."""
    try:
        _set_lock(descriptor, True)
    except OSError as error:  # Outside Windows, any other error means that this disk has no locks.
        return isinstance(error, BlockingIOError) or sys.platform == "win32"
    return False
