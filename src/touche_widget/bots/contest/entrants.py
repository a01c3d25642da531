"""Who takes part: functions, files and folders, packed so that another process can load them."""

from __future__ import annotations

import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

from ...engine.errors import BadFile, BadInput
from ...engine.extras import require
from ...engine.files import FileName, MissingFile, read_text
from ...records.record import LONGEST_NAME
from ..baselines import Bot
from ..built_in import BUILT_IN

Entries: TypeAlias = Mapping[str, Bot | FileName] | Iterable[Bot | FileName] | FileName

LARGEST_FILE = 10  # megabytes


class Entrant(NamedTuple):
    """A bot under its name. It is a built-in one, a pickled function, the source of a file, or unreadable."""

    name: str
    built_in: str = ""
    pickled: bytes = b""
    source: str = ""
    file: str = ""
    problem: BadFile | None = None


def read_entrants(entries: object) -> tuple[Entrant, ...]:
    """Check and pack the first argument of `tournament`."""
    entrants: dict[str, Entrant] = {}
    for name, bot in _named(entries):
        if not isinstance(name, str) or not name.strip() or not name.isprintable() or len(name) > LONGEST_NAME:
            raise BadInput(
                "bad_bot_name",
                "A bot's name is one line of at most {most} characters, not {name!r}.",
                most=LONGEST_NAME,
                name=name,
            )
        if name in entrants:
            raise BadInput(
                "same_bot_name",
                'Two bots are called {name!r}. Rename one, or name them all, as in {{"a": one, "b": other}}.',
                name=name,
            )
        entrants[name] = _packed(name, bot)
    if len(entrants) < 2:
        raise BadInput("too_few_bots", "A tournament needs two bots or more, but has {count}.", count=len(entrants))
    return tuple(entrants.values())


def _named(entries: object) -> Iterator[tuple[object, object]]:
    if isinstance(entries, Mapping):
        yield from entries.items()
    elif isinstance(entries, str) and entries in BUILT_IN:
        yield entries, entries
    elif isinstance(entries, str | os.PathLike):
        yield from ((file.stem, file) for file in _files(Path(entries).expanduser()))
    elif callable(entries):
        yield getattr(entries, "__name__", type(entries).__name__), entries
    elif isinstance(entries, Iterable):
        # A set has no order, and the order decides who sits where.
        for entry in sorted(entries, key=str) if isinstance(entries, set | frozenset) else entries:
            yield from _named(entry)
    else:
        raise _no_bot(entries)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [_python_file(path)]
    files = [f for f in path.iterdir() if f.suffix.lower() == ".py" and f.is_file() and f.name[0] not in "._"]
    if not files:
        raise BadFile("no_bot_files", "There is no .py file in the folder {folder}.", folder=str(path.absolute()))
    return sorted(files, key=lambda file: file.name)


def _python_file(path: Path) -> Path:
    if not path.exists():
        raise MissingFile(
            "no_such_bot",
            "{path} is no file or folder, and not one of {names:or}.",
            path=str(path),
            names=list(BUILT_IN),
        )
    if path.suffix.lower() != ".py":
        raise _no_bot(str(path))
    return path


def _no_bot(value: object) -> BadInput:
    return BadInput("not_a_bot", "A bot is a function of a view, or a .py file with one, not {value!r}.", value=value)


def _packed(name: str, bot: object) -> Entrant:
    for known, function in BUILT_IN.items():
        if bot is function or (isinstance(bot, str) and bot == known):
            return Entrant(name, built_in=known)
    if isinstance(bot, str | os.PathLike):
        file = _python_file(Path(bot).expanduser()).absolute()
        try:
            return Entrant(name, source=read_text(file, LARGEST_FILE), file=str(file))
        except BadFile as error:
            # One student's damaged file must not hold up the class.
            return Entrant(name, problem=error)
    if not callable(bot):
        raise _no_bot(bot)
    try:
        return Entrant(name, pickled=_pickled(bot))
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


def _pickled(bot: Any) -> bytes:
    """A bot from the user's own module travels with its code and globals, as one from a notebook cell does."""
    cloudpickle = require("cloudpickle", "tournament")
    module = sys.modules.get(getattr(getattr(bot, "func", bot), "__module__", ""))
    if module is not None and _is_users(module) and module.__name__ not in cloudpickle.list_registry_pickle_by_value():
        cloudpickle.register_pickle_by_value(module)
        try:
            return bytes(cloudpickle.dumps(bot))
        except Exception:
            pass  # Something in the module cannot travel, but the other process may be able to import it.
        finally:
            cloudpickle.unregister_pickle_by_value(module)
    return bytes(cloudpickle.dumps(bot))


def _is_users(module: ModuleType) -> bool:
    file = getattr(module, "__file__", None)
    libraries = (*map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), str(Path(__file__).parents[2]))
    return isinstance(file, str) and not file.startswith(libraries) and sys.modules.get(module.__name__) is module
