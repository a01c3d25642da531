"""A download, sorted by student."""

from __future__ import annotations

import contextlib
import os
import shutil
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..support.errors import BadFile, BadInput
from ..support.files import MissingFile, expanded
from .clues import Clues, NameReader, different_people
from .names import distinct
from .owners import Origin
from .roster import Roster
from .senders import senders
from .systems import PathParts, Sender, repeat, stem, unnumbered
from .unpacking import unpack


class HandedFile(NamedTuple):
    """`label` is its place in the download, and `path` where it can be read; `None` if it is listed as skipped."""

    label: str
    path: Path | None
    sender: Sender

    @property
    def name(self) -> str:
        return self.sender.own[-1]


class HandIn(NamedTuple):
    """One student's `files`, the latest first. Those whom the system names together each have one, of the same files.

    `doubt` says why a person should look at the files.
    """

    origin: Origin
    files: tuple[HandedFile, ...]
    doubt: str = ""

    @property
    def name(self) -> str:
        return self.origin.shown_name

    @property
    def id(self) -> str:
        return self.origin.id

    @property
    def system(self) -> str:
        return self.origin.system

    @property
    def is_loose(self) -> bool:
        """Whether it is one file, in no student's folder and from no system."""
        return self.origin.is_loose


class Download(NamedTuple):
    """The `hand_ins` by name, and why each file that cannot be read is `skipped`."""

    hand_ins: list[HandIn]
    skipped: dict[str, str]


def as_path(source: object) -> Path:
    """Check an argument that names a file or a folder."""
    if not isinstance(source, str | os.PathLike) or not str(source).strip() or "\0" in str(source):
        raise BadInput("bad_path", "{path!r} is not the name of a file.", path=source)
    return expanded(source)


def read_download(
    source: Path, scratch: Path, roster: Roster | None = None, name_in: NameReader | None = None
) -> Download:
    """Read a folder or a zip. Zips are unpacked in the folder `scratch`, and `source` is never changed.

    `name_in` gives the name that is typed in a notebook. That and the roster settle what the files' names leave open.
    """
    if not source.exists():
        raise MissingFile("no_download", "There is no folder or zip {path}.", path=str(source.absolute()))
    if not (source.is_dir() or source.is_file()):
        raise BadFile("not_a_download", "{path} is not a folder or a zip.", path=str(source))
    found = unpack(source.resolve(), scratch)
    labels = distinct(["/".join(file.parts) for file in found])
    clues = Clues(roster, name_in)
    files_of: defaultdict[tuple[str, str, str], list[HandedFile]] = defaultdict(list)
    skipped = {}
    for file, label, first in zip(found, labels, senders(found, source.resolve().name, clues), strict=True):
        if problem := file.problem or first.problem:
            skipped[label] = problem
        for sender in (first, *first.partners) if first.name else ():
            if sender.is_loose:  # Two loose files of one zip can have the very same name.
                sender = sender._replace(id=sender.id + label.removeprefix("/".join(file.parts)))
            # A student's name may have changed between two downloads.
            key = sender.system, sender.id, "" if sender.id else sender.name
            files_of[key].append(HandedFile(label, None if problem else file.path, sender))
    hand_ins = [_hand_in(files, stem(source.resolve().name), clues) for files in files_of.values()]
    return Download(sorted(hand_ins, key=lambda hand_in: (hand_in.name, hand_in.id)), skipped)


def _hand_in(pile: list[HandedFile], source: str, clues: Clues) -> HandIn:
    files = tuple(sorted(pile, key=_age, reverse=True))
    sender = files[0].sender
    typed = tuple(different_people(clues.typed_name(file.name, file.path) for file in files))
    folders = (source, *files[0].label.split("/")[:-1]) if sender.is_loose else ()
    origin = Origin(sender.system, sender.name, sender.id, sender.other_ids, typed, sender.is_loose, folders)
    return HandIn(origin, files, _doubt_about_order(files))


def _age(file: HandedFile) -> tuple[object, ...]:
    return file.sender.attempt, repeat(file.name, file.sender.system)


def _doubt_about_order(files: tuple[HandedFile, ...]) -> str:
    times = sorted({file.sender.time for file in files})
    if len(times) > 1 and not all(file.sender.attempt for file in files):
        return f"The dates do not settle which attempt is the last: {'; '.join(times)}. Remove those that do not count."
    return ""


def lay_out(files: Iterable[HandedFile], folder: Path) -> None:
    """Copy files (the latest first) into a folder, under the names that their student's code knows them by."""
    oldest_first = [file for file in reversed(list(files)) if file.path]
    # Canvas numbers a file that replaces another. Elsewhere, `data (1).csv` does not replace `data.csv`.
    taken = {place_of(file) for file in oldest_first if file.sender.system != "Canvas"}
    for file in oldest_first:
        *folders, name = place_of(file)
        plain = unnumbered(name, file.sender.system)
        for its_name in {name} if (*folders, plain) in taken else {name, plain}:
            # A name that this computer does not allow is one that the code could not have opened here.
            with contextlib.suppress(OSError, ValueError):
                folder.joinpath(*folders).mkdir(parents=True, exist_ok=True)
                shutil.copyfile(str(file.path), folder.joinpath(*folders, its_name))


def place_of(file: HandedFile) -> PathParts:
    """Where `lay_out` puts a file. What was in a student's zip comes to lie beside their other files."""
    *folders, name = (part.replace(":", "_").replace("\\", "_") for part in file.sender.own)
    return *(part for part in folders if part.strip(". ") and not part.lower().endswith(".zip")), name
