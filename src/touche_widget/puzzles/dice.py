"""Chance that falls the same on every machine and in every release, which `random` does not promise."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Numbers from a standard hash of a key and a counter."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._throws = 0

    def below(self, limit: int) -> int:
        self._throws += 1
        digest = hashlib.shake_256(f"touche/puzzle/{self._key}/{self._throws}".encode()).digest(16)
        return int.from_bytes(digest, "big") % limit

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.below(2**64))
