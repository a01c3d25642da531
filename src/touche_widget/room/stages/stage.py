"""What the room needs of a board."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...drawing.protocol import Drawn, OwnParts, RoomRequest, SceneParts
from ...drawing.scene.frame import Grid
from ...game.changes import Changes
from ...languages.words import Words, words_in
from ...support.messages import Message
from ..guests import GuestList


class BoardStage(ABC):
    """A board as guests meet it. Its methods are called while the board's lock is held, and know guests by name."""

    file: Path | None = None  # in which the board's game is kept

    def __init__(self, changes: Changes, options: Any, grid: Callable[[], Grid]) -> None:
        self.changes, self.options, self.grid = changes, options, grid
        self.guests = GuestList()

    @property
    def words(self) -> Words:
        return words_in(self.options.language)

    @property
    def position(self) -> int:
        """A number that changes when a move would mean something else."""
        return self.changes.revision

    def enter(self, guests: GuestList) -> None:
        """The room comes to this board."""
        self.guests = guests

    def leave(self, for_good: bool) -> None:
        """The room closes, or goes to another board."""
        self.guests = GuestList()

    @abstractmethod
    def viewpoint(self, name: str) -> Any:
        """Guests with the same viewpoint get the same scene, which is made once. It is the key of a dict."""

    @abstractmethod
    def scene(self, viewpoint: Any) -> Drawn:
        """What may be seen from there. It is built up from nothing, so that no secret has to be taken out."""

    def own_parts(self, name: str) -> OwnParts:
        """What differs for each guest."""
        return {}

    @abstractmethod
    def answer(self, name: str, request: Any) -> Message | None:
        """Do what a guest asks, or raise why not. What is returned is a warning for that guest."""

    @abstractmethod
    def forget(self, name: str) -> None:
        """Drop the votes or answers of a guest who is removed."""

    @abstractmethod
    def teachers_parts(self) -> SceneParts:
        """What the teacher's board shows of the guests' work."""

    @abstractmethod
    def steer(self, request: RoomRequest) -> None:
        """Do what the teacher asks."""
