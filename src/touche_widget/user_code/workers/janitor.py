"""A program that ends the workers and deletes a scratch folder, once its owner is done or gone.

The owner writes "+12" to it when process 12 starts, "-12" when that has ended, and "end" at last. If the owner is
killed, the input ends too. This file runs by itself, so it imports nothing of the package.
"""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

TRIES = 20


def kill(pid: int) -> None:
    """End a process, and those that it started."""
    if sys.platform == "win32":
        with contextlib.suppress(OSError):
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        # A school may block taskkill, and Wine's has no /T. The owner would then wait for this process for good.
        with contextlib.suppress(OSError):
            os.kill(pid, signal.SIGTERM)
        return
    for send in (os.kill, os.killpg):
        with contextlib.suppress(OSError):
            send(pid, signal.SIGKILL)


def remove(folder: Path) -> None:
    """Delete a folder, however deep it is, and whatever rights a worker has left on what is in it."""
    for _ in range(TRIES):
        with contextlib.suppress(RecursionError):
            shutil.rmtree(folder, ignore_errors=True)
        if not folder.exists():
            return
        if sys.platform == "win32":
            commands = [["attrib", "-R", str(folder / "*"), "/S", "/D"]]
        else:
            commands = [["chmod", "-R", "u+rwx", str(folder)], ["rm", "-rf", str(folder)]]
        for command in commands:
            with contextlib.suppress(OSError):
                subprocess.run(command, capture_output=True)
        time.sleep(0.05)  # A process that was just ended may still have a file open.


def main() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # Logging out sends this to the owner and to us at once.
    living: set[int] = set()
    for line in sys.stdin:
        if line.startswith("+"):
            living.add(int(line[1:]))
        elif line.startswith("-"):
            living.discard(int(line[1:]))
        else:
            break
    for pid in living:
        kill(pid)
    remove(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
