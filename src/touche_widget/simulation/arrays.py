"""Small tools for arrays whose last axis is the game.

A *packed* array has a yes or no for eight games in each byte. One `&` of two rows then does thousands of games.
"""

from __future__ import annotations

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Numbers: TypeAlias = NDArray[np.intp]
Bytes: TypeAlias = NDArray[np.uint8]
Flags: TypeAlias = NDArray[np.bool_]
T = TypeVar("T", bound=np.generic)

BLOCK = 2**17
"""Bytes. A few arrays of this size fit in the processor's cache together, which makes sums on them much quicker."""

_BITS = np.uint8(128) >> np.arange(8, dtype=np.uint8)


def in_each_game(values: ArrayLike, games: int) -> NDArray[Any]:
    return np.repeat(np.asarray(values)[..., None], games, axis=-1)


def get(array: NDArray[T], rows: NDArray[Any], columns: NDArray[Any]) -> NDArray[T]:
    """`array[rows, columns]`, at twice the speed."""
    places: Numbers = np.multiply(rows, array.shape[1], dtype=np.intp) + columns
    return array.take(places)


def put(array: NDArray[Any], rows: NDArray[Any], columns: Numbers, values: ArrayLike) -> None:
    """`array[rows, columns] = values`, at twice the speed. The array must be contiguous."""
    array.reshape(-1)[np.multiply(rows, array.shape[1], dtype=np.intp) + columns] = values


def packed(flags: NDArray[Any]) -> Bytes:
    return np.packbits(flags, axis=-1)


def unpacked(array: Bytes, games: int) -> Flags:
    return np.unpackbits(array, axis=-1, count=games).view(bool)


def unpacked_for(array: Bytes, games: Numbers) -> Flags:
    """Only these games of a packed array."""
    flags: Flags = array.take(games >> 3, axis=1) & _BITS[games & 7] != 0
    return flags


def switch_on(array: Bytes, rows: Numbers, games: Numbers) -> None:
    np.bitwise_or.at(array, (rows, games >> 3), _BITS[games & 7])


def yes_places(array: Bytes) -> tuple[Numbers, Numbers]:
    """The row and the game of each yes in a packed array, row by row."""
    found = np.flatnonzero(array != 0)
    which, bit = np.divmod(np.flatnonzero(np.unpackbits(array.take(found)).view(bool)), 8)
    rows, byte = np.divmod(found[which], array.shape[1])
    return rows, 8 * byte + bit


def blocks(rows: int, bytes_in_a_row: int) -> list[slice]:
    """The rows of a large array, about one `BLOCK` at a time."""
    step = max(BLOCK // max(bytes_in_a_row, 1), 1)
    return [slice(first, first + step) for first in range(0, rows, step)]


def all_of(array: Bytes, table: Numbers) -> Bytes:
    """For each column of the table: in which games are all the rows of the packed array that it names true?"""
    result = np.empty((*table.shape[1:], array.shape[1]), np.uint8)
    for some in blocks(len(result), result[:1].size):
        block = array.take(table[0, some], axis=0, out=result[some], mode="clip")
        for rows in table[1:, some]:
            block &= array.take(rows, axis=0)
    return result
