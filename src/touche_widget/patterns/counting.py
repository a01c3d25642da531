"""Counting shapes in many masks at once.

Each mask becomes a bitboard of a few 64-bit words, and the method of `classic.bitboard_shifts` then runs on thousands
of bitboards in each numpy call. The stack is worked through in chunks that stay in the processor's cache.
"""

from __future__ import annotations

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..engine.shapes import Orientation, Shape
from .borrowing import ready_made
from .masks import Mask, Size, as_array, as_truths
from .matches import extent

Words: TypeAlias = NDArray[np.uint64]
"""Bitboards side by side: `words[k, n]` holds cells 64k to 64k + 63 of mask n, in reading order."""

WORD = 64
CELLS_PER_CHUNK = 1_500_000


class _Stencil(NamedTuple):
    """An orientation on a board of one size."""

    offsets: list[int]  # how many cells each pawn comes after the window's corner
    corners: Words  # the corners at which the window fits


@ready_made
def count(masks: object, shape: Shape | str) -> Any:
    """How many placements stand: an `int` for one mask, and an array of shape (...) for a stack (..., H, W).

    >>> count(np.ones((3, 3)), "square"), count(np.ones((2, 5, 5)), "row").tolist()
    (4, [12, 12])
    """
    stack = as_array(masks)
    counts = count_stack(stack, Shape.of(shape))
    return int(counts) if stack.ndim == 2 else counts


def count_stack(stack: NDArray[Any], shape: Shape) -> NDArray[np.int64]:
    """`count` for an array, always giving an array."""
    *batch, height, width = stack.shape
    counts = np.zeros(batch, dtype=np.int64)
    if stack.size:
        stencils = [_stencil(cells, (height, width)) for cells in shape.orientations]
        _count_into(counts, stack, [stencil for stencil in stencils if stencil is not None])
    return counts


def _count_into(counts: NDArray[np.int64], stack: NDArray[Any], stencils: list[_Stencil]) -> None:
    if stack.ndim > 3 and not stack.flags.c_contiguous:
        # Reshaping such a stack would copy all of it.
        for part_counts, part in zip(counts, stack, strict=True):
            _count_into(part_counts, part, stencils)
        return
    height, width = stack.shape[-2:]
    counts, stack = counts.reshape(-1), stack.reshape(-1, height, width)
    step = max(1, CELLS_PER_CHUNK // max(WORD, height * width))
    for start in range(0, len(stack), step):
        words = _pack(as_truths(stack[start : start + step]))
        if stencils:
            counts[start : start + step] = _count_words(words, stencils)


def _count_words(words: Words, stencils: list[_Stencil]) -> NDArray[Any]:
    length = max(len(stencil.corners) for stencil in stencils)
    shifted = {offset: _shift(words, offset, length) for offset in {o for s in stencils for o in s.offsets}}
    totals = np.zeros((length, words.shape[1]), dtype=np.min_scalar_type(WORD * len(stencils) * length))
    for (first, *others), corners in stencils:
        standing = shifted[first][: len(corners)] & corners
        for offset in others:
            standing &= shifted[offset][: len(corners)]
        totals[: len(corners)] += _count_bits(standing)
    counts: NDArray[Any] = totals.sum(axis=0, dtype=totals.dtype)
    return counts


def _stencil(cells: Orientation, size: Size) -> _Stencil | None:
    rows, columns = (room - needed + 1 for room, needed in zip(size, extent(cells), strict=True))
    if rows < 1 or columns < 1:
        return None
    fits = np.zeros((1, *size), dtype=bool)
    fits[0, :rows, :columns] = True
    last = (rows - 1) * size[1] + columns - 1
    return _Stencil([row * size[1] + column for row, column in cells], _pack(fits)[: last // WORD + 1])


def _pack(masks: Mask) -> Words:
    """The masks as bitboards. Bits past the last cell may be those of the next mask; no window reaches them."""
    number, cells = len(masks), masks[0].size
    # Packing in one go is much faster, and right if each mask fills whole bytes.
    packed = np.packbits(masks.reshape(number, cells), axis=1 if cells % 8 else None, bitorder="little")
    padded = np.concatenate([packed.reshape(-1), np.zeros(8, dtype=np.uint8)])
    words: Words = np.ndarray((-(-cells // WORD), number), "<u8", padded, strides=(8, packed.size // number))
    return words.astype(np.uint64, order="C")


def _shift(words: Words, offset: int, length: int) -> Words:
    """The first `length` words of `bitboard >> offset`."""
    skipped, bits = divmod(offset, WORD)
    low, high = words[skipped : skipped + length], words[skipped + 1 : skipped + length + 1]
    if not bits:
        return low
    shifted = low >> np.uint64(bits)
    shifted[: len(high)] |= high << np.uint64(WORD - bits)
    return shifted


def _count_bits_by_halves(words: Words) -> NDArray[np.uint8]:
    """What `np.bitwise_count` does, for numpy 1: add the bits in pairs, then in fours, then in bytes."""
    pairs, fours, eights, ones = (np.uint64(byte * 0x0101010101010101) for byte in (0x55, 0x33, 0x0F, 0x01))
    words = words - (words >> np.uint64(1) & pairs)
    words = (words & fours) + (words >> np.uint64(2) & fours)
    words = (words + (words >> np.uint64(4))) & eights
    return np.asarray(words * ones >> np.uint64(56), dtype=np.uint8)


_count_bits = getattr(np, "bitwise_count", _count_bits_by_halves)
