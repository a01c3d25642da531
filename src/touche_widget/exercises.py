"""Exercises that check themselves, and marks for a whole class."""

import importlib
from typing import TYPE_CHECKING

from .course.checks import Checks
from .course.result import Miss, Result
from .course.samples import random_masks, random_states

if TYPE_CHECKING:
    from .grading.grader import grade

__all__ = ["Checks", "Miss", "Result", "grade", "random_masks", "random_states"]


def __getattr__(name: str) -> object:
    if name == "grade":  # It loads on first use, so that a student's notebook never pays for the grader.
        return importlib.import_module(".grading.grader", __package__).grade
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
