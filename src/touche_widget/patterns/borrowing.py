"""Notices when a detector that is being checked hands its work to one of ours."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

READY_MADE: set[str] = set()
"""The names of the functions that are marked as such."""

_borrowed: ContextVar[set[str] | None] = ContextVar("borrowed", default=None)


def ready_made(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a function as one that would do a student's exercise for them."""
    READY_MADE.add(function.__name__)

    @wraps(function)
    def noted(*args: P.args, **kwargs: P.kwargs) -> T:
        if (names := _borrowed.get()) is not None:
            names.add(function.__name__)
        return function(*args, **kwargs)

    return noted


@contextmanager
def noting_borrowed(names: set[str]) -> Iterator[None]:
    """Add to `names` each ready-made function that is called in this block, under whatever alias."""
    token = _borrowed.set(names)
    try:
        yield
    finally:
        _borrowed.reset(token)


def own_work(function: Callable[P, T]) -> Callable[P, T]:
    """A function whose use of ready-made ones is not held against its caller, such as a model answer that stands in."""

    def unnoted(*args: P.args, **kwargs: P.kwargs) -> T:
        token = _borrowed.set(None)  # A helper may be called for each square, and `noting_borrowed` is slower.
        try:
            return function(*args, **kwargs)
        finally:
            _borrowed.reset(token)

    unnoted.__name__ = getattr(function, "__name__", "function")
    return unnoted
