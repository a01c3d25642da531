"""The games that had to make room in an autosave file. They are saved games, in a folder beside that file."""

from __future__ import annotations

import contextlib
import hashlib
from pathlib import Path
from typing import NamedTuple

from ..engine.state import State
from ..support.errors import BadFile
from ..support.files import FileProblem, write_atomically
from . import saved_game
from .history import History
from .record import Player

MOST_LISTED = 100


class GameSummary(NamedTuple):
    """Enough to know a game again."""

    file: Path
    time: float
    players: tuple[Player, ...]
    moves: int


class EarlierGames:
    """The folder `ada-earlier` of `ada.touche.json`.

    A file is named after its content. So no game overwrites another, and a board can find its own last text there.
    """

    def __init__(self, autosave: Path) -> None:
        name = autosave.name.removesuffix(".json").removesuffix(".touche")
        self.folder = autosave.with_name(f"{name}-earlier")

    def file_for(self, text: bytes) -> Path:
        return self.folder / f"game-{hashlib.sha256(text).hexdigest()[:12]}.touche.json"

    def add(self, text: bytes) -> None:
        try:
            self.folder.mkdir(exist_ok=True)
        except OSError as error:
            raise FileProblem(
                "cannot_write", "{path} cannot be written: {reason}.", path=str(self.folder), reason=error.strerror
            ) from None
        write_atomically(self.file_for(text), text)

    def remove(self, text: bytes) -> None:
        """For a game that has gone on, and is written in its new form. An empty folder goes too."""
        with contextlib.suppress(OSError):
            self.file_for(text).unlink()
            self.folder.rmdir()

    def files(self) -> list[Path]:
        return list(self.folder.glob("*.json"))

    def summaries(self) -> list[GameSummary]:
        """The latest games, the newest first. They are not played through, which would take seconds."""
        times, found = {}, []
        for file in self.files():
            with contextlib.suppress(OSError):  # Another board may be taking it out.
                times[file] = file.stat().st_mtime
        for file in sorted(times, key=times.__getitem__, reverse=True)[:MOST_LISTED]:
            with contextlib.suppress(OSError, BadFile):
                found.append(GameSummary(file, times[file], *saved_game.players_and_moves(file)))
        return found


def has_work(history: History) -> bool:
    """Is there more in it than a deal?"""
    state = history.root.state
    if len(history) > 1 or history.root.has_notes:
        return True
    return state != State.new(state.players, state.level, state.seed, rules=state.rules)
