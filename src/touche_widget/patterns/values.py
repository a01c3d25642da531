"""The one comparison of an answer with the right one.

Both are first made plain data. So no `==` that a student wrote has a say, and an answer is judged the same in their
notebook as in the grader, which gets nothing else from them.
"""

from __future__ import annotations

import cmath
import dataclasses
import decimal
import numbers
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from itertools import islice, repeat
from typing import Any, NamedTuple

import numpy as np

MOST_ITEMS = 50_000
"""Of a generator, one more than this is read. It may have no end."""
ROUNDING = 1e-9
ROUNDING_OF_FLOAT32 = 1e-5

_LONGEST_TEXT = 1000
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
        # A lone float32 stays an array, since Python's float would not tell how few of its digits count.
        if (value.ndim and value.dtype.kind in "biufcU") or _is_float32(value):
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
    if isinstance(value, np.ndarray):
        return as_key(value.tolist())
    if isinstance(value, list | tuple):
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
    fields = plain(_fields_of(value))
    listed = ", ".join(f"{name}={item!r}" for name, item in fields.items())
    return OtherObject(kind.__name__, fields, f"{kind.__name__}({listed})"[:_LONGEST_TEXT] if fields else text)


def _fields_of(value: object) -> dict[str, object]:
    state = object.__getstate__(value)  # With `__slots__` this is a pair, of which the second has those.
    parts = state if isinstance(state, tuple) else (state,)
    return {name: item for part in parts if part for name, item in part.items()}


def same(answer: object, expected: object, scale: float = 1.0, any_order: bool = False) -> bool:
    """Equality that does not mind whether a list, a tuple or an array holds the values, nor a rounding error.

    What is nothing beside `scale` counts as 0. With `any_order`, both may also hold the same items in another order.

    >>> same({"p": [0.1 * 3 * 10]}, {"p": np.array([3])}), same([1, 2], [2, 1])
    (True, False)
    >>> same(0, 1e-12), same(0, 1e-12, scale_of(1e-12))
    (True, False)
    """
    try:
        one, other, margin = plain(answer), plain(expected), _Margin(ROUNDING, scale)
        if _are_equal(one, other, margin):
            return True
        are_collections = all(isinstance(each, list | tuple | set | np.ndarray) for each in (one, other))
        return any_order and are_collections and _have_equal_items(one, other, margin)
    except Exception:  # Whatever a user's object raises when it is read, it is not the right answer.
        return False


def scale_of(expected: object) -> float:
    """The `scale` for some right answers, as plain data: 1, unless all their numbers are smaller.

    >>> scale_of([3, 2e-12]), scale_of({"force": 2e-12}), scale_of(0)
    (1.0, 2e-12, 1.0)
    """
    largest = 0.0
    for size in _sizes_in(expected):
        if size >= 1:
            return 1.0
        largest = max(largest, size)
    return largest or 1.0


class _Margin(NamedTuple):
    """Two numbers may differ by this `share` of their own size, or of the `scale`."""

    share: float
    scale: float


def _is_float32(value: object) -> bool:
    return isinstance(value, np.ndarray | np.generic) and value.dtype == np.float32


def _sizes_in(value: Any) -> Iterator[float]:
    if isinstance(value, np.ndarray) and value.dtype.kind != "U":
        yield float(np.abs(value[np.isfinite(value)]).max(initial=0))
    elif isinstance(value, OtherObject):
        yield from _sizes_in(value.contents)
    elif isinstance(value, list | tuple | set | frozenset | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _sizes_in(item)
    elif isinstance(value, int) or (isinstance(value, float | complex) and cmath.isfinite(value)):
        yield abs(value)


def _are_equal(one: Any, other: Any, margin: _Margin) -> bool:
    are_arrays = isinstance(one, np.ndarray) and isinstance(other, np.ndarray)
    if are_arrays and np.array_equal(one, other):
        return True
    margin = _widened(margin, one, other)
    one, other = (value.tolist() if isinstance(value, np.ndarray) else value for value in (one, other))
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(_are_equal, one, other, repeat(margin)))
    if isinstance(one, dict) and isinstance(other, dict):
        if one.keys() == other.keys():
            return all(_are_equal(one[key], other[key], margin) for key in one)
        scale = min(margin.scale, scale_of(list(other)))  # of the keys too
        return _have_equal_items(one.items(), other.items(), margin._replace(scale=scale))
    if isinstance(one, set | frozenset) and isinstance(other, set | frozenset):
        return one == other or _have_equal_items(one, other, margin)
    if isinstance(one, OtherObject) and isinstance(other, OtherObject):
        return one.kind == other.kind and _are_equal(one.contents, other.contents, margin)
    if isinstance(one, int | float | complex) and isinstance(other, int | float | complex):
        return one == other or _differ_by_rounding(one, other, margin)
    return bool(one == other)


def _widened(margin: _Margin, one: object, other: object) -> _Margin:
    """A float32 has few digits, and an error in the largest number of an array can end up in any other."""
    if _is_float32(one) or _is_float32(other):
        return _Margin(ROUNDING_OF_FLOAT32, max([margin.scale, *_sizes_in(other)]))
    return margin


def _have_equal_items(one: Any, other: Any, margin: _Margin) -> bool:
    """Each as often, in any order."""
    if len(one) != len(other):
        return False
    if Counter(map(as_key, one)) == Counter(map(as_key, other)):
        return True
    # Sorted, an item's partner is mostly the first that is left.
    left = sorted(other, key=repr)
    for item in sorted(one, key=repr):
        partner = next((place for place, each in enumerate(left) if _are_equal(plain(item), plain(each), margin)), None)
        if partner is None:
            return False
        del left[partner]
    return True


def _differ_by_rounding(one: complex, other: complex, margin: _Margin) -> bool:
    if isinstance(one, int) or isinstance(other, int):
        whole, rounded = (one, other) if isinstance(one, int) else (other, one)
        # A large float is close to many whole numbers, but stands for only one of them.
        if not cmath.isfinite(rounded) or round(rounded.real) != whole:
            return False
    if cmath.isnan(one) and cmath.isnan(other):
        return True
    return cmath.isclose(one, other, rel_tol=margin.share, abs_tol=margin.share * margin.scale)
