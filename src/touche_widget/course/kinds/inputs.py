"""The inputs on which a function is tried, and smaller ones like them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from ...patterns.callee import Arguments
from ...patterns.masks import Mask
from ...patterns.trial_boards import boards_for
from ...support.errors import BadInput

Inputs: TypeAlias = Callable[[Any], Iterable[Any]] | Iterable[Any]
"""Tuples of arguments, or a function that makes them with a generator of random numbers."""

MOST_INPUTS = 5000
MASK_SIZES = ((4, 4), (3, 6), (7, 4), (12, 12))
MOST_MASKS = 500
_ENDS_OFF = (slice(None, -1), slice(1, None))


class InputDice(np.random.RandomState):
    """numpy's older generator, whose numbers stay the same in every release. It has the newer one's `integers`."""

    def integers(self, low: Any, high: Any = None, size: Any = None, *, endpoint: bool = False) -> Any:
        if high is None:
            low, high = 0, low
        return self.randint(low, high + endpoint, size)


def arguments_from(inputs: Inputs, seed: int) -> list[Arguments]:
    """Whatever is not a tuple is the only argument.

    >>> arguments_from(lambda rng: [(1, 2), "one argument"], seed=0)
    [(1, 2), ('one argument',)]
    """
    made = inputs(InputDice(seed)) if callable(inputs) else inputs
    if not isinstance(made, Iterable):
        raise BadInput("no_inputs", "inputs must return or yield tuples of arguments, not {value!r}.", value=made)
    listed = list(islice(made, MOST_INPUTS + 1))
    if not 0 < len(listed) <= MOST_INPUTS:
        raise BadInput("input_count", "inputs must give from 1 to {most:,} tuples of arguments.", most=MOST_INPUTS)
    return [each if isinstance(each, tuple) else (each,) for each in listed]


def checkers_masks(rng: np.random.RandomState) -> Iterator[tuple[Mask]]:
    """Some of each group of the boards that `patterns.check` tries."""
    boards = boards_for(None, MASK_SIZES, rng)
    empty_and_full = 2 * len(MASK_SIZES)
    others = empty_and_full + rng.permutation(len(boards) - empty_and_full)[: MOST_MASKS - empty_and_full]
    for index in [*range(empty_and_full), *sorted(others)]:
        yield (boards[index].mask,)


def size_of(arguments: Arguments) -> int:
    """How much there is to read."""
    return sum(np.size(each) if isinstance(each, np.ndarray) else len(each) for each in filter(_has_parts, arguments))


def smaller(arguments: Arguments, others: Sequence[Arguments]) -> Iterator[Arguments]:
    """The arguments with something taken out, the largest steps first. Nothing gets shorter than in all the `others`.

    Only a lone argument gets shorter, since a second one may be a place in the first.
    """
    for place, argument in enumerate(arguments):
        alike = [other[place] for other in others if len(other) > place and type(other[place]) is type(argument)]
        values: list[Any] = []
        if len(arguments) == 1 and _has_parts(argument):
            values += _shorter(argument, alike)
        if isinstance(argument, np.ndarray) and argument.dtype == bool and argument.ndim == 2:
            values += _with_fewer_pawns(argument)
        for value in values:
            yield (*arguments[:place], value, *arguments[place + 1 :])


def _has_parts(argument: object) -> bool:
    return isinstance(argument, list) or (isinstance(argument, np.ndarray) and argument.ndim > 0)


def _shorter(value: Any, alike: Sequence[Any]) -> Iterator[Any]:
    if isinstance(value, list):
        is_table = any(isinstance(item, list) for item in value)
        if len(value) > min(map(len, alike)) and not is_table:
            yield from (value[:index] + value[index + 1 :] for index in range(len(value)))
        return
    shapes = [each.shape for each in alike if each.ndim == value.ndim]
    if value.ndim == 2 and all(rows == columns for rows, columns in shapes):  # The exercise may be about square ones.
        if len(value) > min(shapes)[0]:
            yield from (value[rows, columns].copy() for rows in _ENDS_OFF for columns in _ENDS_OFF)
        return
    for axis, length in enumerate(value.shape):
        if length > min(shape[axis] for shape in shapes):
            yield from (np.delete(value, index, axis) for index in range(length))


def _with_fewer_pawns(mask: Mask) -> Iterator[Mask]:
    pawns = np.flatnonzero(mask)
    at_once = len(pawns)
    while at_once:
        for start in range(0, len(pawns), at_once):
            fewer = mask.copy()
            fewer.flat[pawns[start : start + at_once]] = False
            yield fewer
        at_once //= 2
