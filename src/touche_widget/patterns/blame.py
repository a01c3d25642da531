"""Saying what went wrong in a user's function, and on which of their lines."""

from __future__ import annotations

import linecache
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from ..engine.errors import ToucheError
from ..engine.messages import Message
from .console import AskedForInput

_LIBRARIES = (sysconfig.get_path("stdlib"), str(Path(__file__).parents[1]), "<frozen")


class Line(NamedTuple):
    """A line of the user's code."""

    number: int
    source: str
    function: str


def is_users(frame: FrameType) -> bool:
    """Did the user write this code, as opposed to the makers of Python, of numpy or of this package?"""
    file = frame.f_code.co_filename
    return not (file.startswith(_LIBRARIES) or "site-packages" in file or "dist-packages" in file)


def users_line(stack: Iterable[tuple[FrameType, int | None]]) -> Line | None:
    """The innermost line of a stack that the user wrote."""
    for frame, number in reversed(list(stack)):
        if is_users(frame):
            code = frame.f_code
            number = number or code.co_firstlineno
            linecache.checkcache(code.co_filename)  # A student's file changes between two tries.
            return Line(
                number, linecache.getline(code.co_filename, number, frame.f_globals).strip()[:200], code.co_name
            )
    return None


def too_slow(seconds: float, line: Line | None) -> ToucheError:
    return ToucheError(
        "guard_timed_out",
        "No answer after {seconds:g} s; it was stopped {where}.",
        seconds=seconds,
        where=_where(line),
    )


def raised(exception: BaseException, line: Line | None) -> ToucheError:
    if isinstance(exception, AskedForInput):
        return ToucheError("guard_input", "input() was called {where}, but nobody can answer here.", where=_where(line))
    try:
        text: object = exception if isinstance(exception, ToucheError) else str(exception)[:300].strip() or "–"
    except Exception:
        text = "–"
    return ToucheError(
        "guard_raised", "{kind} {where}: {text}", kind=type(exception).__name__, where=_where(line), text=text
    )


def _where(line: Line | None) -> Message:
    if line is None:
        return Message("guard_no_line", "in the call itself")
    if not line.source:
        return Message("guard_line_number", "at line {number}", number=line.number)
    if line.function.isidentifier():
        return Message(
            "guard_line_in",
            "at line {number} (`{source}`) of {function}",
            number=line.number,
            source=line.source,
            function=line.function,
        )
    return Message("guard_line", "at line {number} (`{source}`)", number=line.number, source=line.source)
