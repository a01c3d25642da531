"""Who is in the room, and who may come in."""

from __future__ import annotations

import hashlib
import itertools
import secrets
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from ..drawing.protocol import OwnParts, Status
from ..support.errors import BadInput
from ..support.interrupts import Lock

MOST_GUESTS = 400
LONGEST_GUEST_NAME = 30
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # with none that look alike
CODE_LENGTH = 6
KEY_LENGTH = 16


class Letter(NamedTuple):
    """All that a guest should have on their screen. The first two are JSON, and are shared with other guests."""

    frame: str
    scene: str
    own: OwnParts


class TurnedAway(Exception):
    """Someone may not come in. The argument is the name of the sentence that their page then shows."""


@dataclass(eq=False)
class Guest:
    name: str
    fingerprint: str  # of their secret, which only their own browser has
    is_connected: bool = False
    barred_until: float = 0.0
    letter: Letter | None = None
    answered: str = ""  # the id of their last request
    steps: int = 0  # how many of their requests have been carried out
    notice: tuple[str, Status] | None = None  # for them alone, for as long as they have this scene


def _random_letters(count: int) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(count))


def _fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _is_same(typed: str, right: str) -> bool:
    letters = "".join(filter(str.isalnum, typed)).upper()
    return secrets.compare_digest(letters.encode(errors="replace"), right.encode())


def tidy_name(typed: str) -> str:
    """A name on one line, without what cannot be seen or what would turn the text around it.

    >>> tidy_name("  Bo\\u202e \\n de  Vries")
    'Bo de Vries'
    """
    words = ("".join(filter(str.isprintable, word)) for word in unicodedata.normalize("NFKC", typed).split())
    return " ".join(filter(None, words))[:LONGEST_GUEST_NAME].strip()


@dataclass
class GuestList:
    """The `code` is short enough to type. The `key`, which is in the link, is too long to guess."""

    code: str = field(default_factory=lambda: _random_letters(CODE_LENGTH))
    key: str = field(default_factory=lambda: _random_letters(KEY_LENGTH))
    is_locked: bool = False
    seats: dict[int, str] = field(default_factory=dict)
    everyone: tuple[Guest, ...] = ()  # It is replaced as a whole, so any thread may read it.
    _lock: Lock = field(default_factory=Lock)

    @property
    def names(self) -> list[str]:
        return [guest.name for guest in self.everyone]

    def is_key(self, typed: str) -> bool:
        return _is_same(typed, self.key)

    def is_code(self, typed: str) -> bool:
        return _is_same(typed, self.code)

    def admit(self, typed_name: str) -> tuple[Guest, str]:
        """A new guest, and their secret. A name that is taken gets a number."""
        name, secret = tidy_name(typed_name), secrets.token_urlsafe(24)
        with self._lock:
            if self.is_locked:
                raise TurnedAway("room_is_locked")
            if not name:
                raise TurnedAway("name_is_missing")
            if len(self.everyone) >= MOST_GUESTS:
                self._make_room()
            taken = {other.casefold() for other in self.names}
            choices = itertools.chain([name], (f"{name} ({number})" for number in itertools.count(2)))
            guest = Guest(next(choice for choice in choices if choice.casefold() not in taken), _fingerprint(secret))
            self.everyone += (guest,)
        return guest, secret

    def _make_room(self) -> None:
        """Otherwise one person could fill the room, by joining again and again."""
        gone = [guest for guest in self.everyone if not guest.is_connected and guest.name not in self.seats.values()]
        if not gone:
            raise TurnedAway("room_is_full")
        self.remove(gone[-1])

    def with_secret(self, secret: str) -> Guest:
        fingerprint = _fingerprint(secret)
        for guest in self.everyone:
            if guest.fingerprint == fingerprint:
                return guest
        raise TurnedAway("guest_is_unknown")

    def named(self, name: object) -> Guest:
        if not self.everyone:
            raise BadInput("no_guests", "No guest is called {name!r}: no one has joined yet.", name=name)
        for guest in self.everyone:
            if isinstance(name, str) and guest.name.casefold() == " ".join(name.split()).casefold():
                return guest
        raise BadInput("unknown_guest", "No guest is called {name!r}. Here are {names!r}.", name=name, names=self.names)

    def free_seat_of(self, name: str) -> None:
        for seat in [seat for seat, seated in self.seats.items() if seated == name]:
            del self.seats[seat]

    def remove(self, guest: Guest) -> None:
        with self._lock:
            self.free_seat_of(guest.name)
            self.everyone = tuple(other for other in self.everyone if other is not guest)
