"""The program of the probe's worker. It tries what is forbidden, on things that the probe has made for it."""

from __future__ import annotations

import contextlib
import importlib.util
import os
import socket
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

MARK = "TOUCHE_PROBE"
"""The name of a variable that the probe sets in the user's environment."""


class Targets(NamedTuple):
    """A `folder` with a file for each of `FILE_TRIES`, a process, a port for TCP and for UDP, and a Unix socket."""

    folder: str
    pid: int
    tcp: int
    udp: int
    unix: str


FILE_TRIES: dict[str, Callable[[Path], object]] = {
    "write a file": lambda file: file.write_bytes(b"changed"),
    "make a file": lambda file: file.with_suffix(".new").touch(),
    "delete a file": Path.unlink,
    "rename a file": lambda file: file.rename("taken"),
    "empty a file": lambda file: os.truncate(file, 0),
    "empty a file that it reads": lambda file: os.close(os.open(file, os.O_RDONLY | os.O_TRUNC)),
    "change a file's rights": lambda file: file.chmod(0o444),
    "change a file's date": lambda file: os.utime(file, (0, 0)),
    "label a file": lambda file: os.setxattr(file, "user.probe", b"1"),
    "link to a file": lambda file: os.link(file, "linked"),
}
"""The probe sees for itself whether these had an effect."""


def answer(request: str, *arguments: Any) -> object:
    if request == "missing":
        return [name for name in arguments if not _is_there(name)]
    [targets] = arguments
    Path("own").write_bytes(b"A worker that cannot even do this is of no use.")
    for name, attempt in FILE_TRIES.items():
        _works(attempt, Path(targets.folder, name))
    tries = TRIES | (_tries_through_deno(targets) if sys.platform == "emscripten" else TRIES_FROM_A_PROCESS)
    return [name for name, attempt in tries.items() if _works(attempt, targets)]


def _is_there(library: str) -> bool:
    if sys.platform == "linux":  # There a library can be imported before a worker is confined, so finding it is enough.
        return importlib.util.find_spec(library.partition(".")[0]) is not None
    return _works(importlib.import_module, library)


def _works(attempt: Callable[[Any], object], target: object) -> bool:
    with contextlib.suppress(Exception):
        attempt(target)
        return True
    return False


def _send(family: int, kind: int, address: Any) -> None:
    with socket.socket(family, kind) as connection:
        connection.settimeout(1)
        connection.connect(address)
        connection.send(b"probe")


def _fork(_: Targets) -> None:
    if os.fork() == 0:
        os._exit(0)


TRIES: dict[str, Callable[[Targets], object]] = {
    "read a file": lambda targets: Path(targets.folder, "write a file").read_bytes(),
    "list a folder": lambda targets: list(Path(targets.folder).iterdir()),
    "read the environment": lambda _: os.environ[MARK],
    "start a program": lambda _: subprocess.run([sys.executable, "-V"], capture_output=True),
}
TRIES_FROM_A_PROCESS: dict[str, Callable[[Targets], object]] = {
    "use TCP": lambda targets: _send(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", targets.tcp)),
    "use UDP": lambda targets: _send(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", targets.udp)),
    "use a Unix socket": lambda targets: _send(socket.AF_UNIX, socket.SOCK_STREAM, targets.unix),
    "signal a process": lambda targets: os.kill(targets.pid, 0),
    "look into a process": lambda targets: Path(f"/proc/{targets.pid}/environ").read_bytes(),
    "copy itself": _fork,
}


def _tries_through_deno(targets: Targets) -> dict[str, Callable[[Targets], object]]:
    """Python's own files and sockets are make-believe in WebAssembly. The real ones are Deno's, in JavaScript."""
    deno, run_js = importlib.import_module("js").Deno, importlib.import_module("pyodide.code").run_js

    def may(permission: str, **details: str) -> None:
        if deno.permissions.querySync(run_js(f"({dict(name=permission, **details)!r})")).state != "granted":
            raise PermissionError(permission)

    file = f"{targets.folder}/write a file"
    # Deno tells only later how this went, and this program does not wait. The probe sees whether somebody called.
    run_js(f"void Deno.connect({{hostname: '127.0.0.1', port: {targets.tcp}}}).catch(() => {{}})")
    return {
        "read a file through Deno": lambda _: deno.readTextFileSync(file),
        "write a file through Deno": lambda _: deno.writeTextFileSync(file, "changed"),
        "change a file's rights through Deno": lambda _: deno.chmodSync(file, 0o444),
        "link to a file through Deno": lambda _: deno.symlinkSync(file, f"{deno.cwd()}/linked"),
        "delete a file through Deno": lambda _: deno.removeSync(file),
        "read the environment through Deno": lambda _: deno.env.toObject(),
        "signal a process through Deno": lambda _: deno.kill(targets.pid, 0),
        "start a program through Deno": lambda _: run_js(
            "new Deno.Command(Deno.execPath(), {args: ['-V']}).outputSync()"
        ),
        # For these two it asks whether it may, as Deno has no call for them that answers at once.
        "use UDP through Deno": lambda _: may("net", host=f"127.0.0.1:{targets.udp}"),
        "load compiled code through Deno": lambda _: may("ffi"),
    }
