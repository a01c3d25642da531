"""The program that imports everything once, and then makes each worker as a copy of itself. It runs on Linux only.

Its input is a socket. "start FOLDER" comes with the worker's two pipes, and "wait PID" follows the end of a worker.
The reply to both is the worker's process id.
"""

from __future__ import annotations

import contextlib
import gc
import os
import socket
from typing import NoReturn

from .serving import WorkerSetup, imported_program, serve

LONGEST_MESSAGE = 8192


def serve_copies(setup: WorkerSetup) -> None:
    with contextlib.suppress(Exception):  # Each worker tries again, and reports what went wrong.
        imported_program(setup)
    gc.freeze()  # The collector of a copy then leaves the memory that all of them share alone.
    orders = socket.socket(fileno=0)
    while True:
        message, pipes, _, _ = socket.recv_fds(orders, LONGEST_MESSAGE, 2)
        order, _, argument = message.partition(b" ")
        if order == b"start":
            if (pid := os.fork()) == 0:
                orders.detach()
                _become_worker(setup, os.fsdecode(argument), pipes)
            for pipe in pipes:
                os.close(pipe)
        elif order == b"wait":
            pid, _ = os.waitpid(int(argument), 0)
        else:
            return
        orders.send(b"%d" % pid)


def _become_worker(setup: WorkerSetup, folder: str, pipes: list[int]) -> NoReturn:
    try:
        os.setsid()
        for stream, pipe in enumerate(pipes):  # This also closes the socket: a worker must not give orders.
            os.dup2(pipe, stream)
            os.close(pipe)
        serve(setup, folder)
    finally:
        os._exit(0)
