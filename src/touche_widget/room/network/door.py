"""Letting someone in, with the code or with their own secret."""

from __future__ import annotations

import asyncio
import time
import weakref
from collections.abc import Callable
from typing import Any

from ..guests import Guest, GuestList, TurnedAway
from . import limits


class Door:
    """Typed codes from one address are tried one at a time, and a wrong one holds up the next.

    So guessing is slow, and a right code only has to wait its turn. The link and a guest's secret never wait.
    """

    def __init__(self, guests: GuestList) -> None:
        self._guests = guests
        self._queues = weakref.WeakValueDictionary[str, asyncio.Lock]()
        self._returns = weakref.WeakKeyDictionary[Guest, limits.Allowance]()

    async def let_in(self, greeting: dict[str, Any], address: str, is_there: Callable[[], bool]) -> tuple[Guest, str]:
        """The guest and their secret. Raises `TurnedAway`."""
        if greeting["type"] == "return":
            guest = self._guests.with_secret(greeting["secret"])
            returns = self._returns.setdefault(guest, limits.Allowance(limits.RETURNS_A_SECOND, limits.RETURNS_AT_ONCE))
            if time.monotonic() < guest.barred_until or not returns.spend():
                raise TurnedAway("try_later")
            return guest, greeting["secret"]
        if not self._guests.is_key(greeting["code"]):
            async with self._queues.setdefault(address, asyncio.Lock()):
                if not is_there():
                    raise TurnedAway("try_later")
                if not self._guests.is_code(greeting["code"]):
                    await asyncio.sleep(limits.SECONDS_AFTER_A_WRONG_CODE)
                    raise TurnedAway("code_is_wrong")
        return self._guests.admit(greeting["name"])
