"""Which room a board gets: one that is open already, or a new one."""

from __future__ import annotations

from pathlib import Path

from ..support import host
from .network.addresses import Wish, check_host
from .room import Room
from .stages.stage import BoardStage

_rooms: list[Room] = []


def open_rooms() -> list[Room]:
    _rooms[:] = [room for room in _rooms if room.is_open]
    return list(_rooms)


def is_shared(game_file: Path) -> bool:
    """Is a room at a board that keeps its game in this file?"""
    return any(room.game_file == game_file for room in open_rooms())


def _room_to_reuse(stage: BoardStage, game_file: Path | None, port: int | None) -> Room | None:
    """A notebook has one room, which goes to the board that was shared last. Another `port` opens a second one."""
    rooms = open_rooms()
    for room in rooms:
        if room.stage.changes is stage.changes or (game_file and room.game_file == game_file):
            return room
    if port is not None:
        return next((room for room in rooms if room.wish.port == port), None)
    return rooms[-1] if rooms and host.running_shell() else None


def room_for(stage: BoardStage, game_file: Path | None, wish: Wish) -> Room:
    room = _room_to_reuse(stage, game_file, wish.port)
    if room is None:
        check_host(wish)
        room = Room(stage, game_file, wish)
        _rooms.append(room)
        return room
    merged = Wish(wish.host or room.wish.host, wish.port or room.wish.port, wish.url or room.wish.url)
    if merged != room.wish:
        room.listen_elsewhere(merged)
    room.move_to(stage, game_file)
    return room
