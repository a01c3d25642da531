"""Counting shapes in many masks at once.

Each mask is cut into bands of a few rows, and each band is a bitboard of one 64-bit word. The method of
`classic.bitboard_shifts` then runs on thousands of bands in each numpy call. The stack is worked through in chunks that
stay in the processor's cache.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..engine.shapes import LARGEST, Shape, ShapeWindow
from .borrowing import ready_made
from .masks import Mask, Size, as_array, as_truths, blocked_beside, check_apart

Packed: TypeAlias = NDArray[np.uint64]
"""Bitboards side by side: `words[k, n]` holds band k of mask n, in reading order from the lowest bit."""

_ByteRows: TypeAlias = NDArray[np.uint8]
"""A row of bytes for each mask, with eight cells to a byte."""

WORD = 64
WORDS_PER_LINE = 8
CELLS_PER_CHUNK = 1_200_000


class _Stencil(NamedTuple):
    """An orientation on a board of one size. Its cells are visited from right to left."""

    corners: Packed  # the corners at which the window fits, moved to its last column
    first: slice  # the bands to read for the first cell
    others: list[tuple[np.uint64, slice]]  # for each further cell: how far left of the last one it is, and its bands


class _Plan(NamedTuple):
    """How to count a shape on boards of one size."""

    # The cells at which the bands start: first those of the pawns, and then those of the empty squares.
    pawn_starts: list[int]
    empty_starts: list[int]
    stencils: list[_Stencil]


@ready_made
def count(masks: object, shape: Shape | str, *, blocked: object = None) -> Any:
    """How many placements stand: an `int` for one mask, and an array of shape (...) for a stack (..., H, W).

    `blocked` has the squares that are not empty either: one mask for all, or one for each.

    >>> count(np.ones((3, 3)), "square"), count(np.ones((2, 5, 5)), "row").tolist()
    (4, [12, 12])
    """
    stack = as_array(masks)
    counts = count_stack(stack, Shape.of(shape), blocked_beside(masks, blocked, stack.shape))
    return int(counts) if stack.ndim == 2 else counts


def count_stack(stack: NDArray[Any], shape: Shape, blocked: NDArray[Any] | None = None) -> NDArray[np.int64]:
    """`count` for an array, always giving an array."""
    *batch, height, width = stack.shape
    counts = np.zeros(batch, dtype=np.int64)
    if stack.size:
        _count_into(counts, stack, blocked, _plan(shape, (height, width)))
    return counts


def _count_into(counts: NDArray[np.int64], stack: NDArray[Any], blocked: NDArray[Any] | None, plan: _Plan) -> None:
    if stack.ndim > 3 and not all(array.flags.c_contiguous for array in (stack, blocked) if array is not None):
        # Reshaping such a stack would copy all of it.
        for index, part in enumerate(stack):
            _count_into(counts[index], part, None if blocked is None else blocked[index], plan)
        return
    height, width = stack.shape[-2:]
    counts, stack = counts.reshape(-1), stack.reshape(-1, height, width)
    step = max(1, CELLS_PER_CHUNK // max(WORD, height * width))
    for start in range(0, len(stack), step):
        some = slice(start, start + step)
        masks = as_truths(stack[some])
        if start == 0 or len(masks) < step:  # Chunks of one size use the same memory, which is in the cache already.
            bands = _aligned_words(len(plan.pawn_starts) + len(plan.empty_starts), len(masks))
            work = _aligned_words(max((len(stencil.corners) for stencil in plan.stencils), default=0), len(masks))
        pawns = taken = _pack(masks)
        if blocked is not None:
            others = as_truths(blocked.reshape(stack.shape)[some])
            packed_others = _pack(others)
            if (pawns & packed_others).any():
                check_apart(masks, others)
            taken = pawns | packed_others
        if plan.stencils:
            _read_bands(pawns, plan.pawn_starts, bands)
            if plan.empty_starts:
                _read_bands(~taken, plan.empty_starts, bands[len(plan.pawn_starts) :])
            counts[some] = _count_chunk(bands, plan.stencils, work)[: len(masks)]


def _count_chunk(bands: Packed, stencils: list[_Stencil], work: Packed) -> NDArray[Any]:
    totals = np.zeros(work.shape, dtype=np.min_scalar_type(WORD * len(stencils) * len(work)))
    for corners, first, others in stencils:
        standing = np.bitwise_and(bands[first], corners, out=work[: len(corners)])
        for leftwards, its_bands in others:
            # Shifting the result, and not the mask, keeps the work in one array.
            if leftwards:
                standing >>= leftwards
            standing &= bands[its_bands]
        totals[: len(corners)] += _count_bits(standing)
    counts: NDArray[Any] = totals.sum(axis=0, dtype=totals.dtype)
    return counts


def _aligned_words(rows: int, least_columns: int) -> Packed:
    """Room for words, in rows that each start at a line of the processor's cache. numpy is faster on those."""
    columns = math.ceil(least_columns / WORDS_PER_LINE) * WORDS_PER_LINE
    room = np.empty(rows * columns + WORDS_PER_LINE, dtype=np.uint64)
    start = -(room.ctypes.data // room.itemsize) % WORDS_PER_LINE
    return room[start : start + rows * columns].reshape(rows, columns)


def _band_size(width: int) -> int:
    """How many cells one word serves as corners. All the pawns to the right of those must be in that word too."""
    # A word is read from the start of a byte, and loses the bits before its first cell.
    whole_rows = (WORD - 8 + math.gcd(width, 8)) // width
    return whole_rows * width or WORD - 7 - (LARGEST - 1)


@lru_cache(maxsize=64)
def _plan(shape: Shape, size: Size) -> _Plan:
    """A cell in row r of a window reads the mask moved up by r rows, so that it lies in the band of its corner."""
    fitting = {window: corners for window in shape.windows if len(corners := _corners(window, size))}
    needed: dict[tuple[bool, int], int] = {}
    for window, corners in fitting.items():
        for is_empty, row, _ in _from_right_to_left(window):
            needed[is_empty, row] = max(needed.get((is_empty, row), 0), len(corners))

    plan, first_band = _Plan([], [], []), {}
    for (is_empty, row), length in sorted(needed.items()):
        first_band[is_empty, row] = len(plan.pawn_starts) + len(plan.empty_starts)
        starts = plan.empty_starts if is_empty else plan.pawn_starts
        starts.extend(row * size[1] + band * _band_size(size[1]) for band in range(length))

    for window, corners in fitting.items():
        cells = _from_right_to_left(window)
        firsts = [first_band[is_empty, row] for is_empty, row, _ in cells]
        bands = [slice(first, first + len(corners)) for first in firsts]
        columns = [column for _, _, column in cells]
        steps = [np.uint64(right - left) for right, left in pairwise(columns)]
        others = list(zip(steps, bands[1:], strict=True))
        plan.stencils.append(_Stencil(corners << np.uint64(columns[0]), bands[0], others))
    return plan


def _from_right_to_left(window: ShapeWindow) -> list[tuple[bool, int, int]]:
    """For each cell: whether it must be empty, its row and its column."""
    cells = [(False, *cell) for cell in window.pawns] + [(True, *cell) for cell in window.empty]
    return sorted(cells, key=lambda cell: -cell[2])


def _corners(window: ShapeWindow, size: Size) -> Packed:
    """The corners at which a window fits, in as many bands as that takes."""
    rows, columns = (room - needed + 1 for room, needed in zip(size, window.size, strict=True))
    if rows < 1 or columns < 1:
        return np.empty((0, 1), dtype=np.uint64)
    fits = np.zeros((1, *size), dtype=bool)
    fits[0, :rows, :columns] = True
    band = _band_size(size[1])
    starts = range(0, (rows - 1) * size[1] + columns, band)
    corners = np.empty((len(starts), 1), dtype=np.uint64)
    _read_bands(_pack(fits), starts, corners)
    return corners & np.uint64(2**band - 1)


def _pack(masks: Mask) -> _ByteRows:
    number, cells = len(masks), masks[0].size
    # Packing in one go is much faster, and right if each mask fills whole bytes.
    packed = np.packbits(masks.reshape(number, cells), axis=1 if cells % 8 else None, bitorder="little")
    return packed.reshape(number, -1)


def _read_bands(packed: _ByteRows, starts: Sequence[int], bands: Packed) -> None:
    """For each start, fill a row of `bands` with the words that have that cell in their lowest bit.

    Bits past the last cell may be those of the next mask; no window reaches them.
    """
    number, size = packed.shape
    padded = np.concatenate([packed.reshape(-1), np.zeros(8, dtype=np.uint8)])
    from_byte: Packed = np.ndarray((size, number), "<u8", padded, strides=(1, size))
    for band, start in zip(bands, starts, strict=False):
        band[:number] = from_byte[start // 8]
        if start % 8:
            band >>= np.uint64(start % 8)


def _count_bits_by_halves(words: Packed) -> NDArray[np.uint8]:
    """What `np.bitwise_count` does, for numpy 1: add the bits in pairs, then in fours, then in bytes."""
    pairs, fours, eights, ones = (np.uint64(byte * 0x0101010101010101) for byte in (0x55, 0x33, 0x0F, 0x01))
    words = words - (words >> np.uint64(1) & pairs)
    words = (words & fours) + (words >> np.uint64(2) & fours)
    words = (words + (words >> np.uint64(4))) & eights
    return np.asarray(words * ones >> np.uint64(56), dtype=np.uint8)


_count_bits = getattr(np, "bitwise_count", _count_bits_by_halves)
