"""The two ways to get a process: run a program, or have a running one copy itself."""

from __future__ import annotations

import os
import socket
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from ...support.interrupts import Lock
from .janitor import kill
from .scratch import APART


class Launched(NamedTuple):
    """A process and its two pipes. Once it is killed, `wait` returns when it is gone."""

    pid: int
    requests: BinaryIO
    replies: BinaryIO
    wait: Callable[[], object]


def spawn(command: Sequence[str], environment: Mapping[str, str], folder: Path) -> Launched:
    """It is a plain subprocess, because the workers of a cluster may not start `multiprocessing` ones."""
    pipe = subprocess.PIPE
    process = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment, cwd=folder, **APART
    )
    return Launched(process.pid, cast(BinaryIO, process.stdin), cast(BinaryIO, process.stdout), process.wait)


class Forker:
    """The outside of the program in `forking`. Several threads may use it."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], folder: Path) -> None:
        self._orders, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._ordering = Lock()
        nowhere = subprocess.DEVNULL
        with theirs:
            self._process = subprocess.Popen(
                command, stdin=theirs.fileno(), stdout=nowhere, stderr=nowhere, env=environment, cwd=folder, **APART
            )
        self.pid = self._process.pid

    def fork(self, folder: Path) -> Launched:
        """Raises `OSError` if the program has ended."""
        (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
        try:
            pid = self._order(b"start " + os.fsencode(folder), [their_requests, their_replies])
        except BaseException:
            os.close(requests)
            os.close(replies)
            raise
        finally:
            os.close(their_requests)
            os.close(their_replies)
        return Launched(
            pid, os.fdopen(requests, "wb"), os.fdopen(replies, "rb"), lambda: self._order(b"wait %d" % pid, [])
        )

    def close(self) -> None:
        if self._process.returncode is None:
            kill(self.pid)
            self._process.wait()
        with self._ordering:
            self._orders.close()

    def _order(self, message: bytes, pipes: list[int]) -> int:
        with self._ordering:
            socket.send_fds(self._orders, [message], pipes)
            if not (reply := self._orders.recv(32)):
                raise ConnectionError("Python ended while it imported the libraries.")
            return int(reply)
