"""Notices when a detector that is being checked hands its work to one of ours."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_borrowed: ContextVar[set[str] | None] = ContextVar("borrowed", default=None)


def ready_made(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Mark a function as one that would do a student's exercise for them."""

    @wraps(function)
    def noted(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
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
