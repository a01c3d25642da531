"""The options of a board that are saved with its game."""

from __future__ import annotations

from typing import Any

from ..languages.words import LANGUAGES
from ..records.record import Record


def saved_options(record: Record) -> dict[str, Any]:
    """Those that a record has. A later release may have written a language that this one lacks."""
    options: dict[str, Any] = {"show_hands": record.show_hands}
    if record.language in LANGUAGES:
        options["language"] = record.language
    if record.aids is not None:
        options["aids"] = record.aids
    return options
