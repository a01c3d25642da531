"""Plain data as JSON can carry it. That is all that comes out of a student's process, so none of it is trusted."""

from __future__ import annotations

import base64
from typing import Any

import numpy as np

from ..patterns.values import OtherObject, as_key

_AS_THEY_ARE = (type(None), bool, float, str)


def packed(value: Any) -> Any:
    """Of what `plain` gives.

    >>> unpacked(packed({"corners": [(0, 1)], "bits": 1 << 70}))
    {'corners': [(0, 1)], 'bits': 1180591620717411303424}
    """
    kind = type(value)
    if kind is int:
        return value if value.bit_length() < 64 else {"int": hex(value)}
    if kind in _AS_THEY_ARE:
        return value
    if kind is list:
        return [packed(item) for item in value]
    if kind in (tuple, set, frozenset):
        return {kind.__name__: [packed(item) for item in value]}
    if kind is dict:
        return {"dict": [[packed(key), packed(item)] for key, item in value.items()]}
    if kind is np.ndarray:
        return {"array": [value.dtype.str, value.shape, base64.b64encode(value.tobytes()).decode()]}
    if kind is OtherObject:
        return {"object": [value.kind, packed(value.contents), value.text]}
    if kind is complex:
        return {"complex": [value.real, value.imag]}
    return {"bytes": value.hex()} if kind is bytes else {"blank": None}


def unpacked(data: Any) -> Any:
    """It raises a `ValueError` or a `TypeError` for what `packed` cannot have made."""
    if type(data) is list:
        return [unpacked(item) for item in data]
    if type(data) is not dict:
        return data
    match next(iter(data.items()), None):
        case "tuple", list(items):
            return tuple([unpacked(item) for item in items])
        case "set" | "frozenset" as kind, list(items):
            return (set if kind == "set" else frozenset)(as_key(unpacked(item)) for item in items)
        case "dict", list(pairs):
            return {as_key(unpacked(key)): unpacked(item) for key, item in pairs}
        case "array", [str(kind), list(shape), str(content)] if np.dtype(kind).kind in "biufcU":
            return np.frombuffer(base64.b64decode(content), kind).reshape(shape).copy()
        case "object", [str(kind), contents, str(text)]:
            return OtherObject(kind, unpacked(contents), text)
        case "int", str(digits):
            return int(digits, 16)
        case "complex", [real, imaginary]:
            return complex(real, imaginary)
        case "bytes", str(digits):
            return bytes.fromhex(digits)
        case "blank", None:
            return ...
    raise ValueError("This is no plain data.")
