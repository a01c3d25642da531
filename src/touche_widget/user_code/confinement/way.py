"""A way to confine workers."""

from __future__ import annotations

import sys
from typing import Literal, NamedTuple

from ...support.errors import ToucheError


class Confinement(NamedTuple):
    """Its `name`, and the version of the `python` that its workers run. They can import the `libraries`."""

    name: Literal["system", "wasm", "none"]
    python: tuple[int, int] = sys.version_info[:2]
    libraries: tuple[str, ...] = ()


UNCONFINED = Confinement("none")


class CannotConfine(ToucheError):
    """Other people's code cannot be run safely on this computer, so it was not run."""
