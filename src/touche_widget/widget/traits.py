"""Kinds of trait that traitlets does not have."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import numpy as np
import traitlets

from ..engine.errors import BadInput, ToucheError

T = TypeVar("T")


class ReadOnly(ToucheError, traitlets.TraitError, AttributeError):
    """An assignment to something that only a move or an edit can change."""


def changed_by_playing(name: str | None) -> ReadOnly:
    return ReadOnly(
        "read_only",
        '{name} cannot be assigned to. Change the game with game.play("7S@g4") or game.edit(pawns=...).',
        name=name,
    )


def same(a: object, b: object) -> bool:
    """Equality that also works for arrays."""
    return bool(np.array_equal(a, b) if isinstance(a, np.ndarray) else a == b)  # type: ignore[arg-type]


class Reading(traitlets.TraitType[T, Any]):
    """A read-only trait that is read from the widget's `_shown`, so that all of them change at one moment."""

    def get(self, obj: Any, cls: Any = None) -> T:
        value: T = getattr(obj._shown, self.name or "")
        return value

    def set(self, obj: Any, value: Any) -> None:
        # `hold_trait_notifications` ends by setting each held trait to the value that it has.
        if value is not self.get(obj):
            self.__set__(obj, value)

    def __set__(self, obj: Any, value: Any) -> NoReturn:
        raise changed_by_playing(self.name)


class Option(traitlets.TraitType[T, Any]):
    """A trait whose value is checked by a function, which raises this package's own errors."""

    def __init__(self, default: T, check: Callable[[Any, Any], T]) -> None:
        super().__init__(default_value=default, allow_none=default is None)
        self._check = check

    def validate(self, obj: Any, value: Any) -> T:
        return self._check(obj, value)

    def set(self, obj: Any, value: Any) -> None:
        with obj._lock:
            if not same(checked := self._check(obj, value), getattr(obj, self.name or "")):
                super().set(obj, checked)


def one_of(name: str, *choices: T) -> Option[T]:
    """An option with a few values, of which the first is the default."""

    def check(_widget: object, value: Any) -> T:
        for choice in choices:
            if isinstance(value, type(choice) | np.bool_) and value == choice:
                return choice
        shown = [repr(choice) for choice in choices]
        raise BadInput("bad_option", "{name} is {choices:or}, not {value!r}.", name=name, choices=shown, value=value)

    return Option(choices[0], check)


class Shielded:
    """An observer whose exception goes to `on_error`, so that the other observers still run."""

    def __init__(self, observer: Callable[[Any], object], on_error: Callable[[Exception], None]) -> None:
        self.observer = observer
        self.on_error = on_error

    def __call__(self, change: Any) -> None:
        try:
            self.observer(change)
        except Exception as error:
            self.on_error(error)

    def __eq__(self, other: object) -> bool:
        # This is what lets `unobserve` find it.
        return bool(self.observer == getattr(other, "observer", other))

    def __hash__(self) -> int:
        return hash(self.observer)
