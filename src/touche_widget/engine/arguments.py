"""Checks that many functions make of their arguments."""

from collections.abc import Iterable
from typing import Any, TypeGuard

import numpy as np

from .errors import BadInput


def as_whole(value: object) -> int | None:
    """The value as an `int` if it is a Python or numpy integer; `True` and `2.0` are not."""
    if isinstance(value, int | np.integer) and not isinstance(value, bool):
        return int(value)
    return None


def is_collection(value: object) -> TypeGuard[Iterable[Any]]:
    """Is this a list, an array or the like? Text is not, although Python can loop over it."""
    is_text = isinstance(value, str | bytes | bytearray)
    return isinstance(value, Iterable) and not is_text and getattr(value, "ndim", 1) != 0


def whole_number(name: str, value: object, least: int, most: int) -> int:
    """Check an argument that must be a whole number from `least` to `most`."""
    number = as_whole(value)
    if number is None or not least <= number <= most:
        raise BadInput(
            "bad_number",
            "{name} must be a whole number from {least} to {most}, not {value!r}.",
            name=name,
            least=least,
            most=most,
            value=value,
        )
    return number


def true_or_false(name: str, value: object) -> bool:
    """Check a switch, so that a text such as "no" is not taken for true."""
    if not isinstance(value, bool | np.bool_):
        raise BadInput("bad_switch", "{name} must be True or False, not {value!r}.", name=name, value=value)
    return bool(value)
