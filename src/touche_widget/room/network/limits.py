"""How much one connection may ask of the room. docs/reference/room.md states these numbers."""

from __future__ import annotations

import contextlib
import socket
import sys
import time

from tornado.iostream import IOStream

LARGEST_MESSAGE = 1000  # bytes
LARGEST_HEADERS = 32_000  # A browser also sends the cookies of other programs on this computer.
MESSAGES_A_SECOND = 10
MESSAGES_AT_ONCE = 60
BYTES_A_SECOND = 8000
BYTES_AT_ONCE = 64_000
RETURNS_A_SECOND = 1  # of one guest, with a new connection
RETURNS_AT_ONCE = 10
OPEN_FILES = 2048
MOST_STRANGERS = 400  # connections that have not joined yet
SECONDS_TO_JOIN = 30
SECONDS_AFTER_A_WRONG_CODE = 0.25
SECONDS_BARRED = 5
SECONDS_BETWEEN_PINGS = 5.0
SECONDS_OF_SILENCE = 15.0


def allow_many_sockets() -> None:
    """macOS starts a program with room for 256 open files, and each guest takes one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, hard))


class Allowance:
    """An amount that is spent, and that grows back at a steady rate."""

    def __init__(self, a_second: float, at_once: float) -> None:
        self._rate, self._most, self._left = a_second, at_once, at_once
        self._since = time.monotonic()

    def spend(self, amount: float = 1) -> bool:
        """Say if there was enough."""
        now = time.monotonic()
        self._left, self._since = min(self._most, self._left + self._rate * (now - self._since)) - amount, now
        return self._left >= 0


class MeteredStream(IOStream):
    """A connection that ends when too much comes in, even if that never adds up to a message."""

    def __init__(self, connection: socket.socket) -> None:
        super().__init__(connection, read_chunk_size=4096)
        self._allowance = Allowance(BYTES_A_SECOND, BYTES_AT_ONCE)
        self.is_flooded = False

    def read_from_fd(self, buf: bytearray | memoryview) -> int | None:
        count = super().read_from_fd(buf)
        self.is_flooded = not self._allowance.spend(count or 0)
        return 0 if self.is_flooded else count  # To tornado, 0 is the end of the stream.
