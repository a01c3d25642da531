"""What every puzzle has, and the verdict on an answer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..engine.errors import BadInput
from ..engine.messages import Message
from ..engine.shapes import Shape
from ..engine.squares import Square
from ..engine.state import State


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether an answer is right (`ok`, and its truth value), the `reason`, and the `squares` that show it.

    >>> from touche_widget import puzzles
    >>> puzzles.make("finish").check("pass")
    ✗ That move is not allowed. You may not pass while a card in the hand can be placed.
    """

    ok: bool
    reason: Message
    squares: tuple[Square, ...] = ()

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return f"{'✓' if self.ok else '✗'} {self.reason}"


class Puzzle(ABC):
    """A task with its `prompt`. "spot" has a `mask` and a `shape`; the others have a `state`, with red to move.

    >>> from touche_widget import puzzles
    >>> puzzle = puzzles.make("double", seed=7)
    >>> len(puzzle.state.play(puzzle.solutions[0]).last.figures)
    2
    """

    kind: str
    difficulty: int
    prompt: Message
    solutions: Sequence[Any]
    state: State | None = None
    mask: NDArray[np.bool_] | None = None
    shape: Shape | None = None

    @abstractmethod
    def check(self, answer: object) -> Verdict:
        """Judge a move or, for "spot", a list of figures. A wrong answer raises nothing: it gets its reason."""

    def check_one(self, squares: object) -> Verdict:
        """For "spot": is this one of the figures to find?"""
        raise BadInput("not_a_spot_puzzle", 'Only a "spot" puzzle has check_one. Give your move to check instead.')

    @abstractmethod
    def svg(self) -> str:
        """A picture of the task, which does not give the answer away."""

    def _repr_svg_(self) -> str:
        return self.svg()
