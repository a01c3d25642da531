"""Labelled masks to learn from."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.shapes import Shape
from ..support.arguments import share, whole_number
from ..support.errors import BadInput
from .counting import count_stack
from .masks import Mask, Size, as_size
from .trial_boards import seeded, window_positions

LARGEST_SIDE = 64
MOST_CELLS = 200_000_000
CELLS_PER_CHUNK = 300_000
TRIES_BEFORE_THINNING = 20
MOST_TRIES = 300
ALWAYS, NEVER = -1, 2  # turns before and after all the random ones


class _Places(NamedTuple):
    """A row for each placement, with its cells as numbers in reading order."""

    pawns: NDArray[np.int64]
    empty: NDArray[np.int64]  # padded with -1, where an orientation has fewer than another

    @classmethod
    def of(cls, shape: Shape, size: Size) -> _Places:
        placed = [each for window in shape.windows for each in window_positions(window, size)]
        empty = np.full((len(placed), max(map(len, shape.empties), default=0)), -1)
        for numbers, each in zip(empty, placed, strict=True):
            numbers[: len(each.empty)] = [row * size[1] + column for row, column in each.empty]
        return cls(np.array([[row * size[1] + column for row, column in each.pawns] for each in placed]), empty)

    def plant(self, turns: NDArray[np.float64], masks: NDArray[np.intp], rng: np.random.RandomState) -> _Places:
        """Put a random placement in each of these masks, and say which."""
        numbers = rng.randint(len(self.pawns), size=len(masks), dtype=np.int64)
        chosen = _Places(self.pawns[numbers], self.empty[numbers])
        turns[masks[:, None], chosen.pawns] = ALWAYS
        rows, columns = np.nonzero(chosen.empty >= 0)
        turns[masks[rows], chosen.empty[rows, columns]] = NEVER
        return chosen


def dataset(
    shape: Shape | str,
    n: int = 10_000,
    seed: int = 0,
    *,
    size: Size = (12, 12),
    density: tuple[float, float] = (0.05, 0.3),
    near_misses: float = 0.5,
) -> tuple[Mask, NDArray[np.bool_]]:
    """`n` shuffled masks, and for each whether the shape stands in it. Half do, with the same pawn counts as the rest.

    `density` is the least and greatest share of squares with a pawn. In the share `near_misses` of the negatives, a
    placement is planted with one pawn missing, or with a pawn on a square that must be empty.

    >>> masks, labels = dataset("T", n=100, seed=0)
    >>> masks.shape, int(labels.sum())
    ((100, 12, 12), 50)
    """
    shape, size, rng = Shape.of(shape), as_size(size, LARGEST_SIDE), seeded(seed)
    cells = size[0] * size[1]
    n = whole_number("n", n, 0, MOST_CELLS // cells)
    places = _Places.of(shape, size)
    fewest, fullest = _fewest_pawns(shape), cells - 1 - places.empty.shape[1]
    least, most = (max(fewest, min(fullest, round(part * cells))) for part in _checked_density(density))
    near_misses = share("near_misses", near_misses)
    if not len(places.pawns) or fewest == 1 or fewest > fullest:
        raise _impossible(shape, size)

    masks, labels = np.zeros((n, *size), dtype=bool), np.zeros(n, dtype=bool)
    order, step = rng.permutation(n), 2 * max(1, CELLS_PER_CHUNK // cells)
    for start in range(0, n, step):
        negative, positive = order[start : start + step : 2], order[start + 1 : start + step : 2]
        pawns = rng.randint(least, most + 1, len(negative), dtype=np.int64)
        planted = np.diff(np.ceil(near_misses * (start // 2 + np.arange(len(negative) + 1)))) > 0
        masks[negative] = _negatives(shape, size, places, pawns, planted, rng)
        masks[positive] = _positives(size, places, pawns[: len(positive)], rng)
        labels[positive] = True
    return masks, labels


def _fewest_pawns(shape: Shape) -> int:
    """To fill a square that must be empty, a near miss needs one pawn more than the shape."""
    return shape.size + 1 if shape.empties else shape.size


def _negatives(
    shape: Shape,
    size: Size,
    places: _Places,
    pawns: NDArray[np.int64],
    planted: NDArray[np.bool_],
    rng: np.random.RandomState,
) -> Mask:
    """Draw each mask again until the shape does not stand. Where that takes too long, lower its entry in `pawns`."""
    masks = np.zeros((len(pawns), *size), dtype=bool)
    todo = np.arange(len(pawns))
    for tries in range(MOST_TRIES):
        if tries >= TRIES_BEFORE_THINNING:
            pawns[todo] = np.maximum(_fewest_pawns(shape), pawns[todo] * 0.95).astype(np.int64)
        turns = rng.random_sample((len(todo), size[0] * size[1]))
        near = np.flatnonzero(planted[todo])
        chosen, each = places.plant(turns, near, rng), np.arange(len(near))
        spoiled = chosen.pawns[each, rng.randint(shape.size, size=len(near), dtype=np.int64)]
        if shape.empties:
            filled = chosen.empty[each, rng.randint(chosen.empty.shape[1], size=len(near), dtype=np.int64)]
            spoiled = np.where((filled >= 0) & (rng.random_sample(len(near)) < 0.5), filled, spoiled)
        turns[near, spoiled] = np.where(turns[near, spoiled] == ALWAYS, NEVER, ALWAYS)
        masks[todo] = _first_in_turn(turns, pawns[todo], size)
        todo = todo[count_stack(masks[todo], shape) > 0]
        if not len(todo):
            return masks
    raise _impossible(shape, size)


def _positives(size: Size, places: _Places, pawns: NDArray[np.int64], rng: np.random.RandomState) -> Mask:
    turns = rng.random_sample((len(pawns), size[0] * size[1]))
    places.plant(turns, np.arange(len(pawns)), rng)
    return _first_in_turn(turns, pawns, size)


def _first_in_turn(turns: NDArray[np.float64], pawns: NDArray[np.int64], size: Size) -> Mask:
    """Give pawns to the cells with the lowest numbers."""
    last = np.sort(turns, axis=1)[np.arange(len(pawns)), pawns - 1]
    masks: Mask = (turns <= last[:, None]).reshape(len(pawns), *size)
    return masks


def _checked_density(density: object) -> list[float]:
    pair = density if isinstance(density, tuple | list) and len(density) == 2 else (density, density)
    return sorted(share("density", part) for part in pair)


def _impossible(shape: Shape, size: Size) -> BadInput:
    return BadInput(
        "no_dataset",
        "On {rows} × {columns}, no masks with and without the shape '{shape}' were found that have equally many pawns. "
        "Pass a larger size, or a shape with more pawns.",
        rows=size[0],
        columns=size[1],
        shape=shape,
    )
