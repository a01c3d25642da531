"""Kinds of trait that traitlets does not have."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import numpy as np
import traitlets

from ..drawing.scene.layers import squares_on
from ..engine.squares import Square
from ..support.errors import BadInput, ToucheError

T = TypeVar("T")

if TYPE_CHECKING:
    from traitlets import TraitType
else:

    class TraitType(traitlets.TraitType):
        """The traitlets of Colab does not know the subscript in `TraitType[...]`."""

        __class_getitem__ = classmethod(lambda cls, _: cls)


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
    return bool(np.array_equal(a, b) if isinstance(a, np.ndarray) or isinstance(b, np.ndarray) else a == b)  # type: ignore[arg-type]


class Reading(TraitType[T, Any]):
    """A read-only trait that is read from the attribute `source`, so that all of them change at one moment."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self._source = attrgetter(source)

    def get(self, obj: Any, cls: Any = None) -> T:
        value: T = getattr(self._source(obj), self.name or "")
        return value

    def set(self, obj: Any, value: Any) -> None:
        # `hold_trait_notifications` ends by setting each held trait to the value that it has.
        if value is not self.get(obj):
            self.__set__(obj, value)

    def __set__(self, obj: Any, value: Any) -> NoReturn:
        raise changed_by_playing(self.name)


class Computed(TraitType[Any, Any]):
    """A synced trait that a method works out when it is read, so that a stored widget is never out of date."""

    def __init__(self, method: str) -> None:
        super().__init__()
        self._method = method

    def get(self, obj: Any, cls: Any = None) -> Any:
        return getattr(obj, self._method)()

    def set(self, obj: Any, value: Any) -> None:
        """A host may send back all that it was sent."""


class Option(TraitType[T, Any]):
    """A trait whose value is checked by a function, which raises this package's own errors."""

    def __init__(self, default: T, check: Callable[[Any, Any], T]) -> None:
        super().__init__(default_value=default, allow_none=default is None)
        self._check = check

    def validate(self, obj: Any, value: Any) -> T:
        return self._check(obj, value)

    def set(self, obj: Any, value: Any) -> None:
        if not same(checked := self._check(obj, value), getattr(obj, self.name or "")):
            super().set(obj, checked)


class Delegated(Option[T]):
    """An option that a part of the board keeps. That part checks what is put in, and tells the observers."""

    def __init__(self, source: str, put: str) -> None:
        TraitType.__init__(self)
        self._check = lambda _, value: value
        self._source, self._put = attrgetter(source), attrgetter(put)

    def get(self, obj: Any, cls: Any = None) -> T:
        value: T = getattr(self._source(obj), self.name or "")
        return value

    def set(self, obj: Any, value: Any) -> None:
        # `hold_trait_notifications` ends by setting each held trait to the value that it has.
        if value is not self.get(obj):
            self._put(obj)(self._validate(obj, value))


def one_of(name: str, *choices: T) -> Option[T]:
    """An option with a few values, of which the first is the default."""

    def check(_widget: object, value: Any) -> T:
        for choice in choices:
            if isinstance(value, type(choice) | np.bool_) and value == choice:
                return choice
        shown = [repr(choice) for choice in choices]
        raise BadInput("bad_option", "{name} is {choices:or}, not {value!r}.", name=name, choices=shown, value=value)

    return Option(choices[0], check)


def selection(grid: str) -> Option[tuple[Square, ...]]:
    """The squares that are selected, on the board that the attribute `grid` gives."""
    return Option((), lambda board, what: squares_on(getattr(board, grid), () if what is None else what))


class Shielded:
    """An observer whose exception goes to `on_error`, so that the other observers still run."""

    def __init__(
        self, observer: Callable[[Any], object], on_error: Callable[[Exception], None], only_public: bool
    ) -> None:
        self.observer = observer
        self.on_error = on_error
        self.only_public = only_public

    def __call__(self, change: Any) -> None:
        if self.only_public and (change["name"].startswith("_") or change["name"] in ("comm", "keys")):
            return
        try:
            self.observer(change)
        except Exception as error:
            self.on_error(error)

    def __eq__(self, other: object) -> bool:
        # This is what lets `unobserve` find it.
        return bool(self.observer == getattr(other, "observer", other))

    def __hash__(self) -> int:
        return hash(self.observer)
