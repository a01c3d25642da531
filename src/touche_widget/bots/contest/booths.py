"""A booth is the process in which one bot plays, as the referee sees it.

Booths are plain subprocesses, because the workers of a cluster may not start `multiprocessing` ones.
"""

from __future__ import annotations

import atexit
import contextlib
import json
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from typing import Any, BinaryIO, cast

from ...engine.errors import ToucheError

SECONDS_TO_START = 120.0
SECONDS_IDLE = 2.0
"""A booth is kept this long for its bot's next game. Nobody tells a foreign worker that the last one is played."""

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
"""Each core has a game of its own, so numpy's threads would only be in each other's way."""

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; from {__package__}.inside import main; main()"

_lock = threading.Lock()
_open: set[Booth] = set()
_idle: dict[Booth, threading.Timer] = {}
_ended: set[str] = set()


class Booth:
    """A process for one bot of one tournament."""

    def __init__(self, tournament: str, name: str) -> None:
        self.tournament, self.name = tournament, name
        self.is_new = True
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._closing = threading.Lock()
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # With a fixed hash seed, a bot that loops over a set of squares plays alike in every process.
            env=os.environ | ONE_THREAD | {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8", "MPLBACKEND": "agg"},
            # Ctrl+C is for the tournament, and must not pass for a fault of the bot.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._requests = cast(BinaryIO, self._process.stdin)
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        with cast(BinaryIO, self._process.stdout) as lines:
            for line in lines:
                if line.startswith(b"{"):  # A start-up script of the site may have printed something.
                    self._replies.put(line)
        self._replies.put(b"")

    def ask(self, *request: object, seconds: float) -> dict[str, Any]:
        """Send a request and wait for the reply. A process that is late or gone gives a fault, and is closed."""
        data = pickle.dumps(request)
        with contextlib.suppress(OSError, ValueError):
            self._requests.write(len(data).to_bytes(8, "big") + data)
            self._requests.flush()
        return self.reply(seconds)

    def reply(self, seconds: float) -> dict[str, Any]:
        try:
            return dict(json.loads(self._replies.get(timeout=min(seconds, threading.TIMEOUT_MAX))))
        except queue.Empty:
            fault = "late"
        except ValueError:
            fault = "exit"
        self.close()
        return {"fault": fault}

    def close(self) -> None:
        """End the process, and those that it started."""
        with self._closing:
            if self._process.returncode is None:
                if sys.platform == "win32":
                    subprocess.run(["taskkill", "/F", "/T", "/PID", str(self._process.pid)], capture_output=True)
                else:
                    with contextlib.suppress(OSError):
                        os.killpg(self._process.pid, signal.SIGKILL)
                self._process.kill()
                self._process.wait()
                with contextlib.suppress(OSError):
                    self._requests.close()
        with _lock:
            _open.discard(self)


def take(tournament: str, name: str) -> Booth:
    """An idle booth of this bot, or else a new one."""
    with _lock:
        if tournament in _ended:
            raise ToucheError("tournament_ended", "The tournament has ended.")
        for booth in _idle:
            if (booth.tournament, booth.name) == (tournament, name):
                _idle.pop(booth).cancel()
                booth.is_new = False
                return booth
        booth = Booth(tournament, name)
        _open.add(booth)
    if booth.reply(SECONDS_TO_START):
        raise ToucheError("no_bot_process", "No process for a bot could be started with {path}.", path=sys.executable)
    return booth


def put_back(booth: Booth) -> None:
    """Keep a booth a little while, unless it was closed."""
    with _lock:
        if booth in _open:
            timer = _idle[booth] = threading.Timer(SECONDS_IDLE, _expire, (booth,))
            timer.daemon = True
            timer.start()


def _expire(booth: Booth) -> None:
    with _lock:
        if _idle.get(booth) is not threading.current_thread():
            return
        del _idle[booth]
    booth.close()


@atexit.register
def close_all(tournament: str | None = None) -> None:
    """Close this process's booths for a tournament (by default for all), and open no more."""
    with _lock:
        _ended.update([tournament] if tournament else [])
        booths = [booth for booth in _open if tournament in (None, booth.tournament)]
        for booth in _idle.keys() & booths:
            _idle.pop(booth).cancel()
    for booth in booths:
        booth.close()
