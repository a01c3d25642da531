"""Masks: 2-D arrays of truth values, and what to say when something is not one."""

from __future__ import annotations

import numbers
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..engine.cards import ORDINARY_CARDS
from ..engine.layout import BoardLayout
from ..engine.sides import Side
from ..engine.squares import Square
from ..engine.tables import bits
from ..support.arguments import as_whole
from ..support.errors import BadInput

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


def blocked_beside(masks: object, blocked: object, size: tuple[int, ...]) -> NDArray[Any] | None:
    """The blocked squares of masks of this `size`, as an array like theirs. A `PatternBoard` brings its own."""
    if blocked is None:
        blocked = getattr(masks, "blocked", None)
    if blocked is None:
        return None
    array = as_array(blocked)
    if array.shape not in (size, size[-2:]):
        raise BadInput(
            "blocked_size",
            "blocked must have the same shape as the mask, which is {size}, but it has {shape}.",
            size=size,
            shape=array.shape,
        )
    return np.broadcast_to(array, size)


def as_two_masks(mask: object, blocked: object) -> tuple[Mask, Mask]:
    """Read a mask, and the squares that are blocked in it."""
    pawns = as_mask(mask)
    array = blocked_beside(mask, blocked, pawns.shape)
    others = np.zeros_like(pawns) if array is None else as_truths(array)
    check_apart(pawns, others)
    return pawns, others


def check_apart(pawns: Mask, blocked: Mask) -> None:
    """Refuse a square that has a pawn and is blocked too."""
    both = pawns & blocked
    if both.any():
        raise BadInput(
            "pawn_and_blocked",
            "{square} has a pawn in the mask, and is blocked too. blocked is for the other side's pawns only.",
            square=Square.at(*np.argwhere(both)[0, -2:].tolist()),
        )


def as_grey(value: object) -> NDArray[Any]:
    """Read a mask, a picture of grey values, or a stack of either. A `PatternBoard` gives its `values`."""
    is_pad = not isinstance(value, np.ndarray) and isinstance(getattr(value, "mask", None), np.ndarray)
    array = as_array(getattr(value, "values", value) if is_pad else value)
    if array.dtype == object:  # as from pandas, or from a list with a None in it
        for place, number in np.ndenumerate(array):
            if not isinstance(number, numbers.Real | np.bool_):
                raise _no_number("mask", list(place), repr(number)[:40])
        array = array.astype(float)
    if array.dtype.kind not in "biuf":
        return as_truths(array)
    check_finite("mask", array)
    if _is_game_board(array):
        raise BadInput(
            "board_as_grey",
            "This looks like game.board, whose numbers name the sides and are no grey values. "
            'For the pawns of one side, use game.mask("red") or game.board == 1.',
        )
    return array


def check_finite(name: str, array: NDArray[Any]) -> None:
    """Refuse NaN and infinity, which would spoil every sum that they are in."""
    if array.dtype.kind == "f" and not np.isfinite([array.min(initial=0), array.max(initial=0)]).all():
        place = np.argwhere(~np.isfinite(array))[0].tolist()
        value = array[tuple(place)]
        raise _no_number(name, place, "NaN" if np.isnan(value) else str(value))


def _no_number(name: str, place: list[int], value: str) -> BadInput:
    return BadInput(
        "not_finite", "Each value must be a number, but {name}{place} is {value}.", name=name, place=place, value=value
    )


def _is_game_board(array: NDArray[Any]) -> bool:
    """`game.board` is known by its type, and a copy in another type by the corners of the standard board."""
    least, most = array.min(initial=0), array.max(initial=0)
    if least < -1 or most > max(Side) or (least >= 0 and most <= 1):
        return False
    layout, first = BoardLayout.standard(), array[(0,) * (array.ndim - 2)]
    if array.dtype == np.int8 and (not array.flags.writeable or first.size >= len(ORDINARY_CARDS) * 2):
        return True
    return np.array_equal(first != -1, bits.to_array(layout.all_bits, layout.size))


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
