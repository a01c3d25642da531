"""Which files a confined bot gets: its author's, and those that are there for the whole class. It gets copies."""

from __future__ import annotations

import contextlib
import re
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from ..support.errors import ToucheError
from ..support.files import read_text

LARGEST_FILE = 10  # megabytes, of code
_CODE_OR_HAND_IN = re.compile(r".*\.(pyc?|py\.txt|ipynb.*|zip)", re.IGNORECASE | re.DOTALL)


class OwnFiles(NamedTuple):
    """The `names` of files and folders in `folder`, and the `place` of the bot among them."""

    folder: str = ""
    names: tuple[str, ...] = ()
    place: str = ""


def whole_folder(folder: Path, bot: Path) -> OwnFiles:
    """For a bot in a folder that holds only what its author handed in."""
    return OwnFiles(str(folder), tuple(path.name for path in folder.iterdir()), bot.relative_to(folder).as_posix())


def beside(bot: Path, source: str, classmates: Collection[str] | None) -> OwnFiles:
    """For a bot that lies among other people's files. It gets only files that its code names.

    Those are the shared ones, which start with `_`, and data that is named after the bot. In the folder of a class,
    it is also any data that is not named after one of the `classmates`. Any other folder may be the teacher's own.
    """

    def may_have(path: Path) -> bool:
        if path.name.startswith("_"):
            return not path.name.startswith("__")
        if not path.is_file() or path.name.startswith(".") or _CODE_OR_HAND_IN.fullmatch(path.name):
            return False
        owners = [name for name in (own, *(classmates or ())) if _is_named_after(path.name, name)]
        return max(owners, key=len) == own if owners else classmates is not None

    own = bot.name.partition(".")[0]
    offered = set(filter(may_have, bot.parent.iterdir())) if bot.parent.is_dir() else set()
    names, unread = list[str](), [source]
    while unread:
        code = unread.pop()
        for path in [path for path in offered if path.name.removesuffix(".py") in code]:
            offered.remove(path)
            names.append(path.name)
            if path.suffix == ".py":
                with contextlib.suppress(ToucheError):
                    unread.append(read_text(path, LARGEST_FILE))
    return OwnFiles(str(bot.parent), tuple(sorted(names)), bot.name)


def _is_named_after(file: str, name: str) -> bool:
    return re.match(rf"{re.escape(name)}(?![a-z])", file, re.IGNORECASE) is not None


def copy(files: OwnFiles, folder: Path) -> None:
    paths: Iterable[Path] = (Path(files.folder, name) for name in files.names)
    for path in filter(Path.exists, paths):  # A referee on another machine does not have them.
        if path.is_dir():
            shutil.copytree(path, folder / path.name, ignore=_links, copy_function=shutil.copyfile)
        elif not path.is_symlink():
            shutil.copyfile(path, folder / path.name)


def _links(folder: str, names: list[str]) -> list[str]:
    """A link may lead to any file of the teacher's."""
    return [name for name in names if Path(folder, name).is_symlink()]
