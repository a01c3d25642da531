"""`Room`: what `share()` gives the teacher."""

from __future__ import annotations

import contextlib
import threading
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..drawing.protocol import SceneParts
from ..game.changes import Changes
from ..game.request_types import RoomRequest
from ..support.arguments import true_or_false
from ..support.errors import BadInput, ToucheError
from ..support.messages import Message
from .guests import GuestList
from .memory import RoomFile
from .network import addresses
from .network.addresses import Wish
from .page import qr_code
from .post import Post
from .stages.game_stage import GameStage
from .stages.pad_stage import PadStage
from .stages.puzzle_stage import PuzzleStage
from .stages.stage import BoardStage
from .vote import Vote

if TYPE_CHECKING:
    from .network.server import RoomServer

T = TypeVar("T")
S = TypeVar("S", bound=BoardStage)

SECONDS_BETWEEN_LOOKS = 0.5


class Room:
    """The guests of a shared board. It is made by `share()`, and lasts until `close()`."""

    def __init__(self, stage: BoardStage, game_file: Path | None, wish: Wish) -> None:
        # Each board that was shared here, known by its `Changes`. The one that has the room now is last.
        self._stages: dict[Changes, BoardStage] = {stage.changes: stage}
        self.game_file = game_file  # of the board that has the room now
        self._file = RoomFile(game_file) if game_file else None
        self._guests, old_port = (self._file and self._file.read()) or (GuestList(), None)
        self.post = Post(self._guests, stage)
        self.post.remember = self._remember
        self._server: RoomServer | None = None
        if self._file and old_port:
            with contextlib.suppress(ToucheError):  # `_remember` reports it.
                self._file.write(self._guests, old_port)  # This asks a room that is still there to give way.
        self._listen(wish, old_port)
        self._change(lambda: stage.enter(self._guests))
        threading.Thread(target=self._give_way_when_asked, name="touche-room-file", daemon=True).start()

    # For the teacher

    @property
    def url(self) -> str:
        """The link in the QR code. Whoever has it can join."""
        return f"{self._place.base}?code={self._guests.key}"

    @property
    def code(self) -> str:
        """For those who type the address."""
        return self._guests.code

    @property
    def guests(self) -> list[str]:
        """The names of those who have joined, also if their phone is asleep."""
        return self._guests.names

    @property
    def seats(self) -> dict[int, str]:
        """The guest in each seat that has one, in the game that is shared now."""
        return self.stage.changes.locked(lambda: self.stage.seats)

    @property
    def locked(self) -> bool:
        """Set it to `True` to let no new guest in."""
        return self._guests.is_locked

    @locked.setter
    def locked(self, locked: bool) -> None:
        self._change(lambda: setattr(self._guests, "is_locked", true_or_false("locked", locked)))

    def seat(self, seat: int, guest: str | None) -> None:
        """Let a guest play a seat, counted from 0. `None` gives it back to the board."""
        self._change(lambda: self._game.seat(seat, None if guest is None else self._guests.named(guest).name))

    def remove(self, guest: str) -> None:
        """Send a guest away, with their open votes and their answers. Lock the room if they should stay out."""

        def remove() -> None:
            leaving = self._guests.named(guest)
            for stage in self._stages.values():
                stage.forget(leaving.name)
            self._guests.remove(leaving)
            assert self._server is not None
            self._server.show_out()

        self._change(remove)

    def vote(self) -> Vote:
        """Let every guest without a seat pick a move for the seat on turn. They see that seat's hand."""
        return self._change(lambda: self._game.vote())

    @property
    def votes(self) -> list[Vote]:
        """All votes of this room, also those that were started at the board. The latest is last."""
        games = [stage for stage in self._stages.values() if isinstance(stage, GameStage)]
        return sorted((vote for game in games for vote in game.votes), key=lambda vote: vote.number)

    @property
    def answers(self) -> dict[str, tuple[str, ...]]:
        """For each name: the answers to the puzzle, or the squares tapped, on the board that was shared last."""
        question = self._question
        return question.changes.locked(lambda: dict(question.answers))

    @property
    def solved(self) -> list[str]:
        """Who has solved the puzzle on the board."""
        puzzle = self._last_shared({PuzzleStage: "PuzzleBoard"})
        return puzzle.changes.locked(lambda: puzzle.solved)

    @property
    def wrong_answers(self) -> Counter[str]:
        """How many guests gave each wrong answer to the puzzle on the board, the commonest first."""
        puzzle = self._last_shared({PuzzleStage: "PuzzleBoard"})
        return puzzle.changes.locked(lambda: puzzle.wrong_answers)

    @property
    def taps(self) -> NDArray[np.int64]:
        """How many guests have tapped each square of a PatternBoard."""
        pad = self._last_shared({PadStage: "PatternBoard"})
        return pad.changes.locked(lambda: pad.taps)

    def clear_answers(self) -> None:
        """Let everyone start again, on this puzzle or PatternBoard."""
        question = self._question
        question.changes.show(question.clear)

    def close(self) -> None:
        """Send everyone away, and free the port. The votes and answers can still be read."""

        def close() -> None:
            server, self._server = self._server, None
            if server:
                self.stage.leave(for_good=True)
                server.close("room_is_closed")
                if self._file:
                    self._file.remove()

        self.stage.changes.show(close)

    def __repr__(self) -> str:
        if not self.is_open:
            return "<Closed room>"
        return f"<Room at {self._place.base}, code {self.code}, guests: {len(self.guests)}>"

    # For the boards

    @property
    def is_open(self) -> bool:
        return self._server is not None

    @property
    def stage(self) -> BoardStage:
        return self.post.stage

    def listen_elsewhere(self, wish: Wish) -> None:
        """If that fails, the room goes on where it was."""
        assert self._server is not None
        self._server.close(None)  # The new socket may need the same port.
        try:
            self._listen(wish)
        except addresses.CannotShare:
            self._listen(self.wish)
            raise

    def _listen(self, wish: Wish, old_port: int | None = None) -> None:
        from .network.server import RoomServer  # This imports tornado, which only a room needs.

        listener = addresses.listen(wish, old_port)
        self._place = addresses.place_of(listener, wish)
        self._qr_code = qr_code(self.url)
        self._server = RoomServer(listener, self.post, self._place.origin)
        self.wish, self.post.send_letters = wish._replace(port=self._server.port), self._server.send_letters

    def _give_way_when_asked(self) -> None:
        """Another Python may go on with the same autosaved game. The port and the guests are then for that one."""
        while self._server and not (self._file and self._file.is_taken_over):
            time.sleep(SECONDS_BETWEEN_LOOKS)
        server, self._server = self._server, None
        if server:
            server.close(None)
            self.stage.changes.show(lambda: self.stage.leave(for_good=False))
            self.stage.changes.tell(
                Message("room_moved", "The room has gone to a newer board of this game."), "warning"
            )

    def move_to(self, new: BoardStage, game_file: Path | None) -> None:
        """Take the guests along to a board. If they were there before, they find their votes and answers again."""
        before, stages = self.stage, dict(self._stages)  # A copy, since another thread may be reading them.
        stage = stages.pop(new.changes, new)
        self._stages, self.game_file = stages | {stage.changes: stage}, game_file
        if stage is not before:
            before.changes.show(lambda: before.leave(for_good=False))
        if game_file and (self._file is None or self._file.game_file != game_file):
            if self._file:
                self._file.remove()
            self._file = RoomFile(game_file)

        def enter() -> None:
            if stage is not before:
                stage.enter(self._guests)
                self.post.move_to(stage)
            self._remember()

        stage.changes.show(enter)
        before.changes.show(lambda: None)  # It no longer shows the room.

    def scene(self) -> SceneParts:
        """What the teacher's board shows of the room."""
        guests, place = self._guests, self._place
        return {
            **self.stage.teachers_parts(),
            "room": {
                "address": _short(place.base),
                "otherAddresses": [_short(other) for other in place.others],
                "code": guests.code,
                "url": self.url,
                "qr": self._qr_code,
                "guests": guests.names,
                "absent": [guest.name for guest in guests.everyone if not guest.is_connected],
                "seats": {str(seat): name for seat, name in self.stage.seats.items()},
                "locked": guests.is_locked,
                "warning": self.stage.words.say(place.warning) if place.warning else "",
            },
        }

    def steer(self, request: RoomRequest) -> None:
        """Do what the teacher asks at the board."""
        match request["action"]:
            case "close":
                self.close()
            case "lock":
                self.locked = not self.locked
            case "remove":
                self.remove(request["guest"] or "")
            case "seat":
                self.seat(request["seat"], request["guest"])
            case _:
                self.stage.steer(request)

    def _change(self, action: Callable[[], T]) -> T:
        def change() -> T:
            if not self.is_open:
                raise BadInput("room_closed", "This room is closed. Open another with share().")
            result = action()
            self._remember()
            return result

        return self.stage.changes.show(change)

    def _remember(self) -> None:
        try:
            if self._file and self._server:
                self._file.write(self._guests, self._server.port)
        except ToucheError as error:
            problem = Message(
                "room_not_kept", "After a restart, the guests will have to join again. {cause}", cause=error
            )
            self.stage.changes.tell(problem, "warning")

    @property
    def _game(self) -> GameStage:
        if not isinstance(self.stage, GameStage):
            raise BadInput("room_has_no_game", "The room is not at a game now. Bring it to one with game.share().")
        return self.stage

    @property
    def _question(self) -> PuzzleStage | PadStage:
        boards: dict[type[PuzzleStage | PadStage], str] = {PuzzleStage: "PuzzleBoard", PadStage: "PatternBoard"}
        return self._last_shared(boards)

    def _last_shared(self, boards: dict[type[S], str]) -> S:
        """The latest stage of one of these kinds, each of which is given with the name of its board."""
        for stage in reversed(self._stages.values()):
            for kind in boards:
                if isinstance(stage, kind):
                    return stage
        raise BadInput(
            "board_not_shared",
            "That needs a shared {boards:or}, and this room has had none.",
            boards=list(boards.values()),
        )


def _short(address: str) -> str:
    return address.removeprefix("http://").removesuffix("/")
