"""Small tools for arrays whose last axis is the game.

A *packed* array has a yes or no for eight games in each byte. One `&` of two rows then does thousands of games.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple, TypeAlias, TypeVar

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


def packed_down(flags: Flags | Bytes) -> Bytes:
    """`np.packbits(flags, axis=0)`, at several times the speed."""
    eights = np.zeros((math.ceil(len(flags) / 8), 8, flags.shape[1]), np.uint8)
    eights.reshape(-1, flags.shape[1])[: len(flags)] = flags
    eights *= _BITS[:, None]
    return in_any_row(eights)


def unpacked(array: Bytes) -> Flags:
    """The last byte is unpacked whole, so there may be up to seven games too many."""
    return np.unpackbits(array, axis=-1).view(bool)


def in_any_row(array: Bytes) -> Bytes:
    """For each game of a packed array: is there a yes in any of the rows?"""
    found: Bytes = np.bitwise_or.reduce(array, axis=-2)
    return found


def unpacked_for(array: Bytes, games: Numbers) -> Flags:
    """Only these games of a packed array."""
    if len(games) > array.shape[-1]:
        return unpacked(array).take(games, axis=-1)
    flags: Flags = array.take(games >> 3, axis=-1) & _BITS.take(games & 7) != 0
    return flags


class Spots(NamedTuple):
    """Where some (row, game) pairs are in packed arrays of one width: the `byte`, and the `bit` in it."""

    byte: Numbers
    bit: Bytes

    @staticmethod
    def of(rows: NDArray[Any], games: Numbers, width: int) -> Spots:
        byte = rows.astype(np.intp)
        byte *= width
        byte += games >> 3
        return Spots(byte, _BITS.take(games & 7))

    def read(self, array: Bytes) -> Flags:
        flags: Flags = array.reshape(*array.shape[:-2], -1).take(self.byte, axis=-1) & self.bit != 0
        return flags

    def switch_off(self, array: Bytes) -> None:
        """They must all differ, because their bits are subtracted."""
        flat = array.reshape(-1)
        np.subtract.at(flat, self.byte, flat.take(self.byte) & self.bit)

    def array(self, shape: tuple[int, ...], where: Flags | bool = True) -> Bytes:
        """A packed array with a yes at these spots. They must all differ, because their bits are added."""
        array = np.zeros(shape, np.uint8)
        np.add.at(array.reshape(-1), self.byte.ravel(), (self.bit * where).ravel())
        return array


def yes_places(array: Bytes) -> tuple[Numbers, Numbers]:
    """The row and the game of each yes in a packed array, row by row. It skips 64 noes at a time."""
    words = np.empty(array.size // 8 + 1, np.uint64)
    words[-1] = 0
    words.view(np.uint8)[: array.size] = array.reshape(-1)
    found = np.flatnonzero(words != 0)
    bits = np.flatnonzero(unpacked(words.take(found).view(np.uint8)))
    places = 64 * found.take(bits >> 6) + (bits & 63)
    rows = places // (8 * array.shape[1])
    return rows, places - rows * (8 * array.shape[1])


def blocks(rows: int, bytes_in_a_row: int) -> list[slice]:
    """The rows of a large array, about one `BLOCK` at a time."""
    step = max(BLOCK // max(bytes_in_a_row, 1), 1)
    return [slice(first, first + step) for first in range(0, rows, step)]


def all_of(array: Bytes, table: Numbers) -> Bytes:
    """For each column of the table: in which games do all the rows of the packed array that it names have a yes?"""
    result: Bytes = array.take(table[0], axis=0)
    for rows in table[1:]:
        result &= array.take(rows, axis=0)
    return result
