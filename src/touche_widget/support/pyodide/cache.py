"""Keeping what was downloaded or compiled, for the next time."""

from __future__ import annotations

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path


def cached(place: Path, name: str, wishes: object, fill: Callable[[Path], object]) -> Path:
    """The folder that `fill(folder)` has made for these wishes. It appears whole, so two processes may ask at once."""
    folder = place / f"{name}-{hashlib.sha256(repr(wishes).encode()).hexdigest()[:12]}"
    if not folder.exists():
        place.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="unfinished-", dir=place) as scratch:
            new = Path(scratch, name)
            new.mkdir()
            fill(new)
            try:
                new.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
    return folder
