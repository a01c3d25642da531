"""Masks: 2-D arrays of truth values, and what to say when something is not one."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..engine.arguments import as_whole
from ..engine.errors import BadInput

Mask: TypeAlias = NDArray[np.bool_]
Size: TypeAlias = tuple[int, int]


def as_mask(value: object) -> Mask:
    """Read nested lists, or an array of 0 and 1 of any dtype. A `bool` array is returned as it is.

    >>> as_mask([[1, 0], [0, 1]]).tolist()
    [[True, False], [False, True]]
    """
    array = as_array(value)
    if array.ndim != 2:
        raise BadInput(
            "mask_stack",
            "This needs one mask, not a stack of shape {shape}. Pick one, as in masks[0], or use patterns.count.",
            shape=array.shape,
        )
    return as_truths(array)


def as_array(value: object) -> NDArray[Any]:
    """One mask or a stack of them as an array, with the values not yet looked at."""
    if isinstance(value, np.ndarray):
        value = np.ma.filled(value, 0) if hasattr(value, "filled") else value
    elif hasattr(value, "figures"):
        raise BadInput("game_as_mask", 'A game is not a mask. For the pawns of one side, use game.mask("red").')
    elif isinstance(painted := getattr(value, "mask", None), np.ndarray):
        value = painted
    try:
        array = np.asarray(value)
    except ValueError:
        raise BadInput("ragged_mask", "The rows of a mask must all have the same length.") from None
    if array.shape == (0,):
        return array.reshape(0, 0)
    if array.dtype.kind in "US":
        raise BadInput(
            "text_as_mask",
            "A mask holds True and False, not text. Use patterns.from_text for a drawing, "
            "or patterns.from_squares for names of squares.",
        )
    if array.ndim < 2 or array.dtype.kind not in "biufcO":
        raise BadInput(
            "not_a_mask",
            "A mask has rows and columns of True and False, as in [[1, 0], [0, 1]], but this is {value!r}.",
            value=value,
        )
    return array


def as_truths(array: NDArray[Any]) -> Mask:
    """The array as `bool`, if it holds nothing but 0 and 1."""
    if array.dtype == np.bool_:
        return array
    try:
        ones: Mask = array == 1
        known = ones | (array == 0)
    except (TypeError, ValueError):
        ones = known = np.zeros(array.shape, dtype=bool)
    if not known.all():
        raise BadInput(
            "mask_values",
            "A mask holds only True and False (or 1 and 0), but this array holds {value!r}. "
            'For the pawns of one side, use game.mask("red") or game.board == 1.',
            value=array[~known][:1].tolist()[0],
        )
    return ones


def as_size(size: object, most: int, least: int = 1) -> Size:
    """Check an argument that gives the rows and columns of a board."""
    numbers = [as_whole(number) for number in size] if isinstance(size, tuple | list) else []
    fitting = [number for number in numbers if number is not None and least <= number <= most]
    if not len(numbers) == len(fitting) == 2:
        raise BadInput(
            "bad_mask_size",
            "A size is a pair (rows, columns) of whole numbers from {least} to {most}, not {size!r}.",
            least=least,
            most=most,
            size=size,
        )
    return fitting[0], fitting[1]
