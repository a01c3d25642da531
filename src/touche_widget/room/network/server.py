"""The room's web server. It has a thread of its own, which never waits for the board."""

from __future__ import annotations

import asyncio
import contextlib
import socket
import threading
import time
from collections.abc import Callable
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.log import gen_log
from tornado.netutil import add_accept_handler
from tornado.web import Application, RequestHandler

from ..page import guest_page
from ..post import Post
from . import limits
from .line import Line, Lobby

SECONDS_BEFORE_SENDING = 0.06
"""The teacher's own screen is painted first. What changes within this time goes out together."""

THREAD_NAME = "touche-room"
# Tornado warns of a stranger's broken request, which would let anyone on the network fill the teacher's notebook.
gen_log.addFilter(lambda record: record.threadName != THREAD_NAME)


class PageHandler(RequestHandler):
    """The one page. It holds nothing of the game, so anyone may have it."""

    def initialize(self, lobby: Lobby) -> None:
        self.lobby = lobby

    def get(self) -> None:
        page = guest_page(self.lobby.post.stage.words)
        self.set_header("Content-Security-Policy", page.policy)
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(page.zipped)
        else:
            self.write(page.plain)

    def compute_etag(self) -> None:
        return None


class RoomServer:
    def __init__(self, listener: socket.socket, post: Post, origin: str) -> None:
        limits.allow_many_sockets()
        self._listener, self._lobby = listener, Lobby(post, origin)
        self.port: int = listener.getsockname()[1]
        self._loop = asyncio.SelectorEventLoop()  # Tornado needs this kind, which is not the default on Windows.
        self._stop = asyncio.Event()
        self._is_due = False
        self._farewell: str | None = None
        self._thread = threading.Thread(target=self._run, name=THREAD_NAME, daemon=True)
        self._thread.start()

    # Any thread may call these three.

    def send_letters(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._soon(self._loop.call_later, SECONDS_BEFORE_SENDING, self._deliver)

    def show_out(self) -> None:
        """End the lines of those who are no longer on the guest list."""
        self._soon(self._show_out)

    def close(self, farewell: str | None) -> None:
        """Free the port. Without a farewell, the guests' pages keep trying to come back."""
        self._farewell = farewell
        self._soon(self._stop.set)
        self._thread.join()

    def _soon(self, action: Callable[..., object], *arguments: object) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has been closed.
            self._loop.call_soon_threadsafe(action, *arguments)

    def _run(self) -> None:
        with self._listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        lobby = self._lobby
        routes: Any = [("/", PageHandler, {"lobby": lobby}), ("/line", Line, {"lobby": lobby})]
        application = Application(
            routes,
            websocket_max_message_size=limits.LARGEST_MESSAGE,
            log_function=lambda _: None,  # It would end up in the notebook.
        )
        self._http = HTTPServer(application, max_header_size=limits.LARGEST_HEADERS, max_body_size=1)
        self._listener.setblocking(False)
        stop_accepting = add_accept_handler(self._listener, self._accept)
        while not self._stop.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._stop.wait(), limits.SECONDS_BETWEEN_PINGS)
            self._check_on_everyone()
        stop_accepting()
        await self._end_all()

    def _accept(self, connection: socket.socket, address: Any) -> None:
        """The stranger who has waited longest makes room, so idle connections keep no one out."""
        strangers = self._lobby.strangers
        for stream in [stream for stream in strangers if stream.closed()]:
            del strangers[stream]
        if len(strangers) >= limits.MOST_STRANGERS:
            next(iter(strangers)).close()
        stream = limits.MeteredStream(connection)
        strangers[stream] = time.monotonic()
        self._http.handle_stream(stream, address)

    def _check_on_everyone(self) -> None:
        for stream, since in list(self._lobby.strangers.items()):
            if time.monotonic() - since > limits.SECONDS_TO_JOIN:
                stream.close()
        for line in list(self._lobby.lines.values()):
            line.check_on()

    def _deliver(self) -> None:
        self._is_due = False
        for line in list(self._lobby.lines.values()):
            line.deliver()

    def _show_out(self) -> None:
        for guest, line in list(self._lobby.lines.items()):
            if guest not in self._lobby.post.guests.everyone:
                line.end("you_are_removed")

    async def _end_all(self) -> None:
        lobby, lines = self._lobby, list(self._lobby.lines.values())
        lobby.is_closing = True
        if self._farewell and lines:
            for line in lines:
                line.end(self._farewell)
            await asyncio.sleep(0.1)
        for stream in [*lobby.strangers, *(line.stream for line in lines)]:
            stream.close()
        # The clerk may be waiting for the board's lock, which the one who closes the room holds.
        lobby.clerk.shutdown(wait=False)
        await asyncio.sleep(0.01)
