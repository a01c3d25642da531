"""Which room a board gets: one that is open already, or a new one."""

from __future__ import annotations

from ..support import host
from .network.addresses import Wish, check_host
from .room import Room
from .stages.stage import BoardStage

_rooms: list[Room] = []


def open_rooms() -> list[Room]:
    _rooms[:] = [room for room in _rooms if room.is_open]
    return list(_rooms)


def room_of_game(stage: BoardStage) -> Room | None:
    """The room of this board, or of an earlier board of the same autosaved game."""
    for room in open_rooms():
        if room.stage is stage or (stage.file and room.stage.file == stage.file):
            return room
    return None


def room_for(stage: BoardStage, wish: Wish) -> Room:
    """A notebook has one room, which goes to the board that was shared last. Another `port` opens a second one."""
    room = room_of_game(stage)
    for other in reversed(open_rooms()):
        if room is None and (other.wish.port == wish.port or (wish.port is None and host.running_shell())):
            room = other
    if room is None:
        check_host(wish)
        _rooms.append(room := Room(stage, wish))
        return room
    merged = Wish(wish.host or room.wish.host, wish.port or room.wish.port, wish.url or room.wish.url)
    if merged != room.wish:
        room.listen_elsewhere(merged)
    room.move_to(stage)
    return room
