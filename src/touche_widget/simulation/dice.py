"""Random numbers, for each game from its own seed. So a game does not depend on which others are played with it."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .arrays import Numbers


def game_seeds(seed: int, first: int, count: int) -> NDArray[np.int64]:
    """The seeds of some of the games of a simulation, by SplitMix64. They have 53 bits, which a float can hold."""
    mixed: NDArray[np.uint64] = np.arange(first, first + count, dtype=np.uint64) * np.uint64(
        0x9E3779B97F4A7C15
    ) + np.uint64(seed)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    return np.asarray((mixed ^ (mixed >> np.uint64(31))) >> np.uint64(11), np.int64)


def seed_batches(seed: int, total: int, size: int) -> Iterator[tuple[int, NDArray[np.int64]]]:
    """Batches of about equal size, each with the number of its first game.

    Stop keeps only whole ones, as the games that end first are no fair sample. So a long run begins with a small one.
    """
    head = size // 16 if total > size else 0
    count = math.ceil((total - head) / size)
    first = 0
    for end in (head + (total - head) * number // count for number in range(count + 1)):
        if end > first:
            yield first, game_seeds(seed, first, end - first)
        first = end


class GameDice:
    """A linear congruential generator for each game, with Knuth's constants. Only its high bits are used."""

    def __init__(self, seeds: NDArray[np.int64]) -> None:
        self._states = seeds.astype(np.uint64)

    def throw(self, games: Numbers, faces: NDArray[np.int16]) -> NDArray[np.int16]:
        """For each of the games, a number from 0 to just below its `faces`."""
        states = self._states[games] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
        self._states[games] = states
        half = np.uint64(32)
        return np.asarray(((states >> half) * faces.astype(np.uint64)) >> half, np.int16)
