"""Calling the function that is being judged. It may be in this process, or in one that the grader has confined."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from ..support.errors import ToucheError
from ..user_code.guard import guarded_batch
from .borrowing import noting_borrowed
from .own_classes import classes_beside, in_classes
from .values import plain

Arguments: TypeAlias = Sequence[Any]


class ToChange(NamedTuple):
    """An argument that the function is to change. What it makes of that is its answer, whatever it returns.

    >>> LocalFunction(list.sort).calls([[ToChange([2, 1])]], time_limit=1)[0].value
    [1, 2]
    """

    argument: Any


def unmarked(arguments: Arguments) -> list[Any]:
    """The arguments as the function gets them."""
    return [each.argument if isinstance(each, ToChange) else each for each in arguments]


class Called(NamedTuple):
    """How one call went. Unless `error` is `None`, there is no `value`."""

    value: Any
    error: ToucheError | None = None
    printed: str = ""
    timed_out: bool = False
    seconds: float = 0.0
    changed: bool = False  # It wrote in an array that it was given.


class Callee(Protocol):
    """All that marking may do with a function. `borrowed` names the ready-made functions that it has used so far."""

    borrowed: set[str]

    def calls(self, inputs: Sequence[Arguments], time_limit: float, read: Callable[[Any], Any] = plain) -> list[Called]:
        """Call it on a copy of the first input, and of as many more as fit in a moment. A time-out ends the list.

        Each value is what `read` makes of the answer.
        """
        ...


class LocalFunction:
    """A function in this process.

    >>> [call.value for call in LocalFunction(range).calls([(2,)], time_limit=1)]
    [[0, 1]]
    """

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function
        self.borrowed: set[str] = set()

    def calls(self, inputs: Sequence[Arguments], time_limit: float, read: Callable[[Any], Any] = plain) -> list[Called]:
        copies: list[Arguments] = []
        classes = classes_beside(self.function)

        def job(arguments: Arguments) -> Callable[[], object]:
            copies.append(_copied(arguments))
            return partial(self._answer, copies[-1], classes, read)

        with noting_borrowed(self.borrowed):
            calls = guarded_batch(map(job, inputs), time_limit)
        return [
            Called(call.value, call.error, call.printed, call.timed_out, call.seconds, any(map(_differs, given, used)))
            for call, given, used in zip(calls, inputs, copies, strict=False)
        ]

    def _answer(self, arguments: Arguments, classes: Mapping[str, type], read: Callable[[Any], Any]) -> object:
        given = in_classes(unmarked(arguments), classes)
        answer = self.function(*given)
        if changed := [value for value, each in zip(given, arguments, strict=True) if isinstance(each, ToChange)]:
            answer = changed[0] if len(changed) == 1 else tuple(changed)
        # It is read at once: a generator only runs then, and the next call may change a list that the function keeps.
        return read(answer)


def _copied(arguments: Arguments) -> Arguments:
    copies: dict[int, Any] = {}  # One argument may be a part of another, as a node is of its tree.
    return [np.array(each) if _is_simple_array(each) else copy.deepcopy(each, copies) for each in arguments]


def _is_simple_array(argument: object) -> bool:
    return isinstance(argument, np.ndarray) and not argument.dtype.hasobject


def _differs(given: Any, used: Any) -> bool:
    return _is_simple_array(given) and bool(given.shape != used.shape or given.tobytes() != used.tobytes())
