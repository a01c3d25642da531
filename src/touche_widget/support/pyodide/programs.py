"""The programs that get Pyodide and make a site: pip, npm, Deno and JupyterLite."""

from __future__ import annotations

import subprocess
from collections.abc import Mapping
from pathlib import Path

from ..errors import ToucheError


class ProgramFailed(ToucheError):
    """A program did not do what was asked."""


def run(
    job: str, *command: str | Path, folder: Path | None = None, environment: Mapping[str, str] | None = None
) -> None:
    """Run a program quietly. If it fails, the error names the job and quotes the program's last lines."""
    done = subprocess.run(
        command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    if done.returncode:
        last = "\n".join(done.stdout.decode(errors="replace").strip().splitlines()[-12:])
        raise ProgramFailed("site_program", "Could not {job}. The last lines were:\n{last}", job=job, last=last)
