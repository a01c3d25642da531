"""Copies of a user's function and its helpers, to experiment on. The user's own functions stay as they are."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

from .lines import is_users_function

_CACHED_FUNCTION = type(lru_cache(len))


def copy_function(
    function: Any, names: Mapping[str, object], codes: Mapping[FunctionType, CodeType] | None = None
) -> Any:
    """A copy of a function and its helpers, in which the global `names` mean something else.

    The functions in `codes` get that code in place of their own. A cached function gets a new, empty cache.

    >>> longest = lambda words: max(map(len, words))
    >>> copy_function(longest, {"max": min})(["a", "abc"]), longest(["a", "abc"])
    (1, 3)
    """
    return _Copier(names, codes or {}).copy(function)


def functions_used_by(function: Any) -> list[FunctionType]:
    """The functions that the user wrote and that this one can reach, with itself first."""
    copier = _Copier({}, {})
    copier.copy(function)
    return copier.originals


def closure_of(function: FunctionType) -> dict[str, Any]:
    """The variables that a function takes from the functions round it."""
    values = {}
    for name, cell in _cells(function).items():
        with suppress(ValueError):  # It has no value yet.
            values[name] = cell.cell_contents
    return values


class _Copier:
    def __init__(self, names: Mapping[str, object], codes: Mapping[FunctionType, CodeType]) -> None:
        self.names = names
        self.codes = codes
        self.originals: list[FunctionType] = []
        self._copies: dict[int, Any] = {}  # by the id of the original

    def copy(self, value: Any) -> Any:
        if id(value) in self._copies:
            return self._copies[id(value)]
        kind = type(value)
        if is_users_function(value):
            return self._function(value)
        if kind is _CACHED_FUNCTION and is_users_function(value.__wrapped__):
            # A function that calls itself has made its cache by the time that its own copy is ready.
            twin = self.copy(value.__wrapped__)
            return self._copies.setdefault(id(value), lru_cache(**value.cache_parameters())(twin))
        if kind is partial:
            return partial(self.copy(value.func), *map(self.copy, value.args), **value.keywords)
        if kind is MethodType:
            return MethodType(self.copy(value.__func__), value.__self__)
        if kind in (list, tuple) and value and all(map(is_users_function, value)):
            return kind(map(self.copy, value))
        if kind is type and (methods := {name: f for name, f in vars(value).items() if is_users_function(f)}):
            self._copies[id(value)] = subclass = type(value.__name__, (value,), {})
            for name, method in methods.items():
                setattr(subclass, name, self.copy(method))
            return subclass
        return value

    def _function(self, function: FunctionType) -> FunctionType:
        self.originals.append(function)
        code, known = self.codes.get(function, function.__code__), function.__globals__
        if id(known) not in self._copies:
            self._copies[id(known)] = {**known, **self.names}
        names, old_cells = self._copies[id(known)], _cells(function)
        cells = {name: self._copies.setdefault(id(old_cells[name]), CellType()) for name in code.co_freevars}
        twin = FunctionType(code, names, function.__name__, function.__defaults__, tuple(cells.values()))
        twin.__kwdefaults__ = function.__kwdefaults__
        vars(twin).update(vars(function))
        self._copies[id(function)] = twin
        for name, value in closure_of(function).items():
            if name in cells:
                cells[name].cell_contents = self.copy(value)
        for name in _names_in(function.__code__):
            if name in known and name not in self.names:
                names[name] = self.copy(known[name])
        return twin


def _cells(function: FunctionType) -> dict[str, CellType]:
    return dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
