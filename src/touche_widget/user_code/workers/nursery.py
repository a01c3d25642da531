"""Starting fresh workers that all run one program, under one confinement."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from ...support.errors import ToucheError
from ...support.extras import require
from ...support.interrupts import Lock, run_to_the_end
from ..confinement import readable, wasm
from ..confinement.way import Confinement
from .launchers import Forker, Launched, spawn
from .scratch import CONFINED, Scratch
from .serving import WorkerSetup, serve
from .worker import Worker, WorkerEnded

SECONDS_TO_START = 120.0
CAN_FORK = sys.platform == "linux"
"""Windows has no fork, and on macOS the system's libraries do not survive one."""

_SETTINGS = {
    # Each core has a process of its own, so numpy's threads would only be in each other's way.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"),
    "PYTHONHASHSEED": "0",  # A loop over a set of squares then goes the same way in every worker.
    "PYTHONIOENCODING": "utf-8",
    "MPLBACKEND": "agg",
}
_NEEDED_TO_START = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT")
_CONFINERS = {"linux": "linux", "darwin": "macos"}
# The package is imported from where this process has it, and the folder around it is then left off the path.
_FIRST_LINES = """\
import json, os, sys
package, path, setup, *folder = json.loads(sys.argv.pop())
sys.path[:] = [*path, package]
import importlib.machinery, importlib.util
spec = importlib.machinery.PathFinder.find_spec("touche_widget", [sys.path.pop()])
sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[spec.name])
from touche_widget.user_code.workers import forking, serving
(serving.serve if folder else forking.serve_copies)(serving.WorkerSetup(*setup), *folder)
os._exit(0)
"""


class CannotStart(ToucheError):
    """No worker could be started. That is this computer's fault, and not that of the code that it was to run."""


class Nursery:
    """Use it in a `with`, from any number of threads. At its end, all its workers and their folders are gone.

    `program` names a module with a function `answer`. That and the modules in `preload` are imported before a worker
    is confined; on Linux just once, for all workers. Without `has_limits`, a worker may fill the memory and the disk.
    """

    def __init__(self, way: Confinement, program: str, preload: Iterable[str] = (), has_limits: bool = True) -> None:
        require("psutil", "tournament")
        self.way, self._has_limits = way, has_limits
        confiner = {"none": "", "wasm": "inside_wasm", "system": _CONFINERS.get(sys.platform, "")}[way.name]
        self._setup = WorkerSetup(program, tuple(preload), confiner and f"{readable.__package__}.{confiner}")
        self._workers: set[Worker] = set()
        self._lock, self._is_closed = Lock(), False
        self._wasm = wasm.installed(way.libraries) if way.name == "wasm" else None
        self._scratch = Scratch()
        self._forker: Forker | None = None
        if CAN_FORK and self._wasm is None:
            self._forker = Forker(self._python_command(), self._environment(), self._scratch.path)
            self._scratch.adopt(self._forker.pid)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def new_folder(self) -> Path:
        """An empty folder, to fill with the files of one worker."""
        with self._lock:
            if self._is_closed:
                raise WorkerEnded.because("stopped")
            return self._scratch.new_folder()

    def start(self, folder: Path | None = None) -> Worker:
        """A fresh worker, whose current folder is one from `new_folder`. The folder is deleted when the worker ends."""
        folder = folder or self.new_folder()
        try:
            worker = Worker(self._launch(folder), folder, self._has_limits, self._forget)
            with self._lock:
                self._workers.add(worker)
                self._scratch.adopt(worker.pid)
            if self._is_closed:
                worker.close()
            worker.wait_for_start(SECONDS_TO_START)
        except (OSError, WorkerEnded) as error:
            if self._is_closed:
                raise WorkerEnded.because("stopped") from None
            raise CannotStart(
                "no_worker", "No worker could be started from {path}. {reason}", path=sys.executable, reason=error
            ) from None
        return worker

    def close(self) -> None:
        """End all workers. A thread that waits for one gets `WorkerEnded`."""
        run_to_the_end(self._end_all)

    def _end_all(self) -> None:
        with self._lock:
            self._is_closed, workers = True, list(self._workers)
        for worker in workers:
            worker.close()
        if self._forker is not None:
            self._scratch.release(self._forker.pid)
            self._forker.close()
        self._scratch.close()

    def _forget(self, worker: Worker) -> None:
        with self._lock:
            self._workers.discard(worker)
            self._scratch.release(worker.pid)

    def _launch(self, folder: Path) -> Launched:
        if self._forker is not None:
            return self._forker.fork(folder)
        if self._wasm is not None:
            code = f"from {serve.__module__} import WorkerSetup, serve\nserve({self._setup!r}, {wasm.WORKING_FOLDER!r})"
            command = self._wasm.command(code, folder, _SETTINGS | {CONFINED: "1"})
            # Deno's own folder lies beside the worker's, since JavaScript can store things there.
            return spawn(command, wasm.deno_environment(self._scratch.new_folder()), folder)
        return spawn(self._python_command(str(folder)), self._environment(), folder)

    def _python_command(self, *folder: str) -> list[str]:
        path = sys.path if self.way.name == "none" else readable.library_folders()
        details = [str(readable.PACKAGE.parent), list(map(os.path.abspath, path)), self._setup, *folder]
        # -P keeps a student's `random.py` in the current folder from being imported while Python starts.
        return [sys.executable, "-P", "-c", _FIRST_LINES, json.dumps(details)]

    def _environment(self) -> dict[str, str]:
        if self.way.name == "none":
            return os.environ | _SETTINGS
        with contextlib.suppress(OSError):
            readable.font_cache().mkdir(parents=True, exist_ok=True)
        needed = {name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ}
        own = {CONFINED: "1", "HOME": str(self._scratch.path), "MPLCONFIGDIR": str(readable.font_cache())}
        return needed | own | _SETTINGS | {"PYTHONUTF8": "1", "PATH": os.defpath}
