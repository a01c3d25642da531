"""The WebSocket of one guest."""

from __future__ import annotations

import asyncio
import contextlib
import re
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, cast

from tornado.http1connection import HTTP1Connection
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..guest_requests import GREETINGS, REQUESTS, Nonsense, read_message
from ..guests import Guest, Letter, TurnedAway
from ..post import Post, as_json
from . import limits
from .door import Door

_BY_NUMBER = re.compile(r"(localhost|[0-9.]+|\[[0-9a-f:]+\])(:[0-9]+)?")


class Lobby:
    """What all lines of a server share. Only the server's thread uses it."""

    def __init__(self, post: Post, origin: str) -> None:
        self.post, self.origin = post, origin
        self.door = Door(post.guests)
        self.lines: dict[Guest, Line] = {}
        self.strangers: dict[limits.MeteredStream, float] = {}  # with the time at which each came
        # A cell may hold the board for long. This thread then waits for it, and the server's does not.
        self.clerk = ThreadPoolExecutor(1, "touche-room-clerk")
        self.is_closing = False


class Line(WebSocketHandler):
    """It has one request with the board at a time, and one letter on its way. So nothing piles up."""

    def initialize(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self.stream = cast(limits.MeteredStream, cast(HTTP1Connection, self.request.connection).stream)
        self.guest: Guest | None = None
        self.last_heard = time.monotonic()
        self.is_waiting = False  # for the board or at the door, and then nothing is read
        self._allowance = limits.Allowance(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE)
        self._sent: Letter | None = None
        self._is_sending = self._has_ended = False

    def prepare(self) -> None:
        # Tornado does not ask `check_origin` about an origin that is the same as the host.
        if not self.check_origin(self.request.headers.get("Origin", self.lobby.origin)):
            raise HTTPError(403)

    def check_origin(self, origin: str) -> bool:
        """Only our own page may connect. A site that points its name at this computer is not our page."""
        host = self.request.host.lower()
        return origin == self.lobby.origin or (origin == f"http://{host}" and _BY_NUMBER.fullmatch(host) is not None)

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)

    async def on_message(self, message: str | bytes) -> None:
        if not self._hear():
            return
        self.is_waiting = True
        try:
            if self.guest is None:
                await self._greet(read_message(message, GREETINGS))
            else:
                await self._at_the_board(self.lobby.post.bring, self.guest, read_message(message, REQUESTS))
        except Nonsense:
            self._throw_out()
        except TurnedAway as refusal:
            self.end(str(refusal))
        except asyncio.CancelledError:
            pass  # The room has closed in the meantime. Tornado would print that in the notebook, as an error.
        finally:
            self.is_waiting, self.last_heard = False, time.monotonic()

    def on_pong(self, data: bytes) -> None:
        self._hear()

    def on_ping(self, data: bytes) -> None:
        self._hear()

    def _hear(self) -> bool:
        """Say if this line may go on."""
        self.last_heard = time.monotonic()
        if not self._allowance.spend():
            self._throw_out()
        return not self._has_ended and not self.lobby.is_closing

    async def _greet(self, greeting: dict[str, Any]) -> None:
        lobby, address = self.lobby, str(self.request.remote_ip)
        guest, secret = await lobby.door.let_in(greeting, address, lambda: not self.stream.closed())
        if self.stream.closed():
            return
        if earlier := lobby.lines.get(guest):
            earlier.end("open_elsewhere")
        lobby.strangers.pop(self.stream, None)
        self.guest, lobby.lines[guest] = guest, self
        guest.letter, guest.is_connected = None, True
        self._say(as_json({"secret": secret}))
        await self._at_the_board(lobby.post.note_presence, guest)

    async def _at_the_board(self, job: Callable[..., None], *arguments: object) -> None:
        await asyncio.wrap_future(self.lobby.clerk.submit(job, *arguments))
        self.deliver()

    def deliver(self) -> None:
        """Send what is new in the guest's letter. A slow phone skips letters, and gets the latest."""
        letter, sent = self.guest and self.guest.letter, self._sent
        if not letter or letter == sent or self._is_sending or self._has_ended:
            return
        parts = [f'"own":{as_json(letter.own)}']
        if sent is None or letter.scene != sent.scene:
            parts.append(f'"scene":{letter.scene}')
        if sent is None or letter.frame != sent.frame:
            parts.append(f'"frame":{letter.frame}')
        if sending := self._say("{" + ",".join(parts) + "}"):
            self._sent, self._is_sending = letter, True
            sending.add_done_callback(self._after_sending)

    def _after_sending(self, _: object) -> None:
        self._is_sending = False
        self.deliver()

    def _say(self, text: str) -> asyncio.Future[None] | None:
        try:
            sending = self.write_message(text)
        except WebSocketClosedError:
            return None
        sending.add_done_callback(lambda done: done.cancelled() or done.exception())  # `on_close` deals with it.
        return sending

    def check_on(self) -> None:
        """Drop a phone that no longer reads. Any other hears that we are still here."""
        if time.monotonic() - self.last_heard > limits.SECONDS_OF_SILENCE and not self.is_waiting:
            self.stream.close()
        elif not self._is_sending and self._say("{}"):
            with contextlib.suppress(WebSocketClosedError):
                self.ping()

    def end(self, reason: str) -> None:
        """`reason` names the sentence that the page shows."""
        self._has_ended = True
        self._say(as_json({"ended": reason}))
        self.close()

    def _throw_out(self) -> None:
        self._has_ended = True
        self._bar()
        self.stream.close()

    def _bar(self) -> None:
        if self.guest:
            self.guest.barred_until = time.monotonic() + limits.SECONDS_BARRED

    def on_close(self) -> None:
        guest, lobby = self.guest, self.lobby
        self._has_ended = True
        if self.stream.is_flooded:
            self._bar()
        if guest and lobby.lines.get(guest) is self:
            del lobby.lines[guest]
            guest.is_connected = False
            if not lobby.is_closing:
                lobby.clerk.submit(lobby.post.note_presence, guest)
