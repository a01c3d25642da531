"""Between the board and the server: it writes each guest's letter, and brings their requests to the board."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

from ..drawing.protocol import Frame, OwnParts
from ..drawing.scene.frame import frame
from ..game.request_types import REFUSED_IF_STALE
from ..support.errors import ToucheError
from ..support.messages import Message
from .guests import Guest, GuestList, Letter
from .stages.stage import BoardStage

# A guest's revision counts boards, positions and their own steps. A step starts their turn afresh, as a move does.
POSITIONS = 10**8
STEPS = 1000


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


class Post:
    def __init__(self, guests: GuestList, stage: BoardStage) -> None:
        self.guests, self.stage = guests, stage
        # The room says here how to have the letters sent, and how to keep the guest list.
        self.send_letters: Callable[[], None] = lambda: None
        self.remember: Callable[[], None] = lambda: None
        self._boards = 0
        self._serves_guest = False
        self._scenes: dict[tuple[int, Any], str] = {}
        self._frame: tuple[Frame | None, str] = None, ""

    def move_to(self, stage: BoardStage) -> None:
        self._boards, self._scenes, self.stage = self._boards + 1, {}, stage

    def outdate(self) -> None:
        """The board has changed, and will publish that in a moment. One guest's vote changes no other's scene."""
        if not self._serves_guest:
            self._scenes = {}

    def publish(self) -> None:
        """The board has changed. Whoever calls this holds its lock."""
        self._scenes = {}
        self._write([guest for guest in self.guests.everyone if guest.is_connected])
        self.send_letters()

    # These two wait for the board, so the server calls them on a thread of their own.

    def note_presence(self, guest: Guest) -> None:
        """A guest has come, or has lost their connection."""

        def note() -> None:
            self._write([guest])
            self.remember()
            self.stage.changes.redraw()

        self._at_the_board(guest, note)

    def bring(self, guest: Guest, request: dict[str, Any]) -> None:
        def answer() -> None:
            notice: Message | ToucheError | None
            try:
                if request["type"] in REFUSED_IF_STALE and request["revision"] // STEPS != self._position:
                    notice = Message("stale", "The board had changed, so that click was not played.")
                else:
                    notice = self.stage.answer(guest.name, request)
                    guest.steps += 1
            except ToucheError as error:
                notice = error
            guest.notice, guest.answered = None, request["id"]
            if notice:
                guest.notice = self._scene_for(guest), {"text": self.stage.words.say(notice), "tone": "warning"}
            self._write([guest])

        self._at_the_board(guest, answer)

    def _at_the_board(self, guest: Guest, action: Callable[[], None]) -> None:
        stage = self.stage

        def if_still_here() -> None:
            if stage is self.stage and guest in stage.guests.everyone:
                self._serves_guest = True
                try:
                    action()
                finally:
                    self._serves_guest = False

        stage.changes.locked(if_still_here)

    @property
    def _position(self) -> int:
        return self._boards * POSITIONS + self.stage.position

    def _scene_for(self, guest: Guest) -> str:
        viewpoint = self.stage.viewpoint(guest.name)
        key, scenes = (self._position, viewpoint), self._scenes
        if key not in scenes:
            scenes[key] = as_json(self.stage.scene(viewpoint))
        return scenes[key]

    def _write(self, guests: list[Guest]) -> None:
        stage, position = self.stage, self._position
        if (current := frame(stage.grid(), stage.words)) is not self._frame[0]:
            self._frame, self._scenes = (current, as_json(current)), {}
        for guest in guests:
            scene = self._scene_for(guest)
            own: OwnParts = {
                "you": guest.name,
                "revision": position * STEPS + guest.steps % STEPS,
                "answered": guest.answered,
                **stage.own_parts(guest.name),
            }
            if guest.notice and guest.notice[0] == scene:
                own["status"] = guest.notice[1]
            else:
                guest.notice = None
            guest.letter = Letter(self._frame[1], scene, own)
