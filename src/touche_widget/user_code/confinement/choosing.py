"""Choosing how other people's code is confined."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from functools import cache

from ...support.errors import BadInput, ToucheError
from ...support.extras import require
from ...support.interrupts import Lock
from .probe import probe
from .wasm import OWN_PYODIDE
from .way import UNCONFINED, CannotConfine, Confinement

CHOICES = ("auto", "system", "wasm", "none")
_CALLED = {"system": "The system's own way", "wasm": "WebAssembly"}
_REMEDIES = {
    "system": "Install that with pip, in this Python.",
    "wasm": f"Unpack Pyodide's full distribution, and name its folder in the variable {OWN_PYODIDE}.",
}
_probing = Lock()


def checked_confine(confine: object) -> str:
    """The argument `confine`."""
    if not isinstance(confine, str) or confine not in CHOICES:
        raise BadInput(
            "bad_confine", "confine is {choices:or}, not {value!r}.", choices=list(map(repr, CHOICES)), value=confine
        )
    return confine


def confinement(confine: str = "auto", libraries: Iterable[str] = ()) -> Confinement:
    """The first way that passes the probe, and in which these libraries can be imported. Or else `CannotConfine`.

    >>> confinement("none").name
    'none'
    """
    if checked_confine(confine) == "none":
        return UNCONFINED
    require("psutil", "tournament")  # This gives the plainest message if the extra is missing.
    needed, reasons = tuple(sorted(set(libraries))), []
    for way in (Confinement("system"), Confinement("wasm")):
        if confine in ("auto", way.name):
            try:
                with _probing:
                    return _tried(way._replace(libraries=needed))
            except (ToucheError, OSError) as error:
                reasons.append(f"- {_CALLED[way.name]}: {_last_words(error)}")
    raise CannotConfine(
        "cannot_confine",
        "Nothing was run, because other people's code cannot be confined here.\n{reasons}\n"
        "Mend that, or use a computer with Linux 5.13 or later (on Windows, WSL 2 is one). If you trust the code, or "
        'this is a throwaway computer, choose confine="none" (--confine none). The code can then do all that you can.',
        reasons="\n".join(reasons),
    )


@cache
def _tried(way: Confinement) -> Confinement:
    if way.name == "system" and sys.platform not in ("linux", "darwin"):
        raise CannotConfine("no_system_way", "Only Linux and macOS have one.")
    report = probe(way)
    if report.leaks:
        raise CannotConfine("probe_leaks", "In a test, code could still {leaks}.", leaks=", ".join(report.leaks))
    if report.missing:
        raise CannotConfine(
            "way_lacks_library",
            "It lacks {missing}, which is needed. {remedy}",
            missing=", ".join(report.missing),
            remedy=_REMEDIES[way.name],
        )
    return way._replace(python=report.python)


def _last_words(error: Exception) -> str:
    """An error's text, without the traceback that a worker sent along."""
    text = str(error)
    return text.rpartition("\n")[2] if "Traceback (most recent call last)" in text else text
