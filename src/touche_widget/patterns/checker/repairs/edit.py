"""One small change to a program."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from .program import Replacements

VAGUE = ("range", "bound", "step", "number", "operator", "statement", "extra_condition")
"""Kinds of edit that show where the mistake is, and leave its name to the finding. The others name a mistake."""


class Edit(NamedTuple):
    """It `says` what is wrong with the line `at`, should it prove to help."""

    kind: str
    at: ast.AST
    changes: Replacements
    says: str
    habit: str = ""  # Edits of one habit mend the same slip in several places.
    slip: str = ""  # its name in `words.HEADINGS`, if that is not its kind
    further: Replacements | None = None  # If it says an amount: the changes with one more.
    needs_a_shape: bool = False


def with_habits(edits: Iterable[Edit]) -> Iterator[tuple[Edit, ...]]:
    """Each edit alone, and then those of one habit together: all of them, and each two that follow each other."""
    habits: dict[str, list[Edit]] = defaultdict(list)
    for edit in edits:
        yield (edit,)
        if edit.habit:
            habits[edit.habit].append(edit)
    for alike in habits.values():
        if len(alike) > 1:
            yield tuple(alike)
        if len(alike) > 2:
            yield from pairwise(alike)


def text(node: ast.AST | None) -> str:
    return "None" if node is None else ast.unparse(node)


def varied(node: ast.AST, **fields: Any) -> Any:
    """A node like this one, but for some fields."""
    return ast.copy_location(type(node)(**{**dict(ast.iter_fields(node)), **fields}), node)


def statement(code: str, near: ast.AST) -> Any:
    return ast.increment_lineno(ast.parse(code).body[0], getattr(near, "lineno", 1) - 1)


class Tools:
    """What edited code can call, under the name `_tools`."""

    mask: Any  # the first argument of the call that is being made
    flip = staticmethod(np.flip)
    array = staticmethod(np.array)

    def __init__(self, pawns: int | None) -> None:
        self.pawns = pawns  # in a match
        self.laps = 0
        self._most_laps: int | None = None

    @staticmethod
    def either(old: Any, new: Any) -> Any:
        return new if old is None else old | new if isinstance(new, np.ndarray | set) else old or new

    @staticmethod
    def both(old: Any, new: Any) -> Any:
        return new if old is None else old | new if isinstance(new, set) else old + new

    @staticmethod
    def all_of_some(values: Any) -> bool:
        listed = np.asarray(values if isinstance(values, np.ndarray) else list(values))
        return bool(listed.size and listed.all())

    def fenced(self, board: int, shift: int) -> int:
        """`board >> shift`, without the bits that come from the other side of the board."""
        rows, columns = self.mask.shape
        right = (shift + columns // 2) % columns - columns // 2
        row = sum(1 << column for column in range(columns) if 0 <= column + right < columns)
        return board >> shift & sum(row << number * columns for number in range(rows))

    @staticmethod
    def is_negative(*indices: Any) -> bool:
        parts = [part for index in indices for part in (index if isinstance(index, tuple) else [index])]
        return any(isinstance(part, int | np.integer) and part < 0 for part in parts)

    def lap(self) -> None:
        """Many edits make a loop endless. Counting its laps ends it much sooner than the clock would."""
        self.laps += 1
        if self._most_laps is not None and self.laps > self._most_laps:
            raise TimeoutError

    def calling(self, function: Callable[..., object], most_laps: int | None, *arguments: Any) -> object:
        self.laps, self._most_laps = 0, most_laps
        self.mask = arguments[0] if arguments else None
        return function(*arguments)
