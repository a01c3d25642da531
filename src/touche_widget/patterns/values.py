"""The one comparison of an answer with the right one.

Both are first made plain data. So no `==` that a student wrote has a say, and an answer is judged the same in their
notebook as in the grader, which gets nothing else from them.
"""

from __future__ import annotations

import cmath
import dataclasses
import decimal
import numbers
from collections.abc import Hashable, Iterable, Mapping, Set
from itertools import islice
from typing import Any

import numpy as np

MOST_ITEMS = 50_000
"""Of a generator, one more than this is read. It may have no end."""
ROUNDING = 1e-9

_SIMPLE = frozenset({type(None), type(...), bool, int, float, complex, str, bytes})


@dataclasses.dataclass(frozen=True, repr=False)
class OtherObject:
    """What is kept of an object that is no number, text or collection: its class's name, and what tells it apart."""

    kind: str
    contents: Any
    text: str = dataclasses.field(compare=False)

    def __repr__(self) -> str:
        return self.text


def plain(value: Any) -> Any:
    """A copy made only of numbers, texts, arrays, lists, tuples, sets, dictionaries and `OtherObject`.

    >>> plain({"corners": ((np.int64(row), 0) for row in range(2))})
    {'corners': [(0, 0), (1, 0)]}
    """
    if type(value) in _SIMPLE or type(value) is OtherObject:
        return value
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, tuple):
        return tuple(plain(item) for item in value)
    if isinstance(value, np.ndarray | np.generic):
        if value.ndim and value.dtype.kind in "biufcU":
            return np.array(value)
        return float(value) if isinstance(value, np.floating) else plain(value.tolist())
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real | decimal.Decimal):
        return float(value)
    if isinstance(value, Mapping):
        return {as_key(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, Set):
        return {as_key(plain(item)) for item in value}
    if hasattr(value, "to_dict") and hasattr(value, "__array__"):  # a table or a column of pandas
        return plain(value.to_dict())
    if isinstance(value, Iterable):
        return [plain(item) for item in islice(value, MOST_ITEMS + 1)]
    return _described(value)


def as_key(value: Any) -> Hashable:
    """Plain data in the form in which a set can hold it."""
    if isinstance(value, list | tuple | np.ndarray):
        return tuple(map(as_key, value))
    if isinstance(value, set | frozenset):
        return frozenset(map(as_key, value))
    if isinstance(value, dict):
        return frozenset((key, as_key(item)) for key, item in value.items())
    if isinstance(value, OtherObject):
        return dataclasses.replace(value, contents=as_key(value.contents))
    key: Hashable = value
    return key


def _described(value: Any) -> OtherObject:
    kind: Any = type(value)
    has_own_repr = kind.__repr__ is not object.__repr__ and not callable(value)
    text = repr(value) if has_own_repr else f"<{kind.__name__}>"
    if dataclasses.is_dataclass(kind):
        contents = {field.name: getattr(value, field.name) for field in dataclasses.fields(kind) if field.compare}
        return OtherObject(type(value).__name__, plain(contents), text)
    if has_own_repr or callable(value):
        return OtherObject(kind.__name__, text, text)
    return OtherObject(kind.__name__, plain(getattr(value, "__dict__", {})), text)


def same(answer: object, expected: object) -> bool:
    """Equality that does not mind whether a list, a tuple or an array holds the values, nor a rounding error.

    >>> same({"p": [0.1 * 3 * 10]}, {"p": np.array([3])}), same([1, 2], [2, 1])
    (True, False)
    """
    try:
        return _are_equal(plain(answer), plain(expected))
    except Exception:  # Whatever a user's object raises when it is read, it is not the right answer.
        return False


def _are_equal(one: Any, other: Any) -> bool:
    are_arrays = isinstance(one, np.ndarray) and isinstance(other, np.ndarray)
    if are_arrays and np.array_equal(one, other):
        return True
    one, other = (value.tolist() if isinstance(value, np.ndarray) else value for value in (one, other))
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_are_equal, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_are_equal(one[key], other[key]) for key in one)
    if isinstance(one, OtherObject) and isinstance(other, OtherObject):
        return one.kind == other.kind and _are_equal(one.contents, other.contents)
    if isinstance(one, int | float | complex) and isinstance(other, int | float | complex):
        return one == other or _differ_by_rounding(one, other)
    return bool(one == other)


def _differ_by_rounding(one: complex, other: complex) -> bool:
    if isinstance(one, int) or isinstance(other, int):
        whole, rounded = (one, other) if isinstance(one, int) else (other, one)
        # A large float is close to many whole numbers, but stands for only one of them.
        if not cmath.isfinite(rounded) or round(rounded.real) != whole:
            return False
    if cmath.isnan(one) and cmath.isnan(other):
        return True
    return cmath.isclose(one, other, rel_tol=ROUNDING, abs_tol=ROUNDING)
