"""Confining this process on macOS, with Seatbelt from the system's own library."""

from __future__ import annotations

import ctypes
import json
from collections.abc import Iterable
from pathlib import Path

from .readable import hidden_paths, readable_paths

_OF_THE_SYSTEM = """
    /usr/lib /usr/share /System/Library /Library/Fonts /private/var/db/timezone /private/var/db/dyld /dev/urandom
    /System/Volumes/Preboot/Cryptexes /opt/homebrew/Cellar /usr/local/Cellar /private/etc/apache2/mime.types
"""
# What is not named is refused: sockets, new processes and the system's services too. A later rule wins.
_PROFILE = """\
(version 1)
(deny default)
(allow file-read-metadata)
(allow sysctl-read (sysctl-name-prefix "hw." "machdep.cpu." "kern.os") (sysctl-name "kern.hostname" "kern.version"))
(allow signal (target self))
(allow process-info-pidinfo (target self))
(allow file-read* file-map-executable {readable})
(allow file-read* file-write-data (literal "/dev/null"))
(allow file-read* file-write* {folder})
(deny file-read* (literal "/dev/tty") {hidden})
"""


def profile(folder: str) -> str:
    readable = readable_paths(_OF_THE_SYSTEM.split())
    return _PROFILE.format(readable=_below(readable), folder=_below([Path(folder)]), hidden=_below(hidden_paths()))


def _below(paths: Iterable[Path]) -> str:
    return " ".join(f"(subpath {json.dumps(str(path), ensure_ascii=False)})" for path in sorted(paths))


def confine(folder: str) -> None:
    """From now on, this process writes only in `folder`."""
    system, error = ctypes.CDLL("/usr/lib/libSystem.B.dylib"), ctypes.c_char_p()
    if system.sandbox_init(profile(folder).encode(), ctypes.c_uint64(0), ctypes.byref(error)) != 0:
        raise OSError(f"Seatbelt refused its rules: {(error.value or b'').decode(errors='replace')}")
