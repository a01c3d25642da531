"""Writing a value down for a student."""

from __future__ import annotations

import numpy as np

from .. import patterns
from ..engine.state import State
from ..engine.view import View
from ..patterns.values import OtherObject, plain

LONGEST_VALUE = 700


def shown(value: object) -> str:
    """A value as a student would write it. A mask or a game is drawn.

    >>> shown([{(np.int64(1), 0), (0, 1)}])
    '[{(0, 1), (1, 0)}]'
    >>> class Pawn:
    ...     def __init__(self):
    ...         self.row = 3
    >>> shown(Pawn())
    'Pawn(row=3)'
    """
    try:
        text = _written(value)
    except Exception:  # Such as a number of thousands of digits, which Python refuses to write.
        text = f"<{type(value).__name__} that cannot be shown>"
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]} …"


def holds(value: object, kind: type) -> bool:
    """Is there anything of this type in some plain data? The description of an object counts as a text."""
    if isinstance(value, dict):
        return holds(list(value.items()), kind)
    if isinstance(value, list | tuple | set | frozenset):
        return any(holds(item, kind) for item in value)
    if isinstance(value, OtherObject | bytes) or (isinstance(value, np.ndarray) and value.dtype.kind == "U"):
        return kind is str
    return isinstance(value, kind)


def _written(value: object) -> str:
    if isinstance(value, np.ndarray) and value.ndim == 2 and value.size:
        return patterns.to_text(value) if value.dtype == bool else str(value)
    if isinstance(value, State):
        return f"hand: {' '.join(value.hand)}\n{value.diagram()}"
    if isinstance(value, View):
        return f"moves: {' '.join(value.legal_moves())}\nplaying: {value.side}"
    return _on_one_line(value)


def _on_one_line(value: object) -> str:
    if isinstance(value, np.ndarray | np.generic):  # numpy writes its 4 as np.int64(4).
        value = value.tolist()
    if isinstance(value, set | frozenset) and value:  # Two sets are easier to compare when both are sorted.
        return "{" + ", ".join(sorted(map(_on_one_line, value), key=lambda text: (len(text), text))) + "}"
    if type(value) is list:
        return f"[{', '.join(map(_on_one_line, value[:LONGEST_VALUE]))}]"
    if type(value) is tuple and len(value) > 1:
        return f"({', '.join(map(_on_one_line, value[:LONGEST_VALUE]))})"
    if type(value) is dict:
        return "{" + ", ".join(f"{_on_one_line(key)}: {_on_one_line(item)}" for key, item in value.items()) + "}"
    if type(value).__repr__ is object.__repr__:  # Its fields say more than its address.
        value = plain(value)
    return repr(value)
