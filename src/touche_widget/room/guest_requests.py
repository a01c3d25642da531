"""All that a guest's browser may say. Anything else is nonsense, and ends its connection."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from ..engine.terms import LEVELS

FieldTest: TypeAlias = Callable[[object], bool]
Forms: TypeAlias = list[tuple[str, Mapping[str, FieldTest]]]
"""A form is a type of message, with a test for each of its fields."""


class Nonsense(Exception):
    """A message that our own page never sends."""


def _text(pattern: str) -> FieldTest:
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value, re.DOTALL) is not None


def _number(value: object) -> bool:
    return type(value) is int and value >= 0


def _card_or_none(value: object) -> bool:
    return value is None or _text(_CARD)(value)


_CARD = "(JK|(10|[2-9AJQK])[SHDC])"
_SQUARE = _text("[a-z]{1,2}[0-9]{1,2}")
_ENVELOPE: dict[str, FieldTest] = {"id": _text(r"[\w-]{0,60}"), "revision": _number}

GREETINGS: Forms = [
    ("join", {"name": _text(".*"), "code": _text(".*")}),
    ("return", {"secret": _text(".*")}),
]
REQUESTS: Forms = [
    ("move", {"square": _SQUARE, "card": _card_or_none, "call": lambda call: isinstance(call, bool), **_ENVELOPE}),
    ("move", {"move": _text(f"pass|swap {_CARD}"), **_ENVELOPE}),
    ("choose", {"option": _number, **_ENVELOPE}),
    ("cancel", _ENVELOPE),
    ("next_round", _ENVELOPE),
    ("next_round", {"level": lambda level: type(level) in (int, str) and level in LEVELS, **_ENVELOPE}),
    ("select", {"square": _SQUARE, **_ENVELOPE}),
    ("again", _ENVELOPE),
]


def read_message(text: str | bytes, forms: Forms) -> dict[str, Any]:
    """The message, if it has one of these forms.

    >>> read_message('{"type": "return", "secret": "x"}', GREETINGS)
    {'type': 'return', 'secret': 'x'}
    """
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise Nonsense from None
    for kind, fields in forms if isinstance(message, dict) else []:
        has_fields = message.get("type") == kind and message.keys() == {"type", *fields}
        if has_fields and all(test(message[name]) for name, test in fields.items()):
            return dict(message)
    raise Nonsense
