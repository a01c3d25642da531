"""What the room needs of a board."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from ...drawing.protocol import Drawn, OwnParts, SceneParts
from ...drawing.scene.frame import Grid
from ...game.changes import Changes
from ...game.request_types import RoomRequest
from ...languages.words import Words, words_in
from ...support.messages import Message
from ..guests import GuestList


class BoardStage(ABC):
    """One board in one room, with what the guests have done there. It knows them by name.

    Its methods are called while the board's lock is held.
    """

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

    @property
    def seats(self) -> dict[int, str]:
        """The seats that guests play here."""
        return {}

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
        """Drop the open votes or the answers of a guest who is about to be removed."""

    @abstractmethod
    def teachers_parts(self) -> SceneParts:
        """What the teacher's board shows of the guests' work."""

    @abstractmethod
    def steer(self, request: RoomRequest) -> None:
        """Do what the teacher asks."""
