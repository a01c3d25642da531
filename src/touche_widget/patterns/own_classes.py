"""Giving a function objects of its own notebook's classes.

A lesson's inputs are made apart from the student's notebook, so their `Node` is not the student's `Node`. Without this,
`isinstance(tree, Node)` and `colour == Colour.RED` would be false in a right answer.
"""

from __future__ import annotations

import io
import pickle
from collections.abc import Mapping
from typing import Any


def classes_beside(function: object) -> dict[str, type]:
    """The classes that a function's notebook defines, by their names."""
    classes = (value for value in list(getattr(function, "__globals__", {}).values()) if isinstance(value, type))
    return {each.__name__: each for each in classes if any(map(_is_a_notebooks, each.__mro__))}


def in_classes(values: list[Any], classes: Mapping[str, type]) -> list[Any]:
    """The values again, with each object of a notebook's class made of the class that has its name here."""
    if not classes:
        return values
    kept: list[object] = []

    class Writer(pickle.Pickler):
        def persistent_id(self, value: object) -> int | None:
            if type(value) in (list, tuple, set, frozenset, dict) or _is_a_notebooks(type(value)):
                return None
            kept.append(_namesake(value, classes) if isinstance(value, type) and _is_a_notebooks(value) else value)
            return len(kept) - 1

    class Reader(pickle.Unpickler):
        def persistent_load(self, place: int) -> object:
            return kept[place]

    written = io.BytesIO()
    Writer(written).dump(values)
    remade: list[Any] = Reader(io.BytesIO(written.getvalue())).load()
    return remade


def _is_a_notebooks(kind: type) -> bool:
    return kind.__module__ == "__main__"


def _namesake(kind: type, classes: Mapping[str, type]) -> type:
    """A class that a student wrote with other fields could not work with the fields of the lesson's."""
    other = classes.get(kind.__name__, kind)
    return other if _names_in_init(other) == _names_in_init(kind) else kind


def _names_in_init(kind: Any) -> set[str]:
    code = getattr(kind.__init__, "__code__", None)
    return set(code.co_names) if code else set()
