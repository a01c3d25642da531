"""Sentences for people. Each has a code and fields, so that it can be said in another language."""

from __future__ import annotations

import contextlib
import reprlib
import string
from collections.abc import Callable, Mapping
from typing import Any


class _ShortRepr(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        # Python refuses to write out a number of thousands of digits.
        return super().repr_int(x, level) if x.bit_length() < 1000 else "…"

    def repr_instance(self, x: Any, level: int) -> str:
        # A shape or a game draws itself on several lines, which would break up the sentence.
        with contextlib.suppress(Exception):
            first, _, rest = repr(x).partition("\n")
            if rest:
                return f"{first[: self.maxother]} …"
        return super().repr_instance(x, level)


_short = _ShortRepr()
_short.maxstring = _short.maxother = 70


def in_english(value: object) -> str:
    """Write a field for a reader: a card with its suit symbol, anything else as `str` does."""
    return str(getattr(value, "symbol", value))


class _Filler(string.Formatter):
    def __init__(self, write: Callable[[object], str], joiners: Mapping[str, str]) -> None:
        self.write = write
        self.joiners = joiners

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return _short.repr(value) if conversion == "r" else value

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "capital":
            return self.write(value).capitalize()
        if format_spec == "spaced":
            return " ".join(map(self.write, value))
        if format_spec in self.joiners:
            *first, last = [self.write(item) for item in value] or ["–"]
            return f"{', '.join(first)} {self.joiners[format_spec]} {last}" if first else last
        return format(value, format_spec) if format_spec else self.write(value)


def fill(
    template: str,
    fields: Mapping[str, object],
    write: Callable[[object], str] = in_english,
    joiners: Mapping[str, str] | None = None,
) -> str:
    """Fill in a message. A list is written with `{x:or}`, `{x:and}` or `{x:spaced}`; `{x:capital}` starts a sentence.

    >>> fill("It goes on {squares:or}.", {"squares": ["i2", "g4"]})
    'It goes on i2 or g4.'
    """
    return _Filler(write, joiners or {"or": "or", "and": "and"}).vformat(template, (), fields)


class Message:
    """A sentence that is no error, such as the reason for a hint. `str` gives it in English.

    >>> str(Message("well_done", "Well done on {square}.", square="g4"))
    'Well done on g4.'
    """

    def __init__(self, code: str, template: str, /, **fields: object) -> None:
        self.code = code
        self.template = template
        self.fields = fields

    def __str__(self) -> str:
        return fill(self.template, self.fields)

    __repr__ = __str__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.code, self.fields) == (other.code, other.fields)

    def __hash__(self) -> int:
        return hash(self.code)
