"""Exercises whose answer is no function: a value, a move, a trained model, or what was clicked on a board."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ...engine.moves import Move
from ...patterns.differences import difference_in_words
from ...patterns.values import plain, same, scale_of
from ...puzzles import Puzzle
from ...support.errors import ToucheError
from ...user_code.guard import guarded
from ..result import Miss, Result, not_attempted, solved, wrong
from ..showing import holds, shown

SECONDS_FOR_A_CONDITION = 20.0


def as_it_is(answer: object) -> object:
    return answer


@dataclass(frozen=True)
class RightValue:
    """Solved by one value, which a wrong answer does not give away. `mistakes` has a message for known wrong ones."""

    expected: object
    hint: str = ""
    mistakes: Mapping[Any, str] = field(default_factory=dict)
    read: Callable[[Any], object] = as_it_is

    def mark(self, answer: object) -> Result:
        scale = scale_of(plain(self.expected))
        if same(answer, self.expected, scale):
            return solved()
        if holds(answer, type(...)):
            return not_attempted()
        finding = f"{' '.join(shown(answer).split())} is not the answer."
        for known, message in self.mistakes.items():
            if same(answer, known, scale):
                heading = f"The answer is {shown(known)}. {message}"
                return wrong(f"{finding} {message}", finding=finding, heading=heading, mistake=f"is {shown(known)}")
        if isinstance(answer, str) and answer.strip() == shown(self.expected):
            reason, heading = f"{finding} Quotes make it a text. Leave them out.", "The answer is right, but in quotes."
            return wrong(reason, finding=finding, heading=heading, mistake="quotes")
        if difference_in_words(answer, self.expected):  # A table does not fit in a sentence.
            finding, listing = "This table is not the answer.", (("your answer", shown(answer)),)
            return wrong(f"{finding} {self.hint}", finding=finding, listing=listing)
        return wrong(f"{finding} {self.hint}", finding=finding, heading=_unless_text(answer, finding))


@dataclass(frozen=True)
class PuzzleMove:
    """Solved by any right answer to a puzzle."""

    puzzle: Puzzle
    read: Callable[[Any], object] = as_it_is

    def mark(self, answer: object) -> Result:
        if answer is ... or (isinstance(answer, str) and answer == "..."):
            return not_attempted()
        verdict = self.puzzle.check(answer)
        if verdict:
            return solved(str(verdict.reason))
        return wrong(str(verdict.reason), heading=str(verdict.reason) if _is_move(answer) else "")


@dataclass(frozen=True)
class Condition:
    """Solved if `fault` finds nothing to say of the answer."""

    fault: Callable[[Any], str | Miss | None]
    read: Callable[[Any], object] = as_it_is

    def mark(self, answer: object) -> Result:
        if holds(answer, type(...)):
            return not_attempted()
        call = guarded(self.fault, answer, time_limit=SECONDS_FOR_A_CONDITION)
        if call.error is not None:
            return unusable(call.exception if isinstance(call.exception, ToucheError) else call.error)
        if not call.value:
            return solved()
        miss = call.value if isinstance(call.value, Miss) else Miss(str(call.value))
        heading = miss.reason if miss.mistake else _unless_text(answer, miss.reason)
        return wrong(miss.reason, miss.credit, mistake=miss.mistake, heading=heading)


@dataclass(frozen=True)
class Clicks:
    """Solved on a board. `read` gives what was done there as JSON, which a notebook keeps, and `fault` judges that."""

    fault: Callable[[Any], str | Miss | None]
    read: Callable[[Any], object]
    todo: str

    def mark(self, answer: object) -> Result:
        record = json.loads(json.dumps(answer, default=_as_list))  # as it will come back from the notebook's file
        if not record:
            return not_attempted(self.todo)
        return replace(Condition(self.fault).mark(record), evidence=record)


def as_claim(answer: tuple[object, object]) -> tuple[object, str]:
    condition, todo = answer
    return condition if condition is ... else bool(condition), str(todo)


@dataclass(frozen=True)
class Claim:
    """Solved if a condition in the student's notebook holds. The answer is that condition, and what to do if not."""

    read: Callable[[Any], object] = as_claim

    def mark(self, answer: object) -> Result:
        match answer:
            case (True, _):
                return solved()
            case (condition, str(todo)):
                return not_attempted(todo) if condition is ... else wrong(todo)
        return wrong("")


def unusable(error: ToucheError) -> Result:
    heading = "The check cannot use the answer."
    kind = str(error.fields.get("kind", ""))
    return wrong(f"The check cannot use this answer. {error}", finding=heading, heading=heading, error=kind)


def _unless_text(answer: object, sentence: str) -> str:
    """A sentence about an answer may quote it, and a text that a student wrote may hold a name."""
    return "" if holds(answer, str) else sentence


def _as_list(value: Any) -> object:
    if isinstance(value, np.ndarray):
        return value.tolist()
    return sorted(value, key=repr) if isinstance(value, set) else repr(value)


def _is_move(answer: Any) -> bool:
    try:
        Move(answer)
    except ToucheError:
        return False
    return True
