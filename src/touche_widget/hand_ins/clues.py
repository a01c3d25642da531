"""What says whose a file is, apart from its place: the roster, and the name that is typed in a notebook."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ..support.errors import BadFile
from .matching import RosterIndex
from .names import is_same_name, words_of
from .notebook import Notebook, may_be_notebook, read_notebook
from .roster import Roster
from .systems import PathParts, stem

MANY_VERSIONS = 4
"""So many different notebooks of one lesson, under one name, may be a class's."""

NameReader: TypeAlias = Callable[[Notebook], str]


class Glance(NamedTuple):
    """Notebooks of one lesson have the same `opening` line, and copies the same `digest`. Other files have none."""

    typed_name: str = ""
    opening: str = ""
    digest: str = ""


class Clues:
    """A notebook is read only when it is asked about, and only once."""

    def __init__(self, roster: Roster | None, name_in: NameReader | None) -> None:
        self.roster = None if roster is None else RosterIndex(roster)
        self._name_in = name_in
        self._glances: dict[Path, Glance] = {}

    def glance(self, name: str, path: Path | None) -> Glance:
        if path is None or not may_be_notebook(name):
            return Glance()
        if path not in self._glances:
            self._glances[path] = self._glance_at(path)
        return self._glances[path]

    def _glance_at(self, path: Path) -> Glance:
        try:
            notebook = read_notebook(path)
        except BadFile:
            return Glance()
        text = "\n".join(cell["source"] for cell in notebook["cells"])
        return Glance(
            self._name_in(notebook) if self._name_in else "",
            text.strip().partition("\n")[0][:200],
            hashlib.sha256(text.encode("utf-8", "replace")).hexdigest(),
        )

    def typed_name(self, name: str, path: Path | None) -> str:
        return self.glance(name, path).typed_name if self._name_in else ""

    def author(self, name: str, path: Path | None) -> str:
        """The student that a file's own name gives on the roster, or else the name typed in it, or else ""."""
        named = (self.roster.by_whole(stem(name)) or self.roster.within(stem(name))) if self.roster else []
        return named[0].name if len(named) == 1 else self.typed_name(name, path)

    def is_student(self, name: str) -> bool:
        """Does the name of a folder say which student of the roster it is?"""
        return self.roster is not None and bool(self.roster.by_whole(name) or self.roster.within(name))

    def two_readings(self, places: Sequence[PathParts], cause: str, remedy: str) -> BadFile:
        """The error for files whose owner none of the clues settles."""
        labels = ["/".join(parts) for parts in places]
        could_have_roster = self._name_in is not None and self.roster is None
        return BadFile(
            "two_readings",
            "It is not clear whose these {count} files are: {files}. {cause}. {remedy}.",
            count=len(labels),
            files=", ".join(labels if len(labels) <= 3 else [*labels[:3], "…"]),
            cause=cause,
            remedy=f"{remedy}. A roster may settle it too" if could_have_roster else remedy,
        )


def different_people(names: Iterable[str]) -> list[str]:
    """The names that cannot be one person's. "Ada" and "Ada Li" can."""
    people: list[str] = []
    for name in sorted(set(filter(words_of, names)), key=lambda name: (-len(words_of(name)), name))[:100]:
        if not any(set(words_of(name)) <= set(words_of(other)) or is_same_name(name, other) for other in people):
            people.append(name)
    return people
