"""The key of a lesson: the part of its file that the checks need. Sealed, it travels in the students' notebook.

A seal keeps the answers out of plain sight. It is no lock.
"""

from __future__ import annotations

import base64
import json
import zlib
from typing import NamedTuple

from ..support.errors import BadInput

VERSION = 1


class Key(NamedTuple):
    """`cells` hold the checks and the solved code that they need. Each check has a title and a start."""

    cells: tuple[str, ...]
    titles: tuple[str, ...]
    starts: tuple[str, ...]
    libraries: tuple[str, ...] = ()


def sealed(key: Key) -> str:
    """A text without spaces or quotes.

    >>> key = Key(("check.equal(1, stops, 121)",), ("count the stops",), ("stops = ...",))
    >>> unsealed(sealed(key)) == key
    True
    """
    content = json.dumps({"version": VERSION, **key._asdict()})
    return base64.urlsafe_b64encode(zlib.compress(content.encode(), 9)).decode()


def unsealed(text: str) -> Key:
    try:
        content = json.loads(zlib.decompress(base64.urlsafe_b64decode(text)))
        is_newer = content["version"] > VERSION
        key = None if is_newer else Key(*(tuple(content[field]) for field in Key._fields))
    except (ValueError, TypeError, KeyError, zlib.error):
        raise BadInput(
            "damaged_key", "The long text after key= has been changed. Copy this line from a new copy of the lesson."
        ) from None
    if key is None:
        raise BadInput("newer_key", "This lesson was built with a newer touche-widget. Install that one.")
    return key
