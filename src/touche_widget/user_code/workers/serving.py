"""The inside of a worker: it sets itself up, and then replies to each request with its program's `answer(*request)`.

A request comes as its length and a pickle. A reply is one line of JSON, so nothing that other people's code makes is
unpickled outside. An empty line is a pulse: the worker is busy, but not stuck in one operation.
"""

from __future__ import annotations

import _thread
import contextlib
import importlib
import io
import json
import os
import pickle
import sys
import tempfile
import time
import traceback
from types import ModuleType
from typing import NamedTuple, NoReturn

from ...support import host
from ...support.files import MEGABYTE
from ..lines import AskedForInput

SECONDS_BETWEEN_PULSES = 0.2
LARGEST_FILE = 100  # megabytes


class WorkerSetup(NamedTuple):
    """The module with `answer`, those to import first, and the module whose `confine(folder)` locks the worker in."""

    program: str
    preload: tuple[str, ...] = ()
    confiner: str = ""


class _NoKeyboard(io.TextIOBase):
    """Stands in for `sys.stdin`, so that code that asks for input is told apart from code that hangs."""

    def read(self, *_: object) -> NoReturn:
        raise AskedForInput

    readline = read

    @property
    def buffer(self) -> _NoKeyboard:
        return self


class _Channel:
    """Takes over the standard input and output. What is printed then goes nowhere, and is never taken for a reply."""

    def __init__(self) -> None:
        self._requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self.is_answering = False
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        if hasattr(os, "register_at_fork"):
            # If a child of this process kept the pipe, nobody outside would notice that the worker has ended.
            os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, self._replies.fileno()))

    def receive(self) -> bytes:
        return self._requests.read(int.from_bytes(self._requests.read(8), "big"))

    def send(self, line: str) -> None:
        self._replies.write(f"{line}\n".encode())
        self._replies.flush()

    def beat(self) -> None:
        while True:
            time.sleep(SECONDS_BETWEEN_PULSES)
            if self.is_answering:
                self.send("")


def imported_program(setup: WorkerSetup) -> ModuleType:
    for name in filter(None, (setup.confiner, *setup.preload)):
        importlib.import_module(name)
    return importlib.import_module(setup.program)


def serve(setup: WorkerSetup, folder: str) -> None:
    """Reply to requests until there are no more. The first reply is not asked for, and has Python's version."""
    channel = _Channel()
    try:
        program = imported_program(setup)
        _move_into(folder, setup)
        if not host.IN_BROWSER:  # There, the runtime sends the pulse.
            _thread.start_new_thread(channel.beat, ())
        channel.send(json.dumps({"value": sys.version_info[:2]}))
        streams = _NoKeyboard(), sys.stdout, sys.stderr
        while request := channel.receive():
            sys.stdin, sys.stdout, sys.stderr = streams
            channel.is_answering = True
            reply = json.dumps({"value": program.answer(*pickle.loads(request))})
            channel.is_answering = False
            channel.send(reply)
    except BaseException:
        channel.send(json.dumps({"raised": traceback.format_exc(limit=-3)}))


def _move_into(folder: str, setup: WorkerSetup) -> None:
    os.chdir(folder)
    os.environ["TMPDIR"] = tempfile.tempdir = folder
    sys.dont_write_bytecode = True
    if sys.platform in ("linux", "darwin"):
        import resource

        for limit, most in ((resource.RLIMIT_FSIZE, LARGEST_FILE * MEGABYTE), (resource.RLIMIT_CORE, 0)):
            with contextlib.suppress(ValueError):  # The limit is lower already.
                resource.setrlimit(limit, (most, most))
    if setup.confiner:
        os.environ["HOME"] = folder
        sys.modules[setup.confiner].confine(folder)
