"""Finding out whether a way of confining holds on this computer, before anybody's code depends on it."""

from __future__ import annotations

import contextlib
import os
import socket
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..workers.nursery import SECONDS_TO_START, Nursery
from ..workers.scratch import Scratch
from . import probe_program
from .probe_program import FILE_TRIES, MARK, Targets
from .way import Confinement


class ProbeReport(NamedTuple):
    """What a worker could do and should not, the libraries that it lacks, and its version of Python."""

    leaks: list[str]
    missing: list[str]
    python: tuple[int, int]


def probe(way: Confinement) -> ProbeReport:
    """Have a worker try each forbidden thing, on files and sockets that are made for it."""
    with Scratch() as scratch, _targets(scratch) as (targets, server), Nursery(way, probe_program.__name__) as nursery:
        files = {name: Path(targets.folder, name) for name in FILE_TRIES}
        before = {name: _condition(file) for name, file in files.items()}
        worker = nursery.start()
        leaks = worker.ask("try", targets, seconds=SECONDS_TO_START)
        leaks += [name for name, file in files.items() if _condition(file) != before[name]]
        if _was_called(server):
            leaks.append("reach a server")
        return ProbeReport(leaks, worker.ask("missing", *way.libraries, seconds=SECONDS_TO_START), worker.python)


@contextlib.contextmanager
def _targets(scratch: Scratch) -> Iterator[tuple[Targets, socket.socket]]:
    folder, unix = scratch.new_folder(), str(scratch.path / "socket")
    for name in FILE_TRIES:
        (folder / name).write_bytes(b"not for a worker")
    with contextlib.ExitStack() as stack:
        os.environ[MARK] = "not for a worker"
        stack.callback(os.environ.pop, MARK, None)
        tcp, udp = (stack.enter_context(socket.socket(type=kind)) for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM))
        for server in (tcp, udp):
            server.bind(("127.0.0.1", 0))
        tcp.listen()
        with contextlib.suppress(AttributeError, OSError):  # Windows has none, and elsewhere the path must be short.
            local = stack.enter_context(socket.socket(socket.AF_UNIX))
            local.bind(unix)
            local.listen()
        yield Targets(str(folder), os.getpid(), tcp.getsockname()[1], udp.getsockname()[1], unix), tcp


def _was_called(server: socket.socket) -> bool:
    server.setblocking(False)
    try:
        server.accept()[0].close()
    except BlockingIOError:
        return False
    return True


def _condition(file: Path) -> object:
    """All that can be changed about a file."""
    if not file.exists():
        return None
    facts, labels = file.stat(), []
    with contextlib.suppress(AttributeError, OSError):  # Not every system has labels.
        labels = os.listxattr(file)
    return file.read_bytes(), facts.st_mode, facts.st_mtime, facts.st_nlink, labels, file.with_suffix(".new").exists()
