"""Forty wrong detectors, model-written after faults in learners' code, without a look at the hints.

Each docstring says what is really wrong. The mistakes are model-labelled.
"""

# ruff: noqa: B006, E712, SIM103, B905
import itertools
import re

import numpy as np
from scipy import ndimage
from scipy.signal import correlate2d

from touche_widget import SHAPES

CASES = []
DIRS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def case(mistake, shape, proven=True, **options):
    def add(detector):
        CASES.append((detector, mistake, proven, shape, options))
        return detector

    return add


@case("too_few_pawns", "square")
def last_cell_twice(mask):
    """`a and b and c and d == True` with the last cell written twice: bottom left is never read."""
    n = 0
    for r in range(len(mask) - 1):
        for c in range(len(mask[0]) - 1):
            if mask[r][c] and mask[r][c + 1] and mask[r + 1][c + 1] and (mask[r + 1][c + 1] == True):
                n += 1
    return n


@case("empty_board", "square")
def chained_equals(mask):
    """Chained == without testing for a pawn: four empty squares count too."""
    return [
        (r, c)
        for r in range(11)
        for c in range(11)
        if mask[r, c] == mask[r, c + 1] == mask[r + 1, c] == mask[r + 1, c + 1]
    ]


@case("not_reset", "square")
def column_counter_not_reset(mask):
    """The column counter of a while loop is not set back for the next row."""
    found, r, c = ([], 0, 0)
    while r < mask.shape[0] - 1:
        while c < mask.shape[1] - 1:
            if mask[r : r + 2, c : c + 2].all():
                found.append((r, c))
            c += 1
        r += 1
    return found


@case("overwrites", "square")
def equals_plus(mask):
    """`=+ 1` for `+= 1`."""
    total = 0
    for r in range(mask.shape[0] - 1):
        for c in range(mask.shape[1] - 1):
            if mask[r : r + 2, c : c + 2].sum() == 4:
                total = +1
    return total


@case("other_cells", "square")
def slices_rows_twice(mask):
    """mask[r:r+2][c:c+2] slices the rows twice."""
    return [(r, c) for r in range(11) for c in range(11) if mask[r : r + 2][c : c + 2].sum() == 4]


@case("off_by_one", "square")
def loops_start_at_one(mask):
    """Loops start at 1."""
    out = []
    for y in range(1, len(mask) - 1):
        for x in range(1, len(mask[y]) - 1):
            if mask[y][x] and mask[y + 1][x] and mask[y][x + 1] and mask[y + 1][x + 1]:
                out.append((y, x))
    return out


@case("past_the_edge", "square")
def one_try_for_all(mask):
    """try/except IndexError around the whole double loop ends it at the first right edge with a pawn."""
    out = []
    try:
        for y in range(len(mask)):
            for x in range(len(mask[0])):
                if mask[y][x] and mask[y][x + 1] and mask[y + 1][x] and mask[y + 1][x + 1]:
                    out.append((y, x))
    except IndexError:
        pass
    return out


@case("unsteady", "square")
def default_list(mask, found=[]):
    """Mutable default argument keeps matches from earlier boards."""
    for r, c in itertools.product(range(11), repeat=2):
        if mask[r : r + 2, c : c + 2].all():
            found.append((r, c))
    return found


@case("same_answer", "square")
def all_not_called(mask):
    """`.all` is not called, so it is always true."""
    return sum(1 for r in range(11) for c in range(11) if mask[r : r + 2, c : c + 2].all)


@case("returns_early", "square")
def breaks_in_each_row(mask):
    """break after the first match of each row."""
    out = []
    for r in range(11):
        for c in range(11):
            if mask[r, c] & mask[r, c + 1] & mask[r + 1, c] & mask[r + 1, c + 1]:
                out.append((r, c))
                break
    return out


@case("wraps_round", "square")
def rolls_round(mask):
    """np.roll wraps round the edges."""
    return int((mask & np.roll(mask, -1, 0) & np.roll(mask, -1, 1) & np.roll(mask, (-1, -1), (0, 1))).sum())


@case("shifted", "square")
def reports_bottom_right(mask):
    """Looks up and left, and reports the bottom right cell as the corner."""
    return [
        (r, c)
        for r in range(1, 12)
        for c in range(1, 12)
        if mask[r, c] and mask[r - 1, c] and mask[r, c - 1] and mask[r - 1, c - 1]
    ]


@case("too_few_pawns", "square")
def or_between_pairs(mask):
    """`or` binds less than `and`: the top pair or the bottom pair is enough."""
    n = 0
    for r in range(11):
        for c in range(11):
            if (mask[r, c] and mask[r, c + 1]) or (mask[r + 1, c] and mask[r + 1, c + 1]):
                n += 1
    return n


@case("wrong_line", "square")
def index_of_equal_row(mask):
    """list.index finds the first equal row, not this one."""
    rows, out = (mask.tolist(), [])
    for row in rows[:-1]:
        r = rows.index(row)
        for c in range(11):
            if row[c] and row[c + 1] and rows[r + 1][c] and rows[r + 1][c + 1]:
                out.append((r, c))
    return out


@case("returns_early", "square", returns="bool")
def gives_up_at_once(mask):
    """else: return False inside the loop."""
    for r in range(11):
        for c in range(11):
            if mask[r : r + 2, c : c + 2].all():
                return True
            else:
                return False


@case("is_true", "square")
def is_true(mask):
    """`is True` is never true for numpy's booleans."""
    return [
        (r, c) for r in range(11) for c in range(11) if all(mask[r + i, c + j] is True for i in (0, 1) for j in (0, 1))
    ]


@case("height_as_width", "square", sizes=[(6, 9)])
def one_len_for_both(mask):
    """len(mask) for both the height and the width."""
    size = len(mask)
    return [(r, c) for r in range(size - 1) for c in range(size - 1) if mask[r : r + 2, c : c + 2].all()]


@case("overlaps", "square")
def erases_matches(mask):
    """Erases each match from a copy, so overlapping ones are lost."""
    board, n = (mask.copy(), 0)
    for r in range(11):
        for c in range(11):
            if board[r : r + 2, c : c + 2].all():
                board[r : r + 2, c : c + 2] = False
                n += 1
    return n


@case("gap", "row", returns="bool")
def no_reset_at_a_gap(mask):
    """The run counter is not set back at an empty square (horizontal and vertical)."""
    lines = [*mask, *mask.T, *(mask.diagonal(k) for k in range(-7, 8)), *(mask[::-1].diagonal(k) for k in range(-7, 8))]
    for line in lines:
        count = 0
        for cell in line:
            if cell:
                count += 1
            if count == 5:
                return True
    return False


@case("next_row", "row", returns="bool")
def run_carries_over(mask):
    """The run counter carries over from one line to the next."""
    count = 0
    for line in [
        *mask,
        *mask.T,
        *(mask.diagonal(k) for k in range(-7, 8)),
        *(mask[::-1].diagonal(k) for k in range(-7, 8)),
    ]:
        for cell in line:
            count = count + 1 if cell else 0
            if count >= 5:
                return True
    return False


@case("one_diagonal", "row", returns="bool")
def main_diagonals_only(mask):
    """Only the two main diagonals are tried."""
    lines = [*mask, *mask.T, np.diag(mask), np.diag(np.fliplr(mask))]
    return any("11111" in "".join(str(int(x)) for x in line) for line in lines)


@case("long_run", "row")
def counts_in_a_string(mask):
    """str.count does not count overlapping runs."""
    lines = [*mask, *mask.T, *(mask.diagonal(k) for k in range(-7, 8)), *(mask[::-1].diagonal(k) for k in range(-7, 8))]
    return sum("".join("X" if x else "." for x in line).count("XXXXX") for line in lines)


@case("duplicates", "row")
def eight_directions(mask):
    """All eight directions, so each row is counted twice."""
    n = 0
    for r, c in zip(*np.nonzero(mask)):
        for dr in (-1, 0, 1):
            for dc in (-1, 0, 1):
                if (dr or dc) and all(
                    0 <= r + k * dr < 12 and 0 <= c + k * dc < 12 and mask[r + k * dr, c + k * dc] for k in range(5)
                ):
                    n += 1
    return n


@case("wraps_round", "row")
def no_lower_bound(mask):
    """Only the upper bound is tested, so a negative column wraps round."""
    n = 0
    for r, c in zip(*np.nonzero(mask)):
        for dr, dc in DIRS:
            if r + 4 * dr < 12 and c + 4 * dc < 12 and all(mask[r + k * dr][c + k * dc] for k in range(5)):
                n += 1
    return n


@case("too_few_pawns", "row", returns="bool")
def four_for_five(mask):
    """Four in a row, from connect four."""
    return any(
        (
            all((0 <= r + k * dr < 12 and 0 <= c + k * dc < 12 and mask[r + k * dr, c + k * dc] for k in range(4)))
            for r, c in np.argwhere(mask)
            for dr, dc in DIRS
        )
    )


@case("missing_orientation", "row")
def one_diagonal_twice(mask):
    """(-1, -1) is the same diagonal as (1, 1); the other one is missing."""
    pawns = {tuple(p) for p in np.argwhere(mask).tolist()}
    return {
        frozenset((r + k * dr, c + k * dc) for k in range(5))
        for r, c in pawns
        for dr, dc in [(0, 1), (1, 0), (1, 1), (-1, -1)]
        if all((r + k * dr, c + k * dc) in pawns for k in range(5))
    }


@case("off_by_one", "row", returns="bool")
def zero_left_out(mask):
    """`0 < x` for `0 <= x`: the top row and left column are left out."""

    def inside(r, c):
        return 0 < r < 12 and 0 < c < 12

    return any(
        (
            all((inside(r + k * dr, c + k * dc) and mask[r + k * dr, c + k * dc] for k in range(5)))
            for r, c in np.argwhere(mask)
            for dr, dc in DIRS
        )
    )


@case("long_run", "row", returns="bool")
def exactly_five(mask):
    """Exactly five: a run of six is missed."""
    lines = [*mask, *mask.T, *(mask.diagonal(k) for k in range(-7, 8)), *(mask[::-1].diagonal(k) for k in range(-7, 8))]
    return any((key and len(list(run)) == 5 for line in lines for key, run in itertools.groupby(line)))


@case("next_row", "row", returns="bool")
def one_long_string(mask):
    """A flat string without separators: runs continue into the next row."""
    text = "".join("1" if x else "0" for x in mask.flat)
    return any(re.search("1" + ("." * (step - 1) + "1") * 4, text) for step in (1, 11, 12, 13))


@case("bystander", "row", returns="bool", proven=False)
def last_pawn_only(mask):
    """Only the last pawn on the board is tried as a start."""
    pawns = np.argwhere(mask)
    if len(pawns) == 0:
        return False
    r, c = pawns[-1]
    return any(
        (
            all((0 <= r - k * dr < 12 and 0 <= c - k * dc < 12 and mask[r - k * dr, c - k * dc] for k in range(5)))
            for dr, dc in DIRS
        )
    )


@case("past_the_edge", "row")
def no_bounds(mask):
    """No bounds test: IndexError at the edge."""
    n = 0
    for r in range(12):
        for c in range(12):
            for dr, dc in DIRS:
                if all(mask[r + k * dr][c + k * dc] for k in range(5)):
                    n += 1
    return n


@case("whole_window", "cross")
def window_equals_kernel(mask):
    """The window must equal the kernel, so a bystander spoils it."""
    return sum(
        np.array_equal(mask[r : r + 3, c : c + 3], k)
        for k in SHAPES["cross"].kernels
        for r in range(10)
        for c in range(10)
    )


@case("overlaps", "cross")
def elif_for_the_other_cross(mask):
    """elif: a diagonal cross is not counted where an upright one has the same centre."""
    n = 0
    for r in range(1, 11):
        for c in range(1, 11):
            if (mask[r, c] and mask[r - 1, c] and mask[r + 1, c] and mask[r, c - 1] and mask[r, c + 1]) or (
                mask[r, c] and mask[r - 1, c - 1] and mask[r + 1, c + 1] and mask[r + 1, c - 1] and mask[r - 1, c + 1]
            ):
                n += 1
    return n


@case("too_few_pawns", "cross")
def no_centre(mask):
    """The centre is never tested."""
    return sum(
        all((mask[r + a, c + b] for a, b in arms))
        for r in range(1, 11)
        for c in range(1, 11)
        for arms in ([(0, 1), (0, -1), (1, 0), (-1, 0)], [(1, 1), (1, -1), (-1, 1), (-1, -1)])
    )


@case("adds_bools", "cross")
def adds_slices(mask):
    """Adds numpy booleans, which stays True, and compares with 5."""
    m = mask
    plus = m[1:-1, 1:-1] + m[:-2, 1:-1] + m[2:, 1:-1] + m[1:-1, :-2] + m[1:-1, 2:]
    ex = m[1:-1, 1:-1] + m[:-2, :-2] + m[2:, 2:] + m[2:, :-2] + m[:-2, 2:]
    return int((plus == 5).sum() + (ex == 5).sum())


@case("overwrites", "T", sizes=[(7, 7)])
def total_for_each_kernel(mask):
    """The count is set to 0 again for each kernel."""
    for kernel in SHAPES["T"].kernels:
        total = 0
        h, w = kernel.shape
        total += int(((np.lib.stride_tricks.sliding_window_view(mask, (h, w)) * kernel).sum(axis=(2, 3)) == 5).sum())
    return total


@case("too_few_pawns", "T", proven=False)
def kernels_cut_to_three(mask):
    """3 x 3 is assumed for each kernel, and zip cuts the 4 x 4 ones short."""
    n = 0
    for kernel in SHAPES["T"].kernels:
        cells = [(i, j) for i in range(3) for j in range(3) if kernel[i, j]]
        hit = np.ones((10, 10), bool)
        for i, j in cells:
            hit &= mask[i : i + 10, j : j + 10]
        n += int(hit.sum())
    return n


@case("finds_nothing", "T", sizes=[(7, 7)])
def size_for_sum(mask):
    """The threshold is kernel.size for kernel.sum()."""
    return sum(int((correlate2d(mask.astype(int), k, mode="valid") == k.size).sum()) for k in SHAPES["T"].kernels)


@case("reflected_edge", "T", sizes=[(7, 7)])
def default_mode(mask):
    """ndimage's default mode reflects the board at its edge."""
    return sum(int((ndimage.correlate(mask.astype(int), k) == 5).sum()) for k in SHAPES["T"].kernels)


@case("prints_only", "square")
def prints_the_answer(mask):
    """Prints the answer and returns nothing."""
    found = [(r, c) for r in range(11) for c in range(11) if mask[r : r + 2, c : c + 2].all()]
    print(found)
