"""The boards on which a detector is checked, in named groups. Each group sets a trap for one family of mistakes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

import numpy as np

from ..engine.shapes import SHAPES, Orientation, Shape, ShapeWindow
from ..engine.squares import Cell
from ..support.arguments import whole_number
from .masks import Mask, Size
from .matches import corner_of, extent, in_corner, moved

Pawns: TypeAlias = tuple[Cell, ...]
BoardMaker: TypeAlias = Callable[[Shape, Size], Iterable[Pawns]]

LARGEST_SEED = 2**32 - 1
RANDOM_BOARDS = 250
MOST_PER_GROUP_AND_SHAPE = 80  # when an exercise has no shape of its own, and borrows boards from all


class TrialBoard(NamedTuple):
    group: str
    mask: Mask


def seeded(seed: object) -> np.random.RandomState:
    """numpy's older generator, because its numbers are promised to stay the same in every release."""
    return np.random.RandomState(whole_number("seed", seed, 0, LARGEST_SEED))


def boards_for(shape: Shape | None, sizes: Sequence[Size], rng: np.random.RandomState) -> list[TrialBoard]:
    """All boards of a check, group by group. Without a shape there are some for each of the four, and lone pawns."""
    shapes = [shape] if shape else [Shape.from_text("X"), *SHAPES.values()]
    boards = [TrialBoard("empty and full", np.full(size, full)) for full in (False, True) for size in sizes]
    groups = GROUPS_WITH_EMPTY_SQUARES if shape and shape.empties else GROUPS
    for (group, make), size, each in product(groups.items(), sizes, shapes):
        sets = list(dict.fromkeys(frozenset(on_board(pawns, size)) for pawns in make(each, size)))
        if shape is None:
            sets = [sets[index] for index in sorted(rng.permutation(len(sets))[:MOST_PER_GROUP_AND_SHAPE])]
        boards += [TrialBoard(group, mask_of(pawns, size)) for pawns in sets if pawns]
    for size, density in product(sizes, np.linspace(0.05, 0.95, max(50, RANDOM_BOARDS // len(sizes)))):
        boards.append(TrialBoard("random", rng.random_sample(size) < density))
    return boards


def mask_of(pawns: Iterable[Cell], size: Size) -> Mask:
    mask = np.zeros(size, dtype=bool)
    for cell in pawns:
        mask[cell] = True
    return mask


def on_board(cells: Iterable[Cell], size: Size) -> Pawns:
    return tuple((row, column) for row, column in cells if 0 <= row < size[0] and 0 <= column < size[1])


def positions(cells: Orientation, size: Size) -> list[Pawns]:
    """One orientation at each place where it fits, in reading order."""
    height, width = extent(cells)
    return [moved(cells, top, left) for top in range(size[0] - height + 1) for left in range(size[1] - width + 1)]


def window_positions(window: ShapeWindow, size: Size) -> list[ShapeWindow]:
    """`positions` with the squares that must be empty, which have to be on the board too."""
    height, width = window.size
    return [window.moved(top, left) for top in range(size[0] - height + 1) for left in range(size[1] - width + 1)]


def placements(shape: Shape, size: Size) -> list[Pawns]:
    return [placed.pawns for window in shape.windows for placed in window_positions(window, size)]


def landmarks(pawns: Iterable[Cell], size: Size) -> list[Pawns]:
    """A group of pawns in the middle of the board and in each corner, if it fits."""
    cells = in_corner(tuple(pawns))
    down, right = (room - needed for room, needed in zip(size, extent(cells), strict=True))
    corners = [(down // 2, right // 2), *product((0, down), (0, right))]
    return [moved(cells, *corner) for corner in dict.fromkeys(corners)] if min(down, right) >= 0 else []


def step_of(cells: Sequence[Cell]) -> Cell | None:
    """The step from each cell to the next, if they make one unbroken straight line."""
    steps = {(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(cells)}
    return steps.pop() if len(steps) == 1 and steps <= {(0, 1), (1, 0), (1, 1), (1, -1)} else None


def flips(cells: Orientation) -> list[Orientation]:
    """An orientation turned half round, mirrored each way, and with its rows and columns exchanged."""
    mirrored = [tuple((down * r, right * c) for r, c in cells) for down, right in ((-1, -1), (1, -1), (-1, 1))]
    return [in_corner(image) for image in (*mirrored, tuple((c, r) for r, c in cells))]


def _around(placed: Pawns, size: Size) -> list[Cell]:
    """The free cells in a placement's window and in the ring round it."""
    (top, left), (bottom, right) = corner_of(placed), extent(placed)
    window = on_board(product(range(top - 1, bottom + 1), range(left - 1, right + 1)), size)
    return [cell for cell in window if cell not in placed]


def _one_missing(shape: Shape, size: Size) -> Iterator[Pawns]:
    for cells in shape.orientations:
        for placed, gap in product(landmarks(cells, size), range(shape.size)):
            yield placed[:gap] + placed[gap + 1 :]
        for number, placed in enumerate(positions(cells, size)):
            gap = number % shape.size
            yield placed[:gap] + placed[gap + 1 :]


def _one_bystander(shape: Shape, size: Size) -> Iterator[Pawns]:
    for cells in shape.orientations:
        for placed in landmarks(cells, size)[:1]:
            yield from ((*placed, bystander) for bystander in _around(placed, size))
        for number, placed in enumerate(positions(cells, size)):
            if around := _around(placed, size):
                yield (*placed, around[number % len(around)])


def _with_gaps(shape: Shape, size: Size) -> Iterator[Pawns]:
    """The shape pulled apart by one square."""
    for cells in shape.orientations:
        step = step_of(cells)
        splits = [cells[:cut] + moved(cells[cut:], *step) for cut in range(1, shape.size)] if step else []
        if not step:
            height, width = extent(cells)
            splits += [tuple((r + (r >= cut), c) for r, c in cells) for cut in range(1, height)]
            splits += [tuple((r, c + (c >= cut)) for r, c in cells) for cut in range(1, width)]
        for pawns in splits:
            yield from landmarks(pawns, size)[:2]


def overhanging(shape: Shape, size: Size, every: bool) -> Iterator[Pawns]:
    """Placements that stick out over an edge: all of them, or those at the corners and the middle of each edge."""
    for cells in shape.orientations:
        starts = []
        for room, needed in zip(size, extent(cells), strict=True):
            last = room - needed
            inside = range(last + 1) if every else (0, last // 2, last) if last >= 0 else ()
            starts.append(sorted({*range(1 - needed, 0), *inside, *range(last + 1, room)}))
        for top, left in product(*starts):
            placed = moved(cells, top, left)
            if len(on_board(placed, size)) < shape.size:
                yield placed


def round_the_edge(placed: Pawns, size: Size) -> Pawns:
    """Where negative indices, `%` or `np.roll` put the cells."""
    return tuple((row % size[0], column % size[1]) for row, column in placed)


def into_next_row(placed: Pawns, size: Size) -> Pawns:
    """Where they are if the rows are laid end to end."""
    return tuple(divmod(row * size[1] + column, size[1]) for row, column in placed)


def into_next_column(placed: Pawns, size: Size) -> Pawns:
    return tuple(divmod(column * size[0] + row, size[0])[::-1] for row, column in placed)


def _wrapped(shape: Shape, size: Size) -> Iterator[Pawns]:
    for placed in overhanging(shape, size, every=False):
        for wrap in (round_the_edge, into_next_row, into_next_column):
            if len(set(on_board(pawns := wrap(placed, size), size))) == shape.size:
                yield pawns


def _cut_off(shape: Shape, size: Size) -> Iterator[Pawns]:
    return overhanging(shape, size, every=False)


def _mirrored(shape: Shape, size: Size) -> Iterator[Pawns]:
    images = {image for cells in shape.orientations for flip in flips(cells) for image in (flip, *flips(flip))}
    for image in sorted(images - set(shape.orientations)):
        yield from landmarks(image, size)


def _several(shape: Shape, size: Size) -> Iterator[Pawns]:
    """Two placements that do not touch."""
    for index, cells in enumerate(shape.orientations):
        height, width = extent(cells)
        for other in (cells, shape.orientations[index - 1]):
            for offset in ((0, width + 1), (height + 1, 0), (height + 1, width + 1)):
                yield from landmarks(cells + moved(other, *offset), size)[:2]


def _overlapping(shape: Shape, size: Size) -> Iterator[Pawns]:
    for index, cells in enumerate(shape.orientations):
        neighbours = [moved(cells, *offset) for offset in product(range(3), range(-2, 3))]
        for other in (*neighbours, *shape.orientations[index + 1 :]):
            if 0 < len(set(cells) & set(other)) < shape.size:
                yield from landmarks({*cells, *other}, size)[:1]


def _too_long(shape: Shape, size: Size) -> Iterator[Pawns]:
    """The shape drawn out along the board: six in a row and more, or a bar of squares. Then each edge, filled."""
    for cells in shape.orientations:
        step = step_of(cells)
        for down, right in [step] if step else [(0, 1), (1, 0)]:
            for more in (1, 2, shape.size - 1, shape.size, shape.size + 1):
                pawns = {cell for n in range(more + 1) for cell in moved(cells, n * down, n * right)}
                yield from landmarks(pawns, size)[: None if step else 1]
    yield from (tuple(product([row], range(size[1]))) for row in (0, size[0] - 1))
    yield from (tuple(product(range(size[0]), [column])) for column in (0, size[1] - 1))


GROUPS: dict[str, BoardMaker] = {
    "alone": placements,
    "one missing": _one_missing,
    "one bystander": _one_bystander,
    "gaps": _with_gaps,
    "wrapped": _wrapped,
    "cut off": _cut_off,
    "mirrored": _mirrored,
    "several": _several,
    "overlapping": _overlapping,
    "too long": _too_long,
}


def _middle_and_corners(window: ShapeWindow, size: Size) -> list[ShapeWindow]:
    return [window.moved(*corner_of(cells)) for cells in landmarks(window.pawns + window.empty, size)]


def _one_filled(shape: Shape, size: Size) -> Iterator[Pawns]:
    """A pawn on one of the squares that must be empty."""
    for window in shape.windows:
        for pawns, empty in _middle_and_corners(window, size):
            yield from ((*pawns, cell) for cell in empty)
        for number, (pawns, empty) in enumerate(window_positions(window, size)):
            if empty:
                yield (*pawns, empty[number % len(empty)])


def _no_room(shape: Shape, size: Size) -> Iterator[Pawns]:
    """All the pawns, but so near an edge that a square that must be empty is off the board."""
    fitting = set(placements(shape, size))
    return (pawns for pawns in placements(shape.without_empties(), size) if pawns not in fitting)


def _crowded(shape: Shape, size: Size) -> Iterator[Pawns]:
    """Pawns everywhere, except where a placement must be empty."""
    for window in shape.windows:
        for placed in _middle_and_corners(window, size):
            yield tuple(cell for cell in product(range(size[0]), range(size[1])) if cell not in placed.empty)


def _several_windows(shape: Shape, size: Size) -> Iterator[Pawns]:
    """Two placements side by side, and so close that their windows share a row or a column."""
    for window in shape.windows:
        height, width = window.size
        for offset in ((0, width), (height, 0), (0, width - 1), (height - 1, 0), (height - 1, width - 1)):
            other = window.moved(*offset)
            both = ShapeWindow(window.pawns + other.pawns, window.empty + other.empty)
            yield from (placed.pawns for placed in _middle_and_corners(both, size)[:2])


def _for_its_pawns(make: BoardMaker) -> BoardMaker:
    return lambda shape, size: make(shape.without_empties(), size)


GROUPS_WITH_EMPTY_SQUARES: dict[str, BoardMaker] = {
    **{group: _for_its_pawns(make) for group, make in GROUPS.items()},
    "alone": placements,
    "several": _several_windows,
    "one filled": _one_filled,
    "no room": _no_room,
    "crowded": _crowded,
}
