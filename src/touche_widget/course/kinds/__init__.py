"""The kinds of exercise. Each judges an answer, and needs nothing of it but plain data."""

from typing import TypeAlias

from .detector import Detector
from .duel import Duel
from .function import Examples
from .values import Claim, Clicks, Condition, PuzzleMove, RightValue

FunctionKind: TypeAlias = Examples | Detector | Duel
"""Its answer is called. `mark` needs only the replies; `explain` also looks for the cause in the code."""
ValueKind: TypeAlias = RightValue | PuzzleMove | Condition | Clicks | Claim
"""Its answer is looked at: `mark` gets what `read` makes of it, as plain data."""

__all__ = [
    "Claim",
    "Clicks",
    "Condition",
    "Detector",
    "Duel",
    "Examples",
    "FunctionKind",
    "PuzzleMove",
    "RightValue",
    "ValueKind",
]
