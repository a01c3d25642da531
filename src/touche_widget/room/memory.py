"""The guest list of an autosaved game, kept beside it, so that the guests find their seats after a restart.

It is no part of the saved game, which gets passed around, and it holds no guest's secret.
"""

from __future__ import annotations

import contextlib
import json
import secrets
import time
from pathlib import Path

from ..support.errors import ToucheError
from ..support.files import read_text, write_atomically
from .guests import CODE_LENGTH, KEY_LENGTH, Guest, GuestList

HOURS_KEPT = 12  # Next week's class gets a new code, and finds no names taken.


class RoomFile:
    def __init__(self, game_file: Path) -> None:
        self.game_file = game_file
        self.file = game_file.with_name(f".{game_file.name}.room")
        self._written = ""
        self._owner = secrets.token_hex(8)

    @property
    def is_taken_over(self) -> bool:
        """Has another Python written it since we did? Each reload of `touche demo` starts one."""
        try:
            text = self.file.read_bytes()
        except OSError:
            return False
        return bool(self._written) and b'"owner"' in text and self._owner.encode() not in text

    def read(self) -> tuple[GuestList, int] | None:
        """The guest list and the port. Without a file that is recent and whole, the guests just join again."""
        try:
            if time.time() - self.file.stat().st_mtime > HOURS_KEPT * 3600:
                return None
            kept = json.loads(read_text(self.file, 1))
            everyone = tuple(Guest(str(name), str(fingerprint)) for name, fingerprint in kept["guests"].items())
            seats = {int(seat): str(name) for seat, name in kept["seats"].items() if name in kept["guests"]}
            guests, port = (
                GuestList(str(kept["code"]), str(kept["key"]), bool(kept["locked"]), seats, everyone),
                kept["port"],
            )
        except (OSError, ToucheError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return None
        is_whole = (len(guests.code), len(guests.key)) == (CODE_LENGTH, KEY_LENGTH) and port in range(1, 65536)
        return (guests, int(port)) if is_whole else None

    def write(self, guests: GuestList, port: int) -> None:
        kept = {"code": guests.code, "key": guests.key, "port": port, "locked": guests.is_locked, "seats": guests.seats}
        text = json.dumps(
            kept | {"owner": self._owner, "guests": {guest.name: guest.fingerprint for guest in guests.everyone}}
        )
        if text != self._written and not self.is_taken_over:
            with contextlib.suppress(OSError):  # The next line says what is wrong.
                self.file.touch(0o600)
            write_atomically(self.file, text, tidy=False)
            self._written = text

    def remove(self) -> None:
        with contextlib.suppress(OSError):
            self.file.unlink()
