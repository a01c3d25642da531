"""The program that runs in a bot's own process.

Requests arrive as pickles: `("load", entrant, terms, luck)` before each game, and `("move", view)`.
Each gets one line of JSON in reply, so nothing that a bot makes is ever unpickled by the referee.
"""

from __future__ import annotations

import contextlib
import inspect
import io
import json
import linecache
import os
import pickle
import queue
import random
import reprlib
import signal
import sys
import threading
import time
import traceback
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO, NoReturn

import numpy as np

from ...engine.moves import unwrapped
from ...engine.terms import Terms
from ..baselines import Bot
from .entrants import Entrant

LONGEST_TEXT = 4000


class _AskedForInput(BaseException):
    """No `Exception`, so that a loop of `try: input()` does not go round for ever."""


class _NoKeyboard(io.TextIOBase):
    def read(self, *_: object) -> NoReturn:
        raise _AskedForInput

    readline = read

    @property
    def buffer(self) -> _NoKeyboard:
        return self


class _NoBot(Exception):
    """A file in which no function stands out as the bot."""


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    replies.write(b"{}\n")
    replies.flush()
    # From here on, what a bot prints goes nowhere, and so cannot be taken for a reply.
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()

    streams = _NoKeyboard(), sys.stdout, sys.stderr
    bot: Any = None
    while True:
        reply: dict[str, object] = {}
        request, *arguments = pickle.loads(inbox.get())
        sys.stdin, sys.stdout, sys.stderr = streams
        try:
            if request == "load":
                bot = _load(*arguments)
            else:
                started = time.perf_counter()
                answer = bot(*arguments)
                reply["seconds"] = time.perf_counter() - started
                if isinstance(move := unwrapped(answer), str):
                    reply["move"] = move[:LONGEST_TEXT]
                else:
                    reply.update(fault="no move", text=reprlib.repr(answer))
        except BaseException as error:
            reply = _fault(error)
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()


def _listen(requests: BinaryIO, inbox: queue.SimpleQueue[bytes]) -> None:
    """Pass requests on. When the referee is gone, end this process, even if the bot is in an endless loop."""
    while size := int.from_bytes(requests.read(8), "big"):
        inbox.put(requests.read(size))
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def _load(entrant: Entrant, terms: Terms, luck: int) -> Bot:
    """A fresh bot for each game, so that no game depends on which ones this process played before."""
    terms.wanted(())  # Building the table of placements should not count as the bot's thinking time.
    _seed(luck)
    bot: Bot = pickle.loads(entrant.pickled) if entrant.pickled else _from_file(entrant.source, Path(entrant.file))
    _seed(luck + 1)  # A module may have drawn numbers as it was imported, which happens only once.
    return bot


def _seed(luck: int) -> None:
    random.seed(luck)
    np.random.seed(luck % 2**32)  # noqa: NPY002 - this is the generator that a bot may be using


def _from_file(source: str, file: Path) -> Any:
    # The folder goes last, so that a student's `random.py` does not stand in for Python's.
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    module = sys.modules["__bot__"] = ModuleType("__bot__")
    module.__file__ = str(file)
    linecache.cache[str(file)] = (len(source), None, source.splitlines(keepends=True), str(file))
    exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    if callable(bot := getattr(module, "bot", None)):
        return bot
    own = {n: f for n, f in vars(module).items() if inspect.isfunction(f) and f.__module__ == module.__name__}
    of_a_view = [f for f in own.values() if list(inspect.signature(f).parameters)[:1] == ["view"]]
    for candidates in ([own[file.stem]] if file.stem in own else [], list(own.values()), of_a_view):
        if len(candidates) == 1:
            return candidates[0]
    raise _NoBot


def _fault(error: BaseException) -> dict[str, object]:
    if isinstance(error, _NoBot):
        return {"fault": "no bot"}
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename != __file__]
    lines = traceback.format_list(frames) + traceback.format_exception_only(error)
    text = ""
    with contextlib.suppress(Exception):
        text = " ".join(str(error).split())[:300]
    fault = "input" if isinstance(error, _AskedForInput) else "exit" if isinstance(error, SystemExit) else "raised"
    return {"fault": fault, "kind": type(error).__name__, "text": text, "details": "".join(lines)[-LONGEST_TEXT:]}
