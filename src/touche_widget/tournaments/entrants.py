"""Who takes part: functions, files and folders, packed so that another process can load them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ..bots.baselines import Bot
from ..bots.built_in import BUILT_IN
from ..hand_ins.download import as_path
from ..hand_ins.names import unique_names
from ..records.record import LONGEST_NAME
from ..support.errors import BadFile, BadInput
from ..support.files import FileName, MissingFile
from ..user_code.workers.scratch import has_processes
from .bot_files import BotFile, BotFolders, may_hold_bot, single_file
from .own_files import OwnFiles
from .packing import pickled

Entries: TypeAlias = Mapping[str, Bot | FileName] | Iterable[Bot | FileName] | FileName


class Entrant(NamedTuple):
    """A bot under its name. It is a built-in one, a pickled function, the source of a file, or unreadable.

    `has_own_folder` says that the files beside it are its author's. Confined, it gets its `own_files` only.
    In a browser, a `function` needs no pickling.
    """

    name: str
    built_in: str = ""
    pickled: bytes = b""
    source: str = ""
    file: str = ""
    problem: BadFile | None = None
    has_own_folder: bool = False
    own_files: OwnFiles = OwnFiles()
    function: Bot | None = None


def read_entrants(entries: object, folders: BotFolders | None = None) -> tuple[Entrant, ...]:
    """Check and pack the first argument of `tournament`. A class's folder or zip is read by `folders`."""
    named = list(_named(entries, folders))
    chosen: list[str] = []
    for name, bot in named:
        if not isinstance(bot, BotFile):
            chosen.append(_checked_name(name, chosen))
    # A teacher can rename a function, but the names of a class's files must not hold up the tournament.
    files = [(bot.name, bot.id) for _, bot in named if isinstance(bot, BotFile)]
    names = iter(unique_names([*((name, "") for name in chosen), *files], LONGEST_NAME)[len(chosen) :])
    entrants = tuple(packed(next(names) if isinstance(bot, BotFile) else str(name), bot) for name, bot in named)
    if len(entrants) < 2:
        raise BadInput(
            "too_few_bots",
            "A tournament needs two bots or more, but has {count}.{skipped}",
            count=len(entrants),
            skipped=folders.listed() if folders else "",
        )
    return entrants


def packed(name: str, bot: object) -> Entrant:
    """A function, the name of a built-in bot or a file, as an entrant."""
    for known, function in BUILT_IN.items():
        if bot is function or (isinstance(bot, str) and bot == known):
            return Entrant(name, built_in=known)
    if isinstance(bot, str | os.PathLike):
        bot = _file(as_path(bot))
    if isinstance(bot, BotFile):
        return Entrant(
            name,
            source=bot.source,
            file=bot.file,
            problem=bot.problem,
            has_own_folder=bot.has_own_folder,
            own_files=bot.own_files,
        )
    if not callable(bot):
        raise _no_bot(bot)
    if not has_processes():
        return Entrant(name, function=bot)
    try:
        return Entrant(name, pickled=pickled(bot))
    except ImportError:
        raise
    except Exception as error:
        raise BadInput(
            "bot_not_picklable",
            "The bot {name!r} cannot be sent to another process ({error}). "
            "See that it uses no open file, lock or connection from outside its function.",
            name=name,
            error=str(error),
        ) from error


def _checked_name(name: object, taken: list[str]) -> str:
    if not isinstance(name, str) or not name.strip() or not name.isprintable() or len(name) > LONGEST_NAME:
        raise BadInput(
            "bad_bot_name",
            "A bot's name is one line of at most {most} characters, not {name!r}.",
            most=LONGEST_NAME,
            name=name,
        )
    if name in taken:
        raise BadInput(
            "same_bot_name",
            'Two bots are called {name!r}. Rename one, or name them all, as in {{"a": one, "b": other}}.',
            name=name,
        )
    return name


def _named(entries: object, folders: BotFolders | None) -> Iterator[tuple[object, object]]:
    if isinstance(entries, Mapping):
        yield from entries.items()
    elif isinstance(entries, str) and entries in BUILT_IN:
        yield entries, entries
    elif isinstance(entries, str | os.PathLike):
        path = as_path(entries)
        is_class = path.is_dir() or (path.suffix.lower() == ".zip" and path.exists())
        yield from ((file.name, file) for file in (folders.read(path) if folders and is_class else [_file(path)]))
    elif callable(entries):
        yield getattr(entries, "__name__", type(entries).__name__), entries
    elif isinstance(entries, Iterable):
        # A set has no order, and the order decides who sits where.
        for entry in sorted(entries, key=str) if isinstance(entries, set | frozenset) else entries:
            yield from _named(entry, folders)
    else:
        raise _no_bot(entries)


def _file(path: Path) -> BotFile:
    if not path.exists():
        raise MissingFile(
            "no_such_bot",
            "{path} is no file or folder, and not one of {names:or}.",
            path=str(path),
            names=list(BUILT_IN),
        )
    if not may_hold_bot(path.name):
        raise _no_bot(str(path))
    return single_file(path)


def _no_bot(value: object) -> BadInput:
    return BadInput("not_a_bot", "A bot is a function of a view, or a .py file with one, not {value!r}.", value=value)
