"""The inputs on which a function is tried, and smaller ones like them."""

from __future__ import annotations

import copy
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from ...patterns.callee import Arguments
from ...patterns.masks import Mask
from ...patterns.trial_boards import boards_for
from ...support.errors import BadInput
from ...support.interrupts import Lock
from ...user_code.guard import guarded

Inputs: TypeAlias = Callable[[Any], Iterable[Any]] | Iterable[Any]
"""Tuples of arguments, or a function that makes them with a generator of random numbers."""

STUDENTS_SEED = 0
MOST_INPUTS = 5000
MASK_SIZES = ((4, 4), (3, 6), (7, 4), (12, 12))
MOST_MASKS = 500
SHORT_LIST = 3
_ENDS_OFF = (slice(None, -1), slice(1, None))
_shared_dice = Lock()


class InputDice(np.random.RandomState):
    """numpy's older generator, whose numbers stay the same in every release. It has the newer one's `integers`."""

    def integers(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int, endpoint: bool = False) -> Any:
        if high is None:
            low, high = 0, low
        return self.randint(low, np.add(high, 1) if endpoint else high, size, dtype)


def arguments_from(inputs: Inputs, seed: int) -> list[Arguments]:
    """Whatever is not a tuple is the only argument.

    >>> arguments_from(lambda rng: [(1, 2), "one argument"], seed=0)
    [(1, 2), ('one argument',)]
    """
    with all_dice_seeded(seed):
        call = guarded(_listed, inputs, seed, time_limit=None)
    if call.error is not None:
        raise BadInput("inputs_failed", "The inputs cannot be made. {error}", error=call.error)
    if not 0 < len(call.value) <= MOST_INPUTS:
        raise BadInput(
            "input_count", "inputs must return or yield from 1 to {most:,} tuples of arguments.", most=MOST_INPUTS
        )
    return [each if type(each) is tuple else (each,) for each in call.value]


def _listed(inputs: Inputs, seed: int) -> list[Any]:
    made = inputs(InputDice(seed)) if callable(inputs) else inputs
    return [_kept(each, {}) for each in islice(made, MOST_INPUTS + 1)] if isinstance(made, Iterable) else []


def _kept(value: Any, copies: dict[int, Any]) -> Any:
    """A copy, since one board may be changed and yielded again. Its numbers are Python's, which do not overflow."""
    if isinstance(value, np.generic):
        return value.item()
    if type(value) in (list, tuple, set):
        return type(value)(_kept(item, copies) for item in value)
    if type(value) is dict:
        return {_kept(key, copies): _kept(item, copies) for key, item in value.items()}
    return copy.deepcopy(value, copies)


@contextmanager
def all_dice_seeded(seed: int) -> Iterator[None]:
    """A lesson may use `random` or `np.random`. That must neither vary a mark, nor change a student's own numbers."""
    with _shared_dice:
        before = random.getstate(), np.random.get_state()  # noqa: NPY002
        random.seed(seed)
        np.random.seed(seed)  # noqa: NPY002
        try:
            yield
        finally:
            random.setstate(before[0])
            np.random.set_state(before[1])  # noqa: NPY002


def checkers_masks(rng: np.random.RandomState) -> Iterator[tuple[Mask]]:
    """Some of each group of the boards that `patterns.check` tries."""
    boards = boards_for(None, MASK_SIZES, rng)
    empty_and_full = 2 * len(MASK_SIZES)
    others = empty_and_full + rng.permutation(len(boards) - empty_and_full)[: MOST_MASKS - empty_and_full]
    for index in [*range(empty_and_full), *sorted(others)]:
        yield (boards[index].mask,)


def size_of(arguments: Arguments) -> int:
    """How much there is to read. A lone whole number counts as its size, since it mostly stands for as many steps."""
    if len(arguments) == 1 and type(arguments[0]) is int:
        return abs(arguments[0])
    return sum(map(_parts_in, arguments))


def _parts_in(value: object) -> int:
    if isinstance(value, list):
        return sum(max(1, _parts_in(item)) for item in value)
    return value.size if isinstance(value, np.ndarray) else len(value) if isinstance(value, str | dict) else 0


def smaller(arguments: Arguments, others: Sequence[Arguments]) -> Iterator[Arguments]:
    """The arguments with something taken out, the largest steps first.

    They stay like the `others`, which show what the exercise is about: no text or array gets shorter than all of those,
    and no board gets empty unless one of those is. Only a lone argument gets shorter, since a second one may be a place
    in the first.
    """
    for place, argument in enumerate(arguments):
        alike = [other[place] for other in others if len(other) > place and type(other[place]) is type(argument)]
        values: list[Any] = []
        if len(arguments) == 1 and _has_parts(argument):
            values += _shorter(argument, alike)
        if isinstance(argument, np.ndarray) and argument.dtype == bool and argument.ndim == 2:
            values += _with_fewer_pawns(argument)
            if all(board.any() for board in alike):
                values = [board for board in values if board.any()]
        for value in values:
            yield (*arguments[:place], value, *arguments[place + 1 :])


def _has_parts(argument: object) -> bool:
    return isinstance(argument, list | str) or (isinstance(argument, np.ndarray) and argument.ndim > 0)


def _shorter(value: Any, alike: Sequence[Any]) -> Iterator[Any]:
    if isinstance(value, list | str):
        is_table = any(isinstance(item, list) for item in value)
        shortest = min(map(len, alike))
        if len(value) > (shortest if isinstance(value, str) else min(shortest, SHORT_LIST)) and not is_table:
            yield from (value[:index] + value[index + 1 :] for index in range(len(value)))  # type: ignore[operator]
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
