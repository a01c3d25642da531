"""The value of a user's variable in a few characters. None of the user's code runs for it, not even a `__repr__`."""

from __future__ import annotations

import operator
import types
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

import numpy as np

LONGEST = 60
MOST_ITEMS = 6
_WRITTEN_BY_PYTHON = {bool, float, range, slice, type(None), type(...)}
_BRACKETS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", dict: "{}"}
_PACKAGE = __name__.partition(".")[0]


class ShortText:
    """As Python would write a value, but short, and with numpy's numbers as plain ones.

    >>> [ShortText(value).text for value in ([(np.int64(0), 1)], np.zeros((12, 12)), list(range(99)))]
    ['[(0, 1)]', 'array 12 × 12', '[0, 1, 2, 3, 4, 5, …]']
    """

    def __init__(self, value: object) -> None:
        self._value = value
        self._unchanged: list[Callable[[], bool]] = []  # a test for each list or array that shows in the text
        self.text = self._write(value, depth=3)

    def still_says(self, value: object) -> bool:
        """Is the text right for this value? Asking is much cheaper than writing it again."""
        return value is self._value and (not self._unchanged or all(map(operator.call, self._unchanged)))

    def _write(self, value: Any, depth: int) -> str:
        kind = type(value)
        if kind is int:
            text = str(value) if value.bit_length() < 1000 else f"a number of {value.bit_length()} bits"
        elif kind in _WRITTEN_BY_PYTHON:
            text = repr(value)
        elif issubclass(kind, tuple(_BRACKETS)):
            text = self._collection(value, depth)
        elif issubclass(kind, str):
            text = repr(str.__getitem__(value, slice(LONGEST)))
        elif issubclass(kind, np.generic):
            text = str(value)
        elif isinstance(value, np.ndarray):
            text = self._array(value, depth)
        elif kind is types.FunctionType:
            text = f"function {value.__name__}"
        elif kind.__module__.startswith(_PACKAGE):
            text = repr(value).partition("\n")[0]
        else:
            text = f"<{kind.__name__}>"
        return text if len(text) <= LONGEST else f"{text[: LONGEST - 1]}…"

    def _array(self, array: Any, depth: int) -> str:
        if array.size > 9 or array.ndim > 2:
            return f"array {' × '.join(map(str, array.shape))}"
        content = array.tobytes()
        self._unchanged.append(lambda: array.tobytes() == content)
        return ShortText(array.tolist()).text if depth else "[…]"

    def _collection(self, value: Any, depth: int) -> str:
        kind: Any = type(value) if type(value) in _BRACKETS else next(k for k in _BRACKETS if isinstance(value, k))

        def contents() -> Iterator[Any]:
            return chain.from_iterable(dict.items(value)) if kind is dict else kind.__iter__(value)

        size, stride = kind.__len__(value), 2 if kind is dict else 1
        items = list(islice(contents(), MOST_ITEMS * stride if depth else 0))
        if kind in (list, set, dict):
            self._unchanged.append(lambda: kind.__len__(value) == size and all(map(operator.is_, items, contents())))
        parts: list[str] = []
        room = LONGEST - 5
        for start in range(0, len(items), stride):
            text = ": ".join([self._write(item, depth - 1) for item in items[start : start + stride]])
            room -= len(text) + 2
            if room < 0 and parts:
                break
            parts.append(text)
        if not size and kind in (set, frozenset):
            return "set()"
        inside = ", ".join(parts if len(parts) == size else [*parts, "…"])
        if kind is tuple and size == 1:
            inside += ","
        return inside.join(_BRACKETS[kind])
