"""Making an entrant into a function, in the process where it will play."""

from __future__ import annotations

import contextlib
import inspect
import os
import pickle
import random
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from ..bots.baselines import Bot
from ..engine.rulebook import wanted_after
from ..engine.terms import Terms
from ..hand_ins.statements import remember_source
from ..user_code.parameters import parameters
from .entrants import Entrant


class NoBot(Exception):
    """A file in which no function stands out as the bot."""


def load(entrant: Entrant, terms: Terms, luck: int, folder: str = "") -> Bot:
    """A fresh bot for each game, so that no game depends on which ones this process played before.

    `folder` is where the tournament was started. A confined bot stays in the folder of its worker.
    """
    with contextlib.suppress(OSError):  # A worker on another machine does not have the folder.
        os.chdir(folder or ".")
    wanted_after(terms, ())  # Building the table of placements should not count as the bot's thinking time.
    _seed(luck)
    bot: Bot = entrant.function or (pickle.loads(entrant.pickled) if entrant.pickled else _from_file(entrant))
    _seed(luck + 1)  # A module may have drawn numbers as it was imported, which happens only once.
    return bot


def _seed(luck: int) -> None:
    random.seed(luck)
    np.random.seed(luck % 2**32)  # noqa: NPY002 - this is the generator that a bot may be using


def _from_file(entrant: Entrant) -> Any:
    file = Path(entrant.file)
    folder = file.absolute().parent
    if str(folder) not in sys.path:
        # A folder that a class shares goes last, so that one student's `numpy.py` does not break the others' bots.
        sys.path.insert(0 if entrant.has_own_folder else len(sys.path), str(folder))
    remember_source(str(file), entrant.source)
    module = _in_folder(folder, _run, entrant.source, file)
    return partial(_in_folder, folder, _bot_in(module, file.stem))


def _run(source: str, file: Path) -> ModuleType:
    module = sys.modules["__bot__"] = ModuleType("__bot__")
    module.__file__ = str(file if file.is_absolute() else Path.cwd() / file.name)
    exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    return module


def _in_folder(folder: Path, function: Callable[..., Any], *arguments: object) -> Any:
    """A bot's data file may lie beside it, or in the folder that the tournament was started from."""
    start = Path.cwd()
    with contextlib.suppress(OSError):  # A worker on another machine does not have the folder.
        os.chdir(folder)
    try:
        return function(*arguments)
    except FileNotFoundError:
        pass
    finally:
        os.chdir(start)
    return function(*arguments)


def _bot_in(module: ModuleType, file_name: str) -> Any:
    if callable(bot := getattr(module, "bot", None)):
        return bot
    own = {n: f for n, f in vars(module).items() if inspect.isfunction(f) and f.__module__ == module.__name__}
    of_a_view = [f for f in own.values() if list(parameters(f))[:1] == ["view"]]
    for candidates in ([own[file_name]] if file_name in own else [], list(own.values()), of_a_view):
        if len(candidates) == 1:
            return candidates[0]
    raise NoBot
