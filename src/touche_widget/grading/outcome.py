"""How one student did on one exercise."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from .released_html import parts_of_feedback

OutcomeState: TypeAlias = Literal["solved", "wrong", "not attempted", "cannot be checked"]

SIGNS = {"solved": "✓", "wrong": "✗", "not attempted": "–", "cannot be checked": "?"}


@dataclass(frozen=True)
class ExerciseOutcome:
    """Plain data, which JSON can hold. `credit` is from 0 to 1, and `mistake` is named only if it is proven.

    heading: a sentence that is true of all who have this fault, with nothing that a student wrote.
    listing: the label and the text of each value of the example on which it fails.
    pictures: the caption and the SVG of each picture of that example.
    """

    state: OutcomeState
    credit: float = 0.0
    reason: str = ""
    mistake: str | None = None
    heading: str = field(default="", repr=False)
    listing: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    pictures: tuple[tuple[str, str], ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        for name in ("listing", "pictures"):  # JSON gives them back as lists.
            object.__setattr__(self, name, tuple(map(tuple, getattr(self, name))))

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "feedback" in state:  # Version 0.1 kept the example as HTML.
            listing, pictures = parts_of_feedback(state["feedback"])
            kept = {name: state[name] for name in ("state", "credit", "reason", "mistake")}
            state = kept | {"heading": "", "listing": listing, "pictures": pictures}
        vars(self).update(state)
