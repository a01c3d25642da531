"""The program that runs in a bot's worker, and the `BotInProcess` that does its work where there are no processes.

There are two requests: `("load", entrant, terms, luck, folder)` before each game, and `("move", view)`.
"""

from __future__ import annotations

import contextlib
import os
import random
import reprlib
import sys
import traceback
from pathlib import Path
from typing import Any

import numpy as np

from ..engine.moves import unwrapped
from ..user_code import own_time
from ..user_code.guard import guarded
from ..user_code.output import AskedForInput
from ..user_code.workers.worker import WorkerEnded
from . import loading

LONGEST_TEXT = 4000


class _LoadedBot:
    def __init__(self) -> None:
        self._bot: Any = None

    def answer(self, request: str, *arguments: Any) -> dict[str, object]:
        if request == "load":
            self._bot = loading.load(*arguments)
            return {}
        stopwatch = own_time.Stopwatch(watcher=own_time.this_thread())
        stopwatch.start()
        answer = self._bot(*arguments)
        seconds = stopwatch.seconds()
        if isinstance(move := unwrapped(answer), str):
            return {"seconds": seconds, "move": move[:LONGEST_TEXT]}
        return {"seconds": seconds, "fault": "no move", "text": reprlib.repr(answer)}


_in_this_worker = _LoadedBot()


def answer(*request: Any) -> dict[str, object]:
    try:
        return _in_this_worker.answer(*request)
    except BaseException as error:
        return _fault(error)


class BotInProcess:
    """A bot that plays one game in this process, with random numbers and helper modules of its own."""

    def __init__(self) -> None:
        self._loaded = _LoadedBot()
        self._path = list(sys.path)
        self._modules: dict[str, Any] = {}
        self._luck = _swap_luck(None)

    def ask(self, *request: Any, seconds: float) -> dict[str, object]:
        path, modules, folder = list(sys.path), set(sys.modules), Path.cwd()
        sys.path[:], luck = self._path, _swap_luck(self._luck)
        sys.modules.update(self._modules)
        try:
            call = guarded(self._loaded.answer, *request, time_limit=seconds)
        finally:
            own_folders = tuple(entry + os.sep for entry in sys.path if entry not in path)
            for name in sys.modules.keys() - modules:
                if (getattr(sys.modules[name], "__file__", None) or "").startswith(own_folders):
                    self._modules[name] = sys.modules.pop(name)
            self._path, sys.path[:], self._luck = list(sys.path), path, _swap_luck(luck)
            os.chdir(folder)
        if call.timed_out:
            raise WorkerEnded.because("late", amount=seconds)
        return dict(call.value) if call.error is None else _fault(call.exception or call.error)


def _swap_luck(luck: tuple[Any, Any] | None) -> tuple[Any, Any]:
    """Set the state of the two shared generators, and return the one that they had."""
    before = random.getstate(), np.random.get_state()  # noqa: NPY002
    if luck is not None:
        random.setstate(luck[0])
        np.random.set_state(luck[1])  # noqa: NPY002
    return before


def _fault(error: BaseException) -> dict[str, object]:
    if isinstance(error, loading.NoBot):
        return {"fault": "no bot"}
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename not in (__file__, loading.__file__)]
    lines = traceback.format_list(frames) + traceback.format_exception_only(error)
    text = ""
    with contextlib.suppress(Exception):
        text = " ".join(str(error).split())[:300]
    fault = "input" if isinstance(error, AskedForInput) else "exit" if isinstance(error, SystemExit) else "raised"
    return {"fault": fault, "kind": type(error).__name__, "text": text, "details": "".join(lines)[-LONGEST_TEXT:]}
