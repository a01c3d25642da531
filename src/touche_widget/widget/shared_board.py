"""A board that can be shared with a room."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..drawing.protocol import Scene, SceneParts
from ..drawing.scene.frame import json_ready
from ..game.request_types import Request
from ..game.requests import BrowserFile
from ..room.network.addresses import Wish
from ..room.room import Room
from ..room.sharing import room_for
from ..room.stages.stage import BoardStage
from .base import BoardWidget


class SharedBoard(BoardWidget):
    """A subclass gives `_new_stage`, which is this board as the guests of one room meet it."""

    _game_file: Path | None = None  # The guest list is kept beside it.
    _last_room: Room | None = None

    def _new_stage(self) -> BoardStage:
        raise NotImplementedError

    def share(self, host: str | None = None, port: int | None = None, url: str | None = None) -> Room:
        """Let guests join from their phones. The board shows a QR code, and an address with a code.

        `host` and `port` say where to listen. `url` is the address that guests use, behind a proxy or a tunnel.

        >>> from touche_widget import Touche
        >>> room = Touche().share(host="127.0.0.1")
        >>> room.guests
        []
        >>> room.close()
        """
        room = room_for(self._new_stage(), self._game_file, Wish.of(host, port, url))
        self._changes.show(lambda: setattr(self, "_last_room", room))
        return room

    @property
    def _room(self) -> Room | None:
        room = self._last_room
        return room if room and room.is_open and room.stage.changes is self._changes else None

    def _current_scene(self) -> Scene:
        without_room = super()._current_scene

        def draw() -> Scene:
            parts: SceneParts = json_ready(room.scene()) if (room := self._room) else {}
            return {**without_room(), **parts}

        return self._changes.locked(draw)

    def _show_soon(self) -> None:
        if room := self._room:
            room.post.outdate()
        super()._show_soon()

    def _send_scene(self) -> None:
        super()._send_scene()
        if room := self._room:
            room.post.publish()

    def _dispatch(self, request: Request, buffers: Sequence[bytes]) -> BrowserFile | None:
        if request["type"] != "room":
            return super()._dispatch(request, buffers)
        if request["action"] == "invite":
            self.share()
        elif room := self._room:
            room.steer(request)
        return None

    def close(self) -> None:
        """Remove the board from the notebook, and close its room."""
        if room := self._room:
            room.close()
        super().close()


def share_beside(file: str, board: SharedBoard, wish: tuple[Any, ...]) -> SharedBoard:
    """For `touche demo`: share any board with the guest list beside a file, so that the room outlives a reload."""
    board._game_file = Path(file)  # noqa: SLF001
    board.share(*wish)
    return board
