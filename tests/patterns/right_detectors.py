"""Detectors that are right, in the styles that people write."""

import re

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage, signal

from touche_widget import SHAPES

T, CROSS, ROW = SHAPES["T"], SHAPES["cross"], SHAPES["row"]


def loops(mask, orientations):
    height, width = mask.shape
    pawns = mask.tolist()
    found = []
    for cells in orientations:
        for top in range(height - max(r for r, _ in cells)):
            for left in range(width - max(c for _, c in cells)):
                for r, c in cells:
                    if not pawns[top + r][left + c]:
                        break
                else:
                    found.append([(top + r, left + c) for r, c in cells])
    return found


def lines_of(mask):
    """Every row, column and diagonal."""
    offsets = range(1 - mask.shape[0], mask.shape[1])
    return [*mask.tolist(), *mask.T.tolist(), *(m.diagonal(k).tolist() for m in (mask, mask[:, ::-1]) for k in offsets)]


def nested_loops(mask):
    return loops(mask, T.orientations)


def true_or_else_none(mask):
    for r in range(len(mask) - 1):
        for c in range(len(mask[0]) - 1):
            if mask[r][c] and mask[r][c + 1] and mask[r + 1][c] and mask[r + 1][c + 1]:
                return True


def hits(mask):
    return mask[:-1, :-1] & mask[:-1, 1:] & mask[1:, :-1] & mask[1:, 1:]


def numpy_bool(mask):
    return hits(mask).any()


def numpy_count(mask):
    return hits(mask).sum()


def float_count(mask):
    return hits(mask).astype(float).sum()


def array_of_corners(mask):
    return np.argwhere(hits(mask))


def tuple_of_array_rows(mask):
    return tuple(np.argwhere(hits(mask)))


def zipped_corners(mask):
    return zip(*np.nonzero(hits(mask)), strict=True)


def named_corners(mask):
    return {f"{chr(97 + c)}{r + 1}" for r, c in np.argwhere(hits(mask))}


def array_of_matches(mask):
    return np.argwhere(hits(mask))[:, None] + np.array([(1, 1), (0, 0), (0, 1), (1, 0)])


def matches_or_none(mask):
    return loops(mask, CROSS.orientations) or None


def generator_of_names(mask):
    for match in loops(mask, CROSS.orientations):
        yield (f"{chr(65 + c)}{r + 1}" for r, c in match)


def strings_of_names(mask):
    return [" ".join(f"{chr(97 + c)}{r + 1}" for r, c in match) for match in loops(mask, CROSS.orientations)]


def set_of_sets(mask):
    pawns = set(map(tuple, np.argwhere(mask).tolist()))
    arms = ([(0, 1), (1, 0), (0, -1), (-1, 0), (0, 0)], [(1, 1), (1, -1), (-1, 1), (-1, -1), (0, 0)])
    crosses = (frozenset((r + dr, c + dc) for dr, dc in arm) for r, c in pawns for arm in arms)
    return {cross for cross in crosses if cross <= pawns}


def windows(mask):
    return sum((sliding_window_view(mask, k.shape) >= k).all(axis=(2, 3)).sum() for k in CROSS.kernels)


def scipy_ndimage(mask):
    return sum((ndimage.correlate(mask.astype(int), k, mode="constant") == 5).sum() for k in CROSS.kernels)


def scipy_signal(mask):
    return any((signal.convolve2d(mask, k, mode="valid") == 5).any() for k in CROSS.kernels)


def run_counter(mask):
    total = 0
    for line in lines_of(mask):
        run = 0
        for pawn in line:
            run = run + 1 if pawn else 0
            total += run >= 5
    return total


def regular_expression(mask):
    return len(re.findall("(?=XXXXX)", " ".join("".join(".X"[pawn] for pawn in line) for line in lines_of(mask))))


def bitboard(mask):
    stride = mask.shape[1] + 1
    b = sum(1 << (r * stride + c) for r, c in np.argwhere(mask).tolist())
    return sum(
        (b & b >> d & b >> 2 * d & b >> 3 * d & b >> 4 * d).bit_count() for d in (1, stride - 1, stride, stride + 1)
    )


def changes_and_restores(mask):
    np.logical_not(mask, out=mask)
    corners = np.argwhere(hits(~mask)).tolist()
    np.logical_not(mask, out=mask)
    return corners


RIGHT = [
    (nested_loops, "T", "matches"),
    (true_or_else_none, "square", "bool"),
    (numpy_bool, "square", "bool"),
    (numpy_count, "square", "count"),
    (float_count, "square", "count"),
    (array_of_corners, "square", "corners"),
    (tuple_of_array_rows, "square", "corners"),
    (zipped_corners, "square", "corners"),
    (named_corners, "square", "corners"),
    (changes_and_restores, "square", "corners"),
    (array_of_matches, "square", "matches"),
    (matches_or_none, "cross", "matches"),
    (generator_of_names, "cross", "matches"),
    (strings_of_names, "cross", "matches"),
    (set_of_sets, "cross", "matches"),
    (windows, "cross", "count"),
    (scipy_ndimage, "cross", "count"),
    (scipy_signal, "cross", "bool"),
    (run_counter, "row", "count"),
    (regular_expression, "row", "count"),
    (bitboard, "row", "count"),
]
