"""A temporary folder that is deleted even if this process is killed."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Self

from ...support import host
from ...support.interrupts import run_to_the_end
from . import janitor

CONFINED = "TOUCHE_CONFINED"
"""A variable that is set in the environment of a confined worker."""

APART: dict[str, Any] = {"start_new_session": True, "creationflags": getattr(subprocess, "CREATE_NO_WINDOW", 0)}
"""Options for a process that neither Ctrl+C nor a closed terminal reaches."""


def has_processes() -> bool:
    """Can this Python start another? It cannot in a browser, or in a confined worker."""
    return not host.IN_BROWSER and CONFINED not in os.environ


class Scratch:
    """Use it in a `with`. Only this user can read its `path`.

    >>> with Scratch() as scratch:
    ...     folder = scratch.new_folder()
    >>> folder.exists()
    False
    """

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="touche-")).resolve()
        self._janitor: subprocess.Popen[bytes] | None = None
        if has_processes():
            self._janitor = subprocess.Popen(
                [sys.executable, "-I", "-S", janitor.__file__, self.path],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                **APART,
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.path))

    def adopt(self, pid: int) -> None:
        """Have this process ended before the folder is deleted."""
        self._tell(f"+{pid}")

    def release(self, pid: int) -> None:
        """Forget a process that was ended. The system may give its number to another."""
        self._tell(f"-{pid}")

    def close(self) -> None:
        run_to_the_end(self._clear)

    def _clear(self) -> None:
        if self._janitor is not None and self._janitor.stdin is not None:
            self._tell("end")
            self._janitor.stdin.close()
            self._janitor.wait()
        janitor.remove(self.path)

    def _tell(self, line: str) -> None:
        if self._janitor is not None and self._janitor.stdin is not None:
            with contextlib.suppress(OSError, ValueError):
                self._janitor.stdin.write(f"{line}\n".encode())
